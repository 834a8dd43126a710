//! Counts a formula's operations in its variables, as in `3 MSM(n) + bits FFT(n)`.
//!
//! The estimator's syntax tree is evaluated (`eval`) to polynomials (`algebra`) in place of numbers,
//! and those are written as text and LaTeX (`write`). Where the result depends on a case, such as a
//! branch of `if`, the count takes the case of the variables' own values, and states the condition
//! for it (`conditions`).
//!
//! Units, domains and `require` are not checked here. The caller prices the formula first.

mod algebra;
mod conditions;
mod eval;
mod write;

use zkgauge_estimator::{error::Error, formula::Formula, recipes::Recipes, store::Store};
use zkgauge_schema::{
    count::{CountQuery, LineCount},
    dataset::DatasetIndex,
    estimate::{Query, RecipeBook},
    message::Refusal,
};

/// Counts the lines that a question asks for.
pub fn count(
    question: &CountQuery,
    recipes: RecipeBook,
    index: DatasetIndex,
) -> Result<Vec<LineCount>, Refusal> {
    let counts = || -> Result<_, Error> {
        let (recipes, store) = (Recipes::parse(recipes)?, Store::new(index));
        let asked = question.lines.iter().cloned().map(Some);
        let mut counts = Vec::new();
        for line in asked.chain(question.lines.is_empty().then_some(None)) {
            let query = Query { line, ..question.query.clone() };
            let formula = Formula::parse(&query)?;
            let evaluator = eval::Evaluator::new(question, &recipes, &store);
            let lines = if query.line.is_some() {
                vec![evaluator.result(&formula)?]
            } else {
                evaluator.costs(&formula)?
            };
            counts.extend(
                lines.iter().map(|line| write::line(line.name, &line.value, &line.conditions)),
            );
        }
        Ok(counts)
    };
    counts().map_err(|error| error.refusal(&question.query.formula))
}
