//! The words for units.

use zkgauge_schema::estimate::Unit;

pub const HOUR_NS: f64 = 3.6e12;

/// Spellings, and the amount in the base unit.
const UNITS: [(&[&str], f64, Unit); 15] = [
    (&["ns"], 1.0, Unit::Time),
    (&["us", "µs", "μs"], 1e3, Unit::Time),
    (&["ms"], 1e6, Unit::Time),
    (&["s", "sec", "second", "seconds"], 1e9, Unit::Time),
    (&["min", "minute", "minutes"], 6e10, Unit::Time),
    (&["h", "hour", "hours"], HOUR_NS, Unit::Time),
    (&["B", "byte", "bytes"], 1.0, Unit::Bytes),
    (&["kB"], 1e3, Unit::Bytes),
    (&["MB"], 1e6, Unit::Bytes),
    (&["GB"], 1e9, Unit::Bytes),
    (&["KiB"], 1024.0, Unit::Bytes),
    (&["MiB"], 1048576.0, Unit::Bytes),
    (&["GiB"], 1073741824.0, Unit::Bytes),
    (&["gas"], 1.0, Unit::Gas),
    (&["usd", "$"], 1.0, Unit::Money),
];

/// What one of a unit is in its base unit.
pub fn unit(word: &str) -> Option<(f64, Unit)> {
    // One letter keeps its case: `2b` and `2H` are likelier to be variables.
    let matches = |spelling: &&str| {
        *spelling == word || word.len() > 1 && spelling.eq_ignore_ascii_case(word)
    };
    UNITS
        .iter()
        .find(|(spellings, ..)| spellings.iter().any(matches))
        .map(|&(_, amount, unit)| (amount, unit))
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}
