//! The things that have names: operations, curves, libraries and machines, from `data/catalog/`.

use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use crate::{circuit::Statement, record::Machine};

data! {
    /// One file of `data/catalog/`.
    pub struct CatalogFile {
        /// What formulas can price.
        operations?: Vec<Operation>,
        /// Curves and fields, the default first.
        curves?: Vec<Curve>,
        /// Arithmetic libraries, the default first.
        libraries?: Vec<Library>,
        /// Machines that several sources share.
        machines?: Vec<Machine>,
        /// What machines cost to rent.
        prices?: Vec<Price>,
        /// The estimator's back-tested errors.
        intervals?: Vec<IntervalWidth>,
        /// How libraries' MSMs and FFTs speed up with cores.
        scaling?: Vec<Scaling>,
        /// What curves withstand.
        security?: Vec<CurveSecurity>,
        /// Proof systems.
        systems?: Vec<ProofSystem>,
        /// What provers prove.
        statements?: Vec<Statement>,
    }

    /// A proof system, and what it offers.
    pub struct ProofSystem {
        /// Its name in records.
        id: String,
        /// Its name in prose.
        label: String,
        /// `circuit`, `universal` or `none`.
        trusted_setup: Claim,
        /// `yes` or `no`, here and in the next two.
        post_quantum?: Claim,
        /// Whether a proof hides the witness.
        zero_knowledge?: Claim,
        /// Whether an Ethereum contract can verify it with the precompiles.
        on_chain?: Claim,
        /// Its level of security, in words.
        security?: Claim,
        /// For a system without a prover here, the formula that prices it at `CONSTRAINTS`.
        formula?: String,
    }

    /// The cost of the best known attack on a curve.
    pub struct CurveSecurity {
        /// The curve's id.
        curve: String,
        /// Its base-2 logarithm, roughly.
        bits: u32,
        /// Who says so.
        source: String,
        /// Its address.
        url?: String,
    }

    /// Amdahl's law for a kind of operation. At size `n`, `(serial_share · n + grain) / (n + grain)` is serial.
    pub struct Scaling {
        /// The library's id. Without one, it is for the libraries that have none of their own.
        library?: String,
        /// The kind of operation.
        growth: Growth,
        /// The share that is serial at any size.
        serial_share: f64,
        /// The size at which half of the rest is.
        grain: f64,
    }

    /// A statement from a source.
    pub struct Claim {
        /// What the source says.
        value: String,
        /// The source, and any reasoning from it.
        source: String,
        /// Its address.
        url?: String,
    }

    /// One file of `data/datasets/`: an outside source, which is fetched and never committed.
    pub struct OutsideDataset {
        /// The file's name, and the folder that it is fetched into.
        id: String,
        /// The git repository.
        url: String,
        /// The commit that is read.
        commit: String,
        /// Its licence, if it states one.
        licence?: String,
        /// When it was measured, for files that do not say: a year, or YYYY-MM-DD.
        date: String,
        /// By a library's id, for those that the source added later: a year, or YYYY-MM.
        library_dates?: std::collections::BTreeMap<String, String>,
        /// The ids of the machines that it was measured on.
        machines: Vec<String>,
        /// The folder of `scripts/ingest/` that reads it.
        reader: String,
    }

    /// An arithmetic operation.
    pub struct Operation {
        /// Its name in records and formulas.
        id: String,
        /// Its name in prose.
        label: String,
        /// How its cost depends on its argument.
        growth: Growth,
        /// Other spellings.
        aliases: Vec<String>,
        /// What it takes after its size: at most two. A series names their values, as `lde/columns=16/blowup=2` does.
        parameters?: Vec<OperationParameter>,
    }

    /// A whole number that an operation's work grows with, as `(value + offset)^power`.
    pub struct OperationParameter {
        /// Its name in records and formulas.
        name: String,
        /// Its least value.
        least: u32,
        /// Its greatest.
        most: u32,
        /// The work that does not depend on it.
        offset: f64,
        /// The exponent.
        power: f64,
        /// Whether it multiplies the domain, and so is a power of two.
        stretches?: bool,
    }

    /// A curve, or a field that is used without one.
    pub struct Curve {
        /// Its name in records.
        id: String,
        /// Its name in prose.
        label: String,
        /// Other spellings.
        aliases: Vec<String>,
        /// The size of the scalar field.
        scalar_bits: u32,
        /// The size of the base field.
        base_bits: u32,
        /// The largest FFT domain of the scalar field has `2^two_adicity` points.
        two_adicity: u32,
        /// For a field whose FFTs run on the circle: the same for that.
        circle_adicity?: u32,
        /// On a pairing curve, the degree of G2's coordinate field over the base field.
        g2_degree?: u32,
        /// Likewise of Gt's: the embedding degree.
        gt_degree?: u32,
        /// Whether libraries compute on it in twisted Edwards form.
        edwards?: bool,
    }

    /// An arithmetic library.
    pub struct Library {
        /// Its name in records.
        id: String,
        /// Its name in prose.
        label: String,
        /// Other spellings.
        aliases: Vec<String>,
        /// Its home.
        url?: String,
        /// Whether it never uses a second thread.
        serial?: bool,
        /// Whether it runs on a GPU, where its operations are timed without their transfers.
        on_gpu?: bool,
        /// Why no prover that is built on it is recommended, whatever it costs.
        caveat?: String,
    }

    /// The rent of a machine.
    pub struct Price {
        /// The machine's id.
        machine: String,
        /// US dollars an hour.
        usd_per_hour: f64,
        /// When the price held.
        date: String,
        /// Who says so.
        source: String,
    }

    /// Half the width of a 90% interval, as a natural logarithm of the ratio to the estimate.
    pub struct IntervalWidth {
        /// What it applies to: a kind of estimate, or a recipe.
        id: String,
        /// The width next to the data.
        base: f64,
        /// What each doubling beyond the data adds.
        per_doubling: f64,
        /// The number of back-tests behind it.
        points: u32,
    }
}

