//! No process outlives the grader, and a process that is killed from outside is nobody's zero.

use super::{Course, LEVELS, SPEC, checks, file, statuses};
use crate::fixture::Run;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

/// Names its process, and waits.
const WAITING: &str = r#"
    unsafe extern "C" { fn prctl(option: i32, name: *const i8) -> i32; }
    unsafe { prctl(15, c"waiting".as_ptr().cast()) };
    loop { std::thread::park() }"#;

/// Keeps the compiler busy with a constant, in steps too large for its own warning to come soon.
const COMPILING: &str = "const TWO: f64 = loop { let _large = [2_u8; 1 << 24]; }; v * TWO";

fn patient_course() -> Course {
    Course::with_spec(SPEC.split("[limits]").next().unwrap())
}

fn start(course: &Course, level: &str, body: &str) -> Child {
    // The course's own code is built first, so that the only processes are the student's.
    course.check_at(level, &file(super::RIGHT)).exits(0);
    let mut command = course.command(&file(body));
    command.env("GRADER_ISOLATION", level).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn eventually<T>(mut find: impl FnMut() -> Option<T>) -> T {
    let attempt = |_| find().or_else(|| (sleep(Duration::from_millis(10)), None).1);
    (0..6000).find_map(attempt).expect("it never happened")
}

/// This file of each of the process's threads.
fn of_threads(process: u32, name: &str) -> String {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| fs::read_to_string(thread.path().join(name)).ok()).collect()
}

/// The grader's child that has a thread of this name.
fn child_named(grader: &Child, name: &str) -> u32 {
    eventually(|| {
        let children = of_threads(grader.id(), "children");
        children.split_whitespace().map(|id| id.parse().unwrap()).find(|id| of_threads(*id, "comm").contains(name))
    })
}

fn send(signal: &str, process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {process}")]).status().unwrap().success());
}

#[test]
fn interrupting_or_killing_the_grader_ends_the_program_and_the_compiler() {
    let course = patient_course();
    for level in LEVELS.iter() {
        for (signal, body, name) in
            [("TERM", WAITING, "waiting"), ("KILL", WAITING, "waiting"), ("KILL", COMPILING, "rustc")]
        {
            let mut grader = start(&course, level, body);
            let child = child_named(&grader, name);
            send(signal, grader.id());
            grader.wait().unwrap();
            // An orphan that has ended stays a zombie where nothing collects it.
            let is_alive = || of_threads(child, "stat").lines().any(|thread| !thread.contains(") Z "));
            eventually(|| (!is_alive()).then_some(()));
        }
    }
}

#[test]
fn a_program_killed_from_outside_gets_no_score_rather_than_zero() {
    let course = patient_course();
    let grader = start(&course, LEVELS[0], WAITING);
    send("KILL", child_named(&grader, "waiting"));
    let output = grader.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let run = Run { code: output.status.code().unwrap(), stdout, stderr }.exits(3);
    assert_eq!(statuses(&run)[1], "fault");
    assert!(checks(&run)[1]["score"].is_null());
}
