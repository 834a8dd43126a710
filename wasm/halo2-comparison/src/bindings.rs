//! What JavaScript calls. Both sides generate their witness in the same way, within the timed call,
//! and both run on one of the pool's threads.

use std::sync::Arc;

use halo2_base::halo2_proofs::{
    SerdeFormat,
    halo2curves::bn256::{Bn256, Fr, G1Affine},
    plonk::{self, Circuit, ProvingKey},
    poly::{
        commitment::Params,
        kzg::{
            commitment::{KZGCommitmentScheme, ParamsKZG},
            multiopen::ProverSHPLONK,
        },
    },
    transcript::{Blake2bWrite, Challenge255, TranscriptWriterBuffer},
};
use rand::rngs::OsRng;
use wasm_bindgen::prelude::*;
use zkgauge_bench_core::{BenchError, ProofSystem, Prover};
use zkgauge_fast_bn254::halo2;
use zkgauge_halo2_kzg::{insecure_parameters, verify};

use crate::ledger::{Builder, K, Layout, Ledger};

/// Parameters for `2^k` rows from a public seed, which are good for benchmarks only.
#[wasm_bindgen(js_name = insecureParameters)]
pub fn insecure_parameter_bytes(k: u32) -> Result<Vec<u8>, JsError> {
    let mut bytes = Vec::new();
    insecure_parameters(k).write(&mut bytes)?;
    Ok(bytes)
}

/// The circuit, with its parameters.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Statement {
    parameters: Arc<ParamsKZG<Bn256>>,
    ledger: Arc<Ledger>,
}

#[wasm_bindgen]
impl Statement {
    /// Reads the parameters, and derives the hash's constants.
    #[wasm_bindgen(constructor)]
    pub fn new(mut bytes: &[u8]) -> Result<Self, JsError> {
        let parameters = ParamsKZG::read(&mut bytes)?;
        if parameters.k() != K {
            return Err(JsError::new(&format!("the circuit needs parameters for 2^{K} rows")));
        }
        Ok(Self { parameters: parameters.into(), ledger: Ledger::new().into() })
    }

    /// Builds the circuit, and makes both keys with our `keygen_pk2` or with stock's.
    pub fn keys(&self, is_ours: bool) -> Result<Keys, JsError> {
        rayon::scope(|_| {
            let (parameters, circuit) = (&*self.parameters, &self.ledger.for_keys());
            let key = match is_ours {
                true => halo2::keygen_pk2(parameters, circuit, false)?,
                false => plonk::keygen_pk2(parameters, circuit, false)?,
            };
            let layout = Layout { columns: circuit.params(), break_points: circuit.break_points() };
            let digest = *circuit.assigned_instances[0][0].value();
            Ok(Keys(Arc::new(Keyed { statement: self.clone(), key, layout, digest })))
        })
        .map_err(|error: plonk::Error| error.into())
    }
}

struct Keyed {
    statement: Statement,
    key: ProvingKey<G1Affine>,
    layout: Layout,
    /// The public input.
    digest: Fr,
}

/// The circuit's keys.
#[wasm_bindgen]
pub struct Keys(Arc<Keyed>);

#[wasm_bindgen]
impl Keys {
    /// Whether the proving keys, which include the verifying keys, have the same bytes.
    pub fn equals(&self, other: &Self) -> bool {
        let bytes = |keys: &Self| keys.0.key.to_bytes(SerdeFormat::RawBytes);
        bytes(self) == bytes(other)
    }

    /// Proves with stock's `create_proof`.
    pub fn stock(&self) -> Prover {
        System { keyed: self.0.clone(), way: Way::Stock }.into()
    }

    /// Proves with our `create_proof`.
    #[wasm_bindgen(js_name = oneCall)]
    pub fn one_call(&self) -> Prover {
        System { keyed: self.0.clone(), way: Way::OneCall }.into()
    }

    /// Proves with one `Prover` of ours, which is made here.
    pub fn reused(&self) -> Result<Prover, JsError> {
        let Keyed { statement, key, layout, .. } = &*self.0;
        let prover = halo2::Prover::new(&statement.parameters, key, &layout.empty_circuit())?;
        Ok(System { keyed: self.0.clone(), way: Way::Reusing(prover.into()) }.into())
    }
}

enum Way {
    Stock,
    OneCall,
    Reusing(Box<halo2::Prover<Builder>>),
}

struct System {
    keyed: Arc<Keyed>,
    way: Way,
}

impl System {
    fn proof(&self) -> Result<Vec<u8>, plonk::Error> {
        let Keyed { statement: Statement { parameters, ledger }, key, layout, digest } =
            &*self.keyed;
        let (circuits, instances): (_, &[&[&[Fr]]]) =
            (&[ledger.for_proof(layout)], &[&[&[*digest]]]);
        let mut transcript = Blake2bWrite::<_, _, Challenge255<_>>::init(Vec::new());
        let out = &mut transcript;
        let stock = plonk::create_proof::<KZGCommitmentScheme<_>, ProverSHPLONK<_>, _, _, _, _>;
        match &self.way {
            Way::Stock => stock(parameters, key, circuits, instances, OsRng, out)?,
            Way::OneCall => halo2::create_proof(parameters, key, circuits, instances, OsRng, out)?,
            Way::Reusing(prover) => prover.create_proof(circuits, instances, OsRng, out)?,
        }
        Ok(transcript.finalize())
    }
}

impl ProofSystem for System {
    fn prove(&self) -> Result<Vec<u8>, BenchError> {
        rayon::scope(|_| self.proof()).map_err(BenchError::library)
    }

    fn verify(&self, proof: &[u8]) -> Result<(), BenchError> {
        let Keyed { statement, key, digest, .. } = &*self.keyed;
        verify(&statement.parameters, key.get_vk(), proof, &[*digest]).map_err(BenchError::library)
    }
}
