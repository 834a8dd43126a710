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
#[doc(hidden)]
pub mod syntax;
mod work;

use zkgauge_schema::{
    dataset::{Configuration, DatasetIndex},
    estimate::{
        ConfigurationId, Definition, Estimate, Outline, Query, RecipeBook, Selection, Sweep,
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

    /// Pricers for the user's own machine, if the query gives timings of it.
    fn scaled<'a>(
        &'a self,
        measured: &'a Pricers<'a>,
        formula: &'a Formula,
    ) -> Result<Option<Pricers<'a>>, Error> {
        let timings = Evaluator::new(&self.recipes, measured, formula).timings()?;
        (!timings.is_empty())
            .then(|| Pricers::new(&self.store, measured.query, timings))
            .transpose()
    }

    /// Prices a formula.
    pub fn estimate(&self, query: &Query) -> Result<Estimate, Refusal> {
        let estimate = || -> Result<Estimate, Error> {
            let formula = Formula::parse(query)?;
            let measured = Pricers::new(&self.store, query, Vec::new())?;
            let scaled = self.scaled(&measured, &formula)?;
            let pricers = scaled.as_ref().unwrap_or(&measured);
            let mut evaluator = Evaluator::new(&self.recipes, pricers, &formula);
            let lines = evaluator.run(None)?;
            report::estimate(&query.formula, &lines, evaluator.ledger, pricers)
        };
        estimate().map_err(|error| error.refusal(&query.formula))
    }

    /// Prices a formula at each value of one variable.
    pub fn sweep(&self, query: &Query, variable: &str, values: &[f64]) -> Result<Sweep, Refusal> {
        let refuse = |error: Error| error.refusal(&query.formula);
        limits::check(values.len(), limits::SWEEP_POINTS).map_err(|kind| refuse(kind.into()))?;
        let formula = Formula::parse(query).map_err(refuse)?;
        let measured = Pricers::new(&self.store, query, Vec::new()).map_err(refuse)?;
        let scaled = self.scaled(&measured, &formula).map_err(refuse)?;
        let pricers = scaled.as_ref().unwrap_or(&measured);
        let mut sweep = Sweep {
            configuration: pricers.get(0).id.clone(),
            on: None,
            amounts: Vec::new(),
            pieces: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            error: None,
        };
        let (mut steps, mut priced_on) = (0, 0);
        for &value in values {
            let mut evaluator = Evaluator::new(&self.recipes, pricers, &formula);
            evaluator.names_steps = false;
            let amount = evaluator.run(Some((variable, value))).and_then(|lines| {
                let result = lines.result();
                priced_on |= result.priced_on;
                let amount = report::amount(result, &evaluator.ledger)?;
                report::add_notes(&result.quantity, &evaluator.ledger, pricers, &mut sweep.notes);
                Ok(amount)
            });
            steps += evaluator.steps;
            sweep.pieces.push(if amount.is_ok() { evaluator.ledger.piece } else { 0 });
            limits::check(steps, limits::SWEEP_STEPS).map_err(|kind| refuse(kind.into()))?;
            match amount {
                Ok(amount) => sweep.amounts.push(Some(amount)),
                Err(error) => {
                    sweep.amounts.push(None);
                    sweep.error.get_or_insert_with(|| refuse(error));
                }
            }
        }
        // An empty sum is a bare 0, which fits any unit.
        let unit = sweep.amounts.iter().flatten().map(|amount| amount.unit).max();
        for amount in sweep.amounts.iter_mut().flatten().filter(|amount| amount.high == 0.0) {
            amount.unit = unit.unwrap_or(amount.unit);
        }
        Ok(Sweep {
            warnings: report::messages(&sweep.notes),
            on: pricers.listed(priced_on),
            ..sweep
        })
    }

    /// Every name that formulas can use.
    pub fn definitions(&self) -> Vec<Definition> {
        eval::definitions(&self.recipes)
    }
}
