//! End-to-end tests, which drive the real binary.

mod check;
mod class;
mod cluster;
mod containment;
mod fixture;
mod instructor;
mod student;
mod study;
mod tutorial;
