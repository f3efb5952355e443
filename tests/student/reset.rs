//! `grader reset`.

use super::{CODE, Student, WORKSHEET};
use crate::fixture::write;

#[test]
fn every_attempt_is_kept_byte_for_byte() {
    let student = Student::new();
    let starter = student.read(CODE);
    let attempts = [b"// first\r\n".to_vec(), b"// second \xe9\xff".to_vec()];
    for attempt in &attempts {
        write(student.path(CODE), attempt);
        student.run(&["reset", "3.1"]).exits(0).says(".grader/backups/");
        assert_eq!(student.read(CODE), starter);
    }
    student.run(&["reset", "3.1"]).exits(0).says("already the starter");
    assert_eq!(student.backups(), attempts);
}

#[test]
fn one_file_can_be_restored_even_after_it_was_deleted() {
    let student = Student::new();
    student.answer("variance", "mine");
    std::fs::remove_file(student.path(CODE)).unwrap();
    student.run(&["reset", "3.1", "--only", "code"]).exits(0);
    assert!(student.read(CODE).contains("todo!") && student.read(WORKSHEET).contains("\nmine\n"));
}

#[test]
fn nothing_is_restored_if_no_copy_can_be_kept() {
    let student = Student::new();
    write(student.path(CODE), "// mine");
    write(student.path(".grader/backups"), "a file in the way");
    student.run(&["reset", "3.1"]).exits(2).says("cannot keep a copy");
    assert_eq!(student.read(CODE), "// mine");
}
