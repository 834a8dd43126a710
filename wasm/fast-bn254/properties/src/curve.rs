use ark_bn254::{Fr as ArkFr, G1Affine as ArkAffine, G1Projective as ArkG1};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::UniformRand;
use halo2_axiom::halo2curves::ff::{Field, WithSmallOrderMulGroup};
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::{
    Fq, Fr, G1, G1Affine,
    curve::{Batched, G1Config},
};

use crate::field::tuned;

pub fn affine(reference: &ArkAffine) -> G1Affine {
    let point = reference.xy().map(|(x, y)| G1Affine::on_curve(tuned(x), tuned(y)).unwrap());
    point.unwrap_or_default()
}

#[track_caller]
pub fn assert_same(ours: G1, reference: ArkG1) {
    assert_eq!(G1Affine::from(ours), affine(&reference.into_affine()));
}

/// The identity, and points that are equal or opposite to one another.
pub fn awkward_points<G: CurveGroup>(rng: &mut ChaCha20Rng) -> Vec<G::Affine> {
    let p = G::rand(rng);
    G::normalize_batch(&[G::zero(), p, -p, p + p, -p - p, G::generator(), G::rand(rng)])
}

pub fn group(rng: &mut ChaCha20Rng) {
    let points = awkward_points::<ArkG1>(rng);
    for x in &points {
        let p = affine(x);
        // The same point with z ≠ 1.
        let jacobian = G1::from(p) + p - p;
        assert_eq!(G1::normalized(&[jacobian, G1::default()]), [p, G1Affine::default()]);
        let [abscissa, ordinate] = p.xy();
        let turned = G1Affine::on_curve(G1Config::turned(&abscissa), ordinate);
        assert_eq!(turned, Some((jacobian * Fr::ZETA).into()));
        for y in &points {
            let q = affine(y);
            assert_same(jacobian + q, *x + y);
            assert_same(jacobian - (G1::from(q) + q - q), *x - y);
            assert_eq!(jacobian == q.into(), x == y);
        }
        for scalar in [ArkFr::from(0), ArkFr::from(1), -ArkFr::from(1), ArkFr::rand(rng)] {
            assert_same(jacobian * tuned(scalar), *x * scalar);
        }
    }
    assert!(G1Affine::on_curve(Fq::ONE, Fq::ONE).is_none());
}
