//! The tuned field, MSM and FFT.

use std::marker::PhantomData;

use halo2_axiom::halo2curves::{
    bn256,
    ff::{Field, PrimeField},
};
use num_bigint::BigUint;
use rand_chacha::ChaCha20Rng;
use wasm_bindgen::prelude::*;
use zkgauge_bench_core::{
    Prepared,
    arithmetic::{self, Fft, Msm, Points, Scalars, checked_size},
};
use zkgauge_fast_bn254::{
    Fr,
    curve::{Affine, Batched, G1Config, Jacobian, Twist},
    fft::Domain,
    msm::msm,
};

struct Tuned<C>(PhantomData<C>);

impl<C: Batched> Scalars for Tuned<C> {
    type Scalar = Fr;

    fn small(value: u32) -> Self::Scalar {
        u64::from(value).into()
    }

    fn random_scalar(rng: &mut ChaCha20Rng) -> Fr {
        Fr::random(rng)
    }

    fn to_integer(scalar: Fr) -> BigUint {
        BigUint::from_bytes_le(&scalar.to_repr())
    }

    fn invert(scalar: Fr) -> Fr {
        scalar.inverse_or_zero()
    }
}

impl<C: Batched> Points for Tuned<C> {
    type Point = Jacobian<C>;
    type Base = Affine<C>;

    fn generator() -> Self::Point {
        C::generator().into()
    }

    fn to_bases(points: &[Self::Point]) -> Vec<Self::Base> {
        Jacobian::normalized(points)
    }
}

impl<C: Batched> Msm for Tuned<C> {
    fn msm(bases: &[Self::Base], scalars: &[Fr]) -> Self::Point {
        msm(bases, scalars)
    }
}

impl<C: Batched> Fft for Tuned<C> {
    type Domain = Domain;

    fn domain(size: usize) -> (Domain, Fr) {
        let domain = Domain::new(size).expect("sizes are powers of two");
        let root_of_unity = domain.root_of_unity();
        (domain, root_of_unity)
    }

    fn fft(domain: &Domain, values: &mut Vec<Fr>) {
        domain.evaluate_in_place(values);
    }
}

/// Prepares an arithmetic benchmark on BN254.
#[wasm_bindgen(js_name = prepareArithmetic)]
pub fn prepare_arithmetic(operation: &str, size: usize) -> Result<Prepared, JsError> {
    let benchmark = match operation {
        "msm_G2" => arithmetic::msm::prepare::<Tuned<Twist>>(checked_size(operation, size)?),
        "pairing" => arithmetic::pairing::prepare::<Tuned<G1Config>, Tuned<Twist>, _>(1, |p, q| {
            bn256::pairing(&p[0].to_stock(), &q[0].to_stock())
        }),
        _ => arithmetic::prepare::<Tuned<G1Config>>(operation, size)?,
    };
    Ok(benchmark.into())
}
