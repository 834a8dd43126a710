//! arkworks, with its `parallel` and `asm` features.

mod tables;
mod transforms;

use std::marker::PhantomData;

use ark_ec::{
    AdditiveGroup, CurveGroup, PrimeGroup,
    hashing::{
        HashToCurve,
        curve_maps::{
            elligator2::Elligator2Map,
            wb::{WBConfig, WBMap},
        },
        map_to_curve_hasher::{MapToCurve, MapToCurveBasedHasher},
    },
    pairing::Pairing,
    scalar_mul::ScalarMul,
    short_weierstrass::Projective,
};
use ark_ed_on_bls12_381_bandersnatch::{BandersnatchConfig, EdwardsProjective as Bandersnatch};
use ark_ff::{Field, PrimeField, UniformRand, batch_inversion, field_hashers::DefaultFieldHasher};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::{CanonicalDeserialize, Valid};
use num_bigint::BigUint;
use rand_chacha::ChaCha20Rng;
use sha2::{Digest, Sha256};
use zkgauge_ark_sumcheck as sumcheck;
use zkgauge_bench_core::arithmetic::{Fft, Msm, Points, Scalars, field};
use zkgauge_harness::{
    bodies::{DOMAIN, fixed_base, on_a_copy},
    suite::Suite,
};

struct Ark<G>(PhantomData<G>);

impl<G: CurveGroup> Scalars for Ark<G> {
    type Scalar = G::ScalarField;

    fn small(value: u32) -> Self::Scalar {
        value.into()
    }

    fn random_scalar(rng: &mut ChaCha20Rng) -> Self::Scalar {
        UniformRand::rand(rng)
    }

    fn to_integer(scalar: Self::Scalar) -> BigUint {
        scalar.into()
    }

    fn invert(scalar: Self::Scalar) -> Self::Scalar {
        scalar.inverse().expect("operands are not zero")
    }
}

/// The field of a curve's coordinates.
struct Base<F>(PhantomData<F>);

impl<F: PrimeField> Scalars for Base<F> {
    type Scalar = F;

    fn small(value: u32) -> F {
        value.into()
    }

    fn random_scalar(rng: &mut ChaCha20Rng) -> F {
        F::rand(rng)
    }

    fn to_integer(element: F) -> BigUint {
        element.into()
    }

    fn invert(element: F) -> F {
        element.inverse().expect("operands are not zero")
    }
}

impl<G: CurveGroup> Points for Ark<G> {
    type Point = G;
    type Base = G::Affine;

    fn generator() -> G {
        G::generator()
    }

    fn to_bases(points: &[G]) -> Vec<G::Affine> {
        G::normalize_batch(points)
    }
}

impl<G: CurveGroup> Msm for Ark<G> {
    fn msm(bases: &[G::Affine], scalars: &[G::ScalarField]) -> G {
        G::msm_unchecked(bases, scalars)
    }
}

impl<G: CurveGroup> Fft for Ark<G> {
    type Domain = Radix2EvaluationDomain<G::ScalarField>;

    fn domain(size: usize) -> (Self::Domain, Self::Scalar) {
        let domain = Self::Domain::new(size).expect("sizes are within the two-adicity");
        (domain, domain.group_gen())
    }

    fn fft(domain: &Self::Domain, values: &mut Vec<Self::Scalar>) {
        domain.fft_in_place(values);
    }
}

fn group<'a, G: CurveGroup>(suite: &'a mut Suite, name: &str) -> &'a mut Suite {
    // What deserialising checks: that the point is on the curve, and in the subgroup.
    let is_valid = |point: &G::Affine| point.check().is_ok();
    let compress = |point: &G| {
        let mut bytes = Vec::with_capacity(point.compressed_size());
        point.serialize_compressed(&mut bytes).expect("a vector takes any bytes");
        bytes
    };
    let decompress =
        |bytes: &Vec<u8>| G::Affine::deserialize_compressed(&bytes[..]).ok().map(G::from);
    suite
        .group::<Ark<G>>(name)
        .msm::<Ark<G>>(name)
        .subgroup_check::<Ark<G>>(name, is_valid)
        .rest_of_group::<Ark<G>>(name, |point| point.double(), |point, base| point + base)
        .encoding::<Ark<G>, _>(name, compress, decompress)
}

