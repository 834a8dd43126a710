//! Expressions in a normal form, in which like terms are collected.

mod functions;
mod polynomial;
mod range;
mod sums;

pub use functions::{logarithm, power};
pub use polynomial::{Atom, Call, Comparison, Function, Monomial, Polynomial, Real, Variable};
pub use range::Range;
pub use sums::{can_be_empty, sum};
