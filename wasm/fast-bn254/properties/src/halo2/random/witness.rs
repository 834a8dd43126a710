//! The instance and advice cells of a statement, right or with one fault.

use halo2_axiom::{
    circuit::Cell,
    halo2curves::{bn256::Fr, ff::Field},
    plonk::Any,
    poly::Rotation,
};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

use super::{cells::Cells, draw::Draw, statement::Statement};

/// The kind of constraint that a wrong witness violates. It satisfies all the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Gate,
    Lookup,
    Copy,
    /// A copy or a gate, through a public input that the prover and the verifier agree on.
    Public,
}

/// The indices of a rule, of one of its terms, and of a row.
type Place = (usize, usize, usize);

#[derive(Clone)]
pub struct Witness {
    /// The rules' outputs are not yet there, since they may depend on challenges.
    pub cells: Cells,
    seed: u64,
    pub wrong_output: Option<Place>,
}

impl Witness {
    pub fn draw(statement: &Statement, rng: &mut ChaCha20Rng) -> Self {
        let (mut cells, usable) = (statement.cells.clone(), statement.usable_rows);
        for column in &mut cells.advice {
            column[..usable].copy_from_slice(&rng.values(usable));
        }
        for (column, &length) in cells.instance.iter_mut().zip(&statement.instance_lengths) {
            column[..length].copy_from_slice(&rng.values(length));
        }
        if let Some((instance, fixed)) = statement.design.echo {
            cells.instance[instance.index()] = cells.fixed[fixed.index()].clone();
        }
        for group in &statement.groups {
            let value = group.value.unwrap_or_else(|| rng.value());
            for &cell in &group.cells {
                *cells.at(cell) = value;
            }
        }
        Self { cells, seed: rng.r#gen(), wrong_output: None }
    }

    /// This witness with a fault, unless the statement has no constraint of that kind.
    pub fn with(&self, fault: Fault, statement: &Statement, rng: &mut ChaCha20Rng) -> Option<Self> {
        let mut wrong = self.clone();
        if let Fault::Gate | Fault::Lookup = fault {
            let places = statement.design.rules.iter().enumerate().flat_map(|(index, rule)| {
                let is_of_kind = rule.table.is_some() == (fault == Fault::Lookup);
                let rows = statement.rows_of(rule).into_iter().filter(move |_| is_of_kind);
                rows.flat_map(move |row| (0..rule.terms.len()).map(move |term| (index, term, row)))
            });
            wrong.wrong_output = Some(*places.collect::<Vec<_>>().choose(rng)?);
            return Some(wrong);
        }
        let echoed = statement.design.echo.into_iter().flat_map(|(instance, _)| {
            (0..statement.usable_rows)
                .map(move |row_offset| Cell { column: instance.into(), row_offset })
        });
        let copied = statement.groups.iter().flat_map(|group| group.cells.clone());
        let cells = copied.chain(echoed).filter(|cell| match cell.column.column_type() {
            Any::Advice(_) => fault == Fault::Copy,
            Any::Instance => fault == Fault::Public,
            Any::Fixed => false,
        });
        *wrong.cells.at(*cells.collect::<Vec<_>>().choose(rng)?) += Fr::ONE;
        Some(wrong)
    }

    pub fn public_inputs(&self, statement: &Statement) -> Vec<&[Fr]> {
        let columns = self.cells.instance.iter().zip(&statement.instance_lengths);
        columns.map(|(column, &length)| &column[..length]).collect()
    }

    /// Writes the outputs of one phase's rules into `cells`, which has those of the earlier phases.
    pub fn solve(&self, statement: &Statement, phase: u8, challenges: &[Fr], cells: &mut Cells) {
        let rng = &mut ChaCha20Rng::seed_from_u64(self.seed ^ u64::from(phase));
        let rules = statement.design.rules.iter().enumerate();
        for (index, rule) in rules.filter(|(_, rule)| rule.phase == phase) {
            // A lookup's inputs come from this many rows of its table, so most of them repeat.
            let entries = rng.pick(&[1, 3, statement.usable_rows]);
            let entries: Vec<_> =
                (0..entries).map(|_| rng.count(0..=statement.usable_rows - 1)).collect();
            for row in statement.rows_of(rule) {
                let entry = rng.pick(&entries);
                for (place, term) in rule.terms.iter().enumerate() {
                    let mut output = rule.table.as_ref().map_or(Fr::ZERO, |table| {
                        cells.evaluate(&table.expressions[place], entry, challenges)
                    });
                    if let Some(body) = &term.body {
                        output -= cells.evaluate(body, row, challenges);
                    }
                    // An error of 1 could give another entry of the table.
                    if self.wrong_output == Some((index, place, row)) {
                        output += Fr::random(&mut *rng);
                    }
                    let row = cells.rotated(row, Rotation(term.rotation));
                    cells.advice[term.output.index()][row] = output;
                }
            }
        }
    }
}
