//! `grader show`. How the page looks in a browser is tested by `.ci/browser`.

use super::{CODE, Student};

fn page(student: &Student) -> String {
    student.run(&["show", "3.1", "--no-open"]).exits(0).says(".grader/pages/3.1.html");
    student.read(".grader/pages/3.1.html")
}

#[test]
fn a_note_holds_the_plot_s_place_until_its_function_is_written() {
    let student = Student::new();
    let before = page(&student);
    assert!(before.contains("<code>decompose</code>, which is not written yet") && !before.contains("<polyline"));
    student.solve(CODE);
    let after = page(&student);
    assert!(after.contains("<polyline") && after.contains("<math") && !after.contains("not written yet"));
}

#[test]
fn what_a_student_writes_or_prints_stays_text() {
    let student = Student::new();
    student.answer("variance", "<b>formula</b>\x1b[2J");
    student.answer("identity_proof", "<b>proof</b>\x1b[2J\nנפתח את הריבוע $(x - a)^2$");
    student.edit(CODE, "todo!()", r#"print!("<b>printed</b>\x1b[2J"); (0.0, -1.0)"#);
    let page = page(&student);
    assert!(!page.contains("<b>") && !page.contains('\x1b'));
    for word in ["formula", "proof", "printed"] {
        assert!(page.contains(&format!("&lt;b&gt;{word}&lt;/b&gt;")), "{word}");
    }
    assert!(page.contains(r#"<div dir="rtl">נפתח את הריבוע <span class="maths" dir="ltr">"#));
}

#[test]
fn the_page_cannot_be_written_over_the_work() {
    Student::new().run(&["show", "3.1", "--no-open", "--out", CODE]).exits(2).says(".html");
}
