//! Which series prices an operation on one configuration, and at what time.

use std::{cell::RefCell, f64::consts::SQRT_2, rc::Rc};

use zkgauge_schema::{
    catalog::{self, Arguments, Curve, Growth, Operation, Price},
    estimate::{Basis, ConfigurationId, Method, PricedOn},
    record::Machine,
};

use super::{
    arguments, cores,
    given::{self, Timing},
    model, paper,
    priced::Priced,
    siblings,
};
use crate::{
    error::ErrorKind,
    select,
    small::{sorted_by_key, two_to_the},
    store::{Series, Store},
};

/// What a query asks of a configuration.
pub struct Conditions<'a> {
    pub method: Method,
    pub thread_limit: Option<u32>,
    pub supposed_cores: Option<u32>,
    pub usd_per_hour: Option<f64>,
    /// The user's own timings, to which every call is scaled if there are any.
    pub timings: Rc<Vec<Timing<'a>>>,
}

/// Prices operations on one configuration.
pub struct Pricer<'a> {
    pub store: &'a Store,
    /// Its position among the pricers of one query. The query's own configuration is number 0.
    pub number: usize,
    pub id: ConfigurationId,
    pub curve: Option<&'static Curve>,
    pub method: Method,
    /// Those within the query's limit on threads: the nearest to its cores first, or else the most.
    series: Vec<&'a Series>,
    pub thread_limit: Option<u32>,
    supposed_cores: Option<u32>,
    hardware: Option<&'a Machine>,
    usd_per_hour: Option<f64>,
    timings: Rc<Vec<Timing<'a>>>,
    /// Finding alternatives takes far longer than an estimate, and a sweep would repeat it.
    missing: RefCell<Vec<(&'static str, ErrorKind)>>,
}

impl<'a> Pricer<'a> {
    pub fn new(
        store: &'a Store,
        number: usize,
        id: ConfigurationId,
        conditions: Conditions<'a>,
    ) -> Result<Self, ErrorKind> {
        let Conditions { method, thread_limit, supposed_cores, usd_per_hour, timings } = conditions;
        let fits = |series: &&Series| {
            thread_limit.is_none_or(|limit| series.data.threads.is_some_and(|t| t <= limit))
        };
        let wanted = supposed_cores.unwrap_or(u32::MAX);
        let series = sorted_by_key(store.series_of(&id)?.iter().filter(fits), |series| {
            series.data.threads.map_or(u32::MAX, |threads| threads.abs_diff(wanted))
        });
        Ok(Self {
            store,
            number,
            curve: catalog::curve(&id.curve),
            method,
            series,
            thread_limit,
            supposed_cores,
            hardware: store.hardware(&id.machine),
            usd_per_hour,
            timings,
            missing: RefCell::default(),
            id,
        })
    }

    pub fn priced_on(&self) -> PricedOn {
        let ConfigurationId { curve, library, machine } = self.id.clone();
        PricedOn { curve, library, machine, threads: self.thread_limit }
    }

    /// How many times faster perfectly parallel code runs. Two threads on one core count once.
    pub fn cores(&self) -> Option<f64> {
        // Inner products and hashes are serial in any library, and say nothing of its provers.
        let is_parallel = |growth| matches!(growth, Growth::Msm | Growth::Fft);
        let mut sized = self.series.iter().filter(|s| is_parallel(s.operation.growth));
        let series = sized.find(|series| series.data.threads.is_some());
        let measured = series.and_then(|series| series.used().data.threads);
        if let Some(supposed) = self.supposed_cores.filter(|&cores| Some(cores) != measured) {
            return Some(cores::supposed(supposed, self.hardware));
        }
        let threads = measured.or(self.thread_limit).or_else(|| self.hardware?.cores)?;
        Some(cores::used(threads, self.hardware))
    }

    pub fn memory(&self) -> Option<f64> {
        self.hardware.filter(|_| self.timings.is_empty())?.memory_bytes
    }

    /// The rent in US dollars an hour, and where a listed one comes from. None is listed for other
    /// cores, or for the user's own machine.
    pub fn rent(&self) -> Option<(f64, Option<&'a Price>)> {
        let own = self.hardware.and_then(|machine| machine.cores);
        let is_as_listed = self.timings.is_empty()
            && (self.supposed_cores.is_none() || self.supposed_cores == own);
        let listed = || {
            self.store
                .prices()
                .iter()
                .find(|price| is_as_listed && price.machine == self.id.machine)
        };
        let given = self.usd_per_hour.map(|price| (price, None));
        given.or_else(|| listed().map(|price| (price.usd_per_hour, Some(price))))
    }

