//! Numbers with a unit, which remember the estimates that they depend on.

use zkgauge_schema::estimate::Unit;

use super::dimension::Dimension;
use crate::{error::ErrorKind, syntax::Operator};

/// A quantity's dependence on one source of error in the ledger.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub source: usize,
    /// The change in the quantity for a relative change in the source. In a sum of times, this is
    /// the source's share of the sum.
    pub sensitivity: f64,
    /// How many times the source's operation is called. It is negative for what is subtracted.
    pub calls: f64,
    /// False for a source that only widens the interval, as those of a branch that was not taken do.
    pub is_term: bool,
}

/// An end is infinite where nothing limits the value on that side.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn at(value: f64) -> Self {
        Self { low: value, high: value }
    }

    /// The smallest interval that covers both. An end that is not a number is ignored.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn nearest(self, value: f64) -> f64 {
        if value <= self.low {
            self.low
        } else if value >= self.high {
            self.high
        } else {
            value
        }
    }
}

#[derive(Clone, Debug)]
pub struct Quantity {
    pub value: f64,
    pub dimension: Dimension,
    /// In order of source.
    pub parts: Vec<Part>,
    /// The interval, once the parts no longer give it. See `interval`.
    pub ends: Option<Interval>,
}

impl Quantity {
    pub fn exact(value: f64, unit: Unit) -> Self {
        Self { value, dimension: Dimension::of(unit), parts: Vec::new(), ends: None }
    }

    pub fn count(value: f64) -> Self {
        Self::exact(value, Unit::Count)
    }

    pub fn is(&self, unit: Unit) -> bool {
        self.dimension == Dimension::of(unit)
    }

    pub fn is_exact(&self) -> bool {
        self.parts.is_empty()
    }

    /// Timings err by a factor. A difference can be near zero, where a factor means nothing.
    pub fn errs_by_a_factor(&self) -> bool {
        self.value > 0.0 && !self.parts.iter().any(|part| part.calls < 0.0)
    }

    pub fn require(&self, unit: Unit, purpose: &str) -> Result<(), ErrorKind> {
        let (needed, found) = (Dimension::of(unit), self.dimension);
        if found == needed {
            Ok(())
        } else {
            Err(ErrorKind::Units(format!("{purpose} takes a {needed}, not {found}.")))
        }
    }

    pub fn check_finite(&self) -> Result<(), ErrorKind> {
        if self.value.is_nan() {
            return Err(ErrorKind::Domain("This is not a real number.".into()));
        }
        if self.value.is_infinite() {
            return Err(ErrorKind::Domain("This is infinite, or too large to compute.".into()));
        }
        Ok(())
    }

    pub fn depend_on(&mut self, part: Part) {
        match self.parts.binary_search_by_key(&part.source, |known| known.source) {
            Ok(position) => {
                self.parts[position].sensitivity += part.sensitivity;
                self.parts[position].calls += part.calls;
                self.parts[position].is_term |= part.is_term;
            }
            Err(position) => self.parts.insert(position, part),
        }
    }

    /// The quantity with another interval, which also rests on the sources of `causes`.
    pub fn within(mut self, ends: Interval, causes: &[Part]) -> Self {
        for &Part { source, .. } in causes {
            self.depend_on(Part { source, sensitivity: 0.0, calls: 0.0, is_term: false });
        }
        Self { ends: Some(ends), ..self }
    }

    /// The quantity, `factor` times over.
    pub fn scaled(mut self, factor: f64) -> Self {
        self.parts.iter_mut().for_each(|part| part.calls *= factor);
        let value = self.value * factor;
        self.mapped(value, factor)
    }

    /// A function of the quantity, given its value and slope there.
    pub fn mapped(mut self, value: f64, slope: f64) -> Self {
        self.parts.iter_mut().for_each(|part| part.sensitivity *= slope);
        let scale = |end: f64| Interval::at(end * slope);
        let ends =
            self.ends.map(|ends| Interval::at(value).hull(scale(ends.low)).hull(scale(ends.high)));
        Self { value, ends, ..self }
    }

