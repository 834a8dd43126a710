//! BN254's two prime fields, in Montgomery form with `R = 2^261`.
//!
//! # Bounds
//!
//! An [`Fp`] has carried limbs and a value in `(−2p, 2p)`: it is not fully reduced. A [`Lazy`] is a
//! sum or difference of those with no carries at all. Debug builds assert each bound below, and
//! check every `i32` and `i64` for overflow.
//!
//! - **Product.** With limbs of at most `A` and `B` in size, a column holds `9AB + 9·2^58`, which
//!   fits an `i64` if `AB ≤ 2.5·2^58`. A difference has limbs under `2^29` and a sum under `2^30`, so
//!   any pair but two sums may be multiplied. The result is in `(ab/R, ab/R + p)` and `R > 169p`,
//!   so it is an `Fp` whenever `|ab| ≤ 169p²`.
//! - **Settling.** A `Lazy` of up to three terms' limbs and under `2^257` in size has its last limb
//!   in `[−2^25, 2^25)`. Four bits of that pick a multiple of `p` that leaves under `1.4p`.
//! - **Lanes.** A [`Four`] keeps the same bounds. It settles by the nearest multiple of `3p`, which
//!   leaves under `1.6p`. Two products in one column fit if no operand is a sum: `27·2^58`.

#[macro_use]
mod limbs;
mod inverse;
mod lanes;
mod packed;
mod quadratic;
mod traits;

use std::{fmt::Debug, marker::PhantomData};

use halo2_axiom::halo2curves::{bn256, ff::PrimeField, serde::SerdeObject};
pub use lanes::Four;
use limbs::{BITS, Limbs, MASK};
pub(crate) use packed::padded;
pub use packed::{FourPairs, Lanes, Packed};
pub use quadratic::Fq2;
pub(crate) use traits::words_of;

/// What tells the two fields apart.
pub trait Modulus: Copy + Debug + Default + Send + Sync + 'static {
    /// halo2curves' type for the field, which supplies the modulus and what is not hot.
    type Stock: PrimeField<Repr = [u8; 32]> + SerdeObject;
    /// A generator of the multiplicative group.
    const GENERATOR: u64;
    /// The cube root of unity that halo2curves picks, in hexadecimal.
    const ZETA: &'static str;
}

/// The modulus of [`Fr`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ScalarModulus;

impl Modulus for ScalarModulus {
    type Stock = bn256::Fr;
    const GENERATOR: u64 = 7;
    const ZETA: &'static str = "0x30644e72e131a029048b6e193fd84104cc37a73fec2bc5e9b8ca0b2d36636f23";
}

/// The modulus of [`Fq`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BaseModulus;

impl Modulus for BaseModulus {
    type Stock = bn256::Fq;
    const GENERATOR: u64 = 3;
    const ZETA: &'static str = "0x30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3de4bd44e5607cfd48";
}

/// The scalar field.
pub type Fr = Fp<ScalarModulus>;
/// The field of G1's coordinates.
pub type Fq = Fp<BaseModulus>;

/// A field element.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Fp<M>(Lazy<M>);

/// A field element whose limbs are not carried. See the module's bounds before using one.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Lazy<M>(Limbs, PhantomData<M>);

const TOP_SHIFT: usize = 22;

/// Montgomery's reduction, column by column, of a product whose column `$k` is added by `$column`.
///
/// It takes 53 limb products for `q·p` in place of 81, by Karatsuba's identity on each pair:
/// `qᵢpⱼ + qⱼpᵢ = (qᵢ − qⱼ)(pⱼ − pᵢ) + qᵢpᵢ + qⱼpⱼ`. The last two terms are kept as a running sum, and
/// added last, so that a column never exceeds its bound on the way.
macro_rules! reduce {
    (|$sum:ident, $k:ident| $column:block) => {{
        let p = limbwise!(i => Fp::<M>::P[i] as i64);
        let (mut $sum, mut diagonal, mut q, mut result) = (0i64, 0i64, [0i64; 9], [0; 9]);
        unroll!($k in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16] {
            $column
            unroll!(i in 0..9 {
                if 0 < i && 2 * i < $k && $k - i < 9 {
                    $sum += (q[i] - q[$k - i]) * (p[$k - i] - p[i]);
                }
                if 0 < i && i + 1 == $k {
                    diagonal += q[i] * p[i];
                }
                if 0 < i && i + 9 == $k {
                    diagonal -= q[i] * p[i];
                }
            });
            $sum += diagonal;
            if $k < 9 {
                // This pair stays apart, because its second half depends on its first.
                $sum += q[0] * p[$k];
                q[$k] = $sum.wrapping_mul(Fp::<M>::MINUS_P_INVERSE as i64) & MASK as i64;
                $sum += q[$k] * p[0];
            } else {
                result[$k - 9] = $sum as i32 & MASK;
            }
            $sum >>= BITS;
        });
        result[8] = $sum as i32;
        Fp::<M>::new(result)
    }};
}

