//! What stands between brackets or bars: groups, lists, matrices, norms and sums.

use super::{Parser, Within};
use crate::error::{Error, Result};
use crate::read::{Token, script};
use crate::tree::{Expr, Node, Operator};

fn closer_of(open: &Token) -> &'static str {
    match open.text() {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        "⟨" => "⟩",
        "<" => ">",
        "|" => "|",
        _ => "‖",
    }
}

impl Parser<'_> {
    /// Parses up to and including what closes `open`.
    pub(super) fn enclosed<T>(&mut self, open: &Token, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.closer, closer_of(open));
        let inside = parse(self)?;
        if !self.eat(self.closer) {
            let typed = self.typed(&open.span);
            return Err(match self.peek() {
                None => Error::new(open.span.clone(), format!("this `{typed}` is never closed")),
                Some(next) if next.closes() => {
                    Error::new(self.here(), format!("this does not close the `{typed}` before it"))
                }
                Some(_) => self.unexpected(),
            });
        }
        self.closer = outer;
        Ok(inside)
    }

    /// Items with commas between them, and perhaps one after.
    pub(super) fn items(&mut self, mut item: impl FnMut(&mut Self) -> Result<Expr>) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while self.peek().is_some_and(|next| !next.is(self.closer)) {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(items)
    }

    pub(super) fn bracketed(&mut self, open: &Token) -> Result<Expr> {
        let mut rows = self.enclosed(open, |parser| {
            let mut rows = vec![parser.items(Self::expression)?];
            while parser.eat(";") && parser.next_text() != parser.closer {
                rows.push(parser.items(Self::expression)?);
            }
            Ok(rows)
        })?;
        let span = self.since(open.span.start);
        if rows.len() > 1 {
            if rows.iter().any(|row| row.len() != rows[0].len()) {
                return Err(Error::new(span, "the rows differ in length"));
            }
            let row = |mut row: Vec<Expr>| {
                if row.len() == 1 { Ok(row.remove(0)) } else { Expr::new(Node::List(row), span.clone()) }
            };
            let rows = rows.into_iter().map(row).collect::<Result<_>>()?;
            return Expr::new(Node::List(rows), span);
        }
        let mut items = rows.remove(0);
        // On paper, square brackets group as round ones do, and round ones hold vectors.
        let is_list = open.is("[") && !self.is_answer();
        match items.len() {
            0 if !is_list => Err(Error::new(span, "there is nothing between these brackets")),
            1 if !is_list => Ok(items.remove(0)),
            _ if is_list || self.is_answer() => Expr::new(Node::List(items), span),
            _ => Expr::new(Node::Tuple(items), span),
        }
    }

    pub(super) fn inner_product(&mut self, open: &Token) -> Result<Expr> {
        let factors = self.enclosed(open, |parser| parser.items(Self::sum))?;
        self.built_in("dot", factors, open.span.start)
    }

    /// `|x|` and `‖x‖`, with the order and the power in either order.
    pub(super) fn barred(&mut self, open: &Token) -> Result<Expr> {
        let inside = self.enclosed(open, Self::sum)?;
        let mut order = self.norm_order()?;
        let is_raised = self.eat("^");
        let power = is_raised.then(|| self.exponent()).transpose()?;
        if order.is_none() && is_raised && self.eat("_") {
            order = Some(self.atom()?);
        }
        // |θ|² is the squared length, but Σ|θᵢ|² and E|x|² go entry by entry.
        let is_squared_length = self.is_answer()
            && self.within == Within::Nothing
            && power.as_ref().is_some_and(|power| power.is_number(2.0));
        let is_norm = self.within != Within::Expectation && (open.is("‖") || order.is_some() || is_squared_length);
        let span = self.since(open.span.start);
        let size = if is_norm {
            Expr::built_in("norm", [inside].into_iter().chain(order).collect(), span)?
        } else {
            Expr::built_in("abs", vec![inside], span)?
        };
        match power {
            Some(power) => Expr::binary(Operator::Power, size, power),
            None => Ok(size),
        }
    }

    /// A subscript such as `_1`, `_{\ell_1}` or `_F`. Copying from a PDF loses its underscore.
    pub(super) fn norm_order(&mut self) -> Result<Option<Expr>> {
        if let [number, after @ ..] = self.rest()
            && self.is_touching()
            && (number.is_number(1.0) || number.is_number(2.0))
        {
            if number.is_number(2.0) && !after.first().is_some_and(|next| next.is("^")) {
                return Err(Error::new(self.here(), "write `^2` for a square, or `_2` for the kind of norm"));
            }
            return self.atom().map(Some);
        }
        if !self.eat("_") {
            return Ok(None);
        }
        let Some((inside, length)) = script(self.rest()) else {
            return Err(self.unexpected());
        };
        let name: String = inside.iter().map(|token| self.typed(&token.span)).collect();
        let letters: String = crate::read::plain(&name).to_lowercase().matches(char::is_alphanumeric).collect();
        let order = match letters.as_str() {
            "l1" | "ell1" => 1,
            "l2" | "ell2" | "f" => 2,
            _ => return self.atom().map(Some),
        };
        let start = self.here().start;
        self.at += length;
        Expr::whole(order, self.since(start)).map(Some)
    }

    /// `∑` adds up all the entries of the product that follows it.
    pub(super) fn summation(&mut self, sign: &Token) -> Result<Expr> {
        let (mut from, mut to) = (None, None);
        while let bound @ ("_" | "^") = self.next_text() {
            self.at += 1;
            let Some((inside, length)) = script(self.rest()) else {
                return Err(self.unexpected());
            };
            *(if bound == "_" { &mut from } else { &mut to }) = Some(inside);
            self.at += length;
        }
        let is_name = |token: &Token| token.word().is_some();
        let starts_at_first = match from {
            Some([index, equals, first]) => {
                is_name(index) && equals.is("=") && (first.is_number(0.0) || first.is_number(1.0))
            }
            Some([index]) => is_name(index),
            other => other.is_none(),
        };
        let ends_at_last = match to {
            Some([count, minus, one]) => {
                is_name(count)
                    && minus.is("-")
                    && one.is_number(1.0)
                    && from.is_some_and(|from| from.iter().any(|first| first.is_number(0.0)))
            }
            Some([count]) => is_name(count),
            other => other.is_none(),
        };
        if !(starts_at_first && ends_at_last) {
            return Err(Error::new(
                self.since(sign.span.start),
                "a sum can only run over all the entries, as in Σᵢ or Σ_{i=1}^d",
            ));
        }
        let term = self.inside(Within::Sum, Self::product)?;
        Expr::built_in("sum", vec![term], sign.span.clone())
    }
}
