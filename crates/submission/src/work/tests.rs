//! Submissions as students make them.

use super::*;
use std::fs;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const REAL: &[u8] = b"pub fn rmse() -> f64 {\n    1.0\n}\n";
const OTHER: &[u8] = b"pub fn rmse() -> f64 {\n    2.0\n}\n";
const STARTER: &[u8] = b"/// Replace the todo!() of this fn .\npub fn rmse() -> f64 {\n    todo!()\n}\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn work(files: &[(&str, &[u8])]) -> Work {
    Bundle::open(folder(files).path()).unwrap().work("3.5", "taxi")
}

fn real(path: &str) -> Found {
    Found::File { path: path.into(), text: String::from_utf8(REAL.into()).unwrap() }
}

#[track_caller]
fn assert_unreadable(found: Found, cause: &str) {
    assert!(matches!(&found, Found::Unreadable(text) if text.contains(cause)), "{found:?}");
}

#[test]
fn a_zipped_project_gives_up_the_one_real_file() {
    let project = zip(&[
        ("ml\\exercises\\3.5\\taxi.rs", REAL),
        ("__MACOSX/ml/._taxi.rs", b"\0\x05"),
        ("ml/target/package/taxi.rs", OTHER),
        ("ml/.git/taxi.rs", OTHER),
        ("ml/grader-config/starters/3.5/taxi.rs", OTHER),
        ("ml/mistakes/taxi_without_a_constant.rs", OTHER),
    ]);
    let found = work(&[("a.zip", &zip(&[("b.ZIP", &project)]))]);
    assert_eq!(found.code, real("a.zip/b.ZIP/ml/exercises/3.5/taxi.rs"));
    assert_eq!((found.worksheet, found.notes), (Found::Missing, vec![]));
}

#[test]
fn starters_and_identical_copies_leave_no_doubt() {
    let found = work(&[("taxi.rs", STARTER), ("taxi (2).rs", REAL), ("old/taxi (2).rs", REAL)]);
    assert_eq!(found.code, real("taxi (2).rs"));
    assert_eq!(found.notes, ["taxi (2).rs was taken as taxi.rs."]);
    assert_eq!(work(&[("taxi.rs", STARTER), ("taxi_done.rs", REAL)]).code, real("taxi_done.rs"));
    let sheets = work(&[("taxi.md", b"```answer a\n\n```\n"), ("b/taxi.md", b"```answer a\n1\n```\n")]);
    assert!(matches!(sheets.worksheet, Found::File { path, .. } if path == "b/taxi.md"));
}

#[test]
fn two_different_files_wait_for_a_choice() {
    let folder = folder(&[("taxi.rs", OTHER), ("taxi-1.rs", REAL)]);
    let bundle = Bundle::open(folder.path()).unwrap();
    assert_eq!(bundle.work("3.5", "taxi").code, Found::Ambiguous(vec!["taxi.rs".into(), "taxi-1.rs".into()]));
    assert_eq!(bundle.work_with("3.5", "taxi", &["taxi-1.rs"]).code, real("taxi-1.rs"));
}

#[test]
fn byte_order_marks_and_line_ends_do_not_change_the_text() {
    let windows = format!("\u{feff}{}", str::from_utf8(REAL).unwrap().replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(work(&[("taxi.rs", windows.as_bytes())]).code, real("taxi.rs"));
    assert_eq!(work(&[("taxi.rs", &utf16)]).code, real("taxi.rs"));
    assert_unreadable(work(&[("taxi.rs", &utf16[2..])]).code, "not plain text");
}

#[test]
fn a_symbolic_link_is_never_followed() {
    let (outside, inside) = (folder(&[("taxi.rs", REAL)]), folder(&[]));
    std::os::unix::fs::symlink(outside.path(), inside.path().join("3.5")).unwrap();
    let code = || Bundle::open(inside.path()).unwrap().work("3.5", "taxi").code;
    assert_unreadable(code(), "symbolic link");
    std::os::unix::fs::symlink(outside.path().join("taxi.rs"), inside.path().join("taxi.rs")).unwrap();
    assert_unreadable(code(), "taxi.rs: it is a symbolic link");
}

#[test]
fn an_archive_that_cannot_be_opened_is_not_a_missing_file() {
    assert_unreadable(work(&[("work.zip", b"PK")]).code, "damaged");
    assert_unreadable(work(&[("work.rar", b"Rar!")]).code, "only zip");
    assert_unreadable(work(&[("work.7z", b"7z"), ("taxi.rs", b"fn rmse() { todo!() }")]).code, "only zip");
    let deep = (0..5).fold(zip(&[("taxi.rs", REAL)]), |inner, _| zip(&[("a.zip", &inner)]));
    assert_unreadable(work(&[("a.zip", &deep)]).code, "nested more than 4");
    assert_unreadable(work(&[("taxi.rs", &vec![b' '; 17 << 20])]).code, "limit of 16 MB");
}

#[test]
fn a_file_given_alone_may_have_any_name() {
    let folder = folder(&[("attempt.rs", REAL)]);
    let bundle = Bundle::open(&folder.path().join("attempt.rs")).unwrap();
    assert_eq!(bundle.work("3.5", "taxi").code, Found::Missing);
    assert_eq!(bundle.work_of_single_file("3.5", "taxi").code, real("attempt.rs"));
}
