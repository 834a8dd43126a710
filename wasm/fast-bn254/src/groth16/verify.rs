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

impl Equation {
    /// Whether `e(A, B) = e(α, β) · e(inputs, γ) · e(C, δ)`.
    pub fn holds(&self, Proof { a, b, c }: &Proof, inputs: G1Affine) -> bool {
        let miller_loop = |pairs: [(bn256::G1Affine, Affine<Twist>); 2]| {
            let [(p, q), (r, s)] = pairs.map(|(p, q)| (p, G2Prepared::from(q.to_stock())));
            bn256::multi_miller_loop(&[(&p, &q), (&r, &s)])
        };
        let (left, right) = rayon::join(
            || miller_loop([(-a.to_stock(), *b), (self.alpha.to_stock(), self.beta)]),
            || miller_loop([(inputs.to_stock(), self.gamma), (c.to_stock(), self.delta)]),
        );
        (left + right).final_exponentiation() == Gt::identity()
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
    let inputs = msm(&points[1..], &scalars).plus_affine(&points[0]);
    let inputs = Jacobian::normalized(&[inputs])[0];
    let (is_in_g2, holds) = rayon::join(|| is_in_g2(&proof.b), || equation.holds(&proof, inputs));
    Ok(is_in_g2 && holds)
}

/// Whether `r` times the point is the identity. The pairing means nothing for other points.
fn is_in_g2(point: &Affine<Twist>) -> bool {
    let r_minus_one = words_of(&(-Fr::ONE).to_repr());
    let multiple = Jacobian::default().plus_affine(point).times_words(&r_minus_one);
    Jacobian::normalized(&[multiple.plus_affine(point)])[0].is_neutral()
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
    let word_base = Fq::from(1 << 32).square();
    let reduced = |integer: Integer| {
        let words = words_of(&integer).into_iter().rev();
        words.fold(Fq::ZERO, |high, word| high * word_base + Fq::from(word))
    };
    Some(integers.split_off(..COUNT)?.first_chunk()?.map(reduced))
}

/// The point, if it is on its curve. A `z` of zero gives the identity.
fn point<C: Batched>([x, y, z]: [C::Base; 3]) -> Option<Affine<C>> {
    let inverse = z.invert().unwrap_or(C::Base::ZERO);
    Affine::on_curve(x * inverse.square(), y * inverse.cube())
}
