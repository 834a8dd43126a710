//! The FFT over [`Fr`]: radix 4, depth first, with carries only after every second level.
//!
//! Four neighbouring coefficients share a vector. Each lane is then one of the four transforms of a
//! quarter of the size, and only two levels mix the lanes. The provers leave those vectors in
//! bit-reversed order, called **transform order**, so neither direction has to permute anything.

use halo2_axiom::halo2curves::ff::{Field, PrimeField};
use rayon::prelude::*;

use crate::{
    Fr,
    column::{Column, Lanes},
};

/// Fewer vectors than this are not worth handing to another thread.
const SMALLEST_TASK: usize = 512;
/// The levels that mix the lanes take four vectors at a time.
const SMALLEST_IN_LANES: usize = 16;

/// The twiddle factors of one size.
#[derive(Clone, Debug)]
pub struct Domain {
    root_of_unity: Fr,
    /// Entry `m + j` is the `j`-th power of the root of order `2m`, for each power of two `m`.
    twiddles: Vec<Fr>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

/// halo2's root of unity of order `2^k`.
pub(crate) fn root_of_unity(k: u32) -> Fr {
    Fr::ROOT_OF_UNITY.pow_vartime([1 << (Fr::S - k)])
}

impl Domain {
    /// The domain of `size` points, if that is a power of two up to 2^28.
    pub fn new(size: usize) -> Option<Self> {
        let exists = size.is_power_of_two() && size.ilog2() <= Fr::S;
        exists.then(|| Self::generated_by(root_of_unity(size.ilog2()), size))
    }

    /// For a root of order `size`.
    pub(crate) fn generated_by(root_of_unity: Fr, size: usize) -> Self {
        let mut twiddles = vec![Fr::ONE; size];
        Column::powers((size / 2).max(4), root_of_unity).write_rows(&mut twiddles[size / 2..]);
        for index in (1..size / 2).rev() {
            twiddles[index] = twiddles[2 * index];
        }
        Self { root_of_unity, twiddles }
    }

    /// The generator of the domain.
    pub fn root_of_unity(&self) -> Fr {
        self.root_of_unity
    }

    /// The number of points.
    pub fn size(&self) -> usize {
        self.twiddles.len()
    }

    /// A polynomial's values at the powers of the root, in order.
    ///
    /// # Panics
    /// Unless there is one coefficient for each point.
    pub fn evaluate(&self, coefficients: &[Fr]) -> Vec<Fr> {
        let mut values = coefficients.to_vec();
        self.evaluate_in_place(&mut values);
        values
    }

    /// As [`evaluate`](Self::evaluate).
    pub fn evaluate_in_place(&self, values: &mut [Fr]) {
        assert_eq!(values.len(), self.size(), "the input must fill the domain");
        self.forward(in_transform_order(values)).write_rows(values);
    }

    /// The inverse of [`evaluate`](Self::evaluate).
    pub fn interpolate(&self, values: &[Fr]) -> Vec<Fr> {
        assert_eq!(values.len(), self.size(), "the input must fill the domain");
        self.coefficients(Column::from_rows(values))
    }

    /// The coefficients, lowest first, of the polynomial with these values.
    pub(crate) fn coefficients(&self, values: Column) -> Vec<Fr> {
        let scaled = Column::combination([(self.size_inverse(), &self.backward(values))]);
        self.in_natural_order(&scaled)
    }

    /// From coefficients in transform order, the values.
    pub(crate) fn forward(&self, mut column: Column) -> Column {
        if self.size() < SMALLEST_IN_LANES {
            let coefficients = self.in_natural_order(&column);
            return Column::from_rows(&by_definition(&coefficients, self.root_of_unity));
        }
        self.within_lanes(&mut column.0, Direction::Forward);
        self.across_lanes(&mut column.0, Direction::Forward);
        column
    }

    /// From values, the coefficients in transform order, **times the domain's size**.
    pub(crate) fn backward(&self, mut column: Column) -> Column {
        if self.size() < SMALLEST_IN_LANES {
            let (values, root) = (column.rows(), self.root_of_unity.inverse_or_zero());
            return in_transform_order(&by_definition(&values[..self.size()], root));
        }
        self.across_lanes(&mut column.0, Direction::Backward);
        self.within_lanes(&mut column.0, Direction::Backward);
        column
    }

