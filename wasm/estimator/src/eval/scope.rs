//! What a name means. The formula's own names come first, then everything built in. Letter case
//! matters only where it tells two of the formula's names apart.
//!
//! The estimate and the symbolic count both look names up here. They differ in what a variable holds.

use std::mem::replace;

use super::globals::{Global, position_of};
use crate::{
    error::{Error, Span},
    limits,
    recipes::Recipes,
    syntax::{Function, Name},
};

/// A variable, with whatever an evaluator keeps of its value.
pub trait Named {
    fn name(&self) -> &str;
}

pub enum Meaning<'s, 'a, Variable> {
    Variable(&'s Variable),
    Function(&'a Function),
    Global(Global),
    /// A suffix such as `k`: its factor, and that factor in words.
    Multiplier(f64, &'static str),
    /// A word that some parameter takes, such as `dense`.
    Choice,
    Unknown,
}

/// The innermost open call, or the formula itself.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    first_local: usize,
    in_recipe: bool,
    calls: usize,
}

/// How many of the formula's variables and functions were defined before one of its lines.
#[derive(Clone, Copy)]
pub struct Earlier {
    variables: usize,
    functions: usize,
}

/// The names that `Scope::rewind` has put out of sight.
pub struct Hidden<'a, Variable> {
    variables: Vec<Variable>,
    functions: Vec<&'a Function>,
    frame: Frame,
}

pub struct Scope<'a, Variable> {
    pub recipes: &'a Recipes,
    /// Variables that the query sets. They override the formula's, and the recipes' constants.
    pub settings: Vec<Variable>,
    /// The variables of the formula's lines.
    pub lines: Vec<Variable>,
    pub functions: Vec<&'a Function>,
    /// The variables of every open call and block.
    pub locals: Vec<Variable>,
    frame: Frame,
}

impl<'a, Variable: Named> Scope<'a, Variable> {
    pub fn new(recipes: &'a Recipes) -> Self {
        Self {
            recipes,
            settings: Vec::new(),
            lines: Vec::new(),
            functions: Vec::new(),
            locals: Vec::new(),
            frame: Frame::default(),
        }
    }

    /// Recipes do not see the formula's names.
    pub fn in_recipe(&self) -> bool {
        self.frame.in_recipe
    }

    /// The visible variables: those of the open call, then the lines', then the settings.
    pub fn visible(&self) -> [&[Variable]; 3] {
        let locals = &self.locals[self.frame.first_local..];
        if self.in_recipe() { [locals, &[], &[]] } else { [locals, &self.lines, &self.settings] }
    }

    // A plain loop, because a build for size does not inline iterator adapters, and every name passes here.
    fn find<'s>(&'s self, is_meant: impl Fn(&str) -> bool) -> Option<&'s Variable> {
        let last_in = |mut list: &'s [Variable]| {
            while let [earlier @ .., last] = list {
                if is_meant(last.name()) {
                    return Some(last);
                }
                list = earlier;
            }
            None
        };
        let [locals, lines, settings] = self.visible();
        let set = || settings.iter().find(|setting| is_meant(setting.name()));
        last_in(locals).or_else(|| last_in(lines)).or_else(set)
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.find(|known| known == name)
    }

    fn variable_in_any_case(&self, name: &str) -> Option<&Variable> {
        self.find(|known| known.eq_ignore_ascii_case(name))
    }

    pub fn setting(&self, name: &str) -> Option<&Variable> {
        self.settings.iter().find(|setting| setting.name() == name)
    }

    fn function(&self, name: &str) -> Option<&'a Function> {
        if self.in_recipe() {
            return None;
        }
        let visible = || self.functions.iter().rev().copied();
        let exact = visible().find(|function| function.name.text == name);
        exact.or_else(|| visible().find(|function| function.name.text.eq_ignore_ascii_case(name)))
    }

    /// Whether a word is one that some parameter takes, and no variable has the name.
    pub fn is_choice(&self, word: &str) -> bool {
        let is_word = |choice: &String| choice.eq_ignore_ascii_case(word);
        let takes_it = |function: &&Function| function.choices().any(|one| is_word(&one.text));
        self.variable(word).is_none()
            && (self.recipes.choices.iter().any(is_word) || self.functions.iter().any(takes_it))
    }

    fn function_or_global(&self, name: &Name) -> Option<Meaning<'_, 'a, Variable>> {
        if let Some(function) = self.function(&name.text) {
            return Some(Meaning::Function(function));
        }
        let position = (*name.global.get_or_init(|| position_of(&name.text, self.recipes)))?;
        Some(Meaning::Global(Global::at(position, self.recipes)))
    }

    /// The meaning of a name before brackets. It can be a variable, since `n(n + 1)` is a product.
    pub fn called(&self, name: &Name) -> Meaning<'_, 'a, Variable> {
        self.function_or_global(name).unwrap_or_else(|| {
            let variable =
                self.variable(&name.text).or_else(|| self.variable_in_any_case(&name.text));
            variable.map_or(Meaning::Unknown, Meaning::Variable)
        })
    }

    /// The meaning of a name that stands by itself.
    pub fn meaning(&self, name: &Name) -> Meaning<'_, 'a, Variable> {
        if let Some(variable) = self.variable(&name.text) {
            return Meaning::Variable(variable);
        }
        if let Some(known) = self.function_or_global(name) {
            return known;
        }
        if let Some(variable) = self.variable_in_any_case(&name.text) {
            return Meaning::Variable(variable);
        }
        match name.multiplier() {
            Some((factor, words)) => Meaning::Multiplier(factor, words),
            None if self.is_choice(&name.text) => Meaning::Choice,
            None => Meaning::Unknown,
        }
    }

    /// Opens a call, and gives the frame that `leave` returns to.
    pub fn enter(&mut self, in_recipe: bool, span: Span) -> Result<Frame, Error> {
        let calls = self.frame.calls + 1;
        limits::check(calls, limits::CALL_DEPTH).map_err(|kind| kind.at(span))?;
        Ok(replace(&mut self.frame, Frame { first_local: self.locals.len(), in_recipe, calls }))
    }

    /// Closes the call of `name` at `span`, and passes on its result.
    pub fn leave<T>(
        &mut self,
        outer: Frame,
        name: &str,
        span: Span,
        result: Result<T, Error>,
    ) -> Result<T, Error> {
        let inner = replace(&mut self.frame, outer);
        self.locals.truncate(inner.first_local);
        match result {
            // A span inside a recipe means nothing in the formula's text.
            Err(error) if inner.in_recipe && !outer.in_recipe => {
                Err(error.within(name.to_owned(), Some(span)))
            }
            other => other,
        }
    }

    /// What the next line of the formula can see.
    pub fn so_far(&self) -> Earlier {
        Earlier { variables: self.lines.len(), functions: self.functions.len() }
    }

    /// Shows only the names that an earlier line saw, until `restore`.
    pub fn rewind(&mut self, earlier: Earlier) -> Hidden<'a, Variable> {
        let frame = self.frame;
        self.frame.first_local = self.locals.len();
        Hidden {
            variables: self.lines.split_off(earlier.variables),
            functions: self.functions.split_off(earlier.functions),
            frame,
        }
    }

    pub fn restore(&mut self, hidden: Hidden<'a, Variable>) {
        self.lines.extend(hidden.variables);
        self.functions.extend(hidden.functions);
        self.frame = hidden.frame;
    }
}
