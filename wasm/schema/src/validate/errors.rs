//! The rules that several kinds of document share.

use std::collections::BTreeSet;

use crate::{
    catalog,
    circuit::{Circuit, Shares, Witness},
    record::Machine,
};

const MAX_NAME_LENGTH: usize = 100;
const MAX_LOG2_ROWS: i32 = 40;
/// Shares that are given to two places may miss 1 by this much.
const ROUNDING: f64 = 0.0151;

/// Errors, each prefixed with its place in the document.
#[derive(Default)]
pub struct Errors(pub Vec<String>);

impl Errors {
    pub fn require(&mut self, holds: bool, place: &str, rule: &str) {
        if !holds {
            self.0.push(format!("{place}: {rule}"));
        }
    }

    pub fn name(&mut self, place: &str, name: &str) {
        let is_plain = !name.trim().is_empty() && !name.contains(char::is_control);
        let rule = format!("a name is one line of 1 to {MAX_NAME_LENGTH} characters");
        self.require(is_plain && name.chars().count() <= MAX_NAME_LENGTH, place, &rule);
    }

    pub fn positive(&mut self, place: &str, values: &[(&str, Option<f64>)]) {
        for (field, value) in values {
            let rule = "must be above 0; leave out what is unknown";
            self.require(value.is_none_or(|v| v > 0.0), &format!("{place}.{field}"), rule);
        }
    }

    pub fn distinct<T: Ord>(&mut self, place: &str, keys: impl Iterator<Item = T>, rule: &str) {
        let mut seen = BTreeSet::new();
        for (index, key) in keys.enumerate() {
            self.require(seen.insert(key), &format!("{place}[{index}]"), rule);
        }
    }

    /// A known thing must go by its id, or it would become a second thing.
    pub fn canonical(&mut self, place: &str, name: &str, id: Option<&String>) {
        self.name(place, name);
        if let Some(id) = id {
            self.require(id == name, place, &format!("write `{id}` for `{name}`"));
        }
    }

    pub fn machine(&mut self, place: &str, machine: &Machine) {
        self.name(&format!("{place}.id"), &machine.id);
        if let Some(label) = &machine.label {
            self.name(&format!("{place}.label"), label);
        }
        if let Some(device) = &machine.device {
            self.name(&format!("{place}.device"), device);
        }
        let cores = machine.cores.map(f64::from);
        self.positive(place, &[("cores", cores), ("memory_bytes", machine.memory_bytes)]);
    }

    pub fn curve(&mut self, place: &str, name: &str) {
        self.canonical(place, name, catalog::curve(name).map(|curve| &curve.id));
    }

    pub fn web_address(&mut self, place: &str, url: Option<&String>) {
        let is_web = |url: &String| url.starts_with("https://") || url.starts_with("http://");
        self.require(url.is_none_or(is_web), place, "must be a web address");
    }

    fn witness(&mut self, place: &str, witness: &Option<Witness>) {
        if let &Some(Witness::Shares(Shares { zero, small, full })) = witness {
            let holds =
                zero.min(small).min(full) >= 0.0 && (zero + small + full - 1.0).abs() < ROUNDING;
            self.require(
                holds,
                &format!("{place}.witness"),
                "shares are from 0 to 1, and add up to 1",
            );
        }
    }

    pub fn circuit(&mut self, place: &str, circuit: &Circuit) {
        let mut count = |field: &str, least: u32, value: Option<f64>| {
            let range = f64::from(least)..=2f64.powi(MAX_LOG2_ROWS);
            let holds = value.is_none_or(|value| value.fract() == 0.0 && range.contains(&value));
            let rule = format!("a whole number from {least} to 2^{MAX_LOG2_ROWS}");
            self.require(holds, &format!("{place}.{field}"), &rule);
        };
        match circuit {
            Circuit::R1cs(r1cs) => {
                count("constraints", 1, Some(r1cs.constraints));
                count("wires", 1, r1cs.wires);
                count("a_wires", 1, r1cs.a_wires);
                count("b_wires", 1, r1cs.b_wires);
                count("public", 0, r1cs.public);
                count("coefficients", 1, r1cs.coefficients);
                count("gates", 1, r1cs.gates);
                self.witness(place, &r1cs.witness);
            }
            Circuit::Gates(gates) => {
                count("gates", 1, Some(gates.gates));
                count("additions", 0, gates.additions);
                count("public", 0, gates.public);
                self.witness(place, &gates.witness);
            }
            Circuit::Plonkish(table) => {
                count("columns", 1, Some(table.columns.into()));
                count("degree", 3, Some(table.degree.into()));
                count("public", 0, table.public);
                count("used_rows", 1, table.used_rows);
                self.witness(place, &table.witness);
                let fits = table.used_rows.is_none_or(|rows| rows.log2() <= table.k.into());
                self.require(fits, &format!("{place}.used_rows"), "the table has only 2^k rows");
                let rule = format!("the base-2 logarithm of the rows, from 1 to {MAX_LOG2_ROWS}");
                let holds = (1..=MAX_LOG2_ROWS as u32).contains(&table.k);
                self.require(holds, &format!("{place}.k"), &rule);
            }
            Circuit::Air(air) => {
                count("rows", 1, Some(air.rows));
                count("columns", 1, Some(air.columns.into()));
                for (field, least, value) in [
                    ("degree", 1, air.degree),
                    ("blowup", 2, air.blowup),
                    ("queries", 1, air.queries),
                    ("folding", 2, air.folding),
                    ("extension", 1, air.extension),
                ] {
                    count(field, least, value.map(f64::from));
                }
                let is_word =
                    |hash: &String| hash.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                let rule = "a word, such as blake3";
                self.require(air.hash.iter().all(is_word), &format!("{place}.hash"), rule);
            }
        }
    }
}

pub fn is_date(text: &str) -> bool {
    let parts: Vec<_> = text.split('-').map(|part| (part.len(), part.parse::<u32>())).collect();
    let [(4, Ok(year)), (2, Ok(month @ 1..=12)), (2, Ok(day))] = parts[..] else { return false };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=days).contains(&day)
}

/// Only one spelling is allowed, so that timestamps can be ordered as text.
pub fn is_timestamp(text: &str) -> bool {
    let Some((date, time)) = text.split_once('T') else { return false };
    let pattern: String = time.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    is_date(date)
        && pattern == "00:00:00.000Z"
        && time.split(':').zip(["24", "60", "60"]).all(|(part, limit)| part < limit)
}
