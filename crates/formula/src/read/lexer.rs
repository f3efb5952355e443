//! Cuts plain characters into tokens.

use super::glyph::{Glyph, MACRON, glyphs, greek_name};
use super::latex::{Command, command, is_latex};
use super::{Kind, Token, numeral};
use crate::error::{Error, Result};
use crate::tree::{Dialect, Numeral};

/// The most characters in a student's answer.
const LONGEST_ANSWER: usize = 2_000;
/// The most characters in a spec's formula, which may spell out a table.
const LONGEST_SPEC: usize = 50_000;

/// Marks with more than one spelling, as (typed, meant).
const RESPELT: &[(&str, &str)] = &[
    ("**", "^"),
    ("%*%", "@"),
    (".'", "'"),
    ("||", "‖"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("⊙", ".*"),
    ("∘", ".*"),
    ("√", "\\sqrt"),
];
/// An answer compares nothing, so all of these only lead on to what follows.
const EQUALS: &[&str] = &["==", ":=", "<--", "<-", "<=", "->", "~=", "←", "⟵", "→", "↦", "≔", "≈", "≃", "≅", "≡"];
/// Each comes before any mark that it starts with.
const MARKS: &[&str] = &[
    "==", "!=", "<=", ">=", "+=", "-=", ".*", "./", ".^", "::", "+", "-", "*", "·", "@", "/", "^", "'", "_", ".", ",",
    ";", ":", "(", ")", "[", "]", "⟨", "⟩", "|", "‖", "=", "<", ">", "%", "∑", "∇", "†", "⇒",
];

struct Lexer {
    glyphs: Vec<Glyph>,
    characters: Vec<char>,
    at: usize,
    /// Where the token being read began.
    start: usize,
    tokens: Vec<Token>,
    is_answer: bool,
    is_latex: bool,
    /// For each open brace, whether it became a token. Those of `\mathbf{..}` do not.
    braces: Vec<bool>,
    open_matrices: usize,
}

pub fn tokens(text: &str, dialect: Dialect) -> Result<Vec<Token>> {
    let is_answer = dialect == Dialect::Answer;
    let longest = if is_answer { LONGEST_ANSWER } else { LONGEST_SPEC };
    if let Some((at, _)) = text.char_indices().nth(longest) {
        return Err(Error::new(at..text.len(), format!("this is too long: the limit is {longest} characters")));
    }
    let glyphs = glyphs(text);
    let mut lexer = Lexer {
        characters: glyphs.iter().map(|glyph| glyph.plain).collect(),
        glyphs,
        at: 0,
        start: 0,
        tokens: Vec::new(),
        is_answer,
        is_latex: is_latex(text),
        braces: Vec::new(),
        open_matrices: 0,
    };
    while let Some(next) = lexer.peek() {
        lexer.start = lexer.at;
        if !(is_answer && lexer.answer_only(next)) {
            lexer.token(next);
        }
    }
    Ok(lexer.tokens)
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && greek_name(character).is_none()
}

impl Lexer {
    fn peek(&self) -> Option<char> {
        self.characters.get(self.at).copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        super::eat(&self.characters, &mut self.at, text)
    }

    fn eat_while(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        let run: Vec<char> = self.characters[self.at..].iter().copied().take_while(|&c| is_wanted(c)).collect();
        self.at += run.len();
        run.into_iter().collect()
    }

    fn push(&mut self, kind: Kind) {
        let span = self.glyphs[self.start].span.start..self.glyphs[self.at - 1].span.end;
        self.tokens.push(Token::new(kind, span));
    }

    fn mark(&mut self, mark: &'static str) {
        self.push(Kind::Mark(mark));
    }

    fn follows(&self, test: impl Fn(&Token) -> bool) -> bool {
        self.tokens.last().is_some_and(test)
    }

    /// Reads what only answers have: lines, comments, arrows and quoting.
    fn answer_only(&mut self, next: char) -> bool {
        let after_space = self.at == 0 || self.characters[self.at - 1].is_whitespace();
        if self.eat("\n") {
            self.mark("\n");
        } else if self.eat("#") || self.eat("//") || (after_space && self.eat("% ")) {
            self.eat_while(|c| c != '\n');
        } else if self.eat("=>") {
            self.mark("⇒");
        } else if EQUALS.iter().any(|equals| self.eat(equals)) || (!self.is_latex && self.eat("~")) {
            self.mark("=");
        } else if self.open_matrices > 0 && self.eat("&") {
            self.mark(",");
        } else if "$`\"&~".contains(next) {
            self.at += 1;
        } else {
            return false;
        }
        true
    }

    fn token(&mut self, next: char) {
        if next.is_whitespace() {
            self.at += 1;
        } else if let Some((numeral, length)) = numeral::read(&self.characters[self.at..]) {
            self.at += length;
            self.push(Kind::Number(numeral));
        } else if is_letter(next) {
            let word = self.eat_while(|c| is_letter(c) || c.is_ascii_digit() || c == '_');
            self.push(Kind::Word(word));
        } else if let Some((_, meant)) = RESPELT.iter().find(|(typed, _)| self.eat(typed)) {
            self.mark(meant);
        } else if let Some(mark) = MARKS.iter().find(|mark| self.eat(mark)) {
            self.mark(mark);
        } else {
            self.at += 1;
            self.single(next);
        }
    }

    fn single(&mut self, character: char) {
        match character {
            '\\' => self.backslash(),
            '{' => {
                self.braces.push(true);
                self.mark("{");
            }
            '}' => {
                if self.braces.pop().unwrap_or(true) {
                    self.mark("}");
                }
            }
            '⊤' | '⊺' => self.push(Kind::Word("T".into())),
            '∞' => self.push(Kind::Word("inf".into())),
            MACRON if self.follows(|token| token.word().is_some()) => {
                let last = self.tokens.len() - 1;
                self.tokens.insert(last, Token::new(Kind::Mark("\\bar"), self.tokens[last].span.clone()));
            }
            _ => self.push(greek_name(character).map_or(Kind::Unknown, |name| Kind::Word(name.into()))),
        }
    }

    fn backslash(&mut self) {
        if self.eat("\\") {
            if self.open_matrices > 0 {
                return self.mark(";");
            }
            // Text that went through Markdown or JSON has each backslash doubled.
            if self.peek().is_none_or(char::is_whitespace) {
                return self.mark("\n");
            }
        }
        let after = self.at;
        let mut name = self.eat_while(|c| c.is_ascii_alphabetic());
        if name.is_empty() && self.is_latex {
            name.extend(self.peek());
            self.at += name.chars().count();
        }
        match command(&name) {
            _ if ["mathbb", "mathbbm", "mathds"].contains(&&*name) && self.eat("{1}") => {
                self.push(Kind::Word("I".into()))
            }
            Some(command) => self.command(command),
            None if self.is_latex && name.starts_with(is_letter) => self.push(Kind::Word(name)),
            None if crate::eval::built_in(&name).is_some() && !self.follows(|token| token.is(")")) => {
                self.push(Kind::Word(name))
            }
            None => {
                self.at = after;
                self.mark("\\");
            }
        }
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::Mark("\\frac") => self.fraction(),
            Command::Mark("=") if !self.is_answer => self.push(Kind::Unknown),
            Command::Mark(mark) => self.mark(mark),
            Command::Word(word) => self.push(Kind::Word(word.into())),
            Command::Nothing => {}
            Command::Delimiter => drop(self.eat(".")),
            Command::Font => {
                self.eat_while(|c| c == ' ');
                if self.eat("{") {
                    self.braces.push(false);
                }
            }
            Command::Begin | Command::End => self.environment(command == Command::Begin),
        }
    }

    /// Without braces, each argument is one digit: `\frac53`.
    fn fraction(&mut self) {
        self.mark("\\frac");
        for _ in 0..2 {
            self.eat_while(|c| c == ' ');
            let Some(digit) = self.peek().and_then(|c| c.to_digit(10)) else {
                return;
            };
            self.start = self.at;
            self.at += 1;
            self.push(Kind::Number(Numeral::whole(digit as u8)));
        }
    }

    fn braced(&mut self) -> String {
        if !self.eat("{") {
            return String::new();
        }
        let inside = self.eat_while(|c| c != '}');
        self.eat("}");
        inside
    }

    fn environment(&mut self, begins: bool) {
        let name = self.braced();
        if name == "array" && begins {
            self.braced();
        }
        match name.as_str() {
            "array" | "matrix" | "pmatrix" | "bmatrix" | "Bmatrix" | "smallmatrix" => {
                self.open_matrices = if begins { self.open_matrices + 1 } else { self.open_matrices.saturating_sub(1) };
                self.mark(if begins { "[" } else { "]" });
            }
            _ if ["align", "equation", "gather", "split"].iter().any(|kind| name.starts_with(kind)) => {}
            _ => self.push(Kind::Unknown),
        }
    }
}
