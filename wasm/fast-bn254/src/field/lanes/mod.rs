//! Four field elements at a time, with a limb of each in every vector.
//!
//! Only the functions here, and the loops around them, enable WASM's SIMD. With it on everywhere, LLVM vectorises the scalar
//! field too, into `i64x2.mul`, which is far slower.

#[cfg_attr(target_arch = "wasm32", path = "simd.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "portable.rs")]
mod vectors;

use std::{hint::black_box, marker::PhantomData};

use vectors::{Narrow, Wide};

use super::{
    Fp, Lazy, Modulus,
    limbs::{self, BITS, Limbs, MASK},
};

type Vectors = [Narrow; 9];

const ZERO: Narrow = splat(0);

const fn splat(value: i32) -> Narrow {
    Narrow::new([value; 4])
}

/// Vectors from an expression in their index.
macro_rules! vectorwise {
    ($index:ident => $vector:expr) => {{
        let mut vectors = [ZERO; 9];
        unroll!($index in 0..9 { vectors[$index] = $vector; });
        vectors
    }};
}

/// Read from memory each time. If LLVM sees a constant factor, it widens it and emits `i64x2.mul`.
struct Reduction {
    p: Vectors,
    /// `pⱼ − pᵢ` at `[i][j]`.
    differences: [Vectors; 9],
    minus_p_inverse: Narrow,
    mask: Narrow,
}

/// x86 has no signed 64-bit shift, so each column is lifted by 2^63, of which its carry keeps 2^34.
const LIFT: u64 = 1 << 63;
const CARRIED_LIFT: u64 = LIFT >> BITS;

/// Montgomery's reduction of a sum of products, column by column. As in the scalar `reduce!`, each
/// pair of limb products takes one by Karatsuba's identity, and here the operands' pairs do too.
macro_rules! montgomery {
    ($(($a:expr, $b:expr)),+) => {{
        let Reduction { p, differences, minus_p_inverse, mask } = black_box(Self::REDUCTION);
        let (mut sum, mut diagonal) = (Wide::splat(CARRIED_LIFT), Wide::splat(LIFT - CARRIED_LIFT));
        let (mut terms, mut q, mut result) = ([Wide::splat(0); 9], [ZERO; 9], [ZERO; 9]);
        unroll!(k in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16] {
            unroll!(i in 0..9 {
                if i == k {
                    $(terms[i] = terms[i].plus($a[i].times($b[i]));)+
                    diagonal = diagonal.plus(terms[i]);
                }
                if 0 < i && i + 1 == k {
                    let term = q[i].times(p[i]);
                    (terms[i], diagonal) = (terms[i].plus(term), diagonal.plus(term));
                }
                if i + 9 == k {
                    diagonal = diagonal.minus(terms[i]);
                }
                if 2 * i < k && k - i < 9 {
                    let j = k - i;
                    $(sum = sum.plus($a[i].minus($a[j]).times($b[j].minus($b[i])));)+
                    if 0 < i {
                        sum = sum.plus(q[i].minus(q[j]).times(differences[i][j]));
                    }
                }
            });
            sum = sum.plus(diagonal);
            if k < 9 {
                if 0 < k {
                    sum = sum.plus(q[0].times(p[k]));
                }
                q[k] = sum.truncated().wrapping_times(*minus_p_inverse).and(*mask);
                sum = sum.plus(q[k].times(p[0]));
            } else {
                result[k - 9] = sum.truncated().and(*mask);
            }
            sum = sum.carry();
        });
        result[8] = sum.truncated();
        Self(result, PhantomData)
    }};
}

/// Four of [`Fp`] or of [`Lazy`], under the same bounds. Products and settled values are `Fp`s.
#[derive(Clone, Copy, Debug)]
pub struct Four<M>(Vectors, PhantomData<M>);

impl<M> Default for Four<M> {
    fn default() -> Self {
        Self([ZERO; 9], PhantomData)
    }
}

