//! Expressions and blocks. Calls are in `call`, and arithmetic in `quantity`.

use zkgauge_schema::estimate::Unit;

use super::{
    quantity::{Part, Quantity},
    state::{Evaluator, Value},
};
use crate::{
    error::{Error, ErrorKind, Span},
    limits,
    syntax::{self, Expr, ExprKind, Name, Operator, Statement},
};

impl<'a> Evaluator<'a> {
    pub(super) fn setting(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        match &expr.kind {
            ExprKind::Name(name) if self.scope.is_choice(&name.text) => Ok(Value::Word(&name.text)),
            _ => self.evaluate(expr),
        }
    }

    fn spend(&mut self, steps: usize, span: Span) -> Result<(), Error> {
        self.steps += steps;
        limits::check(self.steps, limits::STEPS).map_err(|kind| kind.at(span))
    }

    pub(super) fn evaluate(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        limits::check(self.depth, limits::DEPTH).map_err(|kind| kind.at(expr.span))?;
        self.depth += 1;
        let value = self.dispatch(expr);
        self.depth -= 1;
        let value = value?;
        let mut steps = 1;
        if let Value::Quantity(quantity) = &value {
            quantity.check_finite().map_err(|kind| kind.at(expr.span))?;
            // Copying a long list of terms is work too.
            steps += quantity.parts.len() / 16;
        }
        self.spend(steps, expr.span)?;
        Ok(value)
    }

    fn dispatch(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        match &expr.kind {
            ExprKind::Number(value) => Ok(Value::Quantity(Quantity::count(*value))),
            ExprKind::Text(_) => {
                Err(ErrorKind::Units("Text is only for the message of require or warn.".into())
                    .at(expr.span))
            }
            ExprKind::Name(name) => self.name(name),
            ExprKind::Unit(name) => match self.scope.variable(&name.text) {
                Some(variable) => self.variable(name, variable.read()),
                None => {
                    let (amount, unit) =
                        syntax::unit(&name.text).expect("the parser checked the word");
                    Ok(Value::Quantity(Quantity::exact(amount, unit)))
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

    /// Where the condition is in doubt, the interval covers both branches.
    fn choose(
        &mut self,
        [condition, consequence, alternative]: &'a [Expr; 3],
    ) -> Result<Value<'a>, Error> {
        let (holds, doubts) = self.truth(condition)?;
        self.ledger.step_at(holds.into());
        let (taken, other) =
            if holds { (consequence, alternative) } else { (alternative, consequence) };
        let value = self.evaluate(taken)?;
        if doubts.is_empty() {
            return Ok(value);
        }
        let possible = self.evaluate(other).map_err(|error| {
            let span = error.0.span;
            error.within("a branch that the condition's interval allows".into(), span)
        })?;
        match (value, possible) {
            (Value::Quantity(value), Value::Quantity(possible)) => {
                let either = self.ledger.either(value, &possible, &doubts);
                either.map(Value::Quantity).map_err(|kind| kind.at(other.span))
            }
            (Value::Truth(holds, _), Value::Truth(..)) => Ok(Value::Truth(holds, doubts)),
            _ => Err(not_a_number(consequence.span.to(alternative.span))),
        }
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Result<Value<'a>, Error> {
        let mut left = self.evaluate(first)?;
        for (operator, operand) in rest {
            let span = first.span.to(operand.span);
            left = match (left, operator) {
                (Value::Word(word), Operator::Equal | Operator::Unequal) => {
                    let Value::Word(other) = self.setting(operand)? else {
                        return Err(not_a_number(span));
                    };
                    let is_same = word.eq_ignore_ascii_case(other);
                    Value::Truth(is_same == (*operator == Operator::Equal), Vec::new())
                }
                (Value::Quantity(left), _) => {
                    let right = self.quantity(operand)?;
                    match operator.holds(left.value, right.value) {
                        Some(holds) => left.common_dimension(&right, "compare").map(|_| {
                            Value::Truth(holds, self.ledger.doubts(*operator, &left, &right))
                        }),
                        None => self.ledger.apply(*operator, left, right).map(Value::Quantity),
                    }
                    .map_err(|kind| kind.at(span))?
                }
                _ => return Err(not_a_number(first.span)),
            };
        }
        Ok(left)
    }

    fn block(&mut self, statements: &'a [Statement], span: Span) -> Result<Value<'a>, Error> {
        let mut last = Err(ErrorKind::Empty.at(span));
        for statement in statements {
            last = Ok(match statement {
                Statement::Expression(expr) => self.evaluate(expr)?,
                Statement::Assignment(name, expr) => {
                    let value = self.evaluate(expr)?;
                    let value = self.as_step(name, value);
                    self.bind(&name.text, value.clone());
                    value
                }
                Statement::Function(function) => {
                    let message = "Define functions on lines of their own, outside braces.";
                    return Err(ErrorKind::Domain(message.into()).at(function.name.span));
                }
            });
        }
        last
    }

    /// A time that a recipe names is a step of the breakdown.
    fn as_step(&mut self, name: &'a Name, value: Value<'a>) -> Value<'a> {
        match value {
            Value::Quantity(time)
                if self.names_steps && self.scope.in_recipe() && time.is(Unit::Time) =>
            {
                Value::Quantity(self.ledger.in_step(time, &name.text))
            }
            other => other,
        }
    }

    pub(super) fn quantity(&mut self, expr: &'a Expr) -> Result<Quantity, Error> {
        match self.evaluate(expr)? {
            Value::Quantity(quantity) => Ok(quantity),
            _ => Err(not_a_number(expr.span)),
        }
    }

    /// A plain number, for `purpose`.
    pub(super) fn count(&mut self, expr: &'a Expr, purpose: &str) -> Result<Quantity, Error> {
        let quantity = self.quantity(expr)?;
        quantity.require(Unit::Count, purpose).map_err(|kind| kind.at(expr.span))?;
        Ok(quantity)
    }

    pub(super) fn truth(&mut self, expr: &'a Expr) -> Result<(bool, Vec<Part>), Error> {
        match self.evaluate(expr)? {
            Value::Truth(holds, doubts) => Ok((holds, doubts)),
            _ => Err(ErrorKind::Units("A condition is a comparison, such as n > 0.".into())
                .at(expr.span)),
        }
    }
}

pub(super) fn not_a_number(span: Span) -> Error {
    ErrorKind::Units("This is a comparison or a choice, where a number or a cost is needed.".into())
        .at(span)
}
