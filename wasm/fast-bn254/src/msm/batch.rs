//! Affine additions that share one inversion, at six multiplications each and four to a vector.

use std::ops::Range;

use halo2_axiom::halo2curves::ff::Field;

use crate::{
    curve::{Affine, Batched, Shape},
    field::{Four, Fp, Lanes, Packed, padded},
};

type LanesOf<C> = <<C as Shape>::Base as Packed>::Lanes;
type Prime<C> = <<C as Shape>::Base as Packed>::Prime;
/// A target and a source.
type Pair = (usize, usize);

/// Four additions that wait for their inverses.
#[derive(Default)]
struct Pending<C: Batched> {
    x: LanesOf<C>,
    y: LanesOf<C>,
    other_x: LanesOf<C>,
    /// The slope, as a fraction.
    numerator: LanesOf<C>,
    denominator: Four<Prime<C>>,
    /// The product of every earlier denominator of each lane.
    earlier: Four<Prime<C>>,
}

/// Scratch space, kept between batches.
#[derive(Default)]
pub struct Adder<C: Batched> {
    chords: Vec<Pair>,
    tangents: Vec<Pair>,
    pending: Vec<Pending<C>>,
}

impl<C: Batched> Adder<C> {
    /// `points[target] += points[source]` for each pair. No target may occur in another pair.
    pub fn add(&mut self, points: &mut [Affine<C>], pairs: impl Iterator<Item = Pair>) {
        self.chords.clear();
        self.tangents.clear();
        pairs.for_each(|(target, source)| {
            let (p, q) = (&points[target], &points[source]);
            if q.is_neutral() {
            } else if p.is_neutral() {
                points[target] = *q;
            } else if p.x != q.x {
                self.chords.push((target, source));
            } else if p.y == q.y {
                self.tangents.push((target, source));
            } else {
                points[target] = Affine::default();
            }
        });
        in_lanes(points, &self.chords, false, &mut self.pending);
        in_lanes(points, &self.tangents, true, &mut self.pending);
    }

    /// Adds up each run of points as a tree, into its first.
    pub fn sum_runs(&mut self, points: &mut [Affine<C>], runs: &[Range<usize>]) {
        let longest = runs.iter().map(Range::len).max().unwrap_or(0);
        for stride in (0..longest.next_power_of_two().ilog2()).map(|level| 1 << level) {
            let targets = runs
                .iter()
                .flat_map(|run| (run.start..run.end.saturating_sub(stride)).step_by(2 * stride));
            self.add(points, targets.map(|target| (target, target + stride)));
        }
    }
}

with_simd! {
    fn in_lanes<C: Batched>(
        points: &mut [Affine<C>],
        pairs: &[Pair],
        is_tangent: bool,
        pending: &mut Vec<Pending<C>>,
    ) {
        let groups = pairs.len().div_ceil(4);
        if groups == 0 {
            return;
        }
        if pending.len() < groups {
            pending.resize_with(groups, Pending::default);
        }
        let (gather, pending) = (LanesOf::<C>::gather, &mut pending[..groups]);
        let mut product = Four::splat(&Fp::ONE);
        for (group, slot) in pending.iter_mut().enumerate() {
            let [a, b, c, d] = padded(pairs, 4 * group);
            let p = [&points[a.0], &points[b.0], &points[c.0], &points[d.0]];
            let q = [&points[a.1], &points[b.1], &points[c.1], &points[d.1]];
            slot.x.set(&gather([&p[0].x, &p[1].x, &p[2].x, &p[3].x]));
            slot.y.set(&gather([&p[0].y, &p[1].y, &p[2].y, &p[3].y]));
            slot.other_x.set(&gather([&q[0].x, &q[1].x, &q[2].x, &q[3].x]));
            let run = if is_tangent {
                let square = slot.x.squared();
                slot.numerator.set(&square.plus(&square).plus(&square).settle());
                slot.y.plus(&slot.y).settle()
            } else {
                slot.numerator.set(&gather([&q[0].y, &q[1].y, &q[2].y, &q[3].y]).minus(&slot.y));
                slot.other_x.minus(&slot.x)
            };
            slot.denominator.set(&C::Base::with_prime_denominator(&mut slot.numerator, &run));
            slot.earlier.set(&product);
            product.set(&product.times(&slot.denominator));
        }

        let mut inverse = product.inverses();
        for (group, slot) in pending.iter().enumerate().rev() {
            let Pending { x, y, other_x, numerator, denominator, earlier } = slot;
            let reciprocal = inverse.times(earlier);
            inverse.set(&inverse.times(denominator));
            let slope = C::Base::scaled(numerator, &reciprocal);
            let sum_x = slope.squared().minus(x).minus(other_x).settle();
            let sum_y = slope.times(&x.minus(&sum_x)).minus(y).settle();
            let (xs, ys) = (sum_x.scatter(), sum_y.scatter());
            for (lane, &(target, _)) in pairs[4 * group..].iter().take(4).enumerate() {
                points[target].x = xs[lane];
                points[target].y = ys[lane];
            }
        }
    }
}