    fn with_parts_of(mut self, other: Self) -> Self {
        if self.parts.is_empty() {
            return Self { parts: other.parts, ..self };
        }
        other.parts.into_iter().for_each(|part| self.depend_on(part));
        self
    }

    /// The dimension of a sum. Zero fits any, so that `if … else 0` and `max(t, 0)` work.
    pub fn common_dimension(&self, other: &Self, verb: &str) -> Result<Dimension, ErrorKind> {
        let is_zero = |q: &Self| q.value == 0.0 && q.is(Unit::Count) && q.is_exact();
        match (self.dimension, other.dimension) {
            (left, right) if left == right || is_zero(other) => Ok(left),
            (_, right) if is_zero(self) => Ok(right),
            (left, right) => Err(ErrorKind::Units(format!(
                "Cannot {verb} {left} and {right}. Give a count a unit (2 ms), or multiply it by an operation (n * mul_ff)."
            ))),
        }
    }

    /// Arithmetic on the values and the parts. `Ledger::apply` also keeps the interval right.
    pub fn apply(self, operator: Operator, other: Self) -> Result<Self, ErrorKind> {
        match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(other.scaled(-1.0)),
            Operator::Multiply => self.times(other),
            Operator::Divide => self.over(other),
            Operator::Shift => self.times(Self::count(2.0).power(other)?),
            _ => self.power(other),
        }
    }

    fn plus(self, other: Self) -> Result<Self, ErrorKind> {
        let dimension = self.common_dimension(&other, "add or subtract")?;
        Ok(Self { value: self.value + other.value, dimension, ..self.with_parts_of(other) })
    }

    fn times(self, other: Self) -> Result<Self, ErrorKind> {
        let (left, right) = (self.dimension, other.dimension);
        let message =
            || format!("Cannot multiply {left} by {right}. For one after the other, add them.");
        let dimension = left.times(right).ok_or_else(|| ErrorKind::Units(message()))?;
        let value =
            nonvanishing(self.value * other.value, self.value != 0.0 && other.value != 0.0)?;
        // A count repeats the operations; a rate, such as a price, only converts them.
        let by = |mut q: Self, (factor, repeats): (f64, bool)| {
            // The operations that a count was estimated from are not part of what it counts.
            let has_terms = repeats || !q.is(Unit::Count);
            q.parts.iter_mut().for_each(|part| part.is_term &= has_terms);
            if repeats { q.scaled(factor) } else { q.mapped(value, factor) }
        };
        let factors = [(other.value, other.is(Unit::Count)), (self.value, self.is(Unit::Count))];
        Ok(Self { value, dimension, ..by(self, factors[0]).with_parts_of(by(other, factors[1])) })
    }

    fn over(self, other: Self) -> Result<Self, ErrorKind> {
        if other.value == 0.0 {
            return Err(ErrorKind::Domain("This divides by zero.".into()));
        }
        let (left, right, divisor) = (self.dimension, other.dimension, other.value);
        if left.times(right.inverse()).is_none() {
            return Err(ErrorKind::Units(format!("Cannot divide {left} by {right}.")));
        }
        // Not the product with the reciprocal, which would make 49 / 49 fall short of 1.
        let value = self.value / divisor;
        let reciprocal = other.mapped(1.0 / divisor, -1.0 / divisor / divisor);
        Ok(Self { value, ..self.times(Self { dimension: right.inverse(), ..reciprocal })? })
    }

    fn power(self, exponent: Self) -> Result<Self, ErrorKind> {
        self.require(Unit::Count, "A power")?;
        exponent.require(Unit::Count, "An exponent")?;
        let (base, power) = (self.value, exponent.value);
        let value = nonvanishing(base.powf(power), base != 0.0)?;
        if self.is_exact() && exponent.is_exact() {
            return Ok(Self::count(value));
        }
        Ok(self
            .mapped(value, power * value / base)
            .with_parts_of(exponent.mapped(value, value * base.ln())))
    }
}

/// An underflow must not pass for a cost of nothing.
fn nonvanishing(value: f64, has_nonzero_factors: bool) -> Result<f64, ErrorKind> {
    match value == 0.0 && has_nonzero_factors {
        true => Err(ErrorKind::Domain("This is too small to compute.".into())),
        false => Ok(value),
    }
}
