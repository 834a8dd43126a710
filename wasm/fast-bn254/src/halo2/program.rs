//! An expression compiled to a list of steps, which compute four rows at a time.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{
    graph::{Challenge, Node, Term},
    table::{Name, Table},
};
use crate::{
    Fr,
    column::{Column, Lanes},
};

/// A task runs about this many steps.
const STEPS_IN_A_TASK: usize = 4096;

pub type Challenges = BTreeMap<Challenge, Fr>;

/// Step `i` writes register `i`, and its operands are earlier registers.
pub struct Program {
    steps: Vec<Node>,
    /// The first steps read no column, so they run once and not for each row.
    row_independent: usize,
    result: usize,
}

/// A step that runs for each row, with its column found.
enum RowStep<'a> {
    Load(&'a Column, usize),
    Sum(usize, usize),
    Difference(usize, usize),
    Product(usize, usize),
}

fn operands(node: &mut Node) -> Vec<&mut usize> {
    match node {
        Node::Sum(a, b) | Node::Difference(a, b) | Node::Product(a, b) => vec![a, b],
        _ => Vec::new(),
    }
}

impl From<Term<'_>> for Program {
    fn from(Term { graph, index: root }: Term) -> Self {
        // Operands come before their node, so taking the highest index first finds each node once.
        let (mut waiting, mut needed) = (BTreeMap::from([(root, graph.node(root))]), Vec::new());
        while let Some((index, mut node)) = waiting.pop_last() {
            waiting.extend(operands(&mut node).into_iter().map(|&mut i| (i, graph.node(i))));
            needed.push((index, node));
        }
        let mut reads_a_column = vec![false; root + 1];
        for (index, node) in needed.iter_mut().rev() {
            reads_a_column[*index] = matches!(node, Node::Cell(..))
                || operands(node).into_iter().any(|operand| reads_a_column[*operand]);
        }
        needed.sort_by_key(|&(index, _)| (reads_a_column[index], index));
        let mut registers = vec![0; root + 1];
        for (register, (index, node)) in needed.iter_mut().enumerate() {
            registers[*index] = register;
            operands(node).into_iter().for_each(|operand| *operand = registers[*operand]);
        }
        Self {
            row_independent: needed.partition_point(|&(index, _)| !reads_a_column[index]),
            steps: needed.into_iter().map(|(_, node)| node).collect(),
            result: registers[root],
        }
    }
}

impl Program {
    /// The columns that it reads.
    pub fn columns(&self) -> impl Iterator<Item = Name> {
        self.steps.iter().filter_map(|step| match step {
            Node::Cell(name, _) => Some(*name),
            _ => None,
        })
    }

    /// The expression's value in each of `rows` rows. Each column is in one of the tables.
    pub fn run(&self, rows: usize, tables: [&Table; 2], challenges: &Challenges) -> Column {
        let (once, for_each_row) = self.steps.split_at(self.row_independent);
        let mut scalars: Vec<Fr> = Vec::with_capacity(once.len());
        for step in once {
            scalars.push(match *step {
                Node::Constant(value) => Fr::from_stock(&value),
                Node::Challenge(challenge) => challenges[&challenge],
                Node::Sum(a, b) => scalars[a] + scalars[b],
                Node::Difference(a, b) => scalars[a] - scalars[b],
                Node::Product(a, b) => scalars[a] * scalars[b],
                Node::Cell(..) => unreachable!("a cell depends on the row"),
            });
        }
        let mut registers = Column::zeros(self.steps.len()).0;
        registers.iter_mut().zip(&scalars).for_each(|(slot, value)| slot.set(&Lanes::splat(value)));
        let steps = for_each_row.iter().map(|step| match *step {
            Node::Cell(name, rotation) => RowStep::Load(
                tables[0].get(&name).unwrap_or_else(|| &tables[1][&name]),
                rotation.rem_euclid(rows as i32) as usize,
            ),
            Node::Sum(a, b) => RowStep::Sum(a, b),
            Node::Difference(a, b) => RowStep::Difference(a, b),
            Node::Product(a, b) => RowStep::Product(a, b),
            _ => unreachable!("constants and challenges do not depend on the row"),
        });
        let (steps, mut values): (Vec<_>, _) = (steps.collect(), Column::zeros(rows / 4));
        let vectors = STEPS_IN_A_TASK.div_ceil(self.steps.len());
        let tasks = values.0.par_chunks_mut(vectors).enumerate();
        tasks.for_each_with(registers, |registers, (task, values)| {
            for (value, index) in values.iter_mut().zip(task * vectors..) {
                execute(&steps, registers, index);
                value.set(&registers[self.result]);
            }
        });
        values
    }
}

with_simd! {
    /// Runs the steps on vector `index` of the columns. They write the last of the registers.
    fn execute(steps: &[RowStep], registers: &mut [Lanes], index: usize) {
        for (step, register) in steps.iter().zip(registers.len() - steps.len()..) {
            let (earlier, later) = registers.split_at_mut(register);
            let target = &mut later[0];
            match *step {
                RowStep::Load(column, distance) => column.load_rotated(index, distance, target),
                RowStep::Sum(a, b) => target.set(&earlier[a].plus(&earlier[b]).settle()),
                RowStep::Difference(a, b) => target.set(&earlier[a].minus(&earlier[b]).settle()),
                RowStep::Product(a, b) => target.set(&earlier[a].times(&earlier[b])),
            }
        }
    }
}
