//! The record: what every benchmark becomes. A field marked `?` is left out when unknown.

use std::collections::BTreeMap;

use crate::circuit::Circuit;

/// The format that this release writes. It has every field of the earlier formats.
pub const FORMAT: u32 = 3;

/// The value of one of a run's parameters.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "export", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(untagged, expecting = "a parameter is a number or a word")]
pub enum Parameter {
    /// Such as a blowup.
    Number(f64),
    /// Such as a hash's name.
    Word(String),
}

data! {
    /// One run of benchmarks on one machine.
    pub struct BenchRecord {
        /// The version of this format: 3. Formats 1 and 2 are read too.
        format: u32,
        /// The unit of every time in the record.
        unit: TimeUnit,
        /// When it was measured, as YYYY-MM-DD. A publication may give only YYYY-MM.
        date?: String,
        /// When the log was imported or the browser's run ended, as YYYY-MM-DDTHH:MM:SS.sssZ.
        /// It decides which of two records of the same date is the later.
        recorded_at?: String,
        /// When a collector or the submission workflow received it, in the same form.
        received_at?: String,
        /// The hardware.
        machine: Machine,
        /// What ran the code.
        runtime: Runtime,
        /// Where the figures come from.
        source: Source,
        /// Control points test the estimator, and never enter the dataset.
        control?: bool,
        /// What was wrong with a run in a browser.
        marks?: Vec<Mark>,
        /// Arithmetic operations.
        series: Vec<Series>,
        /// Whole provers.
        provers: Vec<ProverRun>,
        /// Arithmetic that was tried and gave no time.
        failures?: Vec<Failure>,
        /// The Ed25519 signature of the rest of the record by `machine.device`, in hexadecimal.
        signature?: String,
    }

    /// One operation of one size that did not finish.
    pub struct Failure {
        /// The curve's id.
        curve: String,
        /// The library's id.
        library: String,
        /// An id from the operation catalogue.
        operation: String,
        /// The number of elements.
        size: f64,
        /// The threads that the operation could use.
        threads?: u32,
        /// What went wrong.
        reason: String,
    }

    /// A computer.
    pub struct Machine {
        /// The name that commands and links use.
        id: String,
        /// The name that people see.
        label?: String,
        /// What sort of computer it is.
        class?: MachineClass,
        /// The processor's model.
        cpu?: String,
        /// Logical cores.
        cores?: u32,
        /// Physical cores: fewer than the logical ones where a core runs two threads.
        physical_cores?: u32,
        /// Installed memory.
        memory_bytes?: f64,
        /// What a page can have, where that is less than WASM's 4 GiB.
        browser_memory_bytes?: f64,
        /// The operating system.
        os?: String,
        /// The public key of one browser under one label, by which its runs count as one device.
        /// Before format 3 it was a random name.
        device?: String,
    }

    /// What ran the code.
    pub struct Runtime {
        /// Its sort.
        kind: RuntimeKind,
        /// The browser, in lower case.
        name?: String,
        /// The browser's version.
        version?: String,
    }

    /// The origin of a record.
    pub struct Source {
        /// How it reached the dataset.
        kind: SourceKind,
        /// What to credit.
        title: String,
        /// Where it is published.
        url?: String,
        /// Its licence, if it states one.
        licence?: String,
        /// The command that measured it.
        command?: String,
        /// The id of the outside dataset that it was read from.
        dataset?: String,
    }

    /// One operation over sizes.
    pub struct Series {
        /// The curve's id.
        curve: String,
        /// The library's id.
        library: String,
        /// The version that was measured.
        library_version?: String,
        /// An id from the operation catalogue, with its parameters. In a control record, it can be a recipe.
        operation: String,
        /// The threads that the operation could use.
        threads?: u32,
        /// The file that it was read from, or the workload that measured it.
        origin?: String,
        /// What someone who compares this series with others must know.
        note?: String,
        /// In order of size. A plain operation has one point, of size 1.
        points: Vec<Point>,
    }

    /// The time of one call.
    pub struct Point {
        /// The number of elements.
        size: f64,
        /// The typical time: the median, or what the benchmark tool reports.
        time: f64,
        /// The standard deviation of the samples.
        stddev?: f64,
        /// Half the width of the interval that the benchmark tool printed, as a share of the time.
        margin?: f64,
        /// Each sample's time per call.
        samples?: Vec<f64>,
        /// How many of them the reference loop showed to be disturbed, and could not be replaced.
        disturbed?: u32,
        /// In a recipe's series, the size of the proof that was made.
        proof_bytes?: f64,
    }

    /// One circuit of one size under one prover.
    pub struct ProverRun {
        /// The prover's id, such as `gnark_groth16`. Only format 1 may leave it out.
        prover?: String,
        /// The name that people see, for a prover that the catalogue lacks.
        label?: String,
        /// The prover's code base, such as `gnark` or `halo2_axiom`.
        framework: String,
        /// The version that was measured.
        framework_version?: String,
        /// The proof system, such as `groth16` or `halo2_kzg`.
        system: String,
        /// The curve's or field's id.
        curve: String,
        /// The id of what was proved, such as `sha256`. Only format 1 may leave it out.
        statement?: String,
        /// The name of the circuit that implements it, such as `sha2` or `merkle/best`.
        circuit: String,
        /// The statement's size, in `size_unit`.
        size: f64,
        /// What `size` counts, such as `multiplications`, `bytes` or `leaves`.
        size_unit: String,
        /// Constraints, or rows in use.
        constraints?: f64,
        /// A zkVM's cycles.
        cycles?: f64,
        /// Public inputs, as the framework counts them.
        public_inputs?: f64,
        /// The circuit's shape.
        shape?: Circuit,
        /// How the prover was configured, such as `blowup` and `queries`.
        #[cfg_attr(feature = "export", ts(type = "Record<string, number | string>", optional))]
        parameters?: BTreeMap<String, Parameter>,
        /// The bits of security that the prover claims as configured.
        security_bits?: u32,
        /// Those that are proven, where the claim rests on a conjecture.
        proven_security_bits?: u32,
        /// Whether the proofs, as configured, hide the witness.
        zero_knowledge?: bool,
        /// Whether they resist a quantum computer, where the source says so itself.
        post_quantum?: bool,
        /// Likewise: `none`, `universal` or `circuit`.
        trusted_setup?: String,
        /// What the source said later. The fields above stay as they were at the record's date.
        relabelled?: Relabelling,
        /// What the time of `prove` includes besides the proof. An empty list is nothing.
        includes?: Vec<Included>,
        /// The threads that the prover could use.
        threads?: u32,
        /// The size of a proof.
        proof_bytes?: f64,
        /// The size of the proving key.
        key_bytes?: f64,
        /// The gas of a whole transaction that verifies a proof.
        gas?: f64,
        /// The file that it was read from, or the workload that measured it.
        origin?: String,
        /// What someone who compares this run with others must know.
        note?: String,
        /// Why the run did not finish. The phases before that remain.
        failure?: String,
        /// Whether it was stopped before it had all of its samples.
        partial?: bool,
        /// What was measured, each phase at most once.
        phases: Vec<Phase>,
    }

    /// A source's correction of its own labels.
    pub struct Relabelling {
        /// By when, as YYYY-MM or YYYY-MM-DD.
        date: String,
        /// In place of the run's.
        zero_knowledge?: bool,
        /// In place of the run's.
        security_bits?: u32,
    }

    /// The cost of one phase of a prover.
    pub struct Phase {
        /// Which phase.
        name: PhaseName,
        /// The typical time.
        time?: f64,
        /// Half the width of the interval that the benchmark tool printed, as a share of the time.
        margin?: f64,
        /// Each sample's time.
        samples?: Vec<f64>,
        /// How many of them the reference loop showed to be disturbed, and could not be replaced.
        disturbed?: u32,
        /// The first time in a fresh process or worker, which is not among the samples.
        first?: f64,
        /// From the start of a fresh worker to the end of that first time, without downloads.
        cold?: f64,
        /// Where several fresh workers were timed, the time of each. `cold` and `first` are the earliest's.
        cold_samples?: Vec<f64>,
        /// The most memory in use at once.
        peak_memory_bytes?: f64,
    }
}

