//! Membership proofs by fast-bn254's halo2 prover, which stock halo2's verifier checks.

use halo2_axiom::{
    SerdeFormat,
    halo2curves::{
        bn256::{Bn256, Fr, G1Affine},
        ff::PrimeField,
    },
    plonk::{Circuit, VerifyingKey},
    poly::{commitment::Params, kzg::commitment::ParamsKZG},
    transcript::{Blake2bWrite, Challenge255, TranscriptWriterBuffer},
};
use rand::rngs::OsRng;
use rayon::prelude::*;
use wasm_bindgen::prelude::*;
use zkgauge_bench_core::{BenchError, ProofSystem, Prover, TableShape};
use zkgauge_circuits::merkle::{Layout, LevelTrace, MerkleCircuit, Path, Shape, Tree, WideCircuit};
use zkgauge_fast_bn254::{self as fast, halo2, pool::in_pool};

/// A tree's shape, with the circuit that proves membership in it.
///
/// The hash is computed in fast-bn254's field. That is quicker, and deriving its constants in
/// halo2curves' field would link the 2 MiB table behind its `Fr::from`.
#[wasm_bindgen]
pub struct TunedStatement {
    pub(crate) tree: Tree<fast::Fr>,
    is_wide: bool,
}

#[wasm_bindgen]
impl TunedStatement {
    /// Derives the hash's constants.
    #[wasm_bindgen(constructor)]
    pub fn new(
        hash: &str,
        arity: usize,
        alpha: u32,
        log2_leaves: u8,
        is_wide: bool,
    ) -> Result<Self, JsError> {
        Ok(Self { tree: Tree::new(hash.parse()?, arity, alpha, log2_leaves)?, is_wide })
    }

    /// The circuit's place in its table.
    pub fn shape(&self) -> TableShape {
        let tree = self.tree.map(|element| element.to_stock());
        let Shape { k, rows, rows_left, columns, degree } = match self.is_wide {
            true => WideCircuit::blank(&tree).shape(),
            false => MerkleCircuit::blank(&tree).shape(),
        };
        TableShape { k, rows, rows_left, columns, degree }
    }

    /// Generates keys, and picks a secret leaf.
    #[wasm_bindgen(js_name = generateKeys)]
    pub fn generate_keys(&self, parameters: &[u8]) -> Result<Prover, JsError> {
        Ok(match self.is_wide {
            true => rayon::scope(|_| TunedProver::<WideCircuit<Fr>>::new(&self.tree, parameters))?
                .into(),
            false => {
                rayon::scope(|_| TunedProver::<MerkleCircuit<Fr>>::new(&self.tree, parameters))?
                    .into()
            }
        })
    }
}

/// What the two layouts of the membership circuit have in common.
pub trait Membership: Circuit<Fr, Config: Send + Sync> + Sized {
    fn without_witness(tree: &Tree<Fr>) -> Self;
    fn with_witness(tree: &Tree<Fr>, trace: Vec<LevelTrace<Fr>>) -> Self;
}

impl Membership for MerkleCircuit<Fr> {
    fn without_witness(tree: &Tree<Fr>) -> Self {
        Self::blank(tree)
    }

    fn with_witness(tree: &Tree<Fr>, trace: Vec<LevelTrace<Fr>>) -> Self {
        Self::new(tree, trace)
    }
}

impl Membership for WideCircuit<Fr> {
    fn without_witness(tree: &Tree<Fr>) -> Self {
        Self::blank(tree)
    }

    fn with_witness(tree: &Tree<Fr>, trace: Vec<LevelTrace<Fr>>) -> Self {
        Self::new(tree, &trace)
    }
}

pub struct TunedProver<C: Membership> {
    tree: Tree<fast::Fr>,
    stock_tree: Tree<Fr>,
    parameters: ParamsKZG<Bn256>,
    pub key: VerifyingKey<G1Affine>,
    prover: halo2::Prover<C>,
    pub path: Path<fast::Fr>,
    pub root: Fr,
}

impl<C: Membership> TunedProver<C> {
    pub fn new(tree: &Tree<fast::Fr>, mut bytes: &[u8]) -> Result<Self, BenchError> {
        let damaged = |cause| BenchError::Library(format!("the parameters are damaged: {cause}"));
        if bytes.first_chunk().is_some_and(|k| u32::from_le_bytes(*k) > Fr::S) {
            return Err(damaged("no table has so many rows".into()));
        }
        // halo2's own `read` panics if the bytes are cut short.
        let parameters = ParamsKZG::read_custom(&mut bytes, SerdeFormat::RawBytes)
            .map_err(|cause| damaged(cause.to_string()))?;
        let stock_tree = tree.map(|element| element.to_stock());
        let blank = C::without_witness(&stock_tree);
        let (prover, key) =
            halo2::Prover::with_new_keys(&parameters, &blank, false).map_err(refusal)?;
        let path = tree.random_path(OsRng);
        let root = tree.trace(&path)[tree.depth() - 1].parent().to_stock();
        Ok(Self { tree: tree.clone(), stock_tree, parameters, key, prover, path, root })
    }
}

impl<C: Membership> ProofSystem for TunedProver<C> {
    fn prove(&self) -> Result<Vec<u8>, BenchError> {
        in_pool(|| {
            let trace = self.tree.trace(&self.path);
            let trace = trace.par_iter().map(|level| level.map(|cell| cell.to_stock())).collect();
            let circuit = C::with_witness(&self.stock_tree, trace);
            let mut transcript = Blake2bWrite::<_, _, Challenge255<_>>::init(Vec::new());
            let proved =
                self.prover.create_proof(&[circuit], &[&[&[self.root]]], OsRng, &mut transcript);
            proved.map(|()| transcript.finalize()).map_err(refusal)
        })
    }

    fn verify(&self, proof: &[u8]) -> Result<(), BenchError> {
        zkgauge_halo2_kzg::verify(&self.parameters, &self.key, proof, &[self.root])
            .map_err(BenchError::library)
    }

    /// The size that stock's proving key has in its raw format. This prover never builds that key.
    fn key_bytes(&self) -> Option<usize> {
        let columns =
            self.key.fixed_commitments().len() + self.key.permutation().commitments().len();
        // Each column is there in two forms, in four lists, and three more polynomials mark rows.
        // A length comes before each polynomial and each list.
        let polynomial = size_of::<u32>() + self.parameters.n() as usize * size_of::<Fr>();
        let own = (2 * columns + 3) * polynomial + 4 * size_of::<u32>();
        Some(self.key.to_bytes(SerdeFormat::RawBytes).len() + own)
    }
}

fn refusal(error: halo2::Error) -> BenchError {
    BenchError::Library(error.to_string())
}
