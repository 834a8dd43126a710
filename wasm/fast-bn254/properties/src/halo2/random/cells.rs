//! The values in a circuit's table.

use halo2_axiom::{
    circuit::Cell,
    halo2curves::bn256::Fr,
    plonk::{Any, Expression},
    poly::Rotation,
};

/// Each column has every row of the table, with zeros in those that are not usable.
#[derive(Clone)]
pub struct Cells {
    pub rows: usize,
    pub selectors: Vec<Vec<bool>>,
    pub fixed: Vec<Vec<Fr>>,
    pub instance: Vec<Vec<Fr>>,
    pub advice: Vec<Vec<Fr>>,
}

impl Cells {
    pub fn at(&mut self, Cell { column, row_offset }: Cell) -> &mut Fr {
        let columns = match column.column_type() {
            Any::Advice(_) => &mut self.advice,
            Any::Fixed => &mut self.fixed,
            Any::Instance => &mut self.instance,
        };
        &mut columns[column.index()][row_offset]
    }

    pub fn rotated(&self, row: usize, Rotation(by): Rotation) -> usize {
        (row as i32 + by).rem_euclid(self.rows as i32) as usize
    }

    pub fn evaluate(&self, expression: &Expression<Fr>, row: usize, challenges: &[Fr]) -> Fr {
        expression.evaluate(
            &|constant| constant,
            &|selector| Fr::from(self.selectors[selector.index()][row]),
            &|query| self.fixed[query.column_index()][self.rotated(row, query.rotation())],
            &|query| self.advice[query.column_index()][self.rotated(row, query.rotation())],
            &|query| self.instance[query.column_index()][self.rotated(row, query.rotation())],
            &|challenge| challenges[challenge.index()],
            &|a| -a,
            &|a, b| a + b,
            &|a, b| a * b,
            &|a, factor| a * factor,
        )
    }
}
