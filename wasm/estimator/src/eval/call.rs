//! Calls of recipes and the formula's own functions.

use std::ptr;

use zkgauge_schema::{estimate::Unit, message::NoteKind};

use super::{
    arguments::{arguments_error, match_arguments},
    globals::Global,
    ledger::Source,
    scope::Meaning,
    state::{Evaluator, Remembered, Value},
};
use crate::{
    error::{Error, ErrorKind, Span, closest},
    syntax::{Argument, Call, Expr, ExprKind, Function, Operator, Parameter, commas_error},
};

/// Keeps the search short in a long sum.
const MOST_REMEMBERED: usize = 16;

impl<'a> Evaluator<'a> {
    pub(super) fn call(&mut self, call: &'a Call, span: Span) -> Result<Value<'a>, Error> {
        let meaning = self.scope.called(&call.name);
        if let Some(number) = call.comma_number {
            let counts = |Function { parameters, .. }: &Function| {
                (parameters.iter().filter(|p| p.default.is_none()).count(), parameters.len())
            };
            let (least, most) = match meaning {
                Meaning::Function(function) => counts(function),
                Meaning::Global(Global::Recipe(index)) => {
                    counts(&self.scope.recipes.functions[index].function)
                }
                Meaning::Global(Global::Builtin(builtin)) => builtin.argument_counts(),
                Meaning::Global(Global::Operation(operation)) if operation.parameters.is_some() => {
                    let count = 1 + operation.parameters().len();
                    (count, count)
                }
                _ => (1, 1),
            };
            // Only a fixed number of arguments, matched exactly, shows that the commas are meant.
            let given = call.arguments.len();
            if (least, most) != (given, given) {
                let error = commas_error(number, self.formula.source);
                // Where the commas could separate arguments, joining the digits might be wrong.
                return Err(if given > most { error } else { error.suggest(None) });
            }
        }
        match (meaning, call.arguments.as_slice()) {
            (Meaning::Function(function), arguments) => {
                self.call_function(function, arguments, span, false)
            }
            (Meaning::Global(global), arguments) => self.call_global(global, arguments, span),
            (Meaning::Variable(variable), [Argument { name: None, value }]) => {
                match self.variable(&call.name, variable.read())? {
                    Value::Quantity(factor) => {
                        let other = self.quantity(value)?;
                        let product = self.ledger.apply(Operator::Multiply, factor, other);
                        product.map(Value::Quantity).map_err(|kind| kind.at(span))
                    }
                    _ => Err(self.unknown(&call.name, Some(call))),
                }
            }
            _ => Err(self.unknown(&call.name, Some(call))),
        }
    }

    pub(super) fn call_global(
        &mut self,
        global: Global,
        arguments: &'a [Argument],
        span: Span,
    ) -> Result<Value<'a>, Error> {
        match global {
            Global::Operation(operation) => {
                self.operation(operation, arguments, span).map(Value::Quantity)
            }
            Global::Builtin(builtin) => self.builtin(builtin, arguments, span),
            Global::Recipe(index) => self.recipe(index, arguments, span),
            Global::Constant(index) => {
                let (name, value) = &self.scope.recipes.constants[index];
                if !arguments.is_empty() {
                    return Err(arguments_error("A constant takes no arguments", &name.text, span));
                }
                match self.scope.setting(&name.text) {
                    Some(setting) => Ok(setting.read().value),
                    None => self.in_frame(true, &name.text, span, |this| this.evaluate(value)),
                }
            }
        }
    }

