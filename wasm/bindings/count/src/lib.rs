//! The symbolic count. Arguments and results are JSON, in the types of the schema crate.

use serde_json::{from_str, to_string};
use wasm_bindgen::prelude::*;

/// From a `CountQuery`, a `RecipeBook` and a `DatasetIndex` to a list of `LineCount`, or to a `Refusal`.
#[wasm_bindgen]
pub fn count(question: &str, recipes: &str, index: &str) -> Result<String, JsError> {
    Ok(match zkgauge_count::count(&from_str(question)?, from_str(recipes)?, from_str(index)?) {
        Ok(counts) => to_string(&counts)?,
        Err(refusal) => to_string(&refusal)?,
    })
}
