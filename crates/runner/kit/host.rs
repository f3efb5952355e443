//! The executable that loads a student's compiled file and answers calls.

fn main() {
    grader_kit::serve();
}
