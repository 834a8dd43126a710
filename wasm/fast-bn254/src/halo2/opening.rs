//! The columns' values at a random point, and their opening by SHPLONK (Boneh, Drake, Fisch and
//! Gabizon, ePrint 2020/081, §4).

use std::collections::{BTreeMap, BTreeSet};

use halo2_axiom::{
    halo2curves::{bn256, ff::Field},
    plonk::ConstraintSystem,
};
use rayon::prelude::*;

use super::{
    Error,
    constraints::rotation_to_last_row,
    key::Key,
    table::{Name, Table},
    transcript::Transcript,
};
use crate::{
    Fr,
    column::{Column, Lanes},
};

/// A column at a rotation.
type Query = (Name, i32);

/// What halo2's verifier asks, in the groups from which its two orders are made.
pub struct Queries {
    advice: Vec<Query>,
    fixed: Vec<Query>,
    sigmas: Vec<Query>,
    permutation: Vec<Query>,
    lookups: Vec<Query>,
}

impl Queries {
    pub fn new(system: &ConstraintSystem<bn256::Fr>, products: usize) -> Self {
        let product = |index| {
            let end = (index + 1 < products).then(|| rotation_to_last_row(system));
            [0, 1].into_iter().chain(end).map(move |at| (Name::PermutationProduct(index), at))
        };
        let lookup = |index| {
            let (product, input) = (Name::LookupProduct(index), Name::PermutedInput(index));
            [(product, 0), (product, 1), (input, 0), (input, -1), (Name::PermutedTable(index), 0)]
        };
        let (advice, fixed) = (system.advice_queries().iter(), system.fixed_queries().iter());
        let copied_columns = system.permutation().get_columns().len();
        Self {
            advice: advice.map(|(column, at)| (Name::Advice(column.index()), at.0)).collect(),
            fixed: fixed.map(|(column, at)| (Name::Fixed(column.index()), at.0)).collect(),
            sigmas: (0..copied_columns).map(|index| (Name::Sigma(index), 0)).collect(),
            permutation: (0..products).flat_map(product).collect(),
            lookups: (0..system.lookups().len()).flat_map(lookup).collect(),
        }
    }
}

/// The tables of a proof, from which the queries take their columns.
pub struct Opening<'a> {
    pub key: &'a Key,
    pub witnesses: &'a [Table],
    /// The random polynomial and the quotient.
    pub vanishing: &'a Table,
}

/// A column, and by how many rows its query is rotated, from zero up to the number of rows.
type Asked<'a> = (&'a Column, usize);

impl<'a> Opening<'a> {
    /// Writes the values at `x` that the verifier cannot compute, and then proves them all.
    pub fn write(&self, x: Fr, transcript: &mut dyn Transcript) -> Result<(), Error> {
        let opened = self.in_opening_order();
        let distinct: BTreeSet<_> =
            opened.iter().map(|&(column, by)| (std::ptr::from_ref(column), by)).collect();
        if distinct.len() < opened.len() {
            return Err(Error::CoincidingRotations { rows: self.key.rows() });
        }
        let point = Point::new(self.key, x, opened.iter().map(|asked| asked.1).collect());
        let written = self.in_writing_order().into_par_iter().map(|asked| point.value(asked));
        for value in written.collect::<Vec<_>>() {
            transcript.write_scalar(value)?;
        }

        let (y, v) = (transcript.challenge(), transcript.challenge());
        let sets = by_rotations(&opened).into_par_iter().map(|(rotations, columns)| {
            (rotations, Column::combination(y.successive_powers().zip(columns)))
        });
        let sets: Vec<_> = sets.collect();
        let sets: Vec<_> = v.successive_powers().zip(&sets).collect();
        let places: BTreeMap<_, _> = (point.weights.keys())
            .map(|&by| (by, x * self.key.domain.root_of_unity().pow_vartime([by as u64])))
            .collect();
        let vanishing_at = |at: Fr, includes: &dyn Fn(&usize) -> bool| -> Fr {
            places.iter().filter(|(by, _)| includes(by)).map(|(_, place)| at - place).product()
        };

        // By partial fractions, the quotient of a set's polynomial by its vanishing polynomial is a
        // combination of its quotients by each `X − place`. So each place needs one division.
        let quotients = places.par_iter().map(|(&by, &place)| {
            let sharing = sets.iter().filter(|(_, (rotations, _))| rotations.contains(&by));
            let sum = Column::combination(sharing.map(|(factor, (rotations, column))| {
                let others = |other: &usize| *other != by && rotations.contains(other);
                (*factor * vanishing_at(place, &others).inverse_or_zero(), column)
            }));
            (x * place.inverse_or_zero(), point.quotient((&sum, by)))
        });
        let quotients: Vec<_> = quotients.collect();
        let quotient = Column::combination(quotients.iter().map(|(scale, part)| (*scale, part)));
        transcript.write_points(&self.key.bases.commit(&[&quotient]))?;

        // The verifier knows this combination's value at u, and scales it so that its first factor is 1.
        let u = transcript.challenge();
        let outside = |set: &BTreeSet<usize>| vanishing_at(u, &|by| !set.contains(by));
        let scale = outside(&sets[0].1.0).inverse_or_zero();
        let terms = sets.iter().map(|(factor, (set, column))| (*factor * outside(set), column));
        let terms = terms.chain([(-vanishing_at(u, &|_| true), &quotient)]);
        let linearised =
            Column::combination(terms.map(|(factor, column)| (factor * scale, column)));
        let witness = Point::new(self.key, u, [0].into()).quotient((&linearised, 0));
        Ok(transcript.write_points(&self.key.bases.commit(&[&witness]))?)
    }

