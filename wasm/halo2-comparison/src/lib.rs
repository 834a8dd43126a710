//! The WASM module of `npm run bench:halo2`: stock halo2-axiom and fast-bn254's prover, on one
//! circuit that is written with halo2-base. It is no part of the site.

#![cfg(feature = "threads")]

mod bindings;
mod ledger;
