//! Sigma protocols in Camenisch–Stadler notation, rewritten as calls of `data/protocols/sigma.zkg`.
//!
//! ```text
//! statement = "PoK" "{" [ "(" ] secret { "," secret } [ ")" ] ":" equation { "∧" equation } "}"
//! equation  = side "=" side [ ("in" | "∈") ("G1" | "G2" | "Gt") ]
//! side      = [ "-" ] term { ("+" | "-") term }       x*G, or a public point
//!           | power { ("*" | "/") power }             g^x, e(A, B)^x, or a public element
//! ```
//!
//! In each list, `…` between two items stands for the items with the indices between theirs.

use winnow::Parser;

use super::{
    ast::{Expr, ExprKind, Name, Operator},
    cursor::Cursor,
    lexer::{Token, decimal},
};
use crate::error::{Error, ErrorKind, Span};

/// Each keyword, and its recipes for one equation and for all the secrets. The first has a version
/// for each group.
const KEYWORDS: [(&str, &str, &str); 4] = [
    ("PoK", "sigma_commit", "sigma_respond"),
    ("PoK_prove", "sigma_commit", "sigma_respond"),
    ("PoK_verify", "sigma_check", ""),
    ("PoK_bytes", "", "sigma_proof_bytes"),
];

/// The parser of an index in braces, as in `x_{n-1}`. The caller has it, and imports this file.
type Atom = fn(&mut Cursor) -> Result<Expr, Error>;

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.iter().any(|(keyword, ..)| keyword.eq_ignore_ascii_case(name))
}

/// A name, and the index that it may end in: `x`, `x_1`, `x1`, `x_n`, `x_{n-1}`.
#[derive(Clone)]
struct Symbol {
    stem: String,
    index: Option<Expr>,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    G1,
    G2,
    Gt,
}

/// What decides an item's cost.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Secret,
    Term { has_secret: bool, is_pairing: bool },
    Equation(Group),
}

/// A secret, a term or an equation. Its symbols place it in a range.
struct Item {
    symbols: Vec<Symbol>,
    kind: Kind,
    /// The arguments of an equation's recipe.
    terms: Vec<Expr>,
}

/// The items that a list stands for: each kind, and how many there are of it.
type Counted = Vec<(Item, Expr)>;

/// What the statement's names have been used as so far.
struct Uses {
    atom: Atom,
    declared: Counted,
    /// The stems of the secrets that an equation has.
    used: Vec<String>,
    /// Each point, and its group.
    points: Vec<(Span, Group)>,
}

impl Uses {
    fn is_secret(&self, symbol: &Symbol) -> bool {
        let mut declared = self.declared.iter().map(|(item, _)| &item.symbols[0]);
        declared.any(|d| d.stem == symbol.stem && d.index.is_some() == symbol.index.is_some())
    }

    /// A point in two groups is a sign of an equation that lacks its `in G2`, and would cost too little.
    fn place(&mut self, point: Span, group: Group, source: &str) -> Result<(), Error> {
        let name = point.text(source);
        if self.points.iter().any(|(other, its)| *its != group && other.text(source) == name) {
            let message = "This point is in two groups. An equation is in G1 unless `in G2` or `in Gt` follows it.";
            return Err(sigma_error(message, point));
        }
        self.points.push((point, group));
        Ok(())
    }
}

