//! Each rule of the record format, broken alone in a record that is otherwise valid.

use serde_json::{Value, json};
use zkgauge_schema::{message::RefusalKind, statistics::summarize, validate};

fn plain(operation: &str, time: f64) -> Value {
    json!({"curve": "bn254", "library": "toy", "operation": operation, "points": [{"size": 1, "time": time}]})
}

fn run(size: u32, time: f64) -> Value {
    json!({"prover": "toy", "statement": "c", "shape": {"kind": "r1cs", "constraints": 9},
        "framework": "toy", "system": "groth16", "curve": "bn254", "circuit": "c", "size": size,
        "size_unit": "rounds", "phases": [{"name": "prove", "time": time, "peak_memory_bytes": 1e9}]})
}

fn valid() -> Value {
    json!({
        "format": 2, "unit": "ns", "date": "2024-02-29",
        "machine": {"id": "box", "memory_bytes": 8e9},
        "runtime": {"kind": "native"},
        "source": {"kind": "imported", "title": "a test", "url": "https://example.org"},
        "series": [
            {"curve": "bn254", "library": "toy", "operation": "fft", "threads": 2,
                "points": [{"size": 4, "time": 90, "samples": [80, 90, 95]}, {"size": 8, "time": 70}]},
            plain("pairing", 1e6), plain("mul_G1", 5e4), plain("mul_ff", 20.0), plain("invert", 2e3),
        ],
        "provers": [run(16, 1e9), run(32, 2e9)],
    })
}

fn with(pointer: &str, value: Value) -> validate::Validation {
    let mut record = valid();
    *record.pointer_mut(pointer).unwrap() = value;
    validate::record(&record.to_string())
}

#[test]
fn a_time_that_falls_with_size_is_valid() {
    assert_eq!(validate::document(&valid().to_string()), validate::Validation::default());
}

#[test]
fn a_step_as_small_as_waking_threads_is_not_doubted() {
    assert_eq!(with("/series/0/points/1/time", json!(40_000)), validate::Validation::default());
    assert_eq!(with("/series/0/points/1/time", json!(180_000)).doubts.len(), 1);
}

#[test]
fn each_breach_is_named_with_its_place() {
    for (pointer, value, expected) in [
        ("/format", json!(4), "format 4, from a later zkgauge"),
        ("/format", json!(1), "has fields of format 2"),
        ("/format", json!("2"), "a whole number from 1 to 3"),
        ("/provers/0/prover", Value::Null, "a run names its `prover`"),
        ("/provers/0/shape/constraints", json!(0.5), "shape.constraints: a whole number"),
        ("/provers/0/shape/kind", json!("qap"), "unknown variant `qap`"),
        ("/unit", json!("ms"), "unit: unknown variant `ms`"),
        ("/date", json!("2023-02-29"), "date: write it as"),
        ("/machine", json!({"id": "box", "ram": 1}), "unknown field `ram`"),
        ("/machine/id", json!("a\nb"), "machine.id: a name is one line"),
        ("/source/url", json!("javascript:alert(1)"), "source.url"),
        ("/series/0/curve", json!("bn128"), "write `bn254` for `bn128`"),
        ("/series/0/operation", json!("fftt"), "`fftt` is not an operation"),
        ("/series/0/operation", json!("lde"), "write `lde/columns=N/blowup=N` for `lde`"),
        ("/series/0/operation", json!("lde/columns=4/blowup=3"), "write `lde/columns=N"),
        ("/series/0/operation", json!("fft/bits=4"), "write `fft` for"),
        ("/series/0/threads", json!(0), "series[0].threads: must be above 0"),
        ("/series/0/points", json!([]), "at least one point"),
        ("/series/0/points/1/size", json!(4), "sizes must ascend"),
        ("/series/0/points/1/size", json!(8.5), "a size is a whole number"),
        ("/series/0/points/1/time", json!(0), "series[0].points[1]: a time is between"),
        ("/series/0/points/1/time", json!("fast"), "series[0].points[1].time: invalid type"),
        ("/series/0/points/0/time", json!(9), "within its samples"),
        ("/series/1/points/0/size", json!(2), "timed singly"),
        ("/series/2", plain("pairing", 1e6), "series[2]: repeats"),
        ("/provers/0/phases", json!([]), "a phase, a size, gas or a failure"),
        ("/date", json!("2024-02"), "date: write it as"),
    ] {
        let errors = with(pointer, value).errors;
        assert!(errors.len() == 1 && errors[0].contains(expected), "{pointer}: {errors:?}");
    }
}

#[test]
fn the_fields_of_format_3_are_checked_and_need_that_format() {
    let errors = |format: u32, parent: &str, field: &str, value: Value| {
        let mut record = valid();
        record["format"] = json!(format);
        record.pointer_mut(parent).unwrap()[field] = value;
        validate::record(&record.to_string()).errors
    };
    for (parent, field, right, wrong) in [
        ("", "recorded_at", json!("2024-02-29T23:59:59.999Z"), json!("2024-02-29T24:00:00.000Z")),
        ("", "recorded_at", json!("2024-03-01T00:00:00.000Z"), json!("2024-03-01T01:00+01:00")),
        ("/series/0/points/0", "margin", json!(0.02), json!(-0.02)),
        ("/provers/0/phases/0", "margin", json!(0), json!(-1)),
    ] {
        assert_eq!(errors(3, parent, field, right.clone()), [""; 0]);
        assert!(errors(2, parent, field, right)[0].contains("has fields of format 3"));
        assert!(errors(3, parent, field, wrong)[0].contains(field));
    }
}

