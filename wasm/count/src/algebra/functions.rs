//! Powers and logarithms, simplified by the identities that hold at every value of the variables.

use zkgauge_estimator::eval::whole;

use super::{
    polynomial::{Atom, Function, Polynomial, Real},
    range::Range,
};

/// A square of a sum that is no larger than this is multiplied out.
const LARGEST_EXPANDED: usize = 8;

pub fn power(base: &Polynomial, exponent: &Polynomial) -> Polynomial {
    if let Some(exponent) = exponent.constant() {
        return constant_power(base, exponent);
    }
    let Some(number) = base.constant().filter(|&number| number > 0.0) else {
        return Atom::Power(base.clone(), exponent.clone()).into();
    };
    // 8^i is 2^(3i), so that it cancels other powers of two.
    let (number, exponent) = match number.log2() {
        bits if bits.fract() == 0.0 => (2.0, exponent.scaled(bits)),
        _ => (number, exponent.clone()),
    };
    exponent.terms().fold(Polynomial::number(1.0), |product, (monomial, multiple)| {
        product.times(&match &monomial[..] {
            [] => Polynomial::number(number.powf(multiple)),
            [(Atom::Function(Function::Log2, arguments), Real(1.0))]
                if number == 2.0 && arguments[0].only_term().is_some() =>
            {
                constant_power(&arguments[0], multiple)
            }
            _ => {
                let rest = Polynomial::of([(monomial.clone(), 1.0)]);
                Polynomial::raised(Atom::Power(Polynomial::number(number), rest), multiple)
            }
        })
    })
}

fn constant_power(base: &Polynomial, exponent: f64) -> Polynomial {
    if let Some(number) = base.constant() {
        return Polynomial::number(number.powf(exponent));
    }
    match base.only_term() {
        _ if exponent == 0.0 => Polynomial::number(1.0),
        _ if exponent == 1.0 => base.clone(),
        Some((monomial, coefficient))
            if exponent.fract() == 0.0
                || has_no_negative_factor(base) && is_exact(coefficient.powf(exponent)) =>
        {
            let factors =
                monomial.iter().map(|(atom, own)| (atom.clone(), Real(whole(own.0 * exponent))));
            Polynomial::of([(factors.collect(), coefficient.powf(exponent))])
        }
        _ if exponent == 2.0 && base.size <= LARGEST_EXPANDED => base.times(base),
        // 1 / (n/2 + 1) reads better as 2 / (n + 2).
        None if exponent == -1.0 => {
            let halvings = base
                .terms()
                .map(|(_, value)| value.abs())
                .filter(|value| value.log2().fract() == 0.0);
            let scale = 1.0 / halvings.fold(1.0, f64::min);
            Polynomial::raised(Atom::Bracket(base.scaled(scale)), exponent).scaled(scale)
        }
        _ => Polynomial::raised(Atom::Bracket(base.clone()), exponent),
    }
}

/// Whether a root is a short binary fraction. Any other stays as it is: sqrt(n/2), not 0.7071 sqrt(n).
fn is_exact(root: f64) -> bool {
    (root * 65_536.0).fract() == 0.0
}

/// Only then do a root and a logarithm apply to each factor on its own.
fn has_no_negative_factor(product: &Polynomial) -> bool {
    product.atoms().all(Atom::is_never_negative) && product.range(&Range::of).0 >= 0.0
}

/// The logarithm to base 2.
pub fn logarithm(argument: &Polynomial) -> Polynomial {
    let unsimplified = |of: Polynomial| Polynomial::from(Atom::Function(Function::Log2, vec![of]));
    let is_separable = |&(_, coefficient): &(_, f64)| {
        coefficient.log2().fract() == 0.0
            && has_no_negative_factor(argument)
            && !argument.has(&Atom::is_cost)
    };
    let Some((monomial, coefficient)) = argument.only_term().filter(is_separable) else {
        return unsimplified(argument.clone());
    };
    monomial.iter().fold(Polynomial::number(coefficient.log2()), |total, (atom, exponent)| {
        let own = match atom {
            Atom::Power(base, exponent) if base.constant() == Some(2.0) => exponent.clone(),
            Atom::Bracket(inner) => unsimplified(inner.clone()),
            _ => unsimplified(atom.clone().into()),
        };
        total.plus(&own.scaled(exponent.0))
    })
}