pub fn statement(cursor: &mut Cursor, atom: Atom) -> Result<Expr, Error> {
    let keyword = cursor.name("`PoK`")?;
    let opened = cursor.advance();
    skip_newlines(cursor);
    let is_bracketed = cursor.take("(");
    let declared = list(cursor, &|c| c.take(","), &mut |cursor| {
        Ok(Item { symbols: vec![symbol(cursor, atom)?], kind: Kind::Secret, terms: Vec::new() })
    })?;
    if is_bracketed {
        cursor.expect(")", "`,` or `)` after a secret")?;
    }
    cursor.expect(":", "`:` between the secrets and the equations")?;
    let mut uses = Uses { atom, declared, used: Vec::new(), points: Vec::new() };
    let equations = list(cursor, &conjunction, &mut |cursor| equation(cursor, &mut uses))?;
    let span = keyword.span.to(cursor.close("{", opened)?);
    let mut all_declared = uses.declared.iter().map(|(item, _)| &item.symbols[0]);
    if let Some(unused) = all_declared.find(|secret| !uses.used.contains(&secret.stem)) {
        let name = unused.span.text(cursor.source);
        return Err(sigma_error(format!("The secret `{name}` is in no equation."), unused.span));
    }

    let (_, for_equation, for_secrets) = KEYWORDS
        .into_iter()
        .find(|(name, ..)| name.eq_ignore_ascii_case(&keyword.text))
        .expect("the caller saw a keyword");
    let mut costs = Vec::new();
    for (equation, count) in equations.into_iter().filter(|_| !for_equation.is_empty()) {
        let suffix = match equation.kind {
            Kind::Equation(Group::G2) => "_G2",
            Kind::Equation(Group::Gt) => "_Gt",
            _ => "",
        };
        let each = Expr::call(&[for_equation, suffix].concat(), equation.terms, span);
        costs.push(count.binary(Operator::Multiply, each));
    }
    if !for_secrets.is_empty() {
        let count = total(uses.declared.into_iter().map(|(_, count)| count), span);
        costs.push(Expr::call(for_secrets, vec![count], span));
    }
    Ok(total(costs.into_iter(), span))
}

fn sigma_error(message: impl Into<String>, span: Span) -> Error {
    ErrorKind::Sigma(message.into()).at(span)
}

fn total(mut terms: impl Iterator<Item = Expr>, span: Span) -> Expr {
    let first = terms.next().unwrap_or(Expr::number(0.0, span));
    Expr { span, ..Expr::chain(first, terms.map(|term| (Operator::Add, term)).collect()) }
}

fn skip_newlines(cursor: &mut Cursor) -> bool {
    let seen = *cursor.peek() == Token::Newline;
    cursor.position += usize::from(seen);
    seen
}

fn is_and(token: &Token) -> bool {
    matches!(token, Token::Name(word) if word.eq_ignore_ascii_case("and"))
}

fn conjunction(cursor: &mut Cursor) -> bool {
    let start = cursor.position;
    while matches!(cursor.peek(), Token::Newline | Token::Symbol("∧" | "," | ";"))
        || is_and(cursor.peek())
    {
        cursor.advance();
    }
    cursor.position > start && !cursor.sees("}")
}

fn list(
    cursor: &mut Cursor,
    separator: &dyn Fn(&mut Cursor) -> bool,
    item: &mut dyn FnMut(&mut Cursor) -> Result<Item, Error>,
) -> Result<Counted, Error> {
    let mut items = vec![(item(cursor)?, Expr::number(1.0, cursor.previous_span()))];
    while separator(cursor) || cursor.sees("…") {
        let (dots, is_range) = (cursor.span(), cursor.take("…"));
        if is_range {
            separator(cursor);
        }
        let next = item(cursor)?;
        let count = match is_range {
            true => further_items(&items[items.len() - 1].0, &next, dots, cursor.source)?,
            false => Expr::number(1.0, dots),
        };
        items.push((next, count));
    }
    Ok(items)
}

/// How many items follow `first`, up to and including `last`: the difference of their indices.
fn further_items(first: &Item, last: &Item, dots: Span, source: &str) -> Result<Expr, Error> {
    let differing = first.symbols.iter().zip(&last.symbols).find_map(|(a, b)| {
        let differs = a.stem == b.stem && a.span.text(source) != b.span.text(source);
        a.index.clone().zip(b.index.clone()).filter(|_| differs)
    });
    let message =
        "`…` stands between two items that differ in an index, as in x_1*G_1 + … + x_n*G_n.";
    let is_alike = match (first.kind, last.kind) {
        (Kind::Term { is_pairing: a, .. }, Kind::Term { is_pairing: b, .. }) => a == b,
        (a, b) => a == b,
    };
    let (from, to) = differing.filter(|_| is_alike).ok_or_else(|| sigma_error(message, dots))?;
    Ok(Expr::call("sigma_range", vec![from, to], dots))
}

