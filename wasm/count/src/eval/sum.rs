//! `sum`, with its index as a symbol where that can be done, and otherwise term by term.

use zkgauge_estimator::{
    error::Error,
    eval::whole,
    limits,
    syntax::{Expr, ExprKind, Operator},
};

use super::state::{Binding, Evaluator, Found, Grounds, Value, is_missing_operation, uncountable};
use crate::{
    algebra::{self, Atom, Comparison, Polynomial},
    conditions::whole_if,
};

/// A sum of at most this many terms is written out.
const FEW_TERMS: f64 = 4.0;

impl<'a> Evaluator<'a> {
    pub(super) fn sum(
        &mut self,
        [index, from, to, term]: [&'a Expr; 4],
    ) -> Result<Polynomial, Error> {
        let ExprKind::Name(name) = &index.kind else {
            return Err(uncountable("it names no index", index.span));
        };
        let (name, span) = (name.text.as_str(), from.span.to(to.span));
        let (from, to) = (self.quantity(from)?, self.quantity(to)?);
        // The estimator refuses bounds that are not whole, so a sum up to log2(n) needs a power of 2.
        self.assume([&from, &to].into_iter().filter_map(whole_if).flatten());
        if let Some(more) = to.minus(&from).constant().filter(|&more| more < FEW_TERMS) {
            return self.term_by_term(name, &from, whole(more), term);
        }

        let (level, grounds) = (self.open_sums, self.grounds.clone());
        self.open_sums += 1;
        let general = self.term_at(name, Atom::Index(level).into(), term);
        self.open_sums = level;
        match general {
            Ok(general) => {
                if !algebra::can_be_empty(level, &general) {
                    match self.settle(&Comparison::at_least(&to, &from)) {
                        Some(true) => {}
                        Some(false) => return Ok(Polynomial::default()),
                        None => return Ok(Atom::Sum(level, [from, to, general]).into()),
                    }
                }
                // A closed form has up to the third power of a bound.
                let bounds = from.terms().len() + to.terms().len() + 1;
                self.spend(general.size + bounds.pow(3), span)?;
                self.spend(general.terms().len() * (from.size + to.size), span)?;
                Ok(algebra::sum(level, &from, &to, &general))
            }
            // A sum without terms lacks no operation.
            Err(error) if is_missing_operation(&error) => match self
                .settle(&Comparison::at_least(&to, &from))
            {
                Some(true) => Err(error),
                Some(false) => Ok(Polynomial::default()),
                None => Err(uncountable("it has an operation that was not measured", term.span)),
            },
            // The term needs its index's value, as a recursion on it does. So the length is fixed.
            Err(error) => {
                let more = to.minus(&from);
                let own = more.own_value().filter(|_| from.own_value().is_some()).ok_or(error)?;
                self.grounds = grounds;
                self.settle(&Comparison::equal(&more, &Polynomial::number(own)));
                self.term_by_term(name, &from, whole(own), term)
            }
        }
    }

    /// The term at `from`, and at `more` indices after it.
    fn term_by_term(
        &mut self,
        name: &'a str,
        from: &Polynomial,
        more: f64,
        term: &'a Expr,
    ) -> Result<Polynomial, Error> {
        let terms = (more + 1.0) as usize;
        limits::check(terms, limits::SUM_TERMS).map_err(|kind| kind.at(term.span))?;
        (0..terms).try_fold(Polynomial::default(), |total, offset| {
            let addend = self.term_at(name, from.shifted(offset as f64), term)?;
            self.apply(Operator::Add, &total, &addend, term.span)
        })
    }

    fn term_at(
        &mut self,
        name: &'a str,
        index: Polynomial,
        term: &'a Expr,
    ) -> Result<Polynomial, Error> {
        let found = Found { value: Value::Quantity(index), grounds: Grounds::default() };
        self.scope.locals.push(Binding::new(name, found));
        let value = self.quantity(term);
        self.scope.locals.pop();
        value
    }
}
