//! The tree that every notation is parsed into.

use crate::error::{Error, Result, Span};
use serde::{Deserialize, Serialize};

/// Bounds the recursion of everything that walks a tree.
const MOST_LEVELS: usize = 120;
/// Bounds what a chain of definitions can expand to.
const MOST_NODES: usize = 20_000;

/// Who wrote the text, which decides the notations and the limits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dialect {
    Spec,
    Answer,
}

/// How two sides compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

/// A number as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numeral {
    pub value: f64,
    /// It has no point and no exponent.
    pub is_whole: bool,
    /// Significant digits.
    pub digits: usize,
    /// It ends in an ellipsis, so it may be cut short and not rounded.
    pub is_cut: bool,
}

impl Numeral {
    pub fn whole(n: u8) -> Self {
        Self { value: n.into(), is_whole: true, digits: 1, is_cut: false }
    }
}

/// What a product of two vectors means. For other operands all products agree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TwoVectors {
    Entrywise,
    Inner,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply(TwoVectors),
    Divide,
    Power,
    MultiplyEntries,
    DivideEntries,
    PowerOfEntries,
    Index,
    Compare(Relation),
    And,
    Or,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Node {
    Number(Numeral),
    Truth(bool),
    Symbol(String),
    /// A symbol with an index or a step number, as in θᵢ. It stands for all its entries at once.
    Labelled(String),
    /// The identity matrix of whichever size fits.
    Identity,
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    BuiltIn(String, Vec<Expr>),
    /// A function that the scope provides.
    Call(String, Vec<Expr>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expr {
    pub node: Node,
    pub span: Span,
    levels: usize,
    nodes: usize,
}

impl Node {
    fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Number(_) | Self::Truth(_) | Self::Symbol(_) | Self::Labelled(_) | Self::Identity => Vec::new(),
            Self::Negative(inner) | Self::Not(inner) => vec![inner],
            Self::Binary(_, left, right) => vec![left, right],
            Self::BuiltIn(_, items) | Self::Call(_, items) | Self::List(items) | Self::Tuple(items) => {
                items.iter().collect()
            }
        }
    }
}

impl Expr {
    pub fn new(node: Node, span: Span) -> Result<Self> {
        let children = node.children();
        let levels = 1 + children.iter().map(|child| child.levels).max().unwrap_or(0);
        let nodes = 1 + children.iter().map(|child| child.nodes).sum::<usize>();
        if levels > MOST_LEVELS || nodes > MOST_NODES {
            return Err(Error::new(span, "this has too many operations; simplify it"));
        }
        Ok(Self { node, span, levels, nodes })
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Result<Self> {
        let span = left.span.start..right.span.end;
        Self::new(Node::Binary(operator, left.into(), right.into()), span)
    }

    pub fn built_in(name: &str, arguments: Vec<Self>, span: Span) -> Result<Self> {
        Self::new(Node::BuiltIn(name.into(), arguments), span)
    }

    pub fn whole(n: u8, span: Span) -> Result<Self> {
        Self::new(Node::Number(Numeral::whole(n)), span)
    }

    pub fn is_number(&self, value: f64) -> bool {
        matches!(self.node, Node::Number(numeral) if numeral.value == value)
    }

    pub fn nodes(&self) -> usize {
        self.nodes
    }

    /// Visits each node, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(&self.node);
        for child in self.node.children() {
            child.walk(visit);
        }
    }
}
