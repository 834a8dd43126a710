//! Prices formulas on benchmark data. There is no I/O, clock or cryptography here: the caller loads
//! the dataset's index, then the configurations of each library that it wants to price on, and the
//! recipes when a formula names one.
//!
//! A formula is parsed (`syntax`) and evaluated (`eval`). Each operation in it is read from a series
//! through a growth model (`growth`). `docs/formulas.md` describes the language.
//!
//! The modules that are public but hidden are for the `count` crate, which reads the same formulas.

#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod formula;
mod growth;
pub mod limits;
mod pricers;
#[doc(hidden)]
pub mod recipes;
mod report;
mod select;
mod small;
#[doc(hidden)]
pub mod store;
mod sweep;
#[doc(hidden)]
pub mod syntax;
mod work;

use zkgauge_schema::{
    dataset::{Configuration, DatasetIndex},
    estimate::{
        ConfigurationId, Definition, Estimate, NamedAmount, Outline, Query, RecipeBook, Selection,
        Sweep,
    },
    message::Refusal,
};

use crate::{
    error::Error,
    eval::Evaluator,
    formula::Formula,
    pricers::{Pricers, own_configuration},
    recipes::Recipes,
    store::Store,
};

/// A dataset, and the recipes.
pub struct Estimator {
    store: Store,
    recipes: Recipes,
}

impl Estimator {
    /// An estimator that knows what the dataset has, but none of its figures yet.
    pub fn new(index: DatasetIndex) -> Self {
        Self { store: Store::new(index), recipes: Recipes::default() }
    }

    /// Adds figures. Give all of a library's configurations, because they inform each other.
    pub fn load(&mut self, configurations: Vec<Configuration>) {
        self.store.load(configurations);
    }

    /// Replaces the recipes.
    pub fn load_recipes(&mut self, book: RecipeBook) -> Result<(), Refusal> {
        self.recipes = Recipes::parse(book).map_err(|error| error.refusal(""))?;
        Ok(())
    }

    /// A formula's lines and names. `swept` is a variable that will be given its values.
    pub fn outline(query: &Query, swept: &str) -> Result<Outline, Refusal> {
        let formula = Formula::parse(query).map_err(|error| error.refusal(&query.formula))?;
        Ok(eval::outline(&formula, swept))
    }

    /// The query's own configuration, and then all that `on` could lead to. Load them before pricing it.
    pub fn reachable(&self, query: &Query) -> Result<Vec<ConfigurationId>, Refusal> {
        let refuse = |error: Error| error.refusal(&query.formula);
        let formula = Formula::parse(query).map_err(refuse)?;
        let own = own_configuration(&self.store, query).map_err(refuse)?;
        Ok(eval::reachable(&self.store, &formula, own))
    }

    /// The series that the answers so far have rested on: the configuration, operation and threads of each.
    pub fn used(&self) -> Vec<(&ConfigurationId, &str, Option<u32>)> {
        let used = self.store.series.iter().filter(|series| series.is_used.get());
        used.map(|one| (&one.configuration, &*one.data.operation, one.data.threads)).collect()
    }

    /// The configurations that a selection can mean, the default first.
    pub fn candidates(&self, selection: &Selection) -> Result<Vec<ConfigurationId>, Refusal> {
        let found = select::candidates(&self.store.index, selection);
        Ok(found.map_err(|error| error.refusal(""))?.into_iter().map(select::id_of).collect())
    }

    /// Does some work on a query's formula, with pricers that are scaled to any timings that it gives.
    fn answer<'q, T>(
        &'q self,
        query: &'q Query,
        work: impl for<'a> FnOnce(&'a Pricers<'a>, &'a Formula<'q>) -> Result<T, Error>,
    ) -> Result<T, Refusal> {
        let answer = || {
            let formula = Formula::parse(query)?;
            let measured = Pricers::new(&self.store, query, Vec::new())?;
            let timings = Evaluator::new(&self.recipes, &measured, &formula).timings()?;
            let scaled = (!timings.is_empty()).then(|| Pricers::new(&self.store, query, timings));
            let scaled = scaled.transpose()?;
            work(scaled.as_ref().unwrap_or(&measured), &formula)
        };
        answer().map_err(|error| error.refusal(&query.formula))
    }

    /// Prices a formula.
    pub fn estimate(&self, query: &Query) -> Result<Estimate, Refusal> {
        self.answer(query, |pricers, formula| {
            let mut evaluator = Evaluator::new(&self.recipes, pricers, formula);
            let lines = evaluator.run(None)?;
            report::estimate(formula.source, &lines, evaluator.ledger, pricers)
        })
    }

    /// The results of the lines that can be priced, in a formula where others cannot.
    pub fn line_results(&self, query: &Query) -> Result<Vec<NamedAmount>, Refusal> {
        self.answer(query, |pricers, formula| {
            let mut evaluator = Evaluator::new(&self.recipes, pricers, formula);
            let lines = evaluator.run_past_errors()?;
            Ok(report::results(formula.source, &lines, &evaluator.ledger, pricers))
        })
    }

    /// Prices a formula at each value of one variable.
    pub fn sweep(&self, query: &Query, variable: &str, values: &[f64]) -> Result<Sweep, Refusal> {
        limits::check(values.len(), limits::SWEEP_POINTS)
            .map_err(|kind| Error::from(kind).refusal(&query.formula))?;
        self.answer(query, |pricers, formula| {
            sweep::sweep(&self.recipes, pricers, formula, variable, values)
        })
    }

    /// Every name that formulas can use.
    pub fn definitions(&self) -> Vec<Definition> {
        eval::definitions(&self.recipes)
    }
}