impl<M: Modulus> Four<M> {
    const REDUCTION: &'static Reduction = &{
        let (p, mut differences) = (Fp::<M>::P, [[ZERO; 9]; 9]);
        unroll!(i in 0..9 { differences[i] = vectorwise!(j => splat(p[j] - p[i])); });
        let minus_p_inverse = splat(Fp::<M>::MINUS_P_INVERSE);
        Reduction {
            p: vectorwise!(i => splat(p[i])),
            differences,
            minus_p_inverse,
            mask: splat(MASK),
        }
    };

    /// With limbs under 2^28 in size, so that twice these and three terms' limbs fit an `i32`.
    const THRICE_P: Limbs = {
        let mut limbs = limbs::scaled(&Fp::<M>::P, 3);
        unroll!(i in 0..8 {
            if limbs[i] >> (BITS - 1) != 0 {
                limbs[i] -= 1 << BITS;
                limbs[i + 1] += 1;
            }
        });
        limbs
    };

    with_simd! {
        inline:

        /// The elements, one to a lane.
        pub fn gather([a, b, c, d]: [&Fp<M>; 4]) -> Self {
            let (rows, mut limbs) = ([&a.0.0, &b.0.0, &c.0.0, &d.0.0], [ZERO; 9]);
            unroll!(first in [0 4] {
                let mut block = [ZERO; 4];
                unroll!(lane in [0 1 2 3] {
                    let row = rows[lane];
                    block[lane] = Narrow::new([row[first], row[first + 1], row[first + 2], row[first + 3]]);
                });
                [limbs[first], limbs[first + 1], limbs[first + 2], limbs[first + 3]] = Narrow::transposed(block);
            });
            limbs[8] = Narrow::new([rows[0][8], rows[1][8], rows[2][8], rows[3][8]]);
            Self(limbs, PhantomData)
        }

        /// The element in every lane.
        pub fn splat(element: &Fp<M>) -> Self {
            Self(vectorwise!(i => splat(element.0.0[i])), PhantomData)
        }

        /// The inverse of [`gather`](Self::gather), for products and settled values.
        pub fn scatter(&self) -> [Fp<M>; 4] {
            let limbs = &self.0;
            let low = Narrow::transposed([limbs[0], limbs[1], limbs[2], limbs[3]]);
            let high = Narrow::transposed([limbs[4], limbs[5], limbs[6], limbs[7]]);
            let (last, mut elements) = (limbs[8].lanes(), [Fp::default(); 4]);
            unroll!(lane in [0 1 2 3] {
                let ([a, b, c, d], [e, f, g, h]) = (low[lane].lanes(), high[lane].lanes());
                elements[lane] = Fp::new([a, b, c, d, e, f, g, h, last[lane]]);
            });
            elements
        }

        /// Lane `j` of value `i` becomes lane `i` of value `j`.
        pub fn transposed([a, b, c, d]: [&Self; 4]) -> [Self; 4] {
            let mut values = [Self::default(); 4];
            unroll!(i in 0..9 {
                let block = Narrow::transposed([a.0[i], b.0[i], c.0[i], d.0[i]]);
                unroll!(lane in [0 1 2 3] { values[lane].0[i] = block[lane]; });
            });
            values
        }

        /// An assignment. A plain one becomes `memory.copy`, which calls out of the module.
        pub fn set(&mut self, other: &Self) {
            unroll!(i in 0..9 { self.0[i] = other.0[i]; });
        }

        /// The sums, limb by limb.
        pub fn plus(&self, other: &Self) -> Self {
            Self(vectorwise!(i => self.0[i].plus(other.0[i])), PhantomData)
        }

        /// The differences, limb by limb.
        pub fn minus(&self, other: &Self) -> Self {
            Self(vectorwise!(i => self.0[i].minus(other.0[i])), PhantomData)
        }

        /// Each lane times its sign, which is 1 or −1, without carries.
        pub fn signed(&self, signs: [i32; 4]) -> Self {
            Self(vectorwise!(i => self.0[i].wrapping_times(Narrow::new(signs))), PhantomData)
        }

        /// Whether a lane of a difference could be zero. It says so of about one other value in 2^26.
        pub fn may_vanish(&self) -> bool {
            self.0[0].lanes().into_iter().any(Lazy::<M>::may_vanish)
        }

        /// Carries, and subtracts the nearest multiple of `3p`. It takes up to three terms.
        pub fn settle(&self) -> Self {
            let reciprocal = splat(const { (1 << 30) / Self::THRICE_P[8] });
            let scaled = self.0[8].shifted_down(8).wrapping_times(reciprocal);
            let (multiple, mut sum) = (scaled.plus(splat(1 << 21)).shifted_down(22), ZERO);
            let limbs = vectorwise!(i => {
                let limb = self.0[i].minus(multiple.wrapping_times(splat(Self::THRICE_P[i])));
                sum = sum.shifted_down(BITS).plus(limb);
                if i < 8 { sum.and(splat(MASK)) } else { sum }
            });
            Self(limbs, PhantomData)
        }
    }

    with_simd! {
        /// The products.
        pub fn times(&self, other: &Self) -> Self {
            montgomery!((self.0, other.0))
        }

        /// `ab + cd`, with one reduction. No operand may be a sum.
        pub fn dot([a, b]: [&Self; 2], [c, d]: [&Self; 2]) -> Self {
            montgomery!((a.0, b.0), (c.0, d.0))
        }
    }
}
