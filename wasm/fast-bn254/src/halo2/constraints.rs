//! A circuit's gates, permutation argument and lookups, as programs.
//!
//! The constraints are those that halo2's verifier evaluates, in its order. The halo2 book explains
//! them, under "Proving system".

use std::collections::BTreeMap;

use halo2_axiom::{
    halo2curves::{bn256, ff::PrimeField},
    plonk::{ConstraintSystem, Expression},
};

use super::{
    graph::{Challenge, Graph, Term},
    program::Program,
    table::Name,
};

type System = ConstraintSystem<bn256::Fr>;

pub struct Constraints {
    /// All the constraints, combined by powers of the challenge `y`.
    pub combined: Program,
    pub count: usize,
    /// The running products of the permutation argument, and then those of the lookups.
    pub products: Vec<RunningProduct>,
    pub permutation_products: usize,
    /// Each lookup's input and table, compressed by the challenge `θ`.
    pub lookups: Vec<[Program; 2]>,
}

/// A column that each usable row multiplies by a fraction.
pub struct RunningProduct {
    pub name: Name,
    pub numerator: Program,
    pub denominator: Program,
}

/// The rotation from the first row to the row in which the running products end.
pub fn rotation_to_last_row(system: &System) -> i32 {
    -(system.blinding_factors() as i32 + 1)
}

impl Constraints {
    pub fn compile(system: &System) -> Self {
        let graph = Graph::new();
        let mut builder = Builder { graph: &graph, constraints: Vec::new(), products: Vec::new() };
        builder.gates(system);
        builder.permutation(system);
        let permutation_products = builder.products.len();
        let lookups = system.lookups().iter().enumerate().map(|(index, lookup)| {
            builder.lookup(index, [lookup.input_expressions(), lookup.table_expressions()])
        });
        Self {
            lookups: lookups.collect(),
            combined: builder.combined().into(),
            count: builder.constraints.len(),
            products: builder.products,
            permutation_products,
        }
    }
}

struct Builder<'graph> {
    graph: &'graph Graph,
    /// Each constraint as two factors. The first is usually a selector, which many of them share.
    constraints: Vec<[Term<'graph>; 2]>,
    products: Vec<RunningProduct>,
}

impl<'graph> Builder<'graph> {
    fn gates(&mut self, system: &System) {
        let graph = self.graph;
        for constraint in system.gates().iter().flat_map(|gate| gate.polynomials()) {
            self.constraints.push(match constraint {
                Expression::Product(a, b) => [graph.expression(a), graph.expression(b)],
                whole => [graph.one(), graph.expression(whole)],
            });
        }
    }

    fn permutation(&mut self, system: &System) {
        let (graph, columns) = (self.graph, system.permutation().get_columns());
        let columns_in_a_product = system.degree() - 2;
        let Some(last) = columns.len().div_ceil(columns_in_a_product).checked_sub(1) else {
            return;
        };
        self.starts_and_ends_at_one(Name::PermutationProduct(0), Name::PermutationProduct(last));
        for later in 1..=last {
            let end = graph.cell(Name::PermutationProduct(later - 1), rotation_to_last_row(system));
            self.require(Name::FirstRow, graph.cell(Name::PermutationProduct(later), 0) - end);
        }
        let [beta, gamma] = [Challenge::Beta, Challenge::Gamma].map(|name| graph.challenge(name));
        // The cells of column i are labelled δ^i·X.
        let mut beta_delta = beta;
        for (product, chunk) in columns.chunks(columns_in_a_product).enumerate() {
            let (mut numerator, mut denominator) = (graph.one(), graph.one());
            for (&column, index) in chunk.iter().zip(product * columns_in_a_product..) {
                let value = graph.cell(column.into(), 0) + gamma;
                numerator = numerator * (value + beta_delta * graph.cell(Name::Points, 0));
                denominator = denominator * (value + beta * graph.cell(Name::Sigma(index), 0));
                beta_delta = beta_delta * graph.constant(bn256::Fr::DELTA);
            }
            self.running_product(Name::PermutationProduct(product), numerator, denominator);
        }
    }

    fn lookup(&mut self, index: usize, sides: [&Vec<Expression<bn256::Fr>>; 2]) -> [Program; 2] {
        let graph = self.graph;
        let [theta, beta, gamma] =
            [Challenge::Theta, Challenge::Beta, Challenge::Gamma].map(|name| graph.challenge(name));
        let [input, table] = sides.map(|side| {
            side.iter().fold(graph.zero(), |high, low| high * theta + graph.expression(low))
        });
        let permuted_input = graph.cell(Name::PermutedInput(index), 0);
        let permuted_table = graph.cell(Name::PermutedTable(index), 0);
        let product = Name::LookupProduct(index);
        self.starts_and_ends_at_one(product, product);
        self.running_product(
            product,
            (input + beta) * (table + gamma),
            (permuted_input + beta) * (permuted_table + gamma),
        );
        // Each permuted input is either beside its entry of the table, or repeats the row above.
        let (gap, above) =
            (permuted_input - permuted_table, graph.cell(Name::PermutedInput(index), -1));
        self.require(Name::FirstRow, gap);
        self.require(Name::UsableRows, gap * (permuted_input - above));
        [input.into(), table.into()]
    }

    /// halo2 allows the end to be zero too, in case a challenge makes a factor vanish.
    fn starts_and_ends_at_one(&mut self, first: Name, last: Name) {
        let (start, end) = (self.graph.cell(first, 0), self.graph.cell(last, 0));
        self.require(Name::FirstRow, self.graph.one() - start);
        self.require(Name::LastRow, end * end - end);
    }

    fn running_product(&mut self, name: Name, numerator: Term<'graph>, denominator: Term<'graph>) {
        let [this, next] = [0, 1].map(|rotation| self.graph.cell(name, rotation));
        self.require(Name::UsableRows, next * denominator - this * numerator);
        let [numerator, denominator] = [numerator, denominator].map(Program::from);
        self.products.push(RunningProduct { name, numerator, denominator });
    }

    /// Adds the constraint that `zero` vanishes in the rows that the column `rows` marks.
    fn require(&mut self, rows: Name, zero: Term<'graph>) {
        self.constraints.push([self.graph.cell(rows, 0), zero]);
    }

    /// The last constraint has the lowest power of `y`. A shared factor is multiplied in only once.
    fn combined(&self) -> Term<'graph> {
        let (graph, mut by_factor) = (self.graph, BTreeMap::new());
        let mut power = graph.one();
        for &[factor, rest] in self.constraints.iter().rev() {
            let (_, sum) = by_factor.entry(factor.index).or_insert((factor, graph.zero()));
            *sum = *sum + power * rest;
            power = power * graph.challenge(Challenge::Y);
        }
        by_factor.into_values().fold(graph.zero(), |total, (factor, sum)| total + factor * sum)
    }
}
