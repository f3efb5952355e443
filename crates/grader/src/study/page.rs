//! A study as a page, with its validation curve.

use super::report::{Report, Section};
use grader_core::study::Score;
use grader_page::{Axes, Series, Style, frame, plot};
use maud::{Markup, html};

pub fn render(report: &Report) -> String {
    let name = std::path::Path::new(&report.data.source).file_name().unwrap_or_default();
    let title = format!("Choosing an order: {}", name.display());
    let body = html! {
        h1 { (title) }
        p { @for line in report.introduction() { (line) " " } }
        (curve(report))
        p {
            "The training error can only fall as the order grows. Where the validation error \
             turns upwards, the polynomial has begun to fit the noise of its training rows."
        }
        @for section in report.sections() { (table(&section)) }
        @for note in report.notes() { p.note { (note) } }
    };
    frame(&title, body)
}

fn curve(report: &Report) -> Markup {
    let (orders, chosen) = (&report.findings.orders, report.findings.chosen_order);
    let line = |name: &str, error: fn(&Score) -> f64| Series {
        name: name.into(),
        style: Style::Line,
        points: (orders.iter().enumerate().map(|(i, s)| (i as f64, error(s)))).collect(),
    };
    let choice = Series {
        name: format!("chosen: order {chosen}"),
        style: Style::Points,
        points: vec![(chosen as f64, orders[chosen].held)],
    };
    let axes = Axes {
        title: "Validation curve",
        x_label: "order",
        y_label: &format!("RMSE of {}", report.data.target),
        // An order that overfits wildly would flatten the rest of the curve.
        log_y: orders.iter().all(|score| score.train > 0.0 && score.held > 0.0)
            && orders.iter().any(|score| score.held > 3.0 * orders[0].held),
        ..Axes::default()
    };
    plot(&axes, &[line("train", |s| s.train), line("validation", |s| s.held), choice])
}

fn table(section: &Section) -> Markup {
    html! {
        h2 { (section.title) }
        table {
            tr {
                th { (section.header[0]) }
                @for name in &section.header[1..] { th.number { (name) } }
            }
            @for (place, row) in section.rows.iter().enumerate() {
                tr {
                    td { (row[0]) @if section.chosen == Some(place) { strong { " (chosen)" } } }
                    @for cell in &row[1..] { td.number { (cell) } }
                }
            }
        }
    }
}
