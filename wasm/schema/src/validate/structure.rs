//! The rules of the record format that its types cannot express.

use super::errors::{Errors, is_date, is_timestamp};
use crate::{
    catalog::{self, Growth},
    record::{BenchRecord, PhaseName, ProverRun, Series, SourceKind},
};

/// From a picosecond to about thirty years. Within it, the estimator's arithmetic cannot overflow.
const TIMES: std::ops::RangeInclusive<f64> = 1e-3..=1e18;
const MAX_SIZE: f64 = (1u64 << 53) as f64;

impl Errors {
    fn times(&mut self, place: &str, time: Option<f64>, samples: &Option<Vec<f64>>) {
        let mut all = time.iter().chain(samples.iter().flatten());
        let rule = "a time is between 0.001 and 1e18 ns; leave out what is unknown";
        self.require(all.all(|time| TIMES.contains(time)), place, rule);
        if let Some(samples) = samples {
            // Rounding, and regression estimates such as criterion's, can fall just outside.
            let within = time.is_some_and(|time| {
                samples.iter().any(|&s| s <= time * 1.001)
                    && samples.iter().any(|&s| s >= time * 0.999)
            });
            self.require(within, place, "the time must lie within its samples");
        }
    }

    fn margin(&mut self, place: &str, margin: Option<f64>) {
        self.require(margin.is_none_or(|share| share >= 0.0), place, "margin cannot be negative");
    }

    fn series(&mut self, place: &str, series: &Series, is_control: bool) {
        let Series { curve, library, operation: name, points, .. } = series;
        self.curve(&format!("{place}.curve"), curve);
        self.canonical(
            &format!("{place}.library"),
            library,
            catalog::library(library).map(|l| &l.id),
        );
        self.positive(place, &[("threads", series.threads.map(f64::from))]);
        let id = name.split('/').next().unwrap_or_default();
        let operation = catalog::operation(id);
        match operation {
            Some(operation) if catalog::measured(name).is_none() => {
                let wanted = operation.parameters().iter().map(|p| format!("/{}=N", p.name));
                let rule = format!("write `{id}{}` for `{name}`", wanted.collect::<String>());
                return self.require(false, place, &rule);
            }
            None if !is_control => {
                return self.require(false, place, &format!("`{name}` is not an operation"));
            }
            _ => self.canonical(&format!("{place}.operation"), id, operation.map(|o| &o.id)),
        }
        self.require(!points.is_empty(), place, "a series has at least one point");
        let ascending = points.is_sorted_by(|a, b| a.size < b.size);
        self.require(ascending, place, "sizes must ascend, each once");
        for (index, point) in points.iter().enumerate() {
            let place = &format!("{place}.points[{index}]");
            let is_whole = (1.0..=MAX_SIZE).contains(&point.size) && point.size.fract() == 0.0;
            self.require(is_whole, place, "a size is a whole number from 1 to 2^53");
            let fits = operation.is_none_or(|o| o.growth != Growth::Plain) || point.size == 1.0;
            self.positive(place, &[("proof_bytes", point.proof_bytes)]);
            self.require(fits, place, &format!("`{name}` is timed singly, at size 1"));
            self.times(place, Some(point.time), &point.samples);
            self.require(point.stddev.is_none_or(|s| s >= 0.0), place, "stddev cannot be negative");
            self.margin(place, point.margin);
        }
    }

    fn prover(&mut self, place: &str, run: &ProverRun) {
        self.curve(&format!("{place}.curve"), &run.curve);
        if let Some(shape) = &run.shape {
            self.circuit(&format!("{place}.shape"), shape);
        }
        self.name(&format!("{place}.framework"), &run.framework);
        self.name(&format!("{place}.system"), &run.system);
        self.name(&format!("{place}.circuit"), &run.circuit);
        if let Some(label) = &run.label {
            self.name(&format!("{place}.label"), label);
        }
        let is_setup = |setup: &str| ["none", "universal", "circuit"].contains(&setup);
        let rule = "`trusted_setup` is none, universal or circuit";
        self.require(run.trusted_setup.as_deref().is_none_or(is_setup), place, rule);
        self.positive(
            place,
            &[
                ("size", Some(run.size)),
                ("cycles", run.cycles),
                ("constraints", run.constraints),
                ("proof_bytes", run.proof_bytes),
                ("key_bytes", run.key_bytes),
                ("gas", run.gas),
                ("threads", run.threads.map(f64::from)),
                ("security_bits", run.security_bits.map(f64::from)),
            ],
        );
        let figure = run.proof_bytes.or(run.key_bytes).or(run.gas);
        let says_something = !run.phases.is_empty() || run.failure.is_some() || figure.is_some();
        self.require(says_something, place, "a run has a phase, a size, gas or a failure");
        let place = &format!("{place}.phases");
        self.distinct(place, run.phases.iter().map(|phase| phase.name), "the phase is repeated");
        for (index, phase) in run.phases.iter().enumerate() {
            let place = &format!("{place}[{index}]");
            self.times(place, phase.time, &phase.samples);
            self.margin(place, phase.margin);
            self.times(&format!("{place}.first"), phase.first, &None);
            self.times(&format!("{place}.cold"), phase.cold, &phase.cold_samples);
            self.positive(place, &[("peak_memory_bytes", phase.peak_memory_bytes)]);
            let measured = phase.time.or(phase.peak_memory_bytes).is_some();
            self.require(measured, place, "a phase has a time or a peak memory");
        }
    }
}

