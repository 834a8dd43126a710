//! Matching a call's arguments to parameters.

use zkgauge_schema::catalog::same_name;

use crate::{
    error::{Error, ErrorKind, Span, closest},
    syntax::{Argument, Expr},
};

pub fn arguments_error(problem: impl Into<String>, signature: &str, span: Span) -> Error {
    ErrorKind::Arguments { problem: problem.into(), signature: signature.to_owned() }.at(span)
}

/// Forgives the rounding error in a size such as `0.1 * 30`.
pub fn whole(value: f64) -> f64 {
    if (value - value.round()).abs() <= 4.0 * f64::EPSILON * value.abs() {
        value.round()
    } else {
        value
    }
}

/// For each parameter, its argument. A parameter is a name, and whether it has a default.
pub fn match_arguments<'a>(
    parameters: &[(&str, bool)],
    signature: &str,
    arguments: &'a [Argument],
    span: Span,
) -> Result<Vec<Option<&'a Expr>>, Error> {
    let names = || parameters.iter().map(|(name, _)| *name);
    let mut matched = vec![None; parameters.len()];
    for (index, Argument { name, value }) in arguments.iter().enumerate() {
        let position = match name {
            None if index < parameters.len() => index,
            None => {
                return Err(arguments_error("There are too many arguments", signature, value.span));
            }
            Some(name) => names()
                .position(|known| known == name.text)
                .or_else(|| names().position(|known| same_name(known, &name.text)))
                .ok_or_else(|| {
                    let problem = format!("There is no argument `{}`", name.text);
                    arguments_error(problem, signature, name.span)
                        .suggest(closest(&name.text, &names().collect::<Vec<_>>()))
                })?,
        };
        if matched[position].replace(value).is_some() {
            let problem = format!("`{}` is given twice", parameters[position].0);
            return Err(arguments_error(problem, signature, value.span));
        }
    }
    match parameters.iter().zip(&matched).find(|((_, is_open), given)| given.is_none() && !is_open)
    {
        Some(((missing, _), _)) => {
            Err(arguments_error(format!("`{missing}` is missing"), signature, span))
        }
        None => Ok(matched),
    }
}
