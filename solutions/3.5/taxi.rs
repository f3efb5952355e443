//! Exercise 3.5: how long a taxi ride takes. The theory is in `taxi.md`.
//!
//! A matrix has one row per sample. Inputs are non-empty and finite, λ is not negative, and every
//! fit has one solution.

use nalgebra::{DMatrix, DVector};

/// The root of the mean squared error.
pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    ((predicted - actual).norm_squared() / actual.len() as f64).sqrt()
}

/// For each ride: its straight-line distance, 1, e, n, e·n, e², n², where (e, n) is the pickup.
///
/// A ride is a row of pickup easting, pickup northing, drop-off easting and drop-off northing.
/// They are in km, and already measured from the centre of the map.
pub fn baseline_features(rides: &DMatrix<f64>) -> DMatrix<f64> {
    let row = |i| baseline_row(std::array::from_fn(|j| rides[(i, j)]));
    DMatrix::from_row_iterator(rides.nrows(), 7, (0..rides.nrows()).flat_map(row))
}

/// One column for each product of x's columns whose total degree is at most `order`.
///
/// x may have any number of columns. The constant comes first, and the rest in any order. For
/// columns a and b, order 2 gives 1, a, b, a², ab, b².
pub fn polynomial_features(x: &DMatrix<f64>, order: usize) -> DMatrix<f64> {
    let monomials = monomials(x.ncols(), order);
    let product = |i, m: usize| monomials[m].iter().map(|&j| x[(i, j)]).product();
    DMatrix::from_fn(x.nrows(), monomials.len(), product)
}

/// `other`, with each column less its mean in `train`, and divided by its standard deviation in
/// `train`. The variance is divided by the count.
///
/// If a column's entries in `train` are all equal, that column of `other` is left as it is.
pub fn standardize(train: &DMatrix<f64>, other: &DMatrix<f64>) -> DMatrix<f64> {
    let scales: Vec<_> = train
        .as_slice()
        .chunks(train.nrows())
        .map(centre_and_unit)
        .collect();
    other.map_with_location(|_, j, value| (value - scales[j].0) / scales[j].1)
}

/// The RMSE on the training rows, and on the held rows, of a polynomial model.
///
/// Its features are [`polynomial_features`], standardised by the N training rows. Its θ minimises
/// (1/N)‖Xθ − y‖² + λ Σ θᵢ² on those rows, where the sum leaves out the first parameter, the
/// constant's. So λ = 0 is plain least squares.
pub fn fit_and_score(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    order: usize,
    lambda: f64,
) -> (f64, f64) {
    let (train, held) = features(train_x, held_x, order);
    let theta = solve(&train, train_y, &penalties(&train, lambda));
    (
        rmse(&(train * &theta), train_y),
        rmse(&(held * &theta), held_y),
    )
}

/// The order in `0..=max_order` with the least held RMSE at λ = 0. The lowest wins a tie.
pub fn best_order(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    max_order: usize,
) -> usize {
    let scores = |order, lambda| fit_and_score(train_x, train_y, held_x, held_y, order, lambda);
    choose(max_order, scores)
}

fn baseline_row(ride: [f64; 4]) -> [f64; 7] {
    let [e, n, ..] = ride;
    [distance(ride), 1.0, e, n, e * n, e * e, n * n]
}

fn distance([e, n, to_e, to_n]: [f64; 4]) -> f64 {
    (to_e - e).hypot(to_n - n)
}

/// Each monomial as the columns that it multiplies.
fn monomials(columns: usize, order: usize) -> Vec<Vec<usize>> {
    (0..=order)
        .flat_map(|degree| of_degree(columns, degree))
        .collect()
}

/// A monomial lists its columns in rising order, so that ab is not found again as ba.
fn of_degree(columns: usize, degree: usize) -> Vec<Vec<usize>> {
    if degree == 0 {
        return vec![Vec::new()];
    }
    let extended = |monomial: Vec<usize>| {
        let last = monomial.last().copied().unwrap_or(0);
        (last..columns).map(move |j| [&monomial[..], &[j]].concat())
    };
    of_degree(columns, degree - 1)
        .into_iter()
        .flat_map(extended)
        .collect()
}

/// What to subtract from a column, and what to divide it by.
fn centre_and_unit(column: &[f64]) -> (f64, f64) {
    if column.iter().all(|&value| value == column[0]) {
        return (0.0, 1.0);
    }
    (mean(column), deviation(column))
}

fn mean(column: &[f64]) -> f64 {
    column.iter().sum::<f64>() / column.len() as f64
}

fn deviation(column: &[f64]) -> f64 {
    (squares_about_the_mean(column) / column.len() as f64).sqrt()
}

fn squares_about_the_mean(column: &[f64]) -> f64 {
    let mean = mean(column);
    column.iter().map(|value| (value - mean).powi(2)).sum()
}

fn features(
    train_x: &DMatrix<f64>,
    held_x: &DMatrix<f64>,
    order: usize,
) -> (DMatrix<f64>, DMatrix<f64>) {
    let train = polynomial_features(train_x, order);
    let held = polynomial_features(held_x, order);
    (standardize(&train, &train), standardize(&train, &held))
}

fn penalties(train: &DMatrix<f64>, lambda: f64) -> DVector<f64> {
    let mut penalties = DVector::repeat(train.ncols(), train.nrows() as f64 * lambda);
    penalties[0] = 0.0;
    penalties
}

/// Solves (XᵀX + diag(penalties)) θ = Xᵀy.
fn solve(x: &DMatrix<f64>, y: &DVector<f64>, penalties: &DVector<f64>) -> DVector<f64> {
    let transposed = x.transpose();
    let system = &transposed * x + DMatrix::from_diagonal(penalties);
    let factors = system.cholesky().expect("the fit has one solution");
    factors.solve(&(transposed * y))
}

/// `scores` gives the training and held RMSE of an order and a λ.
fn choose(max_order: usize, scores: impl Fn(usize, f64) -> (f64, f64)) -> usize {
    first_least((0..=max_order).map(|order| scores(order, 0.0).1))
}

/// The position of the least error. Of equal ones, `min_by` keeps the first.
fn first_least(errors: impl Iterator<Item = f64>) -> usize {
    let least = errors.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    least.expect("there is a candidate").0
}
