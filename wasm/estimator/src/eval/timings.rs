//! The timings that a query gives for the user's own machine.

use zkgauge_schema::estimate::Unit;

use super::{ledger::Source, state::Evaluator};
use crate::{
    error::{Error, ErrorKind},
    formula::in_timing,
    growth::Timing,
    syntax::Expr,
};

/// A machine that is further than this factor from the chosen one is likelier to be a wrong unit.
const FURTHEST: f64 = 200.0;

impl<'a> Evaluator<'a> {
    /// Each timing, beside the same call on the query's configuration.
    pub fn timings(&mut self) -> Result<Vec<Timing<'a>>, Error> {
        let mut timings = Vec::new();
        for (text, call, time) in &self.formula.given {
            let timing = self.timing(call, time, &timings);
            timings.push(timing.map_err(|error| in_timing(error, text))?);
        }
        Ok(timings)
    }

    fn timing(
        &mut self,
        call: &'a Expr,
        time: &'a Expr,
        earlier: &[Timing],
    ) -> Result<Timing<'a>, Error> {
        let refuse = |message: &str| Err(ErrorKind::Domain(message.into()).into());
        let (calls, time) = (self.quantity(call)?, self.quantity(time)?);
        let only = calls.parts.first().filter(|_| calls.parts.len() == 1);
        let (call, count) = match only.map(|part| (self.ledger.sources[part.source], part)) {
            Some((Source::Call(call, _), part))
                if call.series.configuration.machine == self.pricer.id.machine
                    && part.sensitivity == calls.value
                    && calls.value > 0.0 =>
            {
                (call, part.calls)
            }
            _ => return refuse("Give the time of one operation, such as pairing or msm_G1(2^16)."),
        };
        if !time.is(Unit::Time) || !time.is_exact() || time.value <= 0.0 {
            return refuse("Give a time above 0 with its unit, such as 486 us.");
        }
        if !(1.0 / FURTHEST..FURTHEST).contains(&(time.value / calls.value)) {
            return refuse(
                "This is over 200 times as fast or as slow as the chosen machine. Check its unit.",
            );
        }
        let is_same = |other: &Timing| {
            other.call.series.errs_with(call.series)
                && (other.call.size, other.call.arguments) == (call.size, call.arguments)
        };
        if earlier.iter().any(is_same) {
            return refuse("This operation is given twice, under two names.");
        }
        Ok(Timing { call, ns: time.value / count })
    }
}
