//! fast-bn254: its arithmetic, and Merkle proofs by its halo2 prover.

mod arithmetic;
mod merkle;
#[cfg(test)]
mod tests;
