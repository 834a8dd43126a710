//! The loaded figures.

use std::cell::OnceCell;

use zkgauge_schema::{
    catalog::{self, Arguments, Operation},
    dataset::{Configuration, DatasetIndex, DatasetSeries},
    estimate::ConfigurationId,
    record::Machine,
};

use crate::growth::{Sibling, Work};

pub struct Store {
    pub index: DatasetIndex,
    pub series: Vec<Series>,
    /// Where each configuration's series end among them. A search by configuration skips the rest.
    ends: Vec<usize>,
}

pub struct Series {
    pub configuration: ConfigurationId,
    pub operation: &'static Operation,
    pub arguments: Arguments,
    pub data: DatasetSeries,
    pub work: Work,
    /// The series that inform this one beyond its last size, found on first use.
    pub siblings: OnceCell<Vec<Sibling>>,
}

impl Series {
    /// A GPU's operations are timed with their inputs already in its memory.
    pub fn is_on_gpu(&self) -> bool {
        // An earlier version of a library has its version after the library's id.
        let is_its_library = |id: &str| self.configuration.library.starts_with(id);
        catalog::LIBRARIES.iter().any(|one| one.on_gpu == Some(true) && is_its_library(&one.id))
    }
}

impl Store {
    pub fn new(index: DatasetIndex) -> Self {
        Self { index, series: Vec::new(), ends: Vec::new() }
    }

    pub fn hardware(&self, machine: &str) -> Option<&Machine> {
        self.index.machines.iter().find(|known| known.id == machine).map(|known| &known.hardware)
    }

    /// The places in `series` of those whose configuration is wanted.
    pub fn positions(&self, is_wanted: &dyn Fn(&ConfigurationId) -> bool) -> Vec<usize> {
        let mut positions = Vec::new();
        let mut start = 0;
        for &end in &self.ends {
            if is_wanted(&self.series[start].configuration) {
                (start..end).for_each(|position| positions.push(position));
            }
            start = end;
        }
        positions
    }

    pub fn load(&mut self, configurations: Vec<Configuration>) {
        for Configuration { curve, library, machine, series } in configurations {
            let configuration = ConfigurationId { curve, library, machine };
            let cores = self.hardware(&configuration.machine).and_then(|machine| machine.cores);
            self.series.retain(|loaded| loaded.configuration != configuration);
            self.series.extend(series.into_iter().filter(is_usable).filter_map(|data| {
                let (operation, arguments) = catalog::measured(&data.operation)?;
                let work = Work::of(operation, arguments, &configuration, &data, cores);
                let (configuration, siblings) = (configuration.clone(), OnceCell::new());
                Some(Series { configuration, operation, arguments, data, work, siblings })
            }));
        }
        self.series.iter_mut().for_each(|series| series.siblings = OnceCell::new());
        self.ends.clear();
        for (at, series) in self.series.iter().enumerate() {
            if self.series.get(at + 1).is_none_or(|next| next.configuration != series.configuration)
            {
                self.ends.push(at + 1);
            }
        }
    }
}

/// Validated records always give such series. Any other counts as not measured.
fn is_usable(series: &DatasetSeries) -> bool {
    !series.sizes.is_empty()
        && series.sizes.len() == series.times.len()
        && series.sizes.is_sorted_by(|a, b| a < b)
        && series.sizes.iter().chain(&series.times).all(|&value| value > 0.0)
}
