//! Loads and validates courses, specs and worksheets.
