//! Ranks pairs of submissions by the rare things that they share.
