//! Points as snarkjs and halo2 store them: affine, little-endian, and in Montgomery form with `R = 2^256`.

use rayon::prelude::*;

use super::{Affine, Batched, G1Config, Twist};
use crate::{Fq, Fq2, field::words_of};

const POINTS_IN_A_TASK: usize = 512;

/// A group whose points are in a key.
pub trait Encoded: Batched {
    const COORDINATE_BYTES: usize;

    fn coordinate(bytes: &[u8]) -> Option<Self::Base>;
}

impl Encoded for G1Config {
    const COORDINATE_BYTES: usize = 32;

    fn coordinate(bytes: &[u8]) -> Option<Fq> {
        Fq::from_montgomery_256(words_of(bytes.first_chunk()?))
    }
}

impl Encoded for Twist {
    const COORDINATE_BYTES: usize = 64;

    fn coordinate(bytes: &[u8]) -> Option<Fq2> {
        Some(Fq2(G1Config::coordinate(bytes)?, G1Config::coordinate(&bytes[32..])?))
    }
}

/// The points, if every one is on its curve.
pub fn decoded<C: Encoded>(bytes: &[u8]) -> Option<Vec<Affine<C>>> {
    let size = 2 * C::COORDINATE_BYTES;
    let mut points = vec![Affine::default(); bytes.len() / size];
    let tasks =
        points.par_chunks_mut(POINTS_IN_A_TASK).zip(bytes.par_chunks(POINTS_IN_A_TASK * size));
    let read = tasks.try_for_each(|(points, bytes)| {
        for (point, bytes) in points.iter_mut().zip(bytes.chunks(size)) {
            point.x = C::coordinate(bytes)?;
            point.y = C::coordinate(&bytes[C::COORDINATE_BYTES..])?;
        }
        Affine::are_on_curve(points).then_some(())
    });
    read.map(|()| points)
}