words! {
    /// The unit of times.
    pub enum TimeUnit {
        /// Nanoseconds.
        Ns,
    }

    /// Where code ran.
    pub enum RuntimeKind {
        /// As a program of the machine's own.
        Native,
        /// In Node.js.
        Node,
        /// In a browser.
        Browser,
        /// In a phone's app.
        App,
    }

    /// A reason to doubt the figures of a run in a browser.
    pub enum Mark {
        /// It was cancelled, or its page was closed.
        Partial,
        /// Its tab was hidden for a while.
        Hidden,
        /// It used more threads than the device reports.
        Oversubscribed,
        /// Other work was using the device, so that its times were not steady.
        Busy,
        /// The device was slower than earlier in the run or in an earlier run, as one is when it heats.
        Slowed,
    }

    /// A sort of computer.
    pub enum MachineClass {
        /// A server, or a virtual machine on one.
        Server,
        /// A laptop or a desktop.
        Laptop,
        /// A phone or a tablet.
        Phone,
    }

    /// What a proving time can include besides the proof.
    pub enum Included {
        /// Starting the process.
        Start,
        /// Loading the proving key.
        Key,
        /// Generating the witness.
        Witness,
    }

    /// How a record reached the dataset.
    pub enum SourceKind {
        /// By zkgauge's own benchmarks.
        Measured,
        /// From a log that a user supplied.
        Imported,
        /// From an outside dataset.
        Upstream,
        /// From what a project published of its own runs.
        Published,
        /// From a visitor's browser, self-reported: nobody else has seen it run.
        Submitted,
    }

    /// A phase of a prover.
    pub enum PhaseName {
        /// Turning the circuit into constraints.
        Compile,
        /// Key generation.
        Setup,
        /// Reading the proving key from a file that the system has cached, without checking its points.
        KeyLoading,
        /// Witness generation, where it is timed apart from proving.
        Witness,
        /// Proving.
        Prove,
        /// Verifying.
        Verify,
    }
}
