//! fast-bn254's Groth16 prover and verifier, alone, so that a first proof compiles nothing else.

mod traps;
mod wiping;

use std::sync::{Mutex, MutexGuard};

use rand::{SeedableRng, rngs::StdRng};
use wasm_bindgen::prelude::*;
// Linking the crate is what exports the pool's functions.
use zkgauge_bench_core as _;
use zkgauge_fast_bn254::{
    groth16::{self, Counts, Error, KeptPoints, Part, Proving},
    pool::in_pool_then,
};

/// One proof in the making. It holds the witness until it is freed.
#[wasm_bindgen]
// Boxed, so that moving it copies no secret to the caller's stack.
pub struct Groth16(Box<Proving>);

/// The checked points of the last key, between proofs.
static KEPT_POINTS: Mutex<Option<KeptPoints>> = Mutex::new(None);

fn kept_points() -> MutexGuard<'static, Option<KeptPoints>> {
    KEPT_POINTS.lock().expect("a panic ends the module")
}

impl Drop for Groth16 {
    fn drop(&mut self) {
        *kept_points() = Some(self.0.take_points());
    }
}

/// Runs work that touches the witness or the blinding, and leaves none of either on a stack.
fn with_secrets<T: Send + Sync>(work: impl FnOnce() -> T + Send) -> T {
    traps::watched(|| in_pool_then(work, wiping::wipe_stack))
}

/// An `Error` with a `kind`, which is one of the schema's kinds of refusal.
fn refusal(error: Error) -> JsValue {
    let kind = match error {
        Error::TooLarge => "limit",
        Error::Unsatisfied => "unsatisfied",
        _ => "malformed",
    };
    let thrown = JsError::new(&error.to_string()).into();
    js_sys::Reflect::set(&thrown, &"kind".into(), &kind.into()).err().unwrap_or(thrown)
}

fn part(name: &str) -> Result<Part, JsError> {
    let found = Part::ALL.into_iter().find(|part| format!("{part:?}") == name);
    found.ok_or_else(|| JsError::new(&format!("a proof has no part {name}")))
}

#[wasm_bindgen]
impl Groth16 {
    /// Takes the counts and the points of the key's header, and each part's length in bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(
        wires: usize,
        publics: usize,
        domain: usize,
        points: &[u8],
        lengths: &[u64],
    ) -> Result<Self, JsValue> {
        let counts = Counts { wires, publics, domain };
        let lengths = lengths.try_into().map_err(JsError::from)?;
        let earlier = kept_points().take().unwrap_or_default();
        Ok(Self(Box::new(Proving::new(counts, points, lengths, earlier).map_err(refusal)?)))
    }

    /// A piece is a whole number of these.
    #[wasm_bindgen(js_name = itemBytes)]
    pub fn item_bytes(&self, name: &str) -> Result<usize, JsValue> {
        Ok(part(name)?.item_bytes())
    }

    /// Takes the next piece of a part.
    pub fn feed(&mut self, name: &str, piece: Vec<u8>) -> Result<(), JsValue> {
        let part = part(name)?;
        with_secrets(|| self.0.feed(part, piece)).map_err(refusal)
    }

    /// The proof's eight coordinates, of 32 bytes each, little-endian.
    ///
    /// The blinding comes from `seed`, which must be 32 fresh random bytes. The caller draws them,
    /// because `getrandom` would keep a copy in a JavaScript buffer that nothing can wipe.
    pub fn finish(&mut self, seed: &[u8]) -> Result<Vec<u8>, JsValue> {
        let seed: &[u8; 32] = seed.try_into().map_err(JsError::from)?;
        with_secrets(|| self.0.finish(StdRng::from_seed(*seed)).map(|proof| proof.to_bytes()))
            .map_err(refusal)
    }
}

/// Whether the proof is valid. Each argument is a list of little-endian integers of 32 bytes, in the
/// order that [`groth16::verify`] describes.
#[wasm_bindgen(js_name = verifyGroth16)]
pub fn verify_groth16(key: &[u8], signals: &[u8], proof: &[u8]) -> Result<bool, JsValue> {
    let [key, signals, proof] = [key, signals, proof].map(|bytes| bytes.as_chunks().0);
    traps::watched(|| groth16::verify(key, signals, proof)).map_err(refusal)
}
