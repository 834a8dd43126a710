//! A random constraint system.
//!
//! Each constraint of a gate, and each input of a lookup, is `selector * (body + output)`. The
//! output is a cell of a column of its own, and the body reads only earlier columns. So a witness
//! can give it any value, whatever the body is: zero for a gate, or a table's entry for a lookup.

use halo2_axiom::{
    halo2curves::bn256::Fr,
    plonk::{
        Advice, Any, Challenge, Column, ConstraintSystem, Expression, FirstPhase, Fixed, Instance,
        SecondPhase, Selector, TableColumn, ThirdPhase,
    },
    poly::Rotation,
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::{draw::Draw, expressions::Vocabulary};

/// halo2-axiom lowers any higher degree to this one, unless it is given a minimum.
const STOCK_DEGREE_LIMIT: usize = 5;

/// All that a design is drawn from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seed {
    pub number: u64,
    /// The table is larger if the design needs more rows.
    pub least_k: u32,
}

#[derive(Clone)]
pub struct Term {
    pub body: Option<Expression<Fr>>,
    pub output: Column<Advice>,
    pub rotation: i32,
}

impl Term {
    pub fn expression(&self) -> Expression<Fr> {
        let output = self.output.query_cell(Rotation(self.rotation));
        self.body.clone().into_iter().fold(output, |output, body| body + output)
    }
}

#[derive(Clone)]
pub struct Table {
    /// Its expressions are already multiplied by this.
    pub selector: Option<Selector>,
    pub expressions: Vec<Expression<Fr>>,
    /// The table of `lookup` has these, and that of `lookup_any` has none.
    pub columns: Vec<TableColumn>,
}

/// A lookup if it has a table, or else a gate.
#[derive(Clone)]
pub struct Rule {
    pub phase: u8,
    /// A lookup without one applies to every usable row.
    pub selector: Option<Selector>,
    pub terms: Vec<Term>,
    pub table: Option<Table>,
}

#[derive(Clone, Default)]
pub struct Design {
    pub phases: u8,
    pub advice: Vec<Column<Advice>>,
    /// The fixed columns that may hold anything.
    pub fixed: Vec<Column<Fixed>>,
    pub instance: Vec<Column<Instance>>,
    pub challenges: Vec<Challenge>,
    pub selectors: Vec<Selector>,
    /// The columns whose cells may be copied. No rule has its output in them.
    pub copyable: Vec<Column<Any>>,
    pub has_constants: bool,
    /// Two columns that a gate of degree 1, with no selector, holds equal.
    pub echo: Option<(Column<Instance>, Column<Fixed>)>,
    pub rules: Vec<Rule>,
}

impl Design {
    /// Adds the design to `system`, which is empty.
    pub fn draw(system: &mut ConstraintSystem<Fr>, seed: Seed) -> Self {
        let mut rng = ChaCha20Rng::seed_from_u64(seed.number);
        let words = Vocabulary { rotations: rotations(&mut rng, seed.least_k), ..<_>::default() };
        let has_copies = !rng.one_in(5);
        let mut designer = Designer { system, rng, words, has_copies, design: Self::default() };
        designer.add_public_columns();
        designer.add_phases();
        designer.set_degree();
        designer.design
    }
}

/// With more than three rotations of an advice column, a table of 8 rows would be too small.
fn rotations(rng: &mut ChaCha20Rng, k: u32) -> Vec<i32> {
    let n = 1 << k;
    let mut rotations = vec![0, 0, 0, rng.pick(&[1, -1])];
    for _ in 0..if k == 3 { 0 } else { rng.count(0..=3) } {
        let magnitude = rng.pick(&[1, 2, 3, 6, n / 2, n - 2, n + 3, 2 * n + 1]);
        let rotation = magnitude * rng.pick(&[1, -1]);
        // Stock refuses to open a column twice at one point.
        if rotations.iter().all(|other| (rotation - other) % n != 0) {
            rotations.push(rotation);
        }
    }
    rotations
}

