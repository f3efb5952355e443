//! Finds the formula in an answer, among left-hand sides, working and definitions.

use super::{Definition, Source};
use crate::Vocabulary;
use crate::error::{Error, Result};
use crate::read::{Kind, Token, between, outside_brackets, script, tokens, untangle};
use crate::tree::{Dialect, Expr, Operator};

/// Each definition may expand, so their number is bounded too.
const MOST_STATEMENTS: usize = 24;
const EQUALS: &[&str] = &["=", ":", "+=", "-="];

/// A chain such as `θ = a = b`, of which the last side is the result.
pub struct Sides<'a> {
    pub sides: Vec<&'a [Token]>,
    /// What the last `+=` or `-=` does.
    update: Option<Operator>,
}

impl<'a> Sides<'a> {
    pub fn of(statement: &'a [Token]) -> Self {
        let cuts = outside_brackets(statement, |token| token.is_any(EQUALS));
        let update = cuts.last().and_then(|&cut| match statement[cut].text() {
            "+=" => Some(Operator::Add),
            "-=" => Some(Operator::Subtract),
            _ => None,
        });
        Self { sides: between(statement, &cuts), update }
    }

    pub fn last(&self) -> &'a [Token] {
        self.sides[self.sides.len() - 1]
    }

    fn left(&self) -> Option<&'a [Token]> {
        (self.sides.len() > 1).then(|| self.sides[0])
    }

    fn defined_name(&self) -> Option<&'a str> {
        self.left()?
            .iter()
            .skip_while(|token| token.is_any(&["let", "Let", "mut"]))
            .collect::<Vec<_>>()
            .try_into()
            .ok()
            .and_then(|[name]: [&Token; 1]| name.word())
    }

    /// The `t` of a left side such as `θ^{t+1}`.
    fn step(&self) -> Option<&'a str> {
        let step = self.left()?.windows(3).find(|run| run[1].is("+") && run[2].is_number(1.0))?;
        step[0].word()
    }
}

/// Takes off the punctuation of a sentence, and the marks of bold type or quotation.
pub fn trim(mut tokens: &[Token]) -> &[Token] {
    loop {
        tokens = match tokens {
            [first, rest @ ..] if first.is_any(&["\n", "return"]) => rest,
            [rest @ .., last] if last.is_any(&["\n", ".", ",", ";"]) => rest,
            [first, rest @ .., last] if first.is_any(&["^", "*", "'"]) && first.kind == last.kind => rest,
            _ => return tokens,
        }
    }
}

/// A line break ends a statement, unless an operator or a bracket carries it on.
fn statements(tokens: &[Token], separators: &[&str]) -> Vec<Vec<Token>> {
    let ends_statement = |&at: &usize| {
        let before = tokens[..at].iter().rfind(|token| !token.is("\n"));
        let after = tokens[at..].iter().find(|token| !token.is("\n"));
        let is_complete = before.is_some_and(|last| last.ends_operand() || last.is_any(&[".", ","]));
        let goes_on = after.is_some_and(|next| next.is_any(&["=", "+", "-", "*", "·", "@", "/", "."]));
        !tokens[at].is("\n") || (is_complete && !goes_on)
    };
    let mut cuts = outside_brackets(tokens, |token| token.is_any(&["\n", ";", "⇒"]) || token.is_any(separators));
    cuts.retain(ends_statement);
    let one_line = |statement: &[Token]| trim(statement).iter().filter(|token| !token.is("\n")).cloned().collect();
    between(tokens, &cuts).into_iter().map(one_line).filter(|statement: &Vec<Token>| !statement.is_empty()).collect()
}

/// An objective is often written with what is to be done to it.
fn without_minimise(side: &[Token]) -> &[Token] {
    let is_verb = |token: &Token| token.is_any(&["minimize", "minimise"]);
    match side {
        [verb, rest @ ..] if is_verb(verb) => rest,
        [arg, rest @ ..] if arg.is("arg") => without_minimise(rest),
        [min, underscore, rest @ ..] if min.is_any(&["min", "argmin"]) && underscore.is("_") => {
            script(rest).map_or(side, |(_, length)| &rest[length..])
        }
        _ => side,
    }
}

struct Reader<'a> {
    source: Source<'a>,
    definitions: Vec<Definition>,
}

impl Reader<'_> {
    fn side(&self, side: &[Token], step: Option<&str>) -> Result<Expr> {
        let defined: Vec<&str> = self.definitions.iter().map(|(name, _)| name.as_str()).collect();
        let side = untangle(trim(side), self.source.vocabulary, &defined, step);
        self.source.expression(without_minimise(&side), &self.definitions)
    }

    fn result(&self, chain: &Sides) -> Result<Expr> {
        let last = self.side(chain.last(), chain.step());
        let [.., before, end] = chain.sides[..] else {
            return last;
        };
        if let Some(operator) = chain.update {
            return Expr::binary(operator, self.side(before, None)?, last?);
        }
        // The name may come last: `E[x²] - E[x]² = Var(x)`.
        let is_name = |side: &[Token]| side.len() <= 5 && !side.iter().any(|token| token.is_any(&["+", "-", "/"]));
        match last {
            Err(error) if is_name(end) && !is_name(before) => self.side(before, None).or(Err(error)),
            last => last,
        }
    }

    fn define(&mut self, chain: &Sides, result_name: Option<&str>) {
        // An earlier line with the result's own name is working, not a definition.
        let Some(name) = chain.defined_name().filter(|name| Some(*name) != result_name) else {
            return;
        };
        let tree = self.result(chain);
        // `N = number of rows` only explains a symbol.
        if tree.is_ok() || self.source.vocabulary.meaning(name, Dialect::Answer).is_none() {
            self.definitions.push((name.into(), tree));
        }
    }
}

pub fn answer(text: &str, vocabulary: &Vocabulary) -> Result<Expr> {
    let all = tokens(text, Dialect::Answer)?;
    let all = trim(&all);
    let clause = outside_brackets(all, |token| token.is_any(&["where", "with"])).first().copied();
    let (main, clause) = clause.map_or((all, &[][..]), |at| (&all[..at], &all[at + 1..]));
    let (mut working, clause) = (statements(main, &[]), statements(clause, &[",", "and"]));
    let mut result = working.pop().unwrap_or_default();
    for verb in result.iter_mut().filter(|token| token.is("is")) {
        verb.kind = Kind::Mark("=");
    }
    if working.len() + clause.len() >= MOST_STATEMENTS {
        return Err(Error::new(0..text.len(), "this has too many lines; give only the result"));
    }
    if let Some(bare) = working.iter().find(|statement| Sides::of(statement).left().is_none()) {
        let span = bare[0].span.start..bare[bare.len() - 1].span.end;
        return Err(Error::new(span, "there is more than one answer here; keep only the result"));
    }
    let source = Source { text, vocabulary, dialect: Dialect::Answer };
    let mut reader = Reader { source, definitions: Vec::new() };
    let result = Sides::of(&result);
    for statement in clause.iter().chain(&working) {
        reader.define(&Sides::of(statement), result.defined_name());
    }
    reader.result(&result)
}
