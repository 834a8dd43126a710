//! The constraints' values, and from them the scalars of the quotient's points.

use std::mem::take;

use halo2_axiom::halo2curves::ff::{Field, PrimeField};
use rayon::prelude::*;

use super::{Counts, Error};
use crate::{
    Fr,
    column::{Column, Lanes},
    fft::Domain,
    field::words_of,
    msm::Split,
};

/// A matrix, a row and a wire, of 4 bytes each, and a coefficient times 2^512.
pub const ENTRY_BYTES: usize = 44;
const SMALLEST_TASK: usize = 1024;
/// snarkjs's roots of unity are powers of this non-residue.
const NON_RESIDUE: u64 = 5;

/// Most of a witness is often zeros and ones, which need no product.
#[derive(Clone, Copy)]
enum Wire {
    Zero,
    One,
    Other(Fr),
}

/// An entry's coefficient is read without a product, and so comes out times 2 to this power.
const ENTRY_SCALE_BITS: u64 = 512 - 261;

/// The rows of A and B, times the witness, and times the entries' scale.
pub struct Rows {
    wires: Vec<Wire>,
    sides: [Vec<Fr>; 2],
}

impl Rows {
    pub fn new(Counts { wires, domain, .. }: Counts) -> Self {
        Self { wires: Vec::with_capacity(wires), sides: [0, 1].map(|_| vec![Fr::ZERO; domain]) }
    }

    pub fn add_wires(&mut self, values: &[[u8; 32]]) -> Result<(), Error> {
        let start = self.wires.len();
        self.wires.resize(start + values.len(), Wire::Zero);
        let pairs = self.wires[start..].par_iter_mut().zip(values).with_min_len(SMALLEST_TASK);
        let read = pairs.try_for_each(|(wire, value)| {
            *wire = match words_of(value) {
                [0, 0, 0, 0] => Wire::Zero,
                [1, 0, 0, 0] => Wire::One,
                _ => Wire::Other(Fr::from_repr(*value).into_option()?),
            };
            Some(())
        });
        read.ok_or(Error::Witness("a value is outside the field"))
    }

    pub fn add_entries(&mut self, entries: &[[u8; ENTRY_BYTES]]) -> Result<(), Error> {
        let sums: Option<Vec<_>> =
            entries.par_chunks(SMALLEST_TASK).map(|entries| self.sums(entries)).collect();
        let sums = sums.ok_or(Error::Key("a coefficient is outside its matrix or its field"))?;
        for ((side, row), sum) in sums.iter().flatten() {
            self.sides[*side][*row] += sum;
        }
        Ok(())
    }

    /// A sum for each run of entries with one matrix and row. Keys list a row's entries together,
    /// though any order is allowed.
    fn sums(&self, entries: &[[u8; ENTRY_BYTES]]) -> Option<Vec<((usize, usize), Fr)>> {
        let mut sums: Vec<((usize, usize), Fr)> = Vec::new();
        for entry in entries {
            let number = |at: usize| u32::from_le_bytes(entry.as_chunks().0[at]) as usize;
            let place = (number(0), number(1));
            self.sides.get(place.0)?.get(place.1)?;
            let coefficient = Fr::over_radix(words_of(entry.last_chunk()?))?;
            let term = match self.wires.get(number(2))? {
                Wire::Zero => continue,
                Wire::One => coefficient,
                Wire::Other(value) => coefficient * value,
            };
            match sums.last_mut() {
                Some((last, sum)) if *last == place => *sum += term,
                _ => sums.push((place, term)),
            }
        }
        Some(sums)
    }

    /// `a·b − c` at the odd points of the domain of twice the size. The key's points have the division.
    pub fn quotient(self) -> Vec<Split> {
        let Self { wires, sides } = self;
        drop(wires);
        let size = sides[0].len();
        let [a, b] = sides.map(|rows| Column::from_rows(&rows));
        let shift = root_of_unity(2 * size);
        let domain = Domain::generated_by(shift.square(), size);
        let (factors, c) = (domain.shift_factors(shift), a.times(&b));
        let mut columns = [a, b, c];
        columns.par_iter_mut().for_each(|column| {
            *column = domain.backward(take(column));
            column.update(|index, vector| vector.set(&vector.times(&factors.0[index])));
            *column = domain.forward(take(column));
        });
        let [mut a, b, c] = columns;
        let unscale = Lanes::splat(&Fr::TWO_INV.pow_vartime([2 * ENTRY_SCALE_BITS]));
        a.update(|index, a| a.set(&a.times(&b.0[index]).minus(&c.0[index]).times(&unscale)));
        drop((b, c, factors, domain));
        a.rows()[..size].par_iter().with_min_len(SMALLEST_TASK).map(Split::from).collect()
    }
}

fn root_of_unity(order: usize) -> Fr {
    // The order divides r − 1, so the quotient in the field is that of the integers.
    let exponent = -Fr::from(order as u64).inverse_or_zero();
    Fr::from(NON_RESIDUE).pow_vartime(exponent.to_words())
}
