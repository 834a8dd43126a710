//! Our halo2 prover and key generator, against stock halo2-axiom.

pub mod blinding;
mod case;
pub mod coverage;
pub mod proofs;
mod random;
mod recorder;
pub mod refusals;
mod stock;
