//! A class: intake, stored results, marks and export.
