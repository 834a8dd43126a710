//! Random circuits that are satisfied by construction.
//!
//! A [`Design`] is a constraint system. A [`Statement`] adds all else that a key fixes: the fixed
//! cells, the selectors and the copies. A [`Witness`] fills the other cells, and may have one
//! [`Fault`]. A [`RandomCircuit`] hands them to halo2.

mod cells;
mod circuit;
mod design;
mod draw;
mod expressions;
mod statement;
mod witness;

pub use circuit::RandomCircuit;
pub use design::{Design, Seed};
pub use draw::Draw;
pub use expressions::parts;
pub use statement::{Phasing, Statement};
pub use witness::{Fault, Witness};
