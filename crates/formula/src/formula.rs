//! A parsed formula, and what can be asked of it.

use crate::error::{Result, Span};
use crate::tree::{Dialect, Expr, Node, Operator, Relation};
use crate::{Scope, Vocabulary, eval, parse};
use grader_value::Value;
use serde::{Deserialize, Serialize};

/// A formula whose names are all known.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Formula {
    text: String,
    /// Where `text` starts in what was parsed. Only a side of a comparison starts past 0.
    offset: usize,
    tree: Expr,
    dialect: Dialect,
}

impl Formula {
    /// Reads a formula of a spec, in which names are spelt exactly.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        Ok(Self::new(text, parse::spec(text, vocabulary)?, Dialect::Spec))
    }

    /// Reads a student's formula, in any notation.
    pub fn parse_answer(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        Ok(Self::new(text, parse::answer(text, vocabulary)?, Dialect::Answer))
    }

    fn new(text: &str, tree: Expr, dialect: Dialect) -> Self {
        Self { text: text.into(), offset: 0, tree, dialect }
    }

    /// The formula's value. An error's span is within [`Self::text`].
    pub fn eval(&self, scope: &mut dyn Scope) -> Result<Value> {
        eval::evaluate(&self.tree, self.dialect, scope).map_err(|mut error| {
            error.span = self.within(&error.span);
            error
        })
    }

    fn within(&self, span: &Span) -> Span {
        span.start - self.offset..span.end - self.offset
    }

    /// The formula as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The functions that it needs from its scope, each once, outermost first.
    pub fn calls(&self) -> Vec<String> {
        self.names(|node| match node {
            Node::Call(name, _) => Some(name),
            _ => None,
        })
    }

    /// The symbols that it needs from its scope, each once, from left to right.
    pub fn symbols(&self) -> Vec<String> {
        self.names(|node| match node {
            Node::Symbol(name) | Node::Labelled(name) => Some(name),
            _ => None,
        })
    }

    fn names(&self, name_of: fn(&Node) -> Option<&String>) -> Vec<String> {
        let mut names = Vec::new();
        self.tree.walk(&mut |node| {
            if let Some(name) = name_of(node).filter(|name| !names.contains(*name)) {
                names.push(name.clone());
            }
        });
        names
    }

    /// The two sides, if the whole formula is one comparison.
    pub fn as_comparison(&self) -> Option<(Self, Relation, Self)> {
        let Node::Binary(Operator::Compare(relation), left, right) = &self.tree.node else {
            return None;
        };
        let side = |tree: &Expr| Self {
            text: self.text[self.within(&tree.span)].into(),
            offset: tree.span.start,
            tree: tree.clone(),
            dialect: self.dialect,
        };
        Some((side(left), *relation, side(right)))
    }
}
