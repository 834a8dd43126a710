//! What a name means. The formula's own variables come first, then everything built in. Letter case
//! matters only where it tells two of the formula's names apart.

use zkgauge_schema::{
    catalog::{self, Growth, OPERATIONS, Operation, same_name},
    estimate::Definition,
    message::NoteKind,
};

use super::{
    Binding, Evaluator, Value,
    builtins::{BUILTINS, Builtin},
    is_unit,
};
use crate::{
    error::{Error, ErrorKind, closest},
    recipes::Recipes,
    syntax::{Call, Function, Name},
};

#[derive(Clone, Copy, Debug)]
pub enum Global {
    Operation(&'static Operation),
    Builtin(&'static Builtin),
    Recipe(usize),
    Constant(usize),
}

impl<'a> Evaluator<'a> {
    /// The visible variables, innermost first.
    fn variables(&mut self) -> impl Iterator<Item = &mut Binding<'a>> {
        let outer = self.globals.iter_mut().rev().chain(&mut self.settings);
        let visible = if self.in_recipe { 0 } else { usize::MAX };
        self.locals[self.frame..].iter_mut().rev().chain(outer.take(visible))
    }

    pub(super) fn exact_variable(&mut self, name: &str) -> Option<Value<'a>> {
        self.variables().find(|variable| variable.name == name).map(Binding::read)
    }

    pub(super) fn variable_in_any_case(&mut self, name: &str) -> Option<Value<'a>> {
        let variable =
            self.variables().find(|variable| variable.name.eq_ignore_ascii_case(name))?;
        let (value, meant) = (variable.read(), variable.name);
        if meant != name {
            self.ledger.warn(NoteKind::Reading, format!("`{name}` is read as `{meant}`."));
        }
        Some(value)
    }

    pub(super) fn global(&self, name: &Name) -> Option<Global> {
        *name.global.get_or_init(|| {
            let name = name.text.as_str();
            built_in(name)
                .or_else(|| self.recipes.function(name).map(Global::Recipe))
                .or_else(|| self.recipes.constant(name).map(Global::Constant))
        })
    }

    pub(super) fn user_function(&self, name: &str) -> Option<&'a Function> {
        let visible = || self.functions.iter().rev().copied().filter(|_| !self.in_recipe);
        let exact = visible().find(|function| function.name.text == name);
        exact.or_else(|| visible().find(|function| function.name.text.eq_ignore_ascii_case(name)))
    }

    /// Whether a word is one that some parameter takes, and no variable has the name.
    pub(super) fn is_choice(&mut self, word: &str) -> bool {
        if self.variables().any(|variable| variable.name == word) {
            return false;
        }
        let recipes = self.recipes.functions.iter().map(|recipe| &recipe.function);
        let parameters = self.functions.iter().copied().chain(recipes).flat_map(|f| &f.parameters);
        parameters.flat_map(|p| &p.choices).any(|choice| choice.text.eq_ignore_ascii_case(word))
    }

    pub(super) fn name(&mut self, name: &'a Name) -> Result<Value<'a>, Error> {
        if let Some(value) = self.exact_variable(&name.text) {
            return Ok(value);
        }
        if let Some(function) = self.user_function(&name.text) {
            return self.call_function(function, &[], name.span, false);
        }
        if let Some(global) = self.global(name) {
            return self.call_global(global, &[], name.span);
        }
        if let Some(value) = self.variable_in_any_case(&name.text) {
            return Ok(value);
        }
        if self.is_choice(&name.text) {
            Ok(Value::Word(&name.text))
        } else {
            Err(self.unknown(name, None))
        }
    }

    pub(super) fn unknown(&mut self, name: &Name, call: Option<&Call>) -> Error {
        let mut known: Vec<&str> = self.variables().map(|variable| variable.name).collect();
        for function in &self.functions {
            known.push(&function.name.text);
        }
        for recipe in self.recipes.functions.iter().filter(|recipe| recipe.definition.is_some()) {
            known.push(&recipe.function.name.text);
        }
        for builtin in &BUILTINS {
            known.push(builtin.name);
        }
        for operation in OPERATIONS.iter() {
            known.push(&operation.id);
            known.extend(operation.aliases.iter().map(String::as_str));
        }
        let (text, suggestion) = (&name.text, closest(&name.text, &known));
        let follows_digit = self
            .formula
            .source
            .get(..name.span.start)
            .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()));
        let hint = match (&suggestion, text.as_str()) {
            (Some(meant), _) => format!(" Did you mean `{meant}`?"),
            (None, "k" | "K" | "M") if follows_digit => {
                " For thousands or millions, write 1e3, 1e6, 2^10 or 2^20.".into()
            }
            (None, _) if call.is_some() => {
                " The Reference lists the operations and recipes. A function of your own goes on an earlier line.".into()
            }
            (None, _) if is_unit(text) && text.len() > 1 => {
                format!(" A unit follows a number, as in 1 {text}.")
            }
            (None, _) => format!(" If it is a size, give it a value on an earlier line, as in {text} = 2^20."),
        };
        ErrorKind::UnknownName { name: text.clone(), hint }.at(name.span).suggest(suggestion)
    }
}

pub fn built_in(name: &str) -> Option<Global> {
    let builtin = || BUILTINS.iter().find(|builtin| same_name(builtin.name, name));
    catalog::operation(name).map(Global::Operation).or_else(|| builtin().map(Global::Builtin))
}

pub fn signature(operation: &Operation) -> String {
    match operation.growth {
        Growth::Plain => format!("{}(count = 1)", operation.id),
        _ => {
            let others = operation.parameters().iter().map(|p| format!(", {}", p.name));
            format!("{}(n{})", operation.id, others.collect::<String>())
        }
    }
}

pub fn definitions(recipes: &Recipes) -> Vec<Definition> {
    let define = |name: &str, signature: String, description: &str| Definition {
        name: name.to_owned(),
        signature,
        description: description.to_owned(),
        parameters: None,
        file: None,
        example: None,
    };
    let operations = OPERATIONS.iter().map(|o| define(&o.id, signature(o), &o.label));
    let builtins = BUILTINS.iter().map(|b| define(b.name, b.signature(), b.description));
    let recipes = recipes.functions.iter().filter_map(|recipe| recipe.definition.clone());
    operations.chain(builtins).chain(recipes).collect()
}
