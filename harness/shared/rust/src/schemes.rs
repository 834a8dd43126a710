//! The steps of a protocol as benchmarks, each under the name of the recipe that it tests.

use std::{hint::black_box, rc::Rc};

use rand::Rng;
use zkgauge_bench_core::{
    BenchError, Benchmark,
    arithmetic::{repeated, require, seeded},
};

use crate::suite::Suite;

/// A statement of some size, with its keys and its witness.
pub trait Argument: 'static {
    type Proof;

    fn prove(&self) -> Self::Proof;
    fn verify(&self, proof: &Self::Proof) -> bool;
    fn proof_bytes(&self, proof: &Self::Proof) -> usize;
}

/// A random polynomial of some size, with keys and a point to open it at.
pub trait Commitment: 'static {
    /// With what the prover keeps for an opening.
    type Committed;
    type Proof;

    fn new(size: usize) -> Self;
    fn commit(&self) -> Self::Committed;
    fn open(&self, committed: &Self::Committed) -> Self::Proof;
    fn verify(&self, committed: &Self::Committed, proof: &Self::Proof) -> bool;
    fn proof_bytes(proof: &Self::Proof) -> usize;
}

struct Opening<C: Commitment>(C, C::Committed);

impl<C: Commitment> Argument for Opening<C> {
    type Proof = C::Proof;

    fn prove(&self) -> C::Proof {
        self.0.open(&self.1)
    }

    fn verify(&self, proof: &C::Proof) -> bool {
        self.0.verify(&self.1, proof)
    }

    fn proof_bytes(&self, proof: &C::Proof) -> usize {
        C::proof_bytes(proof)
    }
}

struct Proving<A: Argument>(A, Option<A::Proof>);

impl<A: Argument> Benchmark for Proving<A> {
    fn run(&mut self, iterations: u32) -> Result<(), BenchError> {
        (0..iterations).for_each(|_| self.1 = black_box(Some(self.0.prove())));
        Ok(())
    }

    fn check(&self) -> Result<(), BenchError> {
        verdict(self.1.as_ref().is_some_and(|proof| self.0.verify(proof)))
    }

    fn proof_bytes(&self) -> Option<usize> {
        self.1.as_ref().map(|proof| self.0.proof_bytes(proof))
    }
}

fn verdict(holds: bool) -> Result<(), BenchError> {
    require(holds, "the proof does not verify")
}

/// A step that makes something, which `is_valid` must then accept.
pub fn making<S: 'static, T: 'static>(
    state: S,
    make: impl Fn(&S) -> T + 'static,
    is_valid: impl Fn(&S, &T) -> bool + 'static,
) -> Box<dyn Benchmark> {
    let state = Rc::new(state);
    let checked = state.clone();
    repeated(move || make(black_box(&state)), move |made| verdict(is_valid(&checked, made)))
}

/// A step that checks something. It must accept `honest`, on the clock, and refuse `forged`.
pub fn checking<T: 'static>(
    [honest, forged]: [T; 2],
    accepts: impl Fn(&T) -> bool + 'static,
) -> Box<dyn Benchmark> {
    let is_fooled = accepts(&forged);
    repeated(
        move || accepts(black_box(&honest)),
        move |&holds| require(!is_fooled, "a forgery was accepted").and(verdict(holds)),
    )
}

/// Different messages of `bytes` bytes, which are the same on every machine.
pub fn messages(count: usize, bytes: usize) -> Vec<Vec<u8>> {
    let rng = &mut seeded(count);
    (0..count).map(|_| (0..bytes).map(|_| rng.r#gen()).collect()).collect()
}

impl Suite {
    pub fn argument<A: Argument>(
        &mut self,
        [proving, verifying]: [&str; 2],
        new: fn(usize) -> A,
    ) -> &mut Self {
        self.add(proving, move |size| Box::new(Proving(new(size), None))).add(
            verifying,
            move |size| {
                let argument = new(size);
                let proof = argument.prove();
                repeated(move || argument.verify(black_box(&proof)), |&holds| verdict(holds))
            },
        )
    }

    pub fn commitment<C: Commitment>(&mut self, name: &str) -> &mut Self {
        self.add(&format!("{name}_commit"), |size| {
            let scheme = Rc::new(C::new(size));
            let committer = scheme.clone();
            repeated(
                move || committer.commit(),
                move |committed| verdict(scheme.verify(committed, &scheme.open(committed))),
            )
        })
        .argument([&format!("{name}_open"), &format!("{name}_verify")], |size| {
            let scheme = C::new(size);
            let committed = scheme.commit();
            Opening(scheme, committed)
        })
    }
}
