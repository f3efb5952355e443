//! What a name starts: a symbol, a definition, or a call.

use super::{MOST_COPIED_NODES, Parser, Within};
use crate::error::{Error, Result};
use crate::eval::check_arguments;
use crate::read::{Token, script};
use crate::tree::{Expr, Node, Numeral, Operator};
use crate::vocabulary::Meaning;

/// Code that wraps a value and leaves it as it is.
const WRAPPERS: &[&str] = &["array", "asarray", "float", "float64", "Some", "from_vec", "tensor"];

impl<'a> Parser<'a> {
    pub(super) fn meaning(&self, name: &str) -> Option<Meaning<'a>> {
        self.source.vocabulary.meaning(name, self.source.dialect)
    }

    fn definition(&self, name: &str) -> Option<&'a Result<Expr>> {
        let found = self.definitions.iter().rev().find(|(defined, _)| defined == name);
        found.map(|(_, tree)| tree)
    }

    pub(super) fn named(&mut self, token: &Token) -> Result<Expr> {
        let start = token.span.start;
        if let Some(tree) = self.definition(token.text()) {
            self.copied_nodes += tree.as_ref().map_or(0, Expr::nodes);
            if self.copied_nodes > MOST_COPIED_NODES {
                return Err(Error::new(token.span.clone(), "the definitions expand too far; simplify them"));
            }
            return tree.clone();
        }
        let name = self.dotted(token);
        let is_called = self.next_text() == "(" && self.is_touching() && !self.is_answer();
        let function = self.source.vocabulary.function(&name).filter(|_| is_called);
        let node = match function.or_else(|| self.meaning(&name)) {
            Some(Meaning::Symbol(symbol)) if token.is_labelled => Node::Labelled(symbol.into()),
            Some(Meaning::Symbol(symbol)) => Node::Symbol(symbol.into()),
            Some(Meaning::Truth(truth)) => Node::Truth(truth),
            Some(Meaning::Constant(value)) => {
                Node::Number(Numeral { value, is_whole: false, digits: 0, is_cut: false })
            }
            Some(Meaning::Identity) => return self.identity(token),
            Some(Meaning::BuiltIn("eye")) if self.is_answer() => return self.identity(token),
            Some(Meaning::BuiltIn("sum")) if self.next_text() == "_" => {
                return self.summation(token);
            }
            Some(Meaning::Expectation) if self.is_central_moment() => {
                let power = self.inside(Within::Expectation, Self::suffixed)?;
                return self.built_in("mean", vec![power], start);
            }
            Some(Meaning::Expectation) => {
                return self.inside(Within::Expectation, |parser| parser.applied("mean", start));
            }
            Some(Meaning::BuiltIn(name @ ("sum" | "mean"))) if self.is_answer() => {
                return self.inside(Within::Sum, |parser| parser.applied(name, start));
            }
            Some(Meaning::BuiltIn(name)) => return self.applied(name, start),
            Some(Meaning::Function(name)) if self.next_text() == "(" => Node::Call(name.into(), self.arguments()?),
            Some(Meaning::Function(name)) => return Err(self.not_called(name, start)),
            None if self.is_answer() && WRAPPERS.contains(&token.text()) => return self.atom(),
            None => {
                let span = self.since(start);
                let why = self.source.vocabulary.unknown(&name, self.typed(&span), self.source.dialect);
                return Err(Error::new(span, why));
            }
        };
        Expr::new(node, self.since(start))
    }

    /// Books write a variance as `E(x - Ex)²`, with the power inside the expectation. `E(x)²` has it outside.
    fn is_central_moment(&self) -> bool {
        let is_mean = |token: &Token| token.is("\\bar") || self.meaning(token.text()) == Some(Meaning::Expectation);
        script(self.rest()).is_some_and(|(inside, length)| {
            let is_raised = self.rest().get(length).is_some_and(|next| next.is("^"));
            self.next_text() == "(" && is_raised && inside.iter().any(is_mean)
        })
    }

    /// Joins the parts of `core.ridge`. After a symbol, a dot starts a method instead.
    fn dotted(&mut self, first: &Token) -> String {
        let mut name = first.text().to_string();
        while let [dot, part, ..] = self.rest()
            && let Some(part) = part.word().filter(|_| dot.is(".") && self.is_touching())
        {
            let longer = format!("{name}.{part}");
            let is_module = !self.is_answer() && !matches!(self.meaning(&name), Some(Meaning::Symbol(_)));
            if !is_module && self.meaning(&longer).is_none() {
                break;
            }
            name = longer;
            self.at += 2;
        }
        name
    }

    fn not_called(&self, name: &str, start: usize) -> Error {
        Error::new(self.since(start), format!("`{name}` is a function; write `{name}(...)`"))
    }

    /// `I`, `I_d` or `eye(d)`. A size that the question has no symbol for means "whichever fits".
    fn identity(&mut self, name: &Token) -> Result<Expr> {
        let is_sized = self.eat("_") || (!name.is("I") && self.next_text() == "(");
        let inside = script(self.rest()).filter(|(inside, _)| {
            // I(d) gives a size, but I(θ) is a product.
            is_sized
                || (self.next_text() == "("
                    && matches!(inside, [size] if size.word().is_some_and(|size| self.meaning(size).is_none())))
        });
        let Some((inside, length)) = inside else {
            return Expr::new(Node::Identity, name.span.clone());
        };
        let is_known = |token: &Token| {
            self.definition(token.text()).is_some_and(|tree| tree.is_ok())
                || self.source.vocabulary.symbols.iter().any(|symbol| token.is(symbol))
        };
        if inside.iter().any(|token| token.word().is_some()) && !inside.iter().any(is_known) {
            self.at += length;
            return Expr::new(Node::Identity, name.span.clone());
        }
        let mut sizes = if self.next_text() == "(" { self.arguments()? } else { vec![self.atom()?] };
        if let [Expr { node: Node::Binary(Operator::Multiply(_), rows, columns), .. }] = &sizes[..]
            && self.typed(&rows.span) == self.typed(&columns.span)
        {
            sizes = vec![(**rows).clone()];
        }
        self.built_in("eye", sizes, name.span.start)
    }

    /// A built-in function with its arguments: `f(x)`, and in answers `f[x]`, `f x` and `f²(x)`.
    fn applied(&mut self, name: &str, start: usize) -> Result<Expr> {
        if !self.is_answer() && !self.peek().is_some_and(Token::opens) {
            return Err(self.not_called(name, start));
        }
        let power = self.eat("^").then(|| self.exponent()).transpose()?;
        let is_bracketed = self.peek().is_some_and(Token::opens);
        let mut arguments = match name {
            "sqrt" if self.next_text() == "[" => {
                return Err(Error::new(self.here(), "write this root as a power"));
            }
            _ if is_bracketed => self.arguments()?,
            "sum" if self.starts_factor() => vec![self.product()?],
            _ if self.starts_factor() => vec![self.suffixed()?],
            _ => return Err(self.not_called(name, start)),
        };
        if name == "norm" && self.next_text() == "_" {
            arguments.extend(self.norm_order()?);
        }
        let call = self.built_in(name, arguments, start)?;
        match power {
            Some(power) if matches!(power.node, Node::Number(_)) => Expr::binary(Operator::Power, call, power),
            Some(power) => Err(Error::new(power.span, "put this power after the function's argument")),
            None => Ok(call),
        }
    }

    /// The next token is an opening bracket.
    pub(super) fn arguments(&mut self) -> Result<Vec<Expr>> {
        let open = &self.tokens[self.at];
        self.at += 1;
        self.deeper(|parser| {
            parser.enclosed(open, |parser| {
                parser.items(|parser| {
                    let _ = parser.eat_all(&["ord", "="]) || parser.eat_all(&["p", "="]);
                    parser.expression()
                })
            })
        })
    }

    pub(super) fn built_in(&self, name: &str, arguments: Vec<Expr>, start: usize) -> Result<Expr> {
        let span = self.since(start);
        check_arguments(name, arguments.len()).map_err(|why| Error::new(span.clone(), why))?;
        Expr::built_in(name, arguments, span)
    }
}
