//! Evaluation to polynomials, by the same rules as the estimator's evaluation to numbers. `state` holds
//! the evaluator, and the other files each add one kind of work to it.

mod builtins;
mod call;
mod expression;
mod lines;
mod names;
mod on;
mod state;
mod sum;

pub use state::Evaluator;
