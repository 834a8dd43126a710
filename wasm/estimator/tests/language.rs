//! What formulas mean.

mod toy;

use toy::{TOY, estimate, query, value};
use zkgauge_schema::estimate::{Basis, Query, Unit};

const MSM: f64 = 1e6 + 1e3 * 1048576.0;

#[test]
fn a_size_is_read_however_it_is_typed() {
    for size in [
        "2^20",
        "2**20",
        "1<<20",
        "2^{20}",
        "2²⁰",
        "1_048_576",
        "1.048576e6",
        "0x100000",
        "2^(10+10)",
        "1024×1024",
        "1024·1024",
        "1024 \\cdot 1024",
        "2\u{a0}^\u{202f}20",
        "2^21 − 2^20",
        "2(2^19)",
        "next_pow2(1e6)",
        "(1 << 20) + 0",
        "4^10",
        "2^2^2 * 2^16",
        "n = 2^20",
    ] {
        assert_eq!(value(&format!("msm_G1({size})")), MSM, "{size}");
    }
}

#[test]
fn products_need_no_sign_and_names_no_case() {
    for formula in [
        "2*msm_G1(2^20)",
        "2 msm_G1(2^20)",
        "2MSM_g1(2^20)",
        "n = 2^19; 2 msm(2n)",
        "k = 2\nk msm_G₁(2^20)",
        "k = 2\nk(multiexp(2^20))",
        "n = 2^20\r\n2 * msm_G1(N)",
        "msm_G1(2^20) +\n msm_G1(2^20)",
        "msm_G1(2^20) # one\n + msm_G1(2^20) # and another\n// a whole line",
        "\u{feff}msm_G1(\n2^20,\n) * 2\n",
    ] {
        assert_eq!(value(formula), 2.0 * MSM, "{formula}");
    }
}

#[test]
fn latex_means_what_its_plain_form_does() {
    for (latex, plain) in [
        (r"$2 \cdot \mathsf{MSM}_{\mathbb{G}_1}(n)$", "2 * msm_G1(n)"),
        (
            r"\[ msm\_G1\left(\frac{n}{2}\right) + 3\,\mathrm{FFT}(2n) \]",
            "msm_G1(n/2) + 3 * fft(2n)",
        ),
        (r"$$msm_{G1}(2^{10})$$", "msm_G1(1024)"),
        (r"n\log_2 n \times \texttt{mul\_ff}", "n * log2(n) * mul_ff"),
        (r"\log_{2}(n) + \log 2n + \sqrt{n} + \sqrt n", "8 + 9 + 16 + 16"),
        (r"\left\lceil \frac{n}{3} \right\rceil + \lfloor 2.5 \rfloor", "86 + 2"),
        (r"k = 3; 2^k \frac{1}{2}", "4"),
        (r"\frac{\frac{n}{2}}{1 + 3}", "32"),
        (r"\lambda = 2; \lambda n\operatorname{pairing}", "2 * n * pairing"),
        (r"$3 / 1 h * 1 h # not $\alpha$", "$3"),
    ] {
        let of = |formula| estimate(&format!("n = 256\n{formula}")).expect(formula).amount;
        assert_eq!(of(latex), of(plain), "{latex}");
    }
}

#[test]
fn other_arguments_are_read_between_and_beyond_the_measured_ones() {
    for (formula, each, basis) in [
        ("msm_G1_small(1024, 8)", 100.0, Basis::Measured),
        ("msm_G1_small(1024,bits=20)", 250.0, Basis::Interpolated),
        ("msm_G1_small(1024, 52)", 600.0, Basis::Extrapolated),
        ("sumcheck(1000, 2)", 50.0, Basis::Measured),
        ("sumcheck(degree = 7, n = 1024)", 450.0, Basis::Extrapolated),
        ("lde(1024, 5, 4)", 30.0, Basis::Interpolated),
        ("lde(1024, 15, 8)", 144.0, Basis::Extrapolated),
    ] {
        let answer = estimate(formula).unwrap();
        assert!((answer.amount.value / 1024.0 - each).abs() < 1e-9, "{formula}");
        assert_eq!(answer.basis, basis, "{formula}");
    }
    let width = |formula| estimate(formula).map(|a| a.amount.high / a.amount.value).unwrap();
    assert!(width("lde(1024, 7, 4)") < width("lde(1024, 5, 4)"));
    assert!(width("lde(1024, 5, 4)") < width("lde(1024, 500, 4)"));
    let terms = estimate("lde(16, 5, 4) + lde(16, 6, 4) + lde(16, 5, 4)").unwrap().terms;
    assert_eq!(
        terms.into_iter().map(|term| (term.arguments.unwrap(), term.count)).collect::<Vec<_>>(),
        [(vec![5, 4], 2.0), (vec![6, 4], 1.0)]
    );
}

#[test]
fn a_formula_can_ask_what_was_measured() {
    assert_eq!(value("if is_measured(sumcheck) then 1 else 2"), 1.0);
    assert_eq!(value("if is_measured(bind) then 1 else 2"), 2.0);
}

