//! The operators and conversions of points.

use std::{borrow::Borrow, iter::Sum, ops::Neg};

use halo2_axiom::halo2curves::ff::Field;

use super::{Affine, Jacobian, Shape, rescaled};
use crate::Fr;

operator!(<C: Shape> Add::add, AddAssign::add_assign (p: Jacobian<C>, q: Jacobian<C>) -> Jacobian<C> {
    p.plus(q)
});
operator!(<C: Shape> Sub::sub, SubAssign::sub_assign (p: Jacobian<C>, q: Jacobian<C>) -> Jacobian<C> {
    p.plus(&-*q)
});
operator!(<C: Shape> Add::add, AddAssign::add_assign (p: Jacobian<C>, q: Affine<C>) -> Jacobian<C> {
    p.plus_affine(q)
});
operator!(<C: Shape> Sub::sub, SubAssign::sub_assign (p: Jacobian<C>, q: Affine<C>) -> Jacobian<C> {
    p.plus_affine(&-*q)
});
operator!(<C: Shape> Mul::mul, MulAssign::mul_assign (p: Jacobian<C>, k: Fr) -> Jacobian<C> {
    p.times(k)
});
operator!(<C: Shape> Mul::mul (p: Affine<C>, k: Fr) -> Jacobian<C> { Jacobian::from(*p).times(k) });

/// What both forms of a point have alike.
macro_rules! point_traits {
    ($($point:ident)*) => {$(
        impl<C: Shape> Neg for $point<C> {
            type Output = Self;
            #[inline(always)]
            fn neg(mut self) -> Self {
                self.y = -self.y;
                self
            }
        }

        impl<C: Shape> Eq for $point<C> {}
    )*};
}

point_traits!(Affine Jacobian);

impl<C: Shape> PartialEq for Affine<C> {
    fn eq(&self, other: &Self) -> bool {
        self.x == other.x && self.y == other.y
    }
}

impl<C: Shape> PartialEq for Jacobian<C> {
    fn eq(&self, other: &Self) -> bool {
        (*self - other).is_neutral()
    }
}

impl<C: Shape> From<Affine<C>> for Jacobian<C> {
    fn from(point: Affine<C>) -> Self {
        let z = if point.is_neutral() { C::Base::ZERO } else { C::Base::ONE };
        Self { x: point.x, y: point.y, z }
    }
}

impl<C: Shape> From<Jacobian<C>> for Affine<C> {
    fn from(point: Jacobian<C>) -> Self {
        let [x, y] = rescaled(&point.x, &point.y, &point.z.invert().unwrap_or(C::Base::ZERO));
        Self { x, y }
    }
}

impl<C: Shape, T: Borrow<Self>> Sum<T> for Jacobian<C> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| sum.plus(term.borrow()))
    }
}
