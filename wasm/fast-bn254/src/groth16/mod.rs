//! Groth16 from the sections of a snarkjs `.zkey` and the values of a `.wtns`, a piece at a time.
//! A key of moderate size is collected whole, so that all its sums run side by side and its checked
//! points can serve the next proof. Of a larger key no piece is kept, so the memory is that of the
//! witness and of a few vectors of the domain's size.
//!
//! This module does not wipe what it frees. A program that proves with a secret witness should use
//! a zeroing allocator and clear its stacks, as the `groth16_tuned` bundle does.

mod pieces;
mod proof;
mod quotient;
mod verify;

use std::mem::take;

pub use pieces::KeptPoints;
use proof::Fixed;
pub use proof::Proof;
use quotient::Rows;
use rand::{CryptoRng, RngCore};
use rayon::prelude::*;
pub use verify::{Integer, verify};

use crate::{
    G1,
    curve::{Jacobian, Twist},
    field::words_of,
    msm::Split,
};

/// More wires or rows do not fit a threaded module's 1 GiB.
pub const MOST_LOG2_SIZE: u32 = 21;
/// The points of a key with 2^18 wires and rows. With their decoded form, they take 179 MB.
const MOST_KEPT_POINT_BYTES: u64 = 80 << 20;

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
    /// Each wire's point in B, in G2.
    B2,
    /// Each private wire's point.
    C,
}

impl Part {
    /// All of them, in order.
    pub const ALL: [Self; 7] =
        [Self::Witness, Self::Coefficients, Self::H, Self::Inputs, Self::A, Self::B2, Self::C];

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
    witness: Vec<Split>,
    /// Whether the pieces wait for the end of the proof. Otherwise each is summed and dropped at once.
    keeps_pieces: bool,
    pieces: KeptPoints,
    earlier_pieces: KeptPoints,
    for_c: SumForC,
    for_a_and_b: SumsForAAndB,
}

/// The quotient's points and the private wires' points, times their scalars.
struct SumForC {
    /// They become the quotient when it is first needed.
    rows: Option<Rows>,
    quotient: Vec<Split>,
    sum: G1,
}

impl SumForC {
    fn add(&mut self, pieces: &KeptPoints, private_wires: &[Split]) {
        if let Some(rows) = self.rows.take() {
            self.quotient = rows.quotient();
        }
        self.sum += pieces.g1.sum(&[(Part::H, &self.quotient), (Part::C, private_wires)]);
    }
}

/// The sums that do not need the quotient.
#[derive(Default)]
struct SumsForAAndB {
    inputs: G1,
    a: G1,
    b: Jacobian<Twist>,
}

impl SumsForAAndB {
    fn add(&mut self, KeptPoints { g1, g2 }: &KeptPoints, witness: &[Split]) {
        let in_g1 = || [Part::Inputs, Part::A].map(|part| g1.sum(&[(part, witness)]));
        let (b, [inputs, a]) = rayon::join(|| g2.sum(&[(Part::B2, witness)]), in_g1);
        self.inputs += inputs;
        self.a += a;
        self.b += b;
    }
}

impl Proving {
    /// `fixed` is the six points that end the key's header, and `lengths` the bytes of each part, in
    /// the order of [`Part::ALL`]. Counts that the lengths contradict are refused before they cost
    /// any time or memory. `earlier` is from [`take_points`](Self::take_points), or is empty.
    pub fn new(
        counts: Counts,
        fixed: &[u8],
        lengths: [u64; Part::ALL.len()],
        earlier: KeptPoints,
    ) -> Result<Self, Error> {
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
        let keeps_pieces = lengths[Part::H as usize..].iter().sum::<u64>() <= MOST_KEPT_POINT_BYTES;
        let earlier_pieces = if keeps_pieces { earlier } else { Default::default() };
        Ok(Self {
            counts,
            fixed: Fixed::read(fixed)?,
            place: (Part::Witness, 0),
            witness: Vec::with_capacity(wires),
            keeps_pieces,
            pieces: KeptPoints::default(),
            earlier_pieces,
            for_c: SumForC {
                rows: Some(Rows::new(counts)),
                quotient: Vec::new(),
                sum: G1::default(),
            },
            for_a_and_b: SumsForAAndB::default(),
        })
    }

    /// Takes the next whole items of a part. An MSM is quicker on large pieces.
    pub fn feed(&mut self, part: Part, piece: Vec<u8>) -> Result<(), Error> {
        self.advance_to(part as usize)?;
        let (start, length) = (self.place.1, piece.len() / part.item_bytes());
        let is_within = part.count(self.counts).is_none_or(|count| start + length <= count);
        if part != self.place.0 || !is_within || !piece.len().is_multiple_of(part.item_bytes()) {
            return Err(Error::Pieces(part));
        }
        self.place.1 += length;
        let Self { witness, pieces, earlier_pieces, for_c, for_a_and_b, .. } = self;
        let rows = for_c.rows.as_mut().ok_or(Error::Pieces(part));
        match part {
            Part::Witness => {
                let values = piece.as_chunks().0;
                witness
                    .par_extend(values.par_iter().map(|value| Split::from_words(&words_of(value))));
                return rows?.add_wires(values);
            }
            Part::Coefficients => return rows?.add_entries(piece.as_chunks().0),
            Part::B2 => pieces.g2.push(part, start, piece, &mut earlier_pieces.g2)?,
            _ => pieces.g1.push(part, start, piece, &mut earlier_pieces.g1)?,
        }
        if !self.keeps_pieces {
            let pieces = take(pieces);
            for_c.add(&pieces, &witness[self.counts.publics + 1..]);
            for_a_and_b.add(&pieces, witness);
        }
        Ok(())
    }

    /// Blinds the proof with fresh values, and verifies it against the key. Call it once.
    pub fn finish(&mut self, rng: impl RngCore + CryptoRng + Send) -> Result<Proof, Error> {
        self.advance_to(Part::ALL.len())?;
        let Self { counts, fixed, witness, pieces, for_c, for_a_and_b, .. } = self;
        // Most of the blinding and of the check runs while the longest sum is still at work.
        let ((), blinded) = rayon::join(
            || for_c.add(pieces, &witness[counts.publics + 1..]),
            || {
                for_a_and_b.add(pieces, witness);
                fixed.blind(for_a_and_b, rng)
            },
        );
        blinded?.with_c(&for_c.sum)
    }

    /// What the next proof can use again, if its key is the same.
    pub fn take_points(&mut self) -> KeptPoints {
        take(&mut self.pieces)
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
                Part::H if !self.keeps_pieces => self.for_c.quotient = Vec::new(),
                _ => {}
            }
            self.place = Part::ALL.get(part as usize + 1).map_or(self.place, |&next| (next, 0));
        }
        Ok(())
    }
}
