//! From tokens to a tree: the operators, by precedence.

mod bracket;
mod call;
mod statement;
mod suffix;

use crate::Vocabulary;
use crate::error::{Error, Result, Span};
use crate::read::{Kind, Token, tokens};
use crate::tree::{Dialect, Expr, Node, Operator, Relation, TwoVectors};
pub use statement::{Sides, answer, trim};
pub use suffix::is_method;

/// Brackets, signs and powers inside one another. It bounds the parser's own recursion.
const DEEPEST: usize = 32;
/// Bounds the copying of an answer's definitions into the places that use them.
const MOST_COPIED_NODES: usize = 20_000;

/// A name that an answer gives to a part. A part that cannot be read matters only if it is used.
pub type Definition = (String, Result<Expr>);

/// What all the tokens of one text share.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub vocabulary: &'a Vocabulary,
    pub dialect: Dialect,
}

struct Parser<'a> {
    source: Source<'a>,
    definitions: &'a [Definition],
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    copied_nodes: usize,
    within: Within,
    /// What will close the innermost bracket. A bar that closes does not open another.
    closer: &'static str,
}

/// In a sum or an expectation, people write of a vector as of one of its entries.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    Sum,
    Expectation,
}

pub fn spec(text: &str, vocabulary: &Vocabulary) -> Result<Expr> {
    let source = Source { text, vocabulary, dialect: Dialect::Spec };
    source.expression(&tokens(text, Dialect::Spec)?, &[])
}

impl Source<'_> {
    /// Parses all of `tokens`.
    pub fn expression(self, tokens: &[Token], definitions: &[Definition]) -> Result<Expr> {
        let mut parser = Parser {
            source: self,
            definitions,
            tokens,
            at: 0,
            depth: 0,
            copied_nodes: 0,
            within: Within::Nothing,
            closer: "",
        };
        parser.all()
    }
}

impl<'a> Parser<'a> {
    fn is_answer(&self) -> bool {
        self.source.dialect == Dialect::Answer
    }

