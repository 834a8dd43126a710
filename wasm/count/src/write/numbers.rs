//! Numbers, as a paper has them.

/// A coefficient with a larger denominator is written as a decimal.
const LARGEST_DENOMINATOR: u32 = 1024;
/// Smaller powers of two are as easy to read in digits.
const SMALLEST_POWER: f64 = 65_536.0;

fn is_nearly_whole(value: f64) -> bool {
    value.round() != 0.0 && (value - value.round()).abs() <= 1e-13 * value
}

/// A positive number as a numerator and a whole denominator, which is 1 where a decimal is clearer.
pub fn fraction(value: f64) -> (f64, f64) {
    if value < 1.0 && is_nearly_whole(1.0 / value) {
        return (1.0, (1.0 / value).round());
    }
    let is_clear = |&below: &u32| below.is_power_of_two() || !is_nearly_whole(value * 1000.0);
    let least = (1..=LARGEST_DENOMINATOR).find(|&below| is_nearly_whole(value * f64::from(below)));
    least
        .filter(is_clear)
        .map_or((value, 1.0), |below| ((value * f64::from(below)).round(), below.into()))
}

/// A number that is not negative. Text has the digits that it needs to be priced again.
pub fn number(value: f64, is_latex: bool) -> String {
    if value >= SMALLEST_POWER && value.log2().round().exp2() == value {
        let bits = value.log2().round();
        return if is_latex { format!("2^{{{bits}}}") } else { format!("2^{bits}") };
    }
    if value.fract() == 0.0 {
        return value.to_string();
    }
    let digits = if is_latex { 4.0 } else { 10.0 };
    let decimals = (digits - 1.0 - value.log10().floor()).max(1.0) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}
