//! The verifier, and the pairing check that the prover shares with it.

use halo2_axiom::halo2curves::{
    bn256::{self, G2Prepared, Gt},
    ff::{Field, PrimeField},
    pairing::MillerLoopResult,
};

use super::{Error, Proof};
use crate::{
    Fq, Fq2, Fr, G1Affine,
    curve::{Affine, Batched, Jacobian, Twist},
    field::words_of,
    msm::msm,
};

/// A little-endian integer.
pub type Integer = [u8; 32];

/// The points of a key that every proof is paired with.
pub struct Equation {
    pub alpha: G1Affine,
    pub beta: Affine<Twist>,
    pub gamma: Affine<Twist>,
    pub delta: Affine<Twist>,
}

/// The equation `e(A, B) = e(α, β) · e(inputs, γ) · e(C, δ)`, with all done that does not need C.
pub struct AwaitingC {
    other_pairs: Gt,
    delta: G2Prepared,
}

impl Equation {
    pub fn awaiting_c(&self, a: G1Affine, b: Affine<Twist>, inputs: G1Affine) -> AwaitingC {
        let prepared = |point: Affine<Twist>| G2Prepared::from(point.to_stock());
        let ((b, beta), (gamma, delta)) = rayon::join(
            || (prepared(b), prepared(self.beta)),
            || (prepared(self.gamma), prepared(self.delta)),
        );
        let [minus_a, alpha, inputs] = [-a, self.alpha, inputs].map(|point| point.to_stock());
        let pairs = [(&minus_a, &b), (&alpha, &beta), (&inputs, &gamma)];
        AwaitingC { other_pairs: bn256::multi_miller_loop(&pairs), delta }
    }
}

impl AwaitingC {
    pub fn holds(&self, c: &G1Affine) -> bool {
        let all_pairs =
            self.other_pairs + bn256::multi_miller_loop(&[(&c.to_stock(), &self.delta)]);
        all_pairs.final_exponentiation() == Gt::identity()
    }
}

/// Whether `proof` proves the statement with these public signals.
///
/// The key is α, β, γ, δ and then the verifier's points, and the proof is A, B and C. Each point is
/// as in snarkjs's JSON: Jacobian `x`, `y` and `z`, which count modulo the base field's prime.
///
/// A damaged proof, a signal outside the field and a wrong count of signals all give `false`.
/// Only a damaged key is an error.
pub fn verify(key: &[Integer], signals: &[Integer], proof: &[Integer]) -> Result<bool, Error> {
    let (equation, points) = read_key(key).ok_or(Error::Key("a point is off the curve"))?;
    let scalars: Option<Vec<Fr>> =
        signals.iter().map(|signal| Fr::from_repr(*signal).into_option()).collect();
    let (Some(scalars), Some(proof)) = (scalars, read_proof(proof)) else {
        return Ok(false);
    };
    if points.len() != scalars.len() + 1 {
        return Ok(false);
    }
    let inputs = (msm(&points[1..], &scalars) + points[0]).into();
    let (is_in_g2, holds) = rayon::join(
        || is_in_g2(&proof.b),
        || equation.awaiting_c(proof.a, proof.b, inputs).holds(&proof.c),
    );
    Ok(is_in_g2 && holds)
}

/// Whether `r` times the point is the identity. The pairing means nothing for other points.
fn is_in_g2(point: &Affine<Twist>) -> bool {
    *point * -Fr::ONE + point == Jacobian::default()
}

fn read_key(mut integers: &[Integer]) -> Option<(Equation, Vec<G1Affine>)> {
    let rest = &mut integers;
    let equation = Equation {
        alpha: next_g1(rest)?,
        beta: next_g2(rest)?,
        gamma: next_g2(rest)?,
        delta: next_g2(rest)?,
    };
    let points = rest.chunks(3).map(|mut point| next_g1(&mut point)).collect::<Option<_>>()?;
    Some((equation, points))
}

fn read_proof(mut integers: &[Integer]) -> Option<Proof> {
    let rest = &mut integers;
    let proof = Proof { a: next_g1(rest)?, b: next_g2(rest)?, c: next_g1(rest)? };
    rest.is_empty().then_some(proof)
}

fn next_g1(integers: &mut &[Integer]) -> Option<G1Affine> {
    point(next_coordinates(integers)?)
}

fn next_g2(integers: &mut &[Integer]) -> Option<Affine<Twist>> {
    let [x0, x1, y0, y1, z0, z1] = next_coordinates(integers)?;
    point([Fq2(x0, x1), Fq2(y0, y1), Fq2(z0, z1)])
}

fn next_coordinates<const COUNT: usize>(integers: &mut &[Integer]) -> Option<[Fq; COUNT]> {
    let reduced = |integer: Integer| Fq::from_words(words_of(&integer));
    Some(integers.split_off(..COUNT)?.first_chunk()?.map(reduced))
}

/// The point, if it is on its curve. A `z` of zero gives the identity.
fn point<C: Batched>([x, y, z]: [C::Base; 3]) -> Option<Affine<C>> {
    let inverse = z.invert().unwrap_or(C::Base::ZERO);
    Affine::on_curve(x * inverse.square(), y * inverse.cube())
}
