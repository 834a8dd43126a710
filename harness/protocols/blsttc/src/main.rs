//! blsttc's threshold BLS. A size is the number of shares that make a signature.

use blsttc::{PublicKeySet, SecretKeySet, Signature, SignatureShare};
use zkgauge_bench_core::arithmetic::seeded;
use zkgauge_harness::{
    schemes::{checking, making},
    suite::Suite,
};

const MESSAGE: [u8; 32] = [7; 32];

fn dealt(shares: usize) -> (SecretKeySet, PublicKeySet) {
    // blsttc's threshold is the most shares that cannot sign.
    let secrets = SecretKeySet::random(shares - 1, &mut seeded(shares));
    let keys = secrets.public_keys();
    (secrets, keys)
}

fn main() {
    Suite::default()
        .on("bls12_381")
        .add("threshold_bls_sign", |_| {
            let (secrets, keys) = dealt(3);
            making(
                secrets.secret_key_share(0),
                |secret| secret.sign(MESSAGE).to_bytes(),
                move |_, &bytes| {
                    SignatureShare::from_bytes(bytes)
                        .is_ok_and(|share| keys.public_key_share(0).verify(&share, MESSAGE))
                },
            )
        })
        .add("threshold_bls_verify_share", |_| {
            let (secrets, keys) = dealt(3);
            let key = keys.public_key_share(0);
            let shares = [0, 1].map(|i| secrets.secret_key_share(i).sign(MESSAGE).to_bytes());
            checking(shares, move |&bytes| {
                SignatureShare::from_bytes(bytes).is_ok_and(|share| key.verify(&share, MESSAGE))
            })
        })
        .add("threshold_bls_combine", |count| {
            let (secrets, keys) = dealt(count);
            let shares =
                Vec::from_iter((0..count).map(|i| secrets.secret_key_share(i).sign(MESSAGE)));
            making(
                (keys, shares),
                |(keys, shares)| {
                    keys.combine_signatures(shares.iter().enumerate())
                        .expect("they are enough")
                        .to_bytes()
                },
                |(keys, _), &bytes| {
                    Signature::from_bytes(bytes)
                        .is_ok_and(|read| keys.public_key().verify(&read, MESSAGE))
                },
            )
        })
        .main();
}
