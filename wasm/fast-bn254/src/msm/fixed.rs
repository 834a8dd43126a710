//! Bases that never change, as a commitment's do, with multiples of them computed once that pays.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering},
};

use halo2_axiom::halo2curves::ff::Field;
use rayon::prelude::*;

use super::{
    batch::Adder,
    buckets,
    digits::{WIDTHS, bucket_count, digit, window_count},
    msm,
    sums::sums,
};
use crate::{Fr, G1, G1Affine, curve::G1Config};

const SCALAR_BITS: usize = 254;
/// Up to this many bases, the table holds every digit's multiple: 295 kB for each base.
const MOST_TABULATED: usize = 64;
const TABULATED_WIDTH: usize = 8;
/// The multiples are summed in this many groups, since Jacobian additions are quicker than the last
/// inversions of one sum would be.
const GROUPS: usize = 8;
/// How many MSMs a table takes to pay for itself, with every digit's multiple and without.
const USES_THAT_PAY_FOR_MULTIPLES: usize = 16;
const USES_THAT_PAY_FOR_SHIFTS: usize = 48;
/// Larger tables gain little, and a threaded module has 1 GiB in all.
const MOST_TABLE_BYTES: usize = 32 << 20;

/// Bases and their multiples.
#[derive(Debug)]
pub struct FixedBases {
    bases: Vec<G1Affine>,
    uses: AtomicUsize,
    table: OnceLock<Table>,
}

impl FixedBases {
    /// Computes nothing yet.
    pub fn new(bases: Vec<G1Affine>) -> Self {
        Self { bases, uses: 0.into(), table: OnceLock::new() }
    }

    /// The bases themselves.
    pub fn bases(&self) -> &[G1Affine] {
        &self.bases
    }

    /// Counts `count` MSMs that are about to start. Once a table would have paid for itself, this
    /// builds it on every thread, unless it would take more than 32 MiB.
    pub fn expect(&self, count: usize) {
        let enough = match self.bases.len() {
            ..=MOST_TABULATED => USES_THAT_PAY_FOR_MULTIPLES,
            _ => USES_THAT_PAY_FOR_SHIFTS,
        };
        // Not `get_or_init`: a thread that waits in it may be the one whose task the builder waits for.
        if self.table.get().is_none()
            && self.uses.fetch_add(count, Ordering::Relaxed) + count >= enough
            && let Some(table) = Table::new(&self.bases)
        {
            self.table.get_or_init(|| table);
        }
    }

    /// The size of the table, if it is built.
    pub fn bytes(&self) -> usize {
        self.table.get().map_or(0, |table| size_of_val(table.points.as_slice()))
    }

    /// `Σ scalar × base`, on every thread.
    ///
    /// # Panics
    /// Unless there are as many scalars as bases.
    pub fn msm(&self, scalars: &[Fr]) -> G1 {
        assert_eq!(scalars.len(), self.bases.len(), "each base needs one scalar");
        self.table.get().map_or_else(|| msm(&self.bases, scalars), |table| table.msm(scalars))
    }
}

#[derive(Debug)]
struct Table {
    width: usize,
    /// For each base and window, either the base shifted to the window, so that all windows share
    /// one set of buckets; or each multiple of that, so that no buckets are needed.
    points: Vec<G1Affine>,
    multiples: usize,
}

impl Table {
    fn new(bases: &[G1Affine]) -> Option<Self> {
        let additions =
            |&w: &usize| window_count(SCALAR_BITS, w) * bases.len() + 2 * bucket_count(w);
        let (width, multiples) = match bases.len() {
            ..=MOST_TABULATED => (TABULATED_WIDTH, bucket_count(TABULATED_WIDTH)),
            _ => (WIDTHS.min_by_key(additions)?, 1),
        };
        let for_each_base = window_count(SCALAR_BITS, width) * multiples;
        if bases.len() > MOST_TABLE_BYTES / size_of::<G1Affine>() / for_each_base {
            return None;
        }
        let mut points = vec![G1Affine::default(); bases.len() * for_each_base];
        let group = bases.len().div_ceil(rayon::current_num_threads()).clamp(1, 256);
        points.par_chunks_mut(group * for_each_base).zip(bases.par_chunks(group)).for_each(
            |(rows, bases)| {
                let (mut adder, mut shifted) = (Adder::default(), bases.to_vec());
                for window in (0..for_each_base).step_by(multiples) {
                    for (row, point) in rows.chunks_mut(for_each_base).zip(&shifted) {
                        row[window] = *point;
                    }
                    for _ in 0..width {
                        adder.add(&mut shifted, (0..bases.len()).map(|index| (index, index)));
                    }
                }
                rows.chunks_mut(for_each_base)
                    .for_each(|rows| fill_multiples(&mut adder, rows, multiples));
            },
        );
        Some(Self { width, points, multiples })
    }

    fn msm(&self, scalars: &[Fr]) -> G1 {
        let windows = window_count(SCALAR_BITS, self.width);
        let mut terms = Vec::with_capacity(scalars.len() * windows);
        for (rows, scalar) in self.points.chunks(windows * self.multiples).zip(scalars) {
            if !scalar.is_zero_vartime() && !rows[0].is_neutral() {
                let words = scalar.to_words();
                let digits = (0..windows).map(|i| digit(&words, i * self.width, self.width));
                let used = rows.chunks(self.multiples).zip(digits).filter(|(_, digit)| *digit != 0);
                terms.extend(used.map(|(row, digit)| match self.multiples {
                    1 => (&row[0], digit),
                    _ => (&row[digit.unsigned_abs() as usize - 1], digit),
                }));
            }
        }
        if self.multiples == 1 {
            return buckets::weighted_sum(terms, self.width);
        }
        let ends: Vec<_> = (1..=GROUPS).map(|group| terms.len() * group / GROUPS).collect();
        sums(&terms, &ends).iter().fold(G1::default(), |sum, part| sum + part)
    }
}

/// From the first point of each row, its multiples from 2 to `length`, a power of two.
fn fill_multiples(adder: &mut Adder<G1Config>, rows: &mut [G1Affine], length: usize) {
    let starts = (0..rows.len()).step_by(length);
    for known in (0..length.ilog2()).map(|round| 1 << round) {
        for row in rows.chunks_mut(length) {
            row.copy_within(..known, known);
        }
        let pairs = |start: usize| (known..2 * known).map(move |i| (start + i, start + known - 1));
        adder.add(rows, starts.clone().flat_map(pairs));
    }
}
