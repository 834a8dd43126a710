//! Recipes: functions and constants, written in the formula language.
//!
//! A function with `##` lines above it is public. Those lines describe it, and the one that starts
//! with `Example:` calls it.

use zkgauge_schema::{
    catalog::{IntervalWidth, same_name},
    estimate::{Definition, RecipeBook},
};

use crate::{
    error::{Error, ErrorKind},
    syntax::{self, Expr, Function, Name, Statement},
};

pub struct Recipe {
    pub function: Function,
    /// Absent for a helper.
    pub definition: Option<Definition>,
    /// Half the width of its own error, if it was back-tested.
    pub width: Option<f64>,
}

#[derive(Default)]
pub struct Recipes {
    pub functions: Vec<Recipe>,
    pub constants: Vec<(Name, Expr)>,
    /// The words that the functions' parameters take, each once.
    pub choices: Vec<String>,
}

impl Recipes {
    pub fn parse(RecipeBook { files, intervals }: RecipeBook) -> Result<Self, Error> {
        let mut recipes = Self::default();
        for (file, source) in &files {
            recipes.add(file, source, &intervals).map_err(|error| {
                let start = error.0.span.map_or(0, |span| span.start);
                error.within(format!("{file}:{}", source[..start].matches('\n').count() + 1), None)
            })?;
        }
        Ok(recipes)
    }

    fn add(&mut self, file: &str, source: &str, intervals: &[IntervalWidth]) -> Result<(), Error> {
        for statement in syntax::parse(source)? {
            match statement {
                Statement::Assignment(name, value) => {
                    self.require_new(&name)?;
                    self.constants.push((name, value));
                }
                Statement::Function(function) => {
                    self.require_new(&function.name)?;
                    for choice in function.choices() {
                        if !self.choices.contains(&choice.text) {
                            self.choices.push(choice.text.clone());
                        }
                    }
                    let definition = describe(&function, file, source);
                    let width = intervals.iter().find(|width| width.id == function.name.text);
                    let width = width.map(|width| width.base);
                    self.functions.push(Recipe { function, definition, width });
                }
                Statement::Expression(expr) => {
                    return Err(
                        ErrorKind::Domain("This line defines nothing.".into()).at(expr.span)
                    );
                }
            }
        }
        Ok(())
    }

    /// All files share one set of names.
    fn require_new(&self, Name { text, span, .. }: &Name) -> Result<(), Error> {
        match self.function(text).or_else(|| self.constant(text)) {
            Some(_) => Err(ErrorKind::Domain(format!("`{text}` is already defined.")).at(*span)),
            None => Ok(()),
        }
    }

    pub fn function(&self, name: &str) -> Option<usize> {
        self.functions.iter().position(|recipe| same_name(&recipe.function.name.text, name))
    }

    pub fn constant(&self, name: &str) -> Option<usize> {
        self.constants.iter().position(|(constant, _)| same_name(&constant.text, name))
    }
}

fn describe(function: &Function, file: &str, source: &str) -> Option<Definition> {
    let above = source[..function.name.span.start].lines().rev();
    let mut lines: Vec<&str> = above.map_while(|line| line.strip_prefix("## ")).collect();
    lines.reverse();
    let example = lines.last()?.strip_prefix("Example: ").map(str::to_owned);
    Some(Definition {
        name: function.name.text.clone(),
        signature: function.signature.clone(),
        description: lines[..lines.len() - usize::from(example.is_some())].join(" "),
        parameters: Some(function.parameters.iter().map(|p| p.name.text.clone()).collect()),
        file: Some(file.to_owned()),
        example,
    })
}
