//! Agreement with NIST's certified values and with scikit-learn, on data in `GRADER_TEST_DATA`.

use crate::assert_close;
use grader_core::{Fit, Folds, Lasso, Matrix, Result, Ridge, RidgeGrid, Standardizer, Vector, mae, mse, rmse};
use serde_json::Value;
use std::path::PathBuf;

fn data(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRADER_TEST_DATA").expect("GRADER_TEST_DATA is set")).join(file)
}

fn json(file: &str) -> Value {
    serde_json::from_slice(&std::fs::read(data(file)).unwrap()).unwrap()
}

/// The column `y`, and the others as X.
fn regression(file: &str) -> (Matrix, Vector) {
    let columns = grader_sheet::numeric_columns_where(&data(file), &["y".into()], |_| true).unwrap();
    let y = Vector::from_column_slice(&columns[0].1);
    (Matrix::from_fn(y.len(), columns.len() - 1, |i, j| columns[j + 1].1[i]), y)
}

fn list(value: &Value) -> Vec<f64> {
    let number = |v: &Value| v.as_f64().or_else(|| v.as_str()?.parse().ok()).unwrap();
    value.as_array().unwrap().iter().map(number).collect()
}

/// The intercept and then θ, or θ alone.
fn parameters(fit: &Fit, intercept: bool) -> Vec<f64> {
    let first = intercept.then_some(fit.intercept);
    first.into_iter().chain(fit.theta.iter().copied()).collect()
}

#[test]
#[ignore = "needs GRADER_TEST_DATA"]
fn nist_is_matched_within_half_a_digit_of_what_f64_input_allows() {
    let certified = json("nist/certified.json");
    for (name, limit) in [
        ("Norris", 14.1),
        ("Pontius", 13.5),
        ("NoInt1", 14.7),
        ("NoInt2", 15.0),
        ("Filip", 7.6),
        ("Longley", 14.6),
        ("Wampler1", 15.0),
        ("Wampler2", 13.2),
        ("Wampler3", 15.0),
        ("Wampler4", 15.0),
        ("Wampler5", 15.0),
    ] {
        let set = &certified["datasets"][name];
        let (mut x, y) = regression(&format!("nist/{name}.csv"));
        if let Some(powers) = set["powers"].as_array() {
            let order = powers.last().unwrap().as_u64().unwrap() as usize;
            x = grader_core::powers(x.as_slice(), order).unwrap().remove_column(0);
        }
        let mut fits = Vec::new();
        if set["intercept"] == true {
            fits.push(parameters(&Ridge::new(0.0).with_intercept().fit(&x, &y).unwrap(), true));
            x = x.insert_column(0, 1.0);
        }
        fits.push(parameters(&grader_core::least_squares(&x, &y).unwrap(), false));
        for fit in fits {
            let errors = fit.iter().zip(list(&set["coefficients"])).map(|(a, b)| ((a - b) / b).abs());
            let digits = -errors.fold(1e-15, f64::max).log10();
            println!("{name}: {digits:.1} digits, limit {limit}");
            assert!(digits >= limit - 0.5, "{name}: {digits}");
        }
    }
}

/// One entry of the diabetes oracle.
struct Case<'a> {
    lambda: f64,
    lasso: bool,
    intercept: bool,
    expected: &'a Value,
}

impl Case<'_> {
    fn fit(&self, x: &Matrix, y: &Vector) -> Result<Fit> {
        match (self.lasso, self.intercept) {
            (true, true) => Lasso::new(self.lambda).with_intercept().fit(x, y),
            (true, false) => Lasso::new(self.lambda).fit(x, y),
            (false, true) => Ridge::new(self.lambda).with_intercept().fit(x, y),
            (false, false) => Ridge::new(self.lambda).fit(x, y),
        }
    }

    fn design(&self, x: &Matrix) -> Matrix {
        if self.intercept { x.clone() } else { x.clone().insert_column(0, 1.0) }
    }

    fn assert_scores(&self, key: &str, folds: Folds, predicted: &Vector, y: &Vector) {
        for (name, got) in [
            ("mean_fold_mse", folds.mean_error(predicted, y, mse)),
            ("mean_fold_rmse", folds.mean_error(predicted, y, rmse)),
            ("pooled_mse", mse(predicted, y)),
            ("pooled_mae", mae(predicted, y)),
        ] {
            assert_close(&[got.unwrap()], &[self.expected[key][name].as_f64().unwrap()], 1e-8);
        }
    }
}

#[test]
#[ignore = "needs GRADER_TEST_DATA"]
fn every_diabetes_fit_and_score_matches_scikit_learn() {
    let (raw, y) = regression("diabetes/diabetes.csv");
    let (standardized, _) = regression("diabetes/diabetes_standardized.csv");
    let oracle = json("diabetes/oracle.json");
    let cases = oracle["cases"].as_array().unwrap();
    println!("{} cases", cases.len());
    for expected in cases {
        let case = Case {
            lambda: expected["lambda"].as_f64().unwrap(),
            lasso: expected["model"] == "lasso",
            intercept: expected["intercept"] == "unpenalised",
            expected,
        };
        let x = case.design(if expected["features"] == "raw" { &raw } else { &standardized });
        let fit = case.fit(&x, &y).unwrap();
        for (got, wanted) in parameters(&fit, case.intercept).iter().zip(list(&expected["theta"])) {
            assert_close(&[*got], &[wanted], 1e-8);
        }
        let train = mse(&fit.predict(&x).unwrap(), &y).unwrap();
        assert_close(&[train], &[expected["train_mse"].as_f64().unwrap()], 1e-8);

        for (key, k) in [("kfold5", 5), ("kfold10", 10), ("loo", y.len())] {
            if expected[key].is_null() {
                continue;
            }
            let folds = Folds::new(y.len(), k).unwrap();
            let refitted = folds.predict(&x, &y, |x, y| case.fit(x, y)).unwrap();
            case.assert_scores(key, folds, &refitted, &y);
            if !case.lasso {
                let grid = RidgeGrid::new(&[case.lambda]);
                let grid = if case.intercept { grid.with_intercept() } else { grid };
                let shortcut = grid.predict(&x, &y, folds).unwrap().column(0).into_owned();
                case.assert_scores(key, folds, &shortcut, &y);
            }
        }

        let key = "kfold5_standardized_inside_each_fold";
        if !expected[key].is_null() {
            let (folds, mut predicted) = (Folds::new(y.len(), 5).unwrap(), y.clone());
            for fold in folds.iter() {
                let train = raw.clone().remove_rows(fold.start, fold.len());
                let x = case.design(&Standardizer::fit(&train).unwrap().apply(&raw).unwrap());
                let all = folds.predict(&x, &y, |x, y| case.fit(x, y)).unwrap();
                fold.for_each(|i| predicted[i] = all[i]);
            }
            case.assert_scores(key, folds, &predicted, &y);
        }
    }
}
