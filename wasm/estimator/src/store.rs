//! The loaded figures.

use std::{
    cell::{Cell, OnceCell},
    ops::Range,
    sync::LazyLock,
};

use zkgauge_schema::{
    catalog::{self, Arguments, IntervalWidth, Operation, Price, only_list},
    dataset::{Configuration, ConfigurationSummary, DatasetIndex, DatasetSeries},
    estimate::ConfigurationId,
    record::Machine,
};

use crate::{error::ErrorKind, work::Work};

static INTERVALS: LazyLock<Vec<IntervalWidth>> =
    LazyLock::new(|| only_list(include_str!("../../../data/catalog/intervals.json")));
static PRICES: LazyLock<Vec<Price>> =
    LazyLock::new(|| only_list(include_str!("../../../data/catalog/prices.json")));

pub struct Store {
    pub index: DatasetIndex,
    pub series: Vec<Series>,
    configurations: Vec<Loaded>,
}

struct Loaded {
    id: ConfigurationId,
    /// Where its series are among all of them.
    positions: Range<usize>,
}

pub struct Series {
    pub configuration: ConfigurationId,
    pub operation: &'static Operation,
    pub arguments: Arguments,
    pub data: DatasetSeries,
    pub work: Work,
    /// The series that inform this one beyond its last size, found on first use.
    pub siblings: OnceCell<Vec<Sibling>>,
    /// Whether any answer has rested on it. A snapshot keeps those that have.
    pub is_used: Cell<bool>,
}

/// The same code as another series', measured to larger sizes.
pub struct Sibling {
    pub position: usize,
    pub weight: f64,
    /// Its time at the other series' last size.
    pub anchor: f64,
}

impl Series {
    /// A GPU's operations are timed with their inputs already in its memory.
    pub fn is_on_gpu(&self) -> bool {
        // An earlier version of a library has its version after the library's id.
        let is_its_library = |id: &str| self.configuration.library.starts_with(id);
        catalog::LIBRARIES.iter().any(|one| one.on_gpu == Some(true) && is_its_library(&one.id))
    }

    pub fn used(&self) -> &Self {
        self.is_used.set(true);
        self
    }

    /// Whether the two are one benchmark, apart from their arguments, so that their errors move together.
    pub fn errs_with(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || std::ptr::eq(self.operation, other.operation)
                && self.data.threads == other.data.threads
                && self.configuration == other.configuration
    }
}

impl Store {
    pub fn new(index: DatasetIndex) -> Self {
        Self { index, series: Vec::new(), configurations: Vec::new() }
    }

    pub fn hardware(&self, machine: &str) -> Option<&Machine> {
        self.index.machines.iter().find(|known| known.id == machine).map(|known| &known.hardware)
    }

    /// The back-tested half-width of an interval, `doublings` beyond the data.
    pub fn width(&self, id: &str, doublings: f64) -> f64 {
        let mut widths = self.index.intervals.iter().flatten().chain(INTERVALS.iter());
        let width = widths.find(|width| width.id == id).expect("every kind is calibrated");
        width.base + width.per_doubling * doublings
    }

    pub fn prices(&self) -> &[Price] {
        self.index.prices.as_ref().unwrap_or(&PRICES)
    }

    /// The positions in `series` of those that a library was measured in.
    pub fn positions(&self, library: &str) -> impl Iterator<Item = usize> {
        let own = self.configurations.iter().filter(move |loaded| loaded.id.library == library);
        own.flat_map(|loaded| loaded.positions.clone())
    }

    /// A configuration, and every checked one of its curve and library on another machine.
    pub fn informants(&self, id: &ConfigurationId) -> impl Iterator<Item = &ConfigurationSummary> {
        self.index.configurations.iter().filter(|other| {
            let is_checked = other.own.is_none() && other.self_reported.is_none();
            (other.curve == id.curve && other.library == id.library)
                && (is_checked || other.machine == id.machine)
        })
    }

    pub fn series_of(&self, id: &ConfigurationId) -> Result<&[Series], ErrorKind> {
        let Some(loaded) = self.configurations.iter().find(|loaded| loaded.id == *id) else {
            let message = format!("The figures of {} are not loaded.", id.library);
            return Err(ErrorKind::UnknownConfiguration(message));
        };
        Ok(&self.series[loaded.positions.clone()])
    }

    /// A configuration that is loaded again takes the place of its earlier figures.
    pub fn load(&mut self, configurations: Vec<Configuration>) {
        for Configuration { curve, library, machine, series } in configurations {
            let id = ConfigurationId { curve, library, machine };
            let cores = self.hardware(&id.machine).and_then(|machine| machine.cores);
            let start = self.series.len();
            self.series.extend(series.into_iter().filter(is_usable).filter_map(|data| {
                let (operation, arguments) = catalog::measured(&data.operation)?;
                Some(Series {
                    work: Work::of(operation, arguments, &id, &data, cores),
                    configuration: id.clone(),
                    operation,
                    arguments,
                    data,
                    siblings: OnceCell::new(),
                    is_used: Cell::new(false),
                })
            }));
            self.configurations.retain(|loaded| loaded.id != id);
            self.configurations.push(Loaded { id, positions: start..self.series.len() });
        }
        self.series.iter_mut().for_each(|series| series.siblings = OnceCell::new());
    }
}

/// Validated records always give such series. Any other counts as not measured.
fn is_usable(series: &DatasetSeries) -> bool {
    !series.sizes.is_empty()
        && series.sizes.len() == series.times.len()
        && series.sizes.is_sorted_by(|a, b| a < b)
        && series.sizes.iter().chain(&series.times).all(|&value| value > 0.0)
}
