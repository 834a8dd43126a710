//! Evaluation of a parsed formula. `state` holds the evaluator, and the other files each add one kind
//! of work to it.

mod arguments;
mod builtin_calls;
mod builtins;
mod call;
mod dimension;
mod expression;
mod globals;
mod interval;
mod ledger;
mod lines;
mod names;
mod on;
mod operation;
mod outline;
mod quantity;
mod scope;
mod state;
mod timings;

pub use arguments::{match_arguments, whole};
pub use builtins::{Builtin, Kind, named_operation, next_pow2};
pub use globals::{Global, definitions};
pub use ledger::{Ledger, Source};
pub use lines::{Line, Lines};
pub use on::{Move, reachable};
pub use outline::outline;
pub use quantity::{Interval, Quantity};
pub use scope::{Earlier, Meaning, Named, Scope};
pub use state::Evaluator;
