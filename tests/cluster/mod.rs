//! Shards and their merge. `.ci/slurm` tests `--slurm` on a real Slurm.

use crate::class::{Desk, RIGHT, SPEC};
use crate::fixture::Run;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

#[test]
fn shards_that_run_at_once_and_twice_grade_each_student_once() {
    let desk = Desk::with_students(9);
    let start = |shard| desk.command(&["--shard", shard]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let ended = ["1/3", "2/3", "3/3", "2/3"].map(start).map(|child| child.wait_with_output().unwrap());
    let mut said = ended.map(|output| String::from_utf8(output.stdout).unwrap());
    said.sort();
    let expected = [("1/3", 3), ("2/3", 0), ("2/3", 3), ("3/3", 3)];
    assert_eq!(said, expected.map(|(shard, count)| format!("Shard {shard} is done: {count} students graded now.\n")));
    assert!(!desk.path("out/grades.csv").exists());

    desk.grade(&["--merge"]).exits(0);
    desk.start_over();
    desk.grade(&[]).exits(0);
    assert_eq!(desk.read("out/grades.csv"), desk.read("earlier/grades.csv"));
}

#[test]
fn a_merge_refuses_missing_and_stale_shards() {
    let desk = Desk::with_students(4);
    desk.grade(&["--merge"]).exits(2).says("No shard has run");
    desk.grade(&["--shard", "1/2"]).exits(0);
    desk.grade(&["--merge"]).exits(2).says("s1: not graded yet").says("again: 2/2\n");
    desk.grade(&["--shard", "2/2"]).exits(0);
    desk.hand_in("s2", RIGHT, "");
    desk.grade(&["--merge"]).exits(2).says("s2: the student's files changed").says("again: 1/2\n");
    desk.edit(SPEC, "points = 1", "points = 2");
    desk.grade(&["--merge"]).exits(2).says("the spec or solutions changed").says("again: 1/2 2/2\n");
    assert!(!desk.path("out/grades.csv").exists());
}

#[test]
fn cluster_options_that_make_no_sense_are_refused() {
    let desk = Desk::with_students(1);
    for shard in ["0/2", "3/2", "1/0", "2"] {
        desk.grade(&["--shard", shard]).exits(2).says("write it as 3/8");
    }
    desk.grade(&["--partition", "cpu"]).exits(2).says("--slurm");
    desk.grade(&["--shard", "1/2", "--merge"]).exits(2);
}

#[test]
fn tasks_that_never_grade_anyone_are_given_up_on() {
    let desk = Desk::with_students(2);
    for (program, script) in [("squeue", ""), ("sbatch", "echo \"$@\" >> submitted; echo '7;cluster'")] {
        desk.write(&format!("bin/{program}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(desk.path(&format!("bin/{program}")), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    desk.write("out/state/slurm/7_1.log", "no such module: rust\n");
    Run::of(desk.command(&["--slurm", "--tasks", "2"]).env("PATH", path)).exits(3).says("no such module: rust");
    assert_eq!(desk.read("submitted").matches("--array=1,2 ").count(), 3);
}
