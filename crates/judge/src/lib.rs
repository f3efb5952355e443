//! Records cases, compares values and names mistakes.
