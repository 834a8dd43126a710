//! Random expressions of a given degree.

use halo2_axiom::{
    halo2curves::bn256::Fr,
    plonk::{Any, Challenge, Column, Expression, Selector},
    poly::Rotation,
};
use rand_chacha::ChaCha20Rng;

use super::draw::Draw;

/// How many operations that keep the degree may be nested.
const DEPTH: usize = 3;

/// What an expression may be made of.
#[derive(Default)]
pub struct Vocabulary {
    pub columns: Vec<Column<Any>>,
    pub challenges: Vec<Challenge>,
    /// A complex selector, since no other kind may appear in a sum.
    pub selector: Option<Selector>,
    pub rotations: Vec<i32>,
    /// Earlier subexpressions, for later expressions to share.
    pub shared: Vec<Expression<Fr>>,
}

impl Vocabulary {
    pub fn expression(&mut self, rng: &mut ChaCha20Rng, degree: usize) -> Expression<Fr> {
        self.nested(rng, degree, DEPTH)
    }

    fn nested(&mut self, rng: &mut ChaCha20Rng, degree: usize, depth: usize) -> Expression<Fr> {
        if !self.shared.is_empty() && rng.one_in(2) {
            let earlier = rng.pick(&self.shared);
            if earlier.degree() == degree {
                return earlier;
            }
        }
        let expression = if depth > 0 && rng.one_in(2) {
            let inner = self.nested(rng, degree, depth - 1);
            let lower = rng.count(0..=degree.min(2));
            match rng.count(0..=5) {
                0 => -inner,
                1 => inner * rng.value(),
                2 => self.nested(rng, 0, depth - 1) * inner,
                3 => self.nested(rng, lower, depth - 1) - inner,
                _ => inner + self.nested(rng, lower, depth - 1),
            }
        } else if degree < 2 {
            return self.leaf(rng, degree);
        } else if degree.is_multiple_of(2) && rng.one_in(3) {
            self.nested(rng, degree / 2, depth).square()
        } else {
            let left = rng.count(1..=degree - 1);
            self.nested(rng, left, depth) * self.nested(rng, degree - left, depth)
        };
        self.shared.push(expression.clone());
        expression
    }

    fn leaf(&self, rng: &mut ChaCha20Rng, degree: usize) -> Expression<Fr> {
        match (degree, self.selector) {
            (0, _) if !self.challenges.is_empty() && rng.one_in(2) => {
                rng.pick(&self.challenges).expr()
            }
            (0, _) => Expression::Constant(rng.value()),
            (_, Some(selector)) if rng.one_in(10) => selector.expr(),
            _ => rng.pick(&self.columns).query_cell(Rotation(rng.pick(&self.rotations))),
        }
    }
}

/// An expression and all its subexpressions.
pub fn parts(expression: &Expression<Fr>) -> Vec<&Expression<Fr>> {
    let mut found = vec![expression];
    match expression {
        Expression::Negated(a) | Expression::Scaled(a, _) => found.extend(parts(a)),
        Expression::Sum(a, b) | Expression::Product(a, b) => {
            found.extend(parts(a));
            found.extend(parts(b));
        }
        _ => {}
    }
    found
}
