//! Lines: assignments, function definitions and expressions.

use super::{
    ast::{Expr, Function, Parameter, Statement},
    cursor::Cursor,
    lexer::Token,
};
use crate::error::Error;

/// The parser of expressions. It is passed in because an expression can hold a block of statements.
type Expression = fn(&mut Cursor) -> Result<Expr, Error>;

pub fn program(cursor: &mut Cursor, expression: Expression) -> Result<Vec<Statement>, Error> {
    let mut statements = Vec::new();
    loop {
        let before = cursor.position;
        while matches!(cursor.peek(), Token::Newline | Token::Symbol(";")) {
            cursor.advance();
        }
        let is_separated = statements.is_empty() || cursor.position > before;
        if !is_separated || matches!(cursor.peek(), Token::End | Token::Symbol("}")) {
            return Ok(statements);
        }
        statements.push(statement(cursor, expression)?);
    }
}

fn statement(cursor: &mut Cursor, expression: Expression) -> Result<Statement, Error> {
    match (cursor.peek(), cursor.ahead(1)) {
        (Token::Name(_), Token::Symbol("=")) => {
            let name = cursor.name("a name")?;
            cursor.advance();
            Ok(Statement::Assignment(name, expression(cursor)?))
        }
        (Token::Name(_), Token::Symbol("(")) if is_definition(cursor) => {
            function(cursor, expression).map(Statement::Function)
        }
        _ => expression(cursor).map(Statement::Expression),
    }
}

/// Whether `=` follows the parentheses after the name.
fn is_definition(cursor: &Cursor) -> bool {
    let mut depth = 0;
    for distance in 1.. {
        match cursor.ahead(distance) {
            Token::Symbol("(") => depth += 1,
            Token::Symbol(")") if depth == 1 => {
                return *cursor.ahead(distance + 1) == Token::Symbol("=");
            }
            Token::Symbol(")") => depth -= 1,
            Token::End => break,
            _ => {}
        }
    }
    false
}

fn function(cursor: &mut Cursor, expression: Expression) -> Result<Function, Error> {
    let name = cursor.name("a name")?;
    let opened = cursor.advance();
    let mut parameters: Vec<Parameter> = Vec::new();
    while !cursor.sees(")") {
        if parameters.iter().any(|p| matches!(cursor.peek(), Token::Name(n) if *n == p.name.text)) {
            return Err(cursor.unexpected("a new name for each parameter"));
        }
        parameters.push(parameter(cursor, expression)?);
        if !cursor.take(",") {
            break;
        }
    }
    let written = name.span.to(cursor.close("(", opened)?).text(cursor.source);
    let signature = written.split_whitespace().collect::<Vec<_>>().join(" ");
    let signature = signature.replace("( ", "(").replace(", )", ")");
    cursor.expect("=", "`=`")?;
    Ok(Function { name, parameters, body: expression(cursor)?, signature })
}

fn parameter(cursor: &mut Cursor, expression: Expression) -> Result<Parameter, Error> {
    let name = cursor.name("a parameter's name")?;
    let mut choices = Vec::new();
    while cursor.take(if choices.is_empty() { ":" } else { "|" }) {
        choices.push(cursor.name("a word to choose")?);
    }
    let default = cursor.take("=").then(|| expression(cursor)).transpose()?;
    Ok(Parameter { name, choices, default })
}
