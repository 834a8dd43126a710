//! A prover and key generation for halo2-axiom's circuits, with KZG commitments and SHPLONK openings.
//!
//! The functions take and return stock halo2's types. The keys have the same bytes as stock's, and
//! stock's `verify_proof` with `VerifierSHPLONK` accepts the proofs.
//!
//! **The prover has not been audited, and it is not constant-time.**
//!
//! Every polynomial is kept as a **column**: its values on the rows of the table. It is committed
//! to, evaluated and opened in that form, so a proof uses only the parameters' Lagrange bases.
//! Coefficients appear only on the way to the cosets on which the quotient is computed.

/// The methods of halo2's `Assignment` that only name things, for tools that draw or debug a circuit.
macro_rules! ignore_annotations {
    () => {
        fn enter_region<NR, N>(&mut self, _: N) {}
        fn exit_region(&mut self) {}
        fn annotate_column<A, AR>(&mut self, _: A, _: Column<Any>) {}
        fn push_namespace<NR, N>(&mut self, _: N) {}
        fn pop_namespace(&mut self, _: Option<String>) {}
    };
}

mod commitments;
mod constraints;
mod error;
mod graph;
mod key;
mod keygen;
mod layout;
mod lookup;
mod opening;
mod program;
mod proof;
mod quotient;
mod table;
mod transcript;
mod witness;

use commitments::Bases;
pub use error::Error;
use halo2_axiom::{
    halo2curves::bn256::{Bn256, Fr, G1Affine},
    plonk::{Circuit, ConstraintSystem, ProvingKey, VerifyingKey},
    poly::{commitment::Params, kzg::commitment::ParamsKZG},
    transcript::{EncodedChallenge, TranscriptWrite},
};
use key::{Key, KeyColumns, check_sizes};
pub use keygen::{keygen_pk, keygen_pk2, keygen_vk, keygen_vk_custom};
use layout::Layout;
use proof::Proof;
use rand::RngCore;

/// The most memory that a [`Prover`] spends on keeping its key's columns on the cosets.
const MOST_COSET_BYTES: usize = 192 << 20;

/// A proving key with its gates compiled, for any number of proofs. It keeps what a proof computes
/// from the key alone, so later proofs are quicker than the first.
pub struct Prover<C: Circuit<Fr>> {
    key: Key,
    /// The hash of the verifying key.
    digest: Fr,
    config: C::Config,
}

impl<C: Circuit<Fr>> Prover<C> {
    /// `circuit` needs no witness. It is configured once, here.
    pub fn new(
        parameters: &ParamsKZG<Bn256>,
        key: &ProvingKey<G1Affine>,
        circuit: &C,
    ) -> Result<Self, Error> {
        Self::keeping(MOST_COSET_BYTES, parameters, key, circuit)
    }

    fn keeping(
        coset_bytes: usize,
        parameters: &ParamsKZG<Bn256>,
        key: &ProvingKey<G1Affine>,
        circuit: &C,
    ) -> Result<Self, Error> {
        let verifying_key = key.get_vk();
        check_sizes(parameters, verifying_key.get_domain().k())?;
        let own_key = || {
            let (bases, columns) = (Bases::new(parameters)?.into(), KeyColumns::from_stock(key));
            Ok::<_, Error>(Key::new(bases, verifying_key.cs(), columns, coset_bytes))
        };
        let (key, (_, config)) = alongside(own_key, || configured(circuit));
        Ok(Self { key: key?, digest: verifying_key.transcript_repr(), config })
    }

    /// What [`keygen_pk2`] and then [`new`](Self::new) give, without stock's proving key in between.
    /// That is quicker, and in WASM it spares a download of 2 MiB, because whatever builds a stock
    /// proving key links a table of halo2curves'.
    pub fn with_new_keys(
        parameters: &ParamsKZG<Bn256>,
        circuit: &C,
        compress_selectors: bool,
    ) -> Result<(Self, VerifyingKey<G1Affine>), Error> {
        let (layout, config) = Layout::of(circuit, parameters.n() as usize)?;
        let (key, verifying_key) = keygen::own_key(parameters, layout, compress_selectors)?;
        Ok((Self { key, digest: verifying_key.transcript_repr(), config }, verifying_key))
    }

    /// Writes one proof of all the circuits, each with its instance columns, to the transcript.
    /// `rng` must be a secure generator, because the blinding comes from it.
    ///
    /// As in stock halo2, a witness that breaks a gate or a copy gives a proof that does not verify.
    pub fn create_proof<E: EncodedChallenge<G1Affine>>(
        &self,
        circuits: &[C],
        instances: &[&[&[Fr]]],
        mut rng: impl RngCore,
        transcript: &mut impl TranscriptWrite<G1Affine, E>,
    ) -> Result<(), Error> {
        let transcript = &mut transcript::erased(transcript);
        let mut proof =
            Proof::start(&self.key, self.digest, circuits.len(), instances, &mut rng, transcript)?;
        for (index, circuit) in circuits.iter().enumerate() {
            witness::synthesize(&mut proof, index, circuit, &self.config)?;
        }
        proof.finish()
    }
}

/// Takes the place of stock's `create_proof::<KZGCommitmentScheme<Bn256>, ProverSHPLONK<_>, …>`.
/// For several proofs with one key, a [`Prover`] is quicker.
pub fn create_proof<C: Circuit<Fr>, E: EncodedChallenge<G1Affine>>(
    parameters: &ParamsKZG<Bn256>,
    key: &ProvingKey<G1Affine>,
    circuits: &[C],
    instances: &[&[&[Fr]]],
    rng: impl RngCore,
    transcript: &mut impl TranscriptWrite<G1Affine, E>,
) -> Result<(), Error> {
    let first = circuits.first().ok_or(Error::NoCircuit)?;
    Prover::keeping(0, parameters, key, first)?.create_proof(circuits, instances, rng, transcript)
}

fn configured<C: Circuit<Fr>>(circuit: &C) -> (ConstraintSystem<Fr>, C::Config) {
    let mut system = ConstraintSystem::default();
    let config = C::configure_with_params(&mut system, circuit.params());
    (system, config)
}

/// As `rayon::join`, except that `here` stays on this thread, since a circuit need not be `Sync`.
fn alongside<A: Send, B>(elsewhere: impl FnOnce() -> A + Send, here: impl FnOnce() -> B) -> (A, B) {
    let mut first = None;
    let second = rayon::in_place_scope(|scope| {
        scope.spawn(|_| first = Some(elsewhere()));
        here()
    });
    (first.expect("the scope has waited for it"), second)
}