fn symbol(cursor: &mut Cursor, atom: Atom) -> Result<Symbol, Error> {
    let Name { text, span, .. } = cursor.name("a secret or a point")?;
    let is_adjacent = cursor.span().start == span.end;
    if is_adjacent
        && (text.ends_with('_') && cursor.sees("{") || cursor.span().text(cursor.source) == "[")
    {
        let index = atom(cursor)?;
        let stem = text.trim_end_matches('_').to_owned();
        return Ok(Symbol { stem, span: span.to(index.span), index: Some(index) });
    }
    let numbered = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (stem, index) = text.split_once('_').unwrap_or(numbered);
    let index = match decimal.parse(index) {
        Ok(number) if !index.contains('_') => Some(Expr::number(number, span)),
        _ if index.is_empty() => None,
        _ => Some(Expr { kind: ExprKind::Name(Name::new(index, span)), span }),
    };
    Ok(Symbol { stem: stem.to_owned(), index, span })
}

/// A sign does not change the cost of a term.
fn equation(cursor: &mut Cursor, uses: &mut Uses) -> Result<Item, Error> {
    let start = cursor.span();
    let mut terms = side(cursor, uses)?;
    cursor.expect("=", "`=` in the equation")?;
    terms.extend(side(cursor, uses)?);
    let has = |test: &dyn Fn(Kind) -> bool| terms.iter().any(|(term, _)| test(term.kind));
    let has_pairing = has(&|kind| matches!(kind, Kind::Term { is_pairing: true, .. }));
    let group = group(cursor, has_pairing)?;
    let span = start.to(cursor.previous_span());
    if !has(&|kind| matches!(kind, Kind::Term { has_secret: true, .. })) {
        return Err(sigma_error(
            "This equation has none of the secrets that precede the `:`.",
            span,
        ));
    }
    let mut symbols = Vec::new();
    // The numbers of terms with a secret and of pairings with one, and then of those without.
    let mut counts = vec![Expr::number(0.0, span); 4];
    for (term, count) in terms {
        let Kind::Term { has_secret, is_pairing } = term.kind else { continue };
        // Among several public names, any could be a scalar.
        let mut public = term.symbols.iter().filter(|symbol| !uses.is_secret(symbol));
        if let (Some(point), None, false) = (public.next(), public.next(), is_pairing) {
            uses.place(point.span, group, cursor.source)?;
        }
        if !term.symbols.is_empty() {
            let total = &mut counts[2 * usize::from(!has_secret) + usize::from(is_pairing)];
            match &mut total.kind {
                ExprKind::Chain(_, rest) => rest.push((Operator::Add, count)),
                _ => *total = Expr { span, ..total.clone().binary(Operator::Add, count) },
            }
        }
        symbols.extend(term.symbols);
    }
    counts.truncate(if group == Group::Gt { 4 } else { 1 });
    Ok(Item { symbols, kind: Kind::Equation(group), terms: counts })
}

fn sees_in(cursor: &Cursor) -> bool {
    let is_word = matches!((cursor.peek(), cursor.ahead(1)), (Token::Name(word), Token::Name(_)) if word == "in");
    is_word || cursor.sees("∈")
}

/// The group that follows an equation, or else the one that it is in by default.
fn group(cursor: &mut Cursor, has_pairing: bool) -> Result<Group, Error> {
    if !sees_in(cursor) {
        return Ok(if has_pairing { Group::Gt } else { Group::G1 });
    }
    cursor.advance();
    let Name { text, span, .. } = cursor.name("a group")?;
    let index = text.strip_prefix("G").or(text.strip_prefix("𝔾")).unwrap_or_default();
    match (index.strip_prefix("_").unwrap_or(index), has_pairing) {
        ("1", false) => Ok(Group::G1),
        ("2", false) => Ok(Group::G2),
        ("t" | "T", _) => Ok(Group::Gt),
        _ => Err(sigma_error(
            "An equation is in G1, G2 or Gt, and one with a pairing is in Gt.",
            span,
        )),
    }
}

/// `e(`, at a distance ahead. `e[1]` is a name with an index.
fn is_pairing(cursor: &Cursor, distance: usize) -> bool {
    let text = |distance| cursor.at(cursor.position + distance).1.text(cursor.source);
    matches!(cursor.ahead(distance), Token::Name(name) if name == "e") && text(distance + 1) == "("
}

fn side(cursor: &mut Cursor, uses: &mut Uses) -> Result<Counted, Error> {
    let ends_side = |token: &Token| {
        matches!(token, Token::End | Token::Newline | Token::Symbol("=" | "∧" | "," | ";"))
            || is_and(token)
    };
    let is_multiplicative =
        (0..).take_while(|&distance| !ends_side(cursor.ahead(distance))).any(|distance| {
            *cursor.ahead(distance) == Token::Symbol("^") || is_pairing(cursor, distance)
        });
    if is_multiplicative {
        let separator = |c: &mut Cursor| c.take("*") || c.take("/") || starts_symbol(c);
        list(cursor, &separator, &mut |cursor| term(cursor, uses, true))
    } else {
        cursor.take("-");
        list(cursor, &|c| c.take("+") || c.take("-"), &mut |cursor| term(cursor, uses, false))
    }
}

