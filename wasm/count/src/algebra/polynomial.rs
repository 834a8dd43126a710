//! Sums of products. Two polynomials that differ only in the order of their terms are equal.

use std::{cmp::Ordering, collections::BTreeMap, rc::Rc};

use zkgauge_estimator::{eval::whole, syntax::Operator};
use zkgauge_schema::estimate::Unit;

/// A number that can be a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Real(pub f64);

impl Eq for Real {}

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A variable of the formula. It stands for any number of the same kind as its own value: whole if
/// that is whole, and not negative unless that is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable {
    pub name: Rc<str>,
    /// Where the count has to choose between cases, it takes the case of this value.
    pub value: Real,
}

impl Variable {
    pub fn is_whole(&self) -> bool {
        self.value.0.fract() == 0.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Function {
    NextPow2,
    Ceil,
    Floor,
    Min,
    Max,
    Abs,
    Log2,
    /// The rent for a time.
    Cost,
}

/// One call of an operation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub operation: &'static str,
    /// The size and the other arguments. An operation without a size has none.
    pub arguments: Vec<Polynomial>,
    /// What `on` changes about its configuration, such as `("curve", "bn254")`.
    pub place: Vec<(&'static str, String)>,
}

/// `left < right` if it is strict, `left <= right` if it is not, or a test of equality.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Comparison {
    pub left: Polynomial,
    /// Whether it holds where the left side is less, equal and greater.
    pub accepts: [bool; 3],
    pub right: Polynomial,
}

impl Comparison {
    /// Nothing, unless the operator is a comparison.
    pub fn new(left: &Polynomial, operator: Operator, right: &Polynomial) -> Option<Self> {
        let holds = |difference| operator.holds(difference, 0.0);
        let accepts = [holds(-1.0)?, holds(0.0)?, holds(1.0)?];
        Some(Self { left: left.clone(), accepts, right: right.clone() })
    }

    pub fn at_least(left: &Polynomial, right: &Polynomial) -> Self {
        Self { left: left.clone(), accepts: [false, true, true], right: right.clone() }
    }

    pub fn equal(left: &Polynomial, right: &Polynomial) -> Self {
        Self { accepts: [false, true, false], ..Self::at_least(left, right) }
    }

    pub fn negated(&self) -> Self {
        Self { accepts: self.accepts.map(|accepts| !accepts), ..self.clone() }
    }

    pub fn difference(&self) -> Polynomial {
        self.left.minus(&self.right)
    }
}

/// A factor that the algebra does not take apart. Factors are written in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    /// A sum, under an exponent that cannot be multiplied out.
    Bracket(Polynomial),
    Variable(Variable),
    /// The index of a sum, by the number of sums around that one.
    Index(usize),
    /// A base, and an exponent that is not constant.
    Power(Polynomial, Polynomial),
    Function(Function, Vec<Polynomial>),
    /// A condition that was left open, and the values where it holds and where it does not.
    If(Comparison, [Polynomial; 2]),
    /// An index, its first and last values, and the term.
    Sum(usize, [Polynomial; 3]),
    Call(Call),
    /// One nanosecond, byte, unit of gas or dollar.
    Unit(Unit),
}

impl Atom {
    pub fn children(&self) -> Vec<&Polynomial> {
        match self {
            Self::Variable(_) | Self::Index(_) | Self::Unit(_) => Vec::new(),
            Self::Bracket(inner) => vec![inner],
            Self::Power(base, exponent) => vec![base, exponent],
            Self::Function(_, arguments) | Self::Call(Call { arguments, .. }) => {
                arguments.iter().collect()
            }
            Self::If(Comparison { left, right, .. }, [yes, no]) => vec![left, right, yes, no],
            Self::Sum(_, parts) => parts.iter().collect(),
        }
    }

    /// Whether it passes a test, or anything inside it does.
    pub fn has(&self, test: &dyn Fn(&Atom) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.has(test))
    }

    pub fn is_cost(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Unit(_))
    }

    /// Whether it depends on an index that passes a test. A sum does not depend on its own index.
    pub fn depends_on(&self, is_wanted: &dyn Fn(usize) -> bool) -> bool {
        match self {
            Self::Index(index) => is_wanted(*index),
            Self::Sum(own, [from, to, term]) => {
                from.depends_on(is_wanted)
                    || to.depends_on(is_wanted)
                    || term.depends_on(&|index| index != *own && is_wanted(index))
            }
            _ => self.children().iter().any(|child| child.depends_on(is_wanted)),
        }
    }
}

/// Atoms in their order, each with an exponent that is not 0.
pub type Monomial = Vec<(Atom, Real)>;

/// Monomials in their order, each with a coefficient that is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial {
    terms: Rc<[(Monomial, Real)]>,
    /// The number of terms and atoms that it takes to write out.
    pub size: usize,
    /// How deeply its atoms are nested.
    pub depth: usize,
}

/// Where like terms cancel, a rounding error must not be left as a term.
fn added(a: f64, b: f64) -> f64 {
    if a.fract() != 0.0 && (a + b).abs() < 1e-14 * a.abs() { 0.0 } else { whole(a + b) }
}

fn product(left: &Monomial, right: &Monomial) -> Monomial {
    let mut factors = left.clone();
    for (atom, exponent) in right {
        match factors.binary_search_by(|(known, _)| known.cmp(atom)) {
            Ok(at) => factors[at].1.0 = added(factors[at].1.0, exponent.0),
            Err(at) => factors.insert(at, (atom.clone(), *exponent)),
        }
    }
    factors.retain(|(_, exponent)| exponent.0 != 0.0);
    factors
}

