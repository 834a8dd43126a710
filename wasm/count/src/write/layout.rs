//! How a polynomial's terms are gathered and ordered for reading.

use std::{cmp::Reverse, collections::BTreeMap};

use zkgauge_schema::catalog::{Growth, OPERATIONS};

use crate::algebra::{Atom, Monomial, Polynomial, Range, Real};

/// Terms are ordered by their value where every variable is this large.
const LARGE: f64 = 1e9;

/// How many times something is counted, and what that is: operations, a unit, a sum, or nothing.
pub type Group = (Polynomial, Monomial);

/// Puts sums over the same range together, with their coefficients inside.
fn with_sums_joined(value: &Polynomial) -> Vec<(Monomial, f64)> {
    let mut sums: BTreeMap<_, Polynomial> = BTreeMap::new();
    let mut terms = Vec::new();
    for (monomial, coefficient) in value.terms() {
        let last_sum = monomial.iter().enumerate().rev().find_map(|(at, factor)| match factor {
            (Atom::Sum(index, parts), Real(1.0)) => Some((at, *index, parts)),
            _ => None,
        });
        let Some((at, index, [from, to, term])) = last_sum else {
            terms.push((monomial.clone(), coefficient));
            continue;
        };
        let mut others = monomial.clone();
        others.remove(at);
        // Operations and units that do not vary stay outside, to be gathered with their like.
        let (outside, inside): (Monomial, Monomial) = others
            .into_iter()
            .partition(|(atom, _)| atom.is_cost() || atom.depends_on(&|other| other == index));
        let body = sums.entry((index, from, to, outside)).or_default();
        *body = body.plus(&term.times(&Polynomial::of([(inside, coefficient)])));
    }
    for ((index, from, to, outside), body) in sums {
        let sum = Polynomial::from(Atom::Sum(index, [from.clone(), to.clone(), body]));
        terms.extend(sum.times(&Polynomial::of([(outside, 1.0)])).owned_terms());
    }
    terms
}

/// The terms of each operation or unit, together. The dearest kinds of operation come first.
pub fn groups(value: &Polynomial) -> Vec<Group> {
    let mut gathered: BTreeMap<Monomial, Vec<(Monomial, f64)>> = BTreeMap::new();
    for (monomial, coefficient) in with_sums_joined(value) {
        let (costs, count) = monomial.into_iter().partition(|(atom, _)| atom.has(&Atom::is_cost));
        gathered.entry(costs).or_default().push((count, coefficient));
    }
    let mut groups: Vec<Group> =
        gathered.into_iter().map(|(costs, terms)| (Polynomial::of(terms), costs)).collect();
    groups.sort_by_cached_key(|(_, costs)| costs.first().map(|(atom, _)| rank(atom)));
    groups
}

fn rank(atom: &Atom) -> (usize, usize, Reverse<Real>) {
    let Atom::Call(call) = atom else {
        return (if matches!(atom, Atom::Unit(_)) { 9 } else { 4 }, 0, Reverse(Real(0.0)));
    };
    let position = OPERATIONS.iter().position(|known| known.id == call.operation).unwrap_or(0);
    let (kind, position) = match OPERATIONS[position].growth {
        Growth::Msm => (0, position),
        Growth::Fft => (1, position),
        Growth::Table => (2, position),
        Growth::Linear => (3, position),
        // The catalogue goes from the field's operations up to pairings.
        Growth::Plain => (5, OPERATIONS.len() - position),
    };
    (kind, position, Reverse(call.arguments.first().map_or(Real(0.0), magnitude)))
}

fn magnitude(value: &Polynomial) -> Real {
    Real(value.range(&|_| Range(LARGE, LARGE)).1)
}

/// The terms that grow fastest come first, but a sum does not start with a minus if it need not.
pub fn ordered_terms(value: &Polynomial) -> Vec<(&Monomial, f64)> {
    let mut terms: Vec<_> = value.terms().collect();
    terms.sort_by_cached_key(|&(monomial, _)| {
        Reverse(magnitude(&Polynomial::of([(monomial.clone(), 1.0)])))
    });
    if let Some(first) = terms.iter().position(|(_, coefficient)| *coefficient > 0.0) {
        terms[..=first].rotate_right(1);
    }
    terms
}
