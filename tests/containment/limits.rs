//! Each limit has its own verdict, and costs only the function that reaches it.

use super::{Course, RIGHT, SPEC, file, statuses};

#[test]
fn an_endless_loop_runs_out_of_cpu_time() {
    Course::new().loses("loop {}", "time_limit", "a loop that never ends");
}

#[test]
fn a_loop_in_another_thread_is_counted_too() {
    Course::new().loses("std::thread::spawn(|| loop {}).join().unwrap()", "time_limit", "CPU time");
}

#[test]
fn sleep_reaches_the_backstop() {
    Course::new().loses("loop { std::thread::sleep(std::time::Duration::from_secs(60)) }", "wall_limit", "sleep");
}

#[test]
fn a_reply_that_trickles_in_reaches_the_backstop_too() {
    let body = "let mut channel = unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(3) }; \
        for byte in 60_000_u64.to_le_bytes().into_iter().cycle() { \
            std::io::Write::write_all(&mut channel, &[byte]).unwrap(); \
            std::thread::sleep(std::time::Duration::from_millis(5)); \
        } unreachable!()";
    Course::new().loses(body, "wall_limit", "waited too long");
}

#[test]
fn standard_input_is_empty_and_never_blocks() {
    let course = Course::new();
    let read = "let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();";
    course.loses(&format!("{read} v * line.trim().parse::<f64>().unwrap()"), "panicked", "Empty");
    course.loses(&format!("loop {{ {read} if !line.is_empty() {{ return {RIGHT} }} }}"), "time_limit", "CPU time");
}

#[test]
fn endless_printing_is_cut_short() {
    let course = Course::new();
    course.loses(r#"loop { println!("again and again") }"#, "output_limit", "more than 64 KB");
    course.loses(r#"loop { eprint!("again and again") }"#, "output_limit", "bytes left out");
}

#[test]
fn printing_within_the_limit_on_every_case_is_free_and_need_not_be_text() {
    Course::new()
        .passes(&format!("std::io::Write::write_all(&mut std::io::stdout(), &[255; 60_000]).unwrap(); {RIGHT}"));
}

#[test]
fn memory_cannot_grow_without_end_or_all_at_once() {
    let course = Course::new();
    course.loses("let mut all = Vec::new(); loop { all.push(vec![1_u8; 1 << 20]) }", "memory_limit", "64 MB");
    course.loses("DVector::from_element(1 << 40, 1.0)", "memory_limit", "64 MB");
}

#[test]
fn what_one_function_leaves_behind_is_not_charged_to_the_next() {
    let after = "{ std::hint::black_box(vec![1_u8; 40 << 20]); std::thread::sleep(Duration::from_millis(5)); x - 1.0 }";
    let leaks = [
        "std::mem::forget(vec![1_u8; 40 << 20]);",
        "std::thread::spawn(|| loop { let held = vec![1_u8; 40 << 20]; std::thread::park(); });",
    ];
    for leak in leaks {
        let body = format!("static FIRST: Once = Once::new(); FIRST.call_once(|| {{ {leak} }}); {RIGHT}");
        let source = file(&body).replace("{ x - 1.0 }", after) + "use std::{sync::Once, time::Duration};";
        Course::with_spec(&SPEC.replace("expect = \"after", "cases = 2\nexpect = \"after")).check(&source).exits(0);
    }
}

#[test]
fn runaway_recursion_overflows_the_stack() {
    Course::new().loses("suspect(v) * 1.0", "stack_limit", "recursion that never stops");
}

#[test]
fn threads_without_end_are_stopped() {
    let body = "loop { std::thread::spawn(|| loop { std::thread::park() }); }";
    Course::new().loses(body, "panicked", "failed to spawn thread");
}

#[test]
fn a_huge_reply_is_not_read() {
    Course::new().loses("DVector::zeros(1 << 20)", "reply_limit", "more than 64 KB");
}

#[test]
fn a_huge_file_is_not_compiled() {
    let run = Course::new().check(&(file(RIGHT) + &"// padding\n".repeat(4000))).exits(1).says("larger than 32 KB");
    assert_eq!(statuses(&run), ["source_limit"; 3]);
}

#[test]
fn endless_const_evaluation_costs_its_own_function() {
    let body = "const TWO: f64 = loop {}; v * TWO";
    Course::with_spec(&SPEC.replace("build_seconds = 4", "build_seconds = 1.5")).loses(
        body,
        "build_time_limit",
        "never finishes",
    );
}

#[test]
fn a_constant_that_fills_the_compilers_memory_costs_its_own_function() {
    let body = "static ALL: [u8; 1 << 33] = [2; 1 << 33]; v * ALL[v.len()] as f64";
    Course::new().loses(body, "build_memory_limit", "more than 200 MB");
}

#[test]
fn a_limit_must_be_above_zero() {
    let course = Course::with_spec(&SPEC.replace("memory_mb = 64", "memory_mb = 0"));
    course.check(&file(RIGHT)).exits(2).says("1.toml").says("above 0");
}
