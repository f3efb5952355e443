//! The functions of `grader_core` that a formula can call, as `core.NAME`.
//!
//! A fit with many solutions is an error here: no one of them would be a fair expected value.

use grader_core::simulate::{self, Experiment};
use grader_core::{
    Decomposition, Fit, Folds, Lasso, Matrix, Monomials, Ridge, Split, Standardizer, Vector, descent, mae, mse, rmse,
};
use grader_value::Value;

/// The most rows, steps or draws that a formula may ask for, so that a slip can't stall a build.
const LARGEST_COUNT: i64 = 1_000_000;

type Outcome<T = Value> = Result<T, Box<dyn std::error::Error>>;
type Function = fn(&Arguments) -> Outcome;

/// Each function's name, parameters and body.
const TABLE: &[(&str, &str, Function)] = &[
    ("least_squares", "X, y", |a| a.fitted(Ridge::new(0.0))),
    ("ridge", "X, y, lambda", |a| a.fitted(Ridge::new(a.number(2)?))),
    ("weighted_ridge", "X, y, lambda, w", |a| a.fitted(a.weighted_ridge()?)),
    ("ridge_free_constant", "X, y, lambda", |a| a.fitted(first_column_free(a.number(2)?, a.matrix(0)?.ncols()))),
    ("ridge_gradient", "X, y, lambda, w, theta", |a| {
        let (x, y, theta) = (a.matrix(0)?, a.vector(1)?, a.vector(4)?);
        Ok(Value::Vector(a.weighted_ridge()?.gradient(&x, &y, &theta)?))
    }),
    ("l2_step", "theta, gradient, eta, lambda", |a| a.step(descent::l2_step)),
    ("l1_step", "theta, gradient, eta, lambda", |a| a.step(descent::l1_step)),
    ("lasso_descent", "X, y, lambda, eta, steps", |a| {
        let (x, y) = (a.matrix(0)?, a.vector(1)?);
        let theta = descent::lasso(&x, &y, a.number(2)?, a.number(3)?, a.count(4)?)?;
        Ok(Value::Vector(theta))
    }),
    ("lasso", "X, y, lambda", |a| {
        let fit = Lasso::new(a.number(2)?).fit(&a.matrix(0)?, &a.vector(1)?)?;
        Ok(Value::Vector(fit.theta))
    }),
    ("powers", "x, order", |a| {
        let design = grader_core::powers(a.vector(0)?.as_slice(), a.count(1)?)?;
        Ok(Value::Matrix(design))
    }),
    ("monomials", "X, order", |a| {
        let x = a.matrix(0)?;
        Ok(Value::Matrix(Monomials::new(x.ncols(), a.count(1)?)?.of(&x)?))
    }),
    ("standardize", "train, other", |a| {
        let standardizer = Standardizer::fit(&a.matrix(0)?)?;
        Ok(Value::Matrix(standardizer.apply(&a.matrix(1)?)?))
    }),
    ("rmse", "predicted, actual", |a| Ok(Value::Float(rmse(&a.vector(0)?, &a.vector(1)?)?))),
    ("mae", "predicted, actual", |a| Ok(Value::Float(mae(&a.vector(0)?, &a.vector(1)?)?))),
    ("folds", "n, k", |a| {
        let folds = Folds::new(a.count(0)?, a.count(1)?)?;
        Ok(Value::List(folds.iter().map(indices).collect()))
    }),
    ("partition", "shuffled, test_percent, validation_percent", |a| {
        let split = Split::of(&a.indices(0)?, a.count(1)?, a.count(2)?)?;
        let parts = [split.train, split.validation, split.test];
        Ok(Value::Tuple(parts.map(indices).into()))
    }),
    ("k_fold_mse", "X, y, lambda, k", |a| {
        let folds = Folds::new(a.matrix(0)?.nrows(), a.count(3)?)?;
        a.cross_validated(Ridge::new(a.number(2)?), folds, mse)
    }),
    ("leave_one_out_mae", "X, y", |a| {
        let folds = Folds::leave_one_out(a.matrix(0)?.nrows())?;
        a.cross_validated(Ridge::new(0.0), folds, mae)
    }),
    ("bias_variance", "predictions, labels", |a| {
        let parts = Decomposition::of(&a.matrix(0)?, &a.matrix(1)?)?;
        Ok(numbers(&[parts.variance, parts.bias_squared, parts.noise]))
    }),
    ("polynomial_rmse", "train_x, train_y, held_x, held_y, order, lambda", polynomial_rmse),
    ("simulated_predictions", "order, sets, seed", |a| {
        let predictions = Experiment::default().predictions(a.count(0)?, a.count(1)?, a.seed(2)?)?;
        Ok(Value::Matrix(predictions))
    }),
    ("simulated_labels", "draws, seed", |a| Ok(Value::Matrix(Experiment::default().labels(a.count(0)?, a.seed(1)?)))),
    ("simulated_rides", "n, seed", |a| Ok(Value::Matrix(simulate::rides(a.count(0)?, a.seed(1)?)))),
];