    fn recipe(
        &mut self,
        index: usize,
        arguments: &'a [Argument],
        span: Span,
    ) -> Result<Value<'a>, Error> {
        let recipe = &self.scope.recipes.functions[index];
        let name = recipe.function.name.text.as_str();
        let result = match self.call_function(&recipe.function, arguments, span, true)? {
            Value::Quantity(result) if self.scope.in_recipe() => result,
            Value::Quantity(result) => self.ledger.as_program(result),
            other => return Ok(other),
        };
        // A recipe's back-test covers the public recipes that it calls. A helper's is of a part alone.
        let is_helper = recipe.definition.is_none();
        if self.scope.in_recipe() && !is_helper {
            return Ok(Value::Quantity(result));
        }
        if let Some(width) = recipe.width {
            return Ok(Value::Quantity(
                self.ledger.subject_to(result, Source::Recipe(name, width)),
            ));
        }
        if !is_helper && result.is(Unit::Time) {
            self.ledger.warn(NoteKind::NoBacktest, format!(
                "{name} is a count of operations that no back-test covers, so the interval is that of the operations alone."
            ));
        }
        Ok(Value::Quantity(result))
    }

    pub(super) fn call_function(
        &mut self,
        function: &'a Function,
        arguments: &'a [Argument],
        span: Span,
        is_recipe: bool,
    ) -> Result<Value<'a>, Error> {
        let mut values = Vec::with_capacity(function.parameters.len());
        let names: Vec<_> = function
            .parameters
            .iter()
            .map(|p| (p.name.text.as_str(), p.default.is_some()))
            .collect();
        let matched = match_arguments(&names, &function.signature, arguments, span)?;
        for (parameter, argument) in function.parameters.iter().zip(matched) {
            values
                .push(argument.map(|expr| self.argument(parameter, expr, is_recipe)).transpose()?);
        }
        let size = match values.as_slice() {
            [Some(Value::Quantity(n))] if is_recipe && n.is(Unit::Count) && n.is_exact() => {
                Some(n.value)
            }
            _ => None,
        };
        let (key, pricer) = (size.map(|size| (ptr::from_ref(function), size)), self.pricer.number);
        let mut known = self.recipe_values.iter();
        if let Some(known) = known.find(|known| Some(known.key) == key && known.pricer == pricer) {
            self.priced_on |= known.priced_on;
            return Ok(known.value.clone());
        }
        let body = |this: &mut Self| {
            for (parameter, value) in function.parameters.iter().zip(values) {
                let value = match (value, &parameter.default) {
                    (Some(value), _) => value,
                    (None, Some(default)) => this.argument(parameter, default, false)?,
                    (None, None) => unreachable!("match_arguments requires it"),
                };
                this.bind(&parameter.name.text, value);
            }
            let outer = std::mem::take(&mut this.ledger.is_bound);
            let value = this.evaluate(&function.body);
            Ok(match (std::mem::replace(&mut this.ledger.is_bound, outer), value?) {
                (true, Value::Quantity(bound)) => {
                    Value::Quantity(this.ledger.subject_to(bound, Source::Bound))
                }
                (_, value) => value,
            })
        };
        let (value, priced_on) =
            self.tracking(|this| this.in_frame(is_recipe, &function.name.text, span, body));
        let value = value?;
        if let Some(key) = key.filter(|_| self.recipe_values.len() < MOST_REMEMBERED) {
            self.recipe_values.push(Remembered { key, pricer, value: value.clone(), priced_on });
        }
        Ok(value)
    }

    fn in_frame(
        &mut self,
        is_recipe: bool,
        name: &str,
        span: Span,
        body: impl FnOnce(&mut Self) -> Result<Value<'a>, Error>,
    ) -> Result<Value<'a>, Error> {
        let outer = self.scope.enter(is_recipe, span)?;
        let value = body(self);
        self.scope.leave(outer, name, span, value)
    }

    fn argument(
        &mut self,
        parameter: &'a Parameter,
        expr: &'a Expr,
        is_recipe: bool,
    ) -> Result<Value<'a>, Error> {
        let name = &parameter.name.text;
        if !parameter.choices.is_empty() {
            return self.choice(parameter, expr);
        }
        if !is_recipe || self.scope.in_recipe() {
            return self.evaluate(expr);
        }
        let count = self.count(expr, name)?;
        if count.value < 0.0 {
            return Err(ErrorKind::Domain(format!("`{name}` cannot be negative.")).at(expr.span));
        }
        Ok(Value::Quantity(count))
    }

    fn choice(&mut self, parameter: &'a Parameter, expr: &'a Expr) -> Result<Value<'a>, Error> {
        let words: Vec<_> = parameter.choices.iter().map(|choice| choice.text.as_str()).collect();
        let find =
            |word: &str| words.iter().copied().find(|choice| choice.eq_ignore_ascii_case(word));
        let written = match &expr.kind {
            ExprKind::Name(name) => name.text.as_str(),
            ExprKind::Text(text) => text,
            _ => "",
        };
        let chosen = find(written).or_else(|| match self.evaluate(expr) {
            Ok(Value::Word(word)) => find(word),
            _ => None,
        });
        chosen.map(Value::Word).ok_or_else(|| {
            let choices = words.join(", ");
            let error = ErrorKind::Choice { parameter: parameter.name.text.clone(), choices };
            error.at(expr.span).suggest(closest(written, &words))
        })
    }
}
