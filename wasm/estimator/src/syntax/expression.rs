//! Expressions, from the loosest operator to the tightest.

use super::{
    ast::{Argument, Call, Expr, ExprKind, Name, Operator},
    cursor::{Cursor, commas_error},
    lexer::Token,
    sigma, statement,
    units::is_unit,
};
use crate::error::{Error, ErrorKind};

const COMPARISONS: [(&str, Operator); 6] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::Greater),
    (">=", Operator::AtLeast),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("<<", Operator::Shift)];

fn operator(cursor: &mut Cursor, among: &[(&'static str, Operator)]) -> Option<Operator> {
    among.iter().find(|(symbol, _)| cursor.take(symbol)).map(|&(_, operator)| operator)
}

pub fn expression(cursor: &mut Cursor) -> Result<Expr, Error> {
    cursor.nested(|cursor| {
        let start = cursor.span();
        if cursor.take("if") {
            let condition = expression(cursor)?;
            cursor.expect("then", "`then`")?;
            let consequence = expression(cursor)?;
            cursor.expect("else", "`else`")?;
            let alternative = expression(cursor)?;
            let span = start.to(alternative.span);
            return Ok(Expr {
                kind: ExprKind::If(Box::new([condition, consequence, alternative])),
                span,
            });
        }
        let left = sum(cursor)?;
        match operator(cursor, &COMPARISONS) {
            Some(comparison) => Ok(left.binary(comparison, sum(cursor)?)),
            None => Ok(left),
        }
    })
}

fn sum(cursor: &mut Cursor) -> Result<Expr, Error> {
    let (first, mut has_shift) = product(cursor)?;
    let mut rest = Vec::new();
    while let Some(operator) = operator(cursor, &SUMS) {
        let (term, is_shift) = product(cursor)?;
        has_shift |= is_shift;
        rest.push((operator, term));
    }
    let is_ambiguous = has_shift && !rest.is_empty();
    let sum = Expr::chain(first, rest);
    if is_ambiguous {
        // C and Rust add first; Go shifts first.
        return Err(ErrorKind::Ambiguous("write (1 << k) + 1 or 1 << (k + 1)").at(sum.span));
    }
    Ok(sum)
}

/// Also says whether the product has a `<<` outside brackets.
fn product(cursor: &mut Cursor) -> Result<(Expr, bool), Error> {
    let first = with_unit(cursor)?;
    let mut rest: Vec<(Operator, Expr)> = Vec::new();
    loop {
        let previous = rest.last().map(|(operator, _)| *operator);
        let operator = match (operator(cursor, &PRODUCTS), cursor.peek()) {
            (Some(operator), _) => operator,
            (None, Token::Number(_)) => return Err(adjacent_number(cursor)),
            (None, Token::Name(_) | Token::Symbol("(")) if previous == Some(Operator::Divide) => {
                let span = cursor.previous_span().to(cursor.span());
                return Err(ErrorKind::Ambiguous("write a / (b * c) or a / b * c").at(span));
            }
            (None, Token::Name(_) | Token::Symbol("(")) => Operator::Multiply,
            (None, _) => break,
        };
        let factor = with_unit(cursor)?;
        // Only a shift inside a product does not depend on which is done first.
        if previous == Some(Operator::Shift) {
            let span = first.span.to(factor.span);
            return Err(ErrorKind::Ambiguous("write (1 << k) * a or 1 << (k * a)").at(span));
        }
        rest.push((operator, factor));
    }
    let has_shift = rest.iter().any(|(operator, _)| *operator == Operator::Shift);
    Ok((Expr::chain(first, rest), has_shift))
}

fn adjacent_number(cursor: &Cursor) -> Error {
    match cursor.at(cursor.position - 1) {
        (Token::Number(_), span) => ErrorKind::AdjacentNumbers.at(span.to(cursor.span())),
        _ => cursor.unexpected("an operator such as `*` or `+`"),
    }
}

/// A unit binds tighter than `/`, so that `x / 2 s` divides by two seconds.
fn with_unit(cursor: &mut Cursor) -> Result<Expr, Error> {
    let amount = signed(cursor)?;
    match (cursor.peek(), cursor.ahead(1)) {
        (_, Token::Symbol("(" | "^") | Token::Superscript(_)) => Ok(amount),
        (Token::Name(word), _) if is_unit(word) => {
            let name = cursor.name("a unit")?;
            let unit = Expr { span: name.span, kind: ExprKind::Unit(name) };
            Ok(amount.binary(Operator::Multiply, unit))
        }
        _ => Ok(amount),
    }
}

fn signed(cursor: &mut Cursor) -> Result<Expr, Error> {
    let start = cursor.span();
    if cursor.take("-") {
        let operand = cursor.nested(signed)?;
        return Ok(Expr {
            span: start.to(operand.span),
            kind: ExprKind::Negate(Box::new(operand)),
        });
    }
    let base = atom(cursor)?;
    if let Token::Superscript(exponent) = *cursor.peek() {
        return Ok(base.binary(Operator::Power, Expr::number(exponent, cursor.advance())));
    }
    if cursor.take("^") {
        return Ok(base.binary(Operator::Power, cursor.nested(signed)?));
    }
    Ok(base)
}

pub fn atom(cursor: &mut Cursor) -> Result<Expr, Error> {
    let span = cursor.span();
    match (cursor.peek().clone(), cursor.ahead(1).clone()) {
        (Token::Number(value), _) => Ok(Expr::number(value, cursor.advance())),
        (Token::Text(text), _) => Ok(Expr { kind: ExprKind::Text(text), span: cursor.advance() }),
        (Token::Symbol("$"), Token::Number(value)) => {
            cursor.position += 2;
            let span = span.to(cursor.previous_span());
            let dollar = Expr { kind: ExprKind::Unit(Name::new("$", span)), span };
            Ok(Expr::number(value, span).binary(Operator::Multiply, dollar))
        }
        (Token::Name(name), Token::Symbol("{")) if sigma::is_keyword(&name) => {
            sigma::statement(cursor, atom)
        }
        (Token::Name(_), Token::Symbol("(")) => call(cursor),
        (Token::Name(_), _) => Ok(Expr { kind: ExprKind::Name(cursor.name("a name")?), span }),
        (Token::Symbol("("), _) => {
            cursor.advance();
            let inner = expression(cursor)?;
            Ok(Expr { kind: inner.kind, span: cursor.close("(", span)? })
        }
        (Token::Symbol("{"), _) => {
            cursor.advance();
            let statements = statement::program(cursor, expression)?;
            Ok(Expr { kind: ExprKind::Block(statements), span: cursor.close("{", span)? })
        }
        _ => Err(cursor.unexpected("a number, a name or `(`")),
    }
}

fn call(cursor: &mut Cursor) -> Result<Expr, Error> {
    let name = cursor.name("a name")?;
    let opened = cursor.advance();
    let (mut arguments, mut comma_number) = (Vec::new(), None);
    while !cursor.sees(")") && *cursor.peek() != Token::End {
        let mut name = None;
        if matches!(cursor.ahead(1), Token::Symbol("=" | ":")) {
            name = Some(cursor.name("an argument's name")?);
            cursor.advance();
        }
        arguments.push(Argument { name, value: expression(cursor)? });
        if let Some(span) = cursor.comma_number(cursor.position - 1) {
            // No argument is written with a leading zero.
            if span.text(cursor.source).contains(",0") {
                return Err(commas_error(span, cursor.source));
            }
            comma_number.get_or_insert(span);
        }
        if !cursor.take(",") {
            break;
        }
    }
    let span = name.span.to(cursor.close("(", opened)?);
    Ok(Expr { kind: ExprKind::Call(Call { name, arguments, comma_number }), span })
}
