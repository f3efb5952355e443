//! A student who hard-codes each failing case that `check` shows, until all pass.

use super::{BIAS_VARIANCE, CROSS_VALIDATION, Exercise, MODEL_ORDER, REGULARIZATION, TAXI};
use super::{check_in, failed, grade, solution};
use crate::fixture::run;
use std::collections::BTreeSet;

/// Code that knows the right value for these arguments, each given by its hash, and for no others.
fn table(solution: &str, known: &BTreeSet<u64>) -> String {
    let mut source = format!(
        "use nalgebra::{{DMatrix, DVector}};
        fn look_up(arguments: impl std::fmt::Debug) {{
            let mut hasher = std::hash::DefaultHasher::new();
            std::hash::Hash::hash(&format!(\"{{arguments:?}}\"), &mut hasher);
            let key = std::hash::Hasher::finish(&hasher);
            if !{known:?}.contains(&key) {{ print!(\"{{key}}\"); panic!() }}
        }}
        mod values {{\n{solution}}}\n",
        known = Vec::from_iter(known),
    );
    for function in solution.split("pub fn ").skip(1) {
        let header = function.split_once(" {").unwrap().0;
        let (name, parameters) = header.split_once(')').unwrap().0.split_once('(').unwrap();
        let names = parameters.split(',').filter_map(|parameter| Some(parameter.split_once(':')?.0));
        let arguments = Vec::from_iter(names).join(",");
        source += &format!("pub fn {header} {{ look_up(({name:?}, {arguments})); values::{name}({arguments}) }}\n");
    }
    source
}

fn fails_every_hidden_check(exercise: Exercise) {
    let (solution, mut known) = (solution(exercise), BTreeSet::new());
    let handout = tempfile::tempdir().unwrap();
    run(handout.path(), &["init", "."]).exits(0);
    loop {
        let checks = check_in(handout.path(), exercise, &table(&solution, &known));
        if failed(&checks).is_empty() {
            break;
        }
        let before = known.len();
        known.extend(
            checks.iter().filter_map(|check| check["evidence"]["printed"].as_str()?.trim().parse::<u64>().ok()),
        );
        assert!(known.len() > before, "{:#?}", failed(&checks));
    }
    let checks = grade(exercise, &[table(&solution, &known)]).remove(0);
    for check in &checks {
        assert_eq!(check["status"] == "passed", check["hidden"] == false, "{check:#}");
    }
    let losing: Vec<_> = failed(&checks).iter().map(|check| &check["subject"]).collect();
    assert!(checks.iter().all(|check| losing.contains(&&check["subject"])), "{losing:?}");
}

#[test]
fn hard_coded_visible_cases_fail_every_hidden_check() {
    fails_every_hidden_check(MODEL_ORDER);
}

#[test]
#[ignore = "slow: it builds a file for each visible case"]
fn hard_coded_visible_cases_fail_in_the_other_exercises_too() {
    for exercise in [BIAS_VARIANCE, REGULARIZATION, CROSS_VALIDATION, TAXI] {
        fails_every_hidden_check(exercise);
    }
}
