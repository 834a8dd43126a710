//! halo2's transcripts behind one type, so that the prover is compiled once for all of them.

use std::{io, marker::PhantomData};

use halo2_axiom::{
    halo2curves::bn256::{self, G1Affine},
    transcript::{EncodedChallenge, TranscriptWrite},
};

use crate::Fr;

pub trait Transcript {
    /// Hashes a value that the verifier knows, and so is no part of the proof.
    fn absorb(&mut self, value: bn256::Fr) -> io::Result<()>;
    fn write_points(&mut self, points: &[G1Affine]) -> io::Result<()>;
    fn write_scalar(&mut self, value: Fr) -> io::Result<()>;
    fn challenge(&mut self) -> Fr;
}

pub fn erased<E: EncodedChallenge<G1Affine>>(
    transcript: &mut impl TranscriptWrite<G1Affine, E>,
) -> impl Transcript {
    Stock(transcript, PhantomData)
}

struct Stock<'a, T, E>(&'a mut T, PhantomData<E>);

impl<E: EncodedChallenge<G1Affine>, T: TranscriptWrite<G1Affine, E>> Transcript
    for Stock<'_, T, E>
{
    fn absorb(&mut self, value: bn256::Fr) -> io::Result<()> {
        self.0.common_scalar(value)
    }

    fn write_points(&mut self, points: &[G1Affine]) -> io::Result<()> {
        points.iter().try_for_each(|point| self.0.write_point(*point))
    }

    fn write_scalar(&mut self, value: Fr) -> io::Result<()> {
        self.0.write_scalar(value.to_stock())
    }

    fn challenge(&mut self) -> Fr {
        Fr::from_stock(&self.0.squeeze_challenge_scalar::<()>())
    }
}
