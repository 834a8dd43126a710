//! Stock halo2's keys, computed with this crate's FFT and MSM.

use std::sync::Arc;

use halo2_axiom::{
    fft::recursive::FFTData,
    halo2curves::{
        bn256::{self, Bn256, G1Affine},
        ff::{Field, PrimeField, WithSmallOrderMulGroup},
    },
    plonk::{Circuit, ConstraintSystem, ProvingKey, VerifyingKey, permutation},
    poly::{
        Coeff, EvaluationDomain, LagrangeCoeff, Polynomial, commitment::Params,
        kzg::commitment::ParamsKZG,
    },
};
use rayon::prelude::*;

use super::{
    Error, MOST_COSET_BYTES,
    commitments::{Bases, in_stock_form},
    key::{Key, KeyColumns, check_sizes, points, row_markers, usable_rows},
    layout::Layout,
    table::{column_from_stock, values_of},
};
use crate::{
    Fr,
    column::Column,
    fft::{Domain, root_of_unity},
};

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
    let (layout, _) = Layout::of(circuit, parameters.n() as usize)?;
    let (columns, outline) = with_selectors_fixed(layout, compress_selectors);
    let commitments = outline.commit(&Bases::new(parameters)?, &columns);
    Ok(outline.verifying_key(commitments))
}

/// As stock's `keygen_pk`.
pub fn keygen_pk(
    parameters: &ParamsKZG<Bn256>,
    verifying_key: VerifyingKey<G1Affine>,
    circuit: &impl Circuit<bn256::Fr>,
) -> Result<ProvingKey<G1Affine>, Error> {
    check_sizes(parameters, verifying_key.get_domain().k())?;
    let (layout, _) = Layout::of(circuit, parameters.n() as usize)?;
    let (columns, _) = with_selectors_fixed(layout, verifying_key.compress_selectors());
    let (rows, system) = (parameters.n() as usize, verifying_key.cs());
    Ok(Polynomials::of(&columns, rows, usable_rows(system, rows)).proving_key(verifying_key))
}

/// As stock's `keygen_pk2`, which makes both keys from one run of the circuit.
pub fn keygen_pk2(
    parameters: &ParamsKZG<Bn256>,
    circuit: &impl Circuit<bn256::Fr>,
    compress_selectors: bool,
) -> Result<ProvingKey<G1Affine>, Error> {
    let rows = parameters.n() as usize;
    let (columns, outline) = with_selectors_fixed(Layout::of(circuit, rows)?.0, compress_selectors);
    let (bases, usable_rows) = (Bases::new(parameters)?, usable_rows(&outline.system, rows));
    let commitments = outline.commit(&bases, &columns);
    let (verifying_key, polynomials) = rayon::join(
        || outline.verifying_key(commitments),
        || Polynomials::of(&columns, rows, usable_rows),
    );
    Ok(polynomials.proving_key(verifying_key))
}

/// The prover's own key, and stock's verifying key.
pub fn own_key(
    parameters: &ParamsKZG<Bn256>,
    layout: Layout,
    compress_selectors: bool,
) -> Result<(Key, VerifyingKey<G1Affine>), Error> {
    let (columns, outline) = with_selectors_fixed(layout, compress_selectors);
    let bases = Arc::new(Bases::new(parameters)?);
    // Compiling the gates and hashing the verifying key each take one thread, so each has company.
    let (key, commitments) = rayon::join(
        || Key::new(bases.clone(), &outline.system, columns.clone(), MOST_COSET_BYTES),
        || outline.commit(&bases, &columns),
    );
    let (verifying_key, ()) =
        rayon::join(|| outline.verifying_key(commitments), || key.cosets.prepare(&key.domain));
    Ok((key, verifying_key))
}

/// A verifying key without its commitments.
struct Outline {
    system: ConstraintSystem<bn256::Fr>,
    /// The selectors if they were compressed, since reading a key then has to compress them again.
    compressed_selectors: Option<Vec<Vec<bool>>>,
    /// halo2 sizes its domain by the degree from before the selectors are replaced.
    degree: usize,
}

/// Turns the selectors into fixed columns, and the cells into columns.
fn with_selectors_fixed(layout: Layout, compress_selectors: bool) -> (KeyColumns, Outline) {
    let Layout { system, fixed, selectors, next_copy, rows, .. } = layout;
    let (degree, compressed_selectors) =
        (system.degree(), compress_selectors.then(|| selectors.clone()));
    let ((system, selectors), (mut fixed, sigmas)) = rayon::join(
        || match compress_selectors {
            true => system.compress_selectors(selectors),
            false => system.directly_convert_selectors_to_fixed(selectors),
        },
        || {
            let fixed = fixed.par_iter().map(|cells| Column::from_rows(&values_of(cells)));
            (fixed.collect::<Vec<_>>(), sigmas(&next_copy, rows))
        },
    );
    fixed.extend(selectors.iter().map(|values| column_from_stock(values)));
    (KeyColumns { fixed, sigmas }, Outline { system, compressed_selectors, degree })
}

