//! The signatures of a solution's functions, and fitting values to them.

use super::SourceError;
use grader_value::Value;
use serde::{Deserialize, Serialize};
use std::fmt;
use syn::spanned::Spanned;

const INTEGERS: [&str; 10] = ["i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];
const LONGEST_TUPLE: usize = 6;
/// Also ends a cycle of aliases.
const DEEPEST: usize = 12;
const UNSUPPORTED: &str = "the grader cannot pass this type. It takes floats, integers, bool, String, DVector<f64>, \
    DMatrix<f64>, and Vecs, Options and tuples of these; a parameter may also be a shared reference, a slice or &str";

/// A function that can be called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// Its name.
    pub name: String,
    /// The name and type of each.
    pub parameters: Vec<(String, Type)>,
    /// The type of its result.
    pub returns: Type,
}

/// A type that can be passed to a program, or back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Type {
    /// `bool`.
    Bool,
    /// An integer type, by name.
    Integer(String),
    /// A float type, by name.
    Float(String),
    /// `String`.
    Text,
    /// `&str`.
    Str,
    /// `DVector<f64>`.
    Vector,
    /// `DMatrix<f64>`.
    Matrix,
    /// `Vec<T>`.
    List(Box<Type>),
    /// `&[T]`.
    Slice(Box<Type>),
    /// `Option<T>`.
    Option(Box<Type>),
    /// `&T`.
    Reference(Box<Type>),
    /// `(A, B, …)`.
    Tuple(Vec<Type>),
}

/// The file's top-level `pub fn`s.
pub fn signatures(source: &str) -> Result<Vec<Signature>, SourceError> {
    let file = syn::parse_file(source)?;
    let functions = file.items.iter().filter_map(|item| match item {
        syn::Item::Fn(function)
            if matches!(function.vis, syn::Visibility::Public(_)) && function.sig.ident != "main" =>
        {
            Some(&function.sig)
        }
        _ => None,
    });
    Ok(functions.map(|function| signature(&file, function)).collect::<syn::Result<_>>()?)
}

fn signature(file: &syn::File, function: &syn::Signature) -> syn::Result<Signature> {
    let parameter = |(index, input): (usize, &syn::FnArg)| {
        let syn::FnArg::Typed(typed) = input else {
            return Err(syn::Error::new(input.span(), UNSUPPORTED));
        };
        let name = match &*typed.pat {
            syn::Pat::Ident(pattern) => pattern.ident.to_string(),
            _ => format!("argument_{}", index + 1),
        };
        Ok((name, parameter_type(file, &typed.ty)?))
    };
    let syn::ReturnType::Type(_, returns) = &function.output else {
        return Err(syn::Error::new(
            function.ident.span(),
            "a `pub fn` must return a value to be checked. Remove `pub` if it is a helper",
        ));
    };
    Ok(Signature {
        name: function.ident.to_string(),
        parameters: function.inputs.iter().enumerate().map(parameter).collect::<syn::Result<_>>()?,
        returns: owned_type(file, returns, DEEPEST)?,
    })
}

fn parameter_type(file: &syn::File, written: &syn::Type) -> syn::Result<Type> {
    let owned = |inner| owned_type(file, inner, DEEPEST);
    match written {
        syn::Type::Reference(reference) if reference.mutability.is_none() => Ok(match &*reference.elem {
            syn::Type::Slice(slice) => Type::Slice(owned(&slice.elem)?.into()),
            syn::Type::Path(path) if path.path.is_ident("str") => Type::Str,
            inner => Type::Reference(owned(inner)?.into()),
        }),
        _ => owned(written),
    }
}

fn owned_type(file: &syn::File, written: &syn::Type, depth: usize) -> syn::Result<Type> {
    let unsupported = || syn::Error::new(written.span(), UNSUPPORTED);
    let depth = depth.checked_sub(1).ok_or_else(unsupported)?;
    let owned = |inner| owned_type(file, inner, depth);
    let segment = match written {
        syn::Type::Tuple(tuple) if (1..=LONGEST_TUPLE).contains(&tuple.elems.len()) => {
            return Ok(Type::Tuple(tuple.elems.iter().map(owned).collect::<syn::Result<_>>()?));
        }
        syn::Type::Path(path) => path.path.segments.last().ok_or_else(unsupported)?,
        _ => return Err(unsupported()),
    };
    let argument = match &segment.arguments {
        syn::PathArguments::AngleBracketed(list) if let Some(syn::GenericArgument::Type(inner)) = list.args.first() => {
            Some(owned(inner)?)
        }
        _ => None,
    };
    let alias = file.items.iter().find_map(|item| match item {
        syn::Item::Type(alias) if alias.ident == segment.ident => Some(&alias.ty),
        _ => None,
    });
    Ok(match (segment.ident.to_string().as_str(), argument) {
        (_, None) if let Some(alias) = alias => owned(alias)?,
        ("bool", None) => Type::Bool,
        ("String", None) => Type::Text,
        (name @ ("f32" | "f64"), None) => Type::Float(name.into()),
        (name, None) if INTEGERS.contains(&name) => Type::Integer(name.into()),
        ("DVector", Some(Type::Float(name))) if name == "f64" => Type::Vector,
        ("DMatrix", Some(Type::Float(name))) if name == "f64" => Type::Matrix,
        ("Vec", Some(item)) => Type::List(item.into()),
        ("Option", Some(item)) => Type::Option(item.into()),
        _ => return Err(unsupported()),
    })
}

