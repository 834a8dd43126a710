//! What a count assumes about its variables and its configuration, and how that is found.

use crate::algebra::{Atom, Comparison, Function, Polynomial, Range, Real, Variable, logarithm};

/// The largest bound that is looked for. Whole numbers are exact up to here.
const LARGEST: f64 = zkgauge_estimator::limits::MAX_SIZE;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// The variable is a power of 2, or of 4.
    PowerOf(Variable, u32),
    AtLeast(Variable, Real),
    AtMost(Variable, Real),
    Holds(Comparison),
    /// The count uses a fact about the curve with this label.
    Curve(&'static str),
    /// The count is of a library that has, or lacks, measurements of this operation.
    Measured(&'static str, bool),
    OneCore,
}

impl Condition {
    /// Whether it says all that another does.
    fn implies(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::PowerOf(x, a), Self::PowerOf(y, b)) => x == y && a >= b,
            (Self::PowerOf(x, _), Self::AtLeast(y, least)) => x == y && least.0 <= 1.0,
            (Self::AtLeast(x, a), Self::AtLeast(y, b)) => x == y && a >= b,
            (Self::AtMost(x, a), Self::AtMost(y, b)) => x == y && a <= b,
            _ => self == other,
        }
    }
}

/// Conditions in their order, of which none follows from another.
#[derive(Clone, Default)]
pub struct Conditions(pub Vec<Condition>);

impl Conditions {
    pub fn add(&mut self, condition: Condition) {
        if !self.0.iter().any(|known| known.implies(&condition)) {
            self.0.retain(|known| !condition.implies(known));
            self.0.insert(self.0.partition_point(|known| *known < condition), condition);
        }
    }
}

/// The condition under which a comparison has the outcome that it has at the variables' own values.
pub enum Case {
    Always,
    /// Its one variable is large enough.
    From(Condition),
    /// Any other condition.
    Where(Condition),
}

/// The outcome of a comparison at the variables' own values, and when it is that. Nothing, if it
/// depends on a measurement or on the index of a sum.
pub fn decide(comparison: &Comparison) -> Option<(bool, Case)> {
    if let Some(holds) = comparison.outcome(&Range::of) {
        return Some((holds, Case::Always));
    }
    let difference = comparison.difference();
    difference.own_value()?;
    let holds = comparison.outcome(&Range::at)?;
    let mut variables = Vec::new();
    difference.add_variables(&mut variables);
    if let [variable] = &variables[..]
        && variable.is_whole()
        && (0.0..LARGEST).contains(&variable.value.0)
    {
        let own = variable.value.0;
        let is_so = |low, high| comparison.outcome(&|_| Range(low, high)) == Some(holds);
        if is_so(own, f64::INFINITY) {
            let least = furthest(own, -1.0, &|low| is_so(low, f64::INFINITY));
            return Some((holds, Case::From(Condition::AtLeast(variable.clone(), Real(least)))));
        }
        if is_so(0.0, own) {
            let most = furthest(own, LARGEST, &|high| is_so(0.0, high));
            return Some((holds, Case::Where(Condition::AtMost(variable.clone(), Real(most)))));
        }
    }
    let taken = if holds { comparison.clone() } else { comparison.negated() };
    Some((holds, Case::Where(Condition::Holds(taken))))
}

/// The last whole number that passes a test, on the way from one that does to one that does not.
fn furthest(mut passing: f64, mut failing: f64, passes: &dyn Fn(f64) -> bool) -> f64 {
    while (passing - failing).abs() > 1.0 {
        let middle = passing + ((failing - passing) / 2.0).trunc();
        *(if passes(middle) { &mut passing } else { &mut failing }) = middle;
    }
    passing
}

/// The variables that must be powers of 2 or 4 for a value to be whole, if their own values are.
pub fn whole_if(value: &Polynomial) -> Option<Vec<Condition>> {
    let mut conditions = Vec::new();
    for (monomial, multiple) in value.terms() {
        if Polynomial::of([(monomial.clone(), multiple)]).is_whole() {
            continue;
        }
        let [(Atom::Function(Function::Log2, arguments), Real(1.0))] = &monomial[..] else {
            return None;
        };
        let Some(Atom::Variable(variable)) = arguments[0].only_atom() else { return None };
        let bits = [1, 2].into_iter().find(|&bits| (multiple * f64::from(bits)).fract() == 0.0)?;
        let own = variable.value.0;
        if own < 1.0 || (own.log2() / f64::from(bits)).round().exp2().powi(bits) != own {
            return None;
        }
        conditions.push(Condition::PowerOf(variable.clone(), 1 << bits));
    }
    Some(conditions)
}

/// The power of two that a value is padded to, if it is a constant times a power of two, as `3n` is
/// where `n` is one. The conditions are those under which that is so.
pub fn padded(value: &Polynomial) -> Option<(Polynomial, Vec<Condition>)> {
    let (monomial, multiple) = value.only_term().filter(|(_, multiple)| *multiple > 0.0)?;
    let power = Polynomial::of([(monomial.clone(), multiple.log2().ceil().exp2())]);
    let exponent = logarithm(&power);
    let mut conditions = whole_if(&exponent)?;
    match decide(&Comparison::at_least(&power, &Polynomial::number(1.0))) {
        Some((true, Case::Always)) => {}
        Some((true, Case::From(condition))) => conditions.push(condition),
        // A product of variables that are powers of two is at least 1.
        _ if multiple >= 1.0
            && conditions.len() == monomial.len()
            && monomial
                .iter()
                .all(|(atom, own)| matches!(atom, Atom::Variable(_)) && own.0 > 0.0) => {}
        _ => return None,
    }
    Some((power, conditions))
}
