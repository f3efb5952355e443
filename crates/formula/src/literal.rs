//! Reads back what [`Value::exact`] writes, with every type and digit kept.

use crate::error::{Error, Result};
use grader_value::Value;

const DEEPEST: usize = 64;

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

/// The value that [`Value::exact`] wrote as `text`. An empty vector comes back as an empty list.
pub fn literal(text: &str) -> Result<Value> {
    let mut reader = Reader { text, rest: text };
    let value = reader.value(0)?;
    reader.rest = reader.rest.trim_start();
    if reader.rest.is_empty() { Ok(value) } else { Err(reader.error("nothing may follow the value")) }
}

impl Reader<'_> {
    fn error(&self, why: &str) -> Error {
        let at = self.text.len() - self.rest.len();
        Error::new(at..self.text.ceil_char_boundary(at + 1), why)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        if depth == DEEPEST {
            Err(self.error("this is nested too deeply"))
        } else if self.eat("[") {
            let items = self.items("]", depth)?;
            let is_floats = |item: &Value| matches!(item, Value::Float(_) | Value::Vector(_));
            Ok(if !items.is_empty() && items.iter().all(is_floats) {
                crate::eval::list(items)
            } else {
                Value::List(items)
            })
        } else if self.eat("(") {
            self.items(")", depth).map(Value::Tuple)
        } else if self.eat("Some(") {
            let inner = self.value(depth + 1)?;
            if self.eat(")") { Ok(Value::Option(Some(inner.into()))) } else { Err(self.error("`)` is missing")) }
        } else if self.eat("\"") {
            self.quoted().map(Value::Text).ok_or_else(|| self.error("this text is not quoted as Rust quotes it"))
        } else {
            self.word()
        }
    }

    fn items(&mut self, close: &str, depth: usize) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.value(depth + 1)?);
            if !self.eat(",") && !self.rest.starts_with(close) {
                return Err(self.error(&format!("`,` or `{close}` is missing")));
            }
        }
        Ok(items)
    }

    fn word(&mut self) -> Result<Value> {
        let end = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let value = (word.parse().map(Value::Int).ok())
            .or_else(|| word.parse().map(Value::Float).ok())
            .or_else(|| word.parse().map(Value::Bool).ok())
            .or((word == "None").then_some(Value::Option(None)))
            .ok_or_else(|| self.error("a value is missing here"))?;
        self.rest = rest;
        Ok(value)
    }

    fn quoted(&mut self) -> Option<String> {
        let (mut text, mut characters) = (String::new(), self.rest.chars());
        loop {
            text.push(match characters.next()? {
                '"' => break,
                '\\' => match characters.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '0' => '\0',
                    'u' => {
                        let code: String = characters.by_ref().skip(1).take_while(|c| *c != '}').collect();
                        char::from_u32(u32::from_str_radix(&code, 16).ok()?)?
                    }
                    escaped => escaped,
                },
                plain => plain,
            });
        }
        self.rest = characters.as_str();
        Some(text)
    }
}
