//! The formula language's syntax.
//!
//! ```text
//! program    = statement { (newline | ";") statement }
//! statement  = name "=" expression
//!            | name "(" [ parameter { "," parameter } ] ")" "=" expression
//!            | expression
//! parameter  = name [ ":" name { "|" name } ] [ "=" expression ]
//! expression = "if" expression "then" expression "else" expression
//!            | sum [ ("==" | "!=" | "<" | "<=" | ">" | ">=") sum ]
//! sum        = product { ("+" | "-") product }
//! product    = signed [ unit ] { ("*" | "/" | "<<" | nothing) signed [ unit ] }
//! signed     = "-" signed | atom [ "^" signed | superscript ]
//! atom       = number | "$" number | text | name | name "(" [ argument { "," argument } ] ")"
//!            | "(" expression ")" | "{" program "}" | "PoK" "{" … "}"
//! argument   = [ name "=" ] expression
//! ```
//!
//! In a call of `on`, the value of `curve`, `library` or `machine` is text even without quotes.

mod ast;
mod cursor;
mod expression;
mod latex;
mod lexer;
mod sigma;
mod statement;
mod units;

pub use ast::*;
pub use cursor::commas_error;
pub use units::{HOUR_NS, is_unit, unit};

use crate::error::Error;

pub fn parse(source: &str) -> Result<Vec<Statement>, Error> {
    let mut cursor = cursor::Cursor::new(source, lexer::tokens(source)?);
    let program = statement::program(&mut cursor, expression::expression)?;
    match cursor.peek() {
        lexer::Token::End => Ok(program),
        _ => Err(cursor.unexpected("an operator, or the end of the line")),
    }
}
