//! Our keys for random circuits are stock's, and stock's verifier accepts only right witnesses.

use std::collections::BTreeMap;

use halo2_axiom::{
    SerdeFormat::RawBytes,
    halo2curves::bn256::G1Affine,
    plonk::{self, ProvingKey},
    transcript::{
        Blake2bRead, Blake2bWrite, Keccak256Read, Keccak256Write, TranscriptReadBuffer,
        TranscriptWriterBuffer,
    },
};
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::halo2::{self, Error, Prover};

use super::{
    case::{Case, seeds},
    random::{Fault, RandomCircuit, Witness},
    stock::{self, Challenge, Parameters},
};

/// A proof has at least five commitments, so these go well past the point at which a `Prover`
/// builds its tables of multiples.
const REPEATS: usize = 12;

/// WASM runs every case. The native build is less optimised, and runs every third.
const STEP: usize = if cfg!(target_arch = "wasm32") { 1 } else { 3 };

pub fn hundred<const PART: usize>(rng: &mut ChaCha20Rng) {
    let mut all_parameters = BTreeMap::new();
    for &seed in seeds(rng)[100 * PART..][..100].iter().step_by(STEP) {
        let case = &Case::draw(seed);
        let k = case.statement.k;
        let parameters = &*all_parameters.entry(k).or_insert_with(|| stock::parameters(k));
        let (key, stock_key) = equal_keys(case, parameters);
        Trial { case, parameters, key, stock_key }.check(rng);
    }
}

/// Our proving key and stock's.
fn equal_keys(
    case: &Case,
    parameters: &Parameters,
) -> (ProvingKey<G1Affine>, ProvingKey<G1Affine>) {
    let (blank, compress, seed) = (&case.blank(), case.compresses_selectors, case.statement.seed);
    let stock = plonk::keygen_pk2(parameters, blank, compress).unwrap();
    let ours = if case.makes_keys_at_once {
        halo2::keygen_pk2(parameters, blank, compress)
    } else {
        let verifying_key = match compress {
            true => halo2::keygen_vk_custom(parameters, blank, true),
            false => halo2::keygen_vk(parameters, blank),
        };
        verifying_key.and_then(|key| halo2::keygen_pk(parameters, key, blank))
    };
    let ours = ours.unwrap_or_else(|error| panic!("{seed:?} has no keys: {error}"));
    let [our_half, stock_half] =
        [ours.get_vk(), stock.get_vk()].map(|key| (key.to_bytes(RawBytes), key.transcript_repr()));
    assert!(our_half == stock_half, "the verifying keys of {seed:?} differ");
    assert!(
        ours.to_bytes(RawBytes) == stock.to_bytes(RawBytes),
        "the proving keys of {seed:?} differ"
    );
    (ours, stock)
}

#[derive(Clone, Copy)]
enum Way<'a> {
    OneCall,
    Reusing(&'a Prover<RandomCircuit<'a>>),
    Stock,
}

struct Trial<'a> {
    case: &'a Case,
    parameters: &'a Parameters,
    /// Every prover uses our key, and the verifier uses stock's.
    key: ProvingKey<G1Affine>,
    stock_key: ProvingKey<G1Affine>,
}

impl Trial<'_> {
    fn check(&self, rng: &mut ChaCha20Rng) {
        let Self { case, parameters, key, .. } = self;
        let seed = case.statement.seed;
        let prover =
            case.keeps_prover.then(|| Prover::new(parameters, key, &case.blank()).unwrap());
        let way = prover.as_ref().map_or(Way::OneCall, Way::Reusing);
        let fresh = |_| vec![Witness::draw(&case.statement, rng)];
        let others: Vec<_> = (0..if case.is_repeated { REPEATS } else { 0 }).map(fresh).collect();

        // The wrong witness comes first, to show that it leaves nothing behind in a `Prover`.
        if let Some((fault, witnesses)) = &case.faulty {
            match (fault, self.verdict(way, witnesses, rng)) {
                (Fault::Lookup, Err(Error::Lookup { .. })) => {}
                (Fault::Gate | Fault::Copy | Fault::Public, Ok(false)) => {}
                (_, verdict) => panic!("{seed:?} with the fault {fault:?} gives {verdict:?}"),
            }
        }
        for (index, witnesses) in [&case.witnesses].into_iter().chain(&others).enumerate() {
            let verdict = self.verdict(way, witnesses, rng);
            assert!(matches!(verdict, Ok(true)), "proof {index} of {seed:?} gives {verdict:?}");
        }
        if case.is_also_proved_by_stock {
            let verdict = self.verdict(Way::Stock, &case.witnesses, rng);
            assert!(matches!(verdict, Ok(true)), "stock cannot prove {seed:?} with our key");
        }
    }

    /// Whether stock's verifier accepts the proof, or why there is none.
    fn verdict<'a>(
        &'a self,
        way: Way<'a>,
        witnesses: &'a [Witness],
        rng: &mut ChaCha20Rng,
    ) -> Result<bool, Error> {
        let proof = match self.case.uses_keccak {
            true => self.proof::<Keccak256Write<_, _, _>>(way, witnesses, rng)?,
            false => self.proof::<Blake2bWrite<_, _, _>>(way, witnesses, rng)?,
        };
        let Self { case, parameters, stock_key: key, .. } = self;
        let mut unread = &proof[..];
        let is_accepted = case.with_inputs(witnesses, |_, instances| match case.uses_keccak {
            true => stock::accepts(parameters, key, instances, Keccak256Read::init(&mut unread)),
            false => stock::accepts(parameters, key, instances, Blake2bRead::init(&mut unread)),
        });
        assert!(
            unread.is_empty(),
            "the verifier stops early in a proof of {:?}",
            case.statement.seed
        );
        Ok(is_accepted)
    }

    fn proof<'a, T: TranscriptWriterBuffer<Vec<u8>, G1Affine, Challenge>>(
        &'a self,
        way: Way<'a>,
        witnesses: &'a [Witness],
        rng: &mut ChaCha20Rng,
    ) -> Result<Vec<u8>, Error> {
        let Self { case, parameters, key, .. } = self;
        let mut transcript = T::init(Vec::new());
        let out = &mut transcript;
        case.with_inputs(witnesses, |circuits, instances| match way {
            Way::OneCall => halo2::create_proof(parameters, key, circuits, instances, rng, out),
            Way::Reusing(prover) => prover.create_proof(circuits, instances, rng, out),
            Way::Stock => Ok(stock::prove(parameters, key, circuits, instances, rng, out)?),
        })?;
        Ok(transcript.finalize())
    }
}
