//! Many sums of points at once, whose partial sums stay in lanes until they are complete.
//!
//! Each sum is cut into **strands**. Strands of about the same length advance side by side, a point
//! at a time, so that each step is one batch of additions.

use std::{hint::black_box, ops::RangeInclusive};

use halo2_axiom::halo2curves::ff::Field;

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
/// A strand is at most this long. It is shorter if there would otherwise be too few for a good batch.
const LONGEST_STRAND: RangeInclusive<usize> = 2..=64;

/// A point other than the identity, and a number with the sign that it is added with.
pub type Signed<'a, C> = (&'a Affine<C>, i32);

/// A part of one sum, as the index of its result and its points.
type Strand<'a, C> = (usize, &'a [Signed<'a, C>]);

/// The sum of each group of points. Group `i` ends at `ends[i]`, where the next one starts.
pub fn sums<C: Batched>(
    points: &[Signed<C>],
    ends: &[usize],
    adder: &mut Adder<C>,
) -> Vec<Affine<C>> {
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
    let mut results: Vec<_> = (0..places).map(|_| Affine::default()).collect();
    let mut spoiled = Vec::new();
    for batch in strands.chunks(strands.len().div_ceil(strands.len() / BATCH + 1).max(1)) {
        add_up(batch, adder.room(batch.len()), &mut results, &mut spoiled);
    }
    add_up_with_care(&spoiled, adder, &mut results);
    adder.sum_runs(&mut results, &their_strands);
    for (&group, strands) in long_groups.iter().zip(&their_strands) {
        results[group] = results[strands.start].copied();
    }
    results.truncate(ends.len());
    results
}

with_simd! {
    /// Sums the strands, which come longest first, along chords. A strand that meets two points with
    /// the same `x` has no chord, so it is listed as `spoiled`, with the others of its vector.
    fn add_up<'a, C: Batched>(
        strands: &[Strand<'a, C>],
        additions: &mut [Addition<C>],
        results: &mut [Affine<C>],
        spoiled: &mut Vec<Strand<'a, C>>,
    ) {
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
                    let strand = strands[index];
                    results[strand.0].x = xs[index % 4];
                    results[strand.0].y = ys[index % 4];
                    if is_spoiled[group] {
                        spoiled.push(strand);
                    }
                }
            }
            active = unfinished;
        }
    }
}

/// WASM has no prefetch instruction. In a loop of nothing but loads, the cache misses overlap.
#[inline(always)]
fn prefetch<'a, C: Batched>(points: impl Iterator<Item = &'a Affine<C>>) {
    black_box(points.fold(0, |all, point| all ^ point.x.outer_limbs() ^ point.y.outer_limbs()));
}

/// Sums the strands with the additions that allow for equal and opposite points.
fn add_up_with_care<C: Batched>(
    strands: &[Strand<C>],
    adder: &mut Adder<C>,
    results: &mut [Affine<C>],
) {
    for strands in strands.chunks(BATCH / 4) {
        let (mut points, mut runs) = (Vec::new(), Vec::new());
        for (_, strand) in strands {
            runs.push(points.len()..points.len() + strand.len());
            points.extend(
                strand.iter().map(|&(point, sign)| if sign < 0 { -*point } else { *point }),
            );
        }
        adder.sum_runs(&mut points, &runs);
        strands.iter().zip(runs).for_each(|((place, _), run)| results[*place] = points[run.start]);
    }
}
