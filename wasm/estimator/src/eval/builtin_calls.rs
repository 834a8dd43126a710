//! Calls of the built-in functions.

use zkgauge_schema::{estimate::Unit, message::NoteKind};

use super::{
    arguments::{arguments_error, whole},
    builtins::{Builtin, Kind, named_operation},
    dimension::Dimension,
    ledger::Source,
    quantity::{Interval, Quantity},
    state::{Evaluator, Value},
};
use crate::{
    error::{Error, ErrorKind, Span},
    limits,
    syntax::{Argument, Expr, ExprKind, HOUR_NS, Operator},
};

/// No logarithm of a size is larger.
const FEW: f64 = 64.0;

const WARNING_KINDS: [(&str, NoteKind); 5] = [
    ("remark", NoteKind::Remark),
    ("assumption", NoteKind::Assumption),
    ("untested", NoteKind::Untested),
    ("lower_bound", NoteKind::LowerBound),
    ("impossible", NoteKind::Impossible),
];

fn warning_kind(argument: Option<&Argument>) -> Result<NoteKind, Error> {
    let Some(Argument { value, .. }) = argument else { return Ok(NoteKind::Remark) };
    let is_written = |word| matches!(&value.kind, ExprKind::Name(name) if name.text == word);
    let found = WARNING_KINDS.into_iter().find(|(word, _)| is_written(*word));
    found.map(|(_, kind)| kind).ok_or_else(|| {
        let choices = WARNING_KINDS.map(|(word, _)| word).join(", ");
        ErrorKind::Choice { parameter: "kind".into(), choices }.at(value.span)
    })
}

