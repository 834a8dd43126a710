//! Groth16 from the sections of a snarkjs `.zkey` and the values of a `.wtns`, a piece at a time.
//! No piece is kept, so the memory is that of the witness and of a few vectors of the domain's size.
//!
//! This module does not wipe what it frees. A program that proves with a secret witness should use
//! a zeroing allocator and clear its stacks, as the `groth16_tuned` bundle does.

mod proof;
mod quotient;
mod verify;

pub use proof::Proof;
use proof::{Fixed, Sums};
use quotient::Rows;
use rand::{CryptoRng, RngCore};
use rayon::prelude::*;
pub use verify::{Integer, verify};

use crate::{
    Fr,
    curve::{Affine, Encoded, Jacobian, decoded},
    field::words_of,
    msm::{Split, split_msm},
};

/// More wires or rows do not fit a threaded module's 1 GiB.
pub const MOST_LOG2_SIZE: u32 = 21;

/// Why there is no proof.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The key cannot be right for any witness.
    #[error("the key is damaged: {0}")]
    Key(&'static str),
    /// The witness cannot be right for any key.
    #[error("the witness is damaged: {0}")]
    Witness(&'static str),
    /// The circuit is past the limit.
    #[error("the circuit has more than 2^{MOST_LOG2_SIZE} wires or rows, which is the limit")]
    TooLarge,
    /// A part's length contradicts the key's header.
    #[error("the key is damaged: the part {0:?} is not of the size that its header gives")]
    Length(Part),
    /// The pieces of a part do not add up to it, or came before the part that they need.
    #[error("the part {0:?} is out of order, or not of the size that the key's header gives")]
    Pieces(Part),
    /// The proof was made, and fails the key's own check.
    #[error("the proof does not verify, so the witness is not for this key, or the key is damaged")]
    Unsatisfied,
}

/// From a key's header.
#[derive(Clone, Copy, Debug)]
pub struct Counts {
    /// With the constant.
    pub wires: usize,
    /// Without the constant.
    pub publics: usize,
    /// The rows, padded to a power of two.
    pub domain: usize,
}

/// What a [`Proving`] takes, in this order. Each is a list of items as iden3's files have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The witness's values.
    Witness,
    /// The entries of the matrices A and B, without their count.
    Coefficients,
    /// The quotient's points.
    H,
    /// The verifier's points, for the constant and the public signals.
    Inputs,
    /// Each wire's point in A.
    A,
    /// Each wire's point in B, in G1.
    B1,
    /// Each wire's point in B, in G2.
    B2,
    /// Each private wire's point.
    C,
}

impl Part {
    /// All of them, in order.
    pub const ALL: [Self; 8] = [
        Self::Witness,
        Self::Coefficients,
        Self::H,
        Self::Inputs,
        Self::A,
        Self::B1,
        Self::B2,
        Self::C,
    ];

    /// The size of one item.
    pub fn item_bytes(self) -> usize {
        match self {
            Self::Witness => 32,
            Self::Coefficients => quotient::ENTRY_BYTES,
            Self::B2 => 128,
            _ => 64,
        }
    }

    /// How many items it has. The coefficients can be any number.
    fn count(self, Counts { wires, publics, domain }: Counts) -> Option<usize> {
        Some(match self {
            Self::Coefficients => return None,
            Self::H => domain,
            Self::Inputs => publics + 1,
            Self::C => wires - publics - 1,
            _ => wires,
        })
    }

    fn can_have_length(self, bytes: u64, counts: Counts) -> bool {
        let item = self.item_bytes() as u64;
        self.count(counts).map_or(bytes.is_multiple_of(item), |count| bytes == count as u64 * item)
    }
}

/// One proof in the making.
pub struct Proving {
    counts: Counts,
    fixed: Fixed,
    /// The part that is being read, and its items so far.
    place: (Part, usize),
    rows: Option<Rows>,
    witness: Vec<Split>,
    quotient: Vec<Split>,
    sums: Sums,
}

