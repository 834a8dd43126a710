//! Text to tokens. Every way of typing or pasting a symbol becomes one spelling here.

use winnow::{
    Parser,
    ascii::{digit1, hex_digit1},
    combinator::{alt, delimited, opt, preceded, repeat},
    error::EmptyError,
    token::{one_of, take_till, take_while},
};

use super::latex;
use crate::error::{Error, ErrorKind, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Superscript(f64),
    Name(String),
    Text(String),
    Symbol(&'static str),
    Newline,
    End,
}

type Lexed<T> = Result<T, EmptyError>;

/// Each symbol, then its spellings. Longer spellings come before their prefixes.
const SYMBOLS: [(&str, &[&str]); 28] = [
    ("…", &["...", "…", "⋯"]),
    ("^", &["**", "^"]),
    ("*", &["*", "×", "·", "⋅", "∗", "∙"]),
    ("/", &["/", "÷", "∕"]),
    ("+", &["+"]),
    ("-", &["-", "−", "–"]),
    ("<<", &["<<", "≪"]),
    ("==", &["=="]),
    ("!=", &["!=", "≠"]),
    ("<=", &["<=", "≤"]),
    (">=", &[">=", "≥"]),
    ("<", &["<"]),
    (">", &[">"]),
    ("=", &["=", ":="]),
    ("∧", &["∧", "&&", "&"]),
    ("∈", &["∈"]),
    ("|", &["|"]),
    (":", &[":"]),
    (",", &[","]),
    (";", &[";"]),
    ("$", &["$"]),
    ("(", &["(", "["]),
    (")", &[")", "]"]),
    ("{", &["{"]),
    ("}", &["}"]),
    ("if", &[]),
    ("then", &[]),
    ("else", &[]),
];
const INFIX: [&str; 15] =
    ["^", "*", "/", "+", "-", "<<", "==", "!=", "<=", ">=", "<", ">", "∧", "then", "else"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

pub fn tokens(source: &str) -> Result<Vec<(Token, Span)>, Error> {
    let plain = latex::plain(source)?;
    let mut tokens = plain_tokens(&plain.text).map_err(|mut error| {
        error.0.span = error.0.span.map(|span| plain.origin(span));
        error
    })?;
    tokens.iter_mut().for_each(|(_, span)| *span = plain.origin(*span));
    Ok(tokens)
}

fn plain_tokens(source: &str) -> Result<Vec<(Token, Span)>, Error> {
    let mut tokens = Vec::new();
    let mut rest = source;
    loop {
        rest = rest.trim_start_matches(is_space);
        let start = source.len() - rest.len();
        let Some(first) = rest.chars().next() else { break };
        if first == '#' || rest.starts_with("//") {
            let follows_code = !matches!(tokens.last(), None | Some((Token::Newline, _)));
            // After code, `//` is a comment in C and a division in Python.
            if first == '/' && follows_code {
                let readings = "write `/` to divide, and floor(a / b) to round a count down, or start a comment with `#`";
                return Err(ErrorKind::Ambiguous(readings).at(Span { start, end: start + 2 }));
            }
            rest = rest.trim_start_matches(|c| !is_line_break(c));
            continue;
        }
        if first != '"' && awaits_an_id(&tokens) {
            let length = rest.find([',', ')', '#', '\n', '\r']).unwrap_or(rest.len());
            let id = rest[..length].trim_end_matches(is_space);
            if !id.is_empty() {
                tokens.push((Token::Text(id.to_owned()), Span { start, end: start + id.len() }));
                rest = &rest[length..];
                continue;
            }
        }
        let Ok(token) =
            alt((line_break, number, superscript, name, text, symbol)).parse_next(&mut rest)
        else {
            return Err(
                ErrorKind::Character(first).at(Span { start, end: start + first.len_utf8() })
            );
        };
        tokens.push((token, Span { start, end: source.len() - rest.len() }));
    }
    tokens.push((Token::End, Span { start: source.len(), end: source.len() }));
    Ok(join_continued_lines(tokens))
}

/// Whether the next token names a curve, a library or a machine in a call of `on`. Ids such as
/// `bls12-381` and `aws_m6i.8xlarge` would otherwise be read as arithmetic.
fn awaits_an_id(tokens: &[(Token, Span)]) -> bool {
    let [before @ .., (Token::Name(name), _), (Token::Symbol("=" | ":"), _)] = tokens else {
        return false;
    };
    if !["curve", "library", "machine"].iter().any(|word| word.eq_ignore_ascii_case(name)) {
        return false;
    }
    let mut depth = 0;
    let opening = before.iter().rposition(|(token, _)| {
        match token {
            Token::Symbol(")" | "}") => depth += 1,
            Token::Symbol("(" | "{") => depth -= 1,
            _ => {}
        }
        depth < 0
    });
    matches!(before[..opening.unwrap_or(0)].last(), Some((Token::Name(called), _)) if called.eq_ignore_ascii_case("on"))
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Includes the invisible characters that come along from web pages and PDFs.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_line_break(c)
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn line_break(input: &mut &str) -> Lexed<Token> {
    one_of(is_line_break).value(Token::Newline).parse_next(input)
}

fn number(input: &mut &str) -> Lexed<Token> {
    let hexadecimal = preceded(("0", one_of(['x', 'X'])), hex_digit1)
        .verify_map(|digits| u64::from_str_radix(digits, 16).ok().map(|value| value as f64));
    alt((hexadecimal, decimal)).map(Token::Number).parse_next(input)
}

pub fn decimal(input: &mut &str) -> Lexed<f64> {
    fn digits(input: &mut &str) -> Lexed<()> {
        preceded(digit1, repeat(0.., ('_', digit1))).parse_next(input)
    }
    let mantissa = alt(((digits, opt(('.', digits))).void(), ('.', digits).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let text = (mantissa, opt(exponent)).take().parse_next(input)?.replace('_', "");
    let bare = text.trim_start_matches('0');
    let lead = if bare.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
    // JSON's parser is linked anyway, and `str::parse` would add 13 kB to every page. It refuses only an overflow.
    Ok(serde_json::from_str(&[lead, bare].concat()).unwrap_or(f64::INFINITY))
}

fn digit_in(alphabet: &str, c: char) -> Option<u32> {
    alphabet.chars().position(|digit| digit == c).map(|position| position as u32)
}

fn superscript(input: &mut &str) -> Lexed<Token> {
    let digits = take_while(1.., |c| SUPERSCRIPTS.contains(c)).parse_next(input)?;
    let values = digits.chars().filter_map(|c| digit_in(SUPERSCRIPTS, c));
    Ok(Token::Superscript(values.fold(0.0, |high, digit| high * 10.0 + f64::from(digit))))
}

fn name(input: &mut &str) -> Lexed<Token> {
    let starts = |c: char| c.is_alphabetic() || c == '_';
    let continues =
        |c: char| starts(c) || c.is_ascii_digit() || c == '\'' || SUBSCRIPTS.contains(c);
    let spelling = (one_of(starts), take_while(0.., continues)).take().parse_next(input)?;
    if let Some((keyword, _)) = SYMBOLS.iter().find(|(s, _)| s.eq_ignore_ascii_case(spelling)) {
        return Ok(Token::Symbol(keyword));
    }
    let plain = |c| digit_in(SUBSCRIPTS, c).and_then(|d| char::from_digit(d, 10)).unwrap_or(c);
    Ok(Token::Name(spelling.chars().map(plain).collect()))
}

fn text(input: &mut &str) -> Lexed<Token> {
    let content = delimited('"', take_till(0.., ['"', '\n']), '"').parse_next(input)?;
    Ok(Token::Text(content.to_owned()))
}

fn symbol(input: &mut &str) -> Lexed<Token> {
    for (symbol, spellings) in SYMBOLS {
        if let Some(rest) = spellings.iter().find_map(|spelling| input.strip_prefix(spelling)) {
            *input = rest;
            return Ok(Token::Symbol(symbol));
        }
    }
    Err(EmptyError)
}

/// A line goes on inside parentheses, and where an operator ends it or starts the next.
fn join_continued_lines(tokens: Vec<(Token, Span)>) -> Vec<(Token, Span)> {
    let mut joined: Vec<(Token, Span)> = Vec::with_capacity(tokens.len());
    let mut open = Vec::new();
    for (token, span) in tokens {
        match (&token, joined.last()) {
            (Token::Newline, _) if open.last() == Some(&"(") => continue,
            (Token::Newline, Some((Token::Newline, _))) => continue,
            (Token::Newline, Some((Token::Symbol(last), _)))
                if INFIX.contains(last) || ["=", ",", ":"].contains(last) =>
            {
                continue;
            }
            (Token::Symbol(next), Some((Token::Newline, _))) if INFIX.contains(next) => {
                joined.pop();
            }
            (Token::Symbol(bracket @ ("(" | "{")), _) => open.push(*bracket),
            (Token::Symbol(")" | "}"), _) => {
                open.pop();
            }
            _ => {}
        }
        joined.push((token, span));
    }
    joined
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn a_decimal_is_read_as_the_standard_library_reads_it(
        text in r"(0{0,3}[0-9]{1,30}(\.[0-9]{1,30})?|\.[0-9]{1,30})([eE][+-]?[0-9]{1,3})?"
    ) {
        proptest::prop_assert_eq!(decimal.parse(&text).ok(), text.parse::<f64>().ok());
    }
}
