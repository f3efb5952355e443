//! The exported autograder, unpacked and run. `.ci/gradescope` runs its scripts too.

use super::{Course, LEVELS, RIGHT, SPEC, file};
use crate::fixture::{Run, grader, read, run, write};
use serde_json::{Value, json};
use std::fs::File;
use std::path::PathBuf;

const MORE: &str = r#"
[[check]]
name = "suspect on large vectors"
points = 2
hidden = true
for_all = "large"
expect = "suspect(v) == 2 v"

[inputs.large]
v = "vector(4, 7000, 7999)"

[[answer]]
key = "open"
name = "a practice answer"
type = "number"
points = 1
practice = true

[[answer]]
key = "closed"
name = "a graded answer"
type = "number"
points = 1

[[answer]]
key = "why"
name = "a reason"
type = "manual"
points = 5
rubric = "Any."
"#;

const WORKSHEET: &str = "```answer open\n1\n```\n```answer closed\n2\n```\n```answer why\n<b>So.</b>\n```\n";
const ASSIGNMENT: &str = "
version = 1
title = 'Containment'
[assignments.week]
exercises = ['1']
weights = { 1 = 2 }
late = { deadline = '2030-03-01', time_zone = 'UTC', percent_per_day = 10, extensions = { 'B@example.com' = '2030-03-03' } }
";

struct Autograder {
    course: Course,
    root: PathBuf,
}

impl Autograder {
    fn export(options: &[&str]) -> Self {
        let course = Course::with_spec(&format!("{SPEC}{MORE}"));
        write(course.path("solutions/1/work.md"), WORKSHEET);
        write(course.path("grader-config/course.toml"), ASSIGNMENT);
        // The program is large, and only the scripts need it.
        for part in ["Cargo.toml", "Cargo.lock", "crates/grader/Cargo.toml"] {
            write(course.path("checkout").join(part), "");
        }
        let autograder = Self { root: course.path("autograder"), course };
        autograder.export_again(options);
        write(autograder.root.join("submission/work.md"), WORKSHEET);
        write(autograder.root.join("results/stdout"), "");
        autograder
    }

    fn export_again(&self, options: &[&str]) -> Value {
        let export = [&["export", "gradescope", "--grader-source", "checkout"], options].concat();
        run(self.course.root(), &export).exits(0);
        let mut zip = zip::ZipArchive::new(File::open(self.course.path("autograder.zip")).unwrap()).unwrap();
        zip.extract(self.root.join("source")).unwrap();
        serde_json::from_str(&read(self.root.join("source/autograder.json"))).unwrap()
    }

    fn grade_at(&self, level: &str, body: &str) -> (Run, Value) {
        write(self.root.join("submission/work.rs"), file(body));
        let run = Run::of(grader(&self.root).args(["gradescope", "grade", "."]).env("GRADER_ISOLATION", level));
        (run, serde_json::from_str(&read(self.root.join("results/results.json"))).unwrap())
    }

    fn grade(&self, body: &str) -> Value {
        let (run, results) = self.grade_at(LEVELS[0], body);
        run.exits(0);
        results
    }
}

fn column(results: &Value, key: &str) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

#[test]
fn hidden_checks_and_graded_answers_wait_and_their_cases_are_for_staff_only() {
    let autograder = Autograder::export(&[]);
    let (run, results) = autograder.grade_at(LEVELS[0], &format!("assert!(v[0] < 10.0, \"saw {{}}\", v[0]); {RIGHT}"));
    let (now, later) = ("visible", "after_published");
    assert_eq!(column(&results, "visibility"), json!([now, now, now, later, now, later, now]));
    assert_eq!(column(&results, "score"), json!([1.0, 1.0, 1.0, 0.0, 1.0, 1.0, null]));
    assert_eq!([&results["score"], &results["stdout_visibility"]], [&json!(5.0), &json!("hidden")]);
    assert_eq!(results["test_output_format"], "text");
    assert!(!results.to_string().contains("saw 7"));
    run.exits(0).says("saw 7");
}

#[test]
fn a_program_cannot_carry_a_hidden_case_into_a_visible_check() {
    let body = r#"static SEEN: std::sync::Mutex<f64> = std::sync::Mutex::new(0.0);
        let mut seen = SEEN.lock().unwrap(); *seen = seen.max(v.max()); println!("saw {}", *seen / 1000.0); v * 3.0"#;
    let results = Autograder::export(&[]).grade(body).to_string();
    assert!(results.contains("saw 0.") && !results.contains("saw 7"), "{results}");
}

#[test]
fn an_assignment_brings_its_weights_deadline_and_extensions() {
    let autograder = Autograder::export(&["--assignment", "week"]);
    let score = |created_at: &str, email: &str| {
        let metadata = json!({ "created_at": created_at, "users": [{ "email": email, "id": 1, "name": "Made Up" }] });
        write(autograder.root.join("submission_metadata.json"), metadata.to_string());
        autograder.grade(RIGHT)["score"].clone()
    };
    assert_eq!(score("2030-03-01T15:00:00.000001-08:00", "a@example.com"), 14.0);
    assert_eq!(score("2030-03-02T16:30:00.000001-08:00", "a@example.com"), 11.2);
    assert_eq!(score("2030-03-02T16:30:00.000001-08:00", "b@example.com"), 14.0);
}

#[test]
fn without_isolation_nothing_runs_and_there_is_no_score() {
    let (run, results) = Autograder::export(&[]).grade_at("none", RIGHT);
    run.exits(3).says("cannot be isolated");
    assert_eq!([&results["score"], &results["tests"]], [&Value::Null, &json!([])]);
}

#[test]
fn a_second_export_keeps_the_seed_and_no_other_file_is_replaced() {
    let autograder = Autograder::export(&[]);
    let (first, second) = (autograder.export_again(&[]), autograder.export_again(&["--show-hidden", "never"]));
    assert_eq!(first["secret_seed"], second["secret_seed"]);
    assert_eq!(second["hidden"], "hidden");
    let onto_a_spec = ["export", "gradescope", "--grader-source", "checkout", "--out", "grader-config/1.toml"];
    run(autograder.course.root(), &onto_a_spec).exits(2).says("not an earlier export");
}