impl<'a> Evaluator<'a> {
    pub(super) fn builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &'a [Argument],
        span: Span,
    ) -> Result<Value<'a>, Error> {
        let name = builtin.name;
        let has_names = arguments.iter().any(|argument| argument.name.is_some());
        if (!builtin.takes(arguments) || has_names) && !matches!(builtin.kind, Kind::On) {
            return Err(arguments_error(
                format!("These are not the arguments of {name}"),
                &builtin.signature(),
                span,
            ));
        }
        let argument = |index: usize| &arguments[index].value;
        let unknown = |kind: fn(String) -> ErrorKind, subject: &str| {
            kind(format!("`{name}` is not known for {subject}.")).at(span)
        };
        Ok(Value::Quantity(match builtin.kind {
            Kind::Numeric(function) => {
                let x = self.count(argument(0), name)?;
                let (value, slope) = function(x.value);
                if !value.is_finite() {
                    return Err(
                        ErrorKind::Domain(format!("{name}({}) is not defined.", x.value)).at(span)
                    );
                }
                if name == "log" {
                    self.ledger.warn(NoteKind::Reading, "`log` is read as `log2`.".into());
                }
                // Rounding a large number is no step to speak of, but rounding a logarithm is.
                if name == "next_pow2" || (matches!(name, "ceil" | "floor") && value.abs() <= FEW) {
                    self.ledger.step_at(value);
                }
                let Interval { low, high } = self.ledger.interval(&x);
                // The interval can reach below zero, where only the roundings are defined.
                let least = if function(low).0.is_nan() { 0.0 } else { low };
                let ends = Interval { low: function(least).0, high: function(high).0 };
                Quantity { ends: (!x.is_exact()).then_some(ends), ..x.mapped(value, slope) }
            }
            Kind::Abs => {
                let x = self.quantity(argument(0))?;
                let sign = x.value.signum();
                self.ledger.step_at(sign);
                let Interval { low, high } = self.ledger.interval(&x);
                match low < 0.0 && 0.0 < high {
                    true => x.scaled(sign).within(Interval { low: 0.0, high: high.max(-low) }, &[]),
                    false => x.scaled(sign),
                }
            }
            Kind::Extreme(beats) => self.extreme(beats, arguments)?,
            Kind::Sum => self.sum([0, 1, 2, 3].map(argument), builtin)?,
            Kind::Cost => self.cost(argument(0), span)?,
            Kind::On => return self.on(arguments, span),
            Kind::Prefer => return self.prefer(argument(0), argument(1)),
            Kind::IsMeasured => {
                let named = named_operation(argument(0));
                let wrong = || arguments_error("Name an operation", &builtin.signature(), span);
                let is_measured = self.ask_pricer().find(named.ok_or_else(wrong)?).is_some();
                return Ok(Value::Truth(is_measured, Vec::new()));
            }
            Kind::Require(_) | Kind::Warn => {
                let ExprKind::Text(message) = &argument(1).kind else {
                    return Err(arguments_error(
                        "The message goes in quotes",
                        &builtin.signature(),
                        span,
                    ));
                };
                let (holds, doubts) = self.truth(argument(0))?;
                let kind = warning_kind(arguments.get(2))?;
                match builtin.kind {
                    Kind::Require(error) if !holds => return Err(error(message.clone()).at(span)),
                    Kind::Warn if holds => {
                        self.ledger.is_bound |= kind == NoteKind::LowerBound;
                        self.ledger.warn(kind, message.clone());
                    }
                    _ => {}
                }
                return Ok(Value::Truth(holds, doubts));
            }
            Kind::Memory => {
                let bytes = self.quantity(argument(0))?;
                bytes.require(Unit::Bytes, name).map_err(|kind| kind.at(span))?;
                let Some(memory) = self.ask_pricer().memory() else {
                    return Ok(Value::Truth(false, Vec::new()));
                };
                let doubts = self.ledger.doubts(
                    Operator::Greater,
                    &bytes,
                    &Quantity::exact(memory, Unit::Bytes),
                );
                return Ok(Value::Truth(bytes.value > memory, doubts));
            }
            Kind::Cores => {
                Quantity::count(self.ask_pricer().cores().ok_or_else(|| {
                    unknown(ErrorKind::MissingForMachine, &self.pricer.id.machine)
                })?)
            }
            Kind::OfCurve(property) => Quantity::count(
                self.ask_pricer()
                    .curve
                    .and_then(property)
                    .ok_or_else(|| unknown(ErrorKind::MissingForCurve, &self.pricer.id.curve))?
                    .into(),
            ),
        }))
    }

    fn extreme(&mut self, beats: Operator, arguments: &'a [Argument]) -> Result<Quantity, Error> {
        let mut best = self.quantity(&arguments[0].value)?;
        for Argument { value, .. } in &arguments[1..] {
            let other = self.quantity(value)?;
            let dimension =
                best.common_dimension(&other, "compare").map_err(|kind| kind.at(value.span))?;
            let (a, b) = (self.ledger.interval(&best), self.ledger.interval(&other));
            let pick = if beats == Operator::Less { f64::min } else { f64::max };
            let ends = Interval { low: pick(a.low, b.low), high: pick(a.high, b.high) };
            let doubts = self.ledger.doubts(beats, &other, &best);
            let wins = beats.holds(other.value, best.value) == Some(true);
            self.ledger.step_at(wins.into());
            best = Quantity { dimension, ..if wins { other } else { best } };
            if !doubts.is_empty() {
                best = best.within(ends, &doubts);
            }
        }
        Ok(best)
    }

    fn sum(
        &mut self,
        [index, from, to, term]: [&'a Expr; 4],
        builtin: &Builtin,
    ) -> Result<Quantity, Error> {
        let ExprKind::Name(name) = &index.kind else {
            return Err(arguments_error(
                "The first argument names the index",
                &builtin.signature(),
                index.span,
            ));
        };
        let bounds = from.span.to(to.span);
        let (first, last) = (self.count(from, "sum")?, self.count(to, "sum")?);
        let (from, to) = (whole(first.value), whole(last.value));
        if from.fract() != 0.0 || to.fract() != 0.0 {
            return Err(ErrorKind::Domain(
                "The bounds of a sum are whole: use ceil or floor.".into(),
            )
            .at(bounds));
        }
        if to < from - 1.0 {
            return Err(ErrorKind::Domain(format!(
                "This sum runs backwards, from {from} to {to}."
            ))
            .at(bounds));
        }
        // Where a bound is an estimate, the interval covers the sum with and without each doubtful term.
        let (starts, stops) = (self.ledger.interval(&first), self.ledger.interval(&last));
        let doubts = [first.parts, last.parts].concat();
        let start = whole(starts.low).floor();
        let terms = (whole(stops.high).ceil() - start + 1.0) as usize;
        limits::check(terms, limits::SUM_TERMS).map_err(|kind| kind.at(bounds))?;
        if to < from && !self.scope.in_recipe() {
            self.ledger.warn(NoteKind::Reading, "A sum has no terms, so it is 0.".into());
        }

        let mut total = Quantity::count(0.0);
        for offset in 0..terms {
            let index = start + offset as f64;
            let value = Value::Quantity(Quantity::count(index));
            self.bind(&name.text, value);
            let addend = self.quantity(term);
            self.scope.locals.pop();
            let (addend, nothing) = (addend?, Quantity::count(0.0));
            let addend = if whole(starts.high) <= index && index <= whole(stops.low) {
                Ok(addend)
            } else if from <= index && index <= to {
                self.ledger.either(addend, &nothing, &doubts)
            } else {
                self.ledger.either(nothing, &addend, &doubts)
            };
            total = addend
                .and_then(|addend| self.ledger.apply(Operator::Add, total, addend))
                .map_err(|kind| kind.at(term.span))?;
        }
        Ok(total)
    }

    fn cost(&mut self, time: &'a Expr, span: Span) -> Result<Quantity, Error> {
        let duration = self.quantity(time)?;
        duration.require(Unit::Time, "cost").map_err(|kind| kind.at(time.span))?;
        let pricer = self.pricer.clone();
        let machine = &pricer.id.machine;
        let ran_elsewhere = |source: &Source| matches!(source, Source::Call(call, _) if call.series.configuration.machine != *machine);
        if duration.parts.iter().any(|part| ran_elsewhere(&self.ledger.sources[part.source])) {
            let message =
                "This time is another machine's, with another rent. Put cost(…) inside on(…).";
            return Err(ErrorKind::Domain(message.into()).at(span));
        }
        // Where the time names no operation, the rent alone says which machine it is for.
        if duration.is_exact() {
            self.ask_pricer();
        }
        let message = || {
            format!(
                "{machine} has no listed price. Give its price per hour, or multiply by a rate such as $0.50 / 1 h."
            )
        };
        let (usd_per_hour, listed) =
            pricer.rent().ok_or_else(|| ErrorKind::MissingForMachine(message()).at(span))?;
        if let Some(price) = listed {
            self.ledger.warn(
                NoteKind::Price,
                format!(
                    "{machine} is priced at ${usd_per_hour} an hour, as of {} ({}).",
                    price.date, price.source
                ),
            );
        }
        let duration = self.ledger.as_program(duration);
        let rate = usd_per_hour / HOUR_NS;
        let value = duration.value * rate;
        Ok(Quantity { dimension: Dimension::of(Unit::Money), ..duration.mapped(value, rate) })
    }

    fn prefer(&mut self, wanted: &'a Expr, substitute: &'a Expr) -> Result<Value<'a>, Error> {
        let error = match self.evaluate(wanted) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let ErrorKind::MissingOperation { operation, .. } = &error.0.kind else {
            return Err(error);
        };
        let quantity = match self.quantity(substitute) {
            // What is missing in the first place is what the user should hear about.
            Err(other) if matches!(other.0.kind, ErrorKind::MissingOperation { .. }) => {
                return Err(error);
            }
            other => other?,
        };
        let width = self.pricers.store.width("substitution", 0.0);
        Ok(Value::Quantity(self.ledger.as_substitute(quantity, operation, width)))
    }
}