/// The names that [`call`] knows, without `core.`.
pub fn names() -> Vec<&'static str> {
    TABLE.iter().map(|(name, ..)| *name).collect()
}

/// Calls a function. The error is a sentence for the spec's author.
pub fn call(name: &str, values: &[Value]) -> Result<Value, String> {
    let entry = TABLE.iter().find(|(known, ..)| *known == name);
    let (_, parameters, function) = entry.ok_or_else(|| format!("there is no core.{name}"))?;
    let count = parameters.split(", ").count();
    let outcome = if values.len() == count {
        function(&Arguments { parameters, values })
    } else {
        Err(format!("it takes {count} arguments, not {}", values.len()).into())
    };
    outcome.map_err(|error| format!("core.{name}({parameters}): {error}"))
}

fn polynomial_rmse(a: &Arguments) -> Outcome {
    let (train, train_y) = (a.matrix(0)?, a.vector(1)?);
    let monomials = Monomials::new(train.ncols(), a.count(4)?)?;
    let (train, held) = (monomials.of(&train)?, monomials.of(&a.matrix(2)?)?);
    let standardizer = Standardizer::fit(&train)?;
    let (train, held) = (standardizer.apply(&train)?, standardizer.apply(&held)?);
    let fit = only_fit(&first_column_free(a.number(5)?, train.ncols()), &train, &train_y)?;
    Ok(numbers(&[rmse(&fit.predict(&train)?, &train_y)?, rmse(&fit.predict(&held)?, &a.vector(3)?)?]))
}

fn first_column_free(lambda: f64, columns: usize) -> Ridge {
    Ridge::new(lambda).with_weights(Vector::from_fn(columns, |j, _| f64::from(j > 0)))
}

fn only_fit(ridge: &Ridge, x: &Matrix, y: &Vector) -> grader_core::Result<Fit> {
    ridge.fit(x, y)?.unique()
}

fn indices(rows: impl IntoIterator<Item = usize>) -> Value {
    Value::List(rows.into_iter().map(|i| Value::Int(i as i64)).collect())
}

fn numbers(parts: &[f64]) -> Value {
    Value::Tuple(parts.iter().copied().map(Value::Float).collect())
}

/// The arguments of a call, as many as there are parameters.
struct Arguments<'a> {
    parameters: &'a str,
    values: &'a [Value],
}