words! {
    /// How an operation's cost depends on its argument.
    pub enum Growth {
        /// The argument counts separate operations.
        Plain,
        /// A fixed cost, and a cost for each element.
        Linear,
        /// A bucket method: about `n / log n`.
        Msm,
        /// `n log n` on a power-of-two domain.
        Fft,
        /// Linear in a table whose size is a power of two.
        Table,
    }
}

impl Growth {
    /// Whether a size is padded to a power of two.
    pub fn is_padded(self) -> bool {
        matches!(self, Self::Fft | Self::Table)
    }
}

/// The one list in a built-in catalogue file. Reading it as a map keeps the other lists' parsers out
/// of the estimator's WASM.
pub fn only_list<T: DeserializeOwned>(json: &str) -> Vec<T> {
    let lists: std::collections::BTreeMap<String, Vec<T>> =
        serde_json::from_str(json).expect("the catalogue is validated by the tests");
    lists.into_values().flatten().collect()
}

/// Every operation.
pub static OPERATIONS: LazyLock<Vec<Operation>> =
    LazyLock::new(|| only_list(include_str!("../../../data/catalog/operations.json")));
/// Every known curve. Records may name others.
pub static CURVES: LazyLock<Vec<Curve>> =
    LazyLock::new(|| only_list(include_str!("../../../data/catalog/curves.json")));
/// Every known library. Records may name others.
pub static LIBRARIES: LazyLock<Vec<Library>> =
    LazyLock::new(|| only_list(include_str!("../../../data/catalog/libraries.json")));

/// Whether two names differ only in case and punctuation, as `BLS12-381` and `bls12_381` do.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !matches!(c, '_' | '-' | ' ' | '.')).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

fn is_called(name: &str, id: &str, aliases: &[String]) -> bool {
    same_name(name, id) || aliases.iter().any(|alias| same_name(name, alias))
}

/// The operation with this id or alias.
pub fn operation(name: &str) -> Option<&'static Operation> {
    // Every series of a dataset comes by its id, and comparing those is far quicker.
    let by_id = OPERATIONS.iter().find(|entry| entry.id == name);
    by_id.or_else(|| OPERATIONS.iter().find(|entry| is_called(name, &entry.id, &entry.aliases)))
}

/// The values of an operation's parameters, and 0 for each that it lacks.
pub type Arguments = [u32; 2];

impl Operation {
    /// What it takes after its size.
    pub fn parameters(&self) -> &[OperationParameter] {
        self.parameters.as_deref().unwrap_or_default()
    }
}

impl OperationParameter {
    /// Whether it can have this value.
    pub fn takes(&self, value: u32) -> bool {
        (self.least..=self.most).contains(&value)
            && (self.stretches.is_none() || value.is_power_of_two())
    }
}

/// What a series of this name measures. It gives each of the operation's parameters, in order.
pub fn measured(series: &str) -> Option<(&'static Operation, Arguments)> {
    let mut words = series.split('/');
    let (operation, mut arguments) = (operation(words.next()?)?, Arguments::default());
    for (parameter, argument) in operation.parameters().iter().zip(&mut arguments) {
        let value = words.next()?.strip_prefix(&parameter.name)?.strip_prefix('=')?;
        let is_plain = !value.starts_with(['0', '+']);
        *argument = value.parse().ok().filter(|&value| is_plain && parameter.takes(value))?;
    }
    words.next().is_none().then_some((operation, arguments))
}

/// The curve with this id or alias.
pub fn curve(name: &str) -> Option<&'static Curve> {
    CURVES.iter().find(|entry| is_called(name, &entry.id, &entry.aliases))
}

/// The library with this id or alias.
pub fn library(name: &str) -> Option<&'static Library> {
    LIBRARIES.iter().find(|entry| is_called(name, &entry.id, &entry.aliases))
}
