//! The operators, and the traits of `ff`.

use std::{
    borrow::Borrow,
    fmt,
    iter::{Product, Sum},
    ops::Neg,
};

use halo2_axiom::halo2curves::ff::{Field, FromUniformBytes, PrimeField, WithSmallOrderMulGroup};
use rand::RngCore;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

use super::{Fp, Modulus, limbs::parse_hex};

pub fn words_of(bytes: &[u8; 32]) -> [u64; 4] {
    std::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

fn choice(holds: bool) -> Choice {
    Choice::from(u8::from(holds))
}

operator!(<M: Modulus> Add::add, AddAssign::add_assign (a: Fp<M>, b: Fp<M>) -> Fp<M> {
    a.0.plus(&b.0).settle()
});
operator!(<M: Modulus> Sub::sub, SubAssign::sub_assign (a: Fp<M>, b: Fp<M>) -> Fp<M> {
    a.0.minus(&b.0).settle()
});
operator!(<M: Modulus> Mul::mul, MulAssign::mul_assign (a: Fp<M>, b: Fp<M>) -> Fp<M> {
    a.0.times(&b.0)
});

impl<M: Modulus> fmt::Debug for Fp<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_stock().fmt(formatter)
    }
}

impl<M: Modulus> Neg for Fp<M> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(super::limbs::carried(&Self::ZERO.0.minus(&self.0).0))
    }
}

impl<M: Modulus, T: Borrow<Self>> Sum<T> for Fp<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<M: Modulus, T: Borrow<Self>> Product<T> for Fp<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}

impl<M: Modulus> PartialEq for Fp<M> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.minus(&other.0).vanishes()
    }
}

impl<M: Modulus> Eq for Fp<M> {}

/// **Not** constant-time: `ff` only requires that the trait be there.
impl<M: Modulus> ConstantTimeEq for Fp<M> {
    fn ct_eq(&self, other: &Self) -> Choice {
        choice(self == other)
    }
}

impl<M: Modulus> ConditionallySelectable for Fp<M> {
    fn conditional_select(a: &Self, b: &Self, take_b: Choice) -> Self {
        if take_b.into() { *b } else { *a }
    }
}

impl<M: Modulus> From<u64> for Fp<M> {
    fn from(value: u64) -> Self {
        Self::from_words([value, 0, 0, 0])
    }
}

impl<M: Modulus> Field for Fp<M> {
    const ZERO: Self = Self::new([0; 9]);
    const ONE: Self = Self::UNIT;

    fn random(mut rng: impl RngCore) -> Self {
        let mut bytes = [0; 64];
        rng.fill_bytes(&mut bytes);
        Self::from_uniform_bytes(&bytes)
    }

    #[inline(always)]
    fn is_zero_vartime(&self) -> bool {
        self.0.vanishes()
    }

    #[inline(always)]
    fn square(&self) -> Self {
        self.0.squared()
    }

    #[inline(always)]
    fn double(&self) -> Self {
        *self + self
    }

    fn invert(&self) -> CtOption<Self> {
        CtOption::new(self.inverse_or_zero(), !self.is_zero())
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.to_stock().sqrt().map(|root| Self::from_stock(&root))
    }

    fn sqrt_ratio(numerator: &Self, divisor: &Self) -> (Choice, Self) {
        let (is_square, root) = M::Stock::sqrt_ratio(&numerator.to_stock(), &divisor.to_stock());
        (is_square, Self::from_stock(&root))
    }

    fn pow<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
        self.power(exponent.as_ref())
    }

    /// `ff`'s own squares 64 times for each word, however small the exponent is.
    fn pow_vartime<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
        self.power(exponent.as_ref())
    }
}

impl<M: Modulus> Fp<M> {
    /// By Fermat's little theorem, which a constant can afford.
    const fn constant_inverse(&self) -> Self {
        let [low, second, third, high] = Self::P_WORDS;
        self.power(&[low - 2, second, third, high])
    }
}

impl<M: Modulus> PrimeField for Fp<M> {
    type Repr = [u8; 32];

    const MODULUS: &'static str = M::Stock::MODULUS;
    const NUM_BITS: u32 = 254;
    const CAPACITY: u32 = 253;
    const TWO_INV: Self = Self::from_words([2, 0, 0, 0]).constant_inverse();
    const MULTIPLICATIVE_GENERATOR: Self = Self::from_words([M::GENERATOR, 0, 0, 0]);
    const S: u32 = (Self::P_WORDS[0] - 1).trailing_zeros();
    const ROOT_OF_UNITY: Self = {
        let ([a, b, c, d], s) = (Self::P_WORDS, Self::S);
        let odd_part =
            [a >> s | b << (64 - s), b >> s | c << (64 - s), c >> s | d << (64 - s), d >> s];
        Self::MULTIPLICATIVE_GENERATOR.power(&odd_part)
    };
    const ROOT_OF_UNITY_INV: Self = Self::ROOT_OF_UNITY.constant_inverse();
    const DELTA: Self = Self::MULTIPLICATIVE_GENERATOR.power(&[1 << Self::S]);

    fn from_repr(bytes: [u8; 32]) -> CtOption<Self> {
        let words = words_of(&bytes);
        CtOption::new(Self::from_words(words), choice(Self::over_radix(words).is_some()))
    }

    fn to_repr(&self) -> [u8; 32] {
        let bytes = self.to_words().map(u64::to_le_bytes);
        bytes.as_flattened().try_into().expect("four words are 32 bytes")
    }

    fn is_odd(&self) -> Choice {
        choice(self.to_words()[0] % 2 == 1)
    }
}

impl<M: Modulus> WithSmallOrderMulGroup<3> for Fp<M> {
    const ZETA: Self = Self::from_words(parse_hex(M::ZETA));
}

impl<M: Modulus> FromUniformBytes<64> for Fp<M> {
    fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        let [low, high] = [0, 1].map(|half| Self::from_words(words_of(&bytes.as_chunks().0[half])));
        low + high * const { Self::from_words([0, 0, 1, 0]).0.squared() }
    }
}
