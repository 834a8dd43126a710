//! The time of an operation at other arguments than it was measured with, such as other columns.

use zkgauge_schema::{catalog::Arguments, estimate::Basis};

use super::priced::Priced;
use crate::store::{Series, Store};

/// Takes the parameters in turn, from `position` on. Between two measured values the time is linear
/// in the parameter's work, and outside them proportional to it. `among` is never empty.
pub fn blend<'a>(
    store: &Store,
    among: Vec<&'a Series>,
    wanted: Arguments,
    position: usize,
    price: &dyn Fn(&'a Series) -> Priced<'a>,
) -> Priced<'a> {
    let Some(parameter) = among[0].operation.parameters().get(position) else {
        return price(among[0]);
    };
    let (value, values) = (wanted[position], among.iter().map(|one| one.arguments[position]));
    let below = values.clone().filter(|&other| other <= value).max();
    let above = values.filter(|&other| other >= value).min();
    let at = |value| {
        let alike = among.iter().copied().filter(|one| one.arguments[position] == value);
        blend(store, alike.collect(), wanted, position + 1, price)
    };
    let work = |value| (f64::from(value) + parameter.offset).powf(parameter.power);
    let width = |doublings| store.width("other_arguments", doublings);
    match (below, above) {
        (Some(below), Some(above)) if below < above => {
            let (low, high) = (at(below), at(above));
            let share = (work(value) - work(below)) / (work(above) - work(below));
            Priced {
                ns: low.ns + share * (high.ns - low.ns),
                basis: low.basis.max(high.basis).max(Basis::Interpolated),
                width: low.width.max(high.width).hypot(width(0.0)),
                ..if low.beyond > high.beyond { low } else { high }
            }
        }
        (Some(_), Some(_)) => at(value),
        _ => {
            let nearest = below.or(above).expect("there is a series");
            let (priced, doublings) = (at(nearest), (f64::from(value) / f64::from(nearest)).log2());
            Priced {
                ns: priced.ns * work(value) / work(nearest),
                basis: Basis::Extrapolated,
                width: priced.width.hypot(width(doublings.abs())),
                ..priced
            }
        }
    }
}
