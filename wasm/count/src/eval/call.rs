//! Calls of operations, recipes and the formula's own functions.

use zkgauge_estimator::{
    error::{Error, ErrorKind, Span},
    eval::{Global, Meaning, match_arguments},
    syntax::{self, Argument, Expr, ExprKind, Function, Operator, Parameter},
};
use zkgauge_schema::catalog::{Growth, Operation};

use super::{
    names::unknown,
    state::{Binding, Evaluator, Found, Value},
};
use crate::algebra::{Atom, Call, Polynomial};

impl<'a> Evaluator<'a> {
    pub(super) fn call(&mut self, call: &'a syntax::Call, span: Span) -> Result<Value<'a>, Error> {
        match (self.scope.called(&call.name), call.arguments.as_slice()) {
            (Meaning::Function(function), arguments) => {
                self.call_function(function, arguments, span, false)
            }
            (Meaning::Global(global), arguments) => self.call_global(global, arguments, span),
            (Meaning::Variable(variable), [Argument { name: None, value }]) => {
                let Value::Quantity(factor) = self.variable(variable.clone())? else {
                    return Err(unknown(&call.name));
                };
                let other = self.quantity(value)?;
                self.apply(Operator::Multiply, &factor, &other, span).map(Value::Quantity)
            }
            _ => Err(unknown(&call.name)),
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
            Global::Recipe(index) => self.call_function(
                &self.scope.recipes.functions[index].function,
                arguments,
                span,
                true,
            ),
            Global::Constant(index) => {
                let (name, value) = &self.scope.recipes.constants[index];
                match self.scope.setting(&name.text) {
                    Some(setting) => Ok(self.read(setting.found.clone())),
                    None => self.in_frame(true, &name.text, span, |this| this.evaluate(value)),
                }
            }
        }
    }

    pub(super) fn is_measured(&self, operation: &Operation) -> bool {
        let here = self.question.measured.iter().filter(|one| one.configuration == self.place.id);
        here.flat_map(|one| &one.series).any(|(series, threads)| {
            self.place.threads.is_none_or(|limit| threads.is_some_and(|used| used <= limit))
                && series.split('/').next() == Some(&operation.id)
        })
    }

    fn operation(
        &mut self,
        operation: &'static Operation,
        given: &'a [Argument],
        span: Span,
    ) -> Result<Polynomial, Error> {
        let is_plain = operation.growth == Growth::Plain;
        let matched = match operation.parameters() {
            [] => vec![given.first().map(|argument| &argument.value)],
            others => {
                let names = others.iter().map(|parameter| parameter.name.as_str());
                let names: Vec<_> =
                    ["n"].into_iter().chain(names).map(|name| (name, false)).collect();
                match_arguments(&names, &operation.id, given, span)?
            }
        };
        let mut arguments = Vec::new();
        for expr in matched {
            arguments.push(expr.map_or(Ok(Polynomial::number(1.0)), |expr| self.quantity(expr))?);
        }
        if !self.is_measured(operation) {
            let (configuration, alternatives) = ("this configuration".into(), "".into());
            return Err(ErrorKind::MissingOperation {
                operation: &operation.id,
                configuration,
                alternatives,
            }
            .at(span));
        }
        self.grounds.has_cost = true;
        let times = match arguments[0].constant() {
            _ if is_plain => arguments.remove(0),
            size => Polynomial::number(if size == Some(0.0) { 0.0 } else { 1.0 }),
        };
        let call = Call { operation: &operation.id, arguments, place: self.place.changes.clone() };
        Ok(times.times(&Atom::Call(call).into()))
    }

    pub(super) fn call_function(
        &mut self,
        function: &'a Function,
        arguments: &'a [Argument],
        span: Span,
        is_recipe: bool,
    ) -> Result<Value<'a>, Error> {
        let parameters = &function.parameters;
        let names: Vec<_> =
            parameters.iter().map(|p| (p.name.text.as_str(), p.default.is_some())).collect();
        let matched = match_arguments(&names, &function.signature, arguments, span)?;
        let mut given = Vec::new();
        for (parameter, argument) in parameters.iter().zip(matched) {
            given.push(argument.map(|expr| self.argument(parameter, expr)).transpose()?);
        }
        self.in_frame(is_recipe, &function.name.text, span, |this| {
            for (parameter, found) in parameters.iter().zip(given) {
                let found = match (found, &parameter.default) {
                    (Some(found), _) => found,
                    (None, Some(default)) => this.argument(parameter, default)?,
                    (None, None) => unreachable!("match_arguments requires it"),
                };
                this.scope.locals.push(Binding::new(&parameter.name.text, found));
            }
            this.evaluate(&function.body)
        })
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

    fn argument(&mut self, parameter: &'a Parameter, expr: &'a Expr) -> Result<Found<'a>, Error> {
        let written = match &expr.kind {
            ExprKind::Name(name) => name.text.as_str(),
            ExprKind::Text(text) => text,
            _ => "",
        };
        let chosen =
            parameter.choices.iter().find(|choice| choice.text.eq_ignore_ascii_case(written));
        self.apart(|this| {
            chosen.map_or_else(|| this.evaluate(expr), |word| Ok(Value::Word(&word.text)))
        })
    }
}
