//! The built-in functions. A formula's own roundings and extremes stay as its author wrote them,
//! unless they change nothing. A recipe's are also simplified where a short condition allows it.

use zkgauge_estimator::{
    error::{Error, ErrorKind, Span},
    eval::{Builtin, Kind, named_operation},
    syntax::{Argument, Expr, Operator},
};
use zkgauge_schema::{catalog, estimate::Unit};

use super::state::{Evaluator, Value, truth, uncountable};
use crate::{
    algebra::{Atom, Comparison, Function, Polynomial, logarithm, power},
    conditions::{Case, Condition, padded, whole_if},
};

fn applied(function: Function, argument: Polynomial) -> Polynomial {
    Atom::Function(function, vec![argument]).into()
}

impl<'a> Evaluator<'a> {
    pub(super) fn builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &'a [Argument],
        span: Span,
    ) -> Result<Value<'a>, Error> {
        if !builtin.takes(arguments) {
            return Err(uncountable(
                &format!("it is not written as {}", builtin.signature()),
                span,
            ));
        }
        let argument = |index: usize| &arguments[index].value;
        Ok(Value::Quantity(match builtin.kind {
            Kind::Numeric(function) => {
                let x = self.quantity(argument(0))?;
                match x.constant() {
                    Some(x) => Polynomial::number(function(x).0),
                    None => self.numeric(builtin.name, x, span)?,
                }
            }
            Kind::Abs => {
                let x = self.quantity(argument(0))?;
                let mut signed = [x.clone(), x.scaled(-1.0)].into_iter();
                signed
                    .find(|y| self.is_plainly(&Comparison::at_least(y, &Polynomial::default())))
                    .unwrap_or_else(|| applied(Function::Abs, x))
            }
            Kind::Extreme(beats) => self.extreme(beats == Operator::Greater, arguments)?,
            Kind::Sum => self.sum([0, 1, 2, 3].map(argument))?,
            Kind::Cost => applied(Function::Cost, self.quantity(argument(0))?),
            Kind::On => return self.on(arguments, span),
            Kind::Prefer => return self.prefer(argument(0), argument(1)),
            Kind::IsMeasured => {
                let named = named_operation(argument(0));
                let operation = named.ok_or_else(|| uncountable("it names no operation", span))?;
                let is_measured = self.is_measured(operation);
                self.assume([Condition::Measured(&operation.id, is_measured)]);
                return Ok(truth(is_measured));
            }
            Kind::Require(_) | Kind::Warn => return self.evaluate(argument(0)),
            Kind::Memory => {
                let needed = self.quantity(argument(0))?;
                let hardware = self.store.hardware(&self.place.id.machine);
                let Some(memory) = hardware.and_then(|machine| machine.memory_bytes) else {
                    return Ok(truth(false));
                };
                let memory = Polynomial::from(Atom::Unit(Unit::Bytes)).scaled(memory);
                return Ok(Value::Truth(Comparison::at_least(&memory, &needed).negated()));
            }
            Kind::Cores => {
                self.assume([Condition::OneCore]);
                Polynomial::number(1.0)
            }
            Kind::OfCurve(property) => {
                let id = &self.place.id.curve;
                let known = catalog::curve(id).and_then(|curve| Some((curve, property(curve)?)));
                let message = || format!("`{}` is not known for {id}.", builtin.name);
                let (curve, value) =
                    known.ok_or_else(|| ErrorKind::MissingForCurve(message()).at(span))?;
                self.assume([Condition::Curve(&curve.label)]);
                Polynomial::number(value.into())
            }
        }))
    }

    fn numeric(&mut self, name: &str, x: Polynomial, span: Span) -> Result<Polynomial, Error> {
        let (function, simplified) = match name {
            "log2" | "log" => return Ok(logarithm(&x)),
            "sqrt" => return Ok(power(&x, &Polynomial::number(0.5))),
            "next_pow2" => (Function::NextPow2, padded(&x)),
            "ceil" => (Function::Ceil, whole_if(&x).map(|conditions| (x.clone(), conditions))),
            "floor" => (Function::Floor, whole_if(&x).map(|conditions| (x.clone(), conditions))),
            _ => return Err(uncountable(&format!("{name} has no symbolic form"), span)),
        };
        let may_assume = self.scope.in_recipe();
        Ok(match simplified.filter(|(_, conditions)| may_assume || conditions.is_empty()) {
            Some((value, conditions)) => {
                self.assume(conditions);
                value
            }
            None => applied(function, x),
        })
    }

    /// Whether a comparison always holds, or in a recipe holds at all large sizes, which is then assumed.
    fn is_plainly(&mut self, comparison: &Comparison) -> bool {
        match self.case(comparison) {
            Some((true, Case::Always)) => true,
            Some((true, Case::From(condition))) if self.scope.in_recipe() => {
                self.assume([condition]);
                true
            }
            _ => false,
        }
    }

    fn extreme(&mut self, is_max: bool, arguments: &'a [Argument]) -> Result<Polynomial, Error> {
        let mut left: Vec<Polynomial> = Vec::new();
        for Argument { value, .. } in arguments {
            let other = self.quantity(value)?;
            // Either side will do where they are equal, so neither comparison is strict.
            let mut covers = |a: &Polynomial, b: &Polynomial| {
                let (larger, smaller) = if is_max { (a, b) } else { (b, a) };
                self.is_plainly(&Comparison::at_least(larger, smaller))
            };
            if !left.iter().any(|known| covers(known, &other)) {
                left.retain(|known| !covers(&other, known));
                left.push(other);
            }
            self.spend(left.len(), value.span)?;
        }
        Ok(match &left[..] {
            [only] => only.clone(),
            _ => Atom::Function(if is_max { Function::Max } else { Function::Min }, left).into(),
        })
    }

    fn prefer(&mut self, wanted: &'a Expr, substitute: &'a Expr) -> Result<Value<'a>, Error> {
        let outcome = self.evaluate(wanted);
        let Some(ErrorKind::MissingOperation { operation, .. }) =
            outcome.as_ref().err().map(|error| &error.0.kind)
        else {
            return outcome;
        };
        self.assume([Condition::Measured(operation, false)]);
        self.evaluate(substitute)
    }
}