    fn rest(&self) -> &'a [Token] {
        &self.tokens[self.at..]
    }

    fn peek(&self) -> Option<&'a Token> {
        self.rest().first()
    }

    fn next_text(&self) -> &'a str {
        self.peek().map_or("", Token::text)
    }

    /// Takes these tokens, if they all come next.
    fn eat_all(&mut self, texts: &[&str]) -> bool {
        let are_next = self.rest().iter().map(Token::text).take(texts.len()).eq(texts.iter().copied());
        self.at += if are_next { texts.len() } else { 0 };
        are_next
    }

    fn eat(&mut self, text: &str) -> bool {
        self.eat_all(&[text])
    }

    /// Whether the next token follows the last with no space.
    fn is_touching(&self) -> bool {
        self.at > 0 && self.peek().is_some_and(|next| self.tokens[self.at - 1].touches(next))
    }

    /// The place of the next token, or the end.
    fn here(&self) -> Span {
        let end = self.tokens.last().map_or(self.source.text.len(), |last| last.span.end);
        self.peek().map_or(end..end, |next| next.span.clone())
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Span {
        start..self.tokens[..self.at].last().map_or(start, |last| last.span.end.max(start))
    }

    fn typed(&self, span: &Span) -> &'a str {
        self.source.text.get(span.clone()).unwrap_or_default()
    }

    fn unexpected(&self) -> Error {
        let Some(token) = self.peek() else {
            let why = if self.tokens.is_empty() {
                "there is nothing to read here"
            } else {
                "something is missing at the end"
            };
            return Error::new(self.here(), why);
        };
        let typed = self.typed(&token.span);
        let why = match token.text() {
            _ if token.closes() && self.closer.is_empty() => {
                format!("this `{typed}` closes nothing")
            }
            _ if token.closes() => format!("something is missing before this `{typed}`"),
            "=" if !self.is_answer() => "write `==` to compare".into(),
            "%" if !self.is_answer() => "write `mod(a, b)` for a remainder".into(),
            "," | "or" | "and" if self.is_answer() => "give one answer, and nothing beside it".into(),
            "∇" => "work the gradient out, or use the symbol that the question gives it".into(),
            _ if token.kind == Kind::Unknown => format!("`{typed}` has no meaning in a formula"),
            _ => format!("`{typed}` does not fit here"),
        };
        Error::new(token.span.clone(), why)
    }

    fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(Error::new(self.here(), format!("this is nested too deeply: the limit is {DEEPEST} levels")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn inside<T>(&mut self, within: Within, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.within;
        if outer != Within::Expectation {
            self.within = within;
        }
        let parsed = parse(self);
        self.within = outer;
        parsed
    }

    fn all(&mut self) -> Result<Expr> {
        let tree = self.expression()?;
        match self.peek() {
            None => Ok(tree),
            Some(_) => Err(self.unexpected()),
        }
    }

    fn expression(&mut self) -> Result<Expr> {
        if !self.is_answer() {
            return self.joined("or", Operator::Or, |parser| parser.joined("and", Operator::And, Self::negation));
        }
        let sum = self.sum()?;
        if self.eat("\\over") { Expr::binary(Operator::Divide, sum, self.sum()?) } else { Ok(sum) }
    }

    fn joined(&mut self, word: &str, operator: Operator, part: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let mut left = part(self)?;
        while self.eat(word) {
            left = Expr::binary(operator, left, part(self)?)?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.here().start;
        if self.eat("not") {
            let inner = self.deeper(Self::negation)?;
            return Expr::new(Node::Not(inner.into()), self.since(start));
        }
        let left = self.sum()?;
        let Some(relation) = self.relation() else {
            return Ok(left);
        };
        self.at += 1;
        let comparison = Expr::binary(Operator::Compare(relation), left, self.sum()?)?;
        match self.relation() {
            Some(_) => Err(Error::new(self.here(), "join two comparisons with `and`")),
            None => Ok(comparison),
        }
    }

    fn relation(&self) -> Option<Relation> {
        Some(match self.next_text() {
            "==" => Relation::Equal,
            "!=" => Relation::NotEqual,
            "<" => Relation::Less,
            "<=" => Relation::AtMost,
            ">" => Relation::Greater,
            ">=" => Relation::AtLeast,
            _ => return None,
        })
    }

    fn sum(&mut self) -> Result<Expr> {
        let mut left = self.product()?;
        loop {
            let operator = match self.next_text() {
                "+" => Operator::Add,
                "-" => Operator::Subtract,
                _ => return Ok(left),
            };
            self.at += 1;
            left = Expr::binary(operator, left, self.product()?)?;
        }
    }

    /// Factors side by side bind as `*` does, so `1/N X'X` is `(1/N) X'X`.
    fn product(&mut self) -> Result<Expr> {
        let mut left = self.signed()?;
        loop {
            let multiply = |outside| {
                Operator::Multiply(if self.within == Within::Nothing { outside } else { TwoVectors::Entrywise })
            };
            let operator = match self.next_text() {
                "*" if self.is_answer() => multiply(TwoVectors::Entrywise),
                "*" => multiply(TwoVectors::Refused),
                "·" => multiply(TwoVectors::Inner),
                "." if self.is_answer() => multiply(TwoVectors::Inner),
                "@" => Operator::Multiply(TwoVectors::Inner),
                "/" => Operator::Divide,
                ".*" => Operator::MultiplyEntries,
                "./" => Operator::DivideEntries,
                "\\" => {
                    self.at += 1;
                    let (start, right) = (left.span.start, self.signed()?);
                    left = Expr::built_in("solve", vec![left, right], self.since(start))?;
                    continue;
                }
                _ if self.starts_factor() => {
                    let operator = multiply(TwoVectors::Refused);
                    self.refuse_adjacent_numbers()?;
                    left = Expr::binary(operator, left, self.suffixed()?)?;
                    continue;
                }
                _ => return Ok(left),
            };
            self.at += 1;
            left = Expr::binary(operator, left, self.signed()?)?;
        }
    }

    fn starts_factor(&self) -> bool {
        self.peek().is_some_and(|next| match next.kind {
            Kind::Number(_) => true,
            Kind::Word(_) => !next.is_any(&["and", "or", "not"]),
            Kind::Mark(mark @ ("|" | "‖")) => mark != self.closer,
            Kind::Mark(mark) => next.opens() || ["\\frac", "\\sqrt", "\\bar", "∑"].contains(&mark),
            Kind::Unknown => false,
        })
    }

    fn refuse_adjacent_numbers(&self) -> Result<()> {
        let is_exponent =
            self.tokens[..self.at].iter().rev().skip(1).find(|token| !token.is("-")).is_some_and(|token| token.is("^"));
        if !is_exponent && self.tokens[self.at - 1..=self.at].iter().all(|token| token.number().is_some()) {
            return Err(Error::new(
                self.here(),
                "two numbers stand side by side; put an operator or a comma between them",
            ));
        }
        Ok(())
    }

    fn signed(&mut self) -> Result<Expr> {
        self.with_sign(Self::suffixed)
    }

    fn with_sign(&mut self, operand: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.here().start;
        if self.eat("-") {
            let inner = self.deeper(|parser| parser.with_sign(operand))?;
            Expr::new(Node::Negative(inner.into()), self.since(start))
        } else if self.eat("+") {
            self.deeper(|parser| parser.with_sign(operand))
        } else {
            operand(self)
        }
    }

    fn atom(&mut self) -> Result<Expr> {
        let Some(token) = self.peek() else {
            return Err(self.unexpected());
        };
        let start = token.span.start;
        let parse: fn(&mut Self, &Token) -> Result<Expr> = match token.kind {
            Kind::Number(numeral) if numeral.value.is_infinite() => {
                return Err(Error::new(self.here(), "this number is too large"));
            }
            Kind::Number(numeral) => {
                self.at += 1;
                return Expr::new(Node::Number(numeral), token.span.clone());
            }
            Kind::Word(_) => Self::named,
            Kind::Mark("(" | "[" | "{") => Self::bracketed,
            Kind::Mark("|" | "‖") => Self::barred,
            Kind::Mark("⟨" | "<") => Self::inner_product,
            Kind::Mark("∑") => Self::summation,
            Kind::Mark("\\frac") => |parser, _| Expr::binary(Operator::Divide, parser.atom()?, parser.atom()?),
            Kind::Mark("\\sqrt") => |parser, token| Expr::built_in("sqrt", vec![parser.atom()?], token.span.clone()),
            Kind::Mark("\\bar") => |parser, token| Expr::built_in("mean", vec![parser.atom()?], token.span.clone()),
            Kind::Mark(_) | Kind::Unknown => return Err(self.unexpected()),
        };
        self.at += 1;
        let mut atom = self.deeper(|parser| parse(parser, token))?;
        atom.span = self.since(start);
        Ok(atom)
    }
}