impl Polynomial {
    pub fn of(terms: impl IntoIterator<Item = (Monomial, f64)>) -> Self {
        Self::collected(&mut terms.into_iter())
    }

    fn collected(terms: &mut dyn Iterator<Item = (Monomial, f64)>) -> Self {
        let mut all: BTreeMap<Monomial, Real> = BTreeMap::new();
        for (monomial, coefficient) in terms {
            // Plain numbers add exactly as the estimator's do, so that comparisons agree with it.
            let add = if monomial.is_empty() { |a, b| a + b } else { added };
            let total = all.entry(monomial).or_insert(Real(0.0));
            total.0 = add(total.0, coefficient);
        }
        let terms: Rc<[_]> = all.into_iter().filter(|(_, total)| total.0 != 0.0).collect();
        let (mut size, mut depth) = (terms.len(), 0);
        for (atom, _) in terms.iter().flat_map(|(monomial, _)| monomial) {
            size += 1;
            for child in atom.children() {
                (size, depth) = (size.saturating_add(child.size), depth.max(child.depth + 1));
            }
        }
        Self { terms, size, depth }
    }

    pub fn number(value: f64) -> Self {
        Self::of([(Vec::new(), value)])
    }

    pub fn raised(atom: Atom, exponent: f64) -> Self {
        Self::of([(vec![(atom, Real(exponent))], 1.0)])
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Monomial, f64)> {
        self.terms.iter().map(|(monomial, coefficient)| (monomial, coefficient.0))
    }

    pub fn owned_terms(&self) -> impl Iterator<Item = (Monomial, f64)> {
        self.terms().map(|(monomial, coefficient)| (monomial.clone(), coefficient))
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.terms().flat_map(|(monomial, _)| monomial).map(|(atom, _)| atom)
    }

    pub fn only_term(&self) -> Option<(&Monomial, f64)> {
        self.terms().next().filter(|_| self.terms.len() == 1)
    }

    pub fn only_atom(&self) -> Option<&Atom> {
        match &*self.terms {
            [(monomial, Real(1.0))] if matches!(monomial[..], [(_, Real(1.0))]) => {
                Some(&monomial[0].0)
            }
            _ => None,
        }
    }

    pub fn constant(&self) -> Option<f64> {
        match &*self.terms {
            [] => Some(0.0),
            [(monomial, value)] if monomial.is_empty() => Some(value.0),
            _ => None,
        }
    }

    pub fn has(&self, test: &dyn Fn(&Atom) -> bool) -> bool {
        self.atoms().any(|atom| atom.has(test))
    }

    pub fn depends_on(&self, is_wanted: &dyn Fn(usize) -> bool) -> bool {
        self.atoms().any(|atom| atom.depends_on(is_wanted))
    }

    /// Adds the variables that are not yet in a list.
    pub fn add_variables(&self, found: &mut Vec<Variable>) {
        for atom in self.atoms() {
            match atom {
                Atom::Variable(variable) if !found.contains(variable) => {
                    found.push(variable.clone());
                }
                _ => atom.children().iter().for_each(|child| child.add_variables(found)),
            }
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::of(self.owned_terms().chain(other.owned_terms()))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.scaled(-1.0))
    }

    pub fn shifted(&self, amount: f64) -> Self {
        self.plus(&Self::number(amount))
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self::of(self.owned_terms().map(|(monomial, value)| (monomial, value * factor)))
    }

    /// Not the product with the reciprocal, which would make 49 / 49 fall short of 1.
    pub fn divided(&self, divisor: f64) -> Self {
        Self::of(self.owned_terms().map(|(monomial, value)| (monomial, value / divisor)))
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::of(self.terms().flat_map(|(left, a)| {
            other.terms().map(move |(right, b)| (product(left, right), a * b))
        }))
    }

    /// The most that a product with another could take to write out.
    pub fn size_of_product(&self, other: &Self) -> usize {
        self.size * other.terms.len() + other.size * self.terms.len()
    }

    /// Whether it is a whole number at every value of its variables.
    pub fn is_whole(&self) -> bool {
        let is_whole_atom = |atom: &Atom| match atom {
            Atom::Variable(variable) => variable.is_whole(),
            Atom::Index(_)
            | Atom::Function(Function::NextPow2 | Function::Ceil | Function::Floor, _) => true,
            Atom::Function(Function::Log2, arguments) => {
                matches!(arguments[0].only_atom(), Some(Atom::Function(Function::NextPow2, _)))
            }
            Atom::Bracket(_) | Atom::Function(Function::Min | Function::Max | Function::Abs, _) => {
                atom.children().iter().all(|child| child.is_whole())
            }
            _ => false,
        };
        let is_whole_factor = |(atom, Real(exponent)): &(Atom, Real)| {
            *exponent > 0.0 && exponent.fract() == 0.0 && is_whole_atom(atom)
        };
        self.terms()
            .all(|(monomial, value)| value.fract() == 0.0 && monomial.iter().all(is_whole_factor))
    }
}

impl From<Atom> for Polynomial {
    fn from(atom: Atom) -> Self {
        Self::raised(atom, 1.0)
    }
}

impl From<&Variable> for Polynomial {
    fn from(variable: &Variable) -> Self {
        Atom::Variable(variable.clone()).into()
    }
}
