//! Polynomials in one of the two notations.

use std::cell::OnceCell;

use zkgauge_schema::estimate::Unit;

use super::{
    layout::{groups, ordered_terms},
    names,
    numbers::{fraction, number},
};
use crate::algebra::{Atom, Call, Comparison, Function, Monomial, Polynomial, Real};

/// The largest first. A fixed time is written in the largest of which it has at least one.
const TIMES: [(f64, &str, &str); 4] = [
    (1e9, "sec", "\\mathrm{s}"),
    (1e6, "ms", "\\mathrm{ms}"),
    (1e3, "us", "\\mu\\mathrm{s}"),
    (1.0, "ns", "\\mathrm{ns}"),
];
/// A line cannot break between brackets that stretch, so longer LaTeX gets brackets of a fixed size.
const LONGEST_STRETCHED: usize = 70;

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub is_latex: bool,
    pub variables: &'a [String],
    pub abbreviations: &'a [(Atom, String)],
    /// Whether each call says where `on` has moved it.
    pub labels_calls: bool,
}

/// A term without its sign, and whether that is a minus.
type Signed = (bool, String);

fn signed_sum(terms: Vec<Signed>) -> String {
    let mut sum = String::new();
    for (is_negative, term) in terms {
        sum += match (sum.is_empty(), is_negative) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        sum += &term;
    }
    if sum.is_empty() { "0".into() } else { sum }
}

/// Turns 4 · 2^i into 2^(i + 2), above the line for a positive sign and below it for a negative one.
fn absorb(monomial: &mut Monomial, number: &mut f64, sign: f64) {
    let bits = number.log2().round();
    for (atom, exponent) in monomial.iter_mut().filter(|(_, exponent)| exponent.0 * sign > 0.0) {
        if let Atom::Power(base, own) = atom
            && base.constant() == Some(2.0)
            && bits.exp2() == *number
        {
            *own = own.scaled(exponent.0.abs()).shifted(bits);
            (*exponent, *number) = (Real(sign), 1.0);
            return;
        }
    }
}

