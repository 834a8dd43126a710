#![doc = include_str!("../README.md")]

#[macro_use]
mod macros;

mod column;
pub mod curve;
pub mod fft;
pub mod field;
pub mod groth16;
pub mod halo2;
pub mod msm;
pub mod pool;

pub use curve::{G1, G1Affine};
pub use field::{Fq, Fq2, Fr};
