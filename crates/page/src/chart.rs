//! Plots and bar charts, in SVG.
//!
//! Positions are percentages and text has its own size, so a chart takes any width and stays legible.

use crate::axis::{Axis, can_show};
use crate::result::message;
use maud::{Markup, html};

/// As many as `page.css` defines. After these, lines are told apart by their dashes.
const COLOURS: usize = 8;
const DASHES: [&str; 3] = ["none", "7 4", "2 4"];
/// A line through at most this many points shows each of them.
const FEW_POINTS: usize = 12;
/// The most labels under the bars of a chart.
const MOST_BAR_LABELS: usize = 7;

/// The words around a chart, and its scales.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axes<'a> {
    /// Above the chart.
    pub title: &'a str,
    /// Along the horizontal axis.
    pub x_label: &'a str,
    /// Along the vertical axis.
    pub y_label: &'a str,
    /// Whether a plot's horizontal axis is logarithmic.
    pub log_x: bool,
    /// Whether a plot's vertical axis is logarithmic.
    pub log_y: bool,
}

/// One line, or one set of dots.
#[derive(Clone, Debug)]
pub struct Series {
    /// For the legend.
    pub name: String,
    /// How it is drawn.
    pub style: Style,
    /// Any numbers at all. Those that the axes cannot show are left out, with a note.
    pub points: Vec<(f64, f64)>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Joined in order.
    Line,
    /// A dot each.
    Points,
}

impl Axes<'_> {
    fn can_show(&self, (x, y): (f64, f64)) -> bool {
        can_show(x, self.log_x) && can_show(y, self.log_y)
    }
}

/// Lines and dots on shared axes, with a legend.
pub fn plot(axes: &Axes, series: &[Series]) -> Markup {
    let all = series.iter().flat_map(|series| series.points.iter().copied());
    let (shown, left_out): (Vec<_>, Vec<_>) = all.partition(|point| axes.can_show(*point));
    let why =
        if axes.log_x || axes.log_y { "NaN, infinite, or not positive on a log scale" } else { "NaN or infinite" };
    if shown.is_empty() {
        return missing_plot(axes.title, &format!("There is nothing to draw: every value is {why}."));
    }
    let x = Axis::around(shown.iter().map(|point| point.0), axes.log_x);
    let y = Axis::around(shown.iter().map(|point| point.1), axes.log_y);
    let x_ticks: Vec<_> = x.ticks().into_iter().map(|(value, label)| (x.percent(value), label)).collect();
    let marks = html! {
        @for (place, _) in &x_ticks { line.grid x1=(percent(*place)) x2=(percent(*place)) y1="0" y2="100%" {} }
        // Dots go over lines.
        @for style in [Style::Line, Style::Points] {
            @for (position, one) in series.iter().enumerate().filter(|(_, one)| one.style == style) {
                (drawn(one, position, axes, &x, &y))
            }
        }
    };
    let below = html! {
        ul.legend { @for (position, one) in series.iter().enumerate() { li { (key(one.style, position)) (one.name) } } }
        @if !left_out.is_empty() {
            p.note { "Not drawn: " (left_out.len()) " of " (left_out.len() + shown.len()) " values, which are " (why) "." }
        }
    };
    figure(axes, &x_ticks, &y, marks, below)
}

/// A bar for each label and its count, as in a histogram.
pub fn bars(axes: &Axes, counts: &[(String, usize)]) -> Markup {
    let y = Axis::counting(counts.iter().map(|(_, count)| *count).max().unwrap_or(0));
    let width = 100.0 / counts.len() as f64;
    let labelled = counts.iter().enumerate().step_by(counts.len().div_ceil(MOST_BAR_LABELS).max(1));
    let x_ticks: Vec<_> =
        labelled.map(|(position, (label, _))| ((position as f64 + 0.5) * width, label.clone())).collect();
    let marks = html! {
        @for (position, (label, count)) in counts.iter().enumerate() {
            @let height = y.percent(*count as f64);
            rect.bar x=(percent(position as f64 * width)) y=(percent(100.0 - height)) width=(percent(width)) height=(percent(height)) {
                title { (label) ": " (count) }
            }
        }
    };
    figure(axes, &x_ticks, &y, marks, html! {})
}

/// A note in the place of a plot that cannot be drawn.
pub fn missing_plot(title: &str, note: &str) -> Markup {
    html! { figure.chart { figcaption { (title) } .missing { p { (message(note)) } } } }
}

