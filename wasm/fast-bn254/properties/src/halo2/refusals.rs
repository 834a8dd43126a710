//! Each input that has no key or no proof gives its own error.

use halo2_axiom::{
    SerdeFormat::RawBytesUnchecked,
    circuit::{Layouter, SimpleFloorPlanner},
    halo2curves::{bn256::Fr, ff::Field},
    plonk::{self, Circuit, ConstraintSystem},
    poly::{Rotation, commitment::Params},
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::halo2::{Error, Prover, create_proof, keygen_pk, keygen_pk2, keygen_vk};

use super::{
    case::{Case, small_case},
    random::{Fault, RandomCircuit},
    recorder::Recorder,
    stock::{self, Parameters},
};

macro_rules! assert_refused {
    ($result:expr, $error:pat $(if $guard:expr)?) => {
        match $result.map(drop) {
            Err($error) $(if $guard)? => {}
            other => panic!("expected {}, and got {other:?}", stringify!($error)),
        }
    };
}

/// Proves with the case's own key, and with the given parameters or else the key's.
fn prove(
    case: &Case,
    other_parameters: Option<&Parameters>,
    circuits: &[RandomCircuit],
    instances: &[&[&[Fr]]],
) -> Result<(), Error> {
    let own = stock::parameters(case.statement.k);
    let key = keygen_pk2(&own, &case.blank(), false).unwrap();
    let (parameters, rng) = (other_parameters.unwrap_or(&own), ChaCha20Rng::seed_from_u64(0));
    create_proof(parameters, &key, circuits, instances, rng, &mut Recorder::new(0))
}

pub fn instances(rng: &mut ChaCha20Rng) {
    use plonk::Error::{InstanceTooLarge, InvalidInstances};
    let case = &small_case(rng, |case| {
        case.statement.design.instance.len() == 2 && case.statement.design.phases == 2
    });
    case.with_inputs(&case.witnesses, |circuits, instances| {
        let (circuit, own) = (circuits[0], instances[0]);
        let with = |instances: &[&[&[Fr]]]| prove(case, None, circuits, instances);
        with(instances).unwrap();
        assert_refused!(with(&[]), Error::Halo2(InvalidInstances));
        assert_refused!(with(&[own, own]), Error::Halo2(InvalidInstances));
        assert_refused!(with(&[&own[..1]]), Error::Halo2(InvalidInstances));
        assert_refused!(with(&[&[own[0], own[1], &[]]]), Error::Halo2(InvalidInstances));

        let mut longer = own[1].to_vec();
        longer.resize(case.statement.usable_rows, Fr::ZERO);
        with(&[&[own[0], &longer]]).unwrap();
        longer.push(Fr::ZERO);
        assert_refused!(with(&[&[own[0], &longer]]), Error::Halo2(InstanceTooLarge));
        assert_refused!(with(&[&[own[0], &longer]]).map_err(plonk::Error::from), InstanceTooLarge);

        assert_refused!(prove(case, None, &[], &[]), Error::NoCircuit);
        assert_refused!(prove(case, None, &[circuit; 2], &[own; 2]), Error::SeveralPhasedCircuits);
    });
}

pub fn sizes(rng: &mut ChaCha20Rng) {
    use plonk::Error::NotEnoughRowsAvailable;
    let case = &small_case(rng, |case| {
        let statement = &case.statement;
        statement.k == 4
            && statement.system.minimum_rows() == 8
            && !statement.design.fixed.is_empty()
    });
    let (blank, own) = (&case.blank(), &stock::parameters(4));
    // The blinding does not fit in 4 rows, and the fixed cells do not fit in 8.
    for k in [2, 3] {
        let small = &stock::parameters(k);
        for refused in [keygen_vk(small, blank).map(drop), keygen_pk2(small, blank, true).map(drop)]
        {
            assert_refused!(
                refused,
                Error::Halo2(NotEnoughRowsAvailable { current_k }) if current_k == k
            );
        }
    }

    let key = keygen_pk2(own, blank, false).unwrap();
    let with = |parameters: &Parameters| {
        case.with_inputs(&case.witnesses, |all, public| prove(case, Some(parameters), all, public))
    };
    for k in [3, 5] {
        let other = &stock::parameters(k);
        let proving_key = keygen_pk(other, key.get_vk().clone(), blank).map(drop);
        for refused in [with(other), Prover::new(other, &key, blank).map(drop), proving_key] {
            assert_refused!(refused, Error::Sizes { parameters, key: 4 } if parameters == k);
        }
    }

    let mut bytes = Vec::new();
    own.write(&mut bytes).unwrap();
    // This is in the first Lagrange basis, which follows k and 16 points of 64 bytes.
    bytes[4 + 16 * 64] ^= 1;
    let damaged = &Parameters::read_custom(&mut &bytes[..], RawBytesUnchecked).unwrap();
    assert_refused!(with(damaged), Error::DamagedParameters);
    assert_refused!(keygen_vk(damaged, blank), Error::DamagedParameters);
}

pub fn witnesses(rng: &mut ChaCha20Rng) {
    let case = &small_case(rng, |case| {
        let has_one_lookup = case.statement.system.lookups().len() == 1;
        has_one_lookup
            && case.witnesses.len() == 1
            && matches!(case.faulty, Some((Fault::Lookup, _)))
    });
    case.with_inputs(&case.witnesses, |_, instances| {
        let unknown = || prove(case, None, &[case.blank()], instances);
        assert_refused!(unknown(), Error::UnknownAdvice { column: 0, row: 0 });
        assert_refused!(unknown().map_err(plonk::Error::from), plonk::Error::Synthesis);
    });

    let (_, wrong) = case.faulty.as_ref().unwrap();
    let (_, _, wrong_row) = wrong[0].wrong_output.unwrap();
    let own_name = case.statement.system.lookups()[0].name();
    case.with_inputs(wrong, |circuits, instances| {
        let missing = || prove(case, None, circuits, instances);
        assert_refused!(
            missing(),
            Error::Lookup { name, row } if name == own_name && row == wrong_row
        );
        let converted = missing().map_err(plonk::Error::from);
        assert_refused!(converted, plonk::Error::ConstraintSystemFailure);
    });
}

/// It reads a column in one row and 8 rows further on.
struct EightRowsApart;

impl Circuit<Fr> for EightRowsApart {
    type Config = ();
    type FloorPlanner = SimpleFloorPlanner;
    type Params = ();

    fn without_witnesses(&self) -> Self {
        Self
    }

    fn configure(system: &mut ConstraintSystem<Fr>) {
        let (column, selector) = (system.advice_column(), system.selector());
        system.create_gate("equal", |cells| {
            let [near, far] = [0, 8].map(|rows| cells.query_advice(column, Rotation(rows)));
            [cells.query_selector(selector) * (near - far)]
        });
    }

    fn synthesize(&self, (): (), _: impl Layouter<Fr>) -> Result<(), plonk::Error> {
        Ok(())
    }
}

pub fn rotations(rng: &mut ChaCha20Rng) {
    let mut with = |k| {
        let (prover, _) = Prover::with_new_keys(&stock::parameters(k), &EightRowsApart, false)?;
        prover.create_proof(&[EightRowsApart], &[&[]], &mut *rng, &mut Recorder::new(0))
    };
    assert_refused!(with(3), Error::CoincidingRotations { rows: 8 });
    with(4).unwrap();
}
