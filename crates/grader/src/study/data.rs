//! The rows that a study runs on, and the baseline that suits them.

use anyhow::bail;
use grader_core::study::Score;
use grader_core::{Matrix, Result, Ridge, Split, Standardizer, Vector, rmse, simulate};
use grader_sheet::{Problem, numeric_columns_where, same_name};
use std::path::Path;

const PLACES: [&str; 4] = ["pickup_easting", "pickup_northing", "dropoff_easting", "dropoff_northing"];
const DURATION: &str = "duration";
/// The tutorial measures places from midtown Manhattan, which is here on the UTM grid, in km.
const ORIGIN: [f64; 4] = [586.0, 4510.0, 586.0, 4510.0];
/// About as many rides as it takes for the middle orders to beat the baseline.
const SIMULATED_RIDES: usize = 20_000;

pub struct Data {
    /// The file's name, or a word that there is none.
    pub source: String,
    pub simulated: bool,
    pub target: String,
    pub features: Vec<String>,
    x: Matrix,
    pub y: Vector,
}

impl Data {
    pub fn simulated() -> Self {
        let rides = simulate::rides(SIMULATED_RIDES, 1);
        Self {
            source: "simulated taxi rides".into(),
            simulated: true,
            target: DURATION.into(),
            features: PLACES.map(String::from).into(),
            x: Matrix::from_fn(SIMULATED_RIDES, 4, |i, j| rides[(i, j)] + ORIGIN[j]),
            y: rides.column(4).into_owned(),
        }
    }

    pub fn read(path: &Path, target: Option<&str>, features: &[String]) -> anyhow::Result<Self> {
        let mut names = vec![target.unwrap_or(DURATION).to_owned()];
        if features.is_empty() {
            let others = PLACES.iter().filter(|place| !same_name(place, &names[0]));
            names.extend(others.map(|&place| place.to_owned()).collect::<Vec<_>>());
        }
        names.extend_from_slice(features);
        let mut columns = match numeric_columns_where(path, &names, |_| false) {
            Err(error) if features.is_empty() && matches!(error.problem, Problem::MissingColumn { .. }) => {
                if target.is_none() {
                    bail!("{error}\nIf these are not taxi rides, pass --target and --features.");
                }
                // A column without a name is the row number that a data frame was saved with.
                numeric_columns_where(path, &names[..1], |name| !name.is_empty())?
            }
            columns => columns?,
        };

        let source = path.display().to_string();
        let (target, y) = columns.remove(0);
        let (features, columns): (Vec<String>, Vec<Vec<f64>>) = columns.into_iter().unzip();
        let mut seen = std::collections::HashSet::new();
        if features.is_empty() {
            bail!("{source}: there is no column to predict {target:?} from");
        } else if features.contains(&target) {
            bail!("{source}: {target:?} is the target, so it can't also be a feature");
        } else if let Some(name) = features.iter().find(|&name| !seen.insert(name)) {
            bail!("{source}: the feature {name:?} comes twice");
        }
        Ok(Self {
            x: Matrix::from_vec(y.len(), features.len(), columns.concat()),
            y: Vector::from_vec(y),
            simulated: false,
            source,
            target,
            features,
        })
    }

    pub fn are_rides(&self) -> bool {
        let alike = |(name, place): (&String, &str)| same_name(name, place);
        self.features.len() == PLACES.len() && self.features.iter().zip(PLACES).all(alike)
    }

    /// The features, moved to lie round zero: rides as the tutorial has it if they surround its
    /// origin, and anything else by the training rows' z-scores.
    pub fn variables(&self, split: &Split) -> Result<Matrix> {
        let surrounds = |j| (self.x.column(j).min()..=self.x.column(j).max()).contains(&ORIGIN[j]);
        if self.are_rides() && (0..4).all(surrounds) {
            Ok(self.x.map_with_location(|_, j, x| x - ORIGIN[j]))
        } else {
            Standardizer::fit(&self.x.select_rows(&split.train))?.apply(&self.x)
        }
    }

    /// The tutorial's distance plus a quadratic in the pickup, or for other data a linear fit. It
    /// has no setting to validate, so it is fitted to the validation rows too.
    pub fn baseline(&self, variables: &Matrix, split: &Split) -> Result<Score> {
        let design = |rows: &[usize]| {
            if !self.are_rides() {
                return variables.select_rows(rows);
            }
            let ride = |&i: &usize| {
                let step = |j| self.x[(i, j + 2)] - self.x[(i, j)];
                let (e, n) = (variables[(i, 0)], variables[(i, 1)]);
                [step(0).hypot(step(1)), e, n, e * n, e * e, n * n]
            };
            Matrix::from_row_iterator(rows.len(), 6, rows.iter().flat_map(ride))
        };
        let known = [&split.train[..], &split.validation].concat();
        let (x, y) = (design(&known), self.y.select_rows(&known));
        let fit = Ridge::new(0.0).with_intercept().fit(&x, &y)?;
        Ok(Score {
            train: rmse(&fit.predict(&x)?, &y)?,
            held: rmse(&fit.predict(&design(&split.test))?, &self.y.select_rows(&split.test))?,
            terms: fit.theta.len() + 1,
            rank: fit.rank + 1,
        })
    }
}
