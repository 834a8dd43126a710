//! The formula's lines, from the first to the last.

use std::mem::replace;

use zkgauge_schema::message::NoteKind;

use super::{
    expression::not_a_number,
    quantity::Quantity,
    state::{Assigned, Binding, Evaluator, Value},
};
use crate::{
    error::{Error, ErrorKind, Span},
    formula::{Target, in_line},
    pricers::PricerSet,
    syntax::{ExprKind, Statement},
};

/// A line of the formula, and its value.
pub struct Line<'a> {
    pub name: &'a str,
    /// Its statement. A line that only the query has is nowhere in the formula.
    pub statement: Option<&'a Statement>,
    pub quantity: Quantity,
    pub priced_on: PricerSet,
}

impl Line<'_> {
    /// An error in its value.
    pub fn error(&self, kind: ErrorKind) -> Error {
        let mut error = Error::from(kind);
        error.0.span = self.statement.map(|statement| statement.body().span);
        error
    }

    pub fn span(&self) -> Option<Span> {
        self.statement.map(Statement::span)
    }
}

pub struct Lines<'a> {
    pub all: Vec<Line<'a>>,
    /// The position of the one that the query asks for.
    result: usize,
}

impl<'a> Lines<'a> {
    pub fn result(&self) -> &Line<'a> {
        &self.all[self.result]
    }
}

impl<'a> Evaluator<'a> {
    fn apply_settings(&mut self, swept: Option<(&'a str, f64)>) -> Result<(), Error> {
        if let Some((name, value)) = swept {
            self.scope.settings.push(self.binding(name, Value::Quantity(Quantity::count(value))));
        }
        for (name, expr) in &self.formula.settings {
            if swept.is_none_or(|(variable, _)| variable != *name) {
                let value = self
                    .setting(expr)
                    .map_err(|error| error.within(format!("the value of {name}"), None))?;
                self.scope.settings.push(self.binding(name, value));
            }
        }
        Ok(())
    }

    /// Evaluates every line that it can. A line that fails takes along those that depend on it, and
    /// a check that does not pass takes all the lines below it.
    pub fn run_past_errors(&mut self) -> Result<Vec<Line<'a>>, Error> {
        let formula = self.formula;
        self.apply_settings(None)?;
        let users = formula.users();
        let (mut all, mut is_lost) = (Vec::new(), vec![false; users.len()]);
        for (position, statement) in formula.statements.iter().enumerate() {
            let mut failed = Vec::new();
            if !is_lost[position] {
                match self.statement(statement) {
                    Ok(line) => all.extend(line),
                    Err(_) => failed.push(position),
                }
            }
            while let Some(next) = failed.pop() {
                if !replace(&mut is_lost[next], true) {
                    failed.extend(&users[next]);
                }
            }
            if is_lost[position] && formula.is_check(statement) {
                break;
            }
        }
        Ok(all)
    }

    /// Evaluates the formula, with one more variable if it is being swept.
    pub fn run(&mut self, swept: Option<(&'a str, f64)>) -> Result<Lines<'a>, Error> {
        let formula = self.formula;
        self.apply_settings(swept)?;

        let (mut all, mut result) = (Vec::new(), None);
        for (position, statement) in formula.statements.iter().enumerate() {
            if !formula.is_needed[position] {
                continue;
            }
            let line = self.statement(statement)?;
            if matches!(formula.target, Target::Line(target) if target == position) {
                line.as_ref().ok_or_else(|| not_a_number(statement.span()))?;
                result = Some(all.len());
            }
            all.extend(line);
        }
        if let Target::Expression(name, expr) = &formula.target {
            let (quantity, priced_on) = self.tracking(|this| this.quantity(expr));
            let quantity = quantity.map_err(|error| in_line(error, name))?;
            all.push(Line { name, statement: None, quantity, priced_on });
        }

        let is_whole = matches!(formula.target, Target::LastLine);
        for Binding { name, .. } in
            self.scope.settings.iter().filter(|setting| !setting.is_used.get())
        {
            if formula.skips_a_use_of(name)
                || !is_whole && self.scope.recipes.constant(name).is_some()
            {
                continue;
            }
            let message = format!("The formula does not use `{name}`.");
            if swept.is_some_and(|(variable, _)| variable == *name) {
                let advice = format!("{message} Write it in place of a size, as in fft({name}).");
                return Err(ErrorKind::Domain(advice).into());
            }
            self.ledger.warn(NoteKind::Reading, message);
        }
        let result = result.or(all.len().checked_sub(1)).ok_or(ErrorKind::Empty)?;
        Ok(Lines { all, result })
    }

    /// Nothing, for a statement whose value is no number or cost.
    fn statement(&mut self, statement: &'a Statement) -> Result<Option<Line<'a>>, Error> {
        let expr = statement.body();
        let Some(name) = self.formula.line_name(statement) else {
            if let Statement::Function(function) = statement {
                self.scope.functions.push(function);
            }
            return Ok(None);
        };
        let assigns = statement.name().is_some();
        let setting = self.scope.setting(name).filter(|_| assigns);
        let set = setting.map(|setting| setting.read().value);
        let is_set = set.is_some();
        let (value, priced_on) = self.tracking(|this| set.map_or_else(|| this.evaluate(expr), Ok));
        let value = value?;
        if assigns {
            let earlier = self.scope.so_far();
            let line = (!is_set).then_some(Assigned { expr, priced_on, earlier });
            self.scope.lines.push(Binding { line, ..self.binding(name, value.clone()) });
        }
        match value {
            Value::Quantity(quantity) => {
                Ok(Some(Line { name, statement: Some(statement), quantity, priced_on }))
            }
            _ if assigns => Ok(None),
            // A line of require or warn.
            Value::Truth(..) if matches!(expr.kind, ExprKind::Call(_)) => Ok(None),
            _ => Err(not_a_number(expr.span)),
        }
    }
}
