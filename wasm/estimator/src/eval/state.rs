//! What the evaluator keeps while it works: the variables in scope, and the configuration in force.

use std::{cell::Cell, rc::Rc};

use super::{
    ledger::Ledger,
    quantity::{Part, Quantity},
    scope::{Earlier, Named, Scope},
};
use crate::{
    formula::Formula,
    growth::Pricer,
    pricers::{PricerSet, Pricers},
    recipes::Recipes,
    syntax::{Argument, Expr, Function},
};

#[derive(Clone)]
pub enum Value<'a> {
    Quantity(Quantity),
    /// A choice, such as `dense`.
    Word(&'a str),
    /// Whether a condition holds, and the estimates whose errors could reverse that.
    Truth(bool, Vec<Part>),
}

#[derive(Clone)]
pub struct Binding<'a> {
    pub name: &'a str,
    pub value: Value<'a>,
    pub is_used: Cell<bool>,
    /// The number of the pricer that was in force when it got its value.
    pub pricer: usize,
    /// For a line of the formula, what `on` needs to price it again.
    pub line: Option<Assigned<'a>>,
}

#[derive(Clone, Copy)]
pub struct Assigned<'a> {
    pub expr: &'a Expr,
    /// The pricers that its value came from.
    pub priced_on: PricerSet,
    pub earlier: Earlier,
}

/// A value that is kept so that it is not computed again under the same pricer.
pub struct Remembered<'a, Key> {
    pub key: Key,
    pub pricer: usize,
    pub value: Value<'a>,
    pub priced_on: PricerSet,
}

pub struct Evaluator<'a> {
    pub(super) scope: Scope<'a, Binding<'a>>,
    pub(super) formula: &'a Formula<'a>,
    pub(super) pricers: &'a Pricers<'a>,
    /// That of the innermost `on`, or else the query's own.
    pub(super) pricer: Rc<Pricer<'a>>,
    /// The pricers that the current line has asked so far.
    pub(super) priced_on: PricerSet,
    pub(super) depth: usize,
    /// Recipes' values at one size. A prover asks for the same FFT many times.
    pub(super) recipe_values: Vec<Remembered<'a, (*const Function, f64)>>,
    /// The values of the formula's lines under the pricers of `on`.
    pub(super) line_values: Vec<Remembered<'a, *const Expr>>,
    /// For each call of `on` and the pricer around it, the number of a pricer of its configuration.
    pub(super) moves: Vec<((*const Argument, usize), usize)>,
    pub steps: usize,
    /// A sweep shows totals alone, and saves the work of a breakdown.
    pub names_steps: bool,
    pub ledger: Ledger<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(recipes: &'a Recipes, pricers: &'a Pricers<'a>, formula: &'a Formula<'a>) -> Self {
        Self {
            scope: Scope::new(recipes),
            formula,
            pricers,
            pricer: pricers.get(0),
            priced_on: 0,
            depth: 0,
            recipe_values: Vec::new(),
            line_values: Vec::new(),
            moves: Vec::new(),
            steps: 0,
            names_steps: true,
            ledger: Ledger::default(),
        }
    }

    /// The pricer in force, for a value that will depend on it.
    pub(super) fn ask_pricer(&mut self) -> Rc<Pricer<'a>> {
        self.priced_on |= 1 << self.pricer.number;
        self.pricer.clone()
    }

    /// The result of some work, and the pricers that it asked.
    pub(super) fn tracking<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, PricerSet) {
        let outer = std::mem::take(&mut self.priced_on);
        let result = work(self);
        let inner = self.priced_on;
        self.priced_on |= outer;
        (result, inner)
    }

    pub(super) fn binding(&self, name: &'a str, value: Value<'a>) -> Binding<'a> {
        Binding { name, value, is_used: Cell::new(false), pricer: self.pricer.number, line: None }
    }

    /// Adds a variable to the innermost call or block.
    pub(super) fn bind(&mut self, name: &'a str, value: Value<'a>) {
        self.scope.locals.push(self.binding(name, value));
    }
}

impl<'a> Binding<'a> {
    /// A copy, for a use of the variable.
    pub fn read(&self) -> Self {
        self.is_used.set(true);
        self.clone()
    }
}

impl Named for Binding<'_> {
    fn name(&self) -> &str {
        self.name
    }
}
