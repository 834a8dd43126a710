//! The groups `y² = x³ + b`: G1, and G2 on the twist.

mod batched;
mod encoding;
mod operators;

pub use batched::{Batched, Twist};
pub(crate) use encoding::{Encoded, decoded};
use halo2_axiom::halo2curves::{
    bn256,
    ff::{BatchInvert, Field},
};

use crate::{Fq, Fr};

/// All that the group law needs.
pub trait Shape: Copy + std::fmt::Debug + Default + Send + Sync + 'static {
    /// The field of the coordinates.
    type Base: Field;
}

/// The [`Shape`] of [`G1`].
#[derive(Clone, Copy, Debug, Default)]
pub struct G1Config;

impl Shape for G1Config {
    type Base = Fq;
}

/// A point of G1, in Jacobian coordinates.
pub type G1 = Jacobian<G1Config>;
/// A point of G1.
pub type G1Affine = Affine<G1Config>;

/// A point. The identity is `(0, 0)`: no point of either curve has `y = 0`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Affine<C: Shape> {
    pub(crate) x: C::Base,
    pub(crate) y: C::Base,
}

/// The point `(x/z², y/z³)`, or the identity if `z` is zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Jacobian<C: Shape> {
    x: C::Base,
    y: C::Base,
    z: C::Base,
}

impl<C: Shape> Affine<C> {
    /// The coordinates, which are zero for the identity.
    pub fn xy(&self) -> [C::Base; 2] {
        [self.x, self.y]
    }

    #[inline(always)]
    pub(crate) fn is_neutral(&self) -> bool {
        self.y.is_zero_vartime()
    }
}

impl G1Affine {
    /// The same point in halo2curves' type, whose identity is `(0, 0)` too.
    pub fn to_stock(&self) -> bn256::G1Affine {
        bn256::G1Affine { x: self.x.to_stock(), y: self.y.to_stock() }
    }
}

impl<C: Shape> Jacobian<C> {
    fn is_neutral(&self) -> bool {
        self.z.is_zero_vartime()
    }

    fn doubled(&self) -> Self {
        let (x_squared, twice_y_squared) = (self.x.square(), self.y.square().double());
        let slope = x_squared.double() + x_squared;
        let scaled_x = self.x.double() * twice_y_squared;
        let x = slope.square() - scaled_x.double();
        let y = slope * (scaled_x - x) - twice_y_squared.square().double();
        Self { x, y, z: self.y.double() * self.z }
    }

    /// The sum of `self` and another point, given both as `[x, y]` over the common `z`.
    #[inline(always)]
    fn chord(&self, own: [&C::Base; 2], other: [C::Base; 2], z: &C::Base) -> Self {
        let (run, rise) = (other[0] - own[0], other[1] - own[1]);
        if run.is_zero_vartime() {
            return if rise.is_zero_vartime() { self.doubled() } else { Self::default() };
        }
        let run_squared = run.square();
        let (run_cubed, scaled_x) = (run_squared * run, run_squared * own[0]);
        let x = rise.square() - run_cubed - scaled_x.double();
        Self { x, y: rise * (scaled_x - x) - run_cubed * own[1], z: run * z }
    }

    pub(crate) fn plus_affine(&self, other: &Affine<C>) -> Self {
        if other.is_neutral() {
            return *self;
        }
        if self.is_neutral() {
            return Self::from(*other);
        }
        self.chord([&self.x, &self.y], rescaled(&other.x, &other.y, &self.z), &self.z)
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        if other.is_neutral() {
            return *self;
        }
        if self.is_neutral() {
            return *other;
        }
        let [x, y] = rescaled(&self.x, &self.y, &other.z);
        self.chord([&x, &y], rescaled(&other.x, &other.y, &self.z), &(self.z * other.z))
    }

    /// By double-and-add. Provers spend their time in [`crate::msm`] instead.
    fn times(&self, scalar: &Fr) -> Self {
        let words = scalar.to_words();
        let bits = (0..words.len() * 64).rev().map(|bit| words[bit / 64] >> (bit % 64) & 1 == 1);
        bits.skip_while(|is_set| !is_set).fold(Self::default(), |high, is_set| match is_set {
            true => high.doubled().plus(self),
            false => high.doubled(),
        })
    }

    /// The point times `2^bits`.
    pub(crate) fn shifted(self, bits: usize) -> Self {
        (0..bits).fold(self, |point, _| point.doubled())
    }

    /// The points in affine form, with one inversion for them all.
    pub fn normalized(points: &[Self]) -> Vec<Affine<C>> {
        let mut inverses: Vec<_> = points.iter().map(|point| point.z).collect();
        inverses.iter_mut().batch_invert();
        let affine = |(point, inverse): (&Self, &C::Base)| {
            let [x, y] = rescaled(&point.x, &point.y, inverse);
            Affine { x, y }
        };
        points.iter().zip(&inverses).map(affine).collect()
    }
}

#[inline(always)]
fn rescaled<F: Field>(x: &F, y: &F, factor: &F) -> [F; 2] {
    let square = factor.square();
    [square * x, square * factor * y]
}