fn figure(axes: &Axes, x_ticks: &[(f64, String)], y: &Axis, marks: Markup, below: Markup) -> Markup {
    let y_ticks = y.ticks();
    let widest = y_ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
    let scale = |is_log| if is_log { " (log scale)" } else { "" };
    html! {
        figure.chart {
            figcaption { (axes.title) }
            .axes style={ "--tick-width:" (widest) "ch" } {
                .y-label { (axes.y_label) (scale(axes.log_y)) }
                svg.area role="img" aria-label={ (axes.y_label) " against " (axes.x_label) } {
                    @for (value, label) in &y_ticks {
                        @let place = percent(100.0 - y.percent(*value));
                        line.grid.zero[*value == 0.0] x1="0" x2="100%" y1=(place) y2=(place) {}
                        text x="-6" y=(place) dy="0.32em" text-anchor="end" { (label) }
                    }
                    @for (place, label) in x_ticks {
                        text x=(percent(*place)) y="100%" dy="1.3em" text-anchor="middle" { (label) }
                    }
                    (marks)
                    rect.frame width="100%" height="100%" {}
                }
                .x-label { (axes.x_label) (scale(axes.log_x)) }
            }
            (below)
        }
    }
}

fn drawn(series: &Series, position: usize, axes: &Axes, x: &Axis, y: &Axis) -> Markup {
    let place = |point: &(f64, f64)| (x.percent(point.0), 100.0 - y.percent(point.1));
    // A value that cannot be shown breaks the line, which would otherwise pass over it.
    let runs: Vec<_> = series.points.split(|point| !axes.can_show(*point)).collect();
    let is_dotted =
        |run: &&&[(f64, f64)]| series.style == Style::Points || series.points.len() <= FEW_POINTS || run.len() == 1;
    html! {
        g class=(colour(position)) {
            @if series.style == Style::Line {
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    @for run in runs.iter().filter(|run| run.len() > 1) {
                        @let points: Vec<_> = run.iter().map(place).map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
                        polyline points=(points.join(" ")) stroke-dasharray=(dashes(position)) { title { (series.name) } }
                    }
                }
            }
            @for point in runs.iter().filter(is_dotted).copied().flatten() {
                @let (across, down) = place(point);
                circle cx=(percent(across)) cy=(percent(down)) r=(if series.style == Style::Points { 5 } else { 3 }) {
                    title { (series.name) ": (" (rounded(point.0)) ", " (rounded(point.1)) ")" }
                }
            }
        }
    }
}

/// The sample beside a name in the legend.
fn key(style: Style, position: usize) -> Markup {
    html! {
        svg class=(colour(position)) width="24" height="12" aria-hidden="true" {
            @match style {
                Style::Line => polyline points="0,6 24,6" stroke-dasharray=(dashes(position)) {},
                Style::Points => circle cx="12" cy="6" r="5" {},
            }
        }
    }
}

fn colour(position: usize) -> String {
    format!("series-{}", position % COLOURS)
}

fn dashes(position: usize) -> &'static str {
    DASHES[position / COLOURS % DASHES.len()]
}

fn percent(share: f64) -> String {
    format!("{share:.2}%")
}

/// To four significant digits.
fn rounded(value: f64) -> String {
    format!("{:?}", format!("{value:.3e}").parse().unwrap_or(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(values: &[f64]) -> [Series; 1] {
        let points = values.iter().enumerate().map(|(x, y)| (x as f64, *y)).collect();
        [Series { name: "<b>".into(), style: Style::Line, points }]
    }

    #[test]
    fn a_value_that_is_not_finite_breaks_the_line_and_is_counted() {
        let html = plot(&Axes::default(), &line(&[0.0, 1.0, f64::NAN, f64::INFINITY, 1.0, 0.0])).0;
        assert!(html.contains(r#"points="3.70,96.30 22.22,3.70""#), "{html}");
        assert!(html.contains(r#"points="77.78,3.70 96.30,96.30""#), "{html}");
        assert!(html.contains("Not drawn: 2 of 6 values") && !html.contains("<b>"));
    }

    #[test]
    fn a_log_plot_of_zeros_is_a_note() {
        let html = plot(&Axes { log_y: true, ..Axes::default() }, &line(&[0.0, -1.0])).0;
        assert!(html.contains("nothing to draw") && !html.contains("<svg"));
    }

    #[test]
    fn bars_are_as_tall_as_their_counts() {
        let html = bars(&Axes::default(), &[("low".into(), 1), ("high".into(), 2)]).0;
        assert!(html.contains(r#"height="48.08%""#) && html.contains(r#"height="96.15%""#), "{html}");
    }
}
