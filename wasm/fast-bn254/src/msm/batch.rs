//! Affine additions that share one inversion, at six multiplications each and four to a vector.

use std::ops::Range;

use halo2_axiom::halo2curves::ff::Field;

use crate::{
    curve::{Affine, Batched, Shape},
    field::{Four, Fp, Lanes, Packed, padded},
};

pub type LanesOf<C> = <<C as Shape>::Base as Packed>::Lanes;
type Prime<C> = <<C as Shape>::Base as Packed>::Prime;
/// A target and a source.
type Pair = (usize, usize);

/// Four additions to the point `(x, y)`, each along a line of slope `rise/run`.
#[derive(Default)]
pub struct Addition<C: Batched> {
    pub x: LanesOf<C>,
    pub y: LanesOf<C>,
    pub rise: LanesOf<C>,
    /// Along a chord, it is also the distance to the other point's `x`.
    pub run: LanesOf<C>,
    denominator: Four<Prime<C>>,
    /// The product of every earlier denominator of each lane.
    earlier: Four<Prime<C>>,
}

/// The kind of line that a batch's additions follow.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Chord,
    Tangent,
}

/// Adds any points. It keeps its scratch space between batches.
#[derive(Default)]
pub struct Adder<C: Batched> {
    chords: Vec<Pair>,
    tangents: Vec<Pair>,
    additions: Vec<Addition<C>>,
}

impl<C: Batched> Adder<C> {
    /// `points[target] += points[source]` for each pair. No target may occur in another pair.
    pub fn add(&mut self, points: &mut [Affine<C>], pairs: impl Iterator<Item = Pair>) {
        self.chords.clear();
        self.tangents.clear();
        self.chords.reserve(points.len() / 2);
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
        for (pairs, line) in [(&self.chords, Line::Chord), (&self.tangents, Line::Tangent)] {
            if !pairs.is_empty() {
                add_pairs(points, pairs, line, room(&mut self.additions, pairs.len()));
            }
        }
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

    /// Scratch space for `count` additions.
    pub fn room(&mut self, count: usize) -> &mut [Addition<C>] {
        room(&mut self.additions, count)
    }
}

fn room<C: Batched>(additions: &mut Vec<Addition<C>>, count: usize) -> &mut [Addition<C>] {
    let groups = count.div_ceil(4);
    additions.resize_with(groups.max(additions.len()), Addition::default);
    &mut additions[..groups]
}

/// The points' `x` and their `y`.
#[inline(always)]
pub fn coordinates<C: Batched>([a, b, c, d]: [&Affine<C>; 4]) -> [LanesOf<C>; 2] {
    [Lanes::gather([&a.x, &b.x, &c.x, &d.x]), Lanes::gather([&a.y, &b.y, &c.y, &d.y])]
}

with_simd! {
    fn add_pairs<C: Batched>(
        points: &mut [Affine<C>],
        pairs: &[Pair],
        line: Line,
        additions: &mut [Addition<C>],
    ) {
        for (group, Addition { x, y, rise, run, .. }) in additions.iter_mut().enumerate() {
            let [a, b, c, d] = padded(pairs, 4 * group);
            let own = coordinates([&points[a.0], &points[b.0], &points[c.0], &points[d.0]]);
            x.set(&own[0]);
            y.set(&own[1]);
            if line == Line::Tangent {
                let square = x.squared();
                rise.set(&square.plus(&square).plus(&square).settle());
                run.set(&y.plus(y).settle());
            } else {
                let other = coordinates([&points[a.1], &points[b.1], &points[c.1], &points[d.1]]);
                rise.set(&other[1].minus(y));
                run.set(&other[0].minus(x));
            }
        }
        complete(additions, line);
        for (addition, pairs) in additions.iter().zip(pairs.chunks(4)) {
            let (xs, ys) = (addition.x.scatter(), addition.y.scatter());
            for (lane, &(target, _)) in pairs.iter().enumerate() {
                points[target].x = xs[lane];
                points[target].y = ys[lane];
            }
        }
    }

    /// Replaces each `(x, y)` by the sum. No `run` may be zero, and neither it nor `rise` may be a sum.
    pub fn complete<C: Batched>(additions: &mut [Addition<C>], line: Line) {
        let mut product = Four::splat(&Fp::ONE);
        for Addition { rise, run, denominator, earlier, .. } in additions.iter_mut() {
            denominator.set(&C::Base::with_prime_denominator(rise, run));
            earlier.set(&product);
            product.set(&earlier.times(denominator));
        }
        let mut inverse = product.inverses();
        for Addition { x, y, rise, run, denominator, earlier } in additions.iter_mut().rev() {
            let reciprocal = inverse.times(earlier);
            inverse.set(&inverse.times(denominator));
            let slope = C::Base::scaled(rise, &reciprocal);
            let square = slope.squared();
            // `x + run` is the other point's x, with its limbs carried.
            let sum_x = match line {
                Line::Chord => square.minus(x).minus(&x.plus(run)).settle(),
                Line::Tangent => square.minus(x).minus(x).settle(),
            };
            let drop = x.minus(&sum_x);
            x.set(&sum_x);
            y.set(&slope.times(&drop).minus(y).settle());
        }
    }
}
