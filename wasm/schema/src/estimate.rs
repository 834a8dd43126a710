//! Questions to the estimator, and its answers.

use std::collections::BTreeMap;

use crate::{
    catalog::IntervalWidth,
    message::{Note, Refusal, Span},
    record::SourceKind,
};

/// The most cores that a question can suppose.
pub const MAX_CORES: u32 = 65_536;

data! {
    /// A choice of configuration, by ids, aliases or labels. What is left out takes a default.
    pub struct Selection {
        /// The curve.
        curve?: String,
        /// The library.
        library?: String,
        /// The machine.
        machine?: String,
    }

    /// A configuration's ids.
    pub struct ConfigurationId {
        /// The curve's id.
        curve: String,
        /// The library's id.
        library: String,
        /// The dataset machine's id.
        machine: String,
    }

    /// A configuration that a part of a formula was priced on.
    pub struct PricedOn {
        /// The curve's id.
        curve: String,
        /// The library's id.
        library: String,
        /// The dataset machine's id.
        machine: String,
        /// The most threads that it could use, if they were limited.
        threads?: u32,
    }

    /// A formula, and how to price it.
    pub struct Query {
        /// The text of the formula.
        formula: String,
        /// The line that is the result, in place of the last: a name, the text of a line that has none,
        /// or any other expression. Only the lines that it depends on are evaluated.
        line?: String,
        /// The curve.
        curve?: String,
        /// The library.
        library?: String,
        /// The machine.
        machine?: String,
        /// Use series with at most this many threads. By default, those with the most.
        threads?: u32,
        /// What if the machine had this many cores, counted as its own `cores` are.
        cores?: u32,
        /// The growth model; `model` by default.
        method?: Method,
        /// Variables, each as a formula. They override the formula's own definitions.
        set?: BTreeMap<String, String>,
        /// Timings of the user's own machine, such as `486 us` for `pairing`. The times are scaled to them.
        given?: BTreeMap<String, String>,
        /// The machine's rent, in place of the catalogue's.
        usd_per_hour?: f64,
    }

    /// A value with its 90% interval.
    pub struct Amount {
        /// What it measures.
        unit: Unit,
        /// In nanoseconds, bytes, gas or US dollars.
        value: f64,
        /// The interval's lower end.
        low: f64,
        /// The interval's upper end.
        high: f64,
        /// The weakest basis of the terms that it depends on.
        basis: Basis,
    }

    /// One line of a formula.
    pub struct NamedAmount {
        /// The variable, or the text of the line.
        name: String,
        /// Its value.
        amount: Amount,
        /// Where it stands in the formula.
        span?: Span,
        /// Every configuration that it was priced on, if `on` moved any of it.
        on?: Vec<PricedOn>,
    }

    /// What can be said of a formula without pricing it.
    pub struct Outline {
        /// Its statements, apart from the definitions of functions.
        lines: Vec<OutlineLine>,
        /// The variables and functions that it defines.
        defines: Vec<String>,
        /// The words that its functions' parameters take.
        choices: Vec<String>,
        /// The names that only the recipes could define.
        needs: Vec<String>,
        /// Those of them that stand outside any `on` that names a curve or a library.
        needs_unmoved: Vec<String>,
        /// Whether it calls `on`.
        has_on: bool,
    }

    /// One line of an outline.
    pub struct OutlineLine {
        /// The variable, or the text of the line.
        name: String,
        /// Where it stands in the formula.
        span: Span,
    }

    /// The value of a formula's last line, or of the line that the query names.
    pub struct Estimate {
        /// The time in nanoseconds, when the result is a time.
        ns?: f64,
        /// The lower end of the time's 90% interval.
        low_ns?: f64,
        /// The upper end of the time's 90% interval.
        high_ns?: f64,
        /// The weakest basis of the terms.
        basis: Basis,
        /// The result, in whatever unit it has.
        amount: Amount,
        /// The name of the line that is the result.
        line: String,
        /// Every configuration that the result was priced on, if `on` moved any of it.
        on?: Vec<PricedOn>,
        /// The operations that the result depends on.
        terms: Vec<Term>,
        /// Every line's value, in order.
        results: Vec<NamedAmount>,
        /// What to know before citing the result.
        notes: Vec<Note>,
        /// The messages of the notes.
        warnings: Vec<String>,
        /// What it was priced on, wherever `on` does not say otherwise.
        configuration: ConfigurationId,
        /// The growth model.
        method: Method,
        /// The dataset's version.
        dataset: String,
    }

    /// Calls of one operation at one size.
    pub struct Term {
        /// The operation's id.
        operation: String,
        /// The number of elements, for an operation that has a size.
        size?: f64,
        /// The values of its other parameters, for an operation that has any.
        arguments?: Vec<u32>,
        /// The number of calls; negative for those that are subtracted.
        count: f64,
        /// The time of all the calls.
        ns: f64,
        /// The time of one call.
        each_ns: f64,
        /// How that time was found.
        basis: Basis,
        /// When extrapolated, the factor between the size and the nearest measured one.
        beyond?: f64,
        /// The line of a recipe that it belongs to.
        step?: String,
        /// The configuration that `on` moved it to.
        on?: PricedOn,
        /// The threads of the series that it was read from.
        threads?: u32,
        /// The version that was measured.
        library_version?: String,
        /// When it was measured.
        date?: String,
        /// How the series reached the dataset.
        kind: SourceKind,
        /// Where the series comes from.
        source: String,
    }

    /// One formula's values over one variable, on one configuration.
    pub struct Sweep {
        /// What it was priced on, wherever `on` does not say otherwise.
        configuration: ConfigurationId,
        /// Every configuration that the result was priced on, if `on` moved any of it.
        on?: Vec<PricedOn>,
        /// For each value of the variable, the result or nothing.
        amounts: Vec<Option<Amount>>,
        /// For each value, a mark of its paddings, windows and branches. The result jumps only where that changes.
        pieces: Vec<u32>,
        /// What to know before citing the values, other than how far each is extrapolated.
        notes: Vec<Note>,
        /// The messages of the notes.
        warnings: Vec<String>,
        /// Why the first missing result is missing.
        error?: Refusal,
    }

    /// What the estimator loads when a formula names a recipe.
    pub struct RecipeBook {
        /// The text of each file, by its path in `data/`.
        files: BTreeMap<String, String>,
        /// The back-tested recipes' own errors.
        intervals: Vec<IntervalWidth>,
    }

    /// A name that formulas can use.
    pub struct Definition {
        /// The name.
        name: String,
        /// How it is called.
        signature: String,
        /// What it gives.
        description: String,
        /// For a recipe, its parameters' names.
        parameters?: Vec<String>,
        /// For a recipe, its file in `data/`.
        file?: String,
        /// For a recipe, a call that works.
        example?: String,
    }
}

words! {
    /// How a figure was found, strongest first.
    pub enum Basis {
        /// Read from a measurement, or counted exactly.
        Measured,
        /// Between two measured sizes.
        Interpolated,
        /// Outside the measured sizes.
        Extrapolated,
        /// Another machine's times, scaled to this one's runs of a prover or to the user's own timings.
        Scaled,
        /// A lower bound. It can fail a limit, and never pass one.
        AtLeast,
    }

    /// A growth model.
    pub enum Method {
        /// zkgauge's: see `docs/accuracy.md`.
        Model,
        /// That of the zk-Bench paper, §6.
        Paper,
    }

    /// What a value measures.
    pub enum Unit {
        /// A plain number.
        Count,
        /// Nanoseconds.
        Time,
        /// Bytes.
        Bytes,
        /// EVM gas.
        Gas,
        /// US dollars.
        Money,
    }
}
