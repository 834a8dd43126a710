//! What a name means. The formula's own variables come first, then everything built in. Letter case
//! matters only where it tells two of the formula's names apart.

use zkgauge_schema::{
    catalog::{self, Growth, OPERATIONS, Operation, same_name},
    estimate::Definition,
    message::NoteKind,
};

use super::{
    builtins::{BUILTINS, Builtin},
    quantity::Quantity,
    state::{Binding, Evaluator, Value},
};
use crate::{
    error::{Error, ErrorKind, closest},
    formula::Target,
    recipes::Recipes,
    syntax::{Call, Function, Name, Statement, is_unit},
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

    pub(super) fn exact_variable(&mut self, name: &Name) -> Option<Result<Value<'a>, Error>> {
        self.variable(name, str::eq)
    }

    pub(super) fn variable_in_any_case(&mut self, name: &Name) -> Option<Result<Value<'a>, Error>> {
        self.variable(name, str::eq_ignore_ascii_case)
    }

    fn variable(
        &mut self,
        name: &Name,
        is_same: impl Fn(&str, &str) -> bool,
    ) -> Option<Result<Value<'a>, Error>> {
        let variable = self.variables().find(|variable| is_same(variable.name, &name.text))?;
        let (value, Binding { name: meant, pricer, line, .. }) = (variable.read(), &*variable);
        let (meant, pricer, line) = (*meant, *pricer, *line);
        if meant != name.text {
            self.ledger.warn(NoteKind::Reading, format!("`{}` is read as `{meant}`.", name.text));
        }
        let is_moved = pricer != self.pricer.number;
        Some(match (line, &value) {
            (Some(line), _) if is_moved && line.priced_on != 0 => self.price_again(line),
            (None, Value::Quantity(quantity)) if is_moved && !quantity.is_exact() => {
                let message = format!(
                    "`{meant}` was priced before it reached on(…). Write its operations inside on(…), or give it a line of its own."
                );
                Err(ErrorKind::Domain(message).at(name.span))
            }
            _ => {
                self.priced_on |= line.map_or(0, |line| line.priced_on);
                Ok(value)
            }
        })
    }

    pub(super) fn global(&self, name: &Name) -> Option<Global> {
        let position = name.global.get_or_init(|| position_of(&name.text, self.recipes));
        position.map(|position| Global::at(position, self.recipes))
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
        if let Some(value) = self.exact_variable(name) {
            return value;
        }
        if let Some(function) = self.user_function(&name.text) {
            return self.call_function(function, &[], name.span, false);
        }
        if let Some(global) = self.global(name) {
            return self.call_global(global, &[], name.span);
        }
        if let Some(value) = self.variable_in_any_case(name) {
            return value;
        }
        if let Some((factor, words)) = name.multiplier() {
            let message = format!("`{}` after a number is read as {words}.", name.text);
            self.ledger.warn(NoteKind::Reading, message);
            return Ok(Value::Quantity(Quantity::count(factor)));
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
        // The line that a query asks for can be any, though only those that it needs were evaluated.
        if matches!(self.formula.target, Target::Expression(..)) {
            let defined = self.formula.statements.iter().filter_map(Statement::name);
            known.extend(defined.map(|name| name.text.as_str()));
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
        let hint = match &suggestion {
            Some(meant) => format!(" Did you mean `{meant}`?"),
            None if call.is_some() => {
                " The Reference lists the operations and recipes. A function of your own goes on an earlier line.".into()
            }
            None if is_unit(text) && text.len() > 1 => {
                format!(" A unit follows a number, as in 1 {text}.")
            }
            None => format!(" If it is a size, give it a value on an earlier line, as in {text} = 2^20."),
        };
        ErrorKind::UnknownName { name: text.clone(), hint }.at(name.span).suggest(suggestion)
    }
}

/// The position of a name among the operations, the built-in functions, the recipes and their constants.
pub fn position_of(name: &str, recipes: &Recipes) -> Option<usize> {
    let built_in = OPERATIONS.len() + BUILTINS.len();
    let builtin = || BUILTINS.iter().position(|builtin| same_name(builtin.name, name));
    catalog::operation(name)
        .and_then(|found| OPERATIONS.iter().position(|one| std::ptr::eq(one, found)))
        .or_else(|| Some(OPERATIONS.len() + builtin()?))
        .or_else(|| Some(built_in + recipes.function(name)?))
        .or_else(|| Some(built_in + recipes.functions.len() + recipes.constant(name)?))
}

impl Global {
    pub fn at(position: usize, recipes: &Recipes) -> Self {
        let Some(position) = position.checked_sub(OPERATIONS.len()) else {
            return Self::Operation(&OPERATIONS[position]);
        };
        let Some(position) = position.checked_sub(BUILTINS.len()) else {
            return Self::Builtin(&BUILTINS[position]);
        };
        position.checked_sub(recipes.functions.len()).map_or(Self::Recipe(position), Self::Constant)
    }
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