    fn asked(&self, table: &'a Table, queries: &[Query]) -> Vec<Asked<'a>> {
        let rows = self.key.rows() as i32;
        queries.iter().map(|(name, at)| (&table[name], at.rem_euclid(rows) as usize)).collect()
    }

    fn in_writing_order(&self) -> Vec<Asked<'a>> {
        let Key { columns, queries, .. } = self.key;
        let of_each = |queries| self.witnesses.iter().flat_map(move |own| self.asked(own, queries));
        (of_each(&queries.advice))
            .chain(self.asked(columns, &queries.fixed))
            .chain(self.asked(self.vanishing, &[(Name::Random, 0)]))
            .chain(self.asked(columns, &queries.sigmas))
            .chain(of_each(&queries.permutation))
            .chain(of_each(&queries.lookups))
            .collect()
    }

    fn in_opening_order(&self) -> Vec<Asked<'a>> {
        let Key { columns, queries, .. } = self.key;
        let own = [&queries.advice[..], &queries.permutation, &queries.lookups].concat();
        (self.witnesses.iter().flat_map(|witness| self.asked(witness, &own)))
            .chain(self.asked(columns, &queries.fixed))
            .chain(self.asked(columns, &queries.sigmas))
            .chain(self.asked(self.vanishing, &[(Name::Quotient, 0), (Name::Random, 0)]))
            .collect()
    }
}

/// Groups the columns that are asked at the same rotations. Both the groups and their columns are in
/// the order in which they are first asked.
fn by_rotations<'a>(queries: &[Asked<'a>]) -> Vec<(BTreeSet<usize>, Vec<&'a Column>)> {
    let mut rotations: BTreeMap<*const Column, BTreeSet<usize>> = BTreeMap::new();
    for &(column, by) in queries {
        rotations.entry(column).or_default().insert(by);
    }
    let mut groups: Vec<(BTreeSet<usize>, Vec<&Column>)> = Vec::new();
    for &(column, _) in queries {
        let Some(own) = rotations.remove(&std::ptr::from_ref(column)) else { continue };
        match groups.iter_mut().find(|(shared, _)| *shared == own) {
            Some((_, columns)) => columns.push(column),
            None => groups.push((own, vec![column])),
        }
    }
    groups
}

/// A point `z` outside the rows' domain, and its rotations.
struct Point {
    /// Row `i` is `1/(ωⁱ − z)`.
    inverses: Column,
    /// For each rotation, the Lagrange polynomials' values at the rotated point.
    weights: BTreeMap<usize, Column>,
}

impl Point {
    fn new(key: &Key, z: Fr, rotations: BTreeSet<usize>) -> Self {
        let (rows, points) = (key.rows(), &key.columns[&Name::Points]);
        let inverses = less(points, z).inverses();
        let scale = (Fr::ONE - z.pow_vartime([rows as u64])) * key.domain.size_inverse();
        let weights = Column::combination([(scale, &inverses.times(points))]);
        let weights =
            rotations.into_par_iter().map(|by| (by, weights.rotated(rows - by))).collect();
        Self { inverses, weights }
    }

    fn value(&self, (column, by): Asked) -> Fr {
        column.inner_product(&self.weights[&by])
    }

    /// `(p(X) − p(z·ω^by)) / (X − z·ω^by)`, times `ω^by`.
    fn quotient(&self, (column, by): Asked) -> Column {
        less(column, self.value((column, by))).times(&self.inverses.rotated(column.len() - by))
    }
}

fn less(column: &Column, value: Fr) -> Column {
    let value = Lanes::splat(&value);
    Column::from_vectors(column.0.len(), |index| column.0[index].minus(&value).settle())
}
