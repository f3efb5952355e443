//! The points of a plot, from the student's own functions.

use crate::evaluate::{Evaluator, Outcome};
use crate::recording::{self, Ordinates, Recording};
use crate::staff::{Callee, Staff};
use crate::{Result, Symbols, code};
use grader_course::Style;
use grader_course::plan::Axes;
use grader_report::Status;
use grader_runner::{Build, Limits};
use grader_value::Value;

/// A plot may take this many times a check's CPU time: it runs on request, and on larger data.
const PLOT_TIME_FACTOR: f64 = 10.0;

/// One plot, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Plot {
    /// Its title and axes.
    pub axes: Axes,
    /// What to draw, or a note to put in its place.
    pub series: std::result::Result<Vec<Series>, String>,
}

/// One line, or one set of dots.
#[derive(Clone, Debug)]
pub struct Series {
    /// For the legend.
    pub name: String,
    /// How it is drawn.
    pub style: Style,
    /// As the student's code gave them, so not always finite.
    pub points: Vec<(f64, f64)>,
}

type OrNote<T> = std::result::Result<T, String>;

pub fn draw(staff: &Staff, recording: &Recording, source: Option<&str>) -> Vec<Plot> {
    let draw = |plot: &recording::Plot| {
        let series = all_series(staff, recording, plot, source.unwrap_or_default());
        let series = series.unwrap_or_else(|error| Err(format!("The grader failed: {error}")));
        Plot { axes: plot.axes.clone(), series }
    };
    recording.plots.iter().map(draw).collect()
}

fn all_series(
    staff: &Staff,
    recording: &Recording,
    plot: &recording::Plot,
    source: &str,
) -> Result<OrNote<Vec<Series>>> {
    let file_name = format!("{}.rs", staff.exercise.name);
    let build = staff.build(&file_name, source, &recording.functions);
    let limits = Limits { cpu_seconds: build.limits.cpu_seconds * PLOT_TIME_FACTOR, ..build.limits };
    let (program, _) = code::build(staff, &Build { optimised: plot.optimised, limits, ..build })?;
    let mut student = Callee::new(&program, &recording.functions);
    let mut evaluator = Evaluator::new(staff);
    let mut all = Vec::new();
    for series in &plot.series {
        let values = match &series.y {
            Ordinates::Known(values) => Ok(values.clone()),
            Ordinates::Formula(formula) => {
                let points = symbols_per_point(&plot.symbols, series.each.as_deref(), &series.x);
                let formulas: Vec<_> = points.iter().map(|symbols| (formula, symbols)).collect();
                student.session.reset_limits();
                let evaluated = evaluator.evaluate(&formulas, Some(&mut student))?;
                let run = evaluated.into_iter().filter(|evaluated| !matches!(evaluated.outcome, Outcome::NotRun));
                run.map(|evaluated| {
                    value_or_note(evaluated.outcome, evaluated.last_call.map(|(call, _)| call.function))
                })
                .collect()
            }
        };
        match values.and_then(|values| lines(series, &values)) {
            Ok(lines) => all.extend(lines),
            Err(note) => return Ok(Err(note)),
        }
    }
    Ok(Ok(all))
}

/// The symbols for each evaluation of a series: one per x under the name `each`, else just one.
pub fn symbols_per_point(symbols: &Symbols, each: Option<&str>, x: &[f64]) -> Vec<Symbols> {
    let Some(each) = each else { return vec![symbols.clone()] };
    x.iter().map(|&x| symbols.iter().cloned().chain([(each.to_owned(), Value::Float(x))]).collect()).collect()
}

fn value_or_note(outcome: Outcome, function: Option<String>) -> OrNote<Value> {
    let function = function.unwrap_or_default();
    match outcome {
        Outcome::Value(value) => Ok(value),
        Outcome::Failed(failure) if failure.status == Status::NotWritten => {
            Err(format!("This plot needs `{function}`, which is not written yet."))
        }
        Outcome::Failed(failure) => Err(format!("This plot needs `{function}`: {}", failure.message)),
        Outcome::Invalid(error) if function.is_empty() => Err(format!("Its `y` has no value: {}", error.message)),
        Outcome::Invalid(error) => Err(format!("This plot cannot use what `{function}` returned: {}", error.message)),
        Outcome::NotRun => Err("The program stopped before this plot was drawn.".into()),
    }
}

/// One series, or one per entry if each x gave several numbers.
fn lines(series: &recording::Series, values: &[Value]) -> OrNote<Vec<Series>> {
    let rows: Vec<Vec<f64>> = match (&series.each, values) {
        (None, [vector]) => vector.numbers().into_iter().map(|y| vec![y]).collect(),
        _ => values.iter().map(Value::numbers).collect(),
    };
    let width = rows.first().map_or(0, Vec::len);
    if rows.len() != series.x.len() || rows.iter().any(|row| row.len() != width) {
        return Err(format!("The values of \"{}\" don't match its {} points.", series.name, series.x.len()));
    }
    let line = |entry: usize| Series {
        name: if width == 1 { series.name.clone() } else { format!("{}[{entry}]", series.name) },
        style: series.style,
        points: series.x.iter().zip(&rows).map(|(&x, row)| (x, row[entry])).collect(),
    };
    Ok((0..width).map(line).collect())
}
