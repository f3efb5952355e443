//! What follows an operand: powers, transposes, indices and methods.

use super::{Parser, Within};
use crate::Vocabulary;
use crate::error::{Error, Result};
use crate::read::{Token, script};
use crate::tree::{Dialect, Expr, Node, Operator, TwoVectors};
use crate::vocabulary::Meaning;

/// Methods that give the same value in another form, or a factorisation to solve with.
const UNCHANGING: &[&str] = &[
    "unwrap",
    "expect",
    "clone",
    "clone_owned",
    "into_owned",
    "to_owned",
    "copy",
    "iter",
    "copied",
    "item",
    "lu",
    "full_piv_lu",
    "cholesky",
    "qr",
    "flatten",
    "ravel",
    "to_scalar",
];
const SPECIAL: &[&str] = &["T", "I", "shape", "scale", "tr_mul", "map"];

pub fn is_method(name: &str) -> bool {
    UNCHANGING.contains(&name) || SPECIAL.contains(&name) || as_built_in(name).is_some()
}

fn as_built_in(name: &str) -> Option<&'static str> {
    match Vocabulary::default().meaning(name, Dialect::Answer) {
        Some(Meaning::BuiltIn(name)) => Some(name),
        _ => None,
    }
}

impl Parser<'_> {
    pub(super) fn suffixed(&mut self) -> Result<Expr> {
        let mut operand = self.atom()?;
        loop {
            let start = operand.span.start;
            operand = match self.rest() {
                [prime, ..] if prime.is("'") || self.is_glued_transpose() => {
                    self.at += 1;
                    self.transposed(operand)?
                }
                [caret, ..] if caret.is_any(&["^", ".^"]) => {
                    self.at += 1;
                    self.raised(operand, if caret.is("^") { Operator::Power } else { Operator::PowerOfEntries })?
                }
                [dagger, ..] if dagger.is("†") => {
                    self.at += 1;
                    self.built_in("pinv", vec![operand], start)?
                }
                [percent, ..] if percent.is("%") && self.is_answer() => {
                    self.at += 1;
                    Expr::binary(Operator::Divide, operand, Expr::whole(100, percent.span.clone())?)?
                }
                [dot, name, ..] if dot.is(".") && name.word().is_some_and(is_method) => {
                    self.at += 2;
                    self.method(operand, name)?
                }
                [open, ..] if open.is("[") && self.is_index() => self.indexed(operand)?,
                [underscore, t, ..] if underscore.is("_") && t.is("T") && self.is_t(t) && self.is_answer() => {
                    self.at += 2;
                    self.transposed(operand)?
                }
                [underscore, ..] if underscore.is("_") => {
                    return Err(Error::new(self.here(), "this subscript has no meaning here"));
                }
                _ => return Ok(operand),
            };
            operand.span = self.since(start);
        }
    }

    fn is_t(&self, token: &Token) -> bool {
        token.is_any(&["T", "t", "top"]) && !self.source.vocabulary.symbols.iter().any(|symbol| token.is(symbol))
    }

    /// The `T` of `XTX`.
    fn is_glued_transpose(&self) -> bool {
        self.is_answer()
            && self.is_touching()
            && self.peek().is_some_and(|next| self.is_t(next))
            && !self.rest().get(1).is_some_and(|after| after.is("(") && self.next_text() == "t")
    }

    /// On paper `η[g + θ]` is a product, so in an answer only a plain number is an index.
    fn is_index(&self) -> bool {
        let is_plain = matches!(self.rest(), [_, number, close, ..] if number.number().is_some() && close.is("]"));
        self.is_touching() && (is_plain || !self.is_answer())
    }

    fn indexed(&mut self, operand: Expr) -> Result<Expr> {
        let indices = self.arguments()?;
        if indices.is_empty() {
            return Err(Error::new(self.since(operand.span.start), "the index is missing"));
        }
        indices.into_iter().try_fold(operand, |operand, index| Expr::binary(Operator::Index, operand, index))
    }

    /// Inside an expectation each symbol is one number, and its own transpose.
    fn transposed(&self, operand: Expr) -> Result<Expr> {
        let start = operand.span.start;
        if self.within == Within::Expectation { Ok(operand) } else { self.built_in("transpose", vec![operand], start) }
    }

    /// The functions that the next superscript stands for, innermost first, and its length.
    fn superscript(&self) -> Option<(&'static [&'static str], usize)> {
        let (inside, length) = match self.rest() {
            [minus, t, ..] if minus.is("-") && self.is_t(t) => (&self.rest()[..2], 2),
            [plus, next, ..] if plus.is("+") && next.number().is_some() => return None,
            rest => script(rest)?,
        };
        let functions: &[&str] = match inside {
            [t] if self.is_t(t) || t.is("'") => &["transpose"],
            [plus] if plus.is_any(&["+", "†"]) => &["pinv"],
            [minus, t] if minus.is("-") && self.is_t(t) => &["inv", "transpose"],
            _ => return None,
        };
        Some((functions, length))
    }

    fn raised(&mut self, base: Expr, operator: Operator) -> Result<Expr> {
        let Some((functions, length)) = self.superscript() else {
            return Expr::binary(operator, base, self.exponent()?);
        };
        self.at += length;
        let start = base.span.start;
        functions.iter().try_fold(base, |operand, &name| match name {
            "transpose" => self.transposed(operand),
            _ => self.built_in(name, vec![operand], start),
        })
    }

    /// Powers group to the right, but `A^-1^T` is the transpose of an inverse.
    pub(super) fn exponent(&mut self) -> Result<Expr> {
        self.with_sign(|parser| {
            let (base, before) = (parser.atom()?, parser.at);
            if parser.eat("^") && parser.superscript().is_none() {
                return Expr::binary(Operator::Power, base, parser.deeper(Self::exponent)?);
            }
            parser.at = before;
            Ok(base)
        })
    }

    fn method(&mut self, receiver: Expr, name: &Token) -> Result<Expr> {
        let start = receiver.span.start;
        let is_called = self.next_text() == "(";
        match name.text() {
            "T" => return self.transposed(receiver),
            // `λ.I` is a product, and numpy's `(..).I` an inverse.
            "I" if matches!(receiver.node, Node::Binary(Operator::Add | Operator::Subtract, ..)) => {
                return self.built_in("inv", vec![receiver], start);
            }
            "I" => {
                return Expr::binary(
                    Operator::Multiply(TwoVectors::Inner),
                    receiver,
                    Expr::new(Node::Identity, name.span.clone())?,
                );
            }
            "shape" => return self.built_in("size", vec![receiver], start),
            "map" => return self.mapped(receiver),
            unchanging if UNCHANGING.contains(&unchanging) => {
                self.at += script(self.rest()).filter(|_| is_called).map_or(0, |(_, length)| length);
                return Ok(receiver);
            }
            _ => {}
        }
        let others = if is_called { self.arguments()? } else { Vec::new() };
        let (function, receiver) = match name.text() {
            "scale" => ("multiply", receiver),
            "tr_mul" => ("dot", self.transposed(receiver)?),
            other => (as_built_in(other).unwrap_or(other), receiver),
        };
        let arguments: Vec<Expr> = [receiver].into_iter().chain(others).collect();
        // In `λ.sign(θ)` the dot multiplies.
        if let [factor, argument] = &arguments[..]
            && crate::eval::check_arguments(function, 2).is_err()
        {
            let call = self.built_in(function, vec![argument.clone()], name.span.start)?;
            return Expr::binary(Operator::Multiply(TwoVectors::Inner), factor.clone(), call);
        }
        self.built_in(function, arguments, start)
    }

    /// `.map(f64::abs)` or `.map(|t| t * t)`, whose `t` stands for all the entries at once.
    fn mapped(&mut self, receiver: Expr) -> Result<Expr> {
        let start = receiver.span.start;
        let refusal = Error::new(self.here(), "write `map` with a function's name, or as `map(|t| ...)`");
        let (inside, length) = script(self.rest()).ok_or(refusal.clone())?;
        self.at += length;
        match inside {
            [function] => self.built_in(as_built_in(function.text()).ok_or(refusal)?, vec![receiver], start),
            [open, entry, close, body @ ..] if open.is("|") && close.is("|") && !body.is_empty() => {
                let definitions = [self.definitions, &[(entry.text().into(), Ok(receiver))]].concat();
                let mut inner =
                    Parser { definitions: &definitions, tokens: body, at: 0, within: Within::Sum, closer: "", ..*self };
                let mapped = inner.deeper(Parser::all);
                self.copied_nodes = inner.copied_nodes;
                mapped
            }
            _ => Err(refusal),
        }
    }
}
