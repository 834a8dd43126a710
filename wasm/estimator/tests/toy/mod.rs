//! A made-up dataset with round numbers.

#![allow(dead_code, reason = "each test file uses its own part")]

use serde_json::{Value, from_value, json};
use zkgauge_estimator::Estimator;
use zkgauge_schema::{
    estimate::{Estimate, Query, RecipeBook},
    message::Refusal,
};

/// The project's own recipes, without their fitted constants.
pub fn recipes() -> RecipeBook {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    let paths =
        |folder| std::fs::read_dir(data.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files = paths("protocols")
        .chain(paths("provers").map(|prover| prover.join("recipe.zkg")))
        .filter(|path| path.extension().is_some_and(|extension| extension == "zkg"))
        .filter_map(|path| Some((path.display().to_string(), std::fs::read_to_string(path).ok()?)));
    RecipeBook { files: files.collect(), intervals: Vec::new() }
}

pub fn plain(operation: &str, time: f64) -> Value {
    json!({"operation": operation, "kind": "measured", "source": "", "threads": 1, "sizes": [1], "times": [time]})
}

pub fn sized(
    operation: &str,
    logs: std::ops::RangeInclusive<i32>,
    time: impl Fn(f64) -> f64,
) -> Value {
    let sizes: Vec<f64> = logs.map(|log| 2f64.powi(log)).collect();
    let times: Vec<f64> = sizes.iter().map(|&size| time(size)).collect();
    json!({"operation": operation, "kind": "measured", "source": "", "threads": 1, "sizes": sizes, "times": times})
}

/// One library on BN254, on the machines `a`, `b`, ….
pub fn estimator_of(library: &str, machines: Vec<Vec<Value>>) -> Estimator {
    let (mut summaries, mut configurations) = (Vec::new(), Vec::new());
    for (series, machine) in machines.into_iter().zip('a'..) {
        let operations: Vec<_> = series.iter().map(|one| &one["operation"]).collect();
        summaries.push(json!({"curve": "bn254", "library": library, "machine": machine, "part": library, "operations": operations, "threads": [1]}));
        configurations.push(
            json!({"curve": "bn254", "library": library, "machine": machine, "series": series}),
        );
    }
    let index = json!({"version": "test", "upstream": true, "machines": [], "configurations": summaries, "files": {}});
    let mut estimator = Estimator::new(from_value(index).unwrap());
    estimator.load(from_value(configurations.into()).unwrap());
    estimator
}

pub fn query(formula: &str) -> Query {
    from_value(json!({"formula": formula, "machine": "a"})).unwrap()
}

thread_local! {
    pub static TOY: Estimator = with_recipes(estimator_of("toy", vec![
        vec![
            plain("add_ff", 2.0),
            plain("mul_ff", 20.0),
            plain("mul_G1", 5e4),
            plain("pairing", 1e6),
            sized("msm_G1", 1..=20, |n| 1e6 + 1e3 * n),
            sized("fft", 4..=20, |n| 10.0 * n * n.log2()),
            sized("msm_G1_small/bits=8", 4..=16, |n| 100.0 * n),
            sized("msm_G1_small/bits=32", 4..=16, |n| 400.0 * n),
            sized("sumcheck/degree=2", 4..=16, |n| 50.0 * n),
            sized("lde/columns=3/blowup=2", 4..=16, |n| 12.0 * n),
            sized("lde/columns=3/blowup=4", 4..=16, |n| 20.0 * n),
            sized("lde/columns=7/blowup=2", 4..=16, |n| 24.0 * n),
            sized("lde/columns=7/blowup=4", 4..=16, |n| 40.0 * n),
        ],
        vec![sized("msm_G2", 1..=4, |n| n)],
    ]));
}

fn with_recipes(mut estimator: Estimator) -> Estimator {
    estimator.load_recipes(recipes()).unwrap();
    estimator
}

pub fn estimate(formula: &str) -> Result<Estimate, Refusal> {
    TOY.with(|toy| toy.estimate(&query(formula)))
}

pub fn value(formula: &str) -> f64 {
    estimate(formula)
        .unwrap_or_else(|refusal| panic!("{formula}: {}", refusal.message))
        .amount
        .value
}
