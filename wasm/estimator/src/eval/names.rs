//! The value of a name, and the error for one that is unknown. `scope` decides what a name means.

use zkgauge_schema::{catalog::OPERATIONS, message::NoteKind};

use super::{
    builtins::BUILTINS,
    quantity::Quantity,
    scope::Meaning,
    state::{Binding, Evaluator, Value},
};
use crate::{
    error::{Error, ErrorKind, closest},
    formula::Target,
    syntax::{Call, Name, Statement, is_unit},
};

impl<'a> Evaluator<'a> {
    /// The value of a variable that `name` has found, on the configuration now in force.
    pub(super) fn variable(&mut self, name: &Name, found: Binding<'a>) -> Result<Value<'a>, Error> {
        let Binding { name: meant, value, pricer, line, .. } = found;
        if meant != name.text {
            self.ledger.warn(NoteKind::Reading, format!("`{}` is read as `{meant}`.", name.text));
        }
        let is_moved = pricer != self.pricer.number;
        match (line, &value) {
            (Some(line), _) if is_moved && line.priced_on != 0 => self.price_again(line),
            (None, Value::Quantity(quantity)) if is_moved && !quantity.is_exact() => {
                let message = format!(
                    "`{meant}` was priced before it reached on(…). Write its operations inside on(…), or give it a line of its own."
                );
                Err(ErrorKind::Domain(message).at(name.span))
            }
            _ => {
                self.priced_on |= line.map_or(0, |line| line.priced_on);
                Ok(value)
            }
        }
    }

    pub(super) fn name(&mut self, name: &'a Name) -> Result<Value<'a>, Error> {
        match self.scope.meaning(name) {
            Meaning::Variable(variable) => self.variable(name, variable.read()),
            Meaning::Function(function) => self.call_function(function, &[], name.span, false),
            Meaning::Global(global) => self.call_global(global, &[], name.span),
            Meaning::Multiplier(factor, words) => {
                let message = format!("`{}` after a number is read as {words}.", name.text);
                self.ledger.warn(NoteKind::Reading, message);
                Ok(Value::Quantity(Quantity::count(factor)))
            }
            Meaning::Choice => Ok(Value::Word(&name.text)),
            Meaning::Unknown => Err(self.unknown(name, None)),
        }
    }

    pub(super) fn unknown(&self, name: &Name, call: Option<&Call>) -> Error {
        let mut known = Vec::new();
        for variables in self.scope.visible() {
            known.extend(variables.iter().rev().map(|variable| variable.name));
        }
        for function in &self.scope.functions {
            known.push(&function.name.text);
        }
        // The line that a query asks for can be any, though only those that it needs were evaluated.
        if matches!(self.formula.target, Target::Expression(..)) {
            let defined = self.formula.statements.iter().filter_map(Statement::name);
            known.extend(defined.map(|name| name.text.as_str()));
        }
        for recipe in
            self.scope.recipes.functions.iter().filter(|recipe| recipe.definition.is_some())
        {
            known.push(&recipe.function.name.text);
        }
        for builtin in &BUILTINS {
            known.push(builtin.name);
        }
        for operation in OPERATIONS.iter() {
            known.push(&operation.id);
            known.extend(operation.aliases.iter().map(String::as_str));
        }
        let (text, suggestion) = (&name.text, closest(&name.text, &known));
        let hint = match &suggestion {
            Some(meant) => format!(" Did you mean `{meant}`?"),
            None if call.is_some() => {
                " The Reference lists the operations and recipes. A function of your own goes on an earlier line.".into()
            }
            None if is_unit(text) && text.len() > 1 => {
                format!(" A unit follows a number, as in 1 {text}.")
            }
            None => format!(" If it is a size, give it a value on an earlier line, as in {text} = 2^20."),
        };
        ErrorKind::UnknownName { name: text.clone(), hint }.at(name.span).suggest(suggestion)
    }
}
