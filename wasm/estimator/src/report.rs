//! From evaluated lines to the answer: intervals, terms and warnings.

use zkgauge_schema::{
    catalog::Growth,
    estimate::{Amount, Basis, Estimate, NamedAmount, Term, Unit},
    message::{Note, NoteKind},
};

use crate::{
    error::{Error, ErrorKind},
    eval::{Interval, Ledger, Line, Lines, Quantity, Source},
    growth::Priced,
    pricers::Pricers,
};

/// The share of a formula's time by which one of its several terms must fall to get a note.
const NOTABLE_FALL: f64 = 0.01;
/// The share that fewer threads must save to get one.
const NOTABLE_SAVING: f64 = 0.1;

/// Every call that the quantity or its interval rests on, and its count if it is a term of the value.
fn calls<'a>(
    quantity: &Quantity,
    ledger: &Ledger<'a>,
) -> impl Iterator<Item = (Priced<'a>, Option<&'a str>, Option<f64>)> {
    quantity.parts.iter().filter_map(|part| match ledger.sources[part.source] {
        Source::Call(priced, step) => Some((priced, step, part.is_term.then_some(part.calls))),
        _ => None,
    })
}

fn terms<'a>(
    quantity: &Quantity,
    ledger: &Ledger<'a>,
) -> impl Iterator<Item = (Priced<'a>, Option<&'a str>, f64)> {
    calls(quantity, ledger).filter_map(|(priced, step, count)| Some((priced, step, count?)))
}

pub fn amount(line: &Line, ledger: &Ledger) -> Result<Amount, Error> {
    let Line { name, quantity, .. } = line;
    let (unit, value) = (quantity.dimension.unit, quantity.value + 0.0);
    if !quantity.is(unit) {
        let message =
            format!("`{name}` is a rate, {}. Multiply it by what it is per.", quantity.dimension);
        return Err(line.error(ErrorKind::Units(message)));
    }
    if value < 0.0 && unit != Unit::Count {
        return Err(line.error(ErrorKind::NegativeCost { name: (*name).to_owned() }));
    }
    let least = if unit == Unit::Count { f64::NEG_INFINITY } else { 0.0 };
    let falls = ledger.follows_a_bound(quantity, -1.0);
    let Interval { low, high } = match ledger.interval(quantity) {
        // Nothing limits a difference or a ratio of lower bounds, so it compares what they count.
        ends if falls && !(ends.high - ends.low.max(least)).is_finite() => {
            ledger.first_order(quantity)
        }
        ends => ends,
    };
    let low = low.max(least) + 0.0;
    if !low.is_finite() || terms(quantity, ledger).any(|(p, _, n)| !(n * p.ns).is_finite()) {
        let message = "This has no finite interval: it is too large, or it takes the reciprocal or the logarithm of an estimate that could be 0.";
        return Err(line.error(ErrorKind::Domain(message.into())));
    }
    if !high.is_finite() || !falls && ledger.follows_a_bound(quantity, 1.0) {
        return Ok(Amount { unit, value: low, low, high: low, basis: Basis::AtLeast });
    }
    // Without terms, only a fitted recipe gives an interval.
    let termless = if low < high { Basis::Interpolated } else { Basis::Measured };
    let basis = calls(quantity, ledger).map(|(priced, ..)| priced.basis).max().unwrap_or(termless);
    Ok(Amount { unit, value, low, high, basis })
}

