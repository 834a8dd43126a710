//! The benchmarks that only the harness has. The others are the browser's, in `wasm/bench/core`.

use std::hint::black_box;

use num_bigint::BigUint;
use rand::RngCore;
use zkgauge_bench_core::{
    Benchmark,
    arithmetic::{Points, Scalars, pairing::multiples, random_scalars, repeated, require, seeded},
};

pub type Hash<const BYTES: usize = 32> = fn(&[u8]) -> [u8; BYTES];

/// The domain separation tag of every hash to a curve.
pub const DOMAIN: &str = "zkgauge";
const OPERANDS: usize = 16;

/// A loop over the library's multiplication and addition.
pub fn inner_product<L: Scalars>(size: usize) -> Box<dyn Benchmark> {
    let rng = &mut seeded(size);
    let (left, right) = (random_scalars::<L>(size, rng), random_scalars::<L>(size, rng));
    let products = left.iter().zip(&right).map(|(&a, &b)| L::to_integer(a) * L::to_integer(b));
    let expected = products.sum::<BigUint>() % (L::to_integer(L::small(0) - L::small(1)) + 1u32);
    repeated(
        move || black_box(&left).iter().zip(&right).fold(L::small(0), |sum, (&a, &b)| sum + a * b),
        move |&sum| {
            require(L::to_integer(sum) == expected, "it differs from big-integer arithmetic")
        },
    )
}

pub fn batch_inversion<L: Scalars>(
    size: usize,
    invert: fn(&[L::Scalar]) -> Vec<L::Scalar>,
) -> Box<dyn Benchmark> {
    let mut values = random_scalars::<L>(size, &mut seeded(size));
    // Among millions of elements of a 31-bit field, one may well be zero.
    values.iter_mut().filter(|value| **value == L::small(0)).for_each(|zero| *zero = L::small(1));
    let input = values.clone();
    repeated(
        move || invert(black_box(&input)),
        move |inverses| {
            let are_inverses = values.iter().zip(inverses).all(|(&a, &b)| a * b == L::small(1));
            require(inverses.len() == size && are_inverses, "they are not the inverses")
        },
    )
}

/// For a function that copies its input and inverts that in place.
pub fn on_a_copy<F: Copy, T>(values: &[F], change: impl Fn(&mut [F]) -> T) -> Vec<F> {
    let mut copy = values.to_vec();
    change(&mut copy);
    copy
}

/// Many multiples of the generator, with any table that the library builds for them.
pub fn fixed_base<L: Points<Base: PartialEq>>(
    size: usize,
    multiply: fn(&[L::Scalar]) -> Vec<L::Base>,
) -> Box<dyn Benchmark> {
    let scalars = random_scalars::<L>(size, &mut seeded(size));
    let step = size.div_ceil(OPERANDS);
    let expected = multiples::<L>(&Vec::from_iter(scalars.iter().copied().step_by(step)));
    repeated(
        move || multiply(black_box(&scalars)),
        move |points| {
            let agrees = points.len() == size && points.iter().step_by(step).eq(&expected);
            require(agrees, "they differ from single multiplications")
        },
    )
}

pub fn subgroup_check<L: Points>(test: fn(&L::Base) -> bool) -> Box<dyn Benchmark> {
    let (points, mut turn) = (multiples::<L>(&random_scalars::<L>(OPERANDS, &mut seeded(1))), 0);
    repeated(
        move || {
            turn += 1;
            test(black_box(&points[turn % OPERANDS]))
        },
        |&is_member| require(is_member, "a multiple of the generator was refused"),
    )
}

/// Of a 32-byte message. The result must have the group's order: `(r − 1)·P + P` is the identity.
pub fn hash_to_curve<L: Points>(hash: fn(&[u8]) -> L::Point) -> Box<dyn Benchmark> {
    let (mut rng, mut message) = (seeded(1), [0; 32]);
    repeated(
        move || {
            rng.fill_bytes(&mut message);
            hash(&message)
        },
        |&point| {
            let identity = L::generator() * L::small(0);
            let has_order = point * (L::small(0) - L::small(1)) + point == identity;
            require(has_order && point != identity, "it is not a point of the group")
        },
    )
}

pub fn hash<const BYTES: usize>(
    size: usize,
    hash: Hash<BYTES>,
    oracle: Hash<BYTES>,
) -> Box<dyn Benchmark> {
    let mut message = vec![0; size];
    seeded(size).fill_bytes(&mut message);
    let expected = oracle(&message);
    repeated(
        move || hash(black_box(&message)),
        move |digest| require(*digest == expected, "it differs from a second implementation"),
    )
}

/// BLAKE3 a byte at a time, which takes none of the paths that hash chunks in parallel.
#[cfg(feature = "blake3")]
pub fn blake3_bytewise(message: &[u8]) -> [u8; 32] {
    let mut hasher = blake3::Hasher::new();
    for byte in message.chunks(1) {
        hasher.update(byte);
    }
    hasher.finalize().into()
}
