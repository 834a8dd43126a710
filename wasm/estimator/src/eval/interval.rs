//! The 90% interval of a quantity.
//!
//! Sums and products of estimates carry their errors to first order, in their parts. That fails at a
//! comparison, a rounding or another non-linear function, where a small error can change the result by
//! a whole step. From there on, a quantity carries the two ends of its interval instead.

use super::{
    ledger::{Ledger, Source},
    quantity::{Interval, Part, Quantity},
};
use crate::{error::ErrorKind, small::two_to_the, syntax::Operator};

/// Keeps the ends of an absurdly wide interval finite.
const MAX_WIDTH: f64 = 20.0;

impl Ledger<'_> {
    /// Errors of one benchmark move together; those of different benchmarks are independent. `change`
    /// turns a source's half-width into the relative changes at the two ends of its interval. The
    /// result is how far the quantity can fall, and how far it can rise.
    fn errors(&self, quantity: &Quantity, change: fn(f64) -> [f64; 2]) -> [f64; 2] {
        let mut groups: Vec<(&Source, [f64; 2])> = Vec::new();
        let mut shared = [0.0; 2];
        for Part { source, sensitivity, .. } in &quantity.parts {
            let source = &self.sources[*source];
            if let Source::Call(call, _) = source
                && call.cores_width > 0.0
            {
                let [down, up] = change(call.cores_width);
                shared = [shared[0] + sensitivity * down, shared[1] + sensitivity * up];
            }
            let Some(width) = source.width() else { continue };
            let [down, up] = change(width);
            let (down, up) = (sensitivity * down, sensitivity * up);
            match groups.iter_mut().find(|(known, _)| known.errs_with(source)) {
                Some((_, sums)) => *sums = [sums[0] + down, sums[1] + up],
                None => groups.push((source, [down, up])),
            }
        }
        groups.iter().map(|group| group.1).chain([shared]).fold([0.0; 2], |[fall, rise], [a, b]| {
            [a.min(b).min(0.0).hypot(fall), a.max(b).max(0.0).hypot(rise)]
        })
    }

    /// The interval if every lower bound in the quantity were the true figure.
    pub fn first_order(&self, quantity: &Quantity) -> Interval {
        let value = quantity.value;
        if quantity.errs_by_a_factor() {
            let [_, error] = self.errors(quantity, |width| [-width, width]);
            let factor = (error / value).min(MAX_WIDTH).exp();
            return Interval { low: value / factor, high: value * factor };
        }
        let [fall, rise] = self.errors(quantity, |width| [(-width).exp() - 1.0, width.exp() - 1.0]);
        Interval { low: value - fall, high: value + rise }
    }

    /// Whether the quantity rises (for a `direction` of 1) or falls (for -1) as a lower bound in it grows.
    pub fn follows_a_bound(&self, quantity: &Quantity, direction: f64) -> bool {
        quantity.parts.iter().any(|part| {
            matches!(self.sources[part.source], Source::Bound) && part.sensitivity * direction > 0.0
        })
    }

    /// The interval of a lower bound has no upper end.
    pub fn interval(&self, quantity: &Quantity) -> Interval {
        if quantity.is_exact() {
            return Interval::at(quantity.value);
        }
        if let Some(ends) = quantity.ends {
            return ends;
        }
        let mut interval = self.first_order(quantity);
        if self.follows_a_bound(quantity, 1.0) {
            interval.high = f64::INFINITY;
        }
        if self.follows_a_bound(quantity, -1.0) {
            interval.low = if quantity.errs_by_a_factor() { 0.0 } else { f64::NEG_INFINITY };
        }
        interval
    }

    /// Arithmetic, to first order where that holds, and otherwise on the ends of the intervals.
    pub fn apply(
        &self,
        operator: Operator,
        a: Quantity,
        b: Quantity,
    ) -> Result<Quantity, ErrorKind> {
        if is_first_order(operator, &a, &b) {
            return a.apply(operator, b);
        }
        let (left, right) = (self.interval(&a), self.interval(&b));
        let result = a.apply(operator, b)?;
        let mut ends = Interval::at(result.value);
        // A power turns where its base is zero, and a quotient jumps where its divisor is.
        for x in [left.low, left.high, left.nearest(0.0)] {
            for y in [right.low, right.high, right.nearest(0.0), right.nearest(-0.0)] {
                ends = ends.hull(Interval::at(match operator {
                    Operator::Add => x + y,
                    Operator::Subtract => x - y,
                    Operator::Multiply => x * y,
                    Operator::Divide => x / y,
                    Operator::Shift => x * two_to_the(y),
                    _ => x.powf(y),
                }));
            }
        }
        Ok(Quantity { ends: Some(ends), ..result })
    }

    /// The estimates that could make a comparison come out the other way. None, if it is certain.
    pub fn doubts(&self, operator: Operator, a: &Quantity, b: &Quantity) -> Vec<Part> {
        let (left, right) = (self.interval(a), self.interval(b));
        let is_certain = operator.holds(left.low, right.high)
            == operator.holds(left.high, right.low)
            && (left.high <= right.low || right.high <= left.low);
        if is_certain { Vec::new() } else { [&a.parts[..], &b.parts].concat() }
    }

    /// `taken`, with an interval that also covers `other`, which could have been the result.
    pub fn either(
        &self,
        taken: Quantity,
        other: &Quantity,
        doubts: &[Part],
    ) -> Result<Quantity, ErrorKind> {
        let dimension = taken.common_dimension(other, "choose between")?;
        let ends = self.interval(&taken).hull(self.interval(other));
        Ok(Quantity { dimension, ..taken }.within(ends, &other.parts).within(ends, doubts))
    }
}

fn is_first_order(operator: Operator, a: &Quantity, b: &Quantity) -> bool {
    let (is_a_exact, is_b_exact) = (a.is_exact(), b.is_exact());
    let is_proportional = |q: &Quantity| q.is_exact() || q.errs_by_a_factor();
    let are_proportional = || is_proportional(a) && is_proportional(b);
    match operator {
        _ if is_a_exact && is_b_exact => true,
        _ if a.ends.is_some() || b.ends.is_some() => false,
        // In a difference of two estimates, the errors that they share cancel.
        Operator::Add | Operator::Subtract if !is_a_exact && !is_b_exact => true,
        Operator::Add => a.value >= 0.0 && b.value >= 0.0,
        Operator::Subtract => false,
        Operator::Multiply => is_a_exact || is_b_exact || are_proportional(),
        Operator::Divide => is_b_exact || are_proportional(),
        _ => is_b_exact && are_proportional(),
    }
}
