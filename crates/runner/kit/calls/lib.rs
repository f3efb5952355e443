//! What runs beside a student's code: the call loop and its values. It knows no right answer.

mod convert;
pub mod instances;
mod serve;
mod wire;

pub use convert::{Arguments, Convert, Value};
pub use serve::{broken, forward, is_forwarded, serve};
// Generated code names types through the kit, so that no name in a student's file can shadow them.
pub use nalgebra::{DMatrix, DVector};
pub use std::primitive::*;
pub use std::{option::Option, string::String, vec::Vec};

type Matrix = nalgebra::DMatrix<f64>;
type Vector = nalgebra::DVector<f64>;
