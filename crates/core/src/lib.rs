//! Least squares, ridge, LASSO and cross-validation.
