//! The FFT on a coset, and the FFT of points.

use std::hint::black_box;

use ark_ec::CurveGroup;
use ark_ff::{FftField, UniformRand};
use ark_poly::{DenseUVPolynomial, EvaluationDomain, Polynomial, univariate::DensePolynomial};
use zkgauge_bench_core::{
    Benchmark,
    arithmetic::{Fft, random_scalars, repeated, require, seeded},
};
use zkgauge_harness::matrices::{Coset, interpolated};

use crate::Ark;

/// Checked by evaluating the polynomial both ways at a random point.
pub fn on_coset<G: CurveGroup>(size: usize) -> Box<dyn Benchmark> {
    let (rng, (domain, root)) = (&mut seeded(size), Ark::<G>::domain(size));
    let (coefficients, z) = (random_scalars::<Ark<G>>(size, rng), G::ScalarField::rand(rng));
    let expected = DensePolynomial::from_coefficients_slice(&coefficients).evaluate(&z);
    let shift = G::ScalarField::GENERATOR;
    let coset = domain.get_coset(shift).expect("it is not 0");
    repeated(
        move || coset.fft(black_box(&coefficients)),
        move |values| {
            let at_z = interpolated::<Ark<G>>(values, Coset { root, shift }, z);
            require(at_z == expected, "the outputs are not the polynomial's evaluations")
        },
    )
}

/// The forward transform of projective points. A random combination of its outputs must be the
/// multiple of the generator that the transform of their logarithms gives.
pub fn of_points<G: CurveGroup>(size: usize) -> Box<dyn Benchmark> {
    let rng = &mut seeded(size);
    let (domain, _) = Ark::<G>::domain(size);
    let [logarithms, weights] = [(); 2].map(|()| random_scalars::<Ark<G>>(size, rng));
    let points = Vec::from_iter(logarithms.iter().map(|&log| G::generator() * log));
    let weighted = domain.fft(&logarithms).into_iter().zip(&weights).map(|(log, &w)| log * w);
    let expected = G::generator() * weighted.sum::<G::ScalarField>();
    repeated(
        move || domain.fft(black_box(&points)),
        move |outputs| {
            let combined = G::msm(&G::normalize_batch(outputs), &weights);
            require(combined == Ok(expected), "it differs from the FFT of the logarithms")
        },
    )
}
