//! End-to-end tests: containment.