struct Designer<'a> {
    system: &'a mut ConstraintSystem<Fr>,
    rng: ChaCha20Rng,
    words: Vocabulary,
    has_copies: bool,
    design: Design,
}

impl Designer<'_> {
    /// Offers a column that no rule fills to later expressions, and perhaps to copies.
    fn offer(&mut self, column: Column<Any>) {
        self.words.columns.push(column);
        if self.has_copies && !self.rng.one_in(4) {
            self.system.enable_equality(column);
            self.design.copyable.push(column);
        }
    }

    fn add_public_columns(&mut self) {
        for _ in 0..self.rng.pick(&[0, 1, 1, 2, 3]) {
            let column = self.system.fixed_column();
            self.design.fixed.push(column);
            self.offer(column.into());
        }
        for _ in 0..self.rng.pick(&[0, 1, 1, 2, 3]) {
            let column = self.system.instance_column();
            self.design.instance.push(column);
            self.offer(column.into());
        }
        if self.has_copies && self.rng.one_in(4) {
            let column = self.system.fixed_column();
            self.system.enable_constant(column);
            self.design.has_constants = true;
        }
        if self.rng.one_in(6) {
            let (instance, fixed) = (self.system.instance_column(), self.system.fixed_column());
            let at = Rotation(self.rng.pick(&self.words.rotations));
            self.system.create_gate("echo", |_| [instance.query_cell(at) - fixed.query_cell(at)]);
            self.design.instance.push(instance);
            self.design.fixed.push(fixed);
            self.design.echo = Some((instance, fixed));
        }
        if self.rng.one_in(4) {
            self.words.selector = Some(self.selector(false));
        }
    }

    fn selector(&mut self, is_simple: bool) -> Selector {
        let selector =
            if is_simple { self.system.selector() } else { self.system.complex_selector() };
        self.design.selectors.push(selector);
        selector
    }

    fn advice_column(&mut self, phase: u8) -> Column<Advice> {
        let column = match phase {
            0 => self.system.advice_column_in(FirstPhase),
            1 => self.system.advice_column_in(SecondPhase),
            _ => self.system.advice_column_in(ThirdPhase),
        };
        self.design.advice.push(column);
        column
    }

    fn add_phases(&mut self) {
        self.design.phases = 1;
        if self.rng.one_in(20) {
            return;
        }
        self.design.phases = self.rng.pick(&[1, 1, 1, 1, 2, 2, 3]);
        // More phases have fewer columns and rules in each.
        let most = 4 - usize::from(self.design.phases);
        for phase in 0..self.design.phases {
            for _ in 0..self.rng.count(1..=most + 1) {
                let column = self.advice_column(phase);
                self.offer(column.into());
            }
            for _ in 0..self.rng.count(0..=most + 1) {
                let rule = if self.rng.one_in(3) { self.lookup(phase) } else { self.gate(phase) };
                for term in &rule.terms {
                    self.words.columns.push(term.output.into());
                }
                self.design.rules.push(rule);
            }
            for _ in 0..self.rng.count(0..=2) {
                let challenge = match phase {
                    0 => self.system.challenge_usable_after(FirstPhase),
                    1 => self.system.challenge_usable_after(SecondPhase),
                    _ => self.system.challenge_usable_after(ThirdPhase),
                };
                self.design.challenges.push(challenge);
                self.words.challenges.push(challenge);
            }
        }
        self.scale_by_last_challenge();
    }

    fn term(&mut self, phase: u8, degree: usize) -> Term {
        let body = Some(self.words.expression(&mut self.rng, degree));
        let rotation = self.rng.pick(&self.words.rotations);
        Term { body, output: self.advice_column(phase), rotation }
    }

    fn gate(&mut self, phase: u8) -> Rule {
        let is_simple = !self.rng.one_in(4);
        let selector = self.selector(is_simple);
        let degree = self.rng.pick(&[2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9]);
        let terms: Vec<_> =
            (0..self.rng.pick(&[1, 1, 2, 3])).map(|_| self.term(phase, degree - 1)).collect();
        let is_reversed = self.rng.one_in(3);
        let constraints = terms.iter().map(|term| match is_reversed {
            true => term.expression() * selector.expr(),
            false => selector.expr() * term.expression(),
        });
        self.system.create_gate("gate", |_| constraints);
        Rule { phase, selector: Some(selector), terms, table: None }
    }

    /// No witness can depend on a challenge that follows the last phase, but a gate still can.
    fn scale_by_last_challenge(&mut self) {
        let gate = self.design.rules.iter().find(|rule| rule.table.is_none());
        if let (Some(challenge), Some(Rule { selector: Some(selector), terms, .. })) =
            (self.design.challenges.last(), gate)
        {
            let scaled = selector.expr() * challenge.expr() * terms[0].expression();
            self.system.create_gate("scaled gate", |_| [scaled]);
        }
    }

    fn lookup(&mut self, phase: u8) -> Rule {
        let width = self.rng.pick(&[1, 1, 2, 3]);
        let selector = (!self.rng.one_in(3)).then(|| self.selector(false));
        let table = self.table(width, selector.is_some());
        let term = |_| match selector {
            Some(_) => {
                let degree = self.rng.count(0..=2);
                self.term(phase, degree)
            }
            None => Term { body: None, output: self.advice_column(phase), rotation: 0 },
        };
        let terms: Vec<_> = (0..width).map(term).collect();
        let inputs = terms.iter().map(|term| gated(selector, term.expression()));
        if table.columns.is_empty() {
            self.system.lookup_any("any", |_| inputs.zip(table.expressions.clone()).collect());
        } else {
            self.system.lookup("fixed", |_| inputs.zip(table.columns.clone()).collect());
        }
        Rule { phase, selector, terms, table: Some(table) }
    }

    /// Where an input's selector is off, the input is all zeros, so its table must have such a row.
    fn table(&mut self, width: usize, needs_zeros: bool) -> Table {
        if self.rng.one_in(2) {
            let columns: Vec<_> = (0..width).map(|_| self.system.lookup_table_column()).collect();
            let query = |column: &TableColumn| column.inner().query_cell(Rotation::cur());
            return Table {
                selector: None,
                expressions: columns.iter().map(query).collect(),
                columns,
            };
        }
        let selector = (needs_zeros || self.rng.one_in(2)).then(|| self.selector(false));
        let expression = |_| match selector {
            Some(_) => {
                let degree = self.rng.count(1..=2);
                gated(selector, self.words.expression(&mut self.rng, degree))
            }
            None => self.rng.pick(&self.words.columns).query_cell(Rotation::cur()),
        };
        Table { selector, expressions: (0..width).map(expression).collect(), columns: Vec::new() }
    }

    /// Sets the minimum degree where stock needs it, and sometimes higher than anything needs.
    fn set_degree(&mut self) {
        let highest =
            |all: &[Expression<Fr>]| all.iter().map(Expression::degree).fold(1, usize::max);
        let gates = self.system.gates().iter().map(|gate| highest(gate.polynomials()));
        let lookups = self.system.lookups().iter().map(|lookup| {
            2 + highest(lookup.input_expressions()) + highest(lookup.table_expressions())
        });
        let needed = gates.chain(lookups).fold(3, usize::max);
        if self.rng.one_in(10) {
            self.system.set_minimum_degree(needed + 1);
        } else if needed > STOCK_DEGREE_LIMIT {
            self.system.set_minimum_degree(needed);
        }
    }
}

fn gated(selector: Option<Selector>, expression: Expression<Fr>) -> Expression<Fr> {
    selector.into_iter().fold(expression, |expression, selector| selector.expr() * expression)
}
