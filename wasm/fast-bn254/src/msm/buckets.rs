//! The bucket method for small signed multipliers.

use super::{digits::bucket_count, sort, sums::sums};
use crate::curve::{Affine, Batched, Jacobian};

/// Up to here, inversions cost more than Jacobian additions would.
const FEW_BUCKETS: usize = 16;

/// `Σ digit × point`, for signed digits of `width` bits. No point may be the identity.
pub fn weighted_sum<C: Batched>(terms: Vec<(&Affine<C>, i32)>, width: usize) -> Jacobian<C> {
    // Bucket `i` is for the digits of size `i + 1`. The zeros go to one more, which is not summed.
    let count = bucket_count(width);
    let (sorted, ends) = sort::by_key(&terms, count + 1, |(_, digit)| {
        (digit.unsigned_abs() as usize).wrapping_sub(1).min(count)
    });
    drop(terms);
    let [weighted, plain] = weigh(&sums(&sorted, &ends[..count]));
    weighted.plus(&plain)
}

/// `Σ index × point`, and `Σ point`. Laid out in a grid, an index is a row's and a column's, so the
/// sums of rows and columns, which are batched, leave only a square root's worth of points to weigh.
fn weigh<C: Batched>(points: &[Affine<C>]) -> [Jacobian<C>; 2] {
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
    let lines = sums(&grid, &ends);
    let (rows, columns) = lines.split_at(lines.len() - width);
    let ([by_row, plain], [by_column, _]) = (weigh(rows), weigh(columns));
    [by_row.shifted(width.ilog2() as usize).plus(&by_column), plain]
}
