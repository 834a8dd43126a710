//! The files of `data/provers/<id>/`: all that is known of one prover.

use std::collections::BTreeMap;

use crate::{
    catalog::{Claim, IntervalWidth},
    circuit::{CircuitKind, Toolchain},
    cost::Figure,
    record::{Included, PhaseName, RuntimeKind},
};

data! {
    /// `prover.json`: a program, over a range of versions.
    pub struct Prover {
        /// The folder's name.
        id: String,
        /// Its name in prose.
        label: String,
        /// Its home.
        url?: String,
        /// The proof system's id.
        system: String,
        /// The code bases that go by this id, as runs name them.
        frameworks: Vec<Framework>,
        /// The curves and fields that it runs on, the default first.
        curves: Vec<String>,
        /// Where it runs.
        runtimes: Vec<RuntimeKind>,
        /// The kind of circuit that it takes.
        circuit: CircuitKind,
        /// The toolchains whose files it reads. A circuit from any other must be written again for it.
        reads?: Vec<Toolchain>,
        /// The library that does its arithmetic.
        library: String,
        /// Where nobody measures that library, or it lacks the curve: one that gives the shape of its cost, never the level.
        stand_in?: String,
        /// What it cannot prove without, so that every time of it includes that.
        includes: Vec<Included>,
        /// In a run of whole processes, the phase that is nearly all start-up.
        start_shows_in?: PhaseName,
        /// What every cost of it assumes.
        assumption?: String,
        /// Whether it keeps its data in JavaScript's buffers, so that WASM's 4 GiB is no limit for it.
        keeps_data_outside_wasm?: bool,
        /// The most memory that its threaded WASM build can have, where that is less than 4 GiB.
        shared_memory_bytes?: f64,
        /// Whether it writes a proof as text. A cost gives the bytes that a verifier is sent instead.
        writes_proofs_as_text?: bool,
        /// Where it differs from its system, here and in the next two.
        zero_knowledge?: Claim,
        /// Whether an Ethereum contract can verify its proofs.
        on_chain?: Claim,
        /// Its level of security, in words.
        security?: Claim,
        /// The bits that those words claim, where its curve does not decide them.
        security_bits?: u32,
        /// The recipe that counts them, where they depend on the circuit.
        security_recipe?: String,
        /// Oldest first. A run that names no version is of the first that its date allows.
        versions: Vec<ProverVersion>,
    }

    /// A code base.
    pub struct Framework {
        /// A run's `framework`.
        id: String,
        /// The name of its runs in charts.
        label: String,
        /// The library whose colour its runs have in charts, if not the prover's own.
        colour_of?: String,
    }

    /// Releases that one set of recipes describes.
    pub struct ProverVersion {
        /// The first of them.
        from: String,
        /// The last, if there are several.
        to?: String,
        /// A run that names no version is of a later one, unless it is dated before this.
        before?: String,
        /// The version of its library that it goes with, if the prover has several versions.
        library_version?: String,
        /// The recipe for each figure. It is called with those of a circuit's fields that it takes.
        #[cfg_attr(feature = "export", ts(type = "Partial<Record<Figure, string>>"))]
        recipes: BTreeMap<Figure, String>,
        /// The tests of those recipes.
        backtests?: Vec<Backtest>,
    }

    /// A recipe's test on measured runs, which also fits its constants and its interval.
    pub struct Backtest {
        /// Which recipe.
        figure: Figure,
        /// Which runs.
        on: BacktestRuns,
        /// At most two. The recipe is linear in them.
        constants?: Vec<String>,
        /// The helper that holds the constants, if the interval is for that part alone.
        part?: String,
        /// The fewest constraints, where that is not 1,000.
        smallest?: f64,
        /// The errors that it aims at.
        target?: ErrorTarget,
    }

    /// Absolute errors, in percent.
    pub struct ErrorTarget {
        /// The median.
        median?: f64,
        /// The 90th percentile.
        p90?: f64,
        /// The worst.
        worst?: f64,
    }

    /// `fitted.json`, which `npm run bench:accuracy -- --calibrate` writes.
    pub struct Fitted {
        /// The recipes' constants.
        constants: BTreeMap<String, f64>,
        /// The recipes' own errors.
        intervals: Vec<IntervalWidth>,
        /// For scaling to a machine that lacks the prover's arithmetic.
        levels?: Vec<Level>,
    }

    /// A proving time on a typical machine, over its recipe's on the reference machine.
    pub struct Level {
        /// The first release of the version.
        version: String,
        /// The runtime. An app counts as native.
        runtime: RuntimeKind,
        /// The ratio.
        factor: f64,
        /// The machines that it was seen on.
        machines: u32,
    }

    /// `accuracy.json`: the figures that no back-test may get worse than.
    pub struct Accuracy {
        /// One for each back-test, and a second where the upstream data changes it.
        accuracy: Vec<BacktestFigures>,
    }

    /// Absolute errors, and the share of points inside their 90% interval, in percent.
    pub struct BacktestFigures {
        /// The back-test's name.
        test: String,
        /// Whether it is run with the upstream data.
        upstream: bool,
        /// How many estimates it checks.
        points: u32,
        /// The median.
        median: f64,
        /// The 90th percentile.
        p90: f64,
        /// The worst.
        worst: f64,
        /// The share inside the interval.
        coverage: f64,
    }
}

words! {
    /// The runs of a back-test.
    pub enum BacktestRuns {
        /// Those of the upstream data. Each machine is left out of the fit that predicts it.
        Upstream,
        /// Those of zkgauge's harness. Each run is left out of the fit that predicts it.
        Harness,
        /// Published runs and zkgauge's own, on any machine. Each circuit is left out of the fit that predicts it.
        Published,
    }
}