impl Arguments<'_> {
    fn get<T>(&self, place: usize, kind: &str, read: impl Fn(&Value) -> Option<T>) -> Outcome<T> {
        let value = &self.values[place];
        read(value).ok_or_else(|| {
            let name = self.parameters.split(", ").nth(place).unwrap_or_default();
            let got = value.as_number().map_or_else(|| value.shape(), |x| x.to_string());
            format!("{name} must be {kind}, not {got}").into()
        })
    }

    fn number(&self, place: usize) -> Outcome<f64> {
        self.get(place, "a number", Value::as_number)
    }

    /// A formula's product of one entry may arrive as a plain number.
    fn vector(&self, place: usize) -> Outcome<Vector> {
        self.get(place, "a vector", |value| (value.as_vector()).or_else(|| Some(Vector::repeat(1, value.as_number()?))))
    }

    fn matrix(&self, place: usize) -> Outcome<Matrix> {
        self.get(place, "a matrix", |value| {
            (value.as_matrix()).or_else(|| Some(Matrix::repeat(1, 1, value.as_number()?)))
        })
    }

    fn count(&self, place: usize) -> Outcome<usize> {
        self.get(place, "a whole number from 0 to a million", |value| {
            let count = value.as_int().filter(|n| (0..=LARGEST_COUNT).contains(n));
            count.map(|n| n as usize)
        })
    }

    fn seed(&self, place: usize) -> Outcome<u64> {
        self.get(place, "a whole number", |v| v.as_int().map(|n| n as u64))
    }

    fn indices(&self, place: usize) -> Outcome<Vec<usize>> {
        self.get(place, "a list of row numbers", |value| {
            let index = |&x: &f64| usize::try_from(Value::Float(x).as_int()?).ok();
            value.as_vector()?.iter().map(index).collect()
        })
    }

    fn weighted_ridge(&self) -> Outcome<Ridge> {
        Ok(Ridge::new(self.number(2)?).with_weights(self.vector(3)?))
    }

    fn fitted(&self, ridge: Ridge) -> Outcome {
        Ok(Value::Vector(only_fit(&ridge, &self.matrix(0)?, &self.vector(1)?)?.theta))
    }

    fn step(&self, rule: fn(&Vector, &Vector, f64, f64) -> grader_core::Result<Vector>) -> Outcome {
        let (theta, gradient) = (self.vector(0)?, self.vector(1)?);
        Ok(Value::Vector(rule(&theta, &gradient, self.number(2)?, self.number(3)?)?))
    }

    /// Refits for every fold, as the definition has it: a grade should rest on no shortcut.
    fn cross_validated(
        &self,
        ridge: Ridge,
        folds: Folds,
        metric: fn(&Vector, &Vector) -> grader_core::Result<f64>,
    ) -> Outcome {
        let (x, y) = (self.matrix(0)?, self.vector(1)?);
        let predicted = folds.predict(&x, &y, |x, y| only_fit(&ridge, x, y))?;
        Ok(Value::Float(folds.mean_error(&predicted, &y, metric)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points() -> [Value; 2] {
        let x = call("powers", &[vec![6.0, 1.0, 4.0].into(), Value::Int(1)]).unwrap();
        [x, vec![4.0, 2.0, 5.0].into()]
    }

    #[test]
    fn the_tutorials_line_has_its_exact_parameters_and_error() {
        let theta = vec![77.0 / 38.0, 17.0 / 38.0];
        assert_eq!(call("least_squares", &points()), Ok(theta.into()));
        let error = call("leave_one_out_mae", &points()).unwrap();
        assert!((error.as_number().unwrap() - 3.1).abs() < 1e-14);
    }

    #[test]
    fn the_manual_lists_every_function_with_its_parameters() {
        let manual = include_str!("../../../docs/formulas.md");
        for (name, parameters, _) in TABLE {
            assert!(manual.contains(&format!("| `core.{name}({parameters})` |")), "{name}");
        }
    }

    #[test]
    fn a_fit_with_many_solutions_is_no_reference() {
        let twins = Value::Matrix(Matrix::repeat(3, 2, 1.0));
        let error = call("least_squares", &[twins, points()[1].clone()]).unwrap_err();
        assert!(error.contains("many solutions"), "{error}");
    }

    #[test]
    fn a_bad_call_names_the_parameter() {
        assert_eq!(
            call("folds", &[Value::Int(5), Value::Float(2.5)]).unwrap_err(),
            "core.folds(n, k): k must be a whole number from 0 to a million, not 2.5"
        );
        let error = call("ridge", &points()).unwrap_err();
        assert!(error.ends_with("3 arguments, not 2"), "{error}");
    }

    #[test]
    fn no_function_panics_on_arguments_of_any_one_kind() {
        let empty = Value::Matrix(Matrix::zeros(0, 0));
        let kinds = [Value::Int(0), Value::Int(2), Value::Float(f64::NAN), empty];
        for (name, parameters, _) in TABLE {
            for kind in kinds.iter().chain(&points()) {
                let values = vec![kind.clone(); parameters.split(", ").count()];
                if let Ok(value) = call(name, &values) {
                    assert!(value.numbers().iter().all(|x| x.is_finite()), "{name}");
                }
            }
        }
    }
}
