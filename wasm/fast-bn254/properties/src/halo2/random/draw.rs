//! Random choices, which are the same natively and in WASM.

use std::ops::RangeInclusive;

use halo2_axiom::{
    halo2curves::{
        bn256::Fr,
        ff::{Field, PrimeField},
    },
    plonk::Assigned,
};
use rand::Rng;

pub trait Draw: Rng + Sized {
    /// `gen_range` on a `usize` would depend on the width of a pointer.
    fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        self.gen_range(*range.start() as u32..=*range.end() as u32) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.count(0..=items.len() - 1)].clone()
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.gen_ratio(1, times)
    }

    /// An edge value, or else any element.
    fn value(&mut self) -> Fr {
        let magnitude = match self.count(0..=7) {
            0 => Fr::ZERO,
            1 => Fr::ONE,
            2 => Fr::from(self.gen_range(2..256)),
            3 => {
                let (mut words, bit) = ([0; 4], self.count(1..=253));
                words[bit / 64] = 1 << (bit % 64);
                Fr::from_raw(words)
            }
            // This is (r + 1) / 2, and its negative is (r - 1) / 2.
            4 => Fr::TWO_INV,
            _ => Fr::random(&mut *self),
        };
        if self.one_in(3) { -magnitude } else { magnitude }
    }

    /// Values of one style: all the same, all small, in runs of equal ones, or each drawn afresh.
    fn values(&mut self, length: usize) -> Vec<Fr> {
        let (style, mut value) = (self.count(0..=7), self.value());
        let next = |_| {
            value = match style {
                0 => value,
                1 => Fr::from(self.gen_range(0..16)),
                2 | 3 if !self.one_in(6) => value,
                _ => self.value(),
            };
            value
        };
        (0..length).map(next).collect()
    }

    /// One of the ways to assign `value`. To halo2, a fraction with a zero denominator is zero.
    fn fraction(&mut self, value: Fr) -> Assigned<Fr> {
        let other = self.value();
        match (self.count(0..=2), value == Fr::ZERO) {
            (0, true) => Assigned::Zero,
            (1, true) => Assigned::Rational(other, Fr::ZERO),
            (0, false) => Assigned::Trivial(value),
            _ if other == Fr::ZERO => Assigned::Trivial(value),
            _ => Assigned::Rational(value * other, other),
        }
    }
}

impl<R: Rng> Draw for R {}