impl Writer<'_> {
    fn either<'a>(&self, text: &'a str, latex: &'a str) -> &'a str {
        if self.is_latex { latex } else { text }
    }

    pub fn polynomial(&self, value: &Polynomial) -> String {
        signed_sum(self.terms(value))
    }

    /// A whole line. If `on` has moved all its calls to one configuration, that is named once.
    pub fn line(&self, value: &Polynomial) -> String {
        let first = OnceCell::new();
        let differs = |atom: &Atom| matches!(atom, Atom::Call(call) if *first.get_or_init(|| call.place.clone()) != call.place);
        let is_mixed = value.has(&differs);
        let Some(place) = first.get().filter(|place| !is_mixed && !place.is_empty()) else {
            return self.polynomial(value);
        };
        let (bare, label) =
            (Self { labels_calls: false, ..*self }.polynomial(value), self.label(place));
        if self.is_latex {
            format!("{bare}\\textrm{{ on {label}}}")
        } else {
            format!("on({bare}, {label})")
        }
    }

    fn label(&self, place: &[(&str, String)]) -> String {
        let part = |(key, value): &(&str, String)| match *key {
            _ if !self.is_latex => format!("{key} = {value}"),
            "threads" => format!("threads = {value}"),
            _ => names::as_text(value),
        };
        place.iter().map(part).collect::<Vec<_>>().join(", ")
    }

    pub fn comparison(&self, Comparison { left, accepts, right }: &Comparison) -> String {
        let sign = match accepts {
            [true, false, false] => "<",
            [true, true, false] => self.either("<=", "\\le"),
            [false, false, true] => ">",
            [false, true, true] => self.either(">=", "\\ge"),
            [false, true, false] => self.either("==", "="),
            _ => self.either("!=", "\\ne"),
        };
        format!("{} {sign} {}", self.polynomial(left), self.polynomial(right))
    }

    pub fn definition(&self, atom: &Atom) -> String {
        format!("{} = {}", self.atom(atom), self.in_full(atom))
    }

    fn terms(&self, value: &Polynomial) -> Vec<Signed> {
        let mut terms = Vec::new();
        for (count, costs) in groups(value) {
            match costs.is_empty() {
                true => terms.extend(self.plain_terms(&count)),
                false => terms.push(self.counted(count, &costs)),
            }
        }
        terms
    }

    fn plain_terms(&self, value: &Polynomial) -> Vec<Signed> {
        let term = |(monomial, coefficient): (_, f64)| {
            (coefficient < 0.0, self.term(monomial, coefficient.abs()).0)
        };
        ordered_terms(value).into_iter().map(term).collect()
    }

    /// `(2n + 1) MSM(n)`, or `32n bytes`.
    fn counted(&self, count: Polynomial, costs: &Monomial) -> Signed {
        let is_negative = count.terms().all(|(_, coefficient)| coefficient < 0.0);
        let mut count = count.scaled(if is_negative { -1.0 } else { 1.0 });
        let (mut above, mut below) = self.factors(costs);
        let is_unit = matches!(costs[0].0, Atom::Unit(_));
        if let [(Atom::Unit(Unit::Time), Real(1.0))] = costs[..] {
            let least = count.terms().map(|(_, value)| value.abs()).fold(f64::INFINITY, f64::min);
            let (ns, text, latex) =
                TIMES.into_iter().find(|(ns, ..)| least >= *ns).unwrap_or(TIMES[3]);
            (count, above) = (count.divided(ns), vec![self.either(text, latex).into()]);
        } else if !self.is_latex && (costs.len() > 1 || !below.is_empty()) {
            // A unit is read only after a number.
            let with_number = |(atom, exponent): &(Atom, Real)| match atom {
                Atom::Unit(_) => self.raised(format!("(1 {})", self.atom(atom)), exponent.0.abs()),
                _ => self.factor(atom, exponent.0.abs()),
            };
            let side = |sign: f64| {
                costs.iter().filter(|(_, own)| own.0 * sign > 0.0).map(with_number).collect()
            };
            (above, below) = (side(1.0), side(-1.0));
        }
        match count.only_term() {
            Some((monomial, 1.0)) if monomial.is_empty() && !is_unit => {}
            Some((monomial, coefficient)) => match self.term(monomial, coefficient) {
                (term, true) if !self.is_latex => above.insert(0, self.bracketed(&term)),
                (term, _) => above.insert(0, term),
            },
            None => above.insert(0, self.bracketed(&signed_sum(self.plain_terms(&count)))),
        }
        (is_negative, self.quotient(&above, &below))
    }

    /// A product with a positive coefficient, and whether it is a fraction.
    fn term(&self, monomial: &Monomial, coefficient: f64) -> (String, bool) {
        let (mut numerator, mut denominator) = fraction(coefficient);
        let mut monomial = monomial.clone();
        absorb(&mut monomial, &mut numerator, 1.0);
        absorb(&mut monomial, &mut denominator, -1.0);
        let (mut above, mut below) = self.factors(&monomial);
        for (side, value) in [(&mut above, numerator), (&mut below, denominator)] {
            let digits = number(value, self.is_latex);
            match side.first_mut() {
                _ if value == 1.0 => {}
                // A number stands directly before a letter, as in 2n.
                Some(letter) if is_letter(letter) && !digits.contains('^') => {
                    letter.insert_str(0, &digits)
                }
                _ => side.insert(0, digits),
            }
        }
        (self.quotient(&above, &below), !below.is_empty())
    }

    /// The factors above the line, and those below it.
    fn factors(&self, monomial: &Monomial) -> (Vec<String>, Vec<String>) {
        let side = |sign: f64| {
            let own = monomial.iter().filter(|(_, exponent)| exponent.0 * sign > 0.0);
            own.map(|(atom, exponent)| self.factor(atom, exponent.0.abs())).collect()
        };
        (side(1.0), side(-1.0))
    }

    fn quotient(&self, above: &[String], below: &[String]) -> String {
        let (top, bottom) = (self.product(above), self.product(below));
        let is_one_factor = below.len() == 1
            && (!bottom.starts_with(|c: char| c.is_ascii_digit())
                || !bottom.contains(char::is_alphabetic)
                || bottom.starts_with("2^"));
        match below {
            [] => top,
            _ if self.is_latex => format!("\\frac{{{top}}}{{{bottom}}}"),
            _ if is_one_factor => format!("{top}/{bottom}"),
            _ => format!("{top}/({bottom})"),
        }
    }

    fn product(&self, factors: &[String]) -> String {
        let Some((first, others)) = factors.split_first() else { return "1".into() };
        others.iter().fold(first.clone(), |product, factor| {
            // Two numbers cannot stand side by side, and a name before a bracket would be a call.
            let needs_sign = factor.starts_with(|c: char| c.is_ascii_digit())
                || !self.is_latex && factor.starts_with('(') && !product.ends_with(')');
            let between =
                if needs_sign { self.either(" * ", " \\cdot ") } else { self.either(" ", "\\,") };
            product + between + factor
        })
    }

    fn bracketed(&self, inner: &str) -> String {
        let is_tall = inner.contains("\\frac") || inner.contains("\\sum");
        match (self.is_latex, inner.len() > LONGEST_STRETCHED, is_tall) {
            (true, true, _) => format!("\\bigl({inner}\\bigr)"),
            (true, false, true) => format!("\\left({inner}\\right)"),
            _ => format!("({inner})"),
        }
    }

    /// An atom under a positive exponent.
    fn factor(&self, atom: &Atom, exponent: f64) -> String {
        match atom {
            Atom::Power(base, own) if base.constant().is_some_and(|base| base > 0.0) => {
                self.in_full(&Atom::Power(base.clone(), own.scaled(exponent)))
            }
            _ if exponent == 1.0 => self.atom(atom),
            _ if exponent == 0.5 => {
                let inner = match atom {
                    Atom::Bracket(inner) => self.polynomial(inner),
                    _ => self.atom(atom),
                };
                if self.is_latex { format!("\\sqrt{{{inner}}}") } else { format!("sqrt({inner})") }
            }
            Atom::Bracket(_) => self.raised(self.atom(atom), exponent),
            _ => self.raised(self.operand(&atom.clone().into()), exponent),
        }
    }

    fn raised(&self, base: String, exponent: f64) -> String {
        if exponent == 1.0 { base } else { self.power(&base, &Polynomial::number(exponent)) }
    }

    fn power(&self, base: &str, exponent: &Polynomial) -> String {
        match self.is_latex {
            true => format!("{base}^{{{}}}", self.polynomial(exponent)),
            false => format!("{base}^{}", self.operand(exponent)),
        }
    }

    /// Whether it is written as one name or one number.
    fn is_simple(&self, value: &Polynomial) -> bool {
        match value.only_atom() {
            Some(Atom::Variable(_) | Atom::Index(_)) => true,
            Some(atom) => self.abbreviations.iter().any(|(known, _)| known == atom),
            None => {
                value.constant().is_some()
                    && self.polynomial(value).chars().all(|c| c.is_ascii_digit() || c == '.')
            }
        }
    }

    /// In brackets, unless it is simple.
    fn operand(&self, value: &Polynomial) -> String {
        let written = self.polynomial(value);
        if self.is_simple(value) { written } else { self.bracketed(&written) }
    }

    fn atom(&self, atom: &Atom) -> String {
        match self.abbreviations.iter().find(|(known, _)| known == atom) {
            Some((_, name)) => names::variable(name, self.is_latex),
            None => self.in_full(atom),
        }
    }

    fn in_full(&self, atom: &Atom) -> String {
        match atom {
            Atom::Bracket(inner) => self.bracketed(&self.polynomial(inner)),
            Atom::Variable(variable) => names::variable(&variable.name, self.is_latex),
            Atom::Index(level) => self.index(*level),
            Atom::Power(base, exponent) => self.power(&self.operand(base), exponent),
            Atom::Function(function, arguments) => self.function(*function, arguments),
            Atom::If(condition, branches) => {
                let (condition, [yes, no]) = (
                    self.comparison(condition),
                    branches.each_ref().map(|one| self.polynomial(one)),
                );
                let [when, then, otherwise] =
                    ["if ", " then ", " else "].map(|word| names::words(word, self.is_latex));
                self.bracketed(&format!("{when}{condition}{then}{yes}{otherwise}{no}"))
            }
            Atom::Sum(level, parts) => self.sum(*level, parts),
            Atom::Call(call) => self.call(call),
            Atom::Unit(unit) => match unit {
                Unit::Time => self.either("ns", "\\mathrm{ns}"),
                Unit::Bytes if self.variables.contains(&"bytes".into()) => {
                    self.either("B", "\\mathrm{B}")
                }
                Unit::Bytes => self.either("bytes", "\\mathrm{bytes}"),
                Unit::Gas => self.either("gas", "\\mathrm{gas}"),
                Unit::Money | Unit::Count => self.either("usd", "\\mathrm{USD}"),
            }
            .into(),
        }
    }

    /// The first letters that the formula's variables leave free.
    fn index(&self, level: usize) -> String {
        let all = ["i", "j", "l"]
            .into_iter()
            .map(String::from)
            .chain((1..).map(|number| format!("i_{number}")));
        let name = all.filter(|name| !self.variables.contains(name)).nth(level).unwrap_or_default();
        names::variable(&name, self.is_latex)
    }

    fn arguments(&self, arguments: &[Polynomial]) -> String {
        let all: Vec<_> = arguments.iter().map(|argument| self.polynomial(argument)).collect();
        self.bracketed(&all.join(", "))
    }

    fn function(&self, function: Function, arguments: &[Polynomial]) -> String {
        let (text, latex) = match function {
            Function::NextPow2 => ("next_pow2", "2^{\\lceil \\log_2 # \\rceil}"),
            Function::Log2 => ("log2", "\\log_2 #"),
            Function::Ceil => ("ceil", "\\left\\lceil # \\right\\rceil"),
            Function::Floor => ("floor", "\\left\\lfloor # \\right\\rfloor"),
            Function::Abs => ("abs", "\\left| # \\right|"),
            Function::Min => ("min", "\\min#"),
            Function::Max => ("max", "\\max#"),
            Function::Cost => ("cost", "\\mathrm{cost}#"),
        };
        let inner = match function {
            _ if !self.is_latex => return format!("{text}{}", self.arguments(arguments)),
            Function::NextPow2 | Function::Log2 => self.operand(&arguments[0]),
            Function::Ceil | Function::Floor | Function::Abs => self.polynomial(&arguments[0]),
            Function::Min | Function::Max | Function::Cost => self.arguments(arguments),
        };
        latex.replace('#', &inner)
    }

    fn sum(&self, level: usize, [from, to, term]: &[Polynomial; 3]) -> String {
        let (index, from, to) = (self.index(level), self.polynomial(from), self.polynomial(to));
        let terms = self.terms(term);
        let is_bare = matches!(terms[..], [(false, _)]) && term.has(&Atom::is_cost);
        let term = signed_sum(terms);
        match (self.is_latex, is_bare) {
            (false, _) => format!("sum({index}, {from}, {to}, {term})"),
            (true, true) => format!("\\sum_{{{index}={from}}}^{{{to}}} {term}"),
            (true, false) => format!("\\sum_{{{index}={from}}}^{{{to}}} {}", self.bracketed(&term)),
        }
    }

    fn call(&self, Call { operation, arguments, place }: &Call) -> String {
        let mut name = names::operation(operation, self.is_latex);
        if self.variables.contains(&name) && arguments.is_empty() {
            // A variable hides the operation of the same name, unless that is called.
            name += "(1)";
        }
        let arguments =
            if arguments.is_empty() { String::new() } else { self.arguments(arguments) };
        match (place.is_empty() || !self.labels_calls, self.is_latex) {
            (true, _) => name + &arguments,
            (false, true) => format!("{name}^{{\\textrm{{{}}}}}{arguments}", self.label(place)),
            (false, false) => format!("on({name}{arguments}, {})", self.label(place)),
        }
    }
}

/// One letter, with any exponent. After a digit, `e` could be read as part of the number.
fn is_letter(factor: &str) -> bool {
    let mut letters = factor.chars();
    letters.next().is_some_and(|c| c.is_alphabetic() && !"eE".contains(c))
        && letters.next().is_none_or(|c| c == '^')
}
