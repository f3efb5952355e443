//! Every fold is rounded up, and the last gets what is left
//!
//! That can leave the last fold tiny, or give fewer than k. Only as many folds grow as there are
//! rows left over.

pub fn k_folds(n: usize, k: usize) -> Vec<Vec<usize>> {
    Vec::from_iter(0..n)
        .chunks(n.div_ceil(k))
        .map(Vec::from)
        .collect()
}
