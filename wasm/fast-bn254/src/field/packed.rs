//! The fields that have a form in lanes, so that G1 and G2 share their batched arithmetic.

use halo2_axiom::halo2curves::ff::Field;

use super::{BaseModulus, Four, Fp, Fq2, Modulus};

/// Four elements of `F`, with the operations and the bounds of [`Four`].
pub trait Lanes<F>: Copy + Default + Send + Sync {
    /// The elements, one to a lane.
    fn gather(elements: [&F; 4]) -> Self;
    /// The elements of a product or a settled value.
    fn scatter(&self) -> [F; 4];
    /// An assignment.
    fn set(&mut self, other: &Self);
    /// Without carries.
    fn plus(&self, other: &Self) -> Self;
    /// Without carries.
    fn minus(&self, other: &Self) -> Self;
    /// Each lane times its sign, without carries.
    fn signed(&self, signs: [i32; 4]) -> Self;
    /// It is true if a lane of this difference is zero, and rarely otherwise.
    fn may_vanish(&self) -> bool;
    /// Carries up to three terms.
    fn settle(&self) -> Self;
    /// Neither operand may be a sum.
    fn times(&self, other: &Self) -> Self;
    /// Of a product or a settled value.
    fn squared(&self) -> Self;
}

/// A field with a form in lanes.
pub trait Packed: Field {
    /// The modulus of the prime field under it.
    type Prime: Modulus;
    /// Four elements.
    type Lanes: Lanes<Self>;

    /// A meaningless mix of the first and last limbs. Reading it brings the element into the cache.
    fn outer_limbs(&self) -> i32;

    /// Rewrites a fraction so that its denominator is in the prime field, where it is much cheaper
    /// to invert. Neither part may be a sum.
    fn with_prime_denominator(
        numerator: &mut Self::Lanes,
        denominator: &Self::Lanes,
    ) -> Four<Self::Prime>;

    /// The products with elements of the prime field.
    fn scaled(lanes: &Self::Lanes, factor: &Four<Self::Prime>) -> Self::Lanes;
}

impl<M: Modulus> Packed for Fp<M> {
    type Prime = M;
    type Lanes = Four<M>;

    #[inline(always)]
    fn outer_limbs(&self) -> i32 {
        self.0.0[0] ^ self.0.0[8]
    }

    #[inline(always)]
    fn with_prime_denominator(_: &mut Four<M>, denominator: &Four<M>) -> Four<M> {
        *denominator
    }

    #[inline(always)]
    fn scaled(lanes: &Four<M>, factor: &Four<M>) -> Four<M> {
        lanes.times(factor)
    }
}

impl<M: Modulus> Four<M> {
    /// The inverses of four elements that are not zero, for one inversion.
    #[inline(never)]
    pub fn inverses(&self) -> Self {
        let [a, b, c, d] = self.scatter();
        let (ab, cd) = (a * b, c * d);
        let inverse = (ab * cd).invert().expect("no lane is zero");
        let (over_ab, over_cd) = (inverse * cd, inverse * ab);
        Self::gather([&over_ab, &over_ab, &over_cd, &over_cd])
            .times(&Self::gather([&b, &a, &d, &c]))
    }
}

impl<M: Modulus> Lanes<Fp<M>> for Four<M> {
    #[inline(always)]
    fn gather(elements: [&Fp<M>; 4]) -> Self {
        Four::gather(elements)
    }
    #[inline(always)]
    fn scatter(&self) -> [Fp<M>; 4] {
        Four::scatter(self)
    }
    #[inline(always)]
    fn set(&mut self, other: &Self) {
        Four::set(self, other);
    }
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Four::plus(self, other)
    }
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        Four::minus(self, other)
    }
    #[inline(always)]
    fn signed(&self, signs: [i32; 4]) -> Self {
        Four::signed(self, signs)
    }
    #[inline(always)]
    fn may_vanish(&self) -> bool {
        Four::may_vanish(self)
    }
    #[inline(always)]
    fn settle(&self) -> Self {
        Four::settle(self)
    }
    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        Four::times(self, other)
    }
    #[inline(always)]
    fn squared(&self) -> Self {
        Four::times(self, self)
    }
}

/// Four of [`Fq2`].
#[derive(Clone, Copy, Default)]
pub struct FourPairs(Four<BaseModulus>, Four<BaseModulus>);

impl Packed for Fq2 {
    type Prime = BaseModulus;
    type Lanes = FourPairs;

    #[inline(always)]
    fn outer_limbs(&self) -> i32 {
        self.0.outer_limbs() ^ self.1.outer_limbs()
    }

    /// Multiplies both parts by the denominator's conjugate.
    #[inline(always)]
    fn with_prime_denominator(
        numerator: &mut FourPairs,
        FourPairs(c, d): &FourPairs,
    ) -> Four<BaseModulus> {
        let FourPairs(a, b) = &*numerator;
        let real = Four::dot([a, c], [b, d]);
        let imaginary = Four::dot([b, c], [&Four::default().minus(a), d]);
        numerator.0.set(&real);
        numerator.1.set(&imaginary);
        Four::dot([c, c], [d, d])
    }

    #[inline(always)]
    fn scaled(FourPairs(a, b): &FourPairs, factor: &Four<BaseModulus>) -> FourPairs {
        FourPairs(a.times(factor), b.times(factor))
    }
}

impl Lanes<Fq2> for FourPairs {
    #[inline(always)]
    fn gather([a, b, c, d]: [&Fq2; 4]) -> Self {
        Self(Four::gather([&a.0, &b.0, &c.0, &d.0]), Four::gather([&a.1, &b.1, &c.1, &d.1]))
    }
    #[inline(always)]
    fn scatter(&self) -> [Fq2; 4] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0.scatter(), self.1.scatter());
        [Fq2(a, e), Fq2(b, f), Fq2(c, g), Fq2(d, h)]
    }
    #[inline(always)]
    fn set(&mut self, other: &Self) {
        self.0.set(&other.0);
        self.1.set(&other.1);
    }
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self(self.0.plus(&other.0), self.1.plus(&other.1))
    }
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        Self(self.0.minus(&other.0), self.1.minus(&other.1))
    }
    #[inline(always)]
    fn signed(&self, signs: [i32; 4]) -> Self {
        Self(self.0.signed(signs), self.1.signed(signs))
    }
    #[inline(always)]
    fn may_vanish(&self) -> bool {
        self.0.may_vanish()
    }
    #[inline(always)]
    fn settle(&self) -> Self {
        Self(self.0.settle(), self.1.settle())
    }
    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        let (Self(a, b), Self(c, d)) = (self, other);
        Self(Four::dot([a, c], [b, &Four::default().minus(d)]), Four::dot([a, d], [b, c]))
    }
    #[inline(always)]
    fn squared(&self) -> Self {
        let Self(a, b) = self;
        Self(a.plus(b).times(&a.minus(b)), a.plus(a).times(b))
    }
}

/// Up to four items from `first`, with the last one repeated to fill the lanes.
#[inline(always)]
pub fn padded<T>(items: &[T], first: usize) -> [&T; 4] {
    let at = |lane: usize| &items[(first + lane).min(items.len() - 1)];
    [at(0), at(1), at(2), at(3)]
}
