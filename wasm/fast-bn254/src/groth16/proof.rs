//! From the MSMs' sums to a blinded proof, and its check.

use halo2_axiom::halo2curves::ff::{Field, PrimeField};
use rand::{CryptoRng, RngCore};

use super::{
    Error, SumsForAAndB,
    pieces::points,
    verify::{AwaitingC, Equation},
};
use crate::{
    Fr, G1, G1Affine,
    curve::{Affine, Encoded, G1Config, Twist},
};

/// The points of a key's header that a proof needs.
pub struct Fixed(Equation);

/// A proof that lacks only the sum for C.
pub struct Blinded {
    a: G1Affine,
    b: Affine<Twist>,
    blinding_of_c: G1,
    check: AwaitingC,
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
        let (alpha, _beta_in_g1) = (next_point(bytes)?, next_point::<G1Config>(bytes)?);
        let (beta, gamma) = (next_point(bytes)?, next_point(bytes)?);
        let (_delta_in_g1, delta) = (next_point::<G1Config>(bytes)?, next_point(bytes)?);
        Ok(Self(Equation { alpha, beta, gamma, delta }))
    }

    /// Groth16 blinds A by `r·δ`, and must then add `r·B` to C, which takes a sum over B's points in
    /// G1. This takes `r = 0`, and then turns `(A, B, C)` into `(A/t, t·B, C)` for a random `t`.
    ///
    /// The proof is as random as the usual one. G1 has prime order, so unless A is the identity, `A/t`
    /// is uniform among the other points. `s·δ` makes B uniform whatever `t` is. And the verifier's
    /// equation leaves one C for each A and B. So the proof depends on the witness in no way.
    pub fn blind(
        &self,
        sums: &SumsForAAndB,
        mut rng: impl RngCore + CryptoRng,
    ) -> Result<Blinded, Error> {
        let Equation { alpha, beta, delta, .. } = self.0;
        let (s, t) = (Fr::random(&mut rng), Fr::random(rng));
        let plain_a = sums.a + alpha;
        let ((a, blinding_of_c), b) = rayon::join(
            || (G1Affine::from(plain_a * t.inverse_or_zero()), plain_a * s),
            || Affine::from((sums.b + beta + delta * s) * t),
        );
        if a.is_neutral() {
            return Err(Error::Key("its points for A cancel, so a proof could not be blinded"));
        }
        Ok(Blinded { a, b, blinding_of_c, check: self.0.awaiting_c(a, b, sums.inputs.into()) })
    }
}

impl Blinded {
    pub fn with_c(&self, sum: &G1) -> Result<Proof, Error> {
        let proof = Proof { a: self.a, b: self.b, c: (self.blinding_of_c + sum).into() };
        // A damaged coefficient or a wrong witness shows nowhere else.
        self.check.holds(&proof.c).then_some(proof).ok_or(Error::Unsatisfied)
    }
}
