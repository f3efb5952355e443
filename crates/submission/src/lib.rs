//! Finds the files of an exercise in what a student handed in.
