//! The random circuits really have each feature that they are meant to test.

use std::collections::HashSet;

use halo2_axiom::{
    halo2curves::{
        bn256::Fr,
        ff::{Field, PrimeField},
    },
    plonk::{Any, Assigned, Expression},
};
use rand_chacha::ChaCha20Rng;

use super::{
    blinding::permutation_products,
    case::{CASES, Case, seeds},
    random::{Fault, Phasing, Statement, parts},
};

/// Each feature's name, and whether one case has it.
#[derive(Default)]
struct Features(Vec<(String, bool)>);

impl Features {
    fn note(&mut self, name: impl Into<String>, is_present: bool) {
        self.0.push((name.into(), is_present));
    }
}

pub fn every_feature_is_drawn(rng: &mut ChaCha20Rng) {
    let (mut features, mut with_faults) = (Features::default(), 0);
    for case in seeds(rng).into_iter().map(Case::draw) {
        columns(&case.statement, &mut features);
        expressions(&case.statement, &mut features);
        rules(&case, &mut features);
        copies(&case.statement, &mut features);
        values(&case, &mut features);
        proving(&case, &mut features);
        with_faults += usize::from(case.faulty.is_some());
    }
    let names = features.0.iter().map(|(name, _)| name);
    let present = features.0.iter().filter(|(_, is_present)| *is_present).map(|(name, _)| name);
    let missing = &names.collect::<HashSet<_>>() - &present.collect();
    assert!(missing.is_empty(), "no case has {missing:?}");
    // A circuit with no constraint on its witness has no wrong one.
    assert!(with_faults > CASES * 9 / 10, "only {with_faults} cases have a wrong witness");
}

fn columns(Statement { system, design, k, phasing, .. }: &Statement, features: &mut Features) {
    for size in [3, 4, 5, 6, 7, 8, 10, 11, 12] {
        features.note(format!("k = {size}"), *k == size);
    }
    for (kind, count) in [
        ("advice columns", system.num_advice_columns()),
        ("fixed columns", system.num_fixed_columns() + system.num_selectors()),
        ("instance columns", system.num_instance_columns()),
        ("gates", system.gates().len()),
        ("lookups", system.lookups().len()),
        ("permutation products", permutation_products(system)),
        ("challenges", system.num_challenges()),
    ] {
        features.note(format!("no {kind}"), count == 0);
        features.note(format!("one of the {kind}"), count == 1);
        features.note(format!("three or more {kind}"), count >= 3);
    }
    for phases in 1..=3 {
        let has_challenges = (0..phases).all(|phase| system.challenge_phase().contains(&phase));
        for way in [Phasing::Never, Phasing::BetweenPhases, Phasing::AfterEachPhase] {
            let is_present = design.phases == phases && has_challenges && *phasing == way;
            features.note(format!("{phases} phases with challenges, ended {way:?}"), is_present);
        }
    }
}

/// Only the gates that are on in some row count, since the others hold whatever a prover computes.
fn expressions(statement: &Statement, features: &mut Features) {
    use Expression::*;
    let is_off = |part: &&Expression<Fr>| match part {
        Selector(selector) => !statement.cells.selectors[selector.index()].contains(&true),
        _ => false,
    };
    let all = statement.system.gates().iter().flat_map(|gate| gate.polynomials());
    let gates: Vec<_> = all.filter(|gate| !parts(gate).iter().any(is_off)).collect();
    for degree in 1..=9 {
        let is_present = gates.iter().any(|gate| gate.degree() == degree);
        features.note(format!("a gate of degree {degree}"), is_present);
    }
    let all: Vec<_> = gates.iter().copied().flat_map(parts).collect();
    let mut any = |name, test: fn(&Expression<Fr>) -> bool| {
        features.note(name, all.iter().any(|part| test(part)));
    };
    any("a constant", |part| matches!(part, Constant(_)));
    any("a simple selector", |part| matches!(part, Selector(s) if s.is_simple()));
    any("a complex selector", |part| matches!(part, Selector(s) if !s.is_simple()));
    any("a challenge", |part| matches!(part, Challenge(_)));
    any("a negation", |part| matches!(part, Negated(_)));
    any("a sum", |part| matches!(part, Sum(..)));
    any("a scaled expression", |part| matches!(part, Scaled(..)));
    any("a square", |part| matches!(part, Product(a, b) if a.identifier() == b.identifier()));
    let products = |gate: &&Expression<Fr>| -> HashSet<_> {
        let own = parts(gate).into_iter().filter(|part| matches!(part, Product(..)));
        own.filter(|part| part.degree() > 1).map(Expression::identifier).collect()
    };
    let products: Vec<_> = gates.iter().map(products).collect();
    let is_shared = products.windows(2).any(|pair| !pair[0].is_disjoint(&pair[1]));
    features.note("a product that two gates share", is_shared);
    let queries = all.iter().filter_map(|part| match part {
        Advice(query) => Some(("advice", query.rotation().0)),
        Fixed(query) => Some(("fixed", query.rotation().0)),
        Instance(query) => Some(("instance", query.rotation().0)),
        _ => None,
    });
    let (queries, n): (HashSet<_>, i32) = (queries.collect(), 1 << statement.k);
    for kind in ["advice", "fixed", "instance"] {
        for (name, by) in [("0", 0), ("1", 1), ("-1", -1)] {
            features.note(format!("{kind} rotated by {name}"), queries.contains(&(kind, by)));
        }
        for (name, range) in [("forwards", n / 2..3 * n), ("backwards", -3 * n..1 - n / 2)] {
            let is_present = queries.iter().any(|(own, by)| *own == kind && range.contains(by));
            features.note(format!("{kind} rotated far {name}"), is_present);
        }
    }
}

