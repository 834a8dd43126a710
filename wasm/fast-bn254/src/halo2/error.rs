//! Why there is no key or no proof.

use std::io;

use halo2_axiom::plonk;

/// It converts into stock's error, so `?` works in a function that returns that.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An error that stock halo2 reports too, or one from the circuit or the transcript.
    #[error(transparent)]
    Halo2(#[from] plonk::Error),
    /// halo2 reads parameters without checking their points.
    #[error("the parameters are damaged: a point is off the curve")]
    DamagedParameters,
    /// The parameters and the key are for tables of different sizes.
    #[error("the parameters are for 2^{parameters} rows, and the key is for 2^{key}")]
    Sizes {
        /// The parameters' `k`.
        parameters: u32,
        /// The key's `k`.
        key: u32,
    },
    /// The list of circuits is empty.
    #[error("there is no circuit to prove")]
    NoCircuit,
    /// Each circuit is synthesized through all its phases before the next, as in stock halo2.
    #[error("a circuit with several phases needs a proof of its own")]
    SeveralPhasedCircuits,
    /// halo2's verifier refuses to open a column twice at one point.
    #[error(
        "the circuit queries a column at two rotations that are the same in a table of {rows} rows"
    )]
    CoincidingRotations {
        /// The size of the table.
        rows: usize,
    },
    /// The circuit has no witness.
    #[error("the circuit assigns an unknown value to row {row} of advice column {column}")]
    UnknownAdvice {
        /// The column's index.
        column: usize,
        /// The row.
        row: usize,
    },
    /// The witness breaks a lookup.
    #[error("the input of the lookup `{name}` in row {row} is not in its table")]
    Lookup {
        /// The lookup's name.
        name: String,
        /// A row whose input is missing.
        row: usize,
    },
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Halo2(error.into())
    }
}

impl From<Error> for plonk::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Halo2(stock) => stock,
            Error::Lookup { .. } => Self::ConstraintSystemFailure,
            Error::UnknownAdvice { .. } => Self::Synthesis,
            // This is stock's only error that carries a message.
            other => Self::Transcript(io::Error::new(io::ErrorKind::InvalidInput, other)),
        }
    }
}
