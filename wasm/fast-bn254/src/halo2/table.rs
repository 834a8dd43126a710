//! The names of a proof's columns, and tables of them.

use std::collections::BTreeMap;

use halo2_axiom::{
    halo2curves::{
        bn256,
        ff::{BatchInvert, Field},
    },
    plonk::{self, Any, Assigned},
};
use rayon::prelude::*;

use crate::{Fr, column::Column};

/// A column of the circuit, or one that the protocol adds. Each index is as halo2 counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    Fixed(usize),
    Advice(usize),
    Instance(usize),
    /// Where the copy constraints send each cell of a column of the permutation argument.
    Sigma(usize),
    /// The polynomial `X`.
    Points,
    /// One in the first row.
    FirstRow,
    /// One in the row after the usable rows, where the running products end.
    LastRow,
    /// One in each usable row.
    UsableRows,
    PermutationProduct(usize),
    PermutedInput(usize),
    PermutedTable(usize),
    LookupProduct(usize),
    /// The random polynomial that hides the quotient in the opening.
    Random,
    /// The quotient's pieces, combined at the point of the opening.
    Quotient,
}

impl From<plonk::Column<Any>> for Name {
    fn from(column: plonk::Column<Any>) -> Self {
        match column.column_type() {
            Any::Advice(_) => Self::Advice(column.index()),
            Any::Fixed => Self::Fixed(column.index()),
            Any::Instance => Self::Instance(column.index()),
        }
    }
}

pub type Table = BTreeMap<Name, Column>;

/// What `change` makes of each column that it does not drop, with a whole column to a task.
pub fn mapped(table: &Table, change: impl Fn(Name, &Column) -> Option<Column> + Sync) -> Table {
    let tasks = Vec::from_iter(table).into_par_iter().with_max_len(1);
    tasks.filter_map(|(&name, column)| Some((name, change(name, column)?))).collect()
}

pub fn column_from_stock(values: &[bn256::Fr]) -> Column {
    Column::from_fn(values.len(), |row| Fr::from_stock(&values[row]))
}

/// The values of cells that a circuit assigned. A fraction over zero is zero, as halo2 defines it.
pub fn values_of(cells: &[Assigned<bn256::Fr>]) -> Vec<Fr> {
    let mut values = vec![Fr::ZERO; cells.len()];
    let mut fractions = Vec::new();
    for (value, cell) in values.iter_mut().zip(cells) {
        match cell {
            Assigned::Zero => {}
            Assigned::Trivial(whole) => *value = Fr::from_stock(whole),
            Assigned::Rational(numerator, denominator) => {
                *value = Fr::from_stock(denominator);
                fractions.push((value, Fr::from_stock(numerator)));
            }
        }
    }
    fractions.iter_mut().map(|(denominator, _)| &mut **denominator).batch_invert();
    fractions.into_iter().for_each(|(inverse, numerator)| *inverse *= numerator);
    values
}