impl<M: Modulus> Lazy<M> {
    /// The sum, limb by limb.
    #[inline(always)]
    pub const fn plus(&self, other: &Self) -> Self {
        Self(limbwise!(i => self.0[i] + other.0[i]), PhantomData)
    }

    /// The difference, limb by limb.
    #[inline(always)]
    pub const fn minus(&self, other: &Self) -> Self {
        Self(limbwise!(i => self.0[i] - other.0[i]), PhantomData)
    }

    /// Carries, and subtracts a multiple of `p`, in one pass.
    #[inline(always)]
    pub const fn settle(&self) -> Fp<M> {
        let top = self.0[8] >> TOP_SHIFT;
        debug_assert!(-8 <= top && top < 8, "too large to settle");
        let correction = &Fp::<M>::CORRECTIONS[top as usize & 15];
        Fp::new(limbs::carried(&limbwise!(i => self.0[i] + correction[i])))
    }

    /// The product.
    #[inline(never)]
    pub const fn times(&self, other: &Self) -> Fp<M> {
        debug_assert!(self.widest_limb() * other.widest_limb() <= 5 << 57, "limbs too wide");
        let (a, b) = (limbwise!(i => self.0[i] as i64), limbwise!(i => other.0[i] as i64));
        reduce!(|sum, k| {
            unroll!(i in 0..9 {
                if i <= k && k - i < 9 {
                    sum += a[i] * b[k - i];
                }
            });
        })
    }

    /// The square, in 45 limb products where [`times`](Self::times) takes 81.
    #[inline(never)]
    pub const fn squared(&self) -> Fp<M> {
        debug_assert!(self.widest_limb() * self.widest_limb() <= 5 << 57, "limbs too wide");
        let a = limbwise!(i => self.0[i] as i64);
        reduce!(|sum, k| {
            unroll!(i in 0..9 {
                if 2 * i <= k && k - i < 9 {
                    sum += if 2 * i == k { a[i] } else { 2 * a[i] } * a[k - i];
                }
            });
        })
    }

    /// Whether it is a multiple of `p`. It must be under `4p` in size, as a difference is.
    #[inline(always)]
    pub const fn vanishes(&self) -> bool {
        debug_assert!(self.0[8].abs() <= 4 * (Fp::<M>::P[8] + 1), "too large to test");
        Self::may_vanish(self.0[0]) && self.is_multiple()
    }

    /// If a value is `kp`, its lowest limb gives `k`. So nearly every other value fails this test.
    #[inline(always)]
    const fn may_vanish(lowest_limb: i32) -> bool {
        lowest_limb.wrapping_mul(Fp::<M>::MINUS_P_INVERSE).wrapping_add(4) & MASK <= 8
    }

    #[inline(never)]
    const fn is_multiple(&self) -> bool {
        matches!(self.0, [0, 0, 0, 0, 0, 0, 0, 0, 0])
            || matches!(self.settle().to_words(), [0, 0, 0, 0])
    }

    const fn widest_limb(&self) -> i64 {
        let mut widest = 0;
        unroll!(i in 0..9 {
            if (self.0[i] as i64).abs() > widest {
                widest = (self.0[i] as i64).abs();
            }
        });
        widest
    }
}

impl<M: Modulus> Fp<M> {
    const P_WORDS: [u64; 4] = limbs::parse_hex(M::Stock::MODULUS);
    const P: Limbs = limbs::from_words(Self::P_WORDS);

    /// Modulo 2^29, by Newton's iteration.
    const MINUS_P_INVERSE: i32 = {
        let mut inverse: i32 = 1;
        unroll!(_step in [1 2 3 4 5] {
            inverse = inverse.wrapping_mul(2i32.wrapping_sub(Self::P[0].wrapping_mul(inverse)));
        });
        inverse.wrapping_neg() & MASK
    };

