//! The random circuits of one run, and how each is to be proved.

use halo2_axiom::halo2curves::bn256::Fr;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

use super::random::{Design, Draw, Fault, RandomCircuit, Seed, Statement, Witness};

pub const CASES: usize = 500;

/// A statement with its witnesses, which one proof covers.
pub struct Case {
    pub statement: Statement,
    pub witnesses: Vec<Witness>,
    /// The same witnesses with a fault in one, unless nothing constrains them.
    pub faulty: Option<(Fault, Vec<Witness>)>,
    pub compresses_selectors: bool,
    /// Whether `keygen_pk2` makes the keys, and not a call for each.
    pub makes_keys_at_once: bool,
    pub uses_keccak: bool,
    /// Whether stock's prover also proves with our key.
    pub is_also_proved_by_stock: bool,
    /// Whether a `Prover` makes the proofs, and not the function `create_proof`.
    pub keeps_prover: bool,
    /// Whether that `Prover` goes on to prove many other witnesses.
    pub is_repeated: bool,
}

/// The seeds of the run's cases. Each hundred has one with a large table.
pub fn seeds(rng: &mut ChaCha20Rng) -> Vec<Seed> {
    let seed = |index: usize| {
        let least_k = match index % 100 {
            99 => [10, 11, 10, 12, 10][index / 100],
            9 | 59 => 8,
            19 | 39 | 69 | 89 => 7,
            _ => rng.pick(&[3, 3, 3, 4, 4, 4, 4, 5, 5, 6]),
        };
        Seed { number: rng.r#gen(), least_k }
    };
    (0..CASES).map(seed).collect()
}

impl Case {
    pub fn draw(seed: Seed) -> Self {
        let rng = &mut ChaCha20Rng::seed_from_u64(seed.number.rotate_left(32));
        let statement = Statement::draw(seed);
        let is_small = statement.k < 8;
        let Design { phases, challenges, instance, .. } = &statement.design;
        let count = if *phases == 1 && is_small { rng.pick(&[1, 1, 1, 1, 1, 2, 2, 3]) } else { 1 };
        // With several circuits, stock's prover hashes public inputs and draws challenges in
        // another order than its verifier does. It also panics at the end of a third phase.
        let suits_stock = *phases < 3 && (count == 1 || challenges.len() + instance.len() == 0);
        let witnesses: Vec<_> = (0..count).map(|_| Witness::draw(&statement, rng)).collect();
        let keeps_prover = rng.one_in(5);
        let mut faults = [Fault::Gate, Fault::Lookup, Fault::Copy, Fault::Public];
        faults.shuffle(rng);
        let faulty = faults.into_iter().find_map(|fault| {
            let (mut all, index) = (witnesses.clone(), rng.count(0..=count - 1));
            all[index] = all[index].with(fault, &statement, rng)?;
            Some((fault, all))
        });
        Self {
            faulty,
            compresses_selectors: rng.one_in(2),
            makes_keys_at_once: rng.one_in(2),
            uses_keccak: rng.one_in(3),
            is_also_proved_by_stock: suits_stock && statement.k <= 10 && rng.one_in(12),
            is_repeated: keeps_prover && statement.k <= 8 && rng.one_in(12),
            keeps_prover,
            statement,
            witnesses,
        }
    }

    /// The circuit that keys are made from.
    pub fn blank(&self) -> RandomCircuit<'_> {
        RandomCircuit { statement: &self.statement, witness: None }
    }

    /// Calls `body` with the circuits and the instances that provers take.
    pub fn with_inputs<'a, T>(
        &'a self,
        witnesses: &'a [Witness],
        body: impl FnOnce(&[RandomCircuit<'a>], &[&[&[Fr]]]) -> T,
    ) -> T {
        let circuit = |witness| RandomCircuit { witness: Some(witness), ..self.blank() };
        let circuits: Vec<_> = witnesses.iter().map(circuit).collect();
        let public: Vec<_> =
            witnesses.iter().map(|one| one.public_inputs(&self.statement)).collect();
        body(&circuits, &public.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }
}

/// The first case of a small size that `is_wanted`.
pub fn small_case(rng: &mut ChaCha20Rng, is_wanted: impl Fn(&Case) -> bool) -> Case {
    let mut cases = (0..10_000).map(|_| Case::draw(Seed { number: rng.r#gen(), least_k: 4 }));
    cases.find(is_wanted).expect("the generator draws such a case")
}
