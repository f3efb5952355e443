//! Recording a plot: everything in it that does not depend on the student.

use super::Recorder;
use crate::Result;
use crate::plots::symbols_per_point;
use crate::recording::{Ordinates, Plot, Series};
use grader_course::plan::{self, is_students};

impl Recorder<'_> {
    pub(super) fn plot(&mut self, planned: &plan::Plot) -> Result<Plot> {
        let symbols = self.fixed_symbols(planned.with.as_deref(), &planned.span)?;
        let mut series = Vec::new();
        let mut live = Vec::new();
        for plan::Series { name, style, x, each, y } in &planned.series {
            let abscissas = self.values(x, &[&self.named_by([&x.formula], &symbols)])?.remove(0);
            let abscissas = abscissas.as_vector().ok_or_else(|| {
                self.problem(&x.span, format!("`x` must be a vector, and this is {}", abscissas.shape()))
            })?;
            let x = abscissas.as_slice().to_vec();
            let y = if y.formula.calls().iter().any(|name| is_students(name)) {
                live.push(&y.formula);
                Ordinates::Formula(y.formula.clone())
            } else {
                let points = symbols_per_point(&self.named_by([&y.formula], &symbols), each.as_deref(), &x);
                Ordinates::Known(self.values(y, &points.iter().collect::<Vec<_>>())?)
            };
            series.push(Series { name: name.clone(), style: *style, x, each: each.clone(), y });
        }
        Ok(Plot {
            axes: planned.axes.clone(),
            optimised: planned.optimised,
            symbols: self.named_by(live, &symbols),
            series,
        })
    }
}
