//! blst's BLS signatures on one thread, in both of the standard's variants. Keys are taken as
//! validated, and a verifier reads its signature from bytes.

use blst::BLST_ERROR::BLST_SUCCESS;
use zkgauge_harness::{
    bodies::DOMAIN,
    schemes::{checking, making, messages},
    suite::Suite,
};

const TAG: &[u8] = DOMAIN.as_bytes();

/// blst has a module for each variant, and no trait that they share.
macro_rules! variant {
    ($name:ident, $group:literal) => {
        fn $name(suite: &mut Suite) {
            use blst::$name::{AggregateSignature, PublicKey, SecretKey, Signature};

            fn secret(seed: &[u8]) -> SecretKey {
                SecretKey::key_gen(seed, &[]).expect("a seed has 32 bytes")
            }

            /// A key for each message, and its signature.
            fn signed(texts: &[Vec<u8>]) -> (Vec<PublicKey>, Vec<Signature>) {
                let keys = messages(texts.len(), 32).into_iter().map(|seed| secret(&seed));
                keys.zip(texts)
                    .map(|(key, text)| (key.sk_to_pk(), key.sign(text, TAG, &[])))
                    .unzip()
            }

            fn aggregate(signatures: &[Signature]) -> Vec<u8> {
                let sum = AggregateSignature::aggregate(&Vec::from_iter(signatures), false);
                sum.expect("there are some").to_signature().compress().to_vec()
            }

            /// The aggregate, and a forgery that has the first signature once more.
            fn aggregates(signatures: &[Signature]) -> [Vec<u8>; 2] {
                [aggregate(signatures), aggregate(&[signatures, &signatures[..1]].concat())]
            }

            fn verify(bytes: &[u8], texts: &[Vec<u8>], keys: &[PublicKey]) -> bool {
                let texts = Vec::from_iter(texts.iter().map(Vec::as_slice));
                Signature::uncompress(bytes).is_ok_and(|signature| {
                    signature.aggregate_verify(true, &texts, TAG, &Vec::from_iter(keys), false)
                        == BLST_SUCCESS
                })
            }

            let named = |recipe: &str| format!("{recipe}/signature={}", $group);
            let verifying = |signers| {
                let texts = messages(signers, 32);
                let (keys, signatures) = signed(&texts);
                checking(aggregates(&signatures), move |bytes| verify(bytes, &texts, &keys))
            };
            suite
                .add(&named("bls_sign"), |_| {
                    let texts = messages(1, 32);
                    making(
                        (secret(&texts[0]), texts),
                        |(key, texts)| key.sign(&texts[0], TAG, &[]).compress(),
                        |(key, texts), bytes| verify(bytes, texts, &[key.sk_to_pk()]),
                    )
                })
                .add(&named("bls_verify"), verifying)
                .add(&named("bls_aggregate"), |signers| {
                    let texts = messages(signers, 32);
                    making(
                        (signed(&texts), texts),
                        |((_, signatures), _)| aggregate(signatures),
                        |((keys, _), texts), bytes| verify(bytes, texts, keys),
                    )
                })
                .add(&named("bls_aggregate_verify"), verifying)
                .add(&named("bls_multisig_verify"), |signers| {
                    let text = messages(1, 32).remove(0);
                    let (keys, signatures) = signed(&vec![text.clone(); signers]);
                    checking(aggregates(&signatures), move |bytes| {
                        Signature::uncompress(bytes).is_ok_and(|signature| {
                            signature.fast_aggregate_verify(
                                true,
                                &text,
                                TAG,
                                &Vec::from_iter(&keys),
                            ) == BLST_SUCCESS
                        })
                    })
                });
        }
    };
}

variant!(min_pk, "g2");
variant!(min_sig, "g1");

fn main() {
    let suite = &mut Suite::default();
    min_pk(suite.on("bls12_381"));
    min_sig(suite);
    suite.main();
}
