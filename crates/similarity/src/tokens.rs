//! Rust source as the tokens that a disguise leaves alone.

use rustc_lexer::{LiteralKind, TokenKind};
use std::collections::HashSet;

/// Tokens read of one file. No solution comes near it.
const MOST_TOKENS: usize = 50_000;
/// Words that cannot be renamed, beside members of types and modules.
const RESERVED: &[&str] = &[
    "as", "bool", "break", "const", "continue", "crate", "dyn", "else", "enum", "f32", "f64", "false", "fn", "for",
    "i32", "i64", "if", "impl", "in", "isize", "let", "loop", "match", "mod", "self", "static", "str", "struct",
    "trait", "true", "type", "u32", "u64", "u8", "usize", "where", "while",
];
/// The word after one of these is a name of the author's own.
const DECLARING: &[&str] = &["fn", "struct", "enum", "const", "static", "type", "trait", "mod"];
/// Formatters and linters add and remove these.
const OPTIONAL: &[&str] = &["{", "}", ",", ";", "&", "mut", "pub", "return", "move"];
/// Prints and assertions are the cheapest padding.
const IDLE_MACROS: &[&str] =
    &["print", "println", "eprint", "eprintln", "assert", "assert_eq", "debug_assert", "debug_assert_eq"];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// From 0.
    pub line: usize,
    /// The author chose this name, and a copier may choose another.
    pub is_renamable: bool,
}

/// The tokens of each function, and of what lies between functions. Any text can be read.
pub fn functions(source: &str) -> Vec<Vec<Token<'_>>> {
    let mut tokens = without_padding(&lex(source));
    mark_renamable(&mut tokens);
    let mut functions = vec![Vec::new()];
    // The depths of braces at which the open functions began.
    let (mut depth, mut open) = (0usize, Vec::new());
    for token in tokens {
        match token.text {
            "fn" => open.push(depth),
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let ends = token.text == "}" && open.pop_if(|start| *start >= depth).is_some();
        if ends || token.text == "fn" {
            functions.push(Vec::new());
        }
        if let Some(function) = functions.last_mut().filter(|_| !OPTIONAL.contains(&token.text)) {
            function.push(token);
        }
    }
    functions
}

fn lex(source: &str) -> Vec<Token<'_>> {
    let (mut rest, mut next_line) = (source, 0);
    let read = |token: rustc_lexer::Token| {
        let (text, line) = (&rest[..token.len], next_line);
        rest = &rest[token.len..];
        next_line += text.matches('\n').count();
        let text = match token.kind {
            TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. } | TokenKind::Unknown => {
                return None;
            }
            TokenKind::Literal { kind: LiteralKind::Int { .. } | LiteralKind::Float { .. }, suffix_start } => {
                bare_number(&text[..suffix_start])
            }
            TokenKind::Literal { .. } => "\"",
            TokenKind::Lifetime { .. } => "'",
            _ => text,
        };
        Some(Token { text, line, is_renamable: token.kind == TokenKind::Ident })
    };
    rustc_lexer::tokenize(source).filter_map(read).take(MOST_TOKENS).collect()
}

/// `2.0`, `2.` and `2_f64` are all `2`.
fn bare_number(text: &str) -> &str {
    let text = text.trim_end_matches('_');
    let is_decimal = text.contains('.') && !text.contains(['e', 'E']);
    if is_decimal { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

/// The length of `tokens` up to the first of `ends` outside brackets, or to an unopened bracket.
fn length_until(tokens: &[Token], ends: &[&str]) -> usize {
    let mut depth = 0;
    let is_end = |token: &Token| {
        depth += i32::from(matches!(token.text, "(" | "[" | "{")) - i32::from(matches!(token.text, ")" | "]" | "}"));
        depth < 0 || (depth == 0 && ends.contains(&token.text))
    };
    tokens.iter().position(is_end).unwrap_or(tokens.len())
}

/// Drops imports, attributes, prints, assertions, unused variables, turbofishes and the types of variables.
fn without_padding<'a>(mut rest: &[Token<'a>]) -> Vec<Token<'a>> {
    let is_use = |pair: &&[Token]| !matches!(pair[0].text, "let" | "mut");
    let used: HashSet<&str> = rest.windows(2).filter(is_use).map(|pair| pair[1].text).collect();
    let mut kept: Vec<Token> = Vec::new();
    while let Some(first) = rest.first() {
        let ahead = |offset: usize| rest.get(offset).map_or("", |token| token.text);
        let is_variable = kept.iter().rev().nth(1).is_some_and(|token| matches!(token.text, "let" | "mut"));
        let padding = match (first.text, ahead(1), ahead(2)) {
            ("use", ..) => length_until(rest, &[";"]),
            ("#", "[" | "!", _) => length_until(rest, &["]"]) + 1,
            ("let", name, "=" | ":") | ("let", "mut", name) if !used.contains(name) => length_until(rest, &[";"]),
            (name, "!", _) if IDLE_MACROS.contains(&name) => length_until(rest, &[")"]) + 1,
            (":", ":", "<") => generics_length(&rest[2..]) + 2,
            (":", next, _) if next != ":" && is_variable => length_until(rest, &["=", ";", ",", "|"]),
            _ => 0,
        };
        kept.extend((padding == 0).then_some(*first));
        rest = &rest[padding.clamp(1, rest.len())..];
    }
    kept
}

fn generics_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let is_end = |token: &Token| {
        depth += i32::from(token.text == "<") - i32::from(token.text == ">");
        depth == 0 || token.text == ";"
    };
    tokens.iter().position(is_end).map_or(tokens.len(), |at| at + 1)
}

/// Names from the language and its libraries are kept: they say how the work is done.
fn mark_renamable(tokens: &mut [Token]) {
    let declared: HashSet<&str> =
        tokens.windows(2).filter(|pair| DECLARING.contains(&pair[0].text)).map(|pair| pair[1].text).collect();
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    for (at, token) in tokens.iter_mut().enumerate() {
        let (before, after) = (&texts[..at], &texts[at + 1..]);
        let is_method = before.ends_with(&["."]) && !before.ends_with(&[".", "."]) && after.starts_with(&["("]);
        let is_in_path = before.ends_with(&[":", ":"]) || after.starts_with(&[":", ":"]);
        let is_macro = after.starts_with(&["!"]) && !after.starts_with(&["!", "="]);
        let is_type = token.text.starts_with(char::is_uppercase) && token.text.contains(char::is_lowercase);
        let is_borrowed = is_method || is_in_path || is_macro || is_type;
        token.is_renamable &= !RESERVED.contains(&token.text) && (declared.contains(token.text) || !is_borrowed);
    }
}
