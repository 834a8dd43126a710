//! The names that every formula has: the operations, the built-in functions, the recipes and their constants.

use zkgauge_schema::{
    catalog::{self, Growth, OPERATIONS, Operation, same_name},
    estimate::Definition,
};

use super::builtins::{BUILTINS, Builtin};
use crate::recipes::Recipes;

#[derive(Clone, Copy, Debug)]
pub enum Global {
    Operation(&'static Operation),
    Builtin(&'static Builtin),
    Recipe(usize),
    Constant(usize),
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
