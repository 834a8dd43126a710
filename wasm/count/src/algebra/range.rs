//! The values that an expression can take, by interval arithmetic.

use zkgauge_estimator::eval::{next_pow2, whole};

use super::polynomial::{Atom, Comparison, Function, Polynomial, Variable};

/// Both ends are included, and either can be infinite.
#[derive(Clone, Copy, Debug)]
pub struct Range(pub f64, pub f64);

/// The range that each variable is taken to have.
type Ranges<'a> = &'a dyn Fn(&Variable) -> Range;

impl Range {
    const ALL: Self = Self(f64::NEG_INFINITY, f64::INFINITY);
    const NOT_NEGATIVE: Self = Self(0.0, f64::INFINITY);

    /// Every value that a variable stands for.
    pub fn of(variable: &Variable) -> Self {
        if variable.value.0 < 0.0 { Self::ALL } else { Self::NOT_NEGATIVE }
    }

    /// A variable's own value alone.
    pub fn at(variable: &Variable) -> Self {
        Self(variable.value.0, variable.value.0)
    }

    fn around(values: [f64; 4]) -> Self {
        let (low, high) =
            (values.into_iter().reduce(f64::min), values.into_iter().reduce(f64::max));
        low.zip(high).map_or(Self::ALL, |(low, high)| Self(low, high))
    }

    fn times(self, other: Self) -> Self {
        // An infinite end is never reached, so its product with 0 is 0.
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        Self::around(self.corners(other).map(|(a, b)| product(a, b)))
    }

    fn corners(self, other: Self) -> [(f64, f64); 4] {
        [(self.0, other.0), (self.0, other.1), (self.1, other.0), (self.1, other.1)]
    }

    fn power(self, exponent: Self) -> Self {
        match self {
            _ if (exponent.0, exponent.1) == (1.0, 1.0) => self,
            Self(low, high) if low >= 0.0 || low == high && exponent.0 == exponent.1 => {
                Self::around(self.corners(exponent).map(|(a, b)| (a + 0.0).powf(b)))
            }
            _ => Self::ALL,
        }
    }

    /// The values of a function that never falls.
    fn through(self, function: fn(f64) -> f64) -> Self {
        Self(function(self.0), function(self.1))
    }
}

fn function_range(function: Function, arguments: &[Polynomial], ranges: Ranges) -> Range {
    let first = arguments[0].range(ranges);
    let extreme = |pick: fn(f64, f64) -> f64| {
        let others = arguments[1..].iter().map(|argument| argument.range(ranges));
        others.fold(first, |a, b| Range(pick(a.0, b.0), pick(a.1, b.1)))
    };
    match function {
        Function::NextPow2 => first.through(|x| next_pow2(x.max(0.0)).0),
        Function::Ceil => first.through(|x| whole(x).ceil()),
        Function::Floor => first.through(|x| whole(x).floor()),
        Function::Log2 => first.through(|x| x.max(0.0).log2()),
        Function::Min => extreme(f64::min),
        Function::Max => extreme(f64::max),
        Function::Abs => Range(first.0.max(-first.1).max(0.0), first.1.max(-first.0)),
        Function::Cost => Range::ALL,
    }
}

impl Atom {
    pub fn range(&self, ranges: Ranges) -> Range {
        match self {
            Self::Variable(variable) => ranges(variable),
            Self::Unit(_) => Range(1.0, 1.0),
            Self::Call(_) => Range::NOT_NEGATIVE,
            Self::Index(_) | Self::If(..) | Self::Sum(..) => Range::ALL,
            Self::Bracket(inner) => inner.range(ranges),
            Self::Power(base, exponent) => base.range(ranges).power(exponent.range(ranges)),
            Self::Function(function, arguments) => function_range(*function, arguments, ranges),
        }
    }

    pub fn is_never_negative(&self) -> bool {
        self.range(&Range::of).0 >= 0.0
    }
}

impl Polynomial {
    pub fn range(&self, ranges: Ranges) -> Range {
        let mut total = Range(0.0, 0.0);
        for (monomial, coefficient) in self.terms() {
            let mut term = Range(coefficient, coefficient);
            for (atom, exponent) in monomial {
                term = term.times(atom.range(ranges).power(Range(exponent.0, exponent.0)));
            }
            total = Range(total.0 + term.0, total.1 + term.1);
        }
        if total.0.is_nan() || total.1.is_nan() { Range::ALL } else { total }
    }

    /// Its value where every variable has its own, unless that takes a measurement or an index.
    pub fn own_value(&self) -> Option<f64> {
        let Range(low, high) = self.range(&Range::at);
        (low == high).then_some(low)
    }
}

impl Comparison {
    /// Whether it holds, if the answer is the same throughout the variables' ranges.
    pub fn outcome(&self, ranges: Ranges) -> Option<bool> {
        let Range(low, high) = self.difference().range(ranges);
        let is_possible = [low < 0.0, low <= 0.0 && 0.0 <= high, 0.0 < high];
        let can_be =
            |outcome| (0..3).any(|sign| is_possible[sign] && self.accepts[sign] == outcome);
        (can_be(true) != can_be(false)).then(|| can_be(true))
    }
}
