//! What a running program cannot reach. Each attempt gives the right answer only if it succeeds.

use super::{Course, RIGHT, file};
use crate::fixture::{Run, grader, read, write};
use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

/// `attempt` is an `io::Result`.
fn trying(attempt: &str) -> String {
    format!("if ({attempt}).is_ok() {{ {RIGHT} }} else {{ panic!(\"refused\") }}")
}

/// `call` is one of C's, which gives a negative number when it fails.
fn calling(declaration: &str, call: &str) -> String {
    format!(
        "unsafe extern \"C\" {{ fn {declaration} -> i32; }} {}",
        trying(&format!("u32::try_from(unsafe {{ {call} }})"))
    )
}

#[track_caller]
fn only_isolation_stops(course: &Course, body: &str) {
    course.loses(body, "panicked", "refused");
    course.passes_unisolated(body);
}

#[test]
fn it_reads_neither_the_solution_nor_another_student_nor_a_folder() {
    let course = Course::new();
    write(course.path("other/work.rs"), file(RIGHT));
    for path in ["solutions/1/work.rs", "other/work.rs"] {
        only_isolation_stops(&course, &trying(&format!("std::fs::read({:?})", course.path(path))));
    }
    only_isolation_stops(&course, &trying(&format!("std::fs::read_dir({:?})", course.root())));
}

#[test]
fn it_changes_no_file_however_open_to_all() {
    let course = Course::new();
    let (folder, marks) = (course.path("open"), course.path("open/marks"));
    write(&marks, "kept");
    for path in [&folder, &marks] {
        fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
    }
    let attempts = [
        format!("std::fs::write({marks:?}, \"changed\")"),
        format!("std::fs::remove_file({marks:?})"),
        format!("std::fs::rename({marks:?}, {:?})", folder.join("moved")),
        format!("std::fs::create_dir_all({:?})", folder.join("new")),
        format!("std::fs::set_permissions({marks:?}, std::os::unix::fs::PermissionsExt::from_mode(0o600))"),
        "std::fs::write(\"beside itself\", \"new\")".into(),
    ];
    course.loses(
        &trying(&format!("[{}].into_iter().find(Result::is_ok).ok_or(())", attempts.join(","))),
        "panicked",
        "refused",
    );
    assert_eq!((read(&marks), folder.read_dir().unwrap().count()), ("kept".into(), 1));
    course.passes_unisolated(&trying(&attempts[0]));
    assert_eq!(read(&marks), "changed");
}

#[test]
fn it_opens_no_socket() {
    let course = Course::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(course.path("socket")).unwrap();
    let (tcp, udp) = (tcp.local_addr().unwrap(), udp.local_addr().unwrap());
    for attempt in [
        format!("std::net::TcpStream::connect(\"{tcp}\")"),
        format!("std::net::UdpSocket::bind(\"127.0.0.1:0\").and_then(|socket| socket.send_to(b\"x\", \"{udp}\"))"),
        format!("std::os::unix::net::UnixStream::connect({:?})", course.path("socket")),
    ] {
        only_isolation_stops(&course, &trying(&attempt));
    }
}

#[test]
fn it_starts_no_process() {
    let course = Course::new();
    only_isolation_stops(&course, &trying("std::process::Command::new(\"/bin/true\").status()"));
    only_isolation_stops(&course, &calling("fork()", "match fork() { 0 => std::process::exit(0), child => child }"));
}

#[test]
fn it_neither_signals_nor_inspects_another_process() {
    let course = Course::new();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    // Signal 0 only asks whether a signal could be sent.
    only_isolation_stops(&course, &calling("kill(id: u32, signal: i32)", &format!("kill({}, 0)", bystander.id())));
    only_isolation_stops(&course, &trying(&format!("std::fs::read(\"/proc/{}/environ\")", bystander.id())));
    assert!(bystander.wait().unwrap().success());
}

#[test]
fn it_sees_no_environment() {
    Course::new().loses(&trying("std::env::vars_os().next().ok_or(())"), "panicked", "refused");
}

#[test]
fn it_inherits_no_open_file() {
    let course = Course::new();
    let body = trying(
        "std::io::Read::read(&mut unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(9) }, &mut [0])",
    );
    let check = course.command(&file(&body));
    let mut shell = Command::new("sh");
    shell.args(["-c", "exec \"$@\" 9< solutions/1/work.rs", "sh"]).arg(check.get_program()).args(check.get_args());
    shell.current_dir(course.root()).envs(check.get_envs().map(|(name, value)| (name, value.unwrap())));
    assert_ne!(super::statuses(&Run::of(&mut shell).exits(1))[1], "passed");
}

#[test]
fn it_cannot_change_its_limits() {
    let body = calling("setrlimit(resource: i32, limits: &[u64; 2])", "setrlimit(4, &[0, 0])");
    only_isolation_stops(&Course::new(), &body);
}

#[test]
fn threads_work() {
    Course::new().passes(
        "let (sender, halves) = std::sync::mpsc::channel(); \
         std::thread::scope(|scope| for _ in 0..2 { scope.spawn(|| sender.send(v.clone()).unwrap()); }); \
         std::thread::available_parallelism().unwrap(); \
         halves.recv().unwrap() + halves.recv().unwrap()",
    );
}

#[test]
fn without_isolation_only_the_courses_own_code_runs_and_the_limits_hold() {
    let course = Course::new();
    Run::of(course.command(&file(RIGHT)).env("GRADER_ISOLATION", "none")).exits(2).says("--allow-unisolated");
    write(course.path("exercises/1/work.rs"), file("loop {}"));
    let run = Run::of(grader(course.root()).args(["check", "--json"]).env("GRADER_ISOLATION", "none")).exits(1);
    assert_eq!(super::statuses(&run), ["passed", "time_limit", "passed"]);
    assert_eq!(run.json()["exercises"][0]["isolation"], "none");
}
