//! The limits that keep every answer, and every refusal, quick.

use crate::error::ErrorKind;
pub use crate::error::Limit;

/// The length of a formula.
pub const LENGTH: Limit = Limit(10_000, "characters in a formula");
/// Brackets, signs and powers inside one another.
pub const NESTING: Limit = Limit(64, "levels of nesting");
/// Function calls inside one another.
pub const CALL_DEPTH: Limit = Limit(64, "nested function calls");
/// Nesting and calls together, which is what uses the stack.
pub const DEPTH: Limit = Limit(400, "levels of nesting across function calls");
/// The terms of one `sum`.
pub const SUM_TERMS: Limit = Limit(10_000, "terms in a sum");
/// All the work of one evaluation.
pub const STEPS: Limit = Limit(500_000, "evaluation steps");
/// The configurations that `on` leads to, with the formula's own.
pub const CONFIGURATIONS: Limit = Limit(32, "configurations in one formula");
/// The values of one sweep.
pub const SWEEP_POINTS: Limit = Limit(1_000, "points in a sweep");
/// All the work of one sweep.
pub const SWEEP_STEPS: Limit = Limit(2_000_000, "evaluation steps in a sweep");

/// Beyond this, whole numbers are no longer exact.
pub const MAX_SIZE: f64 = (1u64 << 53) as f64;

/// Refuses a count that is past a limit.
pub fn check(count: usize, limit: Limit) -> Result<(), ErrorKind> {
    if count > limit.0 { Err(ErrorKind::Limit(limit)) } else { Ok(()) }
}
