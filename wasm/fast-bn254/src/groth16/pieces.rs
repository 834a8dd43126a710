//! A key's points, decoded and checked, and kept for the next proof with the same key.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::{Error, Part};
use crate::{
    curve::{Affine, Encoded, G1Config, Jacobian, Twist, decoded},
    msm::{Split, split_msm},
};

const WORDS_IN_A_TASK: usize = 1 << 14;

/// The points that a proof leaves for the next. They hold nothing of its witness.
///
/// A piece is used again only if the next proof is fed the very same bytes, so any key may follow.
#[derive(Default)]
pub struct KeptPoints {
    pub(super) g1: Pieces<G1Config>,
    pub(super) g2: Pieces<Twist>,
}

/// The pieces of one group, in the order in which they were fed.
#[derive(Default)]
pub(super) struct Pieces<C: Encoded>(VecDeque<Piece<C>>);

struct Piece<C: Encoded> {
    part: Part,
    /// The index of its first point within the part.
    start: usize,
    bytes: Vec<u8>,
    points: Vec<Affine<C>>,
}

impl<C: Encoded> Pieces<C> {
    /// Takes the points from the next of the `earlier` pieces if its bytes are the same.
    pub fn push(
        &mut self,
        part: Part,
        start: usize,
        bytes: Vec<u8>,
        earlier: &mut Self,
    ) -> Result<(), Error> {
        let same = earlier.0.pop_front().filter(|piece| are_equal(&piece.bytes, &bytes));
        let points = same.map_or_else(|| points(&bytes), |piece| Ok(piece.points))?;
        self.0.push_back(Piece { part, start, bytes, points });
        Ok(())
    }

    /// The sum over the pieces of some parts, each of which is given with its scalars.
    pub fn sum(&self, parts: &[(Part, &[Split])]) -> Jacobian<C> {
        let lists = self.0.iter().filter_map(|Piece { part, start, points, .. }| {
            let (_, scalars) = parts.iter().find(|(wanted, _)| wanted == part)?;
            Some((&points[..], &scalars[*start..][..points.len()]))
        });
        split_msm(&lists.collect::<Vec<_>>())
    }
}

/// Every point is checked, whether or not this witness uses it.
pub fn points<C: Encoded>(bytes: &[u8]) -> Result<Vec<Affine<C>>, Error> {
    decoded(bytes).ok_or(Error::Key("a point is off the curve"))
}

/// For whole points. WASM's `==` on slices compares one byte at a time.
fn are_equal(left: &[u8], right: &[u8]) -> bool {
    let [left_tasks, right_tasks] =
        [left, right].map(|bytes| bytes.as_chunks::<8>().0.par_chunks(WORDS_IN_A_TASK));
    let same_words = |(left, right): (&[[u8; 8]], &[[u8; 8]])| {
        left.iter().zip(right).all(|(a, b)| u64::from_le_bytes(*a) == u64::from_le_bytes(*b))
    };
    left.len() == right.len() && left_tasks.zip(right_tasks).all(same_words)
}
