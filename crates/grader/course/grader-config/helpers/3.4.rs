//! What the plots of 3.4 need beyond formulas.

/// For each of the rows `0..n`, the number of the first fold that holds it, or NaN if none does.
pub fn fold_of_each_row(folds: Vec<Vec<usize>>, n: usize) -> Vec<f64> {
    let fold_of = |row| folds.iter().position(|fold| fold.contains(&row));
    (0..n)
        .map(|row| fold_of(row).map_or(f64::NAN, |fold| fold as f64))
        .collect()
}