impl Proving {
    /// `fixed` is the six points that end the key's header, and `lengths` the bytes of each part, in
    /// the order of [`Part::ALL`]. Counts that the lengths contradict are refused before they cost
    /// any time or memory.
    pub fn new(counts: Counts, fixed: &[u8], lengths: [u64; 8]) -> Result<Self, Error> {
        let Counts { wires, publics, domain } = counts;
        if wires.max(domain) > 1 << MOST_LOG2_SIZE {
            return Err(Error::TooLarge);
        }
        if publics >= wires || !domain.is_power_of_two() {
            return Err(Error::Key("its counts contradict each other"));
        }
        for (part, bytes) in Part::ALL.into_iter().zip(lengths) {
            if !part.can_have_length(bytes, counts) {
                return Err(Error::Length(part));
            }
        }
        Ok(Self {
            counts,
            fixed: Fixed::read(fixed)?,
            place: (Part::Witness, 0),
            rows: Some(Rows::new(counts)),
            witness: Vec::with_capacity(wires),
            quotient: Vec::new(),
            sums: Sums::default(),
        })
    }

    /// Takes the next whole items of a part. An MSM is quicker on large pieces.
    pub fn feed(&mut self, part: Part, piece: &[u8]) -> Result<(), Error> {
        self.advance_to(part as usize)?;
        let (start, length) = (self.place.1, piece.len() / part.item_bytes());
        let is_within = part.count(self.counts).is_none_or(|count| start + length <= count);
        if part != self.place.0 || !is_within || !piece.len().is_multiple_of(part.item_bytes()) {
            return Err(Error::Pieces(part));
        }
        self.place.1 += length;
        let Self { witness, quotient, sums, rows, .. } = self;
        match (part, rows) {
            (Part::Witness, Some(rows)) => {
                let values = piece.as_chunks().0;
                rows.add_wires(values)?;
                witness
                    .par_extend(values.par_iter().map(|value| Split::from_words(&words_of(value))));
            }
            (Part::Coefficients, Some(rows)) => rows.add_entries(piece.as_chunks().0)?,
            (Part::H, _) => add(&mut sums.c, piece, &quotient[start..])?,
            (Part::Inputs, _) => add(&mut sums.inputs, piece, &witness[start..])?,
            (Part::A, _) => add(&mut sums.a, piece, &witness[start..])?,
            (Part::B1, _) => add(&mut sums.b1, piece, &witness[start..])?,
            (Part::B2, _) => add(&mut sums.b2, piece, &witness[start..])?,
            (Part::C, _) => add(&mut sums.c, piece, &witness[self.counts.publics + 1 + start..])?,
            (_, None) => return Err(Error::Pieces(part)),
        }
        Ok(())
    }

    /// Blinds the proof with fresh values, and verifies it against the key.
    pub fn finish(&mut self, rng: impl RngCore + CryptoRng) -> Result<Proof, Error> {
        self.advance_to(Part::ALL.len())?;
        self.fixed.proof(&self.sums, rng)
    }

    /// Closes each part before this one.
    fn advance_to(&mut self, next: usize) -> Result<(), Error> {
        for &part in Part::ALL.iter().take(next).skip(self.place.0 as usize) {
            if part.count(self.counts).is_some_and(|count| count != self.place.1) {
                return Err(Error::Pieces(part));
            }
            match part {
                Part::Witness if self.witness[0] != Split([1, 0]) => {
                    return Err(Error::Witness("its first value is not 1"));
                }
                Part::Coefficients => {
                    let values: Vec<Fr> = self.rows.take().map(Rows::quotient).unwrap_or_default();
                    self.quotient = values.par_iter().map(Split::from).collect();
                }
                Part::H => self.quotient = Vec::new(),
                _ => {}
            }
            self.place = Part::ALL.get(part as usize + 1).map_or(self.place, |&next| (next, 0));
        }
        Ok(())
    }
}

fn add<C: Encoded>(sum: &mut Jacobian<C>, piece: &[u8], scalars: &[Split]) -> Result<(), Error> {
    let bases = points::<C>(piece)?;
    *sum += split_msm(&bases, &scalars[..bases.len()]);
    Ok(())
}

fn points<C: Encoded>(bytes: &[u8]) -> Result<Vec<Affine<C>>, Error> {
    decoded(bytes).ok_or(Error::Key("a point is off the curve"))
}
