//! The rounds of one proof, in the order in which halo2's verifier reads them.

use std::ops::Range;

use halo2_axiom::{
    halo2curves::{bn256, ff::Field},
    plonk::{self, Assigned},
};
use rand::{RngCore, SeedableRng, rngs::StdRng};
use rayon::prelude::*;

use super::{
    Error,
    constraints::RunningProduct,
    graph::Challenge,
    key::Key,
    lookup,
    opening::Opening,
    program::Challenges,
    table::{Name, Table, values_of},
    transcript::Transcript,
};
use crate::{Fr, column::Column};

/// A column that a round adds to the witness of the circuit with this index.
type Added = (usize, Name, Column);

pub struct Proof<'a> {
    pub key: &'a Key,
    pub instances: &'a [&'a [&'a [bn256::Fr]]],
    pub challenges: Challenges,
    /// For each circuit, its instance columns and those that the rounds so far have committed to.
    witnesses: Vec<Table>,
    /// It is seeded from the caller's generator, which may be slow to call for each value.
    rng: StdRng,
    transcript: &'a mut dyn Transcript,
}

impl<'a> Proof<'a> {
    /// `digest` is the hash of the verifying key.
    pub fn start(
        key: &'a Key,
        digest: bn256::Fr,
        circuits: usize,
        instances: &'a [&'a [&'a [bn256::Fr]]],
        rng: &mut dyn RngCore,
        transcript: &'a mut dyn Transcript,
    ) -> Result<Self, Error> {
        check_inputs(key, circuits, instances)?;
        transcript.absorb(digest)?;
        for value in instances.iter().copied().flatten().copied().flatten() {
            transcript.absorb(*value)?;
        }
        let column = |values: &&[bn256::Fr]| {
            Column::from_fn(key.rows(), |row| values.get(row).map_or(Fr::ZERO, Fr::from_stock))
        };
        let table = |own: &&[_]| (0..).map(Name::Instance).zip(own.iter().map(column)).collect();
        let witnesses = instances.iter().map(table).collect();
        let mut seed = [0; 32];
        rng.fill_bytes(&mut seed);
        let (rng, challenges) = (StdRng::from_seed(seed), Challenges::new());
        Ok(Self { key, instances, challenges, witnesses, rng, transcript })
    }

    /// Commits to one phase of a circuit's advice. After the last circuit, draws the phase's challenges.
    pub fn commit_advice(
        &mut self,
        circuit: usize,
        phase: u8,
        cells: &[Vec<Assigned<bn256::Fr>>],
    ) -> Result<(), Error> {
        let key = self.key;
        let columns = cells.par_iter().enumerate().filter(|(i, _)| key.advice_phases[*i] == phase);
        let columns = columns
            .map(|(i, cells)| (circuit, Name::Advice(i), Column::from_rows(&values_of(cells))));
        self.commit(columns.collect(), key.usable_rows)?;
        if circuit + 1 == self.witnesses.len() {
            let drawn = (0..).zip(&key.challenge_phases).filter(|(_, after)| **after == phase);
            drawn.for_each(|(index, _)| self.draw(Challenge::Circuit(index)));
        }
        Ok(())
    }

    /// Every round after the advice.
    pub fn finish(mut self) -> Result<(), Error> {
        let key = self.key;
        self.draw(Challenge::Theta);
        self.commit(permuted_lookups(key, &self.witnesses, &self.challenges)?, key.usable_rows)?;

        self.draw(Challenge::Beta);
        self.draw(Challenge::Gamma);
        let random: Vec<_> = (0..key.rows()).map(|_| Fr::random(&mut self.rng)).collect();
        let random = Column::from_rows(&random);
        let (products, of_random) = rayon::join(
            || running_products(key, &self.witnesses, &self.challenges),
            || key.bases.commit(&[&random]),
        );
        // A running product has its end in the row after the usable ones.
        self.commit(products, key.usable_rows + 1)?;
        self.transcript.write_points(&of_random)?;

        self.draw(Challenge::Y);
        let Self { witnesses, challenges, transcript, .. } = self;
        let pieces = key.cosets.quotient(&key.domain, &key.constraints, &witnesses, &challenges);
        transcript.write_points(&key.bases.commit(&pieces.iter().collect::<Vec<_>>()))?;

        let x = transcript.challenge();
        let x_to_the_n = x.pow_vartime([key.rows() as u64]);
        let quotient = Column::combination(x_to_the_n.successive_powers().zip(&pieces));
        let vanishing = Table::from([(Name::Random, random), (Name::Quotient, quotient)]);
        Opening { key, witnesses: &witnesses, vanishing: &vanishing }.write(x, transcript)
    }

    fn draw(&mut self, challenge: Challenge) {
        self.challenges.insert(challenge, self.transcript.challenge());
    }

    /// Fills each column with random values from row `first_blinded` on, and commits to them all.
    fn commit(&mut self, mut added: Vec<Added>, first_blinded: usize) -> Result<(), Error> {
        for (_, _, column) in &mut added {
            (first_blinded..column.len())
                .for_each(|row| column.set(row, Fr::random(&mut self.rng)));
        }
        let columns: Vec<_> = added.iter().map(|(_, _, column)| column).collect();
        self.transcript.write_points(&self.key.bases.commit(&columns))?;
        for (circuit, name, column) in added {
            self.witnesses[circuit].insert(name, column);
        }
        Ok(())
    }
}

/// Each circuit's index with each of the indices, circuit by circuit.
fn in_each_circuit(witnesses: &[Table], indices: Range<usize>) -> Vec<(usize, usize)> {
    let own = |circuit| indices.clone().map(move |index| (circuit, index));
    (0..witnesses.len()).flat_map(own).collect()
}

/// The permuted input and the permuted table of each lookup of each circuit.
fn permuted_lookups(
    key: &Key,
    witnesses: &[Table],
    challenges: &Challenges,
) -> Result<Vec<Added>, Error> {
    let permute = |(circuit, index): (usize, usize)| {
        let sides = key.constraints.lookups[index].each_ref();
        let [input, table] =
            sides.map(|side| key.evaluate(side, &witnesses[circuit], challenges).rows());
        let permuted = lookup::permuted(&input[..key.usable_rows], &table[..key.usable_rows])
            .map_err(|row| Error::Lookup { name: key.lookup_names[index].clone(), row })?;
        let [input, table] = permuted.map(|side| {
            Column::from_fn(key.rows(), |row| side.get(row).copied().unwrap_or_default())
        });
        Ok([
            (circuit, Name::PermutedInput(index), input),
            (circuit, Name::PermutedTable(index), table),
        ])
    };
    let lookups = in_each_circuit(witnesses, 0..key.constraints.lookups.len());
    let pairs: Result<Vec<_>, Error> = lookups.into_par_iter().map(permute).collect();
    Ok(pairs?.into_iter().flatten().collect())
}

/// Those of every circuit's permutation argument, and then those of every circuit's lookups.
fn running_products(key: &Key, witnesses: &[Table], challenges: &Challenges) -> Vec<Added> {
    let (products, chained) = (&key.constraints.products, key.constraints.permutation_products);
    let order = [0..chained, chained..products.len()].map(|some| in_each_circuit(witnesses, some));
    let added = order.concat().into_par_iter().with_max_len(1).map(|(circuit, index)| {
        let RunningProduct { name, numerator, denominator } = &products[index];
        let evaluate = |program| key.evaluate(program, &witnesses[circuit], challenges);
        (
            circuit,
            *name,
            evaluate(denominator).inverses().times(&evaluate(numerator)).running_product(),
        )
    });
    let mut added: Vec<_> = added.collect();
    // Each later product of a permutation argument starts where the one before it ends.
    for later in 1..added.len() {
        if let Name::PermutationProduct(1..) = added[later].1 {
            let start = added[later - 1].2.get(key.usable_rows);
            added[later].2 = Column::combination([(start, &added[later].2)]);
        }
    }
    added
}

fn check_inputs(key: &Key, circuits: usize, instances: &[&[&[bn256::Fr]]]) -> Result<(), Error> {
    if circuits != instances.len() || instances.iter().any(|own| own.len() != key.instance_columns)
    {
        return Err(plonk::Error::InvalidInstances.into());
    }
    if instances.iter().copied().flatten().any(|column| column.len() > key.usable_rows) {
        return Err(plonk::Error::InstanceTooLarge.into());
    }
    match circuits {
        0 => Err(Error::NoCircuit),
        2.. if key.last_phase() > 0 => Err(Error::SeveralPhasedCircuits),
        _ => Ok(()),
    }
}
