//! A design with all else that its key fixes.

use halo2_axiom::{
    circuit::Cell,
    halo2curves::{bn256::Fr, ff::Field},
    plonk::{Any, Assigned, ConstraintSystem, Expression, Selector},
};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

use super::{
    cells::Cells,
    design::{Design, Rule, Seed, Term},
    draw::Draw,
    expressions::parts,
};

/// When a circuit calls `next_phase`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phasing {
    /// The prover must then synthesize it once for each phase.
    Never,
    BetweenPhases,
    AfterEachPhase,
}

/// Two or more cells that copies hold equal.
pub struct Group {
    pub cells: Vec<Cell>,
    /// Their value, if the key decides it.
    pub value: Option<Fr>,
    /// A cell that is also tied to that value by `constrain_constant`.
    pub constant: Option<Cell>,
}

pub struct Statement {
    pub seed: Seed,
    pub design: Design,
    pub system: ConstraintSystem<Fr>,
    pub k: u32,
    pub usable_rows: usize,
    pub phasing: Phasing,
    has_fractions: bool,
    /// The instance and advice cells are all zero.
    pub cells: Cells,
    pub instance_lengths: Vec<usize>,
    /// The rows of each table of `lookup`. halo2 fills the other usable rows with the first.
    pub table_length: usize,
    pub groups: Vec<Group>,
    pub copies: Vec<(Cell, Cell)>,
}

impl Statement {
    pub fn draw(seed: Seed) -> Self {
        let mut system = ConstraintSystem::default();
        let design = Design::draw(&mut system, seed);
        let rng = &mut ChaCha20Rng::seed_from_u64(!seed.number);
        let k = seed.least_k.max(system.minimum_rows().next_power_of_two().ilog2());
        let rows = 1 << k;
        let usable_rows = rows - system.blinding_factors() - 1;
        let zeros = |columns| vec![vec![Fr::ZERO; rows]; columns];
        let mut length = |_| {
            let any = rng.count(0..=usable_rows);
            rng.pick(&[0, 1, 2, any, any, usable_rows])
        };
        let mut statement = Self {
            instance_lengths: design.instance.iter().map(&mut length).collect(),
            phasing: rng.pick(&[Phasing::Never, Phasing::BetweenPhases, Phasing::AfterEachPhase]),
            has_fractions: rng.one_in(3),
            cells: Cells {
                rows,
                selectors: vec![Vec::new(); system.num_selectors()],
                fixed: zeros(system.num_fixed_columns()),
                instance: zeros(system.num_instance_columns()),
                advice: zeros(system.num_advice_columns()),
            },
            table_length: rng.count(1..=usable_rows - 1),
            groups: Vec::new(),
            copies: Vec::new(),
            seed,
            design,
            system,
            k,
            usable_rows,
        };
        if let Some((instance, _)) = statement.design.echo {
            statement.instance_lengths[instance.index()] = usable_rows;
        }
        statement.fill_fixed(rng);
        statement.enable_selectors(rng);
        statement.draw_copies(rng);
        statement
    }

    /// The rows that a rule applies to.
    pub fn rows_of(&self, rule: &Rule) -> Vec<usize> {
        let is_on = |row: usize| rule.selector.is_none_or(|s| self.cells.selectors[s.index()][row]);
        (0..self.usable_rows).filter(|&row| is_on(row)).collect()
    }

    /// Chooses the form in which each value is assigned, in the same way in every synthesis.
    pub fn forms(&self) -> impl FnMut(Fr) -> Assigned<Fr> {
        let mut rng = ChaCha20Rng::seed_from_u64(self.seed.number);
        move |value| if self.has_fractions { rng.fraction(value) } else { value.into() }
    }

