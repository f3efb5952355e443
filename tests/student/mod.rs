//! End-to-end tests: student.
