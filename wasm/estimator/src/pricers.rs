//! The configurations that one query is priced on: its own, and those that `on` moves parts of it to.

use std::{cell::RefCell, rc::Rc};

use zkgauge_schema::estimate::{ConfigurationId, MAX_CORES, Method, PricedOn, Query, Selection};

use crate::{
    error::{Error, ErrorKind},
    growth::{Conditions, Pricer, Timing},
    limits, select,
    store::Store,
};

/// Some of a query's pricers, as one bit for the number of each.
pub type PricerSet = u32;

pub struct Pricers<'a> {
    pub store: &'a Store,
    pub query: &'a Query,
    timings: Rc<Vec<Timing<'a>>>,
    all: RefCell<Vec<Rc<Pricer<'a>>>>,
}

/// The configuration of every part of a formula that `on` does not move.
pub fn own_configuration(store: &Store, query: &Query) -> Result<ConfigurationId, Error> {
    let (curve, library) = (query.curve.clone(), query.library.clone());
    let selection = Selection { curve, library, machine: query.machine.clone() };
    Ok(select::id_of(select::candidates(&store.index, &selection)?[0]))
}

impl<'a> Pricers<'a> {
    pub fn new(
        store: &'a Store,
        query: &'a Query,
        timings: Vec<Timing<'a>>,
    ) -> Result<Self, Error> {
        let pricers = Self { store, query, timings: Rc::new(timings), all: RefCell::default() };
        pricers.of(own_configuration(store, query)?, query.threads)?;
        if query.usd_per_hour.is_some_and(|price| price <= 0.0) {
            return Err(ErrorKind::Domain("The price of an hour must be above 0.".into()).into());
        }
        if query.cores.is_some_and(|cores| !(1..=MAX_CORES).contains(&cores)) {
            return Err(ErrorKind::Domain(format!("The cores are from 1 to {MAX_CORES}.")).into());
        }
        Ok(pricers)
    }

    pub fn get(&self, number: usize) -> Rc<Pricer<'a>> {
        self.all.borrow()[number].clone()
    }

    /// The pricer of a configuration, which is made on first use.
    pub fn of(&self, id: ConfigurationId, threads: Option<u32>) -> Result<Rc<Pricer<'a>>, Error> {
        let mut all = self.all.borrow_mut();
        if let Some(known) = all.iter().find(|one| one.id == id && one.thread_limit == threads) {
            return Ok(known.clone());
        }
        limits::check(all.len() + 1, limits::CONFIGURATIONS)?;
        // What the query supposes of its machine says nothing of another.
        let is_own_machine = all.first().is_none_or(|own| own.id.machine == id.machine);
        let conditions = Conditions {
            method: self.query.method.unwrap_or(Method::Model),
            thread_limit: threads,
            // A part with a limit on threads of its own has no use for more cores than that.
            supposed_cores: self.query.cores.filter(|&cores| {
                is_own_machine && (threads == self.query.threads || Some(cores) <= threads)
            }),
            usd_per_hour: self.query.usd_per_hour.filter(|_| is_own_machine),
            timings: if is_own_machine { self.timings.clone() } else { Rc::default() },
        };
        let pricer = Rc::new(Pricer::new(self.store, all.len(), id, conditions)?);
        all.push(pricer.clone());
        Ok(pricer)
    }

    /// What a value was priced on. Nothing, if that is the query's own configuration alone.
    pub fn listed(&self, set: PricerSet) -> Option<Vec<PricedOn>> {
        let all = self.all.borrow();
        let members = all.iter().filter(|pricer| set >> pricer.number & 1 == 1);
        (set > 1).then(|| members.map(|pricer| pricer.priced_on()).collect())
    }
}
