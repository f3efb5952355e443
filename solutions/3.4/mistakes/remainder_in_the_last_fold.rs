//! The last fold takes the whole remainder
//!
//! With 19 rows and 10 folds, it would hold more than all the others together. Sizes may differ
//! by one at most.

fn fold_start(n: usize, k: usize, fold: usize) -> usize {
    if fold == k { n } else { fold * (n / k) }
}
