//! The dataset, in the shape that pages load: a small index, and a file for each part of a library.

use crate::{
    catalog::{IntervalWidth, Price},
    record::{Machine, Runtime, SourceKind},
};

data! {
    /// What the dataset has, without its figures.
    pub struct DatasetIndex {
        /// A hash of the figures: it changes when they do.
        version: String,
        /// Whether the upstream data is included.
        upstream: bool,
        /// Every machine. A browser counts as a machine of its own.
        machines: Vec<DatasetMachine>,
        /// Every configuration.
        configurations: Vec<ConfigurationSummary>,
        /// Where each part's configurations are, relative to the index.
        files: std::collections::BTreeMap<String, String>,
        /// In a snapshot, the widths of intervals as they were calibrated when it was taken.
        intervals?: Vec<IntervalWidth>,
        /// In a snapshot, the machines' rents as they were listed when it was taken.
        prices?: Vec<Price>,
    }

    /// Hardware and runtime together.
    pub struct DatasetMachine {
        /// The hardware's id, followed for a browser by `@` and the browser's name.
        id: String,
        /// The name that people see.
        label: String,
        /// The hardware.
        hardware: Machine,
        /// The runtime.
        runtime: Runtime,
    }

    /// What a configuration has.
    pub struct ConfigurationSummary {
        /// The curve's id.
        curve: String,
        /// The library's id, followed by `@` and a version where a later record has another.
        library: String,
        /// The dataset machine's id.
        machine: String,
        /// What is loaded with it: every configuration that can inform its estimates.
        part: String,
        /// The version that was measured, if all its series name the same.
        library_version?: String,
        /// The operations that were measured.
        operations: Vec<String>,
        /// The thread counts that its sized operations are known to have run with, ascending.
        threads: Vec<u32>,
        /// The sources of the caller's own measurements in it, if it has any.
        own?: Vec<String>,
        /// Whether all its figures are visitors' submissions, which nobody else has seen run.
        self_reported?: bool,
    }

    /// A configuration's figures.
    pub struct Configuration {
        /// The curve's id.
        curve: String,
        /// The library's id.
        library: String,
        /// The dataset machine's id.
        machine: String,
        /// At most one for each operation and thread count.
        series: Vec<DatasetSeries>,
    }

    /// A series without its samples, and with what its record said of it.
    pub struct DatasetSeries {
        /// The operation's id.
        operation: String,
        /// The threads that the operation could use.
        threads?: u32,
        /// The version that was measured.
        library_version?: String,
        /// When it was measured.
        date?: String,
        /// How it reached the dataset.
        kind: SourceKind,
        /// The record's source, and the file within it.
        source: String,
        /// What someone who compares this series with others must know.
        note?: String,
        /// Ascending.
        sizes: Vec<f64>,
        /// Nanoseconds, for each size.
        times: Vec<f64>,
        /// For each size with enough samples, half the width of their central 90%, over the time.
        spreads?: Vec<Option<f64>>,
        /// For an operation with a size, the median spread of its record's single operations.
        drift?: f64,
        /// For an MSM or an FFT, the catalogue's `Scaling`.
        serial_share?: f64,
        /// The same.
        grain?: f64,
    }
}
