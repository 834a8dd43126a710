//! Ed25519. A size is the bytes of one message, or the signatures of a batch of 32-byte messages.

use ed25519_dalek::{Signer, SigningKey, Verifier, verify_batch};
use zkgauge_harness::{
    schemes::{checking, making, messages},
    suite::Suite,
};

fn secret(seed: &[u8]) -> SigningKey {
    seed.try_into().expect("a seed has 32 bytes")
}

fn signer(bytes: usize) -> (SigningKey, Vec<u8>) {
    (secret(&[7; 32]), messages(1, bytes).remove(0))
}

fn main() {
    Suite::default()
        .on("curve25519")
        .add("schnorr_sign", |bytes| {
            making(
                signer(bytes),
                |(key, text)| key.sign(text),
                |(key, text), signature| key.verify(text, signature).is_ok(),
            )
        })
        .add("schnorr_verify", |bytes| {
            let (secret, text) = signer(bytes);
            let key = secret.verifying_key();
            let signatures = [secret.sign(&text), secret.sign(b"another message")];
            checking(signatures, move |signature| key.verify(&text, signature).is_ok())
        })
        .add("schnorr_batch_verify", |count| {
            let texts = messages(count, 32);
            let sign = |text: &Vec<u8>| (secret(text).verifying_key(), secret(text).sign(text));
            let (keys, honest): (Vec<_>, Vec<_>) = texts.iter().map(sign).unzip();
            let mut forged = honest.clone();
            forged.swap(0, 1);
            checking([honest, forged], move |signatures| {
                let texts = Vec::from_iter(texts.iter().map(Vec::as_slice));
                verify_batch(&texts, signatures, &keys).is_ok()
            })
        })
        .main();
}
