//! What an evaluation relied on: its sources of error, and its warnings.

use std::collections::BTreeMap;

use zkgauge_schema::{
    catalog::Arguments,
    estimate::Unit,
    message::{Note, NoteKind},
};

use super::quantity::{Interval, Part, Quantity};
use crate::{growth::Priced, store::Series};

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// An operation at one size, and the recipe's step that calls it.
    Call(Priced<'a>, Option<&'a str>),
    /// What a recipe's count of operations misses, with its back-tested half-width.
    Recipe(&'a str, f64),
    /// One operation standing in for another, with the half-width that this has earned.
    Substitution(f64),
    /// A function's result that is only a lower bound.
    Bound,
}

impl Source<'_> {
    /// The half-width of its error. A lower bound has none.
    pub fn width(&self) -> Option<f64> {
        match *self {
            Self::Call(Priced { width, .. }, _) | Self::Recipe(_, width) => Some(width),
            Self::Substitution(width) => Some(width),
            Self::Bound => None,
        }
    }

    /// Whether the two errors move together.
    pub fn errs_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Call(a, _), Self::Call(b, _)) => a.series.errs_with(b.series),
            (Self::Recipe(a, _), Self::Recipe(b, _)) => a == b,
            (Self::Substitution(_), Self::Substitution(_)) => true,
            _ => false,
        }
    }
}

/// The number of a pricer, and the series that it reads.
type Reading<'a> = (usize, &'a Series);
/// A pricer's number, its series, the size, the other arguments, and the recipe's step.
type CallKey<'a> = (usize, *const Series, u64, Arguments, Option<&'a str>);

#[derive(Default)]
pub struct Ledger<'a> {
    pub sources: Vec<Source<'a>>,
    pub notes: Vec<Note>,
    /// A hash of everything in the evaluation that changes by steps.
    pub piece: u32,
    /// Whether the function under evaluation has called its result a lower bound.
    pub is_bound: bool,
    calls: BTreeMap<CallKey<'a>, usize>,
}

impl<'a> Ledger<'a> {
    pub fn warn(&mut self, kind: NoteKind, message: String) {
        if !self.notes.iter().any(|note| note.message == message) {
            self.notes.push(Note { kind, message });
        }
    }

    pub fn step_at(&mut self, value: f64) {
        const FNV_PRIME: u32 = 16_777_619;
        self.piece =
            (self.piece.rotate_left(13) ^ (value as f32).to_bits()).wrapping_mul(FNV_PRIME);
    }

    fn source(
        &mut self,
        (pricer, series): Reading<'a>,
        size: f64,
        arguments: Arguments,
        step: Option<&'a str>,
        price: impl FnOnce() -> Priced<'a>,
    ) -> usize {
        *self.calls.entry((pricer, series, size.to_bits(), arguments, step)).or_insert_with(|| {
            self.sources.push(Source::Call(price(), step));
            self.sources.len() - 1
        })
    }

    /// The time of one call. `price` runs only for the first call of a size.
    pub fn call(
        &mut self,
        reading: Reading<'a>,
        size: f64,
        arguments: Arguments,
        price: impl FnOnce() -> Priced<'a>,
    ) -> Quantity {
        let source = self.source(reading, size, arguments, None, price);
        let Source::Call(Priced { ns, .. }, _) = self.sources[source] else {
            unreachable!("it is a call")
        };
        Quantity {
            parts: vec![Part { source, sensitivity: ns, calls: 1.0, is_term: true }],
            ..Quantity::exact(ns, Unit::Time)
        }
    }

    /// Files the calls in `time` that have no step yet under `step`.
    pub fn in_step(&mut self, mut time: Quantity, step: &'a str) -> Quantity {
        for part in std::mem::take(&mut time.parts) {
            let source = match self.sources[part.source] {
                Source::Call(priced, None) => {
                    let reading = (priced.pricer, priced.series);
                    self.source(reading, priced.size, priced.arguments, Some(step), || priced)
                }
                _ => part.source,
            };
            time.depend_on(Part { source, ..part });
        }
        time
    }

    /// Says that `quantity` stands in for an operation that was not measured.
    pub fn as_substitute(&mut self, quantity: Quantity, missing: &str, width: f64) -> Quantity {
        let mut operations = Vec::new();
        for part in &quantity.parts {
            if let Source::Call(priced, _) = self.sources[part.source] {
                operations.push(priced.series.operation.id.as_str());
            }
        }
        operations.dedup();
        let substitute =
            if operations.is_empty() { "a fixed amount".into() } else { operations.join(" and ") };
        self.warn(
            NoteKind::Substitution,
            format!(
                "Substitution: {missing} was not measured here, so it is priced from {substitute}."
            ),
        );
        self.subject_to(quantity, Source::Substitution(width))
    }

    /// Makes the whole of `quantity` depend on a source that is no call.
    pub fn subject_to(&mut self, mut quantity: Quantity, source: Source<'a>) -> Quantity {
        // A lower bound of zero is still one.
        let is_bare_bound = matches!(source, Source::Bound) && quantity.value == 0.0;
        let sensitivity = if is_bare_bound { 1.0 } else { quantity.value };
        if let Some(ends) = &mut quantity.ends {
            *ends = match source.width() {
                Some(width) => {
                    Interval { low: ends.low / width.exp(), high: ends.high * width.exp() }
                        .hull(*ends)
                }
                None => Interval { high: f64::INFINITY, ..*ends },
            };
        }
        let part = Part { source: self.sources.len(), sensitivity, calls: 1.0, is_term: false };
        self.sources.push(source);
        quantity.depend_on(part);
        quantity
    }

    /// A program's time, or its rent, is a lower bound where the measurements leave out work that it must do.
    pub fn as_program(&mut self, time: Quantity) -> Quantity {
        let lacks_transfers = |part: &Part| matches!(self.sources[part.source], Source::Call(priced, _) if priced.series.is_on_gpu());
        if !time.parts.iter().any(lacks_transfers) {
            return time;
        }
        self.warn(
            NoteKind::LowerBound,
            "This is a lower bound: it counts the GPU's operations, without the transfers to and from the host.".into(),
        );
        self.subject_to(time, Source::Bound)
    }
}
