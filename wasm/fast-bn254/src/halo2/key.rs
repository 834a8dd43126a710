//! A proving key in the form that the prover works on.

use std::sync::Arc;

use halo2_axiom::{
    halo2curves::{
        bn256::{self, Bn256},
        ff::Field,
    },
    plonk::{self, ConstraintSystem, ProvingKey},
    poly::{commitment::Params, kzg::commitment::ParamsKZG},
};
use rayon::prelude::*;

use super::{
    Error,
    commitments::Bases,
    constraints::Constraints,
    opening::Queries,
    program::{Challenges, Program},
    quotient::Cosets,
    table::{Name, Table, column_from_stock},
};
use crate::{
    Fr,
    column::Column,
    fft::{Domain, root_of_unity},
};

pub struct Key {
    pub domain: Domain,
    pub usable_rows: usize,
    pub bases: Arc<Bases>,
    /// The columns that do not depend on the witness.
    pub columns: Table,
    pub constraints: Constraints,
    pub cosets: Cosets,
    pub queries: Queries,
    pub instance_columns: usize,
    pub constant_columns: Vec<plonk::Column<plonk::Fixed>>,
    /// The phase of each advice column.
    pub advice_phases: Vec<u8>,
    /// The phase after which each of the circuit's challenges is drawn.
    pub challenge_phases: Vec<u8>,
    pub lookup_names: Vec<String>,
}

/// The rows that a circuit can assign. The others end the running products and hold the blinding.
pub fn usable_rows(system: &ConstraintSystem<bn256::Fr>, rows: usize) -> usize {
    rows - system.blinding_factors() - 1
}

/// The polynomial `X`, whose value in row `i` is `ωⁱ`.
pub fn points(rows: usize) -> Column {
    Column::powers(rows, root_of_unity(rows.ilog2()))
}

/// Which rows a column marks, for the three columns that mark where the arguments apply.
pub fn row_markers(rows: usize, usable: usize) -> [(Name, Column); 3] {
    let marked = [
        (Name::FirstRow, 0..1),
        (Name::LastRow, usable..usable + 1),
        (Name::UsableRows, 0..usable),
    ];
    marked.map(|(name, marked)| {
        (name, Column::from_fn(rows, |row| if marked.contains(&row) { Fr::ONE } else { Fr::ZERO }))
    })
}

pub fn check_sizes(parameters: &ParamsKZG<Bn256>, key: u32) -> Result<(), Error> {
    let parameters = parameters.k();
    if parameters == key { Ok(()) } else { Err(Error::Sizes { parameters, key }) }
}

/// The columns of a key that depend on the circuit.
#[derive(Clone)]
pub struct KeyColumns {
    /// With those that the selectors became.
    pub fixed: Vec<Column>,
    pub sigmas: Vec<Column>,
}

impl KeyColumns {
    pub fn from_stock(key: &ProvingKey<bn256::G1Affine>) -> Self {
        let [fixed, sigmas] = [key.fixed_values(), key.permutation().permutations()]
            .map(|columns| columns.par_iter().map(|values| column_from_stock(values)).collect());
        Self { fixed, sigmas }
    }
}

impl Key {
    /// `coset_bytes` is the memory that it may spend on keeping its columns on the cosets.
    pub fn new(
        bases: Arc<Bases>,
        system: &ConstraintSystem<bn256::Fr>,
        KeyColumns { fixed, sigmas }: KeyColumns,
        coset_bytes: usize,
    ) -> Self {
        let rows = bases.rows();
        let domain = Domain::new(rows).expect("the key has a domain of this size");
        let (usable_rows, constraints) = (usable_rows(system, rows), Constraints::compile(system));
        let columns = ((0..).map(Name::Fixed).zip(fixed))
            .chain((0..).map(Name::Sigma).zip(sigmas))
            .chain(row_markers(rows, usable_rows))
            .chain([(Name::Points, points(rows))])
            .collect();
        let pieces = system.degree() - 1;
        Self {
            cosets: Cosets::new(&domain, pieces, &columns, &constraints, coset_bytes),
            queries: Queries::new(system, constraints.permutation_products),
            instance_columns: system.num_instance_columns(),
            constant_columns: system.constants().clone(),
            advice_phases: system.advice_column_phase(),
            challenge_phases: system.challenge_phase(),
            lookup_names: system.lookups().iter().map(|lookup| lookup.name().into()).collect(),
            bases,
            domain,
            usable_rows,
            columns,
            constraints,
        }
    }

    pub fn rows(&self) -> usize {
        self.domain.size()
    }

    /// A program's value in each row of a circuit.
    pub fn evaluate(&self, program: &Program, witness: &Table, challenges: &Challenges) -> Column {
        program.run(self.rows(), [&self.columns, witness], challenges)
    }

    pub fn last_phase(&self) -> u8 {
        self.advice_phases.iter().copied().max().unwrap_or(0)
    }
}
