//! Each bad formula's message, with its span underlined, is in `snapshots/`.

mod toy;

use std::fmt::Write;

use toy::estimate;

/// The snapshot already has each formula above its message.
macro_rules! assert_refusals {
    ($text:expr) => {
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!($text) })
    };
}

fn rendered(formulas: &[&str]) -> String {
    let mut text = String::new();
    for formula in formulas {
        let refusal = estimate(formula).expect_err(formula);
        writeln!(text, "{formula}").unwrap();
        if let Some(span) = refusal.span {
            writeln!(text, "{}{}", " ".repeat(span.start), "^".repeat(span.end - span.start))
                .unwrap();
        }
        let suggestion = refusal.suggestion.map(|fix| format!(" [{fix}]")).unwrap_or_default();
        writeln!(text, "{}{suggestion}\n", refusal.message).unwrap();
    }
    text
}

#[test]
fn syntax() {
    assert_refusals!(rendered(&[
        "# nothing",
        "f(n) = n",
        "2*msm_G1(2^20",
        "2*msm_G1(2^20))",
        "fft(8) +",
        "fft(8) + * 2",
        "2×3 ? 4",
        "msm_G1(1,048,576)",
        "msm_G1(65,536)",
        "n = 1,048,576",
        "max(1, 65,536)",
        "plonk_prove(65,536)",
        "msm_G1(1 048 576)",
        "1<<20 + 1",
        "n = 4; 1/2n",
        "n = 4; fft(n // 2)",
        "f(a, a) = 1",
        "if 1 < 2 then 3",
    ]));
}

#[test]
fn a_floor_division_is_no_comment() {
    for formula in [
        "n = 2^20; n * mul_ff // cores",
        "threads = 4; pairing // threads",
        "n = 2^20; n * mul_ff // threads",
        "pairing // for each of the signers",
        "pairing //",
    ] {
        assert!(estimate(formula).unwrap_err().message.contains("floor(a / b)"), "{formula}");
    }
}

#[test]
fn latex() {
    assert_refusals!(rendered(&[
        r"\sum_{i=1}^{4} i",
        r"\frac12",
        r"n = 4; \log n^2",
        r"\binom{4}{2}",
        r"2 \cdot \mathsf{MSN}_{G1}(8)",
        r"x_1 = 1; x_{1+1}",
        "3$",
    ]));
}

#[test]
fn arguments_of_operations() {
    assert_refusals!(rendered(&[
        "sumcheck(8)",
        "msm_G1_small(8, 65)",
        "msm_G1_small(8, 1.5)",
        "lde(8, 4, 3)",
        "lde(2^27, 4, 4)",
        "lde(8, colums = 4, blowup = 2)",
        "is_measured(4)",
    ]));
}

#[test]
fn names() {
    assert_refusals!(rendered(&[
        "2 × msn_G1(8)",
        "fft(n)",
        "fft(64 k)",
        "commit(8)",
        "msm_G1",
        "fft(1, 2)",
        "plonk_prove(constrants = 8)",
        "plonk_prove(public = 1)",
        "gnark_plonk_prove(8, witness = bit)",
        "log2(1, 2)",
        "pairing + s",
        "fft(16) + msm_G2(8)",
        "msm_Gt(2)",
    ]));
}

#[test]
fn values() {
    assert_refusals!(rendered(&[
        "pairing * pairing",
        "pairing + 1",
        "pairing^2",
        "fft(pairing)",
        "1 / pairing",
        "1 kB < 1 s",
        "msm_G1(-1)",
        "msm_G1(1/0)",
        "msm_G1(2^2^20)",
        "msm_G1(1e20)",
        "fft(2^28 + 1)",
        "log2(0)",
        "sqrt(-1)",
        "mul_ff - pairing",
        "-pairing",
        "2^-2000 * pairing",
        "sum(i, 5, 1, i)",
        "sum(i, 1, 2.5, i)",
        "plonk_prove(8, public = -1)",
        "halo2_kzg_prove(2^16, 9, 5)",
        "cost(pairing)",
    ]));
}

#[test]
fn sigma_protocols() {
    assert_refusals!(rendered(&[
        "PoK{(x, r): C = x*G}",
        "PoK{(x): C = x*G ∧ D = y*H}",
        "PoK{(x, y): C = x*y*G}",
        "PoK{(x): C = x}",
        "PoK{(x, y): C = x*G + … + y*H}",
        "PoK{(x_1, …, x_n): C = x_1*G_1 + … + x_n*G_n}",
        "PoK{(x_1): C = x_9*G + … + x_1*G}",
        "PoK{(x) C = x*G}",
        "PoK{(x): C = x*G in G3}",
        "PoK{(x): T = e(A, B)^x in G2}",
        "PoK{(x, y): A = x*H ∧ B = y*H in G2}",
        "PoK{(x): Y = h^x ∧ T = e(g, h)^x}",
        "PoK{(x_1, …, x_9): C_1 = x_1*G ∧ … ∧ C_9 = x_9*H in G2}",
        "PoK{(x): T = x*e(A, B)}",
        "PoK{(x): T = e(A, w * g^x)}",
        "PoK{(A): T = e(A, B)}",
        "PoK{(x, y): T = e(A^x, B)^y}",
    ]));
}

#[test]
fn limits() {
    let doubling: String = (1..40).map(|i| format!("f{i}() = f{0}() + f{0}()\n", i - 1)).collect();
    let deep_recursion = format!("f(n) = {}f(n){}; f(1)", "1+(".repeat(60), ")".repeat(60));
    for (formula, limit) in [
        ("1+".repeat(5000) + "1", "10000 characters"),
        ("(".repeat(5000), "64 levels of nesting"),
        ("-".repeat(5000) + "1", "64 levels of nesting"),
        ("2^".repeat(4000) + "1", "64 levels of nesting"),
        ("{".repeat(5000), "64 levels of nesting"),
        ("f(n) = f(n + 1); f(1)".into(), "64 nested function calls"),
        (deep_recursion, "400 levels of nesting across"),
        ("sum(i, 1, 1e15, i)".into(), "10000 terms"),
        ("sum(i, 1, 9999, sum(j, 1, 9999, 1))".into(), "500000 evaluation steps"),
        (format!("f0() = mul_ff\n{doubling}f39()"), "500000 evaluation steps"),
    ] {
        // An unoptimised build needs far more stack than the WASM does.
        let thread = std::thread::Builder::new().stack_size(64 << 20);
        let message =
            thread.spawn(move || estimate(&formula).unwrap_err().message).unwrap().join().unwrap();
        assert!(message.contains(limit), "{message}");
    }
    assert_eq!(toy::value(&("1+".repeat(4999) + "1")), 5000.0);
}
