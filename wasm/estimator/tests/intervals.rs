//! An estimate's error survives comparisons, roundings and use as a size.

mod toy;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use toy::estimate;
use zkgauge_schema::{
    estimate::{Amount, Basis},
    message::{NoteKind, RefusalKind},
};

fn amount(formula: &str) -> Amount {
    estimate(formula).expect(formula).amount
}

fn ends(formula: &str) -> (f64, f64) {
    let Amount { low, high, .. } = amount(formula);
    (low, high)
}

#[test]
fn a_branch_that_could_be_taken_gives_its_interval_basis_and_notes() {
    let far = amount("fft(2^26)");
    assert!(far.value < 20e9 && 20e9 < far.high);
    for (formula, expected) in [
        ("max(fft(2^26), 20 s)", (20e9, far.high)),
        ("min(fft(2^26), 20 s)", (far.low, 20e9)),
        ("if fft(2^26) < 20 s then 1 ms else 1 h", (1e6, 3.6e12)),
        ("if fft(2^26) - 20 s > 0 then 1 ms else 0", (0.0, 1e6)),
    ] {
        let answer = estimate(formula).unwrap();
        assert_eq!(ends(formula), expected, "{formula}");
        assert_eq!(answer.basis, Basis::Extrapolated, "{formula}");
        assert_eq!(answer.notes[0].kind, NoteKind::Extrapolated, "{formula}");
    }
    assert!(estimate("max(fft(2^26), 20 s)").unwrap().terms.is_empty());
}

#[test]
fn a_comparison_that_is_certain_adds_nothing() {
    assert_eq!(amount("max(fft(2^26), 1 h)"), amount("1 h"));
    assert_eq!(amount("if fft(2^26) < 1 h then pairing else msm_G2(8)"), amount("pairing"));
}

#[test]
fn an_estimated_count_widens_the_interval_and_adds_no_term() {
    let answer = estimate("pairing(1 s / mul_G1)").unwrap();
    assert_eq!(answer.terms.iter().map(|term| &term.operation).collect::<Vec<_>>(), ["pairing"]);
    assert!(answer.amount.high > amount("pairing(20000)").high);
}

#[test]
fn what_could_be_anything_is_refused() {
    let kind = |formula| estimate(formula).unwrap_err().kind;
    assert_eq!(kind("1 s / (20 s - fft(2^26))"), RefusalKind::Domain);
    assert_eq!(
        kind("if fft(2^26) < 20 s then pairing else msm_G2(8)"),
        RefusalKind::MissingOperation
    );
}

#[test]
fn a_lower_bound_stays_one() {
    for formula in [
        "max(kzg_memory(4), 1 GB)",
        "min(kzg_memory(4), 1 GB)",
        "ceil(kzg_memory(4) / 1 kB)",
        "kzg_memory(4) - 1 B",
        "fft(kzg_memory(4) / 1 B)",
        "mul_ff(kzg_memory(4) / 1 B)",
    ] {
        assert_eq!(amount(formula).basis, Basis::AtLeast, "{formula}");
    }
    assert_eq!(ends("if kzg_memory(4) < 1 GB then 1 else 2"), (1.0, 2.0));
    assert_eq!(ends("if kzg_memory(4) > 1 B then 1 else 2"), (1.0, 1.0));
    assert_eq!(ends("1 GB / kzg_memory(4)").0, 0.0);
    let ratio = estimate("kzg_memory(8) / kzg_memory(4)").unwrap();
    assert!(ratio.notes.iter().any(|note| note.kind == NoteKind::Reading));
}

const ESTIMATES: [(&str, &str); 3] =
    [("a", "fft(2^26)"), ("b", "msm_G1(2^24)"), ("c", "17000 pairing")];

/// A time, from the estimates `a`, `b` and `c`, which are all near 17 s.
fn time() -> impl Strategy<Value = String> {
    let leaf = select(&["a", "b", "c", "10 s", "17 s", "20 s"][..]).prop_map(String::from);
    leaf.prop_recursive(3, 12, 4, |inner| {
        let shapes = select(
            &[
                "max(@0, @1)",
                "min(@0, @1, @2)",
                "max(@0, @1) - min(@0, @1)",
                "(if @0 < @1 then @2 else @3)",
                "(if ceil(@0 / 5 s) == 4 then @1 else 2 * @2)",
                "abs(@0 - 18 s)",
                "ceil(@0 / 3 s) * 3 s",
                "floor(@0 / 7 s) * @1",
                "next_pow2(@0 / 1 s) * 1 s",
                "sqrt(@0 / 1 s) * 4 s",
                "2^(@0 / 9 s) * 4 s",
                "((@0 - 17 s) / 1 s)^2 * 1 s",
                "msm_G1(@0 / 1 ms)",
                "pairing(floor(@0 / 1 ms))",
                "sum(i, 1, ceil(@0 / 4 s), i * 1 s)",
            ][..],
        );
        (shapes, prop::collection::vec(inner, 4)).prop_map(|(shape, parts)| {
            let filled = parts.iter().enumerate();
            filled.fold(shape.to_owned(), |text, (i, part)| {
                text.replace(&format!("@{i}"), &format!("({part})"))
            })
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_interval_covers_the_result_wherever_the_true_times_lie_in_theirs(
        formula in time(),
        shares in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], 3),
    ) {
        let estimated: String = ESTIMATES.map(|(name, call)| format!("{name} = {call}\n")).concat();
        let known = ESTIMATES.iter().zip(shares).map(|((name, call), share)| {
            let (low, high) = ends(call);
            format!("{name} = {} ns\n", low + share * (high - low))
        });
        let truth = estimate(&(known.collect::<String>() + &formula));
        let answer = estimate(&(estimated + &formula));
        // Nested exponents overflow, and nested sums pass the limit on their terms.
        prop_assume!(truth.is_ok() && answer.is_ok());
        let (truth, Amount { low, high, basis, .. }) = (truth.unwrap().amount.value, answer.unwrap().amount);
        let rounding = 1e-9 * truth + 1e-3;
        prop_assert!(low <= truth + rounding, "{truth} is below {low}");
        prop_assert!(basis == Basis::AtLeast || truth - rounding <= high, "{truth} is above {high}");
    }
}
