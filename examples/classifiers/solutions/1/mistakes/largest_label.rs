//! The largest label wins a tied vote
//!
//! Of several equal maxima, `max_by_key` returns the last.

fn winner(mut votes: Vec<usize>) -> usize {
    votes.sort();
    votes
        .chunk_by(|a, b| a == b)
        .max_by_key(|run| run.len())
        .unwrap()[0]
}