    fn fill_fixed(&mut self, rng: &mut ChaCha20Rng) {
        let usable = self.usable_rows;
        for column in &self.design.fixed {
            self.cells.fixed[column.index()][..usable].copy_from_slice(&rng.values(usable));
        }
        for rule in &self.design.rules {
            for column in rule.table.iter().flat_map(|table| &table.columns) {
                let mut values = rng.values(self.table_length);
                if rule.selector.is_some() {
                    values[0] = Fr::ZERO;
                }
                values.resize(usable, values[0]);
                self.cells.fixed[column.inner().index()][..usable].copy_from_slice(&values);
            }
        }
    }

    fn enable_selectors(&mut self, rng: &mut ChaCha20Rng) {
        for rows in &mut self.cells.selectors {
            *rows =
                (0..self.cells.rows).map(|row| row < self.usable_rows && rng.one_in(2)).collect();
        }
        let rules = self.design.rules.clone();
        // Only selectors that are never on in the same row can be compressed into one column.
        let stride = if rng.one_in(2) { rules.len() } else { 1 };
        for (index, rule) in rules.iter().enumerate() {
            let sparseness = rng.pick(&[1, 1, 2, 4]);
            if let Some(selector) = rule.selector {
                let terms: Vec<_> = rule.terms.iter().map(Term::expression).collect();
                let is_wanted = |row| row % stride == index % stride && rng.one_in(sparseness);
                self.enable(selector, &terms, is_wanted);
            }
            if let Some(table) = &rule.table
                && let Some(selector) = table.selector
            {
                // The first row stays off, and so is the table's row of zeros.
                self.enable(selector, &table.expressions, |row| row > 0 && rng.one_in(sparseness));
            }
        }
    }

    /// A selector stays off wherever its expressions would read a blinded cell.
    fn enable(
        &mut self,
        selector: Selector,
        expressions: &[Expression<Fr>],
        mut is_wanted: impl FnMut(usize) -> bool,
    ) {
        let rotations = expressions.iter().flat_map(parts).filter_map(|part| match part {
            Expression::Advice(query) => Some(query.rotation()),
            _ => None,
        });
        let rotations: Vec<_> = rotations.collect();
        for row in 0..self.usable_rows {
            let fits = rotations.iter().all(|&by| self.cells.rotated(row, by) < self.usable_rows);
            self.cells.selectors[selector.index()][row] = fits && is_wanted(row);
        }
    }

    fn draw_copies(&mut self, rng: &mut ChaCha20Rng) {
        let mut free = Vec::new();
        for &column in &self.design.copyable {
            let length = match column.column_type() {
                Any::Instance => self.instance_lengths[column.index()],
                _ => self.usable_rows,
            };
            free.extend((0..length).map(|row_offset| Cell { column, row_offset }));
        }
        free.shuffle(rng);
        // The column of constants has a row for each group.
        for _ in 0..rng.count(1..=self.usable_rows) {
            let size = rng.pick(&[2, 2, 2, 3, 4, 9]).min(free.len());
            if size < 2 {
                break;
            }
            let cells = free.split_off(free.len() - size);
            self.add_group(rng, cells);
        }
        self.copies.shuffle(rng);
    }

    fn add_group(&mut self, rng: &mut ChaCha20Rng, cells: Vec<Cell>) {
        for index in 1..cells.len() {
            self.copies.push((cells[index], rng.pick(&cells[..index])));
        }
        // This one adds nothing, and may tie a cell to itself.
        if rng.one_in(4) {
            self.copies.push((rng.pick(&cells), rng.pick(&cells)));
        }
        let constant = (self.design.has_constants && rng.one_in(3)).then(|| rng.pick(&cells));
        let is_fixed = |cell: &Cell| *cell.column.column_type() == Any::Fixed;
        let value = (constant.is_some() || cells.iter().any(is_fixed)).then(|| rng.value());
        for (&cell, value) in cells.iter().filter(|cell| is_fixed(cell)).zip(value.iter().cycle()) {
            *self.cells.at(cell) = *value;
        }
        self.groups.push(Group { cells, value, constant });
    }
}
