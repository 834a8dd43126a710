//! The estimator. Arguments and results are JSON, in the types of the schema crate; a refusal comes
//! back as `{"error": …}`.

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use zkgauge_schema::message::{Refusal, RefusalKind};

/// See [`zkgauge_estimator::Estimator`].
#[wasm_bindgen]
pub struct Estimator(zkgauge_estimator::Estimator);

#[derive(Serialize)]
struct Refused {
    error: Refusal,
}

fn answer<Q: DeserializeOwned, A: Serialize>(
    question: &str,
    ask: impl FnOnce(&Q) -> Result<A, Refusal>,
) -> Result<String, JsError> {
    let malformed =
        |cause| Refusal::new(RefusalKind::Malformed, format!("The query is malformed: {cause}."));
    Ok(
        match serde_json::from_str(question).map_err(malformed).and_then(|question| ask(&question))
        {
            Ok(answer) => serde_json::to_string(&answer)?,
            Err(error) => serde_json::to_string(&Refused { error })?,
        },
    )
}

#[wasm_bindgen]
impl Estimator {
    /// Takes a `DatasetIndex`.
    #[wasm_bindgen(constructor)]
    pub fn new(index: &str) -> Result<Estimator, JsError> {
        Ok(Self(zkgauge_estimator::Estimator::new(serde_json::from_str(index)?)))
    }

    /// Takes a list of `Configuration`.
    pub fn load(&mut self, configurations: &str) -> Result<(), JsError> {
        self.0.load(serde_json::from_str(configurations)?);
        Ok(())
    }

    /// Takes a `RecipeBook`.
    #[wasm_bindgen(js_name = loadRecipes)]
    pub fn load_recipes(&mut self, book: &str) -> Result<(), JsError> {
        self.0
            .load_recipes(serde_json::from_str(book)?)
            .map_err(|refusal| JsError::new(&refusal.message))
    }

    /// From a `Query` to an `Outline`.
    pub fn outline(query: &str, swept: &str) -> Result<String, JsError> {
        answer(query, |query| zkgauge_estimator::Estimator::outline(query, swept))
    }

    /// From a `Query` to a list of `ConfigurationId`.
    pub fn reachable(&self, query: &str) -> Result<String, JsError> {
        answer(query, |query| self.0.reachable(query))
    }

    /// A list of `[ConfigurationId, operation, threads]`.
    pub fn used(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.used())?)
    }

    /// From a `Selection` to a list of `ConfigurationId`.
    pub fn candidates(&self, selection: &str) -> Result<String, JsError> {
        answer(selection, |selection| self.0.candidates(selection))
    }

    /// From a `Query` to an `Estimate`.
    pub fn estimate(&self, query: &str) -> Result<String, JsError> {
        answer(query, |query| self.0.estimate(query))
    }

    /// From a `Query` to a list of `NamedAmount`.
    #[wasm_bindgen(js_name = lineResults)]
    pub fn line_results(&self, query: &str) -> Result<String, JsError> {
        answer(query, |query| self.0.line_results(query))
    }

    /// From a `Query` to a `Sweep`.
    pub fn sweep(&self, query: &str, variable: &str, values: &[f64]) -> Result<String, JsError> {
        answer(query, |query| self.0.sweep(query, variable, values))
    }

    /// A list of `Definition`.
    pub fn definitions(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.definitions())?)
    }
}
