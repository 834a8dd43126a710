//! What a formula defines and what it takes from the recipes, found without evaluating it.

use zkgauge_schema::estimate::{Outline, OutlineLine};

use super::{globals::position_of, on::Move};
use crate::{
    formula::{Formula, Target},
    recipes::Recipes,
    syntax::{Argument, Expr, ExprKind, Name, Statement},
};

#[derive(Default)]
struct Search<'a> {
    variables: Vec<&'a str>,
    functions: Vec<&'a str>,
    choices: Vec<String>,
    /// Every name that is neither built in nor defined before its use. One too many costs a download;
    /// one too few would be an unknown name.
    found: Vec<String>,
    /// Those that are named where no `on` has chosen a curve or a library.
    unmoved: Vec<String>,
    is_moved: bool,
    has_on: bool,
}

pub fn outline(formula: &Formula, swept: &str) -> Outline {
    let mut search = Search { variables: vec![swept], ..Search::default() };
    for (name, value) in &formula.settings {
        search.expression(value);
        search.variables.push(name);
    }
    let (mut lines, mut defines) = (Vec::new(), Vec::new());
    for (statement, &is_needed) in formula.statements.iter().zip(&formula.is_needed) {
        if is_needed {
            search.statement(statement);
        }
        if let Some(name) = statement.name() {
            add(&mut defines, &name.text);
        }
        if let Some(name) = formula.line_name(statement) {
            let span = statement.span().in_utf16(formula.source);
            lines.push(OutlineLine { name: name.to_owned(), span });
        }
    }
    if let Target::Expression(_, expr) = &formula.target {
        search.expression(expr);
    }
    let Search { choices, found, unmoved, has_on, .. } = search;
    Outline { lines, defines, choices, needs: found, needs_unmoved: unmoved, has_on }
}

fn add(names: &mut Vec<String>, name: &str) {
    if !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}

impl<'a> Search<'a> {
    fn mention(&mut self, name: &Name) {
        let text = name.text.as_str();
        let is_built_in = position_of(text, &Recipes::default()).is_some();
        if is_built_in || self.functions.contains(&text) || name.multiplier().is_some() {
            return;
        }
        add(&mut self.found, text);
        if !self.is_moved {
            add(&mut self.unmoved, text);
        }
    }

    fn scoped(&mut self, search: impl FnOnce(&mut Self)) {
        let outer = self.variables.len();
        search(self);
        self.variables.truncate(outer);
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Expression(expr) => self.expression(expr),
            Statement::Assignment(name, expr) => {
                self.expression(expr);
                self.variables.push(&name.text);
            }
            Statement::Function(function) => self.scoped(|this| {
                this.functions.push(&function.name.text);
                for parameter in &function.parameters {
                    parameter.choices.iter().for_each(|word| add(&mut this.choices, &word.text));
                    parameter.default.iter().for_each(|default| this.expression(default));
                    this.variables.push(&parameter.name.text);
                }
                this.expression(&function.body);
            }),
        }
    }

    fn expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Unit(_) => {}
            ExprKind::Name(name) if self.variables.contains(&name.text.as_str()) => {}
            ExprKind::Name(name) => self.mention(name),
            ExprKind::Call(call) => self.scoped(|this| {
                this.mention(&call.name);
                let outer = this.is_moved;
                if let Some(Move { selection, .. }) = Move::of(expr) {
                    this.has_on = true;
                    this.is_moved |= selection.curve.is_some() || selection.library.is_some();
                }
                if let Some(Argument { value: Expr { kind: ExprKind::Name(index), .. }, .. }) =
                    call.arguments.first().filter(|_| call.name.text == "sum")
                {
                    this.variables.push(&index.text);
                }
                call.arguments.iter().for_each(|argument| this.expression(&argument.value));
                this.is_moved = outer;
            }),
            ExprKind::Negate(operand) => self.expression(operand),
            ExprKind::Chain(first, rest) => {
                self.expression(first);
                rest.iter().for_each(|(_, operand)| self.expression(operand));
            }
            ExprKind::If(branches) => branches.iter().for_each(|branch| self.expression(branch)),
            ExprKind::Block(statements) => {
                self.scoped(|this| statements.iter().for_each(|one| this.statement(one)))
            }
        }
    }
}
