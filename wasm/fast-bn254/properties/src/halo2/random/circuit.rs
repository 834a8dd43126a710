//! A statement and its witness, as a circuit for halo2.

use halo2_axiom::{
    circuit::{Layouter, Region, SimpleFloorPlanner, Value},
    halo2curves::{bn256::Fr, ff::Field},
    plonk::{Assigned, Circuit, ConstraintSystem, Error},
};

use super::{
    cells::Cells,
    design::{Design, Seed},
    statement::{Phasing, Statement},
    witness::Witness,
};

#[derive(Clone, Copy)]
pub struct RandomCircuit<'a> {
    pub statement: &'a Statement,
    /// Without one, every advice value is unknown.
    pub witness: Option<&'a Witness>,
}

impl Circuit<Fr> for RandomCircuit<'_> {
    type Config = Design;
    type FloorPlanner = SimpleFloorPlanner;
    type Params = Seed;

    fn without_witnesses(&self) -> Self {
        Self { witness: None, ..*self }
    }

    fn params(&self) -> Seed {
        self.statement.seed
    }

    fn configure_with_params(system: &mut ConstraintSystem<Fr>, seed: Seed) -> Design {
        Design::draw(system, seed)
    }

    fn configure(system: &mut ConstraintSystem<Fr>) -> Design {
        Design::draw(system, Seed::default())
    }

    fn synthesize(&self, design: Design, mut layouter: impl Layouter<Fr>) -> Result<(), Error> {
        self.assign_tables(&design, &mut layouter)?;
        layouter.assign_region(|| "fixed", |mut region| self.assign_fixed(&design, &mut region))?;
        let mut cells =
            self.witness.map_or(&self.statement.cells, |witness| &witness.cells).clone();
        for phase in 0..design.phases {
            let Some(challenges) = Self::challenges_before(phase, &design, &layouter) else {
                break;
            };
            if let Some(witness) = self.witness {
                witness.solve(self.statement, phase, &challenges, &mut cells);
            }
            layouter.assign_region(
                || "advice",
                |mut region| self.assign_advice(&design, phase, &cells, &mut region),
            )?;
            match self.statement.phasing {
                Phasing::Never => {}
                Phasing::BetweenPhases if phase + 1 == design.phases => {}
                _ => layouter.next_phase(),
            }
        }
        Ok(())
    }
}

impl RandomCircuit<'_> {
    fn assign_tables(
        &self,
        design: &Design,
        layouter: &mut impl Layouter<Fr>,
    ) -> Result<(), Error> {
        let mut form = self.statement.forms();
        let tables = design.rules.iter().filter_map(|rule| rule.table.as_ref());
        for columns in tables.map(|table| &table.columns).filter(|columns| !columns.is_empty()) {
            layouter.assign_table(
                || "table",
                |mut table| {
                    for &column in columns {
                        let values = &self.statement.cells.fixed[column.inner().index()];
                        for (row, &value) in
                            values[..self.statement.table_length].iter().enumerate()
                        {
                            let value = Value::known(form(value));
                            table.assign_cell(|| "entry", column, row, || value)?;
                        }
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    fn assign_fixed(&self, design: &Design, region: &mut Region<Fr>) -> Result<(), Error> {
        let Statement { cells, usable_rows, groups, copies, .. } = self.statement;
        let mut form = self.statement.forms();
        for row in 0..*usable_rows {
            for &column in &design.fixed {
                region.assign_fixed(column, row, form(cells.fixed[column.index()][row]));
            }
            for selector in design.selectors.iter().filter(|s| cells.selectors[s.index()][row]) {
                selector.enable(region, row)?;
            }
        }
        for &(left, right) in copies {
            region.constrain_equal(left, right);
        }
        for (cell, value) in groups.iter().filter_map(|group| group.constant.zip(group.value)) {
            region.constrain_constant(cell, form(value))?;
        }
        Ok(())
    }

    /// Every challenge by its index, or nothing if one that the phase may use is not yet known.
    fn challenges_before(
        phase: u8,
        design: &Design,
        layouter: &impl Layouter<Fr>,
    ) -> Option<Vec<Fr>> {
        let values = design.challenges.iter().map(|&challenge| match challenge.phase() < phase {
            true => known(layouter.get_challenge(challenge)),
            false => Some(Fr::ZERO),
        });
        values.collect()
    }

    /// Also checks the values that a circuit can read back from its prover.
    fn assign_advice(
        &self,
        design: &Design,
        phase: u8,
        cells: &Cells,
        region: &mut Region<Fr>,
    ) -> Result<(), Error> {
        let (mut form, mut assigned) = (self.statement.forms(), Vec::new());
        for &column in design.advice.iter().filter(|column| column.column_type().phase() == phase) {
            let values = &cells.advice[column.index()][..self.statement.usable_rows];
            // A cell that is never assigned is zero.
            let is_needed = |&(row, &value): &(usize, &Fr)| value != Fr::ZERO || row % 2 == 0;
            for (row, &value) in values.iter().enumerate().filter(is_needed) {
                let given = self.witness.map_or(Value::unknown(), |_| Value::known(form(value)));
                assigned.push((region.assign_advice(column, row, given), Assigned::from(value)));
            }
        }
        if self.witness.is_none() {
            return Ok(());
        }
        for (cell, value) in assigned {
            assert_eq!(known(cell.value()).map(|value| **value), Some(value));
        }
        for (&column, &length) in design.instance.iter().zip(&self.statement.instance_lengths) {
            if let Some(row) = length.checked_sub(1) {
                let value = known(region.instance_value(column, row)?);
                assert_eq!(value, Some(cells.instance[column.index()][row]));
            }
        }
        Ok(())
    }
}

fn known<T>(value: Value<T>) -> Option<T> {
    let mut found = None;
    value.map(|value| found = Some(value));
    found
}
