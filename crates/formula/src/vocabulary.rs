//! The names that a formula may use, and what each stands for.

use crate::eval::built_in;
use crate::read::greek_name;
use crate::tree::Dialect;
use serde::{Deserialize, Serialize};

/// What other languages, and hurried fingers, call our names.
const ALIASES: &[(&str, &[&str])] = &[
    ("lambda", &["lam", "lamb", "lamda", "lambd", "lmbda", "lmbd", "lmda", "labmda", "lambda_", "lam_"]),
    ("I", &["Id", "identity"]),
    ("eye", &["identity"]),
    ("inv", &["inverse", "try_inverse"]),
    ("pinv", &["pseudo_inverse"]),
    ("transpose", &["transposed", "transp", "trans", "t"]),
    ("sign", &["sgn", "signum"]),
    ("abs", &["fabs", "absolute"]),
    ("log", &["ln"]),
    ("trace", &["tr"]),
    ("mean", &["average", "avg"]),
    ("dot", &["matmul", "inner"]),
    ("diag", &["from_diagonal", "diagm"]),
    ("rows", &["nrows"]),
    ("cols", &["ncols"]),
    ("len", &["length", "numel"]),
    ("norm", &["lp_norm", "magnitude", "norm2", "norm_2", "l2", "l2norm", "l2_norm", "norm_l2"]),
    ("norm1", &["norm_1", "l1", "l1norm", "l1_norm", "norm_l1"]),
    ("norm_squared", &["magnitude_squared"]),
    ("power", &["pow", "powi", "powf"]),
    ("multiply", &["component_mul"]),
    ("sigmoid", &["expit"]),
];
/// How alike two names must be for one to be suggested for the other.
const SUGGESTION_LIKENESS: f64 = 0.6;

/// The names that a formula may use beside the built-in ones, which they shadow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Names of values.
    pub symbols: Vec<String>,
    /// Names of functions, which may hold dots.
    pub functions: Vec<String>,
    /// Symbols that take each of their entries with equal chance. `E[..]` averages over them.
    pub random: Vec<String>,
    /// Other ways to type a symbol in an answer, as (typed, symbol).
    pub spellings: Vec<(String, String)>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning<'a> {
    Symbol(&'a str),
    Function(&'a str),
    BuiltIn(&'static str),
    Identity,
    Expectation,
    Constant(f64),
    Truth(bool),
}

impl Vocabulary {
    fn all_symbols(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().chain(&self.random).map(String::as_str)
    }

    pub(crate) fn meaning(&self, name: &str, dialect: Dialect) -> Option<Meaning<'_>> {
        if dialect == Dialect::Spec {
            return self.exactly(name);
        }
        if name == "e" && !self.random.is_empty() && !self.all_symbols().any(|symbol| symbol == name) {
            return Some(Meaning::Expectation);
        }
        let in_other_case = || {
            let mut alike = self.all_symbols().filter(|symbol| symbol.eq_ignore_ascii_case(name));
            let first = alike.next()?;
            alike.all(|other| other == first).then_some(Meaning::Symbol(first))
        };
        let by_alias = |name: &str| {
            let mut entries = ALIASES.iter().filter(|(_, aliases)| aliases.contains(&name));
            entries.find_map(|(ours, _)| self.exactly(ours))
        };
        let lower = name.to_lowercase();
        let in_lower_case = || self.exactly(&lower).or_else(|| by_alias(&lower)).filter(|_| name.len() > 1);
        self.exactly(name).or_else(in_other_case).or_else(|| by_alias(name)).or_else(in_lower_case)
    }

    /// As [`Self::meaning`], where a bracket follows: `mean(x)` is a call even beside a symbol `mean`.
    pub(crate) fn function(&self, name: &str) -> Option<Meaning<'_>> {
        let own = self.functions.iter().find(|function| *function == name);
        own.map(|function| Meaning::Function(function)).or_else(|| built_in(name).map(Meaning::BuiltIn))
    }

    fn exactly(&self, name: &str) -> Option<Meaning<'_>> {
        let is_it = |symbol: &&str| *symbol == name || symbol.parse().ok().and_then(greek_name) == Some(name);
        let symbol = self.all_symbols().find(is_it).map(Meaning::Symbol);
        symbol.or_else(|| self.function(name)).or(match name {
            "I" => Some(Meaning::Identity),
            "E" if !self.random.is_empty() => Some(Meaning::Expectation),
            "sigma" => Some(Meaning::BuiltIn("sigmoid")),
            "e" => Some(Meaning::Constant(std::f64::consts::E)),
            "pi" => Some(Meaning::Constant(std::f64::consts::PI)),
            "inf" => Some(Meaning::Constant(f64::INFINITY)),
            "true" | "false" => Some(Meaning::Truth(name == "true")),
            _ => None,
        })
    }

    /// Says that `name` is unknown, and what could be written instead.
    pub(crate) fn unknown(&self, name: &str, typed: &str, dialect: Dialect) -> String {
        let functions = self.functions.iter().map(String::as_str);
        let known = self.all_symbols().chain(functions).chain(crate::eval::built_ins().map(|name| -> &str { name }));
        let likeness = |known: &str| {
            let bare = known.rsplit('.').next().unwrap_or(known);
            let to = |known: &str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase());
            to(known).max(to(bare) * 0.9)
        };
        let nearest =
            known.map(|known| (likeness(known), known)).reduce(|best, next| if next.0 > best.0 { next } else { best });
        match nearest.filter(|(likeness, _)| *likeness >= SUGGESTION_LIKENESS) {
            Some((_, nearest)) => format!("`{typed}` is not known here; did you mean `{nearest}`?"),
            None if !self.symbols.is_empty() => {
                format!("`{typed}` is not known here; the symbols are {}", self.symbols.join(", "))
            }
            None if dialect == Dialect::Answer => {
                format!("`{typed}` is not a number; write the value alone")
            }
            None => format!("`{typed}` is not known here"),
        }
    }
}
