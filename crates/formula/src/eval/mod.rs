//! From a tree to a value, within a budget.

mod arithmetic;
mod functions;
mod linear;
mod shapes;

use crate::error::{Error, Result};
use crate::tree::{Dialect, Expr, Node, Operator};
pub use functions::{built_in, built_ins, check_arguments};
use grader_value::Value;
pub use shapes::list;

/// A value, or the reason that there is none. The caller adds the place.
type Reasoned<T> = std::result::Result<T, String>;

/// Where a formula's symbols and functions come from.
pub trait Scope {
    /// The value of a symbol.
    fn symbol(&self, name: &str) -> Option<Value>;
    /// The result of a function that is not built in.
    fn call(&mut self, name: &str, arguments: Vec<Value>) -> Reasoned<Value>;
}

#[derive(Clone)]
enum Operand {
    Value(Value),
    /// This multiple of an identity matrix whose size is still open.
    Identity(f64),
}

impl Operand {
    fn value(self) -> Reasoned<Value> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Identity(_) => Err("nothing here gives `I` a size".into()),
        }
    }
}

/// What one evaluation may still spend. Each operation pays before it runs.
struct Budget {
    dialect: Dialect,
    operations: usize,
    /// The most entries in a value that the formula makes.
    entries: usize,
}

impl Budget {
    fn new(dialect: Dialect) -> Self {
        let (operations, entries) = match dialect {
            Dialect::Answer => (5_000_000, 100_000),
            Dialect::Spec => (4_000_000_000, 20_000_000),
        };
        Self { dialect, operations, entries }
    }

    /// Pays for the product of `factors` operations.
    fn spend(&mut self, factors: &[usize]) -> Reasoned<()> {
        let cost = factors.iter().fold(1usize, |cost, factor| cost.saturating_mul(*factor));
        self.operations = self.operations.checked_sub(cost).ok_or("this takes too much arithmetic to work out")?;
        Ok(())
    }

    /// Pays for a new value of this shape.
    fn allocate(&mut self, rows: usize, columns: usize) -> Reasoned<()> {
        if rows.max(1).saturating_mul(columns.max(1)) > self.entries {
            return Err(format!("this is too large: the limit is {} entries", self.entries));
        }
        self.spend(&[rows, columns])
    }
}

struct Evaluator<'a> {
    scope: &'a mut dyn Scope,
    budget: Budget,
}

pub fn evaluate(tree: &Expr, dialect: Dialect, scope: &mut dyn Scope) -> Result<Value> {
    match (Evaluator { scope, budget: Budget::new(dialect) }).value(tree)? {
        // An answer may have `inf` only as the order of a norm.
        Value::Float(f64::INFINITY) if dialect == Dialect::Answer => {
            Err(Error::new(tree.span.clone(), "this is not a finite number"))
        }
        value => Ok(value),
    }
}

/// The scope of a formula that has no names.
pub struct Empty;

impl Scope for Empty {
    fn symbol(&self, _: &str) -> Option<Value> {
        None
    }

    fn call(&mut self, name: &str, _: Vec<Value>) -> Reasoned<Value> {
        Err(format!("`{name}` cannot be called here"))
    }
}

fn truth(value: Value) -> Reasoned<bool> {
    match value {
        Value::Bool(truth) => Ok(truth),
        other => Err(format!("this is {}, where true or false is needed", other.shape())),
    }
}

impl Evaluator<'_> {
    fn value(&mut self, tree: &Expr) -> Result<Value> {
        self.operand(tree)?.value().map_err(|why| Error::new(tree.span.clone(), why))
    }

    fn values(&mut self, trees: &[Expr]) -> Result<Vec<Value>> {
        trees.iter().map(|tree| self.value(tree)).collect()
    }

    fn truth(&mut self, tree: &Expr) -> Result<bool> {
        truth(self.value(tree)?).map_err(|why| Error::new(tree.span.clone(), why))
    }

    fn operand(&mut self, tree: &Expr) -> Result<Operand> {
        let result = match &tree.node {
            Node::Identity => Ok(Operand::Identity(1.0)),
            Node::Negative(inner) => {
                let inner = self.operand(inner)?;
                arithmetic::negative(inner)
            }
            Node::Binary(operator, left, right) if !matches!(operator, Operator::And | Operator::Or) => {
                let (left, right) = (self.operand(left)?, self.operand(right)?);
                arithmetic::apply(*operator, left, right, &mut self.budget)
            }
            Node::BuiltIn(name, arguments) => {
                let arguments = arguments.iter().map(|argument| self.operand(argument)).collect::<Result<_>>()?;
                functions::call(name, arguments, &mut self.budget)
            }
            other => self.plain(other)?.map(Operand::Value),
        };
        let checked = result.and_then(|operand| self.check(operand, &tree.node));
        checked.map_err(|why| Error::new(tree.span.clone(), why))
    }

    /// The nodes whose value is never a multiple of `I`.
    fn plain(&mut self, node: &Node) -> Result<Reasoned<Value>> {
        Ok(Ok(match node {
            Node::Number(numeral) => {
                let float = Value::Float(numeral.value);
                float.as_int().filter(|_| numeral.is_whole).map_or(float, Value::Int)
            }
            Node::Truth(truth) => Value::Bool(*truth),
            Node::Symbol(name) | Node::Labelled(name) => match self.scope.symbol(name) {
                Some(Value::Matrix(_)) if matches!(node, Node::Labelled(_)) => {
                    return Ok(Err(format!("write this with the whole matrix `{name}`, and no index")));
                }
                Some(value) => value,
                None => return Ok(Err(format!("`{name}` has no value here"))),
            },
            Node::Not(inner) => Value::Bool(!self.truth(inner)?),
            Node::Binary(Operator::And, left, right) => Value::Bool(self.truth(left)? && self.truth(right)?),
            Node::Binary(_, left, right) => Value::Bool(self.truth(left)? || self.truth(right)?),
            Node::Call(name, arguments) => {
                let arguments = self.values(arguments)?;
                return Ok(self.scope.call(name, arguments));
            }
            Node::List(items) => shapes::list(self.values(items)?),
            Node::Tuple(items) => Value::Tuple(self.values(items)?),
            Node::Identity | Node::Negative(_) | Node::BuiltIn(..) => {
                unreachable!("`operand` takes these")
            }
        }))
    }

    /// In a spec, NaN flows on to the comparison that it fails. In an answer it is refused at its source.
    fn check(&mut self, operand: Operand, node: &Node) -> Reasoned<Operand> {
        if self.budget.dialect == Dialect::Spec || matches!(node, Node::Number(_)) {
            return Ok(operand);
        }
        let numbers = match &operand {
            Operand::Value(value) => value.numbers(),
            Operand::Identity(scale) => vec![*scale],
        };
        self.budget.allocate(numbers.len(), 1)?;
        match node {
            _ if numbers.iter().all(|x| x.is_finite()) => Ok(operand),
            Node::Binary(Operator::Divide | Operator::DivideEntries, ..) => Err("this divides by zero".into()),
            _ if numbers.iter().any(|x| x.is_nan()) => Err("this has no real value".into()),
            _ => Err("this is too large to work out".into()),
        }
    }
}
