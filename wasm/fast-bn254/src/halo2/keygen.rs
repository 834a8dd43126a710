//! Stock halo2's keys, computed with this crate's FFT and MSM.

use halo2_axiom::{
    fft::recursive::FFTData,
    halo2curves::{
        bn256::{self, Bn256, G1Affine},
        ff::{Field, PrimeField, WithSmallOrderMulGroup},
    },
    plonk::{Circuit, ConstraintSystem, ProvingKey, VerifyingKey, permutation},
    poly::{EvaluationDomain, Polynomial, commitment::Params, kzg::commitment::ParamsKZG},
};
use rayon::prelude::*;

use super::{
    Error,
    commitments::Bases,
    key::{check_sizes, row_markers, usable_rows},
    layout::Layout,
    table::values_of,
};
use crate::{Fr, column::Column, fft::Domain};

/// As stock's `keygen_vk`, which does not compress the selectors.
pub fn keygen_vk(
    parameters: &ParamsKZG<Bn256>,
    circuit: &impl Circuit<bn256::Fr>,
) -> Result<VerifyingKey<G1Affine>, Error> {
    keygen_vk_custom(parameters, circuit, false)
}

/// As stock's `keygen_vk_custom`.
pub fn keygen_vk_custom(
    parameters: &ParamsKZG<Bn256>,
    circuit: &impl Circuit<bn256::Fr>,
    compress_selectors: bool,
) -> Result<VerifyingKey<G1Affine>, Error> {
    let (columns, system) = Columns::of(parameters, circuit, compress_selectors)?;
    columns.verifying_key(parameters, system)
}

/// As stock's `keygen_pk`.
pub fn keygen_pk(
    parameters: &ParamsKZG<Bn256>,
    verifying_key: VerifyingKey<G1Affine>,
    circuit: &impl Circuit<bn256::Fr>,
) -> Result<ProvingKey<G1Affine>, Error> {
    check_sizes(parameters, verifying_key.get_domain().k())?;
    let (columns, _) = Columns::of(parameters, circuit, verifying_key.compress_selectors())?;
    columns.proving_key(|| Ok(verifying_key))
}

/// As stock's `keygen_pk2`, which makes both keys from one run of the circuit.
pub fn keygen_pk2(
    parameters: &ParamsKZG<Bn256>,
    circuit: &impl Circuit<bn256::Fr>,
    compress_selectors: bool,
) -> Result<ProvingKey<G1Affine>, Error> {
    let (columns, system) = Columns::of(parameters, circuit, compress_selectors)?;
    columns.proving_key(|| columns.verifying_key(parameters, system))
}

/// The columns of a circuit's keys.
struct Columns {
    domain: Domain,
    usable_rows: usize,
    /// With those that the selectors became.
    fixed: Vec<Column>,
    sigmas: Vec<Column>,
    /// The selectors if they were compressed, since reading a key then has to compress them again.
    compressed_selectors: Option<Vec<Vec<bool>>>,
    /// halo2 sizes its domain by the degree from before the selectors are replaced.
    degree: usize,
}

impl Columns {
    fn of(
        parameters: &ParamsKZG<Bn256>,
        circuit: &impl Circuit<bn256::Fr>,
        compress_selectors: bool,
    ) -> Result<(Self, ConstraintSystem<bn256::Fr>), Error> {
        let rows = parameters.n() as usize;
        Ok(Self::from_layout(Layout::of(circuit, rows)?, rows, compress_selectors))
    }

    fn from_layout(
        Layout { system, fixed, selectors, next_copy, .. }: Layout,
        rows: usize,
        compress_selectors: bool,
    ) -> (Self, ConstraintSystem<bn256::Fr>) {
        let domain = Domain::new(rows).expect("the parameters have a domain of this size");
        let (degree, usable_rows) = (system.degree(), usable_rows(&system, rows));
        let compressed_selectors = compress_selectors.then(|| selectors.clone());
        let ((system, selectors), (mut fixed, sigmas)) = rayon::join(
            || match compress_selectors {
                true => system.compress_selectors(selectors),
                false => system.directly_convert_selectors_to_fixed(selectors),
            },
            || {
                let fixed = fixed.par_iter().map(|cells| Column::from_rows(&values_of(cells)));
                (fixed.collect::<Vec<_>>(), sigmas(&next_copy, &domain))
            },
        );
        let column = |values: &Vec<_>| Column::from_fn(rows, |row| Fr::from_stock(&values[row]));
        fixed.extend(selectors.iter().map(column));
        (Self { domain, usable_rows, fixed, sigmas, compressed_selectors, degree }, system)
    }

