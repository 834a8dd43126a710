//! Runs a circuit to collect its advice, and commits to it at the end of each phase.

use halo2_axiom::{
    circuit::Value,
    halo2curves::bn256::Fr,
    plonk::{
        self, Advice, Any, Assigned, Assignment, Circuit, Column, Fixed, FloorPlanner, Instance,
        Selector,
    },
};

use super::{Error, graph::Challenge, layout::too_few_rows, proof::Proof};

/// A circuit may end its phases itself, with `next_phase`. Otherwise it runs once for each phase.
pub fn synthesize<C: Circuit<Fr>>(
    proof: &mut Proof,
    index: usize,
    circuit: &C,
    config: &C::Config,
) -> Result<(), Error> {
    let key = proof.key;
    let cells = vec![vec![Assigned::Zero; key.rows()]; key.advice_phases.len()];
    let mut witness = Witness { proof, circuit: index, phase: 0, cells, error: None };
    while witness.phase <= key.last_phase() {
        let constants = key.constant_columns.clone();
        let outcome = C::FloorPlanner::synthesize(&mut witness, circuit, config.clone(), constants);
        witness.error = witness.error.take().or(outcome.err().map(Error::from));
        witness.next_phase();
    }
    witness.error.map_or(Ok(()), Err)
}

struct Witness<'proof, 'a> {
    proof: &'proof mut Proof<'a>,
    circuit: usize,
    phase: u8,
    /// The advice columns. They are never resized, since the circuit holds references into them.
    cells: Vec<Vec<Assigned<Fr>>>,
    /// The first error, since halo2's interface cannot return one from most calls.
    error: Option<Error>,
}

impl Assignment<Fr> for Witness<'_, '_> {
    fn assign_advice<'v>(
        &mut self,
        column: Column<Advice>,
        row: usize,
        to: Value<Assigned<Fr>>,
    ) -> Value<&'v Assigned<Fr>> {
        let (key, phase, column) = (self.proof.key, column.column_type().phase(), column.index());
        let cell = self.cells.get_mut(column).map(|cells| cells[..key.usable_rows].get_mut(row));
        let error = match (cell, known(to)) {
            (Some(Some(cell)), Some(value)) => {
                *cell = value;
                // SAFETY: halo2's interface demands a reference of any lifetime, which its own prover
                // also makes from a pointer. The cell does not move until the synthesis has ended, and
                // halo2 requires that a circuit keeps the reference no longer than that.
                #[allow(unsafe_code)]
                return Value::known(unsafe { &*std::ptr::from_ref(cell) });
            }
            // It may depend on a challenge that has not been drawn yet.
            (Some(Some(_)), None) if phase > self.phase => return Value::unknown(),
            (Some(Some(_)), None) => Error::UnknownAdvice { column, row },
            (Some(None), _) => too_few_rows(key.rows()).into(),
            (None, _) => plonk::Error::BoundsFailure.into(),
        };
        self.error.get_or_insert(error);
        Value::unknown()
    }

    fn query_instance(
        &self,
        column: Column<Instance>,
        row: usize,
    ) -> Result<Value<Fr>, plonk::Error> {
        if row >= self.proof.key.usable_rows {
            return Err(too_few_rows(self.proof.key.rows()));
        }
        let column = self.proof.instances[self.circuit].get(column.index());
        let value = column.and_then(|values| values.get(row)).ok_or(plonk::Error::BoundsFailure)?;
        Ok(Value::known(*value))
    }

    fn get_challenge(&self, challenge: plonk::Challenge) -> Value<Fr> {
        let drawn = self.proof.challenges.get(&Challenge::Circuit(challenge.index()));
        drawn.map_or_else(Value::unknown, |value| Value::known(value.to_stock()))
    }

    fn next_phase(&mut self) {
        if self.phase > self.proof.key.last_phase() {
            return;
        }
        if self.error.is_none() {
            self.error = self.proof.commit_advice(self.circuit, self.phase, &self.cells).err();
        }
        self.phase += 1;
    }

    // The key already has the fixed columns, the selectors and the copies.

    fn enable_selector<A, AR>(&mut self, _: A, _: &Selector, _: usize) -> Result<(), plonk::Error> {
        Ok(())
    }

    fn assign_fixed(&mut self, _: Column<Fixed>, _: usize, _: Assigned<Fr>) {}

    fn copy(&mut self, _: Column<Any>, _: usize, _: Column<Any>, _: usize) {}

    fn fill_from_row(
        &mut self,
        _: Column<Fixed>,
        _: usize,
        _: Value<Assigned<Fr>>,
    ) -> Result<(), plonk::Error> {
        Ok(())
    }

    ignore_annotations!();
}

/// halo2 lets only a closure see inside a value.
pub fn known<T>(value: Value<T>) -> Option<T> {
    let mut inside = None;
    let _ = value.map(|value| inside = Some(value));
    inside
}
