//! End-to-end tests: instructor.
