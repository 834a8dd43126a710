//! curve25519-dalek's ristretto255.

use curve25519_dalek::{RistrettoPoint as G, Scalar, traits::VartimeMultiscalarMul};
use sha2::{Digest, Sha256, Sha512};
use zkgauge_bench_core::arithmetic::Msm;
use zkgauge_harness::{ff_family, suite::Suite};

ff_family!(Ff, projective);

impl Msm for Ff<G> {
    fn msm(bases: &[G], scalars: &[Scalar]) -> G {
        G::vartime_multiscalar_mul(scalars, bases)
    }
}

fn main() {
    let suite = &mut Suite::default();
    Ff::<G>::basics(suite.on("curve25519"))
        .msm::<Ff<G>>("G1")
        .hash_to_curve::<Ff<G>>("G1", G::hash_from_bytes::<Sha512>)
        .encoding::<Ff<G>, _>("G1", G::compress, |bytes| bytes.decompress())
        .on_points::<Ff<G>>("mul_base_G1", |of| G::mul_base(&of.log_p), |a, _| a)
        .on_points::<Ff<G>>(
            "mul_double_base_G1",
            |of| G::vartime_double_scalar_mul_basepoint(&of.log_q, &of.p, &of.log_p),
            |a, b| a * b + a,
        )
        .hash("sha256_bytes", |message| Sha256::digest(message).into(), hmac_sha256::Hash::hash)
        .hash(
            "sha512_bytes",
            |message| Sha512::digest(message).into(),
            |message| hmac_sha512::Hash::hash(message),
        );
    suite.main();
}
