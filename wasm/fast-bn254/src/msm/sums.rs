//! Many sums of points at once, whose partial sums stay in lanes until they are complete.
//!
//! Each sum is cut into **strands**. Strands of about the same length advance side by side, a point
//! at a time, so that each step is one batch of additions.

use std::{hint::black_box, ops::RangeInclusive};

use halo2_axiom::halo2curves::ff::Field;
use rayon::prelude::*;

use super::{
    batch::{Adder, Addition, Line, complete, coordinates},
    sort,
};
use crate::{
    curve::{Affine, Batched},
    field::{Lanes, Packed, padded},
};

/// The strands that advance together. Their additions stay in the L2 cache.
const BATCH: usize = 512;
/// They share their scratch space.
const BATCHES_IN_A_TASK: usize = 4;
/// A strand is at most this long. It is shorter if there would otherwise be too few for a good batch.
const LONGEST_STRAND: RangeInclusive<usize> = 2..=64;

/// A point other than the identity, and a number with the sign that it is added with.
pub type Signed<'a, C> = (&'a Affine<C>, i32);

/// A part of one sum, as the index of its result and its points.
type Strand<'a, C> = (usize, &'a [Signed<'a, C>]);

/// The sum of each group of points. Group `i` ends at `ends[i]`, where the next one starts.
/// A thread that has run out of other work takes over some of the batches.
pub fn sums<C: Batched>(points: &[Signed<C>], ends: &[usize]) -> Vec<Affine<C>> {
    let count = ends.last().copied().unwrap_or(0);
    let longest = (2 * count / BATCH).clamp(*LONGEST_STRAND.start(), *LONGEST_STRAND.end());
    // A group that is one strand has its result in its own place. The other strands' results follow.
    let (mut strands, mut places) = (Vec::with_capacity(ends.len() + count / longest), ends.len());
    let most_long = ends.len().min(count / longest);
    let (mut long_groups, mut their_strands) =
        (Vec::with_capacity(most_long), Vec::with_capacity(most_long));
    for (group, (&start, &end)) in [0].iter().chain(ends).zip(ends).enumerate() {
        if end - start <= longest {
            strands.push((group, &points[start..end]));
            continue;
        }
        let own = places..places + (end - start).div_ceil(longest);
        strands.extend(own.clone().zip(points[start..end].chunks(longest)));
        places = own.end;
        long_groups.push(group);
        their_strands.push(own);
    }
    let (strands, ends_by_length) =
        sort::by_key(&strands, longest + 1, |strand| longest - strand.1.len());
    // The empty ones come last.
    let strands = &strands[..ends_by_length[longest - 1]];
    // Small batches waste inversions, which pays only if other threads may have nothing else to do.
    let fewest = match rayon_core::current_thread_has_pending_tasks() {
        Some(false) => rayon::current_num_threads().min(count / BATCH),
        _ => 1,
    };
    let size = strands.len().div_ceil(fewest.max(strands.len() / BATCH + 1)).max(1);
    let batches = strands.par_chunks(size).with_max_len(BATCHES_IN_A_TASK);
    // A function that enables SIMD is not an `Fn`, so it needs the closure.
    #[allow(clippy::redundant_closure)]
    let batches: Vec<_> =
        batches.map_init(Adder::default, |adder, batch| add_up(adder, batch)).collect();
    let mut results: Vec<_> = (0..places).map(|_| Affine::default()).collect();
    for (strand, sum) in strands.iter().zip(batches.iter().flatten()) {
        results[strand.0] = sum.copied();
    }
    Adder::default().sum_runs(&mut results, &their_strands);
    for (&group, strands) in long_groups.iter().zip(&their_strands) {
        results[group] = results[strands.start].copied();
    }
    results.truncate(ends.len());
    results
}

with_simd! {
    /// Sums the strands, which come longest first, along chords. A strand that meets two points with
    /// the same `x` has no chord, so it is summed again with care, as are the others of its vector.
    fn add_up<C: Batched>(adder: &mut Adder<C>, strands: &[Strand<C>]) -> Vec<Affine<C>> {
        let additions = adder.room(strands.len());
        let mut results: Vec<_> = strands.iter().map(|_| Affine::default()).collect();
        let mut is_spoiled = vec![false; additions.len()];
        let mut active = strands.len();
        for step in 0..strands[0].1.len() {
            let additions = &mut additions[..active.div_ceil(4)];
            prefetch(strands[..active].iter().map(|strand| strand.1[step].0));
            for (group, Addition { x, y, rise, run, .. }) in additions.iter_mut().enumerate() {
                // The lanes past the last active strand go on with its points, and are ignored.
                let [a, b, c, d] = padded(&strands[..active], 4 * group);
                let [a, b, c, d] = [a.1[step], b.1[step], c.1[step], d.1[step]];
                let [next_x, next_y] = &coordinates([a.0, b.0, c.0, d.0]);
                let next_y = next_y.signed([a.1 >> 31 | 1, b.1 >> 31 | 1, c.1 >> 31 | 1, d.1 >> 31 | 1]);
                if step == 0 {
                    x.set(next_x);
                    y.set(&next_y.settle());
                    continue;
                }
                rise.set(&next_y.minus(y).settle());
                run.set(&next_x.minus(x));
                if run.may_vanish() {
                    is_spoiled[group] = true;
                    x.set(&Lanes::gather([&C::Base::ZERO; 4]));
                    run.set(&Lanes::gather([&C::Base::ONE; 4]));
                }
            }
            if step > 0 {
                complete(additions, Line::Chord);
            }
            let unfinished = strands[..active].partition_point(|strand| strand.1.len() > step + 1);
            for (group, addition) in additions.iter().enumerate().skip(unfinished / 4) {
                let (xs, ys) = (addition.x.scatter(), addition.y.scatter());
                for index in unfinished.max(4 * group)..active.min(4 * group + 4) {
                    results[index].x = xs[index % 4];
                    results[index].y = ys[index % 4];
                }
            }
            active = unfinished;
        }
        let spoiled = strands.iter().zip(&mut results).enumerate().filter(|(index, _)| is_spoiled[index / 4]);
        add_up_with_care(adder, spoiled.map(|(_, (strand, result))| (strand.1, result)));
        results
    }
}

/// WASM has no prefetch instruction. In a loop of nothing but loads, the cache misses overlap.
#[inline(always)]
fn prefetch<'a, C: Batched>(points: impl Iterator<Item = &'a Affine<C>>) {
    black_box(points.fold(0, |all, point| all ^ point.x.outer_limbs() ^ point.y.outer_limbs()));
}

/// Sums the strands with the additions that allow for equal and opposite points.
#[inline(never)]
fn add_up_with_care<'a, C: Batched>(
    adder: &mut Adder<C>,
    strands: impl Iterator<Item = (&'a [Signed<'a, C>], &'a mut Affine<C>)>,
) {
    let (mut points, mut runs, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for (strand, result) in strands {
        runs.push(points.len()..points.len() + strand.len());
        points.extend(strand.iter().map(|&(point, sign)| if sign < 0 { -*point } else { *point }));
        results.push(result);
    }
    adder.sum_runs(&mut points, &runs);
    results.into_iter().zip(runs).for_each(|(result, run)| *result = points[run.start]);
}