pub fn record(record: &BenchRecord) -> Vec<String> {
    let mut errors = Errors::default();
    errors.machine("machine", &record.machine);
    let is_published = record.source.kind == SourceKind::Published;
    let is_dated = |date: &str| is_date(date) || (is_published && is_date(&format!("{date}-01")));
    errors.require(record.date.as_deref().is_none_or(is_dated), "date", "write it as YYYY-MM-DD");
    errors.web_address("source.url", record.source.url.as_ref());
    let rule = "write it in UTC, as YYYY-MM-DDTHH:MM:SS.sssZ";
    errors.require(record.recorded_at.as_deref().is_none_or(is_timestamp), "recorded_at", rule);
    errors.require(record.received_at.as_deref().is_none_or(is_timestamp), "received_at", rule);
    let needed = least_format(record);
    let rule = format!("the record has fields of format {needed}, so write {needed}");
    errors.require(record.format >= needed, "format", &rule);
    let failures = record.failures.as_deref().unwrap_or_default();
    let has_results = record.series.len() + record.provers.len() + failures.len() > 0;
    errors.require(has_results, "series", "a record has at least one series or prover run");
    for (index, failure) in failures.iter().enumerate() {
        let place = &format!("failures[{index}]");
        for name in [&failure.curve, &failure.library, &failure.operation] {
            errors.name(place, name);
        }
        errors.positive(place, &[("size", Some(failure.size))]);
    }
    for (index, series) in record.series.iter().enumerate() {
        errors.series(&format!("series[{index}]"), series, record.control == Some(true));
    }
    let keys = record.series.iter().map(|s| (&s.curve, &s.library, &s.operation, s.threads));
    errors.distinct("series", keys, "repeats the curve, library, operation and threads of another");
    for (index, run) in record.provers.iter().enumerate() {
        let place = &format!("provers[{index}]");
        errors.prover(place, run);
        for (field, name) in [("prover", &run.prover), ("statement", &run.statement)] {
            let is_named = record.format == 1 || name.as_ref().is_some_and(|name| !name.is_empty());
            errors.require(is_named, place, &format!("a run names its `{field}`"));
        }
    }
    errors.0
}

/// The earliest format that has all of the record's fields. A reader of an earlier one would refuse it.
fn least_format(record: &BenchRecord) -> u32 {
    if has_format_3_fields(record) {
        3
    } else if has_format_2_fields(record) {
        2
    } else {
        1
    }
}

fn has_format_3_fields(record: &BenchRecord) -> bool {
    let mut points = record.series.iter().flat_map(|series| &series.points);
    let mut phases = record.provers.iter().flat_map(|run| &run.phases);
    record.recorded_at.is_some()
        || record.received_at.is_some()
        || record.marks.is_some()
        || record.signature.is_some()
        || record.provers.iter().any(|run| run.partial.is_some())
        || points.any(|point| point.margin.is_some())
        || phases.any(|phase| phase.margin.is_some() || phase.cold_samples.is_some())
}

fn has_format_2_fields(record: &BenchRecord) -> bool {
    let in_run = |run: &ProverRun| {
        [&run.prover, &run.statement, &run.label, &run.trusted_setup].iter().any(|n| n.is_some())
            || run.relabelled.is_some()
            || run.shape.is_some()
            || run.parameters.is_some()
            || run.security_bits.or(run.proven_security_bits).is_some()
            || run.zero_knowledge.or(run.post_quantum).is_some()
            || run.includes.is_some()
            || run.gas.or(run.cycles).is_some()
            || run.phases.iter().any(|phase| phase.name == PhaseName::KeyLoading)
            || run.phases.iter().any(|phase| phase.first.is_some() || phase.disturbed.is_some())
    };
    let mut points = record.series.iter().flat_map(|series| &series.points);
    record.provers.iter().any(in_run)
        || points.any(|point| point.disturbed.is_some() || point.proof_bytes.is_some())
        || [&record.source.dataset, &record.source.licence].iter().any(|text| text.is_some())
        || record.source.kind == SourceKind::Published
        || record.machine.browser_memory_bytes.is_some()
        || record.machine.device.is_some()
}