    fn threads_of(&self, series: &Series) -> Option<u32> {
        series.data.threads.or_else(|| self.hardware?.cores)
    }

    pub fn find(&self, operation: &Operation) -> Option<&'a Series> {
        let mut all = self.series.iter();
        all.find(|series| std::ptr::eq(series.operation, operation)).map(|series| series.used())
    }

    pub fn series(&self, operation: &'static Operation) -> Result<&'a Series, ErrorKind> {
        let series = self.find(operation).ok_or_else(|| self.missing(&operation.id))?;
        let scales = self.supposed_cores.is_some() && series.data.grain.is_some();
        if scales && self.threads_of(series).is_none() {
            return Err(ErrorKind::MissingForMachine(format!(
                "The cores that {} ran on are not known for {}, so it cannot be priced on others.",
                operation.id, self.id.machine
            )));
        }
        Ok(series)
    }

    fn missing(&self, operation: &'static str) -> ErrorKind {
        let mut known = self.missing.borrow_mut();
        if let Some((_, error)) = known.iter().find(|(id, _)| *id == operation) {
            return error.clone();
        }
        let ConfigurationId { curve, library, machine } = &self.id;
        let limit = self.thread_limit.map(|limit| {
            format!(" with at most {limit} thread{}", if limit == 1 { "" } else { "s" })
        });
        let error = ErrorKind::MissingOperation {
            operation,
            configuration: format!("{curve} / {library} / {machine}{}", limit.unwrap_or_default())
                .into(),
            alternatives: select::alternatives(
                &self.store.index,
                &self.id,
                operation,
                self.thread_limit.is_some(),
            )
            .into(),
        };
        known.push((operation, error.clone()));
        error
    }

    /// The size at which an operation really runs.
    pub fn padded(
        &self,
        operation: &Operation,
        size: f64,
        arguments: Arguments,
    ) -> Result<f64, ErrorKind> {
        if !operation.growth.is_padded() {
            return Ok(size);
        }
        let domain = (size as u64).next_power_of_two();
        let stretching = operation.parameters().iter().position(|p| p.stretches.is_some());
        let stretch = stretching.map_or(1, |position| arguments[position]);
        if let Some(curve) = self.curve.filter(|_| operation.growth == Growth::Fft) {
            let (group, adicity) = match curve.circle_adicity {
                Some(adicity) => ("circle domains'", adicity),
                None => ("scalar field's", curve.two_adicity),
            };
            if domain.ilog2() + stretch.ilog2() > adicity {
                let (points, label) = (size * f64::from(stretch), &curve.label);
                return Err(ErrorKind::FftTooLarge(format!(
                    "There is no FFT of {points} points on {label}: its {group} two-adicity is {adicity}, so the largest domain is 2^{adicity}."
                )));
            }
        }
        Ok(if self.method == Method::Model { domain as f64 } else { size })
    }

    pub fn price(&self, series: &'a Series, size: f64, arguments: Arguments) -> Priced<'a> {
        let call = self.on_this_machine(series, size, arguments);
        match self.timings.is_empty() {
            true => call,
            false => given::scaled(self.store, &self.timings, call, self.supposed_cores.is_some()),
        }
    }

    /// The same call on the threads that took the least time, where those are fewer than it has.
    pub fn on_fewer_threads(&self, call: Priced<'a>) -> Option<Priced<'a>> {
        let is_as_measured = |one: &Priced| one.basis <= Basis::Interpolated;
        let has_fewer = |other: &&&Series| {
            std::ptr::eq(other.operation, call.series.operation)
                && other.arguments == call.arguments
                && other
                    .data
                    .threads
                    .is_some_and(|threads| Some(threads) < call.series.data.threads)
        };
        let others = self.series.iter().filter(|_| is_as_measured(&call)).filter(has_fewer);
        let times = others.map(|other| self.price(other, call.size, call.arguments));
        times.filter(is_as_measured).reduce(|a, b| if b.ns < a.ns { b } else { a })
    }

    /// One call, from `series` and from those that differ from it in their arguments alone.
    fn on_this_machine(&self, series: &'a Series, size: f64, arguments: Arguments) -> Priced<'a> {
        if series.operation.parameters.is_none() {
            return self.on_series(series, size);
        }
        let alike = self.series.iter().copied().filter(|other| {
            std::ptr::eq(other.operation, series.operation)
                && other.data.threads == series.data.threads
        });
        let price = |one| self.on_series(one, size);
        Priced { arguments, ..arguments::blend(self.store, alike.collect(), arguments, 0, &price) }
    }

    fn on_series(&self, series: &'a Series, size: f64) -> Priced<'a> {
        let priced = self.as_measured(series.used(), size);
        self.on_supposed_cores(priced).unwrap_or(priced)
    }

    fn on_supposed_cores(&self, priced: Priced<'a>) -> Option<Priced<'a>> {
        let (threads, supposed) = (self.threads_of(priced.series)?, self.supposed_cores?);
        let (from, to) =
            (cores::used(threads, self.hardware), cores::supposed(supposed, self.hardware));
        if threads == supposed || from == to {
            return None;
        }
        let ns = priced.ns * cores::slowdown(priced.series, priced.size, from, to)?;
        let width = priced.width.hypot(self.store.width("cores", (to / from).log2().abs()));
        Some(Priced { ns, width, basis: Basis::Extrapolated, rescaled: Some((from, to)), ..priced })
    }

    /// The dearest smaller call, if it takes longer. A time peaks at a measured size, at a power of two,
    /// just outside the measured sizes, or at the start of a fitted curve that runs downhill.
    pub fn dearer_below(&self, priced: Priced<'a>) -> Option<Priced<'a>> {
        let Priced { series, size, arguments, .. } = priced;
        let sizes = &series.data.sizes;
        let power = two_to_the(size.log2().ceil() - 1.0);
        let peaks = [power, 1.0, 2.0, sizes[0] - 1.0, sizes[sizes.len() - 1] + 1.0, size - 1.0];
        let mut dearest = priced;
        for &peak in sizes.iter().chain(&peaks).filter(|&&peak| 1.0 <= peak && peak < size) {
            let padded = self.padded(series.operation, peak, arguments).ok()?;
            let other = self.price(series, padded, arguments);
            if other.ns > dearest.ns {
                dearest = other;
            }
        }
        (dearest.size < size).then_some(dearest)
    }

    fn as_measured(&self, series: &'a Series, size: f64) -> Priced<'a> {
        let sizes = &series.data.sizes;
        let above = sizes.partition_point(|&measured| measured < size);
        let beyond = (sizes[0] / size).max(size / sizes[sizes.len() - 1]).max(1.0);
        let basis = match sizes.get(above) {
            Some(&measured) if measured == size => Basis::Measured,
            Some(_) if above > 0 => Basis::Interpolated,
            _ => Basis::Extrapolated,
        };
        let width = |id, doublings| self.store.width(id, doublings);
        let [below, above_alone, above_informed] = match series.operation.growth {
            Growth::Msm => ["msm_below", "msm_above", "msm_above_with_siblings"],
            // Like an FFT, a table's time turns where threads start and where the caches end.
            Growth::Fft | Growth::Table => ["fft_below", "fft_above", "fft_above_with_siblings"],
            Growth::Linear | Growth::Plain => {
                ["linear_below", "linear_above", "linear_above_with_siblings"]
            }
        };
        let (ns, width) = match (self.method, basis) {
            (_, Basis::Measured) => (series.data.times[above], width("measured", 0.0)),
            (Method::Paper, Basis::Interpolated) => {
                (paper::time(series, size), width("paper_interpolated", 0.0))
            }
            (Method::Paper, _) if above == 0 => {
                (paper::time(series, size), width("paper_below", beyond.log2()))
            }
            (Method::Paper, _) => (paper::time(series, size), width("paper_above", beyond.log2())),
            (Method::Model, Basis::Interpolated) => {
                let is_padded = series.operation.growth.is_padded();
                let id = if is_padded { "between_domains" } else { "interpolated" };
                (model::time(series, size), width(id, 0.0))
            }
            (Method::Model, _) if above == 0 => {
                (model::time(series, size), width(below, beyond.log2()))
            }
            (Method::Model, _) => {
                let (ns, reach) = siblings::extend(self.store, series, size);
                let blind = (size / reach).log2().max(0.0);
                let informed = beyond.log2() - blind;
                let part = |id, doublings| if doublings > 0.0 { width(id, doublings) } else { 0.0 };
                (ns, part(above_informed, informed).hypot(part(above_alone, blind)))
            }
        };
        // A noisy run, such as a browser's, cannot promise more than its own samples do.
        let spreads = series.data.spreads.as_ref();
        let spread = spreads.and_then(|all| *all.get(above.min(sizes.len() - 1))?).unwrap_or(0.0);
        let noise = spread.max(series.data.drift.unwrap_or(0.0));
        // Outside the data, the nearest sample's noise is carried along, and adds to a new one's.
        let width = if beyond > 1.0 { width.hypot(SQRT_2 * noise) } else { width.max(noise) };
        Priced {
            series,
            pricer: self.number,
            size,
            arguments: series.arguments,
            ns,
            basis,
            beyond,
            width,
            cores_width: 0.0,
            rescaled: None,
        }
    }
}
