//! The time of one operation at any size, from a series. `docs/accuracy.md` gives the method.

mod arguments;
mod cores;
mod given;
mod model;
mod paper;
mod priced;
mod pricer;
mod siblings;

pub use given::Timing;
pub use priced::Priced;
pub use pricer::{Conditions, Pricer};
