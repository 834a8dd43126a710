//! A formula's lines: which of them are its variables, and which are counted.

use zkgauge_estimator::{
    error::{Error, ErrorKind},
    formula::{Formula, Target, in_line},
    syntax::{Expr, Statement},
};

use super::state::{Binding, Evaluator, Found, Grounds, Value};
use crate::{
    algebra::{Atom, Polynomial, Real, Variable},
    conditions::Conditions,
};

pub struct Line<'a> {
    pub name: &'a str,
    pub value: Polynomial,
    pub conditions: Conditions,
    is_cost: bool,
}

impl<'a> Line<'a> {
    /// Nothing, for a value that is no number or cost.
    fn new(name: &'a str, Found { value, grounds }: Found) -> Option<Self> {
        let Value::Quantity(value) = value else { return None };
        Some(Self { name, value, conditions: grounds.conditions, is_cost: grounds.has_cost })
    }
}

fn symbol<'a>(name: &str, value: f64) -> Found<'a> {
    let variable = Variable { name: name.into(), value: Real(value + 0.0) };
    let grounds = Grounds { has_variable: true, ..Grounds::default() };
    Found { value: Value::Quantity(Atom::Variable(variable).into()), grounds }
}

impl<'a> Evaluator<'a> {
    /// The line that is the formula's result.
    pub fn result(mut self, formula: &'a Formula) -> Result<Line<'a>, Error> {
        let mut lines = self.run(formula)?;
        let line = match &formula.target {
            Target::LastLine => lines.into_iter().flatten().next_back(),
            Target::Line(position) => lines.swap_remove(*position),
            Target::Expression(name, expr) => {
                let found = self.apart(|this| this.evaluate(expr));
                Line::new(name, found.map_err(|error| in_line(error, name))?)
            }
        };
        line.ok_or_else(|| ErrorKind::Empty.into())
    }

    /// Every line that has an operation or a unit. Of a name that is assigned twice, the later counts.
    pub fn costs(mut self, formula: &'a Formula) -> Result<Vec<Line<'a>>, Error> {
        let mut lines = self.run(formula)?;
        if let (Some(Some(last)), Some(Statement::Expression(_))) =
            (lines.last_mut(), formula.statements.last())
        {
            last.name = "";
        }
        let mut costs: Vec<Line> = Vec::new();
        for line in lines.into_iter().flatten() {
            costs.retain(|earlier| earlier.name != line.name);
            costs.extend(line.is_cost.then_some(line));
        }
        Ok(costs)
    }

    /// For each statement, its line if it has one.
    fn run(&mut self, formula: &'a Formula) -> Result<Vec<Option<Line<'a>>>, Error> {
        let given = self.question.values.iter();
        self.scope
            .settings
            .extend(given.map(|(name, value)| Binding::new(name, symbol(name, *value))));
        for (name, expr) in &formula.settings {
            let found = self.apart(|this| this.setting(expr))?;
            let own = own_value(&found).filter(|_| *name == self.question.variable);
            self.scope
                .settings
                .push(Binding::new(name, own.map_or(found, |own| symbol(name, own))));
        }
        let (mut lines, mut symbols) = (Vec::new(), Vec::new());
        for (statement, is_needed) in formula.statements.iter().zip(&formula.is_needed) {
            let found = match statement {
                _ if !is_needed => None,
                Statement::Function(function) => {
                    self.scope.functions.push(function);
                    None
                }
                Statement::Expression(expr) => Some(self.apart(|this| this.evaluate(expr))?),
                Statement::Assignment(name, expr) => {
                    let binding = self.assigned(&name.text, expr, &mut symbols)?;
                    let found = binding.found.clone();
                    self.scope.lines.push(binding);
                    Some(found)
                }
            };
            lines.push(
                formula
                    .line_name(statement)
                    .zip(found)
                    .and_then(|(name, found)| Line::new(name, found)),
            );
        }
        Ok(lines)
    }

    /// A name that is given a plain number is a variable, and so is the question's own `variable`.
    /// `symbols` has the names of those so far.
    fn assigned(
        &mut self,
        name: &'a str,
        expr: &'a Expr,
        symbols: &mut Vec<String>,
    ) -> Result<Binding<'a>, Error> {
        if let Some(setting) = self.scope.setting(name) {
            return Ok(Binding::new(name, setting.found.clone()));
        }
        let found = self.apart(|this| this.evaluate(expr))?;
        let Grounds { conditions, has_variable, has_cost } = &found.grounds;
        let is_plain = !has_variable && conditions.0.is_empty();
        let is_first = !symbols.iter().any(|known| known == name);
        let Some(own) =
            own_value(&found).filter(|_| is_plain || name == self.question.variable && is_first)
        else {
            let can_move = *has_cost || !conditions.0.is_empty();
            let line = can_move.then_some((expr, self.scope.so_far()));
            return Ok(Binding { name, found, line });
        };
        // A name that is given a second number is another variable from then on.
        let mut unique = name.to_owned();
        while symbols.contains(&unique) || self.scope.setting(&unique).is_some() {
            unique.push('\'');
        }
        let found = symbol(&unique, own);
        symbols.push(unique);
        Ok(Binding::new(name, found))
    }
}

/// The value of a plain number, at the variables' own values.
fn own_value(found: &Found) -> Option<f64> {
    match &found.value {
        Value::Quantity(quantity) if !found.grounds.has_cost => quantity.own_value(),
        _ => None,
    }
}
