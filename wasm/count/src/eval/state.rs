//! The evaluator, its values, and what each value was found from.

use std::rc::Rc;

use zkgauge_estimator::{
    error::{Error, ErrorKind, Span},
    eval::{Earlier, Named, Scope},
    limits::{self, Limit},
    recipes::Recipes,
    store::Store,
    syntax::Expr,
};
use zkgauge_schema::{count::CountQuery, estimate::ConfigurationId};

use crate::{
    algebra::{Comparison, Polynomial},
    conditions::{Condition, Conditions},
};

/// Nobody would read a longer count, and multiplying brackets out can double a length at each step.
const LENGTH: Limit = Limit(5_000, "symbols in a count");
/// Arithmetic on a polynomial takes one step for this many of its symbols.
const SYMBOLS_IN_A_STEP: usize = 4;

#[derive(Clone)]
pub enum Value<'a> {
    Quantity(Polynomial),
    /// A choice, such as `dense`.
    Word(&'a str),
    Truth(Comparison),
}

/// What a value was found from.
#[derive(Clone, Default)]
pub struct Grounds {
    pub conditions: Conditions,
    pub has_variable: bool,
    /// Whether it has an operation or a unit, even one that cancels.
    pub has_cost: bool,
}

/// Its grounds are added to those of whatever reads it, so a count has only the conditions it needs.
#[derive(Clone)]
pub struct Found<'a> {
    pub value: Value<'a>,
    pub grounds: Grounds,
}

#[derive(Clone)]
pub struct Binding<'a> {
    pub name: &'a str,
    pub found: Found<'a>,
    /// For a line that depends on the configuration, what `on` needs to count it again: its expression,
    /// and the names that it saw.
    pub line: Option<(&'a Expr, Earlier)>,
}

impl<'a> Binding<'a> {
    pub fn new(name: &'a str, found: Found<'a>) -> Self {
        Self { name, found, line: None }
    }
}

impl Named for Binding<'_> {
    fn name(&self) -> &str {
        self.name
    }
}

/// Where operations run.
#[derive(PartialEq)]
pub struct Place {
    pub id: ConfigurationId,
    pub threads: Option<u32>,
    /// What the calls of `on` have changed, such as `("curve", "bn254")`.
    pub changes: Vec<(&'static str, String)>,
}

pub struct Evaluator<'a> {
    pub(super) question: &'a CountQuery,
    pub(super) scope: Scope<'a, Binding<'a>>,
    pub(super) store: &'a Store,
    /// That of the innermost `on`, or else the question's own.
    pub(super) place: Rc<Place>,
    /// The values of the formula's lines under `on`.
    pub(super) moved_lines: Vec<(&'a Expr, Rc<Place>, Found<'a>)>,
    /// The grounds of the value under evaluation.
    pub(super) grounds: Grounds,
    pub(super) open_sums: usize,
    pub(super) depth: usize,
    pub(super) steps: usize,
}

/// A comparison that always holds, or never does.
pub fn truth<'a>(holds: bool) -> Value<'a> {
    let always = Comparison::equal(&Polynomial::default(), &Polynomial::default());
    Value::Truth(if holds { always } else { always.negated() })
}

pub fn uncountable(what: &str, span: Span) -> Error {
    ErrorKind::Domain(format!("This cannot be counted, because {what}.")).at(span)
}

pub fn is_missing_operation(error: &Error) -> bool {
    matches!(error.0.kind, ErrorKind::MissingOperation { .. })
}

impl<'a> Evaluator<'a> {
    pub fn new(question: &'a CountQuery, recipes: &'a Recipes, store: &'a Store) -> Self {
        let (id, threads) = (question.configuration.clone(), question.query.threads);
        Self {
            question,
            scope: Scope::new(recipes),
            store,
            place: Rc::new(Place { id, threads, changes: Vec::new() }),
            moved_lines: Vec::new(),
            grounds: Grounds::default(),
            open_sums: 0,
            depth: 0,
            steps: 0,
        }
    }

    pub(super) fn assume(&mut self, conditions: impl IntoIterator<Item = Condition>) {
        conditions.into_iter().for_each(|condition| self.grounds.conditions.add(condition));
    }

    pub(super) fn read(&mut self, Found { value, grounds }: Found<'a>) -> Value<'a> {
        self.steps += grounds.conditions.0.len();
        self.assume(grounds.conditions.0);
        self.grounds.has_variable |= grounds.has_variable;
        self.grounds.has_cost |= grounds.has_cost;
        value
    }

    /// Evaluates a value that might never be read. What led to an error matters in any case.
    pub(super) fn apart(
        &mut self,
        evaluate: impl FnOnce(&mut Self) -> Result<Value<'a>, Error>,
    ) -> Result<Found<'a>, Error> {
        let outer = std::mem::take(&mut self.grounds);
        let value = evaluate(self);
        let grounds = std::mem::replace(&mut self.grounds, outer);
        match value {
            Ok(value) => Ok(Found { value, grounds }),
            Err(error) => {
                self.assume(grounds.conditions.0);
                Err(error)
            }
        }
    }

    pub(super) fn spend(&mut self, symbols: usize, span: Span) -> Result<(), Error> {
        self.steps += 1 + symbols / SYMBOLS_IN_A_STEP;
        limits::check(symbols, LENGTH)
            .and(limits::check(self.steps, limits::STEPS))
            .map_err(|kind| kind.at(span))
    }
}
