//! The tuned prover's keys and proofs, against stock halo2's keys and its verifier.

use halo2_axiom::{
    SerdeFormat,
    halo2curves::{bn256::Fr, ff::Field},
    plonk::keygen_pk2,
    poly::commitment::Params,
};
use zkgauge_bench_core::ProofSystem;
use zkgauge_circuits::merkle::{MerkleCircuit, Tree, WideCircuit};
use zkgauge_fast_bn254::{self as fast, halo2};
use zkgauge_halo2_kzg::{insecure_parameters, verify};

use crate::merkle::{Membership, TunedProver, TunedStatement};

fn tree_and_parameters(arity: usize, log2_leaves: u8, is_wide: bool) -> (Tree<fast::Fr>, Vec<u8>) {
    let statement = TunedStatement::new("poseidon2", arity, 7, log2_leaves, is_wide).unwrap();
    let mut bytes = Vec::new();
    insecure_parameters(statement.shape().k).write(&mut bytes).unwrap();
    (statement.tree, bytes)
}

fn assert_stock_accepts<C: Membership>((tree, bytes): (Tree<fast::Fr>, Vec<u8>)) {
    let parameters = Params::read(&mut &bytes[..]).unwrap();
    let blank = C::without_witness(&tree.map(|element| element.to_stock()));
    let key = keygen_pk2(&parameters, &blank, false).unwrap();
    let mut prover = TunedProver::<C>::new(&tree, &bytes).unwrap();
    let key_bytes = key.to_bytes(SerdeFormat::RawBytes);
    let own_key = halo2::keygen_pk2(&parameters, &blank, false).unwrap();
    assert!(own_key.to_bytes(SerdeFormat::RawBytes) == key_bytes);
    assert_eq!(prover.key.transcript_repr(), key.get_vk().transcript_repr());
    assert_eq!(prover.key_bytes(), Some(key_bytes.len()));
    let domains = [&prover.key, key.get_vk()].map(|key| {
        let mut domain = key.get_domain().clone();
        let mut transforms: Vec<_> = domain.fft_data.drain().collect();
        transforms.sort_by_key(|(size, _)| *size);
        format!("{domain:?} {transforms:?}")
    });
    assert!(domains[0] == domains[1], "a key's bytes do not hold its domain");

    let proof = prover.prove().unwrap();
    verify(&parameters, key.get_vk(), &proof, &[prover.root]).unwrap();
    prover.verify(&proof).unwrap();
    assert_ne!(proof[..32], prover.prove().unwrap()[..32], "the witness is not blinded");

    prover.path.leaf += fast::Fr::ONE;
    assert!(prover.verify(&prover.prove().unwrap()).is_err());
    prover.root += Fr::ONE;
    assert!(prover.verify(&proof).is_err());
}

#[test]
fn the_stock_circuit() {
    assert_stock_accepts::<MerkleCircuit<Fr>>(tree_and_parameters(7, 8, false));
}

#[test]
fn the_wide_circuit() {
    assert_stock_accepts::<WideCircuit<Fr>>(tree_and_parameters(3, 36, true));
}

#[test]
fn damaged_parameters_are_refused() {
    let (tree, sound) = tree_and_parameters(3, 36, true);
    let refusal =
        |bytes: &[u8]| TunedProver::<WideCircuit<Fr>>::new(&tree, bytes).err().unwrap().to_string();
    let (monomial, lagrange, in_g2) = (100, sound.len() - 300, sound.len() - 100);
    let off_the_curve = [monomial, lagrange, in_g2].map(|at| (at, "off the curve"));
    for (at, cause) in off_the_curve.into_iter().chain([(1, "so many rows")]) {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        assert!(refusal(&bytes).contains(cause), "{}", refusal(&bytes));
    }
    assert!(refusal(&sound[..sound.len() - 1]).starts_with("the parameters are damaged"));
}
