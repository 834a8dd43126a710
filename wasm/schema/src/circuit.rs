//! Statements, and their shapes. A field's name is that of the recipes' argument that it becomes.

/// A statement's shape for one kind of prover.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "export", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Circuit {
    /// Rank-1 constraints.
    R1cs(R1cs),
    /// PLONK's gates.
    Gates(Gates),
    /// halo2's table.
    Plonkish(Plonkish),
    /// A STARK's trace.
    Air(Air),
}

/// What a circuit's wires hold.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "export", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(untagged, expecting = "write dense, bits or ones, or the shares {zero, small, full}")]
pub enum Witness {
    /// One of the usual cases.
    Usual(UsualWitness),
    /// As a witness file shows it.
    Shares(Shares),
}

data! {
    /// The shares of a witness's values, which add up to 1.
    pub struct Shares {
        /// Zeros.
        zero: f64,
        /// Values that fit an MSM's first window, of about 16 bits.
        small: f64,
        /// All others.
        full: f64,
    }

    /// A rank-1 constraint system.
    pub struct R1cs {
        /// Its constraints.
        constraints: f64,
        /// The curve whose scalar field it is over.
        curve?: String,
        /// What compiled it, which decides the provers that can read it.
        toolchain?: Toolchain,
        /// Its wires.
        wires?: f64,
        /// The wires that are ever in a left factor.
        a_wires?: f64,
        /// The wires that are ever in a right factor.
        b_wires?: f64,
        /// Its public inputs and outputs.
        public?: f64,
        /// The coefficients of A and B that are not zero.
        coefficients?: f64,
        /// The gates that snarkjs' PLONK makes of it, without the rows of the public signals.
        gates?: f64,
        /// gnark's commitments. A circuit with lookups or range checks has one.
        commitments?: u32,
        /// What the wires hold.
        witness?: Witness,
    }

    /// Gates of three wires, unless they are of one `system`.
    pub struct Gates {
        /// Its gates.
        gates: f64,
        /// The proof system whose custom gates and lookups they are. No other can take them.
        system?: String,
        /// What compiled it, which decides the provers that can read it.
        toolchain?: Toolchain,
        /// Those of them that snarkjs added, to sum a constraint's terms.
        additions?: f64,
        /// gnark's commitments. A circuit with lookups or range checks has one.
        commitments?: u32,
        /// The curve whose scalar field it is over.
        curve?: String,
        /// Its public inputs and outputs.
        public?: f64,
        /// What the wires hold.
        witness?: Witness,
    }

    /// A table with custom gates.
    pub struct Plonkish {
        /// The table has `2^k` rows.
        k: u32,
        /// Advice columns.
        columns: u32,
        /// The highest degree of a constraint.
        degree: u32,
        /// The curve whose scalar field it is over.
        curve?: String,
        /// Lookup arguments.
        lookups?: u32,
        /// Columns with copy constraints.
        permutation_columns?: u32,
        /// Fixed columns, with selectors.
        fixed_columns?: u32,
        /// The work of all gates on one row.
        gate_multiplications?: u32,
        /// Each advice column, once for each rotation that it is read at.
        advice_queries?: u32,
        /// Its public inputs and outputs.
        public?: f64,
        /// The rows in use. The rest are zero.
        used_rows?: f64,
        /// What the advice columns hold in those rows.
        witness?: Witness,
    }

    /// A trace, and the parameters that it is proved with.
    pub struct Air {
        /// Its rows.
        rows: f64,
        /// Its columns.
        columns: u32,
        /// The field.
        curve?: String,
        /// The highest degree of a constraint.
        degree?: u32,
        /// The work of all constraints on one row.
        constraint_multiplications?: u32,
        /// Periodic columns that are as long as the trace.
        periodic_columns?: u32,
        /// The factor by which the trace is extended.
        blowup?: u32,
        /// FRI's queries.
        queries?: u32,
        /// FRI's folding factor.
        folding?: u32,
        /// The degree at which FRI stops.
        remainder?: u32,
        /// Bits of proof of work.
        grinding?: u32,
        /// The degree of the field that challenges come from.
        extension?: u32,
        /// The hash of the commitments.
        hash?: String,
    }

    /// What is proved. Only runs of one statement are ranked together.
    pub struct Statement {
        /// Its name in records.
        id: String,
        /// Its name in prose.
        label: String,
        /// What its size counts.
        unit: String,
        /// What is proved, and what to know before comparing provers on it.
        about?: String,
    }

    /// One file of `data/circuits/`.
    pub struct KnownCircuit {
        /// The file's name.
        id: String,
        /// Its name in prose.
        label: String,
        /// The statement's id.
        statement: String,
        /// The statement's size.
        size: f64,
        /// The command that compiles it, or the publication that counts it.
        source: String,
        /// That publication's address.
        url?: String,
        /// Its shape.
        shape: Circuit,
    }
}

words! {
    /// The variants of [`Circuit`].
    pub enum CircuitKind {
        /// [`R1cs`].
        R1cs,
        /// [`Gates`].
        Gates,
        /// [`Plonkish`].
        Plonkish,
        /// [`Air`].
        Air,
    }

    /// A language or library that circuits are written in, with the files that it compiles them to.
    pub enum Toolchain {
        /// circom's `.r1cs`, and the `.zkey` that snarkjs makes of it.
        Circom,
        /// A program that nargo compiled.
        Noir,
        /// A constraint system that gnark compiled.
        Gnark,
        /// A circuit that is written against bellman's traits.
        Bellman,
        /// A circuit that is written against arkworks' traits.
        Arkworks,
    }

    /// The witnesses that have a name.
    pub enum UsualWitness {
        /// Random field elements.
        Dense,
        /// Zeros and ones, as in SHA-256.
        Bits,
        /// Ones alone, as in zk-Bench's exponentiation.
        Ones,
    }
}
