//! Expressions: arithmetic, comparisons, branches and blocks.

use zkgauge_estimator::{
    error::{Error, ErrorKind, Span},
    limits,
    syntax::{Expr, ExprKind, Operator, Statement, unit},
};

use super::state::{Binding, Evaluator, Value, is_missing_operation, truth, uncountable};
use crate::{
    algebra::{Atom, Comparison, Polynomial, power},
    conditions::{Case, decide},
};

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        limits::check(self.depth, limits::DEPTH).map_err(|kind| kind.at(expr.span))?;
        self.depth += 1;
        let value = self.dispatch(expr);
        self.depth -= 1;
        let value = value?;
        let mut symbols = 0;
        if let Value::Quantity(quantity) = &value {
            limits::check(quantity.depth, limits::NESTING).map_err(|kind| kind.at(expr.span))?;
            if quantity.terms().any(|(_, coefficient)| !coefficient.is_finite()) {
                return Err(uncountable("it has no finite value", expr.span));
            }
            symbols = quantity.size;
        }
        self.spend(symbols, expr.span)?;
        Ok(value)
    }

    fn dispatch(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        match &expr.kind {
            ExprKind::Number(value) => Ok(Value::Quantity(Polynomial::number(*value))),
            ExprKind::Text(_) => Err(uncountable("it is text", expr.span)),
            ExprKind::Name(name) => self.name(name),
            ExprKind::Unit(name) => match self.scope.variable(&name.text) {
                Some(variable) => self.variable(variable.clone()),
                None => {
                    let (amount, unit) = unit(&name.text).expect("the parser checked the word");
                    self.grounds.has_cost = true;
                    Ok(Value::Quantity(Polynomial::from(Atom::Unit(unit)).scaled(amount)))
                }
            },
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::Negate(operand) => Ok(Value::Quantity(self.quantity(operand)?.scaled(-1.0))),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::If(branches) => self.choose(branches),
            ExprKind::Block(statements) => {
                let outer = self.scope.locals.len();
                let value = self.block(statements, expr.span);
                self.scope.locals.truncate(outer);
                value
            }
        }
    }

    /// The outcome of a comparison at the variables' own values, and when it is that.
    pub(super) fn case(&mut self, comparison: &Comparison) -> Option<(bool, Case)> {
        let case = decide(comparison);
        // Finding a bound takes a bisection, with one evaluation for each of its 53 bits.
        let evaluations = if matches!(case, None | Some((_, Case::Always))) { 1 } else { 53 };
        self.steps += evaluations * (comparison.left.size + comparison.right.size);
        case
    }

    /// The same outcome, which the count then assumes.
    pub(super) fn settle(&mut self, comparison: &Comparison) -> Option<bool> {
        let (holds, case) = self.case(comparison)?;
        if let Case::From(condition) | Case::Where(condition) = case {
            self.assume([condition]);
        }
        Some(holds)
    }

    /// A condition on a measured time, or on the index of a sum, stays in the count with both branches.
    fn choose(&mut self, [condition, yes, no]: &'a [Expr; 3]) -> Result<Value<'a>, Error> {
        let Value::Truth(comparison) = self.evaluate(condition)? else {
            return Err(uncountable("it is no comparison", condition.span));
        };
        if let Some(holds) = self.settle(&comparison) {
            return self.evaluate(if holds { yes } else { no });
        }
        // `prefer` must not take its substitute because of a branch that might never be taken.
        let mut branch = |expr: &'a Expr| {
            self.quantity(expr).map_err(|error| match is_missing_operation(&error) {
                true => uncountable("a branch has an operation that was not measured", expr.span),
                false => error,
            })
        };
        Ok(Value::Quantity(Atom::If(comparison, [branch(yes)?, branch(no)?]).into()))
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Result<Value<'a>, Error> {
        let mut left = self.evaluate(first)?;
        for (operator, operand) in rest {
            let span = first.span.to(operand.span);
            left = match left {
                Value::Word(word) => {
                    let is_same = matches!(self.setting(operand)?, Value::Word(other) if word.eq_ignore_ascii_case(other));
                    truth(is_same == (*operator == Operator::Equal))
                }
                Value::Quantity(left) => {
                    let right = self.quantity(operand)?;
                    match Comparison::new(&left, *operator, &right) {
                        Some(comparison) => Value::Truth(comparison),
                        None => Value::Quantity(self.apply(*operator, &left, &right, span)?),
                    }
                }
                Value::Truth(_) => return Err(uncountable("it is no number", first.span)),
            };
        }
        Ok(left)
    }

    pub(super) fn apply(
        &mut self,
        operator: Operator,
        left: &Polynomial,
        right: &Polynomial,
        span: Span,
    ) -> Result<Polynomial, Error> {
        self.spend(left.size + right.size, span)?;
        let factor = match (operator, right.constant()) {
            (Operator::Add, _) => return Ok(left.plus(right)),
            (Operator::Subtract, _) => return Ok(left.minus(right)),
            (Operator::Divide, Some(divisor)) => return Ok(left.divided(divisor)),
            (Operator::Divide, None) if left == right => return Ok(Polynomial::number(1.0)),
            (Operator::Divide, None) => power(right, &Polynomial::number(-1.0)),
            (Operator::Multiply, _) => right.clone(),
            (Operator::Shift, _) => power(&Polynomial::number(2.0), right),
            _ => return Ok(power(left, right)),
        };
        self.spend(left.size_of_product(&factor), span)?;
        Ok(left.times(&factor))
    }

    fn block(&mut self, statements: &'a [Statement], span: Span) -> Result<Value<'a>, Error> {
        let mut last = Err(ErrorKind::Empty.at(span));
        for statement in statements {
            if let Statement::Expression(expr) | Statement::Assignment(_, expr) = statement {
                let found = self.apart(|this| this.evaluate(expr))?;
                if let Statement::Assignment(name, _) = statement {
                    self.scope.locals.push(Binding::new(&name.text, found.clone()));
                }
                last = Ok(found);
            }
        }
        last.map(|found| self.read(found))
    }

    pub(super) fn quantity(&mut self, expr: &'a Expr) -> Result<Polynomial, Error> {
        match self.evaluate(expr)? {
            Value::Quantity(quantity) => Ok(quantity),
            _ => Err(uncountable("it is no number", expr.span)),
        }
    }
}
