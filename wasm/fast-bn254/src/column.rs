//! A vector over [`Fr`] that stays in lanes from one step of a prover to the next.

use halo2_axiom::halo2curves::ff::Field;
use rayon::prelude::*;

use crate::{
    Fr,
    field::{Four, ScalarModulus},
};

/// Four rows of a column.
pub type Lanes = Four<ScalarModulus>;

/// A task has at least this many vectors.
const TASK: usize = 32;
/// This many vectors share one inversion.
const INVERTED_TOGETHER: usize = 128;

/// A power of two of rows. Each lane holds a quarter of them in order, so the next row is in the
/// same lane of the next vector. Fewer than four rows are padded with zeros.
#[derive(Clone, Debug, Default)]
pub struct Column(pub Vec<Lanes>);

impl Column {
    /// Computes each of `count` vectors from its index, on every thread.
    pub fn from_vectors(count: usize, vector: impl Fn(usize) -> Lanes + Sync) -> Self {
        let mut column = Self::zeros(count);
        column.update(|index, slot| slot.set(&vector(index)));
        column
    }

    pub fn zeros(vectors: usize) -> Self {
        Self((0..vectors).map(|_| Lanes::default()).collect())
    }

    pub fn from_fn(rows: usize, value: impl Fn(usize) -> Fr + Sync) -> Self {
        let quarter = rows.div_ceil(4);
        let at = |row| if row < rows { value(row) } else { Fr::ZERO };
        Self::from_vectors(quarter, |index| {
            let [a, b, c, d] = [index, index + quarter, index + 2 * quarter, index + 3 * quarter];
            Lanes::gather([&at(a), &at(b), &at(c), &at(d)])
        })
    }

    pub fn from_rows(rows: &[Fr]) -> Self {
        Self::from_fn(rows.len(), |row| rows[row])
    }

    /// Row `i` is `ratio^i`.
    pub fn powers(rows: usize, ratio: Fr) -> Self {
        Self::from_vectors(rows / 4, |_| Lanes::splat(&ratio)).running_product()
    }

    pub fn len(&self) -> usize {
        4 * self.0.len()
    }

    /// Writes the first rows, as many as `rows` has room for.
    pub fn write_rows(&self, rows: &mut [Fr]) {
        for (index, vector) in self.0.iter().enumerate() {
            for (lane, value) in vector.scatter().iter().enumerate() {
                if let Some(row) = rows.get_mut(index + lane * self.0.len()) {
                    *row = *value;
                }
            }
        }
    }

    pub fn rows(&self) -> Vec<Fr> {
        let mut rows = vec![Fr::ZERO; self.len()];
        self.write_rows(&mut rows);
        rows
    }

    pub fn get(&self, row: usize) -> Fr {
        self.0[row % self.0.len()].scatter()[row / self.0.len()]
    }

    pub fn set(&mut self, row: usize, value: Fr) {
        let (index, lane) = (row % self.0.len(), row / self.0.len());
        let mut values = self.0[index].scatter();
        values[lane] = value;
        self.0[index].set(&Lanes::gather(values.each_ref()));
    }

    /// Sets `target` to the rows that are `distance` after those of vector `index`, wrapping around.
    #[inline(always)]
    pub fn load_rotated(&self, index: usize, distance: usize, target: &mut Lanes) {
        let (place, quarter) = (index + distance, self.0.len());
        let vector = &self.0[place & (quarter - 1)];
        match (place >> quarter.trailing_zeros()) % 4 {
            0 => target.set(vector),
            turns => target.set(&turned(vector, turns)),
        }
    }

    /// Row `i` of the result is row `i + distance` of this column, wrapping around.
    pub fn rotated(&self, distance: usize) -> Self {
        let mut rotated = Self::zeros(self.0.len());
        rotated.update(|index, slot| self.load_rotated(index, distance, slot));
        rotated
    }

    /// Changes each vector, given its index, on every thread.
    pub fn update(&mut self, change: impl Fn(usize, &mut Lanes) + Sync) {
        self.0.par_chunks_mut(TASK).enumerate().for_each(|(task, vectors)| {
            vectors.iter_mut().zip(task * TASK..).for_each(|(vector, index)| change(index, vector));
        });
    }

    /// The products, row by row.
    pub fn times(&self, other: &Self) -> Self {
        Self::from_vectors(self.0.len(), |index| self.0[index].times(&other.0[index]))
    }

    /// `Σ factor × column`, for at least one term.
    pub fn combination<'a>(terms: impl IntoIterator<Item = (Fr, &'a Self)>) -> Self {
        let terms: Vec<_> =
            terms.into_iter().map(|(factor, column)| (Lanes::splat(&factor), column)).collect();
        Self::from_vectors(terms[0].1.0.len(), |index| {
            sum_of_products(terms.len(), |term| [&terms[term].0, &terms[term].1.0[index]])
        })
    }

    /// The sum of the rows' products.
    pub fn inner_product(&self, other: &Self) -> Fr {
        let sum = sum_of_products(self.0.len(), |index| [&self.0[index], &other.0[index]]);
        sum.scatter().iter().sum()
    }

    /// The inverse of each row.
    ///
    /// # Panics
    /// If a row is zero.
    pub fn inverses(&self) -> Self {
        let mut inverses = Self::zeros(self.0.len());
        let slots = inverses.0.par_chunks_mut(INVERTED_TOGETHER);
        slots.zip(self.0.par_chunks(INVERTED_TOGETHER)).for_each(|(slots, values)| {
            let mut product = Lanes::splat(&Fr::ONE);
            for (slot, value) in slots.iter_mut().zip(values) {
                slot.set(&product);
                product.set(&product.times(value));
            }
            let mut inverse = product.inverses();
            for (slot, value) in slots.iter_mut().zip(values).rev() {
                slot.set(&slot.times(&inverse));
                inverse.set(&inverse.times(value));
            }
        });
        inverses
    }

    /// Row `i` of the result is the product of the rows before `i`.
    pub fn running_product(mut self) -> Self {
        let mut product = Lanes::splat(&Fr::ONE);
        for vector in &mut self.0 {
            let next = product.times(vector);
            vector.set(&product);
            product.set(&next);
        }
        let [a, b, c, _] = product.scatter();
        let earlier_lanes = Lanes::gather([&Fr::ONE, &a, &(a * b), &(a * b * c)]);
        self.update(|_, vector| vector.set(&vector.times(&earlier_lanes)));
        self
    }
}

/// Lane `i` of the result is lane `i + turns`.
#[inline(never)]
fn turned(vector: &Lanes, turns: usize) -> Lanes {
    let values = vector.scatter();
    Lanes::gather([0, 1, 2, 3].map(|lane| &values[(lane + turns) % 4]))
}

/// Two products at a time share a reduction.
fn sum_of_products<'a>(count: usize, factors: impl Fn(usize) -> [&'a Lanes; 2]) -> Lanes {
    let mut sum = Lanes::default();
    for first in (count % 2..count).step_by(2) {
        sum.set(&sum.plus(&Lanes::dot(factors(first), factors(first + 1))).settle());
    }
    if count % 2 == 1 {
        let [a, b] = factors(0);
        sum.set(&sum.plus(&a.times(b)).settle());
    }
    sum
}