    /// The factors that turn what [`backward`](Self::backward) gives for `p(x)` into the coefficients
    /// of `p(shift·x)`.
    pub(crate) fn shift_factors(&self, shift: Fr) -> Column {
        let vectors = self.size().div_ceil(4);
        let mut factors = Column::zeros(vectors);
        let first = [0, 1, 2, 3].map(|power| self.size_inverse() * shift.pow_vartime([power]));
        factors.0[0] = Lanes::gather(first.each_ref());
        for known in (0..vectors.ilog2()).map(|level| 1 << level) {
            let step = Lanes::splat(&shift.pow_vartime([(2 * vectors / known) as u64]));
            let (low, high) = factors.0.split_at_mut(known);
            let pairs = high[..known].par_iter_mut().zip(&*low).with_min_len(SMALLEST_TASK);
            pairs.for_each(|(high, low)| high.set(&low.times(&step)));
        }
        factors
    }

    pub(crate) fn size_inverse(&self) -> Fr {
        Fr::TWO_INV.pow_vartime([self.size().ilog2().into()])
    }

    fn in_natural_order(&self, column: &Column) -> Vec<Fr> {
        let vectors = column.0.len();
        let fours = (0..vectors).map(|index| column.0[reversed(index, vectors)].scatter());
        fours.flatten().take(self.size()).collect()
    }

    /// A transform of a quarter of the size in each lane.
    fn within_lanes(&self, values: &mut [Lanes], direction: Direction) {
        let quarter = match values {
            [_] => return,
            [a, b] => return butterfly_without_twiddle(a, b),
            _ => values.len() / 4,
        };
        if direction == Direction::Backward {
            self.merge(quarters(values), quarter, 0, direction);
        }
        let transform = |part| self.within_lanes(part, direction);
        match 4 * quarter < SMALLEST_TASK {
            true => values.chunks_mut(quarter).for_each(transform),
            false => values.par_chunks_mut(quarter).for_each(transform),
        }
        if direction == Direction::Forward {
            self.merge(quarters(values), quarter, 0, direction);
        }
    }

    /// The two levels that combine the lanes' transforms.
    fn across_lanes(&self, values: &mut [Lanes], direction: Direction) {
        let quarter = values.len();
        values.par_chunks_mut(SMALLEST_TASK / 2).enumerate().for_each(|(task, part)| {
            self.mix_lanes(part, quarter, task * SMALLEST_TASK / 2, direction);
        });
    }

    /// Entry `level·quarter + j` of the table. Backwards it is that entry's inverse, **negated**,
    /// which is in the table too, because the root of order `2m` has −1 as its `m`-th power.
    #[inline(always)]
    fn twiddle(&self, level: usize, quarter: usize, j: usize, direction: Direction) -> &Fr {
        const MINUS_ONE: Fr = Fr::ZERO.lazy().minus(Fr::ONE.lazy()).settle();
        match (direction, level) {
            (Direction::Forward, _) => &self.twiddles[level * quarter + j],
            (Direction::Backward, 1 | 2) if j == 0 => &MINUS_ONE,
            (Direction::Backward, 1) => &self.twiddles[2 * quarter - j],
            (Direction::Backward, _) => &self.twiddles[(6 - level) * quarter - j],
        }
    }

