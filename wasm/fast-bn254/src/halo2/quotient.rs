//! The quotient of the combined constraints by `X^n − 1`, in pieces of `n` coefficients.
//!
//! With `m` pieces, the quotient is determined by its values on `m` cosets of the rows' domain. That
//! is often fewer than stock halo2 evaluates, since it rounds `m` up to a power of two. On a coset,
//! `X^n` is a constant `t`, so the quotient there is `Σ t^j × piece j`. Interpolating in `t` gives
//! the pieces.

use std::{collections::BTreeSet, sync::OnceLock};

use halo2_axiom::halo2curves::ff::{Field, PrimeField};
use rayon::prelude::*;

use super::{
    constraints::Constraints,
    graph::Challenge,
    program::Challenges,
    table::{Table, mapped},
};
use crate::{
    Fr,
    column::{Column, Lanes},
    fft::Domain,
};

/// From this size, one coset has work for every thread, and several at once would only take memory.
const FEWEST_ROWS_FOR_ONE_COSET_AT_A_TIME: usize = 1 << 12;

pub struct Cosets {
    shifts: Vec<Fr>,
    /// For each piece, the factor of the constraints' polynomial on each coset.
    factors: Vec<Vec<Fr>>,
    /// The key's columns that the constraints read, as [`Domain::backward`] leaves them.
    key_coefficients: Table,
    /// Those columns on the first cosets, as many as may be kept.
    kept: Vec<OnceLock<Table>>,
}

impl Cosets {
    pub fn new(
        domain: &Domain,
        pieces: usize,
        key_columns: &Table,
        constraints: &Constraints,
        most_kept_bytes: usize,
    ) -> Self {
        let shifts: Vec<_> =
            Fr::MULTIPLICATIVE_GENERATOR.successive_powers().skip(1).take(pieces).collect();
        let read: BTreeSet<_> = constraints.combined.columns().collect();
        let key_coefficients = mapped(key_columns, |name, column| {
            read.contains(&name).then(|| domain.backward(column.clone()))
        });
        let coset_bytes = key_coefficients.len().max(1) * domain.size() / 4 * size_of::<Lanes>();
        Self {
            factors: piece_factors(&shifts, domain.size()),
            kept: (0..pieces.min(most_kept_bytes / coset_bytes)).map(|_| OnceLock::new()).collect(),
            shifts,
            key_coefficients,
        }
    }

    pub fn pieces(&self) -> usize {
        self.shifts.len()
    }

    /// Computes now what the first proof would keep.
    pub fn prepare(&self, domain: &Domain) {
        (0..self.kept.len()).into_par_iter().for_each(|index| _ = self.kept(domain, index));
    }

    /// The key's columns on a coset, if there is room to keep them.
    fn kept(&self, domain: &Domain, index: usize) -> Option<&Table> {
        let slot = self.kept.get(index)?;
        slot.get().or_else(|| {
            // This is outside `get_or_init`, because a thread that waits in that may be the one whose
            // task the computation waits for.
            let factors = domain.shift_factors(self.shifts[index]);
            let table = on_coset(domain, &self.key_coefficients, &factors);
            Some(slot.get_or_init(|| table))
        })
    }

    /// The pieces as columns, lowest first, for the witnesses of all the circuits of a proof.
    pub fn quotient(
        &self,
        domain: &Domain,
        constraints: &Constraints,
        witnesses: &[Table],
        challenges: &Challenges,
    ) -> Vec<Column> {
        let backward = |table| mapped(table, |_, column| Some(domain.backward(column.clone())));
        let witnesses: Vec<_> = witnesses.iter().map(backward).collect();
        // Each circuit's constraints follow those of the circuit before it.
        let circuit_factor = challenges[&Challenge::Y].pow_vartime([constraints.count as u64]);
        let remainder = |(index, shift): (usize, &Fr)| {
            let factors = domain.shift_factors(*shift);
            let shifted = |table| on_coset(domain, table, &factors);
            let computed;
            let key = match self.kept(domain, index) {
                Some(kept) => kept,
                None => {
                    computed = shifted(&self.key_coefficients);
                    &computed
                }
            };
            let values = witnesses.iter().map(|witness| {
                constraints.combined.run(domain.size(), [key, &shifted(witness)], challenges)
            });
            let values = values
                .reduce(|high, low| Column::combination([(circuit_factor, &high), (Fr::ONE, &low)]))
                .expect("a proof has a circuit");
            domain.backward(values).times(&domain.shift_factors(shift.inverse_or_zero()))
        };
        let in_a_task =
            if domain.size() < FEWEST_ROWS_FOR_ONE_COSET_AT_A_TIME { 1 } else { self.pieces() };
        let cosets = self.shifts.par_iter().enumerate().with_min_len(in_a_task).with_max_len(1);
        let remainders: Vec<_> = cosets.map(remainder).collect();
        let piece = |factors: &Vec<Fr>| {
            domain.forward(Column::combination(factors.iter().copied().zip(&remainders)))
        };
        self.factors.par_iter().with_max_len(1).map(piece).collect()
    }
}

fn on_coset(domain: &Domain, coefficients: &Table, shift_factors: &Column) -> Table {
    mapped(coefficients, |_, column| Some(domain.forward(column.times(shift_factors))))
}

/// Entry `[j][c]` is coefficient `j` of the Lagrange polynomial of coset `c`'s `t`, over `t − 1`.
fn piece_factors(shifts: &[Fr], rows: usize) -> Vec<Vec<Fr>> {
    let points: Vec<_> = shifts.iter().map(|shift| shift.pow_vartime([rows as u64])).collect();
    let lagrange = |own: &Fr| {
        let (mut coefficients, mut divisor) = (vec![Fr::ONE], *own - Fr::ONE);
        for other in points.iter().filter(|other| *other != own) {
            // Multiplies the polynomial by X − other.
            coefficients.insert(0, Fr::ZERO);
            for j in 1..coefficients.len() {
                coefficients[j - 1] = coefficients[j - 1] - coefficients[j] * other;
            }
            divisor *= *own - other;
        }
        (coefficients, divisor.inverse_or_zero())
    };
    let polynomials: Vec<_> = points.iter().map(lagrange).collect();
    let piece = |j| polynomials.iter().map(move |(coefficients, scale)| *scale * coefficients[j]);
    (0..points.len()).map(|j: usize| piece(j).collect()).collect()
}
