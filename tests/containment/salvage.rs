//! Whatever is wrong with one function, the file's others are still built and graded.

use super::{Course, RIGHT, SPEC, file, statuses};
use crate::fixture::write;

#[track_caller]
fn costs_only_the_suspect(source: &str, status: &str, words: &str) {
    let run = Course::new().check(source).exits(1);
    assert_eq!(statuses(&run), ["passed", status, "passed"], "{source}\n{}", run.stdout);
    assert!(!run.stdout.contains("grader_kit"), "{}", run.stdout);
    run.says(words);
}

#[test]
fn an_error_in_a_body_points_at_its_line() {
    for body in [
        "v.no_such_method()",
        "let doubled = v * 2.0 doubled",
        "let own = v.clone(); drop(own); own",
        "no_such_macro!(v)",
        "(v * 2.0",
        "println!(\"unclosed); v * 2.0",
        "v × 2.0",
    ] {
        costs_only_the_suspect(&file(body), "compile_error", "work.rs:");
    }
}

#[test]
fn types_in_an_error_have_the_names_that_the_student_writes() {
    costs_only_the_suspect(
        &file("Some(v * 2.0)"),
        "compile_error",
        "expected `DVector<f64>`, found `Option<DVector<f64>>`",
    );
}

#[test]
fn a_missing_or_extra_brace_spares_the_other_functions_and_flags_the_file() {
    for body in ["if true { v * 2.0", "if true { } } v * 2.0"] {
        costs_only_the_suspect(&file(body), "compile_error", "cannot be parsed");
    }
}

#[test]
fn a_missing_function_is_named_with_its_likely_misspelling() {
    costs_only_the_suspect(&file(RIGHT).replace("suspect", "suspcet"), "missing", "Is `suspcet` meant to be it?");
}

#[test]
fn a_wrong_signature_is_shown_beside_the_right_one() {
    let source = file("v.sum()").replace("-> DVector<f64>", "-> f64");
    costs_only_the_suspect(&source, "wrong_signature", "pub fn suspect(v: &DVector<f64>) -> DVector<f64>");
}

#[test]
fn a_call_that_suits_the_starter_but_not_the_students_own_signature_does_not_compile() {
    let course = Course::new();
    let solution = file(RIGHT).replace("before(x: f64)", "before(x: f64, _: &[f64])");
    write(course.path("solutions/1/work.rs"), &solution);
    write(course.path("grader-config/1.toml"), SPEC.replace("before(x)", "before(x, v)"));
    let source = solution.replace("&[f64]", "&Vec<f64>");
    course.check(&source).exits(0);
    let run = course.check(&source.replace(RIGHT, "v * before(1.0, v.as_slice())"));
    assert_eq!(statuses(&run), ["passed", "compile_error", "passed"]);
}

#[test]
fn a_broken_helper_import_or_type_costs_only_its_users() {
    for (body, item) in [
        ("v * two()", "fn two() -> f64 { 2 }"),
        ("v * two()", "fn two() -> Real { 2.0 }"),
        ("v * TWO", "const TWO: f64 = 2;"),
        ("v * random::<f64>()", "use rand::random;"),
        ("v * helpers::two()", "mod helpers;"),
        ("v * Two::default().0", "#[derive(Default)] struct Two(Real);"),
    ] {
        costs_only_the_suspect(&(file(body) + item), "compile_error", "work.rs:7");
    }
}

#[test]
fn a_foreign_function_that_does_not_exist_is_the_students_verdict() {
    let body = "unsafe extern \"C\" { safe fn made_up_two() -> f64; } v * made_up_two()";
    assert_eq!(statuses(&Course::new().check(&file(body)).exits(1).says("made_up_two")), ["crashed"; 3]);
}

#[test]
fn nesting_too_deep_for_the_compiler_costs_only_its_function() {
    let body = format!("{}v * 2.0{}", "(".repeat(15_000), ")".repeat(15_000));
    costs_only_the_suspect(&file(&body), "compile_error", "deep nesting");
}

#[test]
fn what_no_check_needs_costs_nothing() {
    let right = file(RIGHT);
    for source in [
        right.replace("pub ", ""),
        format!("#![deny(warnings)]\n#![forbid(unsafe_code)]\n{right}fn main() {{ let unused = 1; }}"),
        format!("#![feature(never_type)]\nuse rand::Rng;\n{right}fn unused() -> f64 {{ 2 }}"),
        format!("{right}#[cfg(test)] mod tests {{ #[test] fn own() {{ no_such_function() }} }}\n/// Dangling."),
        format!("mod inner {{ {} }}\npub use inner::*;", right.replace("pub ", "")),
        format!("{right}mod std {{}} struct Vec; struct String; mod grader_kit {{}} // no line end"),
        format!("{right}}}\n"),
        format!("```rust\n{right}```\n"),
    ] {
        let run = Course::new().check(&source);
        assert_eq!(statuses(&run), ["passed"; 3], "{source}\n{}", run.stdout);
    }
}