impl Signature {
    /// The arguments as the function's own types, or which of them does not fit.
    pub fn coerce(&self, arguments: Vec<Value>) -> Result<Vec<Value>, String> {
        if arguments.len() != self.parameters.len() {
            let count = self.parameters.len();
            return Err(format!(
                "`{self}` takes {count} argument{}, not {}",
                if count == 1 { "" } else { "s" },
                arguments.len()
            ));
        }
        let fit = |((name, wanted), value): (&(String, Type), Value)| {
            wanted.fit(value).map_err(|misfit| {
                let found = misfit.as_number().map_or_else(|| misfit.shape(), grader_value::number);
                format!("`{name}` of `{}` is `{wanted}`, and cannot take {found}", self.name)
            })
        };
        self.parameters.iter().zip(arguments).map(fit).collect()
    }
}

impl Type {
    /// The value as this type, or the part of it that does not fit.
    fn fit(&self, value: Value) -> Result<Value, Value> {
        match (self, value) {
            (Self::Reference(inner), value) => inner.fit(value),
            (Self::Bool, value @ Value::Bool(_))
            | (Self::Text | Self::Str, value @ Value::Text(_))
            | (Self::Vector, value @ Value::Vector(_))
            | (Self::Matrix, value @ Value::Matrix(_))
            | (Self::Option(_), value @ Value::Option(None)) => Ok(value),
            (Self::Integer(name), value) => {
                value.as_int().filter(|n| is_in_range(*n, name)).map(Value::Int).ok_or(value)
            }
            (Self::Float(_), value) => value.as_number().map(Value::Float).ok_or(value),
            (Self::Vector, value) => value.as_vector().map(Value::Vector).ok_or(value),
            (Self::Matrix, value) => value.as_matrix().map(Value::Matrix).ok_or(value),
            (Self::List(item) | Self::Slice(item), value) if matches!(**item, Self::Float(_)) => {
                Self::Vector.fit(value)
            }
            (Self::List(item) | Self::Slice(item), value) => {
                entries(value)?.into_iter().map(|entry| item.fit(entry)).collect::<Result<_, _>>().map(Value::List)
            }
            (Self::Option(inner), Value::Option(Some(value))) => Ok(Value::Option(Some(inner.fit(*value)?.into()))),
            (Self::Option(inner), value) => Ok(Value::Option(Some(inner.fit(value)?.into()))),
            (Self::Tuple(types), Value::Tuple(items)) if types.len() == items.len() => types
                .iter()
                .zip(items)
                .map(|(wanted, item)| wanted.fit(item))
                .collect::<Result<_, _>>()
                .map(Value::Tuple),
            (_, value) => Err(value),
        }
    }

    /// The type as Rust. With a `path`, each name is taken from that crate.
    pub(crate) fn spelled(&self, path: &str) -> String {
        match self {
            Self::Bool => format!("{path}bool"),
            Self::Integer(name) | Self::Float(name) => format!("{path}{name}"),
            Self::Text => format!("{path}String"),
            Self::Str => format!("&{path}str"),
            Self::Vector => format!("{path}DVector<{path}f64>"),
            Self::Matrix => format!("{path}DMatrix<{path}f64>"),
            Self::List(item) => format!("{path}Vec<{}>", item.spelled(path)),
            Self::Slice(item) => format!("&[{}]", item.spelled(path)),
            Self::Option(item) => format!("{path}Option<{}>", item.spelled(path)),
            Self::Reference(inner) => format!("&{}", inner.spelled(path)),
            Self::Tuple(items) => {
                let items: Vec<_> = items.iter().map(|item| item.spelled(path)).collect();
                format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
            }
        }
    }
}

/// A list's items, a vector's numbers or a matrix's rows.
fn entries(value: Value) -> Result<Vec<Value>, Value> {
    match value {
        Value::List(items) => Ok(items),
        Value::Vector(vector) => Ok(vector.iter().copied().map(Value::Float).collect()),
        Value::Matrix(matrix) => Ok(matrix.row_iter().map(|row| Value::Vector(row.transpose())).collect()),
        other => Err(other),
    }
}

fn is_in_range(n: i64, integer: &str) -> bool {
    let bits: u32 = integer[1..].parse().unwrap_or(usize::BITS);
    let least = if integer.starts_with('u') { 0 } else { -(1i128 << (bits - 1)) };
    (least..least + (1 << bits)).contains(&n.into())
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelled(""))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(|(name, wanted)| format!("{name}: {wanted}")).collect();
        write!(formatter, "fn {}({}) -> {}", self.name, parameters.join(", "), self.returns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_public_functions_have_signatures_and_aliases_are_resolved() {
        let source = "type M = na::DMatrix<f64>; fn h() {} pub fn f(m: &M, mut s: &[u8]) -> (Vec<M>, bool) {}";
        let found: Vec<_> = signatures(source).unwrap().iter().map(ToString::to_string).collect();
        assert_eq!(found, ["fn f(m: &DMatrix<f64>, s: &[u8]) -> (Vec<DMatrix<f64>>, bool)"]);
    }

    #[test]
    fn a_type_that_cannot_be_passed_is_pointed_at() {
        let error = signatures("\npub fn f(x: &mut f64) -> f64 {}").unwrap_err();
        assert_eq!((error.line, error.column), (2, 13));
    }

    #[test]
    fn numbers_fit_an_integer_only_if_whole_and_in_range() {
        let signature = &signatures("pub fn f(x: &[u8]) -> f64 {}").unwrap()[0];
        let fit = |x: f64| signature.coerce(vec![vec![x].into()]);
        assert_eq!(fit(255.0), Ok(vec![Value::List(vec![Value::Int(255)])]));
        assert!([256.0, -1.0, 0.5].into_iter().all(|x| fit(x).is_err()));
    }
}
