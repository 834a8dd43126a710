//! Expressions over columns, in which equal subexpressions are one node.
//!
//! halo2's own expressions are trees, so a gate repeats `x` seven times in `x^7`, and again in each
//! constraint that uses that power.

use std::{
    cell::RefCell,
    ops::{Add, Mul, Sub},
};

use halo2_axiom::{
    halo2curves::{bn256, ff::Field},
    plonk::Expression,
};
use rustc_hash::FxHashMap;

use super::table::Name;

/// A value that the transcript gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Challenge {
    /// One that the circuit asked for, by its index.
    Circuit(usize),
    /// It compresses the expressions of a lookup into one.
    Theta,
    Beta,
    Gamma,
    /// It combines the constraints.
    Y,
}

/// An operation, on the nodes with these indices. Its operands always come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(bn256::Fr),
    Challenge(Challenge),
    /// A column at a rotation.
    Cell(Name, i32),
    Sum(usize, usize),
    Difference(usize, usize),
    Product(usize, usize),
}

const ZERO: usize = 0;
const ONE: usize = 1;

pub struct Graph(RefCell<Nodes>);

#[derive(Default)]
struct Nodes {
    list: Vec<Node>,
    indices: FxHashMap<Node, usize>,
}

/// A node, with the operators that add further nodes to its graph.
#[derive(Clone, Copy)]
pub struct Term<'graph> {
    pub graph: &'graph Graph,
    pub index: usize,
}

impl Graph {
    pub fn new() -> Self {
        let graph = Self(RefCell::default());
        graph.constant(bn256::Fr::ZERO);
        graph.constant(bn256::Fr::ONE);
        graph
    }

    pub fn node(&self, index: usize) -> Node {
        self.0.borrow().list[index]
    }

    pub fn zero(&self) -> Term<'_> {
        Term { graph: self, index: ZERO }
    }

    pub fn one(&self) -> Term<'_> {
        Term { graph: self, index: ONE }
    }

    pub fn constant(&self, value: bn256::Fr) -> Term<'_> {
        self.term(Node::Constant(value))
    }

    pub fn challenge(&self, challenge: Challenge) -> Term<'_> {
        self.term(Node::Challenge(challenge))
    }

    pub fn cell(&self, column: Name, rotation: i32) -> Term<'_> {
        self.term(Node::Cell(column, rotation))
    }

    pub fn expression(&self, expression: &Expression<bn256::Fr>) -> Term<'_> {
        use Expression::*;
        match expression {
            Constant(value) => self.constant(*value),
            Selector(_) => unreachable!("key generation turns selectors into fixed columns"),
            Fixed(cell) => self.cell(Name::Fixed(cell.column_index()), cell.rotation().0),
            Advice(cell) => self.cell(Name::Advice(cell.column_index()), cell.rotation().0),
            Instance(cell) => self.cell(Name::Instance(cell.column_index()), cell.rotation().0),
            Challenge(challenge) => self.challenge(self::Challenge::Circuit(challenge.index())),
            Negated(a) => self.zero() - self.expression(a),
            Sum(a, b) => match &**b {
                Negated(b) => self.expression(a) - self.expression(b),
                _ => self.expression(a) + self.expression(b),
            },
            Product(a, b) => self.expression(a) * self.expression(b),
            Scaled(a, factor) => self.expression(a) * self.constant(*factor),
        }
    }

    fn term(&self, node: Node) -> Term<'_> {
        let index = match node {
            Node::Sum(ZERO, only) | Node::Difference(only, ZERO) | Node::Product(ONE, only) => only,
            Node::Product(ZERO, _) => ZERO,
            _ => {
                let Nodes { list, indices } = &mut *self.0.borrow_mut();
                *indices.entry(node).or_insert_with(|| {
                    list.push(node);
                    list.len() - 1
                })
            }
        };
        Term { graph: self, index }
    }
}

impl Add for Term<'_> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.graph.term(Node::Sum(self.index.min(other.index), self.index.max(other.index)))
    }
}

impl Sub for Term<'_> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.graph.term(Node::Difference(self.index, other.index))
    }
}

impl Mul for Term<'_> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        self.graph.term(Node::Product(self.index.min(other.index), self.index.max(other.index)))
    }
}
