//! End-to-end tests: class.
