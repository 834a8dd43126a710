//! Beyond a series' last size, the same code measured further, on another curve or machine, shows
//! what no formula does: cache limits, and where the library changes its algorithm.

use zkgauge_schema::record::SourceKind;

use super::model;
use crate::{
    store::{Series, Sibling, Store},
    work::is_dense_msm,
};

/// Two series are compared over this many samples before the last.
const COMPARED: usize = 3;
/// Shapes that differ by less than run-to-run noise are equally alike.
const NOISE: f64 = 0.02;
const OTHER_MACHINE: f64 = 0.1;
const OTHER_GROUP: f64 = 0.3;
/// The series' own model counts like a sibling whose shape differs by a fifth.
const OWN_WEIGHT: f64 = 20.0;

fn last_size(series: &Series) -> f64 {
    series.data.sizes[series.data.sizes.len() - 1]
}

/// The time at a size above the series, and the largest size that any of its informants measured.
pub fn extend(store: &Store, series: &Series, size: f64) -> (f64, f64) {
    let own = model::time(series, size);
    let last_time = series.data.times[series.data.times.len() - 1];
    let (mut sum, mut weights, mut reach) = (0.0, OWN_WEIGHT, last_size(series));
    for sibling in series.siblings.get_or_init(|| find(store, series)) {
        let other = store.series[sibling.position].used();
        sum += sibling.weight * (last_time * model::time(other, size) / sibling.anchor / own).ln();
        weights += sibling.weight;
        reach = reach.max(last_size(other));
    }
    (own * (sum / weights).exp(), reach)
}

fn find(store: &Store, series: &Series) -> Vec<Sibling> {
    let (sizes, times) = (&series.data.sizes, &series.data.times);
    let last = sizes.len() - 1;
    let compared = last.saturating_sub(COMPARED)..last;
    let siblings = store.positions(&series.configuration.library).filter_map(|position| {
        let other = &store.series[position];
        let same_operation =
            std::ptr::eq(series.operation, other.operation) && series.arguments == other.arguments;
        let both_msm = [series, other].iter().all(|s| is_dense_msm(s.operation));
        let same_code = other.data.library_version == series.data.library_version
            && (same_operation || both_msm);
        // Nobody has checked a visitor's or a user's figures, so they speak only for their own machine.
        let is_trusted = !matches!(other.data.kind, SourceKind::Submitted | SourceKind::Imported)
            || other.configuration.machine == series.configuration.machine;
        if !same_code
            || !is_trusted
            || last_size(other) <= sizes[last]
            || other.data.sizes[0] > sizes[compared.start]
        {
            return None;
        }
        let anchor = model::time(other, sizes[last]);
        let gap =
            |i: usize| (model::time(other, sizes[i]) / anchor / (times[i] / times[last])).ln();
        let squares: f64 = compared.clone().map(|i| gap(i).powi(2)).sum();
        let distance = (squares / compared.len().max(1) as f64).sqrt();
        let same_machine = other.configuration.machine == series.configuration.machine
            && other.data.threads == series.data.threads;
        let weight = (distance + NOISE).powi(-2)
            * if same_machine { 1.0 } else { OTHER_MACHINE }
            * if same_operation { 1.0 } else { OTHER_GROUP };
        Some(Sibling { position, weight, anchor })
    });
    siblings.collect()
}
