//! blstrs, on blst. It has no FFT, and keeps its base field private.

use blstrs::{Bls12, G1Affine, G1Projective as G1, G2Affine, G2Projective as G2, Scalar};
use ff::Field;
use group::{Curve, Group, GroupEncoding, Wnaf};
use pairing::{MillerLoopResult, MultiMillerLoop};
use sha2::{Digest, Sha256};
use zkgauge_bench_core::arithmetic::Msm;
use zkgauge_harness::{
    bodies::{DOMAIN, fixed_base},
    ff_family, multi_pairing,
    suite::Suite,
};

ff_family!(Affine, affine: Curve::Affine);
// Its MSM takes projective points, and makes them affine on the clock.
ff_family!(Ff, projective);

impl Msm for Ff<G1> {
    fn msm(bases: &[G1], scalars: &[Scalar]) -> G1 {
        G1::multi_exp(bases, scalars)
    }
}

impl Msm for Ff<G2> {
    fn msm(bases: &[G2], scalars: &[Scalar]) -> G2 {
        G2::multi_exp(bases, scalars)
    }
}

/// One table of the generator's odd multiples, with the window that blstrs recommends for so many scalars.
fn multiples(scalars: &[Scalar]) -> Vec<G1> {
    let mut context = Wnaf::new();
    let mut table = context.base(G1::generator(), scalars.len());
    scalars.iter().map(|scalar| table.scalar(scalar)).collect()
}

fn rest_of_group<G: Curve + GroupEncoding>(suite: &mut Suite, name: &str) {
    suite
        .rest_of_group::<Affine<G>>(name, |point| point.double(), |point, base| point + base)
        .encoding::<Affine<G>, _>(name, G::to_bytes, |bytes| G::from_bytes(bytes).into());
}

fn main() {
    let suite = &mut Suite::default();
    Ff::<G1>::basics(suite.on("bls12_381"))
        .group::<Ff<G2>>("G2")
        .msm::<Ff<G1>>("G1")
        .msm::<Ff<G2>>("G2")
        .hash_to_curve::<Ff<G1>>("G1", |message| G1::hash_to_curve(message, DOMAIN.as_bytes(), &[]))
        .hash_to_curve::<Ff<G2>>("G2", |message| G2::hash_to_curve(message, DOMAIN.as_bytes(), &[]))
        .subgroup_check::<Affine<G1>>("G1", |point: &G1Affine| point.is_torsion_free().into())
        .subgroup_check::<Affine<G2>>("G2", |point: &G2Affine| point.is_torsion_free().into())
        .pairings::<Affine<G1>, Affine<G2>, _>(|p, q| multi_pairing!(Bls12, p, q.iter().copied()))
        .target::<Affine<G1>, Affine<G2>, _, _>(
            |p, &q| Bls12::multi_miller_loop(&[(p, &q.into())]),
            MillerLoopResult::final_exponentiation,
        )
        .rest_of_field::<Ff<G1>>(|a| -a, |a| a.double(), |a| a.sqrt().into())
        .small_msm::<Ff<G1>>()
        .add("fixed_msm_G1", |size| fixed_base::<Ff<G1>>(size, multiples))
        .hash("sha256_bytes", |message| Sha256::digest(message).into(), hmac_sha256::Hash::hash);
    rest_of_group::<G1>(suite, "G1");
    rest_of_group::<G2>(suite, "G2");
    suite.main();
}
