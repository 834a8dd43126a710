//! What a name means, in the order in which the estimator looks.

use zkgauge_estimator::{
    error::{Error, ErrorKind},
    eval::{Global, position_of},
    syntax::{Expr, ExprKind, Function, Name},
};

use super::state::{Binding, Evaluator, Value};
use crate::algebra::Polynomial;

impl<'a> Evaluator<'a> {
    /// The innermost visible variable whose name is the same, by some test.
    fn binding(&self, name: &str, is_same: fn(&str, &str) -> bool) -> Option<&Binding<'a>> {
        let outer = self.globals.iter().rev().chain(&self.settings).filter(|_| !self.in_recipe);
        self.locals[self.frame..].iter().rev().chain(outer).find(|known| is_same(known.name, name))
    }

    pub(super) fn variable(
        &mut self,
        name: &str,
        is_same: fn(&str, &str) -> bool,
    ) -> Option<Result<Value<'a>, Error>> {
        let Binding { found, line, .. } = self.binding(name, is_same)?;
        let found = match *line {
            Some(line) if !self.place.changes.is_empty() => self.count_again(line),
            _ => Ok(found.clone()),
        };
        Some(found.map(|found| self.read(found)))
    }

    pub(super) fn global(&self, name: &Name) -> Option<Global> {
        let position = name.global.get_or_init(|| position_of(&name.text, self.recipes));
        position.map(|position| Global::at(position, self.recipes))
    }

    pub(super) fn user_function(&self, name: &str) -> Option<&'a Function> {
        let visible = || self.functions.iter().rev().copied().filter(|_| !self.in_recipe);
        let exact = visible().find(|function| function.name.text == name);
        exact.or_else(|| visible().find(|function| function.name.text.eq_ignore_ascii_case(name)))
    }

    /// The value of a setting, or of what a choice is compared with. There a word comes before any
    /// operation or recipe of the same name.
    pub(super) fn setting(&mut self, expr: &'a Expr) -> Result<Value<'a>, Error> {
        match &expr.kind {
            ExprKind::Name(name) if self.is_choice(&name.text) => Ok(Value::Word(&name.text)),
            _ => self.evaluate(expr),
        }
    }

    fn is_choice(&self, word: &str) -> bool {
        let recipes = self.recipes.functions.iter().map(|recipe| &recipe.function);
        let parameters = self.functions.iter().copied().chain(recipes).flat_map(|f| &f.parameters);
        self.binding(word, str::eq).is_none()
            && parameters
                .flat_map(|p| &p.choices)
                .any(|choice| choice.text.eq_ignore_ascii_case(word))
    }

    pub(super) fn name(&mut self, name: &'a Name) -> Result<Value<'a>, Error> {
        let text = &name.text;
        if let Some(value) = self.variable(text, str::eq) {
            return value;
        }
        if let Some(function) = self.user_function(text) {
            return self.call_function(function, &[], name.span, false);
        }
        if let Some(global) = self.global(name) {
            return self.call_global(global, &[], name.span);
        }
        if let Some(value) = self.variable(text, str::eq_ignore_ascii_case) {
            return value;
        }
        if let Some((factor, _)) = name.multiplier() {
            return Ok(Value::Quantity(Polynomial::number(factor)));
        }
        if self.is_choice(text) { Ok(Value::Word(text)) } else { Err(unknown(name)) }
    }
}

pub fn unknown(name: &Name) -> Error {
    ErrorKind::UnknownName { name: name.text.clone(), hint: String::new() }.at(name.span)
}
