//! KZG commitments to columns.

use std::sync::OnceLock;

use halo2_axiom::{
    halo2curves::{
        bn256::{self, Bn256},
        ff::Field,
    },
    poly::{commitment::Params, kzg::commitment::ParamsKZG},
};
use rayon::prelude::*;

use super::Error;
use crate::{
    Fr, G1, G1Affine,
    column::Column,
    curve::{Encoded, G1Config, Twist, decoded},
    msm::{FixedBases, msm},
};

/// The parameters' Lagrange bases.
pub struct Bases {
    fixed: FixedBases,
    /// The commitment to the polynomial `X`.
    pub of_x: G1Affine,
    /// Entry `i` is the sum of the bases up to `i`.
    running_sums: OnceLock<Vec<G1Affine>>,
}

impl Bases {
    pub fn new(parameters: &ParamsKZG<Bn256>) -> Result<Self, Error> {
        // halo2 shows the Lagrange bases only in its bytes: after k and the monomial bases.
        let mut bytes = Vec::new();
        parameters.write(&mut bytes)?;
        let length = parameters.n() as usize * 2 * G1Config::COORDINATE_BYTES;
        let (in_g1, in_g2) = bytes[size_of::<u32>()..].split_at(2 * length);
        // Most of the other points are not used, but damage anywhere means that the file is not to be trusted.
        let (Some(monomial), Some(lagrange), Some(_)) = (
            decoded::<G1Config>(&in_g1[..length]),
            decoded(&in_g1[length..]),
            decoded::<Twist>(in_g2),
        ) else {
            return Err(Error::DamagedParameters);
        };
        let fixed = FixedBases::new(lagrange);
        Ok(Self {
            fixed,
            of_x: monomial.get(1).copied().unwrap_or_default(),
            running_sums: OnceLock::new(),
        })
    }

    pub fn rows(&self) -> usize {
        self.fixed.bases().len()
    }

    pub fn commit(&self, columns: &[&Column]) -> Vec<bn256::G1Affine> {
        in_stock_form(&self.sums(columns))
    }

    pub fn sums(&self, columns: &[&Column]) -> Vec<G1> {
        self.fixed.expect(columns.len());
        columns.par_iter().with_max_len(1).map(|column| self.sum(&column.rows())).collect()
    }

    /// A running product or a sorted column has long runs of one value. Summing by parts then takes
    /// one term for each run: `Σ vᵢ·Bᵢ = Σ (vᵢ − vᵢ₊₁)·(B₀ + … + Bᵢ)`.
    fn sum(&self, values: &[Fr]) -> G1 {
        let next = || values[1..].iter().chain([&Fr::ZERO]);
        let runs = values.iter().zip(next()).filter(|(value, next)| value != next).count();
        let terms = values.iter().filter(|value| !value.is_zero_vartime()).count();
        if 3 * runs >= 2 * terms {
            return self.fixed.msm(values);
        }
        let steps: Vec<_> = values.iter().zip(next()).map(|(value, next)| *value - next).collect();
        msm(self.running_sums.get_or_init(|| running_sums(self.fixed.bases())), &steps)
    }
}

pub fn in_stock_form(points: &[G1]) -> Vec<bn256::G1Affine> {
    G1::normalized(points).iter().map(G1Affine::to_stock).collect()
}

fn running_sums(bases: &[G1Affine]) -> Vec<G1Affine> {
    let sums = bases.iter().scan(G1::default(), |sum, base| {
        *sum += base;
        Some(*sum)
    });
    G1::normalized(&sums.collect::<Vec<_>>())
}