    fn verifying_key(
        &self,
        parameters: &ParamsKZG<Bn256>,
        system: ConstraintSystem<bn256::Fr>,
    ) -> Result<VerifyingKey<G1Affine>, Error> {
        let columns: Vec<_> = self.fixed.iter().chain(&self.sigmas).collect();
        let (commitments, domain) = rayon::join(
            || Bases::new(parameters).map(|bases| bases.commit(&columns)),
            || stock_domain(parameters.k(), self.degree),
        );
        let mut fixed = commitments?;
        let sigmas = permutation::VerifyingKey::from_commitments(fixed.split_off(self.fixed.len()));
        let selectors = self.compressed_selectors.clone();
        let are_compressed = selectors.is_some();
        let selectors = selectors.unwrap_or_default();
        Ok(VerifyingKey::from_parts(domain, fixed, sigmas, system, selectors, are_compressed))
    }

    /// The polynomials are computed while `verifying_key` runs, much of which takes one thread.
    fn proving_key(
        &self,
        verifying_key: impl FnOnce() -> Result<VerifyingKey<G1Affine>, Error> + Send,
    ) -> Result<ProvingKey<G1Affine>, Error> {
        fn polynomial<Basis>(values: &[Fr]) -> Polynomial<bn256::Fr, Basis> {
            Polynomial::new(values.iter().map(Fr::to_stock).collect())
        }
        let coefficients = |column: &Column| polynomial(&self.domain.coefficients(column.clone()));
        let both_forms = |columns: &[Column]| -> (Vec<_>, Vec<_>) {
            let forms = |column: &Column| (polynomial(&column.rows()), coefficients(column));
            columns.par_iter().with_max_len(1).map(forms).unzip()
        };
        let (verifying_key, ([first, last, usable], fixed, sigmas)) =
            rayon::join(verifying_key, || {
                let markers = row_markers(self.domain.size(), self.usable_rows);
                let markers = markers.map(|(_, column)| coefficients(&column));
                (markers, both_forms(&self.fixed), both_forms(&self.sigmas))
            });
        let sigmas = permutation::ProvingKey::from_parts(sigmas.0, sigmas.1);
        Ok(ProvingKey::from_parts(verifying_key?, first, last, usable, fixed.0, fixed.1, sigmas))
    }
}

/// Each cell holds the label of its next copy. Row `j` of column `i` has the label `δⁱ·ωʲ`.
fn sigmas(next_copy: &[usize], domain: &Domain) -> Vec<Column> {
    let rows = domain.size();
    let points = Column::powers(rows, domain.root_of_unity());
    let deltas = Fr::DELTA.successive_powers().take(next_copy.len() / rows);
    let labels: Vec<_> =
        deltas.map(|delta| Column::combination([(delta, &points)]).rows()).collect();
    let label = |cell: usize| labels[cell / rows][cell % rows];
    next_copy.par_chunks(rows).map(|next| Column::from_fn(rows, |row| label(next[row]))).collect()
}

/// What `EvaluationDomain::new` returns. Calling that would link the 2 MiB table behind halo2curves'
/// `Fr::from`, which is more than all the rest of a prover's download.
fn stock_domain(k: u32, degree: usize) -> EvaluationDomain<bn256::Fr> {
    let (n, pieces) = (1u64 << k, degree as u64 - 1);
    let extended_k = k + pieces.next_power_of_two().ilog2();
    let roots = |k: u32| {
        [Fr::ROOT_OF_UNITY, Fr::ROOT_OF_UNITY_INV].map(|root| root.pow_vartime([1 << (Fr::S - k)]))
    };
    let size_inverse = |k: u32| Fr::TWO_INV.pow_vartime([k.into()]).to_stock();
    let [omega, omega_inv] = roots(k).map(|root| root.to_stock());
    let [extended_omega, extended_omega_inv] = roots(extended_k).map(|root| root.to_stock());
    let vanishing = roots(extended_k - k)[0].successive_powers().take(1 << (extended_k - k));
    let vanishing = vanishing.map(|root| Fr::ZETA.pow_vartime([n]) * root - Fr::ONE);
    // Only stock's prover reads these.
    let fft_data = (k..=extended_k).into_par_iter().map(|k| {
        let [root, inverse] = roots(k).map(|root| root.to_stock());
        (1 << k, FFTData::new(1 << k, root, inverse))
    });
    EvaluationDomain {
        n,
        k,
        extended_k,
        omega,
        omega_inv,
        extended_omega,
        extended_omega_inv,
        g_coset: bn256::Fr::ZETA,
        g_coset_inv: bn256::Fr::ZETA.square(),
        quotient_poly_degree: pieces,
        ifft_divisor: size_inverse(k),
        extended_ifft_divisor: size_inverse(extended_k),
        t_evaluations: vanishing.map(|value| value.inverse_or_zero().to_stock()).collect(),
        barycentric_weight: size_inverse(k),
        fft_data: fft_data.collect(),
    }
}
