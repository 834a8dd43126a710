//! A transcript that records what is written, and whose challenges do not depend on it.

use std::io;

use halo2_axiom::{
    halo2curves::bn256::{Fr, G1Affine},
    transcript::{EncodedChallenge, Transcript, TranscriptWrite},
};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::stock::Challenge;

pub struct Recorder {
    pub points: Vec<G1Affine>,
    pub scalars: Vec<Fr>,
    challenges: ChaCha20Rng,
}

impl Recorder {
    /// Two recorders with one seed give the same challenges.
    pub fn new(seed: u64) -> Self {
        Self {
            points: Vec::new(),
            scalars: Vec::new(),
            challenges: ChaCha20Rng::seed_from_u64(seed),
        }
    }
}

impl Transcript<G1Affine, Challenge> for Recorder {
    fn squeeze_challenge(&mut self) -> Challenge {
        let mut bytes = [0; 64];
        self.challenges.fill_bytes(&mut bytes);
        Challenge::new(&bytes)
    }

    fn common_point(&mut self, _: G1Affine) -> io::Result<()> {
        Ok(())
    }

    fn common_scalar(&mut self, _: Fr) -> io::Result<()> {
        Ok(())
    }
}

impl TranscriptWrite<G1Affine, Challenge> for Recorder {
    fn write_point(&mut self, point: G1Affine) -> io::Result<()> {
        self.points.push(point);
        Ok(())
    }

    fn write_scalar(&mut self, scalar: Fr) -> io::Result<()> {
        self.scalars.push(scalar);
        Ok(())
    }
}
