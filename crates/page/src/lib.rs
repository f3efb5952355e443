//! Self-contained HTML pages, with typeset maths and charts.
//!
//! Everything here takes text from users and keeps it text. As a second line of defence, a page's
//! policy forbids scripts and requests.

mod axis;
mod chart;
mod markdown;
mod maths;
mod prose;
mod result;

pub use chart::{Axes, Series, Style, bars, missing_plot, plot};
pub use markdown::markdown;
pub use prose::prose;
pub use result::{answer, check, result};

use maud::{DOCTYPE, Markup, PreEscaped, html};

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/// A whole document around `body`, in the reader's light or dark scheme.
pub fn frame(title: &str, body: Markup) -> String {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                // Without an icon of its own, a page that is served makes the browser ask for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { (body) } }
        }
    }
    .into_string()
}