#[test]
fn an_empty_sum_has_the_unit_of_its_sweep() {
    let formula = query("sum(i, 1, n - 1, pairing)");
    let sweep = TOY.with(|toy| toy.sweep(&formula, "n", &[1.0, 2.0])).unwrap();
    assert!(sweep.amounts.iter().all(|amount| amount.as_ref().unwrap().unit == Unit::Time));
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    for (formula, expected) in [
        ("-2^2", -4.0),
        ("2^-1", 0.5),
        ("10 - 3 - 2", 5.0),
        ("12 / 3 / 2", 2.0),
        ("2 + 3 * 4", 14.0),
        ("floor(49 / 49)", 1.0),
        ("ceil(0.1 * 30)", 3.0),
        ("sqrt(16) + log2(8)", 7.0),
        ("min(3, 1, 2) + max(4, 5)", 6.0),
        ("next_pow2(1025)", 2048.0),
        ("next_pow2(2^40 + 1)", 2f64.powi(41)),
        ("sum(i, 1, 100, i)", 5050.0),
        ("sum(i,1,100,200)", 20000.0),
        ("if 1 < 2 then 3 else 4", 3.0),
        ("h = 5; 2h", 10.0),
        ("n = 1; N = 2; n + N", 3.0),
    ] {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn a_multiple_is_separate_calls() {
    assert_eq!(value("4*msm_G1(2^10)"), 4.0 * 2_024_000.0);
    assert_eq!(value("msm_G1(4*2^10)"), 5_096_000.0);
    assert_eq!([value("pairing(3)"), value("3 pairing"), value("3*pairing()")], [3e6; 3]);
    let terms = estimate("msm_G1(8) + fft(16) + 2*msm_G1(8)").unwrap().terms;
    assert_eq!(
        terms.iter().map(|t| (t.operation.as_str(), t.count)).collect::<Vec<_>>(),
        [("msm_G1", 3.0), ("fft", 1.0)]
    );
}

#[test]
fn functions_take_defaults_names_and_words() {
    let definitions =
        "f(a, b = 2a, kind: slow|fast = fast) = if kind == fast then a + b else 100\n";
    for (call, expected) in [
        ("f(1)", 3.0),
        ("f(b = 5, a = 1)", 6.0),
        ("F(1, kind = SLOW)", 100.0),
        ("k = slow; f(1, 1, k)", 100.0),
    ] {
        assert_eq!(value(&format!("{definitions}{call}")), expected, "{call}");
    }
    assert_eq!(value("fold(n) = if n < 2 then 0 else n * mul_ff + fold(n / 2)\nfold(8)"), 280.0);
    assert_eq!(value("x = 1; f() = x; g(x) = f(); g(5)"), 1.0);
}

#[test]
fn recipes_do_not_see_the_formulas_names() {
    assert_eq!(
        value("mul_ff = 99; transform(n) = 1; plonk_prove(1000)"),
        value("plonk_prove(1000)")
    );
}

#[test]
fn values_have_units() {
    for (formula, unit, expected) in [
        ("pairing / mul_G1", Unit::Count, 20.0),
        ("pairing - 200 µs", Unit::Time, 8e5),
        ("2 s / 4 ms", Unit::Count, 500.0),
        ("2 KiB + 1 B", Unit::Bytes, 2049.0),
        ("16 gas / 1 B * 10 B", Unit::Gas, 160.0),
        ("$3 / 1 h * 20 min", Unit::Money, 1.0),
        ("max(pairing - 1 s, 0)", Unit::Time, 0.0),
        ("abs(mul_ff - pairing)", Unit::Time, 999_980.0),
    ] {
        let answer = estimate(formula).unwrap();
        assert!((answer.amount.value - expected).abs() < 1e-9, "{formula}");
        assert_eq!(
            (answer.amount.unit, answer.ns.is_some()),
            (unit, unit == Unit::Time),
            "{formula}"
        );
    }
}

#[test]
fn size_zero_costs_nothing() {
    let answer = estimate("msm_G1(0) + fft(0) + pairing(0)").unwrap();
    assert_eq!((answer.ns, answer.low_ns, answer.high_ns), (Some(0.0), Some(0.0), Some(0.0)));
}

#[test]
fn every_line_is_a_result_and_the_weakest_term_gives_the_basis() {
    let answer = estimate("a = msm_G1(8)\nb = a + msm_G1(9)\nb + msm_G1(2^22)").unwrap();
    let lines: Vec<_> =
        answer.results.iter().map(|line| (line.name.as_str(), line.amount.basis)).collect();
    assert_eq!(
        lines,
        [
            ("a", Basis::Measured),
            ("b", Basis::Interpolated),
            ("b + msm_G1(2^22)", Basis::Extrapolated)
        ]
    );
    assert_eq!(
        answer.warnings,
        ["msm_G1(2^22) is extrapolated, 4× beyond the largest measured size, 2^20."]
    );
}

#[test]
fn settings_override_the_formula_and_are_missed_when_unused() {
    let set = Some(
        [("n", "2^3"), ("m", "1")].map(|(name, text)| (name.to_owned(), text.to_owned())).into(),
    );
    let answer =
        TOY.with(|toy| toy.estimate(&Query { set, ..query("n = 1; n * mul_ff") })).unwrap();
    assert_eq!(
        (answer.ns, answer.warnings),
        (Some(160.0), vec!["The formula does not use `m`.".to_owned()])
    );
}

#[test]
fn of_two_settings_with_one_name_the_first_wins_whether_or_not_a_line_assigns_it() {
    for formula in ["n * mul_ff", "n = 1; n * mul_ff"] {
        let set = [("n", "8"), ("n ", "2")].map(|(name, text)| (name.to_owned(), text.to_owned()));
        let asked = Query { set: Some(set.into()), ..query(formula) };
        assert_eq!(TOY.with(|toy| toy.estimate(&asked)).unwrap().ns, Some(160.0), "{formula}");
    }
}
