//! From the MSMs' sums to a blinded proof, and its check.

use halo2_axiom::halo2curves::ff::{Field, PrimeField};
use rand::{CryptoRng, RngCore};

use super::{Error, points, verify::Equation};
use crate::{
    Fr, G1, G1Affine,
    curve::{Affine, Encoded, Jacobian, Twist},
};

/// The points of a key's header.
pub struct Fixed {
    alpha: G1Affine,
    beta: (G1Affine, Affine<Twist>),
    gamma: Affine<Twist>,
    delta: (G1Affine, Affine<Twist>),
}

/// Each part's points, times their scalars.
#[derive(Default)]
pub struct Sums {
    pub inputs: G1,
    pub a: G1,
    pub b1: G1,
    pub b2: Jacobian<Twist>,
    /// With the quotient's.
    pub c: G1,
}

/// A Groth16 proof.
#[derive(Clone, Copy)]
pub struct Proof {
    /// snarkjs's `pi_a`.
    pub a: G1Affine,
    /// snarkjs's `pi_b`.
    pub b: Affine<Twist>,
    /// snarkjs's `pi_c`.
    pub c: G1Affine,
}

impl Proof {
    /// Its eight coordinates, in the order of snarkjs's JSON, as little-endian integers.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { a, b, c } = self;
        [a.x, a.y, b.x.0, b.x.1, b.y.0, b.y.1, c.x, c.y]
            .iter()
            .flat_map(PrimeField::to_repr)
            .collect()
    }
}

fn next_point<C: Encoded>(bytes: &mut &[u8]) -> Result<Affine<C>, Error> {
    let own =
        bytes.split_off(..2 * C::COORDINATE_BYTES).ok_or(Error::Key("its header is cut short"))?;
    // With δ at infinity, the blinding would vanish and the proof would give the witness away.
    let point = points(own)?.pop().filter(|point| !point.is_neutral());
    point.ok_or(Error::Key("a point of its header is the identity"))
}

impl Fixed {
    pub fn read(mut bytes: &[u8]) -> Result<Self, Error> {
        let bytes = &mut bytes;
        Ok(Self {
            alpha: next_point(bytes)?,
            beta: (next_point(bytes)?, next_point(bytes)?),
            gamma: next_point(bytes)?,
            delta: (next_point(bytes)?, next_point(bytes)?),
        })
    }

    pub fn proof(&self, sums: &Sums, mut rng: impl RngCore + CryptoRng) -> Result<Proof, Error> {
        let Self { alpha, beta, gamma, delta } = *self;
        let (r, s) = (Fr::random(&mut rng), Fr::random(rng));
        let in_g1 = || {
            let a = sums.a + alpha + delta.0 * r;
            // B's blinding in G1, times r, cancels the term −rs·δ.
            (a.into(), (sums.c + a * s + (sums.b1 + beta.0) * r).into())
        };
        let ((a, c), b) = rayon::join(in_g1, || (sums.b2 + beta.1 + delta.1 * s).into());
        let proof = Proof { a, b, c };
        // A damaged coefficient or a wrong witness shows nowhere else.
        let equation = Equation { alpha, beta: beta.1, gamma, delta: delta.1 };
        equation.holds(&proof, sums.inputs.into()).then_some(proof).ok_or(Error::Unsatisfied)
    }
}
