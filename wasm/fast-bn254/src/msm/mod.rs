//! Multi-scalar multiplication, for bases that vary and for bases that never do.

mod batch;
mod buckets;
mod digits;
mod fixed;
mod sort;
mod split;
mod sums;

use std::ops::Range;

use digits::{WIDTHS, bucket_count, digit, window_count};
pub use fixed::FixedBases;
use rayon::prelude::*;
pub use split::Split;

use crate::{
    Fr,
    curve::{Affine, Batched, Jacobian},
};

/// Halves of up to this many bits, as most of a witness is, take windows of their own.
const SMALL_BITS: u32 = 16;
/// Less than this is not worth handing to another thread.
const SMALLEST_TASK: usize = 512;

/// `Σ scalar × base`, on every thread, with nothing precomputed. Bases of G2 must be of order `r`.
///
/// # Panics
/// Unless there are as many scalars as bases.
pub fn msm<C: Batched>(bases: &[Affine<C>], scalars: &[Fr]) -> Jacobian<C> {
    let halves: Vec<_> = scalars.par_iter().with_min_len(SMALLEST_TASK).map(Split::from).collect();
    split_msm(&[(bases, &halves)])
}

/// As [`msm`], for scalars that are already split. One sum over several lists of bases and their
/// scalars is quicker than a sum for each, because the lists share their buckets.
pub fn split_msm<C: Batched>(lists: &[(&[Affine<C>], &[Split])]) -> Jacobian<C> {
    let runs = lists.iter().flat_map(|(bases, scalars)| {
        assert_eq!(bases.len(), scalars.len(), "each base needs one scalar");
        bases.chunks(SMALLEST_TASK).zip(scalars.chunks(SMALLEST_TASK))
    });
    let classes =
        Vec::from_iter(runs).into_par_iter().map(|(bases, scalars)| terms(bases, scalars));
    let (small, large): (Vec<_>, Vec<_>) = classes.unzip();
    let (small, large) = rayon::join(move || by_windows(&small), move || by_windows(&large));
    small.plus(&large)
}

/// Points, and for each the size and the sign of half of a scalar.
struct Terms<C: Batched> {
    points: Vec<Affine<C>>,
    halves: Vec<([u64; 2], i32)>,
}

/// The terms with small halves, and the others. Zeros and identities make none.
fn terms<C: Batched>(bases: &[Affine<C>], scalars: &[Split]) -> (Terms<C>, Terms<C>) {
    let is_small = |half: i128| half.unsigned_abs() >> SMALL_BITS == 0;
    let halves = || scalars.iter().flat_map(|split| split.0).filter(|&half| half != 0);
    let [mut small, mut large] = [true, false].map(|class| {
        let count = halves().filter(|&half| is_small(half) == class).count();
        Terms { points: Vec::with_capacity(count), halves: Vec::with_capacity(count) }
    });
    for (base, Split(halves)) in bases.iter().zip(scalars) {
        for (&half, is_turned) in halves.iter().zip([false, true]) {
            if half != 0 && !base.is_neutral() {
                let (size, x) = (half.unsigned_abs(), &base.x);
                let class = if is_small(half) { &mut small } else { &mut large };
                class
                    .points
                    .push(Affine { x: if is_turned { C::turned(x) } else { *x }, y: base.y });
                class.halves.push(([size as u64, (size >> 64) as u64], half.signum() as i32));
            }
        }
    }
    (small, large)
}

/// The windows that take the fewest additions. Their widths differ by at most one, and together
/// they have one more bit than the halves, for the carry of signed digits.
fn cheapest_windows(count: usize, bits: usize) -> Vec<Range<usize>> {
    let windows = |total: usize| {
        (0..total).map(move |index| (bits + 1) * index / total..(bits + 1) * (index + 1) / total)
    };
    // Weighing a bucket takes a little over two additions, and its first point takes none.
    let additions = |&total: &usize| -> usize {
        windows(total).map(|window| count + 3 * bucket_count(window.len()) / 2).sum()
    };
    let totals = WIDTHS.map(|width| window_count(bits, width));
    windows(totals.min_by_key(additions).expect("there is a width")).collect()
}

fn by_windows<C: Batched>(runs: &[Terms<C>]) -> Jacobian<C> {
    let sizes = runs.iter().flat_map(|run| &run.halves).map(|(size, _)| size);
    let all_bits =
        sizes.fold(0, |all, &[low, high]| all | u128::from(high) << 64 | u128::from(low));
    let Some(bits) = all_bits.checked_ilog2().map(|log| log as usize + 1) else {
        return Jacobian::default();
    };
    let count = runs.iter().map(|run| run.points.len()).sum();
    let windows = cheapest_windows(count, bits);
    let sums = windows.par_iter().with_max_len(1).map(|window| {
        let (mut terms, width) = (Vec::with_capacity(count), window.len());
        for Terms { points, halves } in runs {
            let digits = halves.iter().map(|(size, sign)| sign * digit(size, window.start, width));
            terms.extend(points.iter().zip(digits));
        }
        buckets::weighted_sum(terms, width)
    });
    let sums: Vec<_> = sums.collect();
    let from_the_top = windows.iter().zip(&sums).rev();
    from_the_top.fold(Jacobian::default(), |high, (window, sum)| high.shifted(window.len()) + sum)
}