/// Adds the notes on a result, on its evaluation and on the series that it used, unless they are there.
pub fn add_notes<'a>(
    result: &Quantity,
    ledger: &Ledger<'a>,
    pricers: &Pricers<'a>,
    notes: &mut Vec<Note>,
) {
    // One is enough for a whole sweep.
    if notes.iter().all(|note| note.kind != NoteKind::FewerThreads) {
        notes.extend(fewer_threads(result, ledger, pricers));
    }
    let mut add = |kind, message| {
        let note = Note { kind, message };
        if !notes.contains(&note) {
            notes.push(note);
        }
    };
    for note in &ledger.notes {
        add(note.kind, note.message.clone());
    }
    if ledger.follows_a_bound(result, -1.0) {
        let message = "The result subtracts or divides by a lower bound, so it leaves out whatever that bound does.";
        add(NoteKind::Reading, message.into());
    }
    for source in &ledger.sources {
        let Source::Call(Priced { series, rescaled, arguments, cores_width, .. }, _) = source
        else {
            continue;
        };
        let (id, data) = (&series.operation.id, &series.data);
        if let Some(note) = &data.note {
            add(NoteKind::Measurement, format!("{id}: {note}"));
        }
        if let Some((from, to)) = rescaled {
            add(
                NoteKind::Cores,
                format!(
                    "{id} is estimated for other physical cores: {to}, from a measurement on {from}."
                ),
            );
        }
        if *cores_width > 0.0 {
            let message = "The given timings do not show how many cores your machine has, so it is taken to have as many as the chosen one, with a wide interval. Give its cores, or limit the threads to 1, or time an operation of each kind, such as pairing and msm_G1(2^16).";
            add(NoteKind::Cores, message.into());
        }
        if series.arguments != *arguments {
            add(
                NoteKind::Measurement,
                format!(
                    "{id} is estimated from measurements with other arguments, such as {}.",
                    data.operation
                ),
            );
        }
    }
}

pub fn messages(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| note.message.clone()).collect()
}

pub fn results(
    source: &str,
    lines: &[Line],
    ledger: &Ledger,
    pricers: &Pricers,
) -> Vec<NamedAmount> {
    let mut results = Vec::new();
    // A rate or a negative difference can be a step on the way, but it is not a result.
    for line in lines {
        if let Ok(amount) = amount(line, ledger) {
            results.push(NamedAmount {
                name: line.name.to_owned(),
                amount,
                span: line.span().map(|span| span.in_utf16(source)),
                on: pricers.listed(line.priced_on),
            });
        }
    }
    results
}

pub fn estimate<'a>(
    source: &str,
    lines: &Lines,
    ledger: Ledger<'a>,
    pricers: &Pricers<'a>,
) -> Result<Estimate, Error> {
    let (result, pricer) = (lines.result(), pricers.get(0));
    let total = amount(result, &ledger)?;
    let results = results(source, &lines.all, &ledger, pricers);
    let terms: Vec<Term> =
        terms(&result.quantity, &ledger).map(|call| term(call, pricers)).collect();
    let mut notes = extrapolations(calls(&result.quantity, &ledger).map(|(priced, ..)| priced));
    notes.extend(fall(&result.quantity, &ledger, pricers));
    add_notes(&result.quantity, &ledger, pricers, &mut notes);

    let time = |value| (total.unit == Unit::Time).then_some(value);
    Ok(Estimate {
        ns: time(total.value),
        low_ns: time(total.low),
        high_ns: time(total.high),
        basis: total.basis,
        amount: total,
        line: result.name.to_owned(),
        on: pricers.listed(result.priced_on),
        terms,
        results,
        warnings: messages(&notes),
        notes,
        configuration: pricer.id.clone(),
        method: pricer.method,
        dataset: pricer.store.index.version.clone(),
    })
}

fn term((priced, step, count): (Priced, Option<&str>, f64), pricers: &Pricers) -> Term {
    let (operation, data) = (priced.series.operation, &priced.series.data);
    Term {
        operation: operation.id.clone(),
        size: (operation.growth != Growth::Plain).then_some(priced.size),
        arguments: operation.parameters.as_ref().map(|all| priced.arguments[..all.len()].to_vec()),
        count,
        ns: count * priced.ns,
        each_ns: priced.ns,
        basis: priced.basis,
        beyond: (priced.beyond > 1.0).then_some(priced.beyond),
        step: step.map(|name| name.replace('_', " ")),
        on: (priced.pricer > 0).then(|| pricers.get(priced.pricer).priced_on()),
        threads: data.threads,
        library_version: data.library_version.clone(),
        date: data.date.clone(),
        kind: data.kind,
        source: data.source.clone(),
    }
}

