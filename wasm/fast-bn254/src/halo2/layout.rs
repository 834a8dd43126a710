//! Runs a circuit to collect what its keys are made of: fixed cells, selectors and copies.

use halo2_axiom::{
    circuit::Value,
    halo2curves::bn256::Fr,
    plonk::{
        Advice, Any, Assigned, Assignment, Challenge, Circuit, Column, ConstraintSystem, Error,
        Fixed, FloorPlanner, Instance, Selector,
    },
};

use super::{configured, key::usable_rows, witness::known};

pub fn too_few_rows(rows: usize) -> Error {
    Error::NotEnoughRowsAvailable { current_k: rows.ilog2() }
}

pub struct Layout {
    pub system: ConstraintSystem<Fr>,
    pub fixed: Vec<Vec<Assigned<Fr>>>,
    pub selectors: Vec<Vec<bool>>,
    /// The cells of the permutation argument's columns are numbered column by column. This is the
    /// next cell in each one's cycle of copies.
    pub next_copy: Vec<usize>,
    /// A forest over those cells, in which each cycle is one tree.
    parents: Vec<usize>,
    copied_columns: Vec<Column<Any>>,
    pub rows: usize,
    usable_rows: usize,
    /// The first error, since halo2's interface cannot return one from most calls.
    error: Option<Error>,
}

impl Layout {
    pub fn of<C: Circuit<Fr>>(circuit: &C, rows: usize) -> Result<(Self, C::Config), Error> {
        let (system, config) = configured(circuit);
        if rows < system.minimum_rows() {
            return Err(too_few_rows(rows));
        }
        let (copied_columns, constants) =
            (system.permutation().get_columns(), system.constants().clone());
        let cells: Vec<_> = (0..copied_columns.len() * rows).collect();
        let mut layout = Self {
            fixed: vec![vec![Assigned::Zero; rows]; system.num_fixed_columns()],
            selectors: vec![vec![false; rows]; system.num_selectors()],
            next_copy: cells.clone(),
            parents: cells,
            usable_rows: usable_rows(&system, rows),
            error: None,
            copied_columns,
            rows,
            system,
        };
        C::FloorPlanner::synthesize(&mut layout, circuit, config.clone(), constants)?;
        layout.error.take().map_or(Ok((layout, config)), Err)
    }

    fn usable(&self, row: usize) -> Result<usize, Error> {
        if row < self.usable_rows { Ok(row) } else { Err(too_few_rows(self.rows)) }
    }

    /// The usable cells of a fixed column, from `row` on.
    fn fixed_from(
        &mut self,
        column: Column<Fixed>,
        row: usize,
    ) -> Result<&mut [Assigned<Fr>], Error> {
        let rows = self.usable(row)?..self.usable_rows;
        Ok(&mut self.fixed.get_mut(column.index()).ok_or(Error::BoundsFailure)?[rows])
    }

    fn cell(&self, column: Column<Any>, row: usize) -> Result<usize, Error> {
        let index = self.copied_columns.iter().position(|copied| *copied == column);
        Ok(index.ok_or(Error::ColumnNotInPermutation(column))? * self.rows + self.usable(row)?)
    }

    fn root(&mut self, mut cell: usize) -> usize {
        while self.parents[cell] != cell {
            self.parents[cell] = self.parents[self.parents[cell]];
            cell = self.parents[cell];
        }
        cell
    }

    /// Exchanging the successors of two cells joins their cycles, and would split a shared one.
    fn join(&mut self, left: usize, right: usize) {
        let (left_root, right_root) = (self.root(left), self.root(right));
        if left_root != right_root {
            self.parents[right_root] = left_root;
            self.next_copy.swap(left, right);
        }
    }
}

impl Assignment<Fr> for Layout {
    fn enable_selector<A, AR>(
        &mut self,
        _: A,
        selector: &Selector,
        row: usize,
    ) -> Result<(), Error> {
        let row = self.usable(row)?;
        self.selectors[selector.index()][row] = true;
        Ok(())
    }

    fn assign_fixed(&mut self, column: Column<Fixed>, row: usize, to: Assigned<Fr>) {
        match self.fixed_from(column, row) {
            Ok(cells) => cells[0] = to,
            Err(error) => _ = self.error.get_or_insert(error),
        }
    }

    fn fill_from_row(
        &mut self,
        column: Column<Fixed>,
        row: usize,
        to: Value<Assigned<Fr>>,
    ) -> Result<(), Error> {
        self.fixed_from(column, row)?.fill(known(to).ok_or(Error::Synthesis)?);
        Ok(())
    }

    fn copy(&mut self, left: Column<Any>, left_row: usize, right: Column<Any>, right_row: usize) {
        match (self.cell(left, left_row), self.cell(right, right_row)) {
            (Ok(left), Ok(right)) => self.join(left, right),
            (Err(error), _) | (_, Err(error)) => _ = self.error.get_or_insert(error),
        }
    }

    // Keys are made without a witness.

    fn assign_advice<'v>(
        &mut self,
        _: Column<Advice>,
        _: usize,
        _: Value<Assigned<Fr>>,
    ) -> Value<&'v Assigned<Fr>> {
        Value::unknown()
    }

    fn query_instance(&self, _: Column<Instance>, row: usize) -> Result<Value<Fr>, Error> {
        self.usable(row).map(|_| Value::unknown())
    }

    fn get_challenge(&self, _: Challenge) -> Value<Fr> {
        Value::unknown()
    }

    ignore_annotations!();
}
