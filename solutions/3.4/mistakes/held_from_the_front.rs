//! The held rows are taken from the front
//!
//! On shuffled rows that would be as good a split, but we all have to make the same one. The
//! function's comment says which end.

fn cut(rows: &[usize], percent: usize) -> (Vec<usize>, Vec<usize>) {
    let (held, kept) = rows.split_at(share(rows.len(), percent));
    (kept.to_vec(), held.to_vec())
}
