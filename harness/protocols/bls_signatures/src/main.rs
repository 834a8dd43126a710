//! Filecoin's bls-signatures on blstrs, on one thread. A verifier reads its signature from bytes.

use bls_signatures::{PrivateKey, PublicKey, Serialize, Signature, verify_messages};
use zkgauge_harness::{
    schemes::{checking, making, messages},
    suite::Suite,
};

/// Each signer has a message of its own.
struct Signers {
    texts: Vec<Vec<u8>>,
    secrets: Vec<PrivateKey>,
    keys: Vec<PublicKey>,
    signatures: Vec<Signature>,
}

impl Signers {
    fn new(count: usize) -> Self {
        let texts = messages(count, 32);
        let secrets = Vec::from_iter(texts.iter().map(PrivateKey::new));
        Self {
            keys: secrets.iter().map(PrivateKey::public_key).collect(),
            signatures: secrets.iter().zip(&texts).map(|(key, text)| key.sign(text)).collect(),
            secrets,
            texts,
        }
    }

    fn verify(&self, bytes: &[u8]) -> bool {
        let texts = Vec::from_iter(self.texts.iter().map(Vec::as_slice));
        Signature::from_bytes(bytes).is_ok_and(|read| verify_messages(&read, &texts, &self.keys))
    }
}

fn aggregate(signatures: &[Signature]) -> Vec<u8> {
    bls_signatures::aggregate(signatures).expect("there are some").as_bytes()
}

fn main() {
    let verifying = |count| {
        let signers = Signers::new(count);
        let forged = signers.secrets[0].sign("another message").as_bytes();
        checking([aggregate(&signers.signatures), forged], move |bytes| signers.verify(bytes))
    };
    Suite::default()
        .on("bls12_381")
        .add("bls_sign", |_| {
            let sign = |of: &Signers| of.secrets[0].sign(&of.texts[0]).as_bytes();
            making(Signers::new(1), sign, |of, bytes| of.verify(bytes))
        })
        .add("bls_verify", verifying)
        .add("bls_aggregate", |count| {
            making(
                Signers::new(count),
                |of| aggregate(&of.signatures),
                |of, bytes| of.verify(bytes),
            )
        })
        .add("bls_aggregate_verify", verifying)
        .main();
}