    with_simd! {
        /// Two levels of butterflies on the four quarters of a transform, from index `first` of each.
        fn merge(&self, parts: [&mut [Lanes]; 4], quarter: usize, first: usize, direction: Direction) {
            let length = parts[0].len();
            if length >= SMALLEST_TASK / 4 {
                let [a, b, c, d] = parts.map(|part| part.split_at_mut(length / 2));
                rayon::join(
                    || self.merge([a.0, b.0, c.0, d.0], quarter, first, direction),
                    || self.merge([a.1, b.1, c.1, d.1], quarter, first + length / 2, direction),
                );
                return;
            }
            let [a, b, c, d] = parts;
            for (i, j) in (0..length).zip(first..) {
                let twiddle = |level| Lanes::splat(self.twiddle(level, quarter, j, direction));
                let values = [&mut a[i], &mut b[i], &mut c[i], &mut d[i]];
                match j {
                    0 => direction.butterflies(values, None, &twiddle(3)),
                    _ => direction.butterflies(values, Some([&twiddle(1), &twiddle(2)]), &twiddle(3)),
                }
            }
        }

        /// The butterflies between lanes, on the vectors from index `first` of a whole transform.
        fn mix_lanes(&self, values: &mut [Lanes], quarter: usize, first: usize, direction: Direction) {
            for (four, j) in values.as_chunks_mut::<4>().0.iter_mut().zip((first..).step_by(4)) {
                let twiddles = |level| {
                    let at = |lane: usize| self.twiddle(level, quarter, j + lane, direction);
                    Lanes::gather([at(0), at(1), at(2), at(3)])
                };
                let [a, b, c, d] = &mut Lanes::transposed(four.each_ref());
                // The butterflies take the lanes' transforms in bit-reversed order.
                let (b, c) = if direction == Direction::Forward { (c, b) } else { (b, c) };
                direction.butterflies([a, b, c, d], Some([&twiddles(1), &twiddles(2)]), &twiddles(3));
                let (b, c) = if direction == Direction::Backward { (c, b) } else { (b, c) };
                for (slot, value) in four.iter_mut().zip(&Lanes::transposed([a, b, c, d])) {
                    slot.set(value);
                }
            }
        }
    }
}

impl Direction {
    /// Two levels, with the twiddles of the first and of the second's lower half, unless those are one.
    #[inline(always)]
    fn butterflies(self, values: [&mut Lanes; 4], twiddles: Option<[&Lanes; 2]>, upper: &Lanes) {
        match self {
            Self::Forward => butterflies(values, twiddles, upper),
            Self::Backward => butterflies_undone(values, twiddles, upper),
        }
    }
}

with_simd! {
    fn butterfly_without_twiddle(a: &mut Lanes, b: &mut Lanes) {
        let difference = a.minus(b);
        a.set(&a.plus(b).settle());
        b.set(&difference.settle());
    }

    fn butterflies([a, b, c, d]: [&mut Lanes; 4], twiddles: Option<[&Lanes; 2]>, upper: &Lanes) {
        let low = match twiddles {
            Some([first, lower]) => {
                b.set(&b.times(first));
                d.set(&d.times(first));
                &c.plus(d).times(lower)
            }
            None => &c.plus(d).settle(),
        };
        let high = c.minus(d).times(upper);
        let (sum, difference) = (a.plus(b), a.minus(b));
        a.set(&sum.plus(low).settle());
        b.set(&difference.plus(&high).settle());
        c.set(&sum.minus(low).settle());
        d.set(&difference.minus(&high).settle());
    }

    /// Four times the inverse of [`butterflies`], given the twiddles' inverses, negated.
    fn butterflies_undone([a, b, c, d]: [&mut Lanes; 4], twiddles: Option<[&Lanes; 2]>, upper: &Lanes) {
        let high = d.minus(b).times(upper);
        let low = match twiddles {
            Some([_, lower]) => &c.minus(a).times(lower),
            None => &a.minus(c).settle(),
        };
        let (sum, difference) = (a.plus(c).settle(), b.plus(d).settle());
        a.set(&sum.plus(&difference).settle());
        c.set(&low.plus(&high).settle());
        match twiddles {
            Some([first, _]) => {
                b.set(&difference.minus(&sum).times(first));
                d.set(&high.minus(low).times(first));
            }
            None => {
                b.set(&sum.minus(&difference).settle());
                d.set(&low.minus(&high).settle());
            }
        }
    }
}

fn by_definition(coefficients: &[Fr], root: Fr) -> Vec<Fr> {
    let at = |point| coefficients.iter().rev().fold(Fr::ZERO, |high, low| high * point + low);
    root.successive_powers().take(coefficients.len()).map(at).collect()
}

/// For an index below `count`, which is a power of two.
fn reversed(index: usize, count: usize) -> usize {
    index.reverse_bits().unbounded_shr(usize::BITS - count.ilog2())
}

fn in_transform_order(coefficients: &[Fr]) -> Column {
    match coefficients.as_chunks::<4>().0 {
        [] => Column::from_rows(coefficients),
        fours => Column::from_vectors(fours.len(), |index| {
            Lanes::gather(fours[reversed(index, fours.len())].each_ref())
        }),
    }
}

fn quarters<T>(whole: &mut [T]) -> [&mut [T]; 4] {
    let quarter = whole.len() / 4;
    let (front, back) = whole.split_at_mut(2 * quarter);
    let ((a, b), (c, d)) = (front.split_at_mut(quarter), back.split_at_mut(quarter));
    [a, b, c, d]
}
