//! arkworks 0.4 on BLS12-381, with the operations that BBS signatures need. bbs_plus links this
//! version, whose scalar multiplication and MSM are other algorithms than those of 0.6.

use std::marker::PhantomData;

use ark_bls12_381::{Bls12_381, Fr, G1Projective as G1, G2Projective as G2};
use ark_ec::{CurveGroup, VariableBaseMSM, pairing::Pairing};
use ark_ff::{Field, UniformRand};
use num_bigint::BigUint;
use rand_chacha::ChaCha20Rng;
use zkgauge_bench_core::arithmetic::{Msm, Points, Scalars};
use zkgauge_harness::suite::Suite;

struct Ark<G>(PhantomData<G>);

impl<G: 'static> Scalars for Ark<G> {
    type Scalar = Fr;

    fn small(value: u32) -> Fr {
        value.into()
    }

    fn random_scalar(rng: &mut ChaCha20Rng) -> Fr {
        Fr::rand(rng)
    }

    fn to_integer(scalar: Fr) -> BigUint {
        scalar.into()
    }

    fn invert(scalar: Fr) -> Fr {
        scalar.inverse().expect("operands are not zero")
    }
}

impl<G: CurveGroup<ScalarField = Fr>> Points for Ark<G> {
    type Point = G;
    type Base = G::Affine;

    fn generator() -> G {
        G::generator()
    }

    fn to_bases(points: &[G]) -> Vec<G::Affine> {
        G::normalize_batch(points)
    }
}

impl Msm for Ark<G1> {
    fn msm(bases: &[Self::Base], scalars: &[Fr]) -> G1 {
        G1::msm_unchecked(bases, scalars)
    }
}

fn main() {
    Suite::default()
        .on("bls12_381")
        .field::<Ark<G1>>(|a| a.square())
        .group::<Ark<G1>>("G1")
        .msm::<Ark<G1>>("G1")
        .pairings::<Ark<G1>, Ark<G2>, _>(|p, q| Bls12_381::multi_pairing(p, q))
        .main();
}
