//! A position in the tokens, and the errors that need to know it.

use super::{ast::Name, lexer::Token};
use crate::{
    error::{Error, ErrorKind, Span},
    limits,
};

pub struct Cursor<'a> {
    pub source: &'a str,
    tokens: Vec<(Token, Span)>,
    pub position: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, tokens: Vec<(Token, Span)>) -> Self {
        Self { source, tokens, position: 0, depth: 0 }
    }

    /// The token at a position. The last is always `End`, and repeats.
    pub fn at(&self, position: usize) -> &(Token, Span) {
        &self.tokens[position.min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> &Token {
        &self.at(self.position + distance).0
    }

    pub fn span(&self) -> Span {
        self.at(self.position).1
    }

    pub fn previous_span(&self) -> Span {
        self.at(self.position.saturating_sub(1)).1
    }

    pub fn advance(&mut self) -> Span {
        self.position += 1;
        self.previous_span()
    }

    pub fn sees(&self, symbol: &'static str) -> bool {
        *self.peek() == Token::Symbol(symbol)
    }

    pub fn take(&mut self, symbol: &'static str) -> bool {
        let seen = self.sees(symbol);
        self.position += usize::from(seen);
        seen
    }

    pub fn expect(&mut self, symbol: &'static str, expected: &'static str) -> Result<(), Error> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    pub fn name(&mut self, expected: &'static str) -> Result<Name, Error> {
        match self.peek().clone() {
            Token::Name(text) => {
                let (before, ended) = self.at(self.position.saturating_sub(1));
                let follows_a_number =
                    matches!(before, Token::Number(_)) && ended.end == self.span().start;
                Ok(Name { follows_a_number, ..Name::new(text, self.advance()) })
            }
            _ => Err(self.unexpected(expected)),
        }
    }

    /// Takes the bracket that closes `bracket`, which was opened at `opened`.
    pub fn close(&mut self, bracket: &'static str, opened: Span) -> Result<Span, Error> {
        let (closing, expected) = match bracket {
            "(" => (")", "an operator or `)`"),
            _ => ("}", "an operator or `}`"),
        };
        if *self.peek() == Token::End {
            return Err(ErrorKind::Unclosed(bracket).at(opened));
        }
        self.expect(closing, expected)?;
        Ok(opened.to(self.previous_span()))
    }

    pub fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.depth += 1;
        // The formula itself is the first level.
        limits::check(self.depth - 1, limits::NESTING).map_err(|kind| kind.at(self.span()))?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub fn unexpected(&self, expected: &'static str) -> Error {
        if let Some(span) = self.position.checked_sub(1).and_then(|p| self.comma_number(p)) {
            return commas_error(span, self.source);
        }
        let previous = self.previous_span();
        let (found, span) = match self.peek() {
            // There is nothing to underline at the end, so the last token takes the blame.
            Token::End | Token::Newline => {
                (format!("nothing follows `{}`", previous.text(self.source)), previous)
            }
            _ => (format!("found `{}`", self.span().text(self.source)), self.span()),
        };
        ErrorKind::Expected { expected, found }.at(span)
    }

    /// The span of a number with thousands separators that starts at a position.
    pub fn comma_number(&self, position: usize) -> Option<Span> {
        let digits = |position: usize| match self.at(position) {
            (Token::Number(_), span) => {
                span.text(self.source).split('.').next().map_or(0, str::len)
            }
            _ => 0,
        };
        if !(1..=3).contains(&digits(position)) {
            return None;
        }
        let mut last = position;
        while self.at(last + 1).0 == Token::Symbol(",")
            && digits(last + 2) == 3
            && self.at(last).1.end + 1 == self.at(last + 2).1.start
        {
            last += 2;
        }
        (last > position).then(|| self.at(position).1.to(self.at(last).1))
    }
}

pub fn commas_error(span: Span, source: &str) -> Error {
    let text = span.text(source);
    // The comma of `0,125` is a decimal mark.
    let mark = if text.starts_with("0,") { "." } else { "" };
    ErrorKind::Commas(text.to_owned()).at(span).suggest(Some(text.replace(',', mark)))
}