/// The parts of a verifying key that take arithmetic.
struct Commitments {
    domain: EvaluationDomain<bn256::Fr>,
    fixed: Vec<G1Affine>,
    sigmas: Vec<G1Affine>,
}

impl Outline {
    fn commit(&self, bases: &Bases, columns: &KeyColumns) -> Commitments {
        let commit_all = || {
            // A cell without a copy holds its own label, so most of a sigma is often `δⁱ·X`.
            let (points, deltas) = (points(bases.rows()), Fr::DELTA.successive_powers());
            let rest = |(sigma, delta): (_, Fr)| {
                Column::combination([(Fr::ONE, sigma), (-delta, &points)])
            };
            let rests: Vec<_> = columns.sigmas.iter().zip(deltas).map(rest).collect();
            let sums = bases.sums(&Vec::from_iter(columns.fixed.iter().chain(&rests)));
            let (fixed, rests) = sums.split_at(columns.fixed.len());
            let sigmas = rests.iter().zip(Fr::DELTA.successive_powers());
            let sigmas: Vec<_> = sigmas.map(|(rest, delta)| bases.of_x * delta + rest).collect();
            (in_stock_form(fixed), in_stock_form(&sigmas))
        };
        let ((fixed, sigmas), domain) =
            rayon::join(commit_all, || stock_domain(bases.rows().ilog2(), self.degree));
        Commitments { domain, fixed, sigmas }
    }

    fn verifying_key(self, commitments: Commitments) -> VerifyingKey<G1Affine> {
        let Commitments { domain, fixed, sigmas } = commitments;
        let sigmas = permutation::VerifyingKey::from_commitments(sigmas);
        let are_compressed = self.compressed_selectors.is_some();
        let selectors = self.compressed_selectors.unwrap_or_default();
        VerifyingKey::from_parts(domain, fixed, sigmas, self.system, selectors, are_compressed)
    }
}

type Values = Polynomial<bn256::Fr, LagrangeCoeff>;
type Coefficients = Polynomial<bn256::Fr, Coeff>;

/// What a proving key adds to a verifying key.
struct Polynomials {
    row_markers: [Coefficients; 3],
    fixed: (Vec<Values>, Vec<Coefficients>),
    sigmas: (Vec<Values>, Vec<Coefficients>),
}

impl Polynomials {
    fn of(columns: &KeyColumns, rows: usize, usable_rows: usize) -> Self {
        fn polynomial<Basis>(values: &[Fr]) -> Polynomial<bn256::Fr, Basis> {
            Polynomial::new(values.iter().map(Fr::to_stock).collect())
        }
        let domain = Domain::new(rows).expect("the parameters have a domain of this size");
        let coefficients = |column: &Column| polynomial(&domain.coefficients(column.clone()));
        let [fixed, sigmas] = [&columns.fixed, &columns.sigmas].map(|columns| {
            let forms = |column: &Column| (polynomial(&column.rows()), coefficients(column));
            columns.par_iter().with_max_len(1).map(forms).unzip()
        });
        let row_markers = row_markers(rows, usable_rows).map(|(_, column)| coefficients(&column));
        Self { row_markers, fixed, sigmas }
    }

    fn proving_key(self, verifying_key: VerifyingKey<G1Affine>) -> ProvingKey<G1Affine> {
        let Self { row_markers: [first, last, usable], fixed, sigmas } = self;
        let sigmas = permutation::ProvingKey::from_parts(sigmas.0, sigmas.1);
        ProvingKey::from_parts(verifying_key, first, last, usable, fixed.0, fixed.1, sigmas)
    }
}

/// Each cell holds the label of its next copy. Row `j` of column `i` has the label `δⁱ·ωʲ`.
fn sigmas(next_copy: &[usize], rows: usize) -> Vec<Column> {
    let points = points(rows);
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
    let roots = |k| [root_of_unity(k), root_of_unity(k).inverse_or_zero()];
    let size_inverse = |k: u32| Fr::TWO_INV.pow_vartime([k.into()]).to_stock();
    let [omega, omega_inv] = roots(k).map(|root| root.to_stock());
    let [extended_omega, extended_omega_inv] = roots(extended_k).map(|root| root.to_stock());
    let vanishing = root_of_unity(extended_k - k).successive_powers().take(1 << (extended_k - k));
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