fn starts_symbol(cursor: &Cursor) -> bool {
    matches!(cursor.peek(), Token::Name(_)) && !is_and(cursor.peek()) && !sees_in(cursor)
}

/// `x*G`, `2 x G`, `C` or `0`.
fn multiple(cursor: &mut Cursor, atom: Atom) -> Result<Vec<Symbol>, Error> {
    let mut symbols = Vec::new();
    loop {
        match cursor.peek() {
            Token::Number(_) => cursor.position += 1,
            _ => symbols.push(symbol(cursor, atom)?),
        }
        if !cursor.take("*") && !starts_symbol(cursor) {
            return Ok(symbols);
        }
    }
}

/// Adds the symbols of any exponent that follows: `^x`, `^-x` or `^{-x}`.
fn exponent(cursor: &mut Cursor, atom: Atom, symbols: &mut Vec<Symbol>) -> Result<(), Error> {
    if cursor.take("^") {
        let opened = cursor.span();
        let bracket = ["{", "("].into_iter().find(|bracket| cursor.take(bracket));
        cursor.take("-");
        match bracket {
            Some(bracket) => {
                symbols.extend(multiple(cursor, atom)?);
                cursor.close(bracket, opened)?;
            }
            None => symbols.push(symbol(cursor, atom)?),
        }
    }
    Ok(())
}

/// The symbols of `e(A, B)`. Either point can have a scalar, as in `e(x*A, B)` or `e(A, B^x)`.
fn pairing(cursor: &mut Cursor, uses: &mut Uses) -> Result<Vec<Symbol>, Error> {
    cursor.position += 2;
    let mut symbols: Vec<Symbol> = Vec::new();
    for end in [",", ")"] {
        let (start, mut own) = (cursor.span(), multiple(cursor, uses.atom)?);
        // `w g^x` is a product of two points, which would be two pairings.
        if own.len() == 1 {
            exponent(cursor, uses.atom, &mut own)?;
        }
        if own.iter().all(|symbol| uses.is_secret(symbol)) || !cursor.take(end) {
            let message = "A pairing takes two public points, as in e(A, B)^x.";
            return Err(sigma_error(message, start.to(cursor.previous_span())));
        }
        // The second point is in G2, unless the pairing is written as a symmetric one, e(g, g).
        if let ([.., first], [second]) = (&symbols[..], &own[..])
            && first.span.text(cursor.source) != second.span.text(cursor.source)
        {
            uses.place(second.span, Group::G2, cursor.source)?;
        }
        symbols.extend(own);
    }
    Ok(symbols)
}

fn term(cursor: &mut Cursor, uses: &mut Uses, is_multiplicative: bool) -> Result<Item, Error> {
    let (start, is_pairing) = (cursor.span(), is_pairing(cursor, 0));
    let mut symbols = match is_multiplicative {
        true if is_pairing => pairing(cursor, uses)?,
        true => vec![symbol(cursor, uses.atom)?],
        false => multiple(cursor, uses.atom)?,
    };
    if is_multiplicative {
        exponent(cursor, uses.atom, &mut symbols)?;
    }
    let span = start.to(cursor.previous_span());
    let found: Vec<String> =
        symbols.iter().filter(|s| uses.is_secret(s)).map(|s| s.stem.clone()).collect();
    if found.len() > 1 {
        return Err(sigma_error(
            "A sigma protocol is linear: a term has at most one secret.",
            span,
        ));
    }
    if found.len() == 1 && symbols.len() == 1 {
        let message = match is_multiplicative {
            true => "A secret is an exponent here, as in g^x or e(A, B)^x.",
            false => "A secret multiplies a point, as in x*G. Put `*` between them.",
        };
        return Err(sigma_error(message, span));
    }
    let kind = Kind::Term { has_secret: !found.is_empty(), is_pairing };
    uses.used.extend(found);
    Ok(Item { symbols, kind, terms: Vec::new() })
}
