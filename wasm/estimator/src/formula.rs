//! A query's text, parsed, and which of its statements the result needs.

use zkgauge_schema::estimate::Query;

use crate::{
    error::{Error, ErrorKind},
    limits,
    syntax::{self, Expr, ExprKind, Statement},
};

const MAX_SETTINGS: limits::Limit = limits::Limit(100, "variables set from outside");
const MAX_TIMINGS: limits::Limit = limits::Limit(40, "given timings");
const CHECKS: [&str; 3] = ["require", "require_curve", "warn"];

pub struct Formula<'a> {
    pub source: &'a str,
    pub statements: Vec<Statement>,
    pub settings: Vec<(&'a str, Expr)>,
    /// The user's own timings: the text of each call, the call, and its time.
    pub given: Vec<(&'a str, Expr, Expr)>,
    pub target: Target<'a>,
    /// For each statement, whether it is evaluated.
    pub is_needed: Vec<bool>,
}

/// What the formula's result is.
pub enum Target<'a> {
    LastLine,
    /// The statement at this position.
    Line(usize),
    /// An expression that follows the formula, with its text.
    Expression(&'a str, Expr),
}

impl<'a> Formula<'a> {
    pub fn parse(query: &'a Query) -> Result<Self, Error> {
        let set = query.set.iter().flatten();
        limits::check(set.clone().count(), MAX_SETTINGS)?;
        let settings = set.map(|(name, text)| {
            let within = |error: Error| error.within(format!("the value of {name}"), None);
            Ok((name.trim(), expression(text).map_err(within)?))
        });
        let settings = settings.collect::<Result<_, Error>>()?;
        let given = query.given.iter().flatten();
        limits::check(given.clone().count(), MAX_TIMINGS)?;
        let given = given.map(|(call, time)| {
            let parse = |text| expression(text).map_err(|error| in_timing(error, call));
            Ok((call.as_str(), parse(call)?, parse(time)?))
        });
        let given = given.collect::<Result<_, Error>>()?;
        let statements = parse(&query.formula)?;
        let mut formula = Self {
            source: &query.formula,
            is_needed: vec![true; statements.len()],
            statements,
            settings,
            given,
            target: Target::LastLine,
        };
        if let Some(line) = query.line.as_deref().filter(|line| !line.is_empty()) {
            formula.target = formula.find(line)?;
            formula.is_needed = formula.needed();
        }
        Ok(formula)
    }

    /// The name that a statement assigns, or else its text. A function's definition is not a line.
    pub fn line_name<'b>(&'b self, statement: &'b Statement) -> Option<&'b str> {
        match statement {
            Statement::Assignment(name, _) => Some(&name.text),
            Statement::Expression(expr) => Some(expr.span.text(self.source)),
            Statement::Function(_) => None,
        }
    }

    fn find(&self, line: &'a str) -> Result<Target<'a>, Error> {
        let assigns = |one: &Statement| one.name().is_some() && self.line_name(one) == Some(line);
        let is_line = |one: &Statement| self.line_name(one) == Some(line);
        let all = || self.statements.iter();
        Ok(match all().rposition(assigns).or_else(|| all().rposition(is_line)) {
            Some(position) => Target::Line(position),
            None => Target::Expression(line, expression(line).map_err(|e| in_line(e, line))?),
        })
    }

    /// Whether a line can refuse the formula or warn of it, which it then does for every result.
    pub fn is_check(&self, statement: &Statement) -> bool {
        let Statement::Expression(Expr { kind: ExprKind::Call(call), .. }) = statement else {
            return false;
        };
        let mut called = vec![&call.name.text];
        for function in self.statements.iter().filter(|one| defines(one, &call.name.text)) {
            function.visit(&mut |expr| called.extend(expr.name().map(|name| &name.text)));
        }
        called.iter().any(|name| CHECKS.iter().any(|check| check.eq_ignore_ascii_case(name)))
    }

    /// The target, the checks, and every statement that defines a name which one of those mentions.
    fn needed(&self) -> Vec<bool> {
        let mut is_needed: Vec<_> = self.statements.iter().map(|one| self.is_check(one)).collect();
        let mut names = Vec::new();
        let mut end = self.statements.len();
        match &self.target {
            Target::Line(position) => {
                is_needed[*position] = true;
                end = is_needed.iter().rposition(|&is| is).map_or(0, |last| last + 1);
            }
            Target::Expression(_, expr) => expr.visit(&mut |expr| self.mention(&mut names, expr)),
            Target::LastLine => {}
        }
        for (statement, _) in self.statements.iter().zip(&is_needed).filter(|(_, is)| **is) {
            statement.visit(&mut |expr| self.mention(&mut names, expr));
        }
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            for (statement, is_needed) in self.statements[..end].iter().zip(&mut is_needed) {
                if !*is_needed && defines(statement, name) {
                    *is_needed = true;
                    statement.visit(&mut |expr| self.mention(&mut names, expr));
                }
            }
            next += 1;
        }
        is_needed
    }

    /// For each statement, the positions of those that mention the name which it defines.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.statements.len()];
        for (position, statement) in self.statements.iter().enumerate() {
            let mut names = Vec::new();
            statement.visit(&mut |expr| self.mention(&mut names, expr));
            for (other, users) in self.statements.iter().zip(&mut users) {
                if names.iter().any(|name| defines(other, name)) {
                    users.push(position);
                }
            }
        }
        users
    }

    fn mention<'b>(&self, names: &mut Vec<&'b str>, expr: &'b Expr) {
        let Some(name) = expr.name().filter(|name| !names.contains(&name.text.as_str())) else {
            return;
        };
        // A variable takes the place of a unit only in the same letter case, so `48 B` does not need `b`.
        let is_defined = |one: &Statement| one.name().is_some_and(|own| own.text == name.text);
        if !matches!(expr.kind, ExprKind::Unit(_)) || self.statements.iter().any(is_defined) {
            names.push(&name.text);
        }
    }

    /// Whether a statement that the result does not need has a use for a name.
    pub fn skips_a_use_of(&self, name: &str) -> bool {
        let mut is_used = false;
        for (statement, _) in self.statements.iter().zip(&self.is_needed).filter(|(_, is)| !**is) {
            is_used |= defines(statement, name);
            statement.visit(&mut |expr| {
                is_used |= expr.name().is_some_and(|one| one.text.eq_ignore_ascii_case(name));
            });
        }
        is_used
    }
}

fn defines(statement: &Statement, name: &str) -> bool {
    statement.name().is_some_and(|own| own.text.eq_ignore_ascii_case(name))
}

/// The line that a query asks for is other text than the formula, so its errors have no span.
pub fn in_line(error: Error, line: &str) -> Error {
    error.within(format!("the line {line}"), None)
}

pub fn in_timing(error: Error, call: &str) -> Error {
    error.within(format!("the given timing of {call}"), None)
}

fn expression(text: &str) -> Result<Expr, Error> {
    let mut statements = parse(text)?;
    match (statements.pop(), statements.len()) {
        (Some(Statement::Expression(expr)), 0) => Ok(expr),
        _ => Err(ErrorKind::Domain("Give one expression, such as 2^20.".into()).into()),
    }
}

fn parse(text: &str) -> Result<Vec<Statement>, Error> {
    limits::check(text.chars().take(limits::LENGTH.0 + 1).count(), limits::LENGTH)?;
    syntax::parse(text)
}
