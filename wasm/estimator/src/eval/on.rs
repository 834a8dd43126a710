//! `on(…)`, which prices a part of a formula on another curve, library, machine or number of threads.

use std::mem::replace;

use zkgauge_schema::{
    catalog::{self, same_name},
    estimate::{ConfigurationId, MAX_CORES, Selection},
};

use super::{
    arguments::{arguments_error, match_arguments},
    state::{Assigned, Evaluator, Remembered, Value},
};
use crate::{
    error::{Error, ErrorKind, Span},
    formula::{Formula, Target},
    select,
    store::Store,
    syntax::{Argument, Expr, ExprKind},
};

const SIGNATURE: &str = "on(expression, curve = …, library = …, machine = …, threads = …)";
const PARAMETERS: [(&str, bool); 5] = [
    ("expression", false),
    ("curve", true),
    ("library", true),
    ("machine", true),
    ("threads", true),
];

/// The arguments of one call of `on`.
pub struct Move<'a> {
    pub expression: &'a Expr,
    pub selection: Selection,
    pub threads: Option<&'a Expr>,
    span: Span,
}

impl<'a> Move<'a> {
    pub fn read(arguments: &'a [Argument], span: Span) -> Result<Self, Error> {
        if arguments.len() < 2 || arguments[1..].iter().any(|argument| argument.name.is_none()) {
            let problem = "After the expression, name what is to change";
            return Err(arguments_error(problem, SIGNATURE, span));
        }
        let matched = match_arguments(&PARAMETERS, SIGNATURE, arguments, span)?;
        let id = |position: usize| {
            matched[position].map(|expr| match &expr.kind {
                ExprKind::Text(text) => text.clone(),
                _ => String::new(),
            })
        };
        Ok(Self {
            expression: matched[0].expect("match_arguments requires it"),
            selection: Selection { curve: id(1), library: id(2), machine: id(3) },
            threads: matched[4],
            span: arguments[1].value.span.to(arguments[arguments.len() - 1].value.span),
        })
    }

    /// The call that an expression is, if it is a well-formed one of `on`.
    pub fn of(expr: &'a Expr) -> Option<Self> {
        match &expr.kind {
            ExprKind::Call(call) if same_name(&call.name.text, "on") => {
                Self::read(&call.arguments, expr.span).ok()
            }
            _ => None,
        }
    }

    /// The configuration that it leads to from the one around it.
    pub fn destination(
        &self,
        store: &Store,
        from: &ConfigurationId,
    ) -> Result<ConfigurationId, Error> {
        let mut operations = Vec::new();
        self.expression.visit(&mut |expr| {
            let operation = expr.name().and_then(|name| catalog::operation(&name.text));
            operations.extend(operation.map(|operation| operation.id.as_str()));
        });
        select::moved(&store.index, from, &self.selection, &operations)
            .map_err(|error| error.0.kind.at(self.span))
    }
}

/// Every configuration that a formula could be priced on, so that the caller can load them first.
/// A line under `on` can name any other line, so each call is followed from each configuration.
pub fn reachable(store: &Store, formula: &Formula, own: ConfigurationId) -> Vec<ConfigurationId> {
    let mut moves = Vec::new();
    let mut collect = |expr| moves.extend(Move::of(expr));
    for (statement, _) in formula.statements.iter().zip(&formula.is_needed).filter(|(_, is)| **is) {
        statement.visit(&mut collect);
    }
    formula.settings.iter().for_each(|(_, value)| value.visit(&mut collect));
    formula.given.iter().for_each(|(_, call, _)| call.visit(&mut collect));
    if let Target::Expression(_, expr) = &formula.target {
        expr.visit(&mut collect);
    }
    let (mut found, mut next) = (vec![own], 0);
    while next < found.len() {
        for one in &moves {
            let destination = one.destination(store, &found[next]).ok();
            found.extend(destination.filter(|id| !found.contains(id)));
        }
        next += 1;
    }
    // The user's own timings are compared with every machine's.
    for position in (0..found.len()).filter(|_| !formula.given.is_empty()) {
        let id = found[position].clone();
        found.extend(
            store.informants(&id).filter(|other| other.machine != id.machine).map(select::id_of),
        );
    }
    found
}

impl<'a> Evaluator<'a> {
    pub(super) fn on(&mut self, arguments: &'a [Argument], span: Span) -> Result<Value<'a>, Error> {
        let call = Move::read(arguments, span)?;
        let threads = match call.threads {
            Some(expr) => Some(self.threads(expr)?),
            None => self.pricer.thread_limit,
        };
        // Choosing a configuration takes longer than pricing on it, and a sum would repeat it.
        let key = (arguments.as_ptr(), self.pricer.number);
        let known = self.moves.iter().find(|(other, _)| *other == key).map(|&(_, number)| number);
        let id = match known {
            Some(number) => self.pricers.get(number).id.clone(),
            None => call.destination(self.pricers.store, &self.pricer.id)?,
        };
        let pricer = self.pricers.of(id, threads).map_err(|error| error.0.kind.at(span))?;
        if known.is_none() {
            self.moves.push((key, pricer.number));
        }
        let outer = replace(&mut self.pricer, pricer);
        let value = self.evaluate(call.expression);
        self.pricer = outer;
        value
    }

    fn threads(&mut self, expr: &'a Expr) -> Result<u32, Error> {
        let count = self.count(expr, "threads")?.value;
        if count.fract() == 0.0 && (1.0..=MAX_CORES.into()).contains(&count) {
            return Ok(count as u32);
        }
        let message = format!("`threads` is a whole number from 1 to {MAX_CORES}.");
        Err(ErrorKind::Domain(message).at(expr.span))
    }

    /// An earlier line's value on the configuration now in force. It sees the names that it saw then.
    pub(super) fn price_again(&mut self, line: Assigned<'a>) -> Result<Value<'a>, Error> {
        let (key, pricer) = (std::ptr::from_ref(line.expr), self.pricer.number);
        let mut known = self.line_values.iter();
        if let Some(known) = known.find(|known| known.key == key && known.pricer == pricer) {
            self.priced_on |= known.priced_on;
            return Ok(known.value.clone());
        }
        let hidden = self.scope.rewind(line.earlier);
        let (value, priced_on) = self.tracking(|this| this.evaluate(line.expr));
        self.scope.restore(hidden);
        let value = value?;
        self.line_values.push(Remembered { key, pricer, value: value.clone(), priced_on });
        Ok(value)
    }
}
