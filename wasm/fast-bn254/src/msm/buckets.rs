//! The bucket method for small signed multipliers.

use std::ops::Range;

use super::{batch::Adder, sort, sums::sums};
use crate::curve::{Affine, Batched, Jacobian};

/// Up to here, inversions cost more than Jacobian additions would.
const FEW_BUCKETS: usize = 16;

/// `Σ digit × point`, over the terms whose digit's size is in `sizes`, which does not include zero.
/// None of their points may be the identity.
pub fn weighted_sum<C: Batched>(terms: &[(&Affine<C>, i32)], sizes: Range<usize>) -> Jacobian<C> {
    // The other terms go to one more bucket, which is quicker than a branch that is hard to predict.
    let (sorted, ends) = sort::by_key(terms, sizes.len() + 1, |(_, digit)| {
        (digit.unsigned_abs() as usize).wrapping_sub(sizes.start).min(sizes.len())
    });
    let mut adder = Adder::default();
    let buckets = sums(&sorted, &ends[..sizes.len()], &mut adder);
    let [weighted, plain] = weigh(&buckets, &mut adder);
    weighted.plus(&plain.times_words(&[sizes.start as u64]))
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
    let width = 1 << (points.len().ilog2() / 2);
    let rows = points.chunks(width).map(|row| row.iter().step_by(1));
    let columns = (0..width).map(|column| points[column..].iter().step_by(width));
    let (mut grid, mut ends) =
        (Vec::with_capacity(2 * points.len()), Vec::with_capacity(3 * width));
    for line in rows.chain(columns) {
        grid.extend(line.filter(|point| !point.is_neutral()).map(|point| (point, 1)));
        ends.push(grid.len());
    }
    let lines = sums(&grid, &ends, adder);
    let (rows, columns) = lines.split_at(lines.len() - width);
    let ([by_row, plain], [by_column, _]) = (weigh(rows, adder), weigh(columns, adder));
    [by_row.shifted(width.ilog2() as usize).plus(&by_column), plain]
}
