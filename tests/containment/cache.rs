//! The cache stays within its bound, and nothing in it can spoil a grade.

use super::{Course, RIGHT, file, statuses};
use crate::fixture::{Run, run};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const KITS: &str = "kits-1";

/// An empty cache in the course, that borrows the kit of all tests.
fn private_cache(course: &Course) -> PathBuf {
    let report = run(course.root(), &["doctor", "--json"]).exits(0).json();
    let cache = course.path("cache");
    fs::create_dir(&cache).unwrap();
    std::os::unix::fs::symlink(Path::new(report["cache"].as_str().unwrap()).join(KITS), cache.join(KITS)).unwrap();
    cache
}

fn files(cache: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(cache).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

#[test]
fn damaged_entries_and_compiler_state_are_made_again() {
    let course = Course::new();
    let cache = private_cache(&course);
    let check = |body: &str| statuses(&Run::of(course.command(&file(body)).env("GRADER_CACHE_DIR", &cache)));
    let damages: [fn(&mut Vec<u8>); 3] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().skip(100).step_by(50).for_each(|byte| *byte ^= 1),
    ];
    for damage in damages {
        assert_eq!(check("v * 3.0"), ["passed", "failed", "passed"]);
        assert_eq!(check(RIGHT), ["passed"; 3]);
        for path in files(&cache) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(check(RIGHT), ["passed"; 3]);
    }
}

#[test]
fn objects_that_the_compiler_kept_are_not_trusted_once_damaged() {
    let course = Course::new();
    let cache = private_cache(&course);
    let check = |body: &str| statuses(&Run::of(course.command(&file(body)).env("GRADER_CACHE_DIR", &cache)));
    for body in ["v.map(|x| x)", "v.map(|x| x * x)"] {
        assert_eq!(check(body), ["passed", "failed", "passed"]);
    }
    for object in files(&cache).iter().filter(|path| path.extension().is_some_and(|extension| extension == "o")) {
        fs::write(object, "").unwrap();
    }
    assert_eq!(check("v.map(|x| x + x)"), ["passed"; 3]);
}

#[test]
fn each_edit_is_graded_as_itself_whatever_the_compiler_kept() {
    let course = Course::new();
    for (body, status) in [
        ("v * 1.0", "failed"),
        ("v.map(|x| x + x)", "passed"),
        ("v.map(|x| x * x)", "failed"),
        ("v.map(|x| x +)", "compile_error"),
        ("DVector::from_vec(v.iter().map(|x| 2.0 * x).collect())", "passed"),
        ("v * 4.0", "failed"),
    ] {
        assert_eq!(statuses(&course.check(&file(body))), ["passed", status, "passed"], "{body}");
    }
}

#[test]
fn grading_goes_on_in_a_cache_with_no_room() {
    let course = Course::new();
    let cache = private_cache(&course);
    Run::of(course.command(&file(RIGHT)).env("GRADER_CACHE_DIR", &cache).env("GRADER_CACHE_MB", "0")).exits(0);
    let kept: u64 = files(&cache).iter().map(|path| path.metadata().unwrap().len()).sum();
    assert_eq!(kept, 0);
}
