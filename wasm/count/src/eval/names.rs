//! The value of a name. The estimator's `Scope` decides what it means.

use zkgauge_estimator::{
    error::{Error, ErrorKind},
    eval::Meaning,
    syntax::{Expr, ExprKind, Name},
};

use super::state::{Binding, Evaluator, Value};
use crate::algebra::Polynomial;

impl<'a> Evaluator<'a> {
    /// The value of a variable, in the place now in force.
    pub(super) fn variable(
        &mut self,
        Binding { found, line, .. }: Binding<'a>,
    ) -> Result<Value<'a>, Error> {
        let found = match line {
            Some(line) if !self.place.changes.is_empty() => self.count_again(line)?,
            _ => found,
        };
        Ok(self.read(found))
    }

    /// The value of a setting, or of what a choice is compared with. There a word comes before any
    /// operation or recipe of the same name.
    pub(super) fn setting(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        match &expr.kind {
            ExprKind::Name(name) if self.scope.is_choice(&name.text) => Ok(Value::Word(&name.text)),
            _ => self.evaluate(expr),
        }
    }

    pub(super) fn name(&mut self, name: &'a Name) -> Result<Value<'a>, Error> {
        match self.scope.meaning(name) {
            Meaning::Variable(variable) => self.variable(variable.clone()),
            Meaning::Function(function) => self.call_function(function, &[], name.span, false),
            Meaning::Global(global) => self.call_global(global, &[], name.span),
            Meaning::Multiplier(factor, _) => Ok(Value::Quantity(Polynomial::number(factor))),
            Meaning::Choice => Ok(Value::Word(&name.text)),
            Meaning::Unknown => Err(unknown(name)),
        }
    }
}

pub fn unknown(name: &Name) -> Error {
    ErrorKind::UnknownName { name: name.text.clone(), hint: String::new() }.at(name.span)
}
