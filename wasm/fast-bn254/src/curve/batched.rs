//! The groups whose points are added in lanes: G1 and G2.

use halo2_axiom::halo2curves::{
    CurveAffine, bn256,
    ff::{Field, WithSmallOrderMulGroup},
};

use super::{Affine, G1Config, Shape};
use crate::{
    Fq, Fq2,
    field::{Lanes, Packed, padded},
};

/// A group that [`msm`](crate::msm) works in.
pub trait Batched: Shape<Base: Packed> {
    /// The generator that halo2curves uses.
    fn generator() -> Affine<Self>;
    /// The curve's constant.
    fn b() -> Self::Base;
    /// The `x` of a point's multiple by the scalar field's ζ. Its `y` is the point's own.
    fn turned(x: &Self::Base) -> Self::Base;
}

impl Batched for G1Config {
    fn generator() -> Affine<Self> {
        Affine { x: Fq::ONE, y: Fq::from(2) }
    }

    fn b() -> Fq {
        Fq::from_stock(&bn256::G1Affine::b())
    }

    fn turned(x: &Fq) -> Fq {
        *x * Fq::ZETA
    }
}

/// The [`Shape`] of G2.
#[derive(Clone, Copy, Debug, Default)]
pub struct Twist;

impl Shape for Twist {
    type Base = Fq2;
}

impl Batched for Twist {
    fn generator() -> Affine<Self> {
        let bn256::G2Affine { x, y } = bn256::G2Affine::generator();
        Affine { x: Fq2::from_stock(&x), y: Fq2::from_stock(&y) }
    }

    fn b() -> Fq2 {
        Fq2::from_stock(&bn256::G2Affine::b())
    }

    fn turned(x: &Fq2) -> Fq2 {
        let zeta = const { Fq::ZETA.lazy().squared() };
        Fq2(x.0 * zeta, x.1 * zeta)
    }
}

impl Affine<Twist> {
    /// The same point in halo2curves' type.
    pub fn to_stock(&self) -> bn256::G2Affine {
        bn256::G2Affine { x: self.x.to_stock(), y: self.y.to_stock() }
    }
}

impl<C: Batched> Affine<C> {
    /// The point `(x, y)`, if it is on the curve or is `(0, 0)`. G2's subgroup is not checked.
    pub fn on_curve(x: C::Base, y: C::Base) -> Option<Self> {
        let point = [Self { x, y }];
        Self::are_on_curve(&point).then_some(point[0])
    }

    /// A coordinate at a time. A whole point takes `memory.copy`, which calls out of the module.
    #[inline(always)]
    pub(crate) fn copied(&self) -> Self {
        Self { x: self.x, y: self.y }
    }

    pub(crate) fn are_on_curve(points: &[Self]) -> bool {
        let (gather, b) = (<C::Base as Packed>::Lanes::gather, C::b());
        (0..points.len()).step_by(4).all(|first| {
            let four = padded(points, first);
            let (x, y) = (gather(four.map(|point| &point.x)), gather(four.map(|point| &point.y)));
            let constants = y.squared().minus(&x.squared().times(&x)).settle().scatter();
            let is_sound = |(point, constant): (&&Self, &C::Base)| {
                *constant == b || (point.is_neutral() && point.x.is_zero_vartime())
            };
            four.iter().zip(&constants).all(is_sound)
        })
    }
}