/// Of the calls that are cheaper than a smaller one, that which saves the most by it.
fn fall<'a>(quantity: &Quantity, ledger: &Ledger<'a>, pricers: &Pricers<'a>) -> Option<Note> {
    let all = || terms(quantity, ledger).map(|(priced, _, count)| (priced, count.abs()));
    let total: f64 = all().map(|(priced, count)| count * priced.ns).sum();
    let notable = if all().count() == 1 { 0.0 } else { NOTABLE_FALL * total };
    let falls = all().filter_map(|(priced, count)| {
        let dearer = pricers.get(priced.pricer).dearer_below(priced)?;
        Some((priced, dearer, count * (dearer.ns - priced.ns)))
    });
    let (priced, dearer, _) =
        falls.filter(|fall| fall.2 > notable).reduce(|a, b| if b.2 > a.2 { b } else { a })?;
    let (id, percent) =
        (&priced.series.operation.id, (100.0 * (dearer.ns / priced.ns - 1.0)).ceil());
    let message = format!(
        "The time falls here: {id}({}) takes {percent}% longer than {id}({}). The library changes its method or its threads between them, or the measurements are noisy.",
        size_text(dearer.size),
        size_text(priced.size)
    );
    Some(Note { kind: NoteKind::Falls, message })
}

/// Of the calls that were measured faster on fewer threads, that which would save the most by it.
fn fewer_threads<'a>(
    quantity: &Quantity,
    ledger: &Ledger<'a>,
    pricers: &Pricers<'a>,
) -> Option<Note> {
    let total: f64 = terms(quantity, ledger).map(|(call, _, count)| count.abs() * call.ns).sum();
    let savings = terms(quantity, ledger).filter_map(|(call, _, count)| {
        let faster = pricers.get(call.pricer).on_fewer_threads(call)?;
        Some((call, faster, count.abs() * (call.ns - faster.ns)))
    });
    let (call, faster, _) = savings
        .filter(|one| one.2 > NOTABLE_SAVING * total)
        .reduce(|a, b| if b.2 > a.2 { b } else { a })?;
    let (id, threads) = (&call.series.operation.id, faster.series.data.threads?);
    let message = format!(
        "{id}({}) took {}% less time with the threads limited to {threads}. Set that limit to price it so.",
        size_text(call.size),
        (100.0 * (1.0 - faster.ns / call.ns)).round()
    );
    Some(Note { kind: NoteKind::FewerThreads, message })
}

/// For each operation, how far its furthest call is beyond the data.
fn extrapolations<'a>(calls: impl Iterator<Item = Priced<'a>>) -> Vec<Note> {
    let mut furthest: Vec<Priced> = Vec::new();
    for call in calls.filter(|call| call.beyond > 1.0) {
        match furthest.iter_mut().find(|known| std::ptr::eq(known.series, call.series)) {
            Some(known) if known.beyond < call.beyond => *known = call,
            Some(_) => {}
            None => furthest.push(call),
        }
    }
    let describe = |Priced { series, size, beyond, .. }: Priced| {
        let sizes = &series.data.sizes;
        let (side, edge) = match size < sizes[0] {
            true => ("below the smallest", sizes[0]),
            false => ("beyond the largest", sizes[sizes.len() - 1]),
        };
        let (id, factor) = (&series.operation.id, (beyond * 100.0).round() / 100.0);
        let message = format!(
            "{id}({}) is extrapolated, {factor}× {side} measured size, {}.",
            size_text(size),
            size_text(edge)
        );
        Note { kind: NoteKind::Extrapolated, message }
    };
    furthest.into_iter().map(describe).collect()
}

fn size_text(size: f64) -> String {
    let size = size as u64;
    if size >= 256 && size.is_power_of_two() {
        format!("2^{}", size.ilog2())
    } else {
        size.to_string()
    }
}
