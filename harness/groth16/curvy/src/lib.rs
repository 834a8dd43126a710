//! Gives JavaScript curvy-prover's way to prove from a `.wtns`, which its own bindings leave out.

use wasm_bindgen::prelude::*;

/// A proving key that is parsed once, and kept between proofs.
#[wasm_bindgen]
pub struct Prover(curvy_prover::Prover);

#[wasm_bindgen]
impl Prover {
    /// Parses a `.zkey`, whose SHA-256 digest must be given in hexadecimal.
    #[wasm_bindgen(constructor)]
    pub fn new(zkey: &[u8], sha256: &str) -> Result<Self, JsError> {
        Ok(Self(curvy_prover::Prover::from_zkey_bytes(zkey, sha256)?))
    }

    /// The proof and its public signals, as the JSON of what snarkjs returns.
    pub fn prove(&self, wtns: &[u8]) -> Result<String, JsError> {
        let bundle = self.0.prove_wtns(wtns)?;
        let (proof, signals) = (bundle.proof_json, bundle.public_signals_json);
        Ok(format!(r#"{{"proof":{proof},"publicSignals":{signals}}}"#))
    }
}
