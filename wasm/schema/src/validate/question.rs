//! The rules of questions about provers.

use serde_json::Value;

use super::{errors::Errors, invalid, read};
use crate::{
    circuit::{Air, CircuitKind, Gates, Plonkish, R1cs},
    cost::{CostQuery, Needs},
    estimate::MAX_CORES,
    message::Refusal,
};

/// serde loses the place of an error inside a tagged enum, so the fields are first read without it.
fn read_fields(mut circuit: Value) -> Result<(), Refusal> {
    let Some(kind) = circuit.as_object_mut().and_then(|fields| fields.remove("kind")) else {
        return Err(invalid("give an object whose `kind` is r1cs, gates, plonkish or air".into()));
    };
    match read(kind)? {
        CircuitKind::R1cs => read::<R1cs>(circuit).map(drop),
        CircuitKind::Gates => read::<Gates>(circuit).map(drop),
        CircuitKind::Plonkish => read::<Plonkish>(circuit).map(drop),
        CircuitKind::Air => read::<Air>(circuit).map(drop),
    }
}

pub fn cost_query(value: Value) -> Result<Vec<String>, Refusal> {
    if let Some(circuit) = value.get("circuit") {
        read_fields(circuit.clone())
            .map_err(|cause| invalid(format!("circuit: {}", cause.message)))?;
    }
    let CostQuery { circuit, statement, threads, cores, usd_per_hour, .. } = read(value)?;
    let mut errors = Errors::default();
    if let Some(circuit) = &circuit {
        errors.circuit("circuit", circuit);
    }
    errors.require(
        circuit.is_some() || statement.is_some(),
        "circuit",
        "give this or a `statement`",
    );
    errors.require(threads != Some(0), "threads", "must be above 0");
    let rule = format!("a whole number from 1 to {MAX_CORES}");
    errors.require(cores.is_none_or(|cores| (1..=MAX_CORES).contains(&cores)), "cores", &rule);
    errors.require(usd_per_hour.is_none_or(|price| price > 0.0), "usd_per_hour", "must be above 0");
    Ok(errors.0)
}

pub fn needs(needs: &Needs) -> Vec<String> {
    let mut errors = Errors::default();
    errors.positive(
        "needs",
        &[
            ("max_time", needs.max_time),
            ("max_memory", needs.max_memory),
            ("max_proof", needs.max_proof),
            ("max_gas", needs.max_gas),
            ("max_money", needs.max_money),
            ("min_security", needs.min_security),
        ],
    );
    errors.0
}
