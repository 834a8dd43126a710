//! bbs_plus's BBS signatures, with the proof of the CFRG's draft. A size is the number of messages,
//! which are scalars already. The generators are made ahead, and no point of G2 is prepared ahead.

use std::collections::BTreeMap;

use ark_bls12_381::{Bls12_381, Fr};
use ark_ff::UniformRand;
use bbs_plus::{
    prelude::{KeypairG2, Signature23G1, SignatureParams23G1},
    proof_23_cdl::{PoKOfSignature23G1Proof, PoKOfSignature23G1Protocol},
};
use dock_crypto_utils::signature::MessageOrBlinding::{BlindMessageRandomly, RevealMessage};
use schnorr_pok::compute_random_oracle_challenge;
use zkgauge_bench_core::arithmetic::seeded;
use zkgauge_harness::{
    schemes::{checking, making},
    suite::Suite,
};

type Signature = Signature23G1<Bls12_381>;
type Proof = PoKOfSignature23G1Proof<Bls12_381>;

struct Credential {
    generators: SignatureParams23G1<Bls12_381>,
    keys: KeypairG2<Bls12_381>,
    messages: Vec<Fr>,
    disclosed: BTreeMap<usize, Fr>,
}

fn challenge(transcript: &[u8]) -> Fr {
    compute_random_oracle_challenge::<Fr, sha2::Sha256>(transcript)
}

impl Credential {
    fn new(count: usize, disclosed: usize) -> Self {
        let rng = &mut seeded(count);
        let generators = SignatureParams23G1::generate_using_rng(rng, count as u32);
        let keys = KeypairG2::generate_using_rng_and_bbs23_params(rng, &generators);
        let messages = Vec::from_iter((0..count).map(|_| Fr::rand(rng)));
        let disclosed = messages.iter().copied().enumerate().take(disclosed).collect();
        Self { generators, keys, messages, disclosed }
    }

    fn sign(&self) -> Signature {
        Signature::new(&mut seeded(1), &self.messages, &self.keys.secret_key, &self.generators)
            .expect("there is a generator for each message")
    }

    /// A signature, and a forgery with another exponent.
    fn signatures(&self) -> [Signature; 2] {
        let (honest, mut forged) = (self.sign(), self.sign());
        forged.e += Fr::from(1);
        [honest, forged]
    }

    fn verify(&self, signature: &Signature) -> bool {
        signature
            .verify(&self.messages, self.keys.public_key.clone(), self.generators.clone())
            .is_ok()
    }

    fn prove(&self, signature: &Signature) -> Proof {
        let Self { generators, messages, disclosed, .. } = self;
        let shown = messages.iter().enumerate().map(|(i, message)| {
            if disclosed.contains_key(&i) {
                RevealMessage(message)
            } else {
                BlindMessageRandomly(message)
            }
        });
        let prover = PoKOfSignature23G1Protocol::init(&mut seeded(2), signature, generators, shown)
            .expect("there is a generator for each message");
        let mut transcript = Vec::new();
        prover
            .challenge_contribution(disclosed, generators, &mut transcript)
            .expect("it is written");
        prover.gen_proof(&challenge(&transcript)).expect("it proves")
    }

    fn verify_proof(&self, proof: &Proof) -> bool {
        let Self { generators, keys, disclosed, .. } = self;
        let mut transcript = Vec::new();
        proof
            .challenge_contribution(disclosed, generators, &mut transcript)
            .expect("it is written");
        proof
            .verify(disclosed, &challenge(&transcript), keys.public_key.clone(), generators.clone())
            .is_ok()
    }
}

fn main() {
    let suite = &mut Suite::default();
    suite
        .on("bls12_381")
        .add("bbs_sign", |count| {
            making(Credential::new(count, 0), Credential::sign, Credential::verify)
        })
        .add("bbs_verify", |count| {
            let credential = Credential::new(count, 0);
            checking(credential.signatures(), move |signature| credential.verify(signature))
        });
    for shown in [2, 8] {
        suite
            .add_with(&format!("bbs_prove/disclosed={shown}"), |count, [disclosed]| {
                let credential = Credential::new(count, disclosed);
                let signature = credential.sign();
                making(credential, move |of| of.prove(&signature), Credential::verify_proof)
            })
            .add_with(&format!("bbs_verify_proof/disclosed={shown}"), |count, [disclosed]| {
                let credential = Credential::new(count, disclosed);
                let proofs = credential.signatures().map(|signature| credential.prove(&signature));
                checking(proofs, move |proof| credential.verify_proof(proof))
            });
    }
    suite.main();
}
