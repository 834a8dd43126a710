//! The list of the functions and constants that cannot be written in the language itself.

use std::f64::consts::LN_2;

use zkgauge_schema::catalog::{self, Curve, Operation};

use super::arguments::whole;
use crate::{
    error::ErrorKind,
    small::two_to_the,
    syntax::{Argument, Expr, ExprKind, Operator},
};

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    parameters: &'static [&'static str],
    pub description: &'static str,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    /// A function of a count that never falls: its value, and its slope.
    Numeric(fn(f64) -> (f64, f64)),
    /// Picks the argument for which the comparison with every other holds.
    Extreme(Operator),
    OfCurve(fn(&Curve) -> Option<u32>),
    Abs,
    Sum,
    Cost,
    On,
    Prefer,
    IsMeasured,
    /// With the error that it gives.
    Require(fn(String) -> ErrorKind),
    Warn,
    Cores,
    Memory,
}

const fn builtin(
    name: &'static str,
    parameters: &'static [&'static str],
    description: &'static str,
    kind: Kind,
) -> Builtin {
    Builtin { name, parameters, description, kind }
}

fn log2(x: f64) -> (f64, f64) {
    (x.log2(), 1.0 / (x * LN_2))
}

pub fn next_pow2(x: f64) -> (f64, f64) {
    let rough = two_to_the(x.max(1.0).log2().floor());
    let power = if rough < whole(x) { 2.0 * rough } else { rough };
    (if x < 0.0 { f64::NAN } else { power }, 1.0)
}

/// The operation that the argument of `is_measured` names.
pub fn named_operation(argument: &Expr) -> Option<&'static Operation> {
    match &argument.kind {
        ExprKind::Name(name) => catalog::operation(&name.text),
        _ => None,
    }
}

pub static BUILTINS: [Builtin; 23] = [
    builtin("log2", &["x"], "Logarithm to base 2", Kind::Numeric(log2)),
    builtin("log", &["x"], "The same as log2", Kind::Numeric(log2)),
    builtin("sqrt", &["x"], "Square root", Kind::Numeric(|x| (x.sqrt(), 0.5 / x.sqrt()))),
    builtin("ceil", &["x"], "Round up", Kind::Numeric(|x| (whole(x).ceil(), 1.0))),
    builtin("floor", &["x"], "Round down", Kind::Numeric(|x| (whole(x).floor(), 1.0))),
    builtin(
        "next_pow2",
        &["x"],
        "The smallest power of two that is at least x",
        Kind::Numeric(next_pow2),
    ),
    builtin("abs", &["x"], "Absolute value", Kind::Abs),
    builtin("min", &["a", "…"], "The smallest argument", Kind::Extreme(Operator::Less)),
    builtin("max", &["a", "…"], "The largest argument", Kind::Extreme(Operator::Greater)),
    builtin("sum", &["i", "from", "to", "term"], "The sum of term for i = from, …, to", Kind::Sum),
    builtin("cost", &["time"], "The machine's rent for that long", Kind::Cost),
    builtin(
        "on",
        &["expression", "curve = …", "library = …", "machine = …", "threads = …"],
        "The expression, priced on another curve, library, machine or number of threads",
        Kind::On,
    ),
    builtin(
        "prefer",
        &["wanted", "substitute"],
        "wanted, or substitute and a warning if an operation in it was not measured",
        Kind::Prefer,
    ),
    builtin(
        "is_measured",
        &["operation"],
        "Whether the configuration has measurements of the operation",
        Kind::IsMeasured,
    ),
    builtin(
        "require",
        &["condition", "message"],
        "An error with the message unless the condition holds",
        Kind::Require(ErrorKind::Domain),
    ),
    builtin(
        "require_curve",
        &["condition", "message"],
        "As require, for a condition on the curve: another is tried, unless one was chosen",
        Kind::Require(ErrorKind::MissingForCurve),
    ),
    builtin(
        "warn",
        &["condition", "message", "kind = remark"],
        "A warning with the message if the condition holds",
        Kind::Warn,
    ),
    builtin("cores", &[], "The physical cores that the formula is priced on", Kind::Cores),
    builtin(
        "exceeds_memory",
        &["bytes"],
        "Whether the machine is known to have less memory",
        Kind::Memory,
    ),
    builtin(
        "scalar_bits",
        &[],
        "The size of the curve's scalar field",
        Kind::OfCurve(|c| Some(c.scalar_bits)),
    ),
    builtin(
        "base_bits",
        &[],
        "The size of the curve's base field",
        Kind::OfCurve(|c| Some(c.base_bits)),
    ),
    builtin(
        "g2_degree",
        &[],
        "The degree of G2's coordinates over the base field",
        Kind::OfCurve(|c| c.g2_degree),
    ),
    builtin("gt_degree", &[], "The curve's embedding degree", Kind::OfCurve(|c| c.gt_degree)),
];

impl Builtin {
    pub fn signature(&self) -> String {
        match self.parameters {
            [] => self.name.to_owned(),
            parameters => format!("{}({})", self.name, parameters.join(", ")),
        }
    }

    pub fn takes(&self, arguments: &[Argument]) -> bool {
        let (least, most) = self.argument_counts();
        (least..=most).contains(&arguments.len())
    }

    /// The fewest and the most arguments that it takes.
    pub(super) fn argument_counts(&self) -> (usize, usize) {
        match self.kind {
            Kind::Extreme(_) => (1, usize::MAX),
            Kind::Warn => (2, 3),
            Kind::On => (2, 5),
            _ => (self.parameters.len(), self.parameters.len()),
        }
    }
}