fn rules(Case { statement, compresses_selectors, .. }: &Case, features: &mut Features) {
    let live = statement.design.rules.iter().filter(|rule| statement.rows_of(rule).len() > 3);
    let lookups: Vec<_> = live.filter_map(|rule| Some((rule, rule.table.as_ref()?))).collect();
    for (call, is_any) in [("lookup", false), ("lookup_any", true)] {
        let own = || lookups.iter().filter(|(_, table)| table.columns.is_empty() == is_any);
        for width in 1..=3 {
            let is_present = own().any(|(rule, _)| rule.terms.len() == width);
            features.note(format!("{call} of {width} expressions"), is_present);
        }
        features.note(format!("{call} on every row"), own().any(|(r, _)| r.selector.is_none()));
        features.note(format!("{call} in a later phase"), own().any(|(rule, _)| rule.phase > 0));
    }
    let has_repeats = lookups.iter().any(|(rule, table)| {
        !table.columns.is_empty() && statement.rows_of(rule).len() > statement.table_length
    });
    features.note("more inputs than entries, so that some repeat", has_repeats);

    let (system, selectors) = (statement.system.clone(), statement.cells.selectors.clone());
    let count = selectors.len();
    let shares_columns = system.compress_selectors(selectors).1.len() < count;
    features.note("selectors that share a column", shares_columns && *compresses_selectors);
    features.note("selectors that could share a column", shares_columns && !compresses_selectors);
}

fn copies(statement: &Statement, features: &mut Features) {
    let kind = |column_type: &Any| match column_type {
        Any::Advice(_) => "advice",
        Any::Fixed => "fixed",
        Any::Instance => "instance",
    };
    let pairs = statement.copies.iter().map(|(a, b)| [a, b].map(|c| kind(c.column.column_type())));
    let pairs: HashSet<_> = pairs.collect();
    for from in ["advice", "fixed", "instance"] {
        for to in ["advice", "fixed", "instance"] {
            features.note(format!("a copy from {from} to {to}"), pairs.contains(&[from, to]));
        }
    }
    let groups = &statement.groups;
    features.note("a copy of a constant", groups.iter().any(|group| group.constant.is_some()));
    features.note("a long cycle of copies", groups.iter().any(|group| group.cells.len() > 4));
}

fn values(Case { statement, witnesses, .. }: &Case, features: &mut Features) {
    let free = statement.design.advice.first().map(|column| column.index());
    let values =
        free.map_or(&[][..], |index| &witnesses[0].cells.advice[index][..statement.usable_rows]);
    let edges = [Fr::ZERO, Fr::ONE, Fr::from(2), Fr::TWO_INV];
    for edge in edges.into_iter().flat_map(|edge| [edge, -edge]) {
        features.note(format!("the value {edge:?}"), values.contains(&edge));
    }
    let bits = |value: &Fr| value.to_repr().iter().map(|byte| byte.count_ones()).sum::<u32>();
    let is_large_power = |value: &Fr| bits(value) == 1 && *value > Fr::from(u64::MAX);
    features.note("a large power of two", values.iter().any(is_large_power));
    let runs: Vec<_> = values.chunk_by(Fr::eq).collect();
    features.note("runs of equal values", runs.iter().filter(|run| run.len() > 4).count() > 1);

    let forms: Vec<_> = values.iter().copied().map(statement.forms()).collect();
    for is_zero in [false, true] {
        let is_such =
            |form: &Assigned<Fr>| form.denominator().is_some_and(|d| (d == Fr::ZERO) == is_zero);
        let name = if is_zero { "a fraction over zero" } else { "a fraction" };
        features.note(name, forms.iter().any(is_such));
    }
    let lengths = &statement.instance_lengths;
    features.note("an empty instance column", lengths.contains(&0));
    features.note("a full instance column", lengths.contains(&statement.usable_rows));
}

fn proving(case: &Case, features: &mut Features) {
    for fault in [Fault::Gate, Fault::Lookup, Fault::Copy, Fault::Public] {
        let is_present = case.faulty.as_ref().is_some_and(|(own, _)| *own == fault);
        features.note(format!("the fault {fault:?}"), is_present);
    }
    for (name, is_present) in [
        ("several circuits", case.witnesses.len() > 1),
        ("Keccak", case.uses_keccak),
        ("keygen_pk2", case.makes_keys_at_once),
        ("a Prover", case.keeps_prover),
        ("many proofs by one Prover", case.is_repeated),
        ("a proof by stock", case.is_also_proved_by_stock),
    ] {
        features.note(format!("a case with {name}"), is_present);
        features.note(format!("a case without {name}"), !is_present);
    }
}
