use ark_ff::{PrimeField as ArkField, UniformRand};
use halo2_axiom::halo2curves::ff::Field;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::{
    Fq2,
    field::{Four, FourPairs, Fp, Lanes, Modulus, Packed},
};

use crate::field::{assert_same, edges, tuned};

const ROUNDS: usize = 3000;

/// Each operation with the widest operands that it takes. Results become operands.
pub fn operations<M: Modulus, A: ArkField>(rng: &mut ChaCha20Rng) {
    let references = edges::<A>().into_iter().chain((0..8).map(|_| A::rand(rng)));
    let limits: Vec<(Fp<M>, A)> =
        references.flat_map(|x| [(tuned(x), x), (-tuned(x), -x)]).collect();
    let mut pool = limits.clone();
    // The same limit in every operand gives the largest columns and sums.
    let alike = limits.chunks_exact(4).map(|four| Some(<[_; 4]>::try_from(four).unwrap()));
    for alike in alike.chain(std::iter::repeat_n(None, ROUNDS)) {
        let from = [&limits, &pool].choose(rng).copied().unwrap();
        let operands =
            [(); 4].map(|()| alike.unwrap_or([(); 4].map(|()| *from.choose(rng).unwrap())));
        let [a, b, c, d] =
            operands.each_ref().map(|four| Four::gather(four.each_ref().map(|one| &one.0)));
        let zero = Four::default();
        let results = [
            a.plus(&b).times(&c.minus(&d)),
            a.plus(&b).times(&zero.minus(&c)),
            Four::dot([&a.minus(&b), &c], [&zero.minus(&d), &a.minus(&c)]),
            Four::dot([&a, &b], [&c, &d]),
            a.plus(&b).plus(&c).settle(),
            a.minus(&b).minus(&c).settle(),
            Four::transposed([&a, &b, &c, &d])[1],
            Four::splat(&operands[2][3].0),
        ]
        .map(|four| four.scatter());
        for (lane, across) in operands.iter().enumerate() {
            let [(p, w), (q, x), (r, y), (s, z)] = operands.map(|four| four[lane]);
            let expected = [
                ((p + q) * (r - s), (w + x) * (y - z)),
                ((p + q) * -r, (w + x) * -y),
                ((p - q) * r - s * (p - r), (w - x) * y - z * (w - y)),
                (p * q + r * s, w * x + y * z),
                (p + q + r, w + x + y),
                (p - q - r, w - x - y),
                across[1],
                operands[2][3],
            ];
            for (result, (scalar, reference)) in results.iter().zip(expected) {
                assert_eq!(result[lane], scalar);
                assert_same(result[lane], reference);
                *pool.choose_mut(rng).unwrap() = (result[lane], reference);
            }
        }
    }
}

pub fn quadratic(rng: &mut ChaCha20Rng) {
    let ours = |x: ark_bn254::Fq2| Fq2(tuned(x.c0), tuned(x.c1));
    let mut parts = edges::<ark_bn254::Fq>();
    parts.extend((0..8).map(|_| ark_bn254::Fq::rand(rng)));
    for _ in 0..ROUNDS / 10 {
        let mut part = || *parts.choose(rng).unwrap();
        let [xs, ys] = [(); 2].map(|()| [(); 4].map(|()| ark_bn254::Fq2::new(part(), part())));
        let [a, b] = [xs, ys].map(|four| FourPairs::gather(four.map(ours).each_ref()));
        let (products, squares) =
            (a.minus(&b).times(&b.minus(&a)).scatter(), a.squared().scatter());
        for (lane, (x, y)) in xs.into_iter().zip(ys).enumerate() {
            let (p, q) = (ours(x), ours(y));
            assert_eq!([products[lane], (p - q) * (q - p)], [ours((x - y) * (y - x)); 2]);
            assert_eq!([squares[lane], p.square()], [ours(x * x); 2]);
            assert_eq!(p.invert().into_option(), ark_ff::Field::inverse(&x).map(ours));
        }
        if xs.iter().all(|x| ours(*x) != Fq2::ZERO) {
            let mut numerators = b.minus(&a);
            let denominators = Fq2::with_prime_denominator(&mut numerators, &a);
            let ratios = Fq2::scaled(&numerators, &denominators.inverses()).scatter();
            assert_eq!(ratios, [0, 1, 2, 3].map(|lane| ours((ys[lane] - xs[lane]) / xs[lane])));
        }
    }
}
