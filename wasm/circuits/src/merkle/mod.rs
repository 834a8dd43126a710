//! Membership of a secret leaf in a Merkle tree whose root is public.

mod circuit;
mod form;
mod layout;
mod wide;

pub use circuit::MerkleCircuit;
use halo2_axiom::halo2curves::ff::PrimeField;
pub use layout::{Layout, Shape};
use rand::Rng;
pub use wide::WideCircuit;

use crate::permutation::{Hash, InstanceError, Permutation, Ring};

/// A tree's hash and height.
#[derive(Clone, Debug)]
pub struct Tree<F> {
    permutation: Permutation<F>,
    depth: usize,
    domain_tag: F,
}

/// A leaf and, from the bottom up, where it and its ancestors stand among their siblings.
#[derive(Clone, Debug)]
pub struct Path<F> {
    /// The secret.
    pub leaf: F,
    /// For each level, the node's position and its siblings in order.
    pub levels: Vec<(usize, Vec<F>)>,
}

/// The advice cells of one level.
#[derive(Clone, Debug)]
pub struct LevelTrace<F> {
    /// The leaf, or the hash that the level below computed.
    pub node: F,
    /// The permutation's trace. Its first state is the children and the capacity.
    pub states: Vec<Vec<F>>,
}

impl<F: Copy> LevelTrace<F> {
    /// The hash of the children.
    pub fn parent(&self) -> F {
        self.states[self.states.len() - 1][0]
    }

    /// The same cells over another implementation of the field.
    pub fn map<G>(&self, convert: impl Fn(F) -> G) -> LevelTrace<G> {
        let state = |state: &Vec<F>| state.iter().copied().map(&convert).collect();
        LevelTrace { node: convert(self.node), states: self.states.iter().map(state).collect() }
    }
}

impl<F: PrimeField> Tree<F> {
    /// The shallowest tree with at least `2^log2_leaves` leaves.
    pub fn new(
        hash: Hash,
        arity: usize,
        alpha: u32,
        log2_leaves: u8,
    ) -> Result<Self, InstanceError> {
        if arity < 2 {
            return Err(InstanceError::Width(arity + 1));
        }
        let permutation = Permutation::new(hash, arity + 1, alpha)?;
        let depth = (f64::from(log2_leaves) / (arity as f64).log2()).ceil().max(1.0) as usize;
        Ok(Self { permutation, depth, domain_tag: F::from((1 << arity) - 1) })
    }

    /// A random leaf with random siblings, which is a path in some tree of this shape.
    pub fn random_path(&self, mut rng: impl Rng) -> Path<F> {
        let levels = (0..self.depth)
            .map(|_| {
                let siblings = (1..self.arity()).map(|_| F::random(&mut rng)).collect();
                (rng.gen_range(0..self.arity()), siblings)
            })
            .collect();
        Path { leaf: F::random(rng), levels }
    }
}

impl<F: Copy> Path<F> {
    /// The same path over another implementation of the field.
    pub fn map<G>(&self, convert: impl Fn(F) -> G) -> Path<G> {
        let level = |(position, siblings): &(usize, Vec<F>)| {
            (*position, siblings.iter().copied().map(&convert).collect())
        };
        Path { leaf: convert(self.leaf), levels: self.levels.iter().map(level).collect() }
    }
}

impl<F: Copy + Ring> Tree<F> {
    /// The same tree over another implementation of the field.
    pub fn map<G>(&self, convert: impl Fn(F) -> G) -> Tree<G> {
        let domain_tag = convert(self.domain_tag);
        Tree { permutation: self.permutation.map(convert), depth: self.depth, domain_tag }
    }

    /// The permutation that hashes a node's children.
    pub fn permutation(&self) -> &Permutation<F> {
        &self.permutation
    }

    /// The number of children of a node.
    pub fn arity(&self) -> usize {
        self.permutation.width() - 1
    }

    /// The number of hashes from a leaf to the root.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The degree of a circuit's gates, which it must declare: halo2-axiom silently caps the degree
    /// at 5, and then real proofs do not verify.
    pub fn degree(&self) -> usize {
        self.arity().max(self.permutation.alpha() as usize) + 1
    }

    /// Where the capacity is in the state: first in circomlib's Poseidon, and last in Poseidon2.
    pub fn capacity_lane(&self) -> usize {
        if self.permutation.hash() == Hash::Poseidon { 0 } else { self.arity() }
    }

    /// The capacity element: Poseidon's domain tag for a Merkle node with every child present.
    pub fn domain_tag(&self) -> F {
        self.domain_tag
    }

    /// Witness generation. The last level's [`parent`](LevelTrace::parent) is the root.
    pub fn trace(&self, path: &Path<F>) -> Vec<LevelTrace<F>> {
        let mut trace: Vec<LevelTrace<F>> = Vec::with_capacity(path.levels.len());
        for (position, siblings) in &path.levels {
            let node = trace.last().map_or(path.leaf, LevelTrace::parent);
            let mut input = siblings.clone();
            input.insert(*position, node);
            input.insert(self.capacity_lane(), self.domain_tag());
            trace.push(LevelTrace { node, states: self.permutation.trace(&input) });
        }
        trace
    }
}
