//! LU of the normal equations, or the SVD of X when λ is 0. Exponents are counted like an
//! odometer, and variances come from the mean square.

use nalgebra::{DMatrix, DVector};

pub fn rmse(predicted: &DVector<f64>, actual: &DVector<f64>) -> f64 {
    let squares = predicted.zip_map(actual, |p, a| (p - a).powf(2.0));
    squares.mean().powf(0.5)
}

pub fn baseline_features(rides: &DMatrix<f64>) -> DMatrix<f64> {
    DMatrix::from_fn(rides.nrows(), 7, |i, j| {
        let (e, n) = (rides[(i, 0)], rides[(i, 1)]);
        let distance = ((e - rides[(i, 2)]).powi(2) + (n - rides[(i, 3)]).powi(2)).sqrt();
        [distance, 1.0, e, n, e * n, e.powi(2), n.powi(2)][j]
    })
}

pub fn polynomial_features(x: &DMatrix<f64>, order: usize) -> DMatrix<f64> {
    let base = order + 1;
    let digits = |code: usize| (0..x.ncols() as u32).map(move |j| code / base.pow(j) % base);
    let codes =
        (0..base.pow(x.ncols() as u32)).filter(|&code| digits(code).sum::<usize>() <= order);
    let codes: Vec<usize> = codes.collect();
    DMatrix::from_fn(x.nrows(), codes.len(), |i, m| {
        digits(codes[m])
            .enumerate()
            .map(|(j, power)| x[(i, j)].powf(power as f64))
            .product()
    })
}

pub fn standardize(train: &DMatrix<f64>, other: &DMatrix<f64>) -> DMatrix<f64> {
    let (means, squares) = (train.row_mean(), train.component_mul(train).row_mean());
    other.map_with_location(|_, j, value| {
        let deviation = (squares[j] - means[j] * means[j]).sqrt();
        if deviation < 1e-8 {
            value
        } else {
            (value - means[j]) / deviation
        }
    })
}

pub fn fit_and_score(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    order: usize,
    lambda: f64,
) -> (f64, f64) {
    let raw = polynomial_features(train_x, order);
    let train = standardize(&raw, &raw);
    let theta = if lambda == 0.0 {
        train.clone().svd(true, true).solve(train_y, 1e-10).unwrap()
    } else {
        let mut system = train.transpose() * &train;
        for j in 1..train.ncols() {
            system[(j, j)] += lambda * train.nrows() as f64;
        }
        system.lu().solve(&(train.transpose() * train_y)).unwrap()
    };
    let held = standardize(&raw, &polynomial_features(held_x, order));
    (
        rmse(&(train * &theta), train_y),
        rmse(&(held * theta), held_y),
    )
}

pub fn best_order(
    train_x: &DMatrix<f64>,
    train_y: &DVector<f64>,
    held_x: &DMatrix<f64>,
    held_y: &DVector<f64>,
    max_order: usize,
) -> usize {
    let mut best = (f64::MAX, 0);
    for order in 0..=max_order {
        let (_, error) = fit_and_score(train_x, train_y, held_x, held_y, order, 0.0);
        if error < best.0 {
            best = (error, order);
        }
    }
    best.1
}
