//! An operation's time on the user's machine, from a few timings that they took on it.
//! `docs/accuracy.md` gives the method and its error.

use zkgauge_schema::{
    catalog::{Growth, Operation},
    estimate::{Basis, ConfigurationId},
};

use super::priced::Priced;
use crate::store::{Series, Store};

/// Machines whose timings differ from the user's by less than run-to-run noise are equally alike.
const NOISE: f64 = 0.02;

/// One of the user's timings, and the same call on the configuration that they chose.
pub struct Timing<'a> {
    pub call: Priced<'a>,
    pub ns: f64,
}

/// A timing's operation, and the logarithm of the user's time over a machine's.
type Ratio = (&'static Operation, f64);

/// Where an operation computes: 0 in a prime field or on bytes, and 1 to 3 in G1, G2 and Gt.
fn level(operation: &Operation) -> u8 {
    let has = |words: &[&str]| words.iter().any(|word| operation.id.contains(word));
    match () {
        _ if has(&["Gt", "pairing", "miller", "final"]) => 3,
        _ if has(&["G2"]) => 2,
        _ => has(&["G1"]).into(),
    }
}

/// The mean of the ratios, in which an operation counts more the nearer its level is.
fn blended(ratios: &[Ratio], operation: &Operation) -> f64 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for &(timed, ratio) in ratios {
        let weight = f64::from(1 + level(timed).abs_diff(level(operation))).powi(-2);
        (sum, weights) = (sum + weight * ratio, weights + weight);
    }
    sum / weights
}

fn is_single(series: &Series) -> bool {
    series.operation.growth == Growth::Plain
}

/// Whether its time follows the cores, as an MSM's does. A product of a few pairings has too little to share.
fn is_threaded(series: &Series) -> bool {
    series.data.grain.is_some() && series.data.threads != Some(1)
}

/// The time of the same single operation, curve and library on another machine.
fn time_on(store: &Store, series: &Series, machine: &str) -> Option<f64> {
    if series.configuration.machine == machine {
        return Some(series.data.times[0]);
    }
    let id = ConfigurationId { machine: machine.to_owned(), ..series.configuration.clone() };
    let mut all = store.series_of(&id).ok()?.iter();
    let found = all.find(|one| std::ptr::eq(one.operation, series.operation))?;
    Some(found.used().data.times[0])
}

/// Each machine that has the operation and the timed ones gives an estimate. It counts more the closer
/// the machine is to the user's, both in speed and in how the timings compare with each other.
fn pooled(store: &Store, timings: &[&Timing], series: &Series) -> f64 {
    let (mut sum, mut weights) = (0.0, 0.0);
    let mut add = |machine: &str| {
        let ratio = |Timing { call, ns }: &&Timing| {
            Some((call.series.operation, (ns / time_on(store, call.series, machine)?).ln()))
        };
        let ratios: Vec<Ratio> = timings.iter().map(ratio).collect::<Option<_>>()?;
        let (time, shift) = (time_on(store, series, machine)?, blended(&ratios, series.operation));
        let end = |pick: fn(f64, f64) -> f64| ratios.iter().map(|one| one.1).fold(shift, pick);
        let weight = (NOISE + shift.abs() + end(f64::max) - end(f64::min)).powi(-2);
        (sum, weights) = (sum + weight * (time.ln() + shift), weights + weight);
        Some(())
    };
    for informant in store.informants(&series.configuration) {
        add(&informant.machine);
    }
    (sum / weights).exp()
}

/// A call on the chosen machine, as it would run on the user's. `has_cores` is whether they gave those.
pub fn scaled<'a>(
    store: &Store,
    timings: &[Timing],
    call: Priced<'a>,
    has_cores: bool,
) -> Priced<'a> {
    let series = call.series;
    let width = |id| store.width(id, 0.0);
    let scaled = |ns, width| Priced { ns, width, basis: Basis::Scaled, ..call };
    let distance = |timing: &Timing| (timing.call.size / call.size).ln().abs();
    let of_same = timings.iter().filter(|timing| timing.call.series.errs_with(series));
    if let Some(same) = of_same.reduce(|a, b| if distance(b) < distance(a) { b } else { a }) {
        if same.call.size == call.size && same.call.arguments == call.arguments {
            let (ns, width) = (same.ns, width("measured"));
            return Priced {
                ns,
                width,
                basis: Basis::Measured,
                beyond: 1.0,
                rescaled: None,
                ..call
            };
        }
        return scaled(call.ns * same.ns / same.call.ns, call.width.hypot(width("given_sized")));
    }

    let is_other = timings.iter().any(|one| one.call.series.configuration != series.configuration);
    let among = |test: &dyn Fn(&Series) -> bool| -> Vec<&Timing> {
        timings.iter().filter(|timing| test(timing.call.series)).collect()
    };
    let singles = among(&is_single);
    if is_single(series) && !singles.is_empty() {
        let on_a_curve = singles.iter().filter(|one| level(one.call.series.operation) > 0).count();
        let kind = match on_a_curve {
            _ if on_a_curve == 0 || level(series.operation) == 0 => "given_field",
            _ if is_other => "given_other_library",
            1 => "given_one",
            _ => "given_two",
        };
        return scaled(pooled(store, &singles, series), call.width.max(width(kind)));
    }

    // A timing on one thread says nothing of how many cores the user has, nor one on many of each core.
    let alike = among(&|timed| is_threaded(timed) == is_threaded(series));
    let knows_cores = !alike.is_empty() || has_cores && series.data.grain.is_some();
    let used = if alike.is_empty() { among(&|_| true) } else { alike };
    let ratios: Vec<Ratio> =
        used.iter().map(|one| (one.call.series.operation, (one.ns / one.call.ns).ln())).collect();
    let own_width = if is_other {
        width("given_sized").max(width("given_other_library"))
    } else {
        width("given_sized")
    };
    Priced {
        cores_width: if knows_cores { 0.0 } else { width("given_threaded") },
        ..scaled(call.ns * blended(&ratios, series.operation).exp(), call.width.hypot(own_width))
    }
}