fn curve<G: CurveGroup>(suite: &mut Suite) -> &mut Suite {
    type Fq<G> = Base<<<G as CurveGroup>::BaseField as Field>::BasePrimeField>;
    group::<G>(suite, "G1")
        .field::<Ark<G>>(|a| a.square())
        .batch_inversion::<Ark<G>>(|values| on_a_copy(values, batch_inversion))
        .rest_of_field::<Ark<G>>(|a| -a, |a| a.double(), |a| a.sqrt())
        .add("add_fq", |_| field::add::<Fq<G>>())
        .add("mul_fq", |_| field::multiply::<Fq<G>>())
        .add("invert_fq", |_| field::invert::<Fq<G>>())
        .fft::<Ark<G>>()
        .add("coset_fft", transforms::on_coset::<G>)
        .hash("sha256_bytes", |message| Sha256::digest(message).into(), hmac_sha256::Hash::hash)
}

fn pairing_curve<E: Pairing>(suite: &mut Suite) -> &mut Suite {
    group::<E::G2>(curve::<E::G1>(suite), "G2")
        .pairings::<Ark<E::G1>, Ark<E::G2>, _>(|p, q| {
            E::multi_pairing(p.iter().copied(), q.iter().copied())
        })
        .target::<Ark<E::G1>, Ark<E::G2>, _, _>(
            |&p, &q| E::miller_loop(p, q),
            |&looped| E::final_exponentiation(looped).expect("a Miller loop's value is not zero"),
        )
        .add("fft_G1", transforms::of_points::<E::G1>)
}

/// What sumcheck provers and multilinear commitments need besides.
fn multilinear<E: Pairing>(suite: &mut Suite) -> &mut Suite {
    suite
        .small_msm::<Ark<E::G1>>()
        .add("fixed_msm_G1", |size| {
            fixed_base::<Ark<E::G1>>(size, |scalars| E::G1::generator().batch_mul(scalars))
        })
        .add("bind", tables::bind::<E::G1>)
        .add_with("lde", tables::extension::<E::G1>)
        .add_with("merkle_commit", tables::commitment::<E::G1>)
}

fn hash<G: CurveGroup, Map: MapToCurve<G>>(message: &[u8]) -> G {
    let hasher =
        MapToCurveBasedHasher::<G, DefaultFieldHasher<Sha256>, Map>::new(DOMAIN.as_bytes());
    hasher.and_then(|hasher| hasher.hash(message)).expect("the map is defined everywhere").into()
}

fn hashes<G1: WBConfig, G2: WBConfig>(suite: &mut Suite) {
    suite
        .hash_to_curve::<Ark<Projective<G1>>>("G1", hash::<_, WBMap<G1>>)
        .hash_to_curve::<Ark<Projective<G2>>>("G2", hash::<_, WBMap<G2>>);
}

fn main() {
    let suite = &mut Suite::default();
    pairing_curve::<ark_bn254::Bn254>(suite.on("bn254"));
    multilinear::<ark_bn254::Bn254>(suite)
        .add_with("sumcheck", |size, [degree]| sumcheck::prepare::<sumcheck::Bn254>(size, degree));
    pairing_curve::<ark_bls12_381::Bls12_381>(suite.on("bls12_381"));
    multilinear::<ark_bls12_381::Bls12_381>(suite).add_with("sumcheck", |size, [degree]| {
        sumcheck::prepare::<sumcheck::Bls12_381>(size, degree)
    });
    hashes::<ark_bls12_381::g1::Config, ark_bls12_381::g2::Config>(suite);
    pairing_curve::<ark_bls12_377::Bls12_377>(suite.on("bls12_377"));
    hashes::<ark_bls12_377::g1::Config, ark_bls12_377::g2::Config>(suite);
    pairing_curve::<ark_bw6_761::BW6_761>(suite.on("BW6_761"));
    pairing_curve::<ark_cp6_782::CP6_782>(suite.on("CP6_782"));
    pairing_curve::<ark_mnt4_298::MNT4_298>(suite.on("MNT4_298"));
    pairing_curve::<ark_mnt6_298::MNT6_298>(suite.on("MNT6_298"));
    curve::<ark_curve25519::EdwardsProjective>(suite.on("curve25519"));
    curve::<ark_ed_on_bls12_381::EdwardsProjective>(suite.on("jubjub"));
    curve::<ark_grumpkin::Projective>(suite.on("grumpkin"));
    curve::<ark_pallas::Projective>(suite.on("pallas"));
    curve::<ark_vesta::Projective>(suite.on("vesta"));
    curve::<ark_secp256k1::Projective>(suite.on("secp256k1"));
    curve::<ark_secp256r1::Projective>(suite.on("p256"));
    curve::<Bandersnatch>(suite.on("bandersnatch"))
        .hash_to_curve::<Ark<Bandersnatch>>("G1", hash::<_, Elligator2Map<BandersnatchConfig>>);
    suite.main();
}
