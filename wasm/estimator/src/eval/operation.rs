//! Calls of measured operations.

use zkgauge_schema::{
    catalog::{Arguments, Growth, Operation, OperationParameter},
    estimate::Unit,
    message::NoteKind,
};

use super::{
    arguments::{arguments_error, match_arguments, whole},
    globals::signature,
    ledger::Source,
    quantity::{Interval, Quantity},
    state::Evaluator,
};
use crate::{
    error::{Error, ErrorKind, Span},
    limits,
    syntax::{Argument, Expr, Operator},
};

impl<'a> Evaluator<'a> {
    pub(super) fn operation(
        &mut self,
        operation: &'static Operation,
        given: &'a [Argument],
        span: Span,
    ) -> Result<Quantity, Error> {
        let (first, others) = self.operands(operation, given, span)?;
        let (amount, place) = match first {
            Some(expr) => (self.count(expr, &operation.id)?, expr.span),
            None => (Quantity::count(1.0), span),
        };
        let mut arguments = [Arguments::default(); 3];
        let mut doubts = amount.parts.clone();
        for (position, other) in others.iter().enumerate() {
            let Interval { low, high } = self.ledger.interval(other);
            let OperationParameter { least, most, .. } = operation.parameters()[position];
            for (all, value) in arguments.iter_mut().zip([other.value, low, high]) {
                all[position] = (value.round() as u32).max(least).min(most);
            }
            doubts.extend_from_slice(&other.parts);
        }
        let [arguments, lowest, highest] = arguments;
        let mut time = self.priced(operation, amount.value, arguments, span, place)?;
        if doubts.is_empty() {
            return Ok(time);
        }
        if operation.growth == Growth::Plain {
            let once = self.priced(operation, 1.0, arguments, span, place)?;
            return self
                .ledger
                .apply(Operator::Multiply, amount, once)
                .map_err(|kind| kind.at(span));
        }
        // The size is itself an estimate, so the operation is priced at both ends of its interval.
        let Interval { low, high } = self.ledger.interval(&amount);
        for (size, arguments) in [(low.max(0.0), lowest), (high, highest)] {
            time = if size.is_finite() {
                let end =
                    self.priced(operation, size, arguments, span, place).map_err(|error| {
                        error.within("the interval of an estimated size".into(), Some(place))
                    })?;
                self.ledger.either(time, &end, &doubts).map_err(|kind| kind.at(span))?
            } else {
                self.ledger.subject_to(time, Source::Bound)
            };
        }
        Ok(time)
    }

    /// The time at an exact size or count, which is written at `place`.
    fn priced(
        &mut self,
        operation: &'static Operation,
        amount: f64,
        arguments: Arguments,
        span: Span,
        place: Span,
    ) -> Result<Quantity, Error> {
        let (id, is_plain) = (&operation.id, operation.growth == Growth::Plain);
        if !(0.0..=limits::MAX_SIZE).contains(&amount) {
            let fault = if amount < 0.0 { "negative" } else { "too large" };
            return Err(ErrorKind::Domain(format!(
                "The size of {id} is {fault}: it must be from 0 to 2^53."
            ))
            .at(place));
        }
        let size = if is_plain { 1.0 } else { whole(amount).ceil() };
        let pricer = self.ask_pricer();
        let padded = pricer.padded(operation, size, arguments).map_err(|kind| kind.at(place))?;
        let series = pricer.series(operation).map_err(|kind| kind.at(span))?;
        if amount == 0.0 {
            return Ok(Quantity::exact(0.0, Unit::Time));
        }
        if !is_plain && !self.scope.in_recipe() && padded != whole(amount) {
            self.ledger.warn(
                NoteKind::Padded,
                match padded == size {
                    true => format!("{id} has a size that is not whole, which is rounded up."),
                    false => format!("{id} runs on a power-of-two domain, so its size is padded."),
                },
            );
        }
        self.ledger.step_at(match operation.growth.is_padded() {
            true => padded.log2().ceil(),
            false => series.work.window(size).unwrap_or(0).into(),
        });
        // Between two measured sizes a time is monotonic, but it can turn at one.
        self.ledger
            .step_at(series.data.sizes.partition_point(|&measured| measured < padded) as f64);
        let price = || pricer.price(series, padded, arguments);
        let call = self.ledger.call((pricer.number, series), padded, arguments, price);
        Ok(if is_plain { call.scaled(amount) } else { call })
    }

    /// The size or count, if one is given, and the other arguments' values.
    fn operands(
        &mut self,
        operation: &'static Operation,
        given: &'a [Argument],
        span: Span,
    ) -> Result<(Option<&'a Expr>, Vec<Quantity>), Error> {
        let (parameters, mut arguments) = (operation.parameters(), Vec::new());
        if !parameters.is_empty() {
            let mut names = vec![("n", false)];
            names.extend(parameters.iter().map(|parameter| (parameter.name.as_str(), false)));
            let matched = match_arguments(&names, &signature(operation), given, span)?;
            for (parameter, expr) in parameters.iter().zip(matched[1..].iter().flatten()) {
                arguments.push(self.operand(parameter, expr)?);
            }
            return Ok((matched[0], arguments));
        }
        let is_plain = operation.growth == Growth::Plain;
        let is_own = |name: &str| name == "n" || name == if is_plain { "count" } else { "size" };
        match given {
            [] if is_plain => Ok((None, arguments)),
            [Argument { name, value }] if name.as_ref().is_none_or(|name| is_own(&name.text)) => {
                Ok((Some(value), arguments))
            }
            _ => {
                let problem = format!("{} takes one number", operation.id);
                Err(arguments_error(problem, &signature(operation), span))
            }
        }
    }

    fn operand(
        &mut self,
        parameter: &OperationParameter,
        expr: &'a Expr,
    ) -> Result<Quantity, Error> {
        let OperationParameter { name, least, most, stretches, .. } = parameter;
        let count = self.count(expr, name)?;
        let value = whole(count.value);
        if value.fract() == 0.0 && parameter.takes(value as u32) {
            return Ok(count);
        }
        let kind = if stretches.is_some() { "a power of two" } else { "a whole number" };
        Err(ErrorKind::Domain(format!("`{name}` is {kind} from {least} to {most}.")).at(expr.span))
    }
}
