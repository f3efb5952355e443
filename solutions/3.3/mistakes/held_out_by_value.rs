//! Points are held out by their value of x
//!
//! Two points may share an x, and then both leave the fit. A fold holds out exactly one.

pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 {
    let fold = |i: usize| {
        let others = (0..x.len()).filter(|&j| x[j] != x[i]);
        let (train_x, train_y): (Vec<f64>, Vec<f64>) = others.map(|j| (x[j], y[j])).unzip();
        holdout_error(&train_x, &train_y, &[x[i]], &[y[i]], order)
    };
    (0..x.len()).map(fold).sum::<f64>() / x.len() as f64
}
