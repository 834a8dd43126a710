//! The bucket method for small signed multipliers.

use std::{
    mem::{replace, swap},
    ops::Range,
};

use super::batch::Adder;
use crate::{
    curve::{Affine, Batched, Jacobian},
    field::Packed,
};

/// Additions that share an inversion. Their operands stay in the L2 cache.
const BATCH: usize = 512;
/// Up to here, inversions cost more than Jacobian additions would.
const FEW_BUCKETS: usize = 16;

/// `Σ digit × point`, over those of `count` terms whose digit's size is in `sizes`, which does not
/// include zero.
pub fn weighted_sum<'a, C: Batched>(
    terms: impl Iterator<Item = (&'a Affine<C>, i32)>,
    count: usize,
    sizes: Range<usize>,
) -> Jacobian<C> {
    let mut adder = Adder::default();
    let [weighted, plain] = weigh(&filled(&mut adder, terms, count, &sizes), &mut adder);
    weighted.plus(&plain.times_words(&[sizes.start as u64]))
}

/// For each size, the sum of its points, each with its digit's sign.
///
/// The points are read once, in order, since a miss of the cache costs a quarter of an addition.
/// Each waits for another of its bucket; their sum then waits in its turn.
#[inline(never)]
fn filled<'a, C: Batched>(
    adder: &mut Adder<C>,
    terms: impl Iterator<Item = (&'a Affine<C>, i32)>,
    count: usize,
    sizes: &Range<usize>,
) -> Vec<Affine<C>> {
    let mut pool = Pool::new(sizes.len(), count);
    terms.for_each(|(point, digit)| {
        let bucket = (digit.unsigned_abs() as usize).wrapping_sub(sizes.start);
        if bucket < sizes.len() {
            pool.insert(bucket, point, digit >> 31 | 1);
        }
        if pool.pairs.len() >= BATCH {
            pool.add_pairs(adder);
        }
    });
    while !pool.pairs.is_empty() {
        pool.add_pairs(adder);
    }
    let sum = |&slot: &usize| pool.points.get(slot).map_or_else(Affine::default, Affine::copied);
    pool.waiting.iter().map(sum).collect()
}

const NONE: usize = usize::MAX;

/// The partial sums of the buckets. Every batch is full, however the points fall among them.
struct Pool<C: Batched> {
    points: Vec<Affine<C>>,
    free: Vec<usize>,
    /// For each bucket, the slot that has no partner.
    waiting: Vec<usize>,
    /// Two slots, and their bucket.
    pairs: Vec<(usize, usize, usize)>,
    added: Vec<(usize, usize, usize)>,
}

impl<C: Batched> Pool<C> {
    fn new(buckets: usize, points: usize) -> Self {
        let slots = points.min(buckets + 2 * BATCH);
        Self {
            points: (0..slots).map(|_| Affine::default()).collect(),
            free: (0..slots).rev().collect(),
            waiting: vec![NONE; buckets],
            pairs: Vec::with_capacity(BATCH),
            added: Vec::with_capacity(BATCH),
        }
    }

    #[inline(always)]
    fn insert(&mut self, bucket: usize, point: &Affine<C>, sign: i32) {
        let slot = self.free.pop().expect("each bucket has one slot, and each pair two");
        self.points[slot].x = point.x;
        self.points[slot].y = point.y.signed(sign);
        self.place(bucket, slot);
    }

    #[inline(always)]
    fn place(&mut self, bucket: usize, slot: usize) {
        match replace(&mut self.waiting[bucket], NONE) {
            NONE => self.waiting[bucket] = slot,
            other => self.pairs.push((other, slot, bucket)),
        }
    }

    #[inline(never)]
    fn add_pairs(&mut self, adder: &mut Adder<C>) {
        swap(&mut self.pairs, &mut self.added);
        self.pairs.clear();
        adder.add(&mut self.points, self.added.iter().map(|&(target, source, _)| (target, source)));
        for index in 0..self.added.len() {
            let (target, source, bucket) = self.added[index];
            self.free.push(source);
            self.place(bucket, target);
        }
    }
}

/// `Σ index × point`, and `Σ point`. Laid out in a grid, an index is a row's and a column's, so the
/// sums of rows and columns, which are batched, leave only a square root's worth of points to weigh.
fn weigh<C: Batched>(points: &[Affine<C>], adder: &mut Adder<C>) -> [Jacobian<C>; 2] {
    if points.len() <= FEW_BUCKETS {
        let add = |[weighted, plain]: [Jacobian<C>; 2], point| {
            [weighted.plus(&plain), plain.plus_affine(point)]
        };
        return points.iter().rev().fold(Default::default(), add);
    }
    let (length, width) = (points.len(), 1 << (points.len().ilog2() / 2));
    let height = length.div_ceil(width);
    let (mut grid, mut runs) = (points.to_vec(), Vec::with_capacity(width + height));
    runs.extend((0..height).map(|row| row * width..length.min((row + 1) * width)));
    for column in 0..width {
        let start = grid.len();
        grid.extend(points[column..].iter().step_by(width).map(Affine::copied));
        runs.push(start..grid.len());
    }
    adder.sum_runs(&mut grid, &runs);
    let sums: Vec<_> = runs.iter().map(|run| grid[run.start]).collect();
    let (rows, columns) = sums.split_at(height);
    let ([by_row, plain], [by_column, _]) = (weigh(rows, adder), weigh(columns, adder));
    [by_row.shifted(width.ilog2() as usize).plus(&by_column), plain]
}