#[test]
fn a_publication_may_be_dated_by_its_month() {
    let mut record = valid();
    record["source"]["kind"] = json!("published");
    record["date"] = json!("2024-02");
    assert_eq!(validate::document(&record.to_string()), validate::Validation::default());
}

#[test]
fn each_implausible_figure_is_doubted() {
    for (pointer, value, expected) in [
        (
            "/series/2/points/0/time",
            json!(2e6),
            "pairing: 1000000.0 ns, but it should take over 1 × mul_G1",
        ),
        ("/series/4/points/0/time", json!(20), "invert"),
        ("/series/0/points/1/time", json!(90_000), "from size 4 to 8"),
        ("/series/0/curve", json!("curve25519"), "largest domain, 2^2"),
        ("/provers/1/phases/0/time", json!(2e6), "from size 16 to 32"),
        (
            "/provers/1/phases/0/peak_memory_bytes",
            json!(25e9),
            "25.0 GB in use on a machine with 8.0 GB",
        ),
    ] {
        let validate::Validation { errors, doubts, .. } = with(pointer, value);
        assert!(
            errors.is_empty() && doubts.len() == 1 && doubts[0].contains(expected),
            "{pointer}: {doubts:?}"
        );
    }
}

#[test]
fn papers_and_catalogues_have_rules_too() {
    let table = json!({"id": "t", "title": "", "location": "§1", "columns": [{"id": "a"}], "rows": [[1, null]]});
    let paper = json!({"format": 1, "id": "p", "citation": {"title": "T", "authors": []}, "tables": [table]});
    assert_eq!(
        validate::document(&paper.to_string()).errors,
        ["t.rows[0]: needs a cell for each column"]
    );
    let catalogue =
        json!({"libraries": [{"id": "a_b", "label": "", "aliases": ["A-B"], "url": ""}]});
    assert!(validate::document(&catalogue.to_string()).errors[0].contains("the name is taken"));
}

#[test]
fn a_later_format_is_told_from_a_mistake() {
    let kind = |json: Value| validate::document(&json.to_string()).kind;
    assert_eq!(kind(json!({"format": 4, "runs": []})), Some(RefusalKind::LaterFormat));
    assert_eq!(kind(json!({"format": 3, "runs": []})), Some(RefusalKind::Invalid));
}

#[test]
fn a_circuits_fault_is_named_with_its_field() {
    for (circuit, expected) in [
        (json!({"constraints": 1}), "whose `kind` is"),
        (json!({"kind": "r1cs", "constrains": 1}), "unknown field `constrains`"),
        (json!({"kind": "r1cs", "constraints": "1M"}), "constraints: invalid type"),
        (json!({"kind": "gates", "gates": 0}), "circuit.gates: a whole number from 1"),
        (json!({"kind": "plonkish", "k": 65536, "columns": 1, "degree": 3}), "circuit.k"),
        (json!({"kind": "air", "rows": 8, "columns": 1, "hash": "a); b("}), "circuit.hash"),
        (json!({"kind": "gates", "gates": 9, "witness": "sparse"}), "write dense, bits or ones"),
        (
            json!({"kind": "gates", "gates": 9, "witness": {"zero": 0.5, "small": 0.5, "full": 0.5}}),
            "circuit.witness: shares are from 0 to 1",
        ),
        (
            json!({"kind": "plonkish", "k": 4, "columns": 1, "degree": 3, "used_rows": 17}),
            "circuit.used_rows",
        ),
    ] {
        let errors = validate::cost_query(&json!({"circuit": circuit}).to_string()).errors;
        assert!(errors.len() == 1 && errors[0].contains(expected), "{errors:?}");
    }
}

#[test]
fn summaries_have_the_median() {
    let summary = summarize(&[9.0, 1.0, 2.0, 4.0]).unwrap();
    assert_eq!((summary.median, summary.stddev.map(|s| (s * s * 3.0).round())), (3.0, Some(38.0)));
    assert_eq!((summarize(&[5.0]).unwrap().stddev, summarize(&[])), (None, None));
}

#[test]
fn the_medians_interval_has_the_sign_tests_ranks() {
    let ranks = |count: u32| {
        summarize(&(1..=count).rev().map(f64::from).collect::<Vec<_>>()).unwrap().interval
    };
    assert_eq!(ranks(4), None);
    assert_eq!(ranks(5), Some((1.0, 5.0)));
    assert_eq!(ranks(9), Some((2.0, 8.0)));
    assert_eq!(ranks(100), Some((42.0, 59.0)));
    assert_eq!(summarize(&[1.0, 2.0, 3.0]).unwrap().variation, Some(0.5));
}
