//! Loading recipes, knowing when they are needed, and the kinds of what is said.

mod toy;

use zkgauge_estimator::Estimator;
use zkgauge_schema::{
    estimate::{Basis, RecipeBook},
    message::{NoteKind, RefusalKind},
};

#[test]
fn only_names_that_a_formula_does_not_define_need_the_recipes() {
    for (formula, expected) in [
        ("n = 2^20; 2*MSM_G1(n) + fft(2n) + 5 ms", vec![]),
        ("f(m) = m * mul_ff; sum(i, 1, x, f(i))", vec![]),
        ("2 * plonk_prove(x, witness = bits)", vec!["plonk_prove", "bits"]),
        ("kzg_open = 1; kzg_open(2)", vec!["kzg_open"]),
        ("g1_bytes = 2 * g1_bytes", vec!["g1_bytes"]),
        ("{ g1_bytes = 1 } * g1_bytes", vec!["g1_bytes"]),
        ("PoK_bytes{(a): C = a*G}", vec!["sigma_proof_bytes"]),
        ("on(pairing, curve = bls12-381) + 40M * mul_ff", vec![]),
    ] {
        let outline = Estimator::outline(&toy::query(formula), "x").unwrap();
        assert_eq!(outline.needs, expected, "{formula}");
    }
}

#[test]
fn a_broken_recipe_is_refused_with_its_file_and_line() {
    for (second, expected) in [
        ("\nF(n) = 2", "In b.zkg:2: `F` is already defined."),
        ("2 + 2", "In b.zkg:1: This line defines nothing."),
    ] {
        let files = [("a.zkg".into(), "f(n) = n".into()), ("b.zkg".into(), second.into())].into();
        let loaded =
            toy::estimator_of("toy", vec![]).load_recipes(RecipeBook { files, intervals: vec![] });
        assert_eq!(loaded.unwrap_err().message, expected);
    }
}

#[test]
fn every_warning_has_its_kind() {
    for (formula, expected) in [
        ("fft(2^22)", NoteKind::Extrapolated),
        ("fft(100)", NoteKind::Padded),
        ("log(8)", NoteKind::Reading),
        ("prefer(invert, mul_ff)", NoteKind::Substitution),
        ("kzg_commit(4)", NoteKind::NoBacktest),
        ("kzg_memory(4)", NoteKind::LowerBound),
        ("warn(1 > 0, \"a\"); 1", NoteKind::Remark),
        ("warn(1 > 0, \"a\", assumption); 1", NoteKind::Assumption),
    ] {
        let answer = toy::estimate(formula).unwrap();
        let notes: Vec<_> = answer.notes.iter().map(|note| (note.kind, &note.message)).collect();
        assert_eq!(notes, [(expected, &answer.warnings[0])], "{formula}");
    }
}

#[test]
fn what_grows_with_a_lower_bound_is_one() {
    let basis = |formula| toy::estimate(formula).unwrap().amount.basis;
    for formula in [
        "kzg_memory(4)",
        "2 * kzg_memory(4) + 1 B",
        "f(n) = { warn(n > 0, \"a\", lower_bound); 0 B }; f(1) + 1 B",
    ] {
        assert_eq!(basis(formula), Basis::AtLeast, "{formula}");
    }
    for formula in ["1 GB - kzg_memory(4)", "1 GB / kzg_memory(4)", "kzg_memory(4); 1 B"] {
        assert_ne!(basis(formula), Basis::AtLeast, "{formula}");
    }
}

#[test]
fn every_refusal_has_its_kind() {
    for (formula, kind, subject) in [
        ("", RefusalKind::Empty, None),
        ("2 *", RefusalKind::Syntax, None),
        ("fft(n)", RefusalKind::UnknownName, Some("n")),
        ("fft(1, 2)", RefusalKind::Arguments, None),
        ("warn(1 > 0, \"a\", loud)", RefusalKind::Arguments, None),
        ("mul_ff + 1 B", RefusalKind::Units, None),
        ("fft(2^29)", RefusalKind::FftTooLarge, None),
        ("groth16_prove(8)", RefusalKind::MissingOperation, Some("msm_G2")),
        ("cost(1 s)", RefusalKind::MissingForMachine, None),
    ] {
        let refusal = toy::estimate(formula).unwrap_err();
        assert_eq!((refusal.kind, refusal.subject.as_deref()), (kind, subject), "{formula}");
    }
}
