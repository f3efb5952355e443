//! Kills, full disks, faults and a second run at once lose nothing.

use super::{Desk, RIGHT};
use crate::fixture::Run;
use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

#[test]
fn a_run_that_is_killed_again_and_again_gives_the_grades_of_an_unbroken_one() {
    const STUDENTS: usize = 40;
    let desk = Desk::with_students(STUDENTS);
    desk.grade(&[]).exits(0);
    let unbroken = desk.files("out");
    desk.start_over();
    let count = |folder| desk.path(folder).read_dir().map_or(0, Iterator::count);
    let mut killed = 0;
    // Through the grading, and then through the writing of the results.
    for progress in (0..2 * STUDENTS).step_by(4) {
        let mut child = desk.command(&[]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while count("out/state/records") + count("out/students") < progress && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.kill().unwrap();
        killed += usize::from(child.wait().unwrap().signal().is_some());
    }
    assert!(killed > 0);
    desk.grade(&[]).exits(0);
    assert_eq!(desk.files("out"), unbroken);
}

#[test]
fn a_write_that_fails_leaves_the_old_files_whole() {
    let desk = Desk::with_students(3);
    desk.grade(&[]).exits(0);
    desk.mark("s0", "2", "");
    let before = desk.files("out");
    // A limit on the size of files refuses a write halfway, as a full disk does.
    let grade = desk.command(&[]);
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -S -f 1; exec \"$@\"", "sh"])
        .arg(grade.get_program())
        .args(grade.get_args());
    limited.current_dir(desk.path("")).envs(grade.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Run::of(&mut limited).exits(3).says("Nothing is lost");
    assert_eq!(desk.files("out"), before);
    desk.grade(&[]).exits(0).says("3 scores moved");
}

#[test]
fn a_second_run_on_a_folder_in_use_is_refused() {
    let desk = Desk::with_students(1);
    desk.grade(&[]).exits(0);
    let before = desk.files("out");
    desk.hand_in("new", RIGHT, "");
    let lock = File::open(desk.path("out/state/records.lock")).unwrap();
    lock.lock().unwrap();
    desk.grade(&[]).exits(2).says("another `grader grade` is using this folder");
    desk.grade(&["--shard", "1/1"]).exits(2).says("another `grader grade` is using this folder");
    assert_eq!(desk.files("out"), before);
}

#[test]
fn a_damaged_record_is_graded_again() {
    let desk = Desk::with_students(2);
    desk.grade(&[]).exits(0);
    let before = desk.files("out");
    desk.write("out/state/records/s1.json", "");
    desk.grade(&[]).exits(0).says("Graded in this run: 1.");
    assert_eq!(desk.files("out"), before);
}

#[test]
fn a_fault_of_the_grader_is_no_grade_and_is_tried_again() {
    let desk = Desk::with_students(2);
    desk.grade(&[]).exits(0);
    desk.edit("out/state/records/s0.json", r#""status":"passed","score":1.0"#, r#""status":"fault","score":null"#);
    desk.write("book.csv", "Student,ID,Section,hw (1)\nA,s0,x,\nB,s1,x,\n");
    desk.grade(&["--merge", "--roster", "book.csv", "--export-incomplete"]).exits(3).says("grader fault: 1");
    assert_eq!(desk.scores(), ["s0||fault", "s1|4|incomplete"]);
    assert_eq!(desk.rows("out/upload/gradebook.csv", &["hw (1)"]), ["", "4.00"]);
    desk.grade(&["--forget"]).exits(0).says("the grader had failed").says("upload/ are an earlier run's");
    assert_eq!(desk.scores()[0], "s0|4|incomplete");
}