    /// For each value of a last limb's top bits, the multiple of `p` nearest to cancelling it.
    const CORRECTIONS: &'static [Limbs; 16] = &{
        let (mut table, mut top) = ([[0; 9]; 16], -8i64);
        while top < 8 {
            let (middle, p) = ((2 * top + 1) << (TOP_SHIFT - 1), Self::P[8] as i64);
            // Zero stays zero, which keeps the test for it quick.
            let multiple = if top == 0 { 0 } else { (middle + p / 2).div_euclid(p) };
            table[top as usize & 15] = limbs::scaled(&Self::P, -multiple);
            top += 1;
        }
        table
    };

    const R_SQUARED: Self = {
        let (mut power, mut exponent) = (Self::new(limbs::from_words([1, 0, 0, 0])), 0);
        while exponent < 2 * 9 * BITS {
            power = power.0.plus(&power.0).settle();
            exponent += 1;
        }
        power
    };

    #[inline(always)]
    const fn new(limbs: Limbs) -> Self {
        debug_assert!(limbs[8].abs() < 2 * Self::P[8], "not within 2p of zero");
        Self(Lazy(limbs, PhantomData))
    }

    /// The element, for arithmetic without carries.
    #[inline(always)]
    pub const fn lazy(&self) -> &Lazy<M> {
        &self.0
    }

    /// Any 256-bit integer, least significant word first, reduced into the field.
    pub const fn from_words(words: [u64; 4]) -> Self {
        Lazy(limbs::from_words(words), PhantomData).times(&Self::R_SQUARED.0)
    }

    /// The element `words / R`, at no cost, if the integer is below `p`.
    pub(crate) fn over_radix(words: [u64; 4]) -> Option<Self> {
        let is_reduced = words.iter().rev().lt(Self::P_WORDS.iter().rev());
        is_reduced.then(|| Self::new(limbs::from_words(words)))
    }

    /// The element `words / 2^256`, if the integer is below `p`. That is 32 times `words / R`.
    pub(crate) fn from_montgomery_256(words: [u64; 4]) -> Option<Self> {
        let limbs = Self::over_radix(words)?.0.0;
        let (multiple, mut sum) = (i64::from(32 * limbs[8] / Self::P[8]), 0);
        Some(Self::new(limbwise!(i => {
            sum = (sum >> BITS) + 32 * i64::from(limbs[i]) - multiple * i64::from(Self::P[i]);
            if i < 8 { sum as i32 & MASK } else { sum as i32 }
        })))
    }

    /// The integer in `[0, p)`, least significant word first.
    pub const fn to_words(&self) -> [u64; 4] {
        // Dividing by R leaves a value in [0, p].
        let plain = reduce!(|sum, k| {
            if k < 9 {
                sum += self.0.0[k] as i64;
            }
        });
        let (words, p) = (limbs::to_words(&plain.0.0), Self::P_WORDS);
        let is_p = words[0] == p[0] && words[1] == p[1] && words[2] == p[2] && words[3] == p[3];
        if is_p { [0; 4] } else { words }
    }

    const fn power(&self, exponent: &[u64]) -> Self {
        let (mut result, mut bit, mut has_begun) = (Self::UNIT, exponent.len() * 64, false);
        while bit > 0 {
            bit -= 1;
            if bit % 64 == 63 && !has_begun {
                let zeros = exponent[bit / 64].leading_zeros() as usize;
                bit -= if zeros < 64 { zeros } else { 63 };
            }
            if has_begun {
                result = result.0.squared();
            }
            if exponent[bit / 64] >> (bit % 64) & 1 == 1 {
                result = if has_begun { result.0.times(&self.0) } else { *self };
                has_begun = true;
            }
        }
        result
    }

    const UNIT: Self = Self::from_words([1, 0, 0, 0]);

    /// `1, self, self², …`
    pub fn successive_powers(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::UNIT), move |&power| Some(power * self))
    }

    /// The same element in halo2curves' type, which holds it times 2^256.
    pub fn to_stock(&self) -> M::Stock {
        let scaled = *self * const { Self::from_words([0, 0, 1, 0]).0.squared() };
        M::Stock::from_raw_bytes_unchecked(&scaled.to_repr())
    }

    /// The same element from halo2curves' type.
    pub fn from_stock(stock: &M::Stock) -> Self {
        let mut bytes = [0; 32];
        stock.write_raw(&mut &mut bytes[..]).expect("an element takes 32 bytes");
        // halo2curves reads raw bytes unchecked, so they may be past the modulus.
        Self::from_montgomery_256(words_of(&bytes))
            .unwrap_or_else(|| Self::from_words(words_of(&stock.to_repr())))
    }
}
