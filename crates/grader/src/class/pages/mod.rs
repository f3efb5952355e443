//! The pages that `grade` writes: feedback for each student, and marking and the class for staff.

mod feedback;
mod marking;
mod overview;
mod similar;

pub use feedback::feedback;
pub use marking::marking;
pub use overview::overview;

use crate::terminal::plain;
use grader_report::Points;
use maud::{Markup, PreEscaped, html};

/// A page for staff, which is wider than a student's.
fn staff_frame(title: &str, body: Markup) -> String {
    grader_page::frame(title, html! { style { (PreEscaped(include_str!("staff.css"))) } (body) })
}

/// Users' text, in its own direction, which cannot reorder what stands round it.
fn text(text: &str) -> Markup {
    html! { bdi { (plain(text)) } }
}

/// A relative path as a link's target. A student's id may hold `#`, `?` or `%`.
fn href(path: &str) -> String {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte);
    path.bytes().map(|byte| if is_safe(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

/// A score to two decimals at most, or a dash for none.
fn points(score: Option<Points>) -> String {
    score.map_or("–".into(), |score| ((score.to_f64() * 100.0).round() / 100.0).to_string())
}

/// A whole percentage that says 0% only of none, and 100% only of all.
fn percent(part: usize, whole: usize) -> String {
    let rounded = (part * 200 + whole) / (whole * 2).max(1);
    format!("{}%", if part == 0 || part == whole { rounded } else { rounded.clamp(1, 99) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_reaches_a_folder_of_any_name() {
        assert_eq!(href("students/a#b ד?/feedback.html"), "students/a%23b%20%D7%93%3F/feedback.html");
    }

    #[test]
    fn a_percentage_is_not_rounded_to_none_or_all() {
        let shown = [(0, 0), (1, 500), (205, 500), (499, 500), (500, 500)].map(|(part, whole)| percent(part, whole));
        assert_eq!(shown, ["0%", "1%", "41%", "99%", "100%"]);
    }
}
