//! Plots: series of formulas over the student's functions.

use super::{Placed, Planner};
use crate::{Style, spec};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// One plot.
#[derive(Clone, Debug)]
pub struct Plot {
    /// Its frame.
    pub axes: Axes,
    /// Where its title stands in the spec.
    pub span: Range<usize>,
    /// Whether to call an optimised build.
    pub optimised: bool,
    /// The inputs that its formulas name.
    pub with: Option<String>,
    /// What is drawn.
    pub series: Vec<Series>,
}

/// A plot's title and axes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axes {
    /// Above the plot.
    pub title: String,
    /// Along the horizontal axis.
    pub x_label: String,
    /// Along the vertical axis.
    pub y_label: String,
    /// Whether the horizontal axis is logarithmic.
    pub log_x: bool,
    /// Whether the vertical axis is logarithmic.
    pub log_y: bool,
}

/// One series.
#[derive(Clone, Debug)]
pub struct Series {
    /// For the legend.
    pub name: String,
    /// How it is drawn.
    pub style: Style,
    /// Gives a vector, without the student's code.
    pub x: Placed,
    /// The symbol that stands for each x in turn.
    pub each: Option<String>,
    /// Gives the values.
    pub y: Placed,
}

impl Planner<'_> {
    pub(super) fn plots(&mut self) {
        for plot in &self.exercise.spec.plot {
            let plot = self.plot(plot);
            self.plan.plots.extend(plot);
        }
    }

    fn plot(&mut self, plot: &spec::Plot) -> Option<Plot> {
        let symbols = self.symbols_of(plot.with.as_ref())?;
        let series: Vec<_> = plot.series.iter().map(|series| self.series(series, &symbols)).collect();
        Some(Plot {
            axes: Axes {
                title: plot.title.to_string(),
                x_label: plot.x_label.clone(),
                y_label: plot.y_label.clone(),
                log_x: plot.log_x,
                log_y: plot.log_y,
            },
            span: plot.title.span(),
            optimised: plot.optimised,
            with: self.single(plot.with.as_ref())?,
            series: series.into_iter().collect::<Option<_>>()?,
        })
    }

    fn series(&mut self, series: &spec::Series, symbols: &[String]) -> Option<Series> {
        let x = self.formula(&series.x, symbols, &[]);
        let y = self.formula(&series.y, &[symbols, series.each.as_slice()].concat(), &self.function_names())?;
        if y.formula.calls().iter().any(|name| super::is_students(name)) {
            self.require_shippable(&y)?;
        }
        Some(Series { name: series.name.clone(), style: series.style, x: x?, each: series.each.clone(), y })
    }
}
