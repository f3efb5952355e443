//! Matrix formulas as people type them.
