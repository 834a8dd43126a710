//! A count as text, which the calculator can read again, and as LaTeX.

mod abbreviations;
mod layout;
mod names;
mod numbers;
mod writer;

use writer::Writer;
use zkgauge_schema::count::{LineCount, Written};

use crate::{
    algebra::{Comparison, Polynomial, Variable},
    conditions::{Condition, Conditions},
};

pub fn line(name: &str, value: &Polynomial, Conditions(conditions): &Conditions) -> LineCount {
    let mut variables: Vec<Variable> = Vec::new();
    value.add_variables(&mut variables);
    for condition in conditions {
        match condition {
            Condition::PowerOf(variable, _)
            | Condition::AtLeast(variable, _)
            | Condition::AtMost(variable, _) => {
                Polynomial::from(variable).add_variables(&mut variables);
            }
            Condition::Holds(comparison) => {
                comparison.left.add_variables(&mut variables);
                comparison.right.add_variables(&mut variables);
            }
            Condition::Curve(_) | Condition::Measured(..) | Condition::OneCore => {}
        }
    }
    variables.sort_unstable();
    let variables: Vec<String> =
        variables.iter().map(|variable| variable.name.to_string()).collect();
    let abbreviations = &abbreviations::of(value, &variables);
    let writer =
        |is_latex| Writer { is_latex, variables: &variables, abbreviations, labels_calls: true };
    let both = |write: &dyn Fn(&Writer) -> String| Written {
        text: write(&writer(false)),
        latex: write(&writer(true)),
    };
    let Written { text, latex } = both(&|writer| writer.line(value));
    let definitions =
        abbreviations.iter().map(|(atom, _)| both(&|writer| writer.definition(atom))).collect();
    // A recipe's first choice of operation is in the count itself, and needs no remark.
    let notable = conditions.iter().filter(|one| !matches!(one, Condition::Measured(_, true)));
    let conditions = notable.map(|one| both(&|writer| condition(writer, one))).collect();
    LineCount { name: name.into(), text, latex, definitions, conditions, variables }
}

fn condition(writer: &Writer, condition: &Condition) -> String {
    let bound = |variable: &Variable, accepts, limit: f64| {
        writer.comparison(&Comparison {
            left: variable.into(),
            accepts,
            right: Polynomial::number(limit),
        })
    };
    let words = |text: &str| names::words(text, writer.is_latex);
    match condition {
        Condition::PowerOf(variable, base) => {
            writer.polynomial(&variable.into()) + &words(&format!(" a power of {base}"))
        }
        Condition::AtLeast(variable, least) => bound(variable, [false, true, true], least.0),
        Condition::AtMost(variable, most) => bound(variable, [most.0 > 0.0, true, false], most.0),
        Condition::Holds(comparison) => writer.comparison(comparison),
        Condition::Curve(label) => words(label),
        Condition::Measured(operation, _) => {
            words("a library measured without ") + &names::operation(operation, writer.is_latex)
        }
        Condition::OneCore => words("one core"),
    }
}
