use ark_ff::{PrimeField as ArkField, UniformRand};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use halo2_axiom::halo2curves::{
    bn256,
    ff::{Field, FromUniformBytes, PrimeField, WithSmallOrderMulGroup},
};
use num_bigint::BigUint;
use rand::{Rng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::{
    Fq, Fr,
    fft::Domain,
    field::{Fp, Modulus},
};

fn words(integer: BigUint) -> [u64; 4] {
    let mut digits = integer.iter_u64_digits();
    std::array::from_fn(|_| digits.next().unwrap_or(0))
}

pub fn tuned<M: Modulus>(reference: impl ArkField) -> Fp<M> {
    Fp::from_words(words(reference.into()))
}

#[track_caller]
pub fn assert_same<M: Modulus>(ours: Fp<M>, reference: impl ArkField) {
    assert_eq!(ours.to_words(), words(reference.into()));
}

/// 0, ±1 and each side of every limb boundary, both as values and as Montgomery forms.
pub fn edges<A: ArkField>() -> Vec<A> {
    let power = |bits: u64| A::from(2u64).pow([bits]);
    let plain = (0..9).map(|limb| power(29 * limb)).flat_map(|x| [x - A::ONE, x, -x]);
    let plain = plain.chain([power(253) - A::ONE, A::ONE / power(1)]);
    plain.flat_map(|x| [x, x / power(261)]).collect()
}

pub fn operations<M: Modulus, A: ArkField>(rng: &mut ChaCha20Rng) {
    let references = edges::<A>().into_iter().chain((0..8).map(|_| A::rand(rng)));
    let mut pool: Vec<(Fp<M>, A)> = references.map(|x| (tuned(x), x)).collect();
    // An element has several forms, and these give the negative ones.
    pool.extend(pool.clone().into_iter().map(|(ours, x)| (-ours, -x)));
    for &(a, x) in &pool {
        unary(a, x);
        for &(b, y) in &pool {
            binary((a, x), (b, y));
        }
    }
    // Results become operands, so that no drift out of the bounds can hide.
    for _ in 0..5000 {
        let [left, right] = [(); 2].map(|()| *pool.choose(rng).unwrap());
        let result = *binary(left, right).choose(rng).unwrap();
        unary(result.0, result.1);
        *pool.choose_mut(rng).unwrap() = result;
    }

    let bytes: [u8; 64] = std::array::from_fn(|_| rng.r#gen());
    for bytes in [bytes, [255; 64]] {
        assert_same(Fp::<M>::from_uniform_bytes(&bytes), A::from_le_bytes_mod_order(&bytes));
    }
    let mut modulus = (-Fp::<M>::ONE).to_repr();
    modulus[0] += 1;
    assert!(bool::from(Fp::<M>::from_repr(modulus).is_none()));
    let (a, x) = pool[0];
    for exponent in [[0, 0], [1, 0], [6, 0], [0, 1], rng.r#gen()] {
        assert_same(a.pow_vartime(exponent), x.pow(exponent));
    }
    assert_eq!(a.square().sqrt().unwrap().square(), a.square());
}

fn unary<M: Modulus, A: ArkField>(a: Fp<M>, x: A) {
    assert_same(a.square(), x.square());
    assert_same(a.double(), x.double());
    assert_same(a.inverse_or_zero(), x.inverse().unwrap_or_default());
    assert_eq!(bool::from(a.invert().is_none()), x.is_zero());
    assert_eq!(Fp::from_repr(a.to_repr()).unwrap(), a);
    assert_eq!(a.to_stock().to_repr(), a.to_repr());
    assert_eq!(Fp::from_stock(&a.to_stock()), a);
}

fn binary<M: Modulus, A: ArkField>((a, x): (Fp<M>, A), (b, y): (Fp<M>, A)) -> [(Fp<M>, A); 4] {
    assert_eq!(a == b, x == y);
    let (sum, difference) = (a.lazy().plus(b.lazy()), a.lazy().minus(b.lazy()));
    assert_same(difference.squared(), (x - y).square());
    assert_same(sum.plus(a.lazy()).settle(), x + y + x);
    assert_same(difference.minus(b.lazy()).settle(), x - y - y);
    let results =
        [(a + b, x + y), (a - b, x - y), (a * b, x * y), (sum.times(&difference), x * x - y * y)];
    results.iter().for_each(|&(ours, reference)| assert_same(ours, reference));
    results
}

/// halo2 builds its domains and its permutation argument from these.
pub fn constants(_: &mut ChaCha20Rng) {
    fn of<F: WithSmallOrderMulGroup<3>>() -> [F; 6] {
        let generator = F::MULTIPLICATIVE_GENERATOR;
        [F::TWO_INV, generator, F::ROOT_OF_UNITY, F::ROOT_OF_UNITY_INV, F::DELTA, F::ZETA]
    }
    assert_eq!(of::<Fr>().map(|x| x.to_stock()), of::<bn256::Fr>());
    assert_eq!(of::<Fq>().map(|x| x.to_stock()), of::<bn256::Fq>());
    assert_eq!(Fr::S, bn256::Fr::S);
}

pub fn fft(rng: &mut ChaCha20Rng) {
    assert!([0, 3, 1 << 29].into_iter().all(|size| Domain::new(size).is_none()));
    let edges = edges::<ark_bn254::Fr>();
    for size in (0..=13).map(|log| 1 << log) {
        let domain = Domain::new(size).unwrap();
        let ark = Radix2EvaluationDomain::<ark_bn254::Fr>::new(size).unwrap();
        // The libraries pick different roots of unity, so the outputs differ by a permutation.
        let step = ark.elements().position(|root| tuned(root) == domain.root_of_unity()).unwrap();
        let inputs: [Vec<_>; 3] = [
            (0..size).map(|_| UniformRand::rand(rng)).collect(),
            (0..size).map(|_| *edges.choose(rng).unwrap()).collect(),
            vec![-ark_bn254::Fr::from(1); size],
        ];
        for input in inputs {
            let ours: Vec<Fr> = input.iter().copied().map(tuned).collect();
            let (values, expected) = (domain.evaluate(&ours), ark.fft(&input));
            (0..size).for_each(|i| assert_same(values[i], expected[i * step % size]));
            assert_eq!(domain.interpolate(&values), ours);
        }
    }
}
