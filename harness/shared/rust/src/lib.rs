//! What the harness's Rust programs share. `harness/README.md` has the protocol that they speak.

pub mod bodies;
pub mod ff_family;
pub mod matrices;
pub mod phases;
pub mod schemes;
pub mod singles;
pub mod suite;
