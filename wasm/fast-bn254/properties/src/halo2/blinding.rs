//! Two proofs of one witness, under the same challenges, differ wherever stock halo2 blinds.

use std::{collections::HashSet, iter::repeat_n};

use halo2_axiom::{
    halo2curves::{
        bn256::{Fr, G1Affine},
        group::GroupEncoding,
    },
    plonk::{Any, Column, ConstraintSystem, ProvingKey},
    poly::commitment::ParamsProver,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::halo2::{Prover, create_proof, keygen_pk2};

use super::{
    case::{Case, small_case},
    recorder::Recorder,
    stock::{self, Parameters},
};

/// What a point or a scalar of a proof belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Advice,
    PermutedInput,
    PermutedTable,
    PermutationProduct,
    LookupProduct,
    Random,
    Quotient,
    Opening,
    /// A fixed column, or a column of the permutation.
    Key,
}

use Part::*;

pub fn permutation_products(system: &ConstraintSystem<Fr>) -> usize {
    system.permutation().get_columns().len().div_ceil(system.degree() - 2)
}

/// A proof's points, in the order in which halo2's verifier reads them.
fn points(system: &ConstraintSystem<Fr>, circuits: usize) -> Vec<Part> {
    let lookups = circuits * system.lookups().len();
    repeat_n(Advice, circuits * system.num_advice_columns())
        .chain([PermutedInput, PermutedTable].repeat(lookups))
        .chain(repeat_n(PermutationProduct, circuits * permutation_products(system)))
        .chain(repeat_n(LookupProduct, lookups))
        .chain([Random])
        .chain(repeat_n(Quotient, system.degree() - 1))
        .chain([Opening, Opening])
        .collect()
}

/// A proof's scalars, in the order in which halo2's verifier reads them.
fn scalars(system: &ConstraintSystem<Fr>, circuits: usize) -> Vec<Part> {
    let lookup = [LookupProduct, LookupProduct, PermutedInput, PermutedInput, PermutedTable];
    repeat_n(Advice, circuits * system.advice_queries().len())
        .chain(repeat_n(Key, system.fixed_queries().len()))
        .chain([Random])
        .chain(repeat_n(Key, system.permutation().get_columns().len()))
        .chain(repeat_n(PermutationProduct, circuits * (3 * permutation_products(system) - 1)))
        .chain(lookup.repeat(circuits * system.lookups().len()))
        .collect()
}

/// A case with three phases, and one with several circuits. Both have every kind of column.
fn cases(rng: &mut ChaCha20Rng) -> [(Case, Parameters, ProvingKey<G1Affine>); 2] {
    let is_full = |case: &Case| {
        let system = &case.statement.system;
        // The quotient's last piece is zero unless a constraint on advice has the full degree.
        let is_advice = |column: &Column<Any>| matches!(column.column_type(), Any::Advice(_));
        let copied = system.permutation().get_columns();
        let has_full_degree =
            copied.chunks_exact(system.degree() - 2).any(|own| own.iter().all(is_advice));
        has_full_degree && !system.lookups().is_empty() && permutation_products(system) > 1
    };
    let phased = small_case(rng, |case| is_full(case) && case.statement.design.phases == 3);
    let several = small_case(rng, |case| is_full(case) && case.witnesses.len() > 1);
    [phased, several].map(|case| {
        let parameters = stock::parameters(case.statement.k);
        let key = keygen_pk2(&parameters, &case.blank(), false).unwrap();
        (case, parameters, key)
    })
}

/// Two proofs by one `Prover`, and one by `create_proof`, each with a generator of its own seed.
fn proofs(
    case: &Case,
    parameters: &Parameters,
    key: &ProvingKey<G1Affine>,
    seeds: [u64; 3],
    challenge_seed: u64,
) -> [Recorder; 3] {
    let prover = Prover::new(parameters, key, &case.blank()).unwrap();
    std::array::from_fn(|index| {
        let (rng, mut proof) =
            (ChaCha20Rng::seed_from_u64(seeds[index]), Recorder::new(challenge_seed));
        let proved = case.with_inputs(&case.witnesses, |circuits, instances| match index {
            0 | 1 => prover.create_proof(circuits, instances, rng, &mut proof),
            _ => create_proof(parameters, key, circuits, instances, rng, &mut proof),
        });
        proved.unwrap();
        proof
    })
}

/// Every commitment differs, and so does every evaluation but those of the key's own columns.
pub fn messages(rng: &mut ChaCha20Rng) {
    for (case, parameters, key) in cases(rng) {
        let (system, circuits) = (key.get_vk().cs(), case.witnesses.len());
        let (points, scalars) = (points(system, circuits), scalars(system, circuits));
        let [a, b, c] = &proofs(&case, &parameters, &key, rng.r#gen(), 0);
        for (one, other) in [(a, b), (b, c), (c, a)] {
            assert_eq!((one.points.len(), one.scalars.len()), (points.len(), scalars.len()));
            for (index, part) in points.iter().enumerate() {
                assert_ne!(one.points[index], other.points[index], "point {index}, of {part:?}");
            }
            for (index, &part) in scalars.iter().enumerate() {
                let is_same = one.scalars[index] == other.scalars[index];
                assert_eq!(is_same, part == Key, "scalar {index}, of {part:?}");
            }
        }
    }
}

/// Each cell that stock blinds has a random value of its own, and no other cell changes.
pub fn cells(rng: &mut ChaCha20Rng) {
    for (case, parameters, key) in cases(rng) {
        let (usable, seeds) = (case.statement.usable_rows, rng.r#gen());
        let parts = points(key.get_vk().cs(), case.witnesses.len());
        let mut seen = HashSet::new();
        for row in 0..1 << case.statement.k {
            let parameters = showing(row, &parameters, case.statement.k);
            let [same, other] =
                [0, 1].map(|challenges| proofs(&case, &parameters, &key, seeds, challenges));
            for (index, part) in parts.iter().enumerate() {
                let first_blinded = match part {
                    Advice | PermutedInput | PermutedTable => usable,
                    // A product ends in the row after the usable ones.
                    PermutationProduct | LookupProduct => usable + 1,
                    Random => 0,
                    // These are computed from the others.
                    Quotient | Opening | Key => continue,
                };
                let cells = same.each_ref().map(|proof| proof.points[index]);
                if row < first_blinded {
                    assert_eq!(cells, [cells[0]; 3], "row {row} of point {index}, of {part:?}");
                } else {
                    let is_new =
                        cells.iter().all(|cell| seen.insert(cell.to_bytes().as_ref().to_vec()));
                    assert!(is_new, "row {row} of point {index}, of {part:?}, is not blinded");
                    // A product that ran on through other columns' blinded rows would also be new.
                    // But it would change with the challenges, where a drawn value does not.
                    let is_drawn = cells == other.each_ref().map(|proof| proof.points[index]);
                    assert!(is_drawn, "row {row} of point {index}, of {part:?}, is computed");
                }
            }
        }
    }
}

/// Parameters under which a column's commitment is the generator times its cell in `row`.
fn showing(row: usize, parameters: &Parameters, k: u32) -> Parameters {
    let mut bases = vec![G1Affine::default(); 1 << k];
    bases[row] = G1Affine::generator();
    let monomial = parameters.get_g().to_vec();
    parameters.from_parts(k, monomial, Some(bases), parameters.g2(), parameters.s_g2())
}
