//! Times one job for `benchmark/study.py`: `timing JOB FILE ROWS LAMBDA...`.
//!
//! FILE holds the columns of X and then y, as little-endian `f64`s. It prints the least time and the result as JSON.

use grader_core::{Folds, Lasso, Matrix, Ridge, RidgeGrid, Vector};
use std::time::{Duration, Instant};

const FEWEST_RUNS: usize = 5;
const SHORTEST: Duration = Duration::from_millis(500);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, file, rows, lambdas @ ..] = &arguments[..] else {
        return Err("usage: timing ridge|lasso|FOLDS FILE ROWS LAMBDA...".into());
    };
    let rows: usize = rows.parse()?;
    let lambdas: Vec<f64> = lambdas.iter().map(|lambda| lambda.parse()).collect::<Result<_, _>>()?;
    let mut entries: Vec<f64> = std::fs::read(file)?.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    let y = Vector::from_vec(entries.split_off(entries.len() - rows));
    let x = Matrix::from_vec(rows, entries.len() / rows, entries);

    let (began, mut times, mut result) = (Instant::now(), Vec::new(), Vec::new());
    while times.len() < FEWEST_RUNS || began.elapsed() < SHORTEST {
        let start = Instant::now();
        result = match job.as_str() {
            "ridge" => Ridge::new(lambdas[0]).with_intercept().fit(&x, &y)?.theta.data.into(),
            "lasso" => Lasso::new(lambdas[0]).with_intercept().fit(&x, &y)?.theta.data.into(),
            folds => RidgeGrid::new(&lambdas).with_intercept().errors(&x, &y, Folds::new(rows, folds.parse()?)?)?,
        };
        times.push(start.elapsed().as_secs_f64());
    }
    println!("{}", serde_json::json!([times.into_iter().reduce(f64::min), result]));
    Ok(())
}
