//! Rust values to and from the values on the wire.

use crate::{Matrix, Vector};

/// The twin of the grader's `Value`. `wire.rs` is compiled against both.
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Vector(Vector),
    Matrix(Matrix),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Option(Option<Box<Value>>),
}

/// The arguments of one call that have not been taken yet.
pub struct Arguments(pub(crate) std::vec::IntoIter<Value>);

impl Arguments {
    pub fn take<T: Convert>(&mut self) -> T {
        T::from_value(self.0.next().unwrap_or_else(|| mismatch()))
    }
}

/// A type that a function can take or return.
pub trait Convert: Sized {
    fn from_value(value: Value) -> Self;
    fn to_value(&self) -> Value;

    fn slice_to_value(items: &[Self]) -> Value {
        Value::List(items.iter().map(Self::to_value).collect())
    }
}

fn mismatch() -> ! {
    panic!("the grader sent a value of another type")
}

macro_rules! as_it_is {
    ($($type:ty: $variant:ident),*) => {$(
        impl Convert for $type {
            fn from_value(value: Value) -> Self {
                let Value::$variant(inner) = value else { mismatch() };
                inner
            }
            fn to_value(&self) -> Value {
                Value::$variant(self.clone())
            }
        }
    )*};
}
as_it_is!(bool: Bool, String: Text, Vector: Vector, Matrix: Matrix);

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Convert for $type {
            fn from_value(value: Value) -> Self {
                let Value::Int(n) = value else { mismatch() };
                n as Self
            }
            fn to_value(&self) -> Value {
                i64::try_from(*self).map_or(Value::Float(*self as f64), Value::Int)
            }
        }
    )*};
}
integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Convert for $type {
            fn from_value(value: Value) -> Self {
                let Value::Float(x) = value else { mismatch() };
                x as Self
            }
            fn to_value(&self) -> Value {
                Value::Float(*self as f64)
            }
            fn slice_to_value(items: &[Self]) -> Value {
                Value::Vector(Vector::from_vec(items.iter().map(|x| *x as f64).collect()))
            }
        }
    )*};
}
floats!(f32, f64);

impl<T: Convert> Convert for Vec<T> {
    fn from_value(value: Value) -> Self {
        match value {
            Value::Vector(entries) => {
                let entries = entries.as_slice().iter();
                entries.map(|x| T::from_value(Value::Float(*x))).collect()
            }
            Value::List(items) => items.into_iter().map(T::from_value).collect(),
            _ => mismatch(),
        }
    }
    fn to_value(&self) -> Value {
        T::slice_to_value(self)
    }
}

impl<T: Convert> Convert for Option<T> {
    fn from_value(value: Value) -> Self {
        let Value::Option(inner) = value else {
            mismatch()
        };
        inner.map(|inner| T::from_value(*inner))
    }
    fn to_value(&self) -> Value {
        Value::Option(self.as_ref().map(|inner| Box::new(inner.to_value())))
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<$($type: Convert),*> Convert for ($($type,)*) {
            fn from_value(value: Value) -> Self {
                let Value::Tuple(items) = value else { mismatch() };
                let mut items = Arguments(items.into_iter());
                ($(items.take::<$type>(),)*)
            }
            fn to_value(&self) -> Value {
                Value::Tuple(vec![$(self.$index.to_value()),*])
            }
        }
    )*};
}
tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
