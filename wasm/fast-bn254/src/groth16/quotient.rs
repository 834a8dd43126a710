//! The constraints' values, and from them the scalars of the quotient's points.

use std::mem::take;

use halo2_axiom::halo2curves::ff::Field;
use rayon::prelude::*;

use super::{Counts, Error};
use crate::{Fr, column::Column, fft::Domain, field::words_of};

/// A matrix, a row and a wire, of 4 bytes each, and a coefficient times 2^512.
pub const ENTRY_BYTES: usize = 44;
const SMALLEST_TASK: usize = 1024;
/// snarkjs's roots of unity are powers of this non-residue.
const NON_RESIDUE: u64 = 5;

/// The rows of A and B, times the witness.
pub struct Rows {
    /// Each over 2^251. An entry is read as its coefficient times 2^251, so a product is right.
    wires: Vec<Fr>,
    sides: [Vec<Fr>; 2],
}

impl Rows {
    pub fn new(Counts { wires, domain, .. }: Counts) -> Self {
        Self { wires: Vec::with_capacity(wires), sides: [0, 1].map(|_| vec![Fr::ZERO; domain]) }
    }

    pub fn add_wires(&mut self, values: &[[u8; 32]]) -> Result<(), Error> {
        let (start, scale) = (self.wires.len(), Fr::from(1 << 10));
        self.wires.resize(start + values.len(), Fr::ZERO);
        let pairs = self.wires[start..].par_iter_mut().zip(values).with_min_len(SMALLEST_TASK);
        let read = pairs.try_for_each(|(wire, value)| {
            Fr::over_radix(words_of(value)).map(|value| *wire = value * scale)
        });
        read.ok_or(Error::Witness("a value is outside the field"))
    }

    /// Each side takes one thread, since its entries come in any order.
    pub fn add_entries(&mut self, entries: &[[u8; ENTRY_BYTES]]) -> Result<(), Error> {
        self.sides.par_iter_mut().enumerate().try_for_each(|(side, rows)| {
            for entry in entries {
                let number = |at: usize| u32::from_le_bytes(entry.as_chunks().0[at]) as usize;
                if number(0) == 1 - side {
                    continue;
                }
                let coefficient = entry.last_chunk().map(words_of).and_then(Fr::over_radix);
                let (Some(row), Some(wire), Some(coefficient), true) = (
                    rows.get_mut(number(1)),
                    self.wires.get(number(2)),
                    coefficient,
                    number(0) == side,
                ) else {
                    return Err(Error::Key("a coefficient is outside its matrix or its field"));
                };
                if !wire.is_zero_vartime() {
                    *row += coefficient * wire;
                }
            }
            Ok(())
        })
    }

    /// `a·b − c` at the odd points of the domain of twice the size. The key's points have the division.
    pub fn quotient(self) -> Vec<Fr> {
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
        a.update(|index, a| a.set(&a.times(&b.0[index]).minus(&c.0[index]).settle()));
        a.rows()
    }
}

fn root_of_unity(order: usize) -> Fr {
    // The order divides r − 1, so the quotient in the field is that of the integers.
    let exponent = -Fr::from(order as u64).inverse_or_zero();
    Fr::from(NON_RESIDUE).pow_vartime(exponent.to_words())
}
