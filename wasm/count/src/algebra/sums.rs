//! Sums over an index. Constant, arithmetic and geometric ones have a closed form.

use super::{
    functions::power,
    polynomial::{Atom, Call, Function, Monomial, Polynomial, Real},
    range::Range,
};

/// The sum of `term` over an index. The bounds are whole, and `to` is at least `from - 1`.
pub fn sum(index: usize, from: &Polynomial, to: &Polynomial, term: &Polynomial) -> Polynomial {
    let mut terms = Vec::new();
    for (monomial, coefficient) in term.owned_terms() {
        let (varying, fixed): (Monomial, Monomial) =
            monomial.into_iter().partition(|(atom, _)| atom.depends_on(&|other| other == index));
        let total = match (before(&varying, &to.shifted(1.0)), before(&varying, from)) {
            (Some(end), Some(start)) => end.minus(&start),
            _ => Atom::Sum(index, [from.clone(), to.clone(), Polynomial::of([(varying, 1.0)])])
                .into(),
        };
        terms.extend(total.times(&Polynomial::of([(fixed, coefficient)])).owned_terms());
    }
    Polynomial::of(terms)
}

/// Whether the factors that `sum` takes out of a term have a value even where the sum has no terms.
/// Otherwise n terms of 1/n would come to 1 at n = 0.
pub fn can_be_empty(index: usize, term: &Polynomial) -> bool {
    let mut factors = term.terms().flat_map(|(monomial, _)| monomial);
    factors.all(|factor| factor.0.depends_on(&|other| other == index) || is_always_defined(factor))
}

fn is_always_defined((atom, Real(exponent)): &(Atom, Real)) -> bool {
    let least = |value: &Polynomial| value.range(&Range::of).0;
    let has_value = match atom {
        Atom::Function(Function::Log2, arguments) => least(&arguments[0]) > 0.0,
        Atom::Function(Function::NextPow2, arguments) | Atom::Call(Call { arguments, .. }) => {
            arguments.iter().all(|argument| least(argument) >= 0.0)
        }
        Atom::Power(base, _) => least(base) > 0.0,
        Atom::Sum(_, [from, to, _]) => least(&to.minus(from)) >= -1.0,
        _ => true,
    };
    let takes_exponent = match atom.range(&Range::of).0 {
        least if *exponent < 0.0 => least > 0.0,
        least => exponent.fract() == 0.0 || least >= 0.0,
    };
    let mut inside =
        atom.children().into_iter().flat_map(Polynomial::terms).flat_map(|(monomial, _)| monomial);
    has_value && takes_exponent && inside.all(is_always_defined)
}

/// The sum of a term over the indices before `end`, up to a constant.
fn before(term: &Monomial, end: &Polynomial) -> Option<Polynomial> {
    let pairs = || end.times(&end.shifted(-1.0));
    Some(match &term[..] {
        [] => end.clone(),
        [(Atom::Index(_), Real(1.0))] => pairs().divided(2.0),
        [(Atom::Index(_), Real(2.0))] => pairs().times(&end.scaled(2.0).shifted(-1.0)).divided(6.0),
        [(Atom::Power(base, exponent), Real(multiple))]
            if matches!(exponent.only_atom(), Some(Atom::Index(_))) =>
        {
            let ratio = base.constant().filter(|&base| base > 0.0)?.powf(*multiple);
            power(base, &end.scaled(*multiple)).divided(ratio - 1.0)
        }
        _ => return None,
    })
}
