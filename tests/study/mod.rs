//! End-to-end tests: study.
