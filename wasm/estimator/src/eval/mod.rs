//! Evaluation: statements, expressions and scopes. Calls are in `call`, arithmetic in `quantity`.

mod builtins;
mod call;
mod formula;
mod interval;
mod ledger;
mod mentions;
mod names;
mod operation;
mod quantity;
mod units;

pub use formula::Formula;
pub use ledger::{Ledger, Source};
pub use mentions::outside_names;
pub use names::{Global, definitions};
use quantity::Part;
pub use quantity::{Interval, Quantity};
pub use units::is_unit;
use zkgauge_schema::{estimate::Unit, message::NoteKind};

use crate::{
    error::{Error, ErrorKind, Span},
    growth::Pricer,
    limits,
    recipes::Recipes,
    syntax::{Expr, ExprKind, Function, Name, Operator, Statement},
};

#[derive(Clone)]
enum Value<'a> {
    Quantity(Quantity),
    /// A choice, such as `dense`.
    Word(&'a str),
    /// Whether a condition holds, and the estimates whose errors could reverse that.
    Truth(bool, Vec<Part>),
}

struct Binding<'a> {
    name: &'a str,
    value: Value<'a>,
    is_used: bool,
}

/// A line of the formula, and its value.
pub struct Line<'a> {
    pub name: &'a str,
    pub span: Span,
    pub quantity: Quantity,
}

pub struct Evaluator<'a> {
    recipes: &'a Recipes,
    pricer: &'a Pricer<'a>,
    formula: &'a Formula<'a>,
    /// Variables that the query sets. They override the formula's, and the recipes' constants.
    settings: Vec<Binding<'a>>,
    globals: Vec<Binding<'a>>,
    functions: Vec<&'a Function>,
    /// The variables of every open call and block. The innermost call's start at `frame`.
    locals: Vec<Binding<'a>>,
    frame: usize,
    /// Recipes do not see the formula's names.
    in_recipe: bool,
    depth: usize,
    calls: usize,
    remembered: Vec<call::Remembered<'a>>,
    pub steps: usize,
    /// A sweep shows totals alone, and saves the work of a breakdown.
    pub names_steps: bool,
    pub ledger: Ledger<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(recipes: &'a Recipes, pricer: &'a Pricer<'a>, formula: &'a Formula<'a>) -> Self {
        Self {
            recipes,
            pricer,
            formula,
            settings: Vec::new(),
            globals: Vec::new(),
            functions: Vec::new(),
            locals: Vec::new(),
            frame: 0,
            in_recipe: false,
            depth: 0,
            calls: 0,
            remembered: Vec::new(),
            steps: 0,
            names_steps: true,
            ledger: Ledger::default(),
        }
    }

    /// Evaluates the formula, with one more variable if it is being swept. There is at least one line.
    pub fn run(&mut self, swept: Option<(&'a str, f64)>) -> Result<Vec<Line<'a>>, Error> {
        if let Some((name, value)) = swept {
            self.settings.push(Binding {
                name,
                value: Value::Quantity(Quantity::count(value)),
                is_used: false,
            });
        }
        for (name, expr) in
            self.formula.settings.iter().filter(|(name, _)| swept.is_none_or(|s| s.0 != *name))
        {
            let value = self
                .setting(expr)
                .map_err(|error| error.within(format!("the value of {name}"), None))?;
            self.settings.push(Binding { name, value, is_used: false });
        }

        let mut lines = Vec::new();
        for statement in &self.formula.statements {
            match statement {
                Statement::Function(function) => self.functions.push(function),
                Statement::Assignment(name, expr) => {
                    let value =
                        match self.settings.iter_mut().find(|setting| setting.name == name.text) {
                            Some(setting) => setting.read(),
                            None => self.evaluate(expr)?,
                        };
                    if let Value::Quantity(quantity) = &value {
                        lines.push(Line {
                            name: &name.text,
                            span: expr.span,
                            quantity: quantity.clone(),
                        });
                    }
                    self.globals.push(Binding { name: &name.text, value, is_used: false });
                }
                Statement::Expression(expr) => {
                    let name = expr.span.text(self.formula.source);
                    match self.evaluate(expr)? {
                        Value::Quantity(quantity) => {
                            lines.push(Line { name, span: expr.span, quantity })
                        }
                        // A line of require or warn.
                        Value::Truth(..) if matches!(expr.kind, ExprKind::Call(_)) => {}
                        _ => return Err(not_a_number(expr.span)),
                    }
                }
            }
        }

        for setting in self.settings.iter().filter(|setting| !setting.is_used) {
            let message = format!("The formula does not use `{}`.", setting.name);
            if swept.is_some_and(|(name, _)| name == setting.name) {
                let advice =
                    format!("{message} Write it in place of a size, as in fft({}).", setting.name);
                return Err(ErrorKind::Domain(advice).into());
            }
            self.ledger.warn(NoteKind::Reading, message);
        }
        if lines.is_empty() { Err(ErrorKind::Empty.into()) } else { Ok(lines) }
    }

    fn setting(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        match &expr.kind {
            ExprKind::Name(name) if self.is_choice(&name.text) => Ok(Value::Word(&name.text)),
            _ => self.evaluate(expr),
        }
    }

    fn spend(&mut self, steps: usize, span: Span) -> Result<(), Error> {
        self.steps += steps;
        limits::check(self.steps, limits::STEPS).map_err(|kind| kind.at(span))
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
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
            ExprKind::Unit(name) => match self.exact_variable(&name.text) {
                Some(value) => Ok(value),
                None => Ok(Value::Quantity(units::one(&name.text))),
            },
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::Negate(operand) => Ok(Value::Quantity(self.quantity(operand)?.scaled(-1.0))),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::If(branches) => self.choose(branches),
            ExprKind::Block(statements) => {
                let outer = self.locals.len();
                let value = self.block(statements, expr.span);
                self.locals.truncate(outer);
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
                    self.locals.push(Binding {
                        name: &name.text,
                        value: value.clone(),
                        is_used: false,
                    });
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
            Value::Quantity(time) if self.names_steps && self.in_recipe && time.is(Unit::Time) => {
                Value::Quantity(self.ledger.in_step(time, &name.text))
            }
            other => other,
        }
    }

    fn quantity(&mut self, expr: &'a Expr) -> Result<Quantity, Error> {
        match self.evaluate(expr)? {
            Value::Quantity(quantity) => Ok(quantity),
            _ => Err(not_a_number(expr.span)),
        }
    }

    /// A plain number, for `purpose`.
    fn count(&mut self, expr: &'a Expr, purpose: &str) -> Result<Quantity, Error> {
        let quantity = self.quantity(expr)?;
        quantity.require(Unit::Count, purpose).map_err(|kind| kind.at(expr.span))?;
        Ok(quantity)
    }

    fn truth(&mut self, expr: &'a Expr) -> Result<(bool, Vec<Part>), Error> {
        match self.evaluate(expr)? {
            Value::Truth(holds, doubts) => Ok((holds, doubts)),
            _ => Err(ErrorKind::Units("A condition is a comparison, such as n > 0.".into())
                .at(expr.span)),
        }
    }
}

impl<'a> Binding<'a> {
    fn read(&mut self) -> Value<'a> {
        self.is_used = true;
        self.value.clone()
    }
}

fn not_a_number(span: Span) -> Error {
    ErrorKind::Units("This is a comparison or a choice, where a number or a cost is needed.".into())
        .at(span)
}
