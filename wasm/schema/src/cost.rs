//! Questions about whole provers, and their answers.

use crate::{
    circuit::Circuit,
    estimate::{Amount, ConfigurationId},
    message::NoteKind,
    record::{Included, RuntimeKind},
};

data! {
    /// A circuit, and what to price it on.
    pub struct CostQuery {
        /// The prover's id.
        prover?: String,
        /// The circuit's shape. A question needs this or a statement.
        circuit?: Circuit,
        /// What is proved. A prover is priced on its own circuit for that, or else on the given circuit.
        statement?: StatementOfSize,
        /// The machine.
        machine?: String,
        /// The runtime.
        runtime?: RuntimeKind,
        /// The curve. By default the circuit's, or else the prover's first that the machine has.
        curve?: String,
        /// The prover's version. By default the one that goes with the machine's measurements.
        version?: String,
        /// Use measurements with at most this many threads. By default, those with the most.
        threads?: u32,
        /// What if the machine had this many cores, counted as its own `cores` are.
        cores?: u32,
        /// What `prove` is to include, besides a warm proof.
        includes?: Vec<Included>,
        /// The machine's rent, in place of the catalogue's.
        usd_per_hour?: f64,
    }

    /// One instance of a statement.
    pub struct StatementOfSize {
        /// The statement's id.
        id: String,
        /// Its size, in the statement's unit.
        size: f64,
    }

    /// A measured proving time, to hold an estimate against.
    pub struct NearRun {
        /// The statement's id and size.
        statement: StatementOfSize,
        /// The name of the circuit.
        circuit: String,
        /// Its constraints, gates or rows.
        constraints: f64,
        /// The dataset machine's id.
        machine: String,
        /// The threads that it could use.
        threads?: u32,
        /// Its time.
        ns: f64,
        /// What that includes.
        includes?: Vec<Included>,
        /// Whom to credit.
        source: String,
        /// Where it is published.
        url?: String,
        /// When it was measured.
        date?: String,
    }

    /// What one prover takes for one circuit on one machine. A figure that cannot be had is absent.
    pub struct Cost {
        /// The prover's id.
        prover: String,
        /// The releases that the figures describe.
        version: String,
        /// The dataset machine's id.
        machine: String,
        /// The runtime.
        runtime: RuntimeKind,
        /// The curve's id.
        curve: String,
        /// The cores that the times are for, where they are not those of the machine's measurements.
        cores?: u32,
        /// The circuit as this prover takes it, with what was assumed. A statement may have none for it.
        circuit?: Circuit,
        /// Whether the prover cannot read the files of the circuit's toolchain.
        needs_rewrite?: bool,
        /// Proving.
        prove?: Amount,
        /// Starting the process.
        start?: Amount,
        /// Loading the proving key.
        key_loading?: Amount,
        /// Witness generation.
        witness?: Amount,
        /// Key generation.
        setup?: Amount,
        /// Verifying.
        verify?: Amount,
        /// The peak memory of the process that proves.
        memory?: Amount,
        /// Whether that fits in what the prover can have on this machine.
        memory_fit?: Reason,
        /// The proving key's file.
        key?: Amount,
        /// The verifying key.
        verifying_key?: Amount,
        /// A proof.
        proof?: Amount,
        /// A whole transaction that verifies a proof.
        gas?: Amount,
        /// The machine's rent for the time of one proof.
        money?: Amount,
        /// The bits of security of the prover as configured, on this curve.
        security_bits?: u32,
        /// The prover's runs that are nearest to the question, nearest first.
        runs: Vec<NearRun>,
        /// What to know before planning on the figures.
        notes: Vec<CostNote>,
        /// The figures that are priced on this machine's arithmetic, as a formula.
        formula?: String,
        /// What that formula is priced on.
        configuration?: ConfigurationId,
    }

    /// A note on a cost.
    pub struct CostNote {
        /// What sort of thing it says.
        kind: NoteKind,
        /// The same in words.
        message: String,
        /// The figure that it is about, unless it is about all.
        figure?: Figure,
    }

    /// What a prover must offer. Limits are in ns, bytes, gas and US dollars.
    pub struct Needs {
        /// The longest proving time.
        max_time?: f64,
        /// The most memory.
        max_memory?: f64,
        /// The largest proof.
        max_proof?: f64,
        /// The most gas.
        max_gas?: f64,
        /// The most rent for one proof.
        max_money?: f64,
        /// The fewest bits of security.
        min_security?: f64,
        /// A verifier on Ethereum.
        on_chain?: bool,
        /// No trusted setup.
        transparent?: bool,
        /// No trusted setup for each circuit.
        universal?: bool,
        /// Security against a quantum computer.
        post_quantum?: bool,
        /// Proofs that hide the witness.
        zero_knowledge?: bool,
    }

    /// A cost, held against needs.
    pub struct Judgement {
        /// The worst verdict of the reasons.
        verdict: Verdict,
        /// What fails, or else what is unsure and what is met.
        reasons: Vec<Reason>,
    }

    /// How one need is met.
    pub struct Reason {
        /// What it is about.
        kind: ReasonKind,
        /// Whether it is met.
        verdict: Verdict,
        /// The same in words.
        message: String,
    }
}

words! {
    /// The figures of a [`Cost`].
    pub enum Figure {
        /// Proving.
        Prove,
        /// Starting the process.
        Start,
        /// Loading the proving key.
        KeyLoading,
        /// Witness generation.
        Witness,
        /// Key generation.
        Setup,
        /// Verifying.
        Verify,
        /// Peak memory.
        Memory,
        /// The proving key.
        Key,
        /// The verifying key.
        VerifyingKey,
        /// A proof.
        Proof,
        /// Gas.
        Gas,
        /// Rent.
        Money,
    }

    /// Whether needs are met, best first.
    pub enum Verdict {
        /// They are.
        Fits,
        /// Something is unknown, a bound, or too close to its limit.
        Unsure,
        /// They are not.
        Fails,
    }

    /// What a reason is about.
    pub enum ReasonKind {
        /// The trusted setup, or another property.
        Property,
        /// A limit that was asked for.
        Limit,
        /// Whether the prover can prove this circuit on this machine at all.
        Feasibility,
    }
}
