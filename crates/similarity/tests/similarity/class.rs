//! Makes up a class: students who work alone, and some who copy one of them and hide it.
//!
//! All draw on the few natural solutions in `styles.txt`, so that honest work is very much alike.

use grader_similarity::{Fingerprint, Submission};
use std::collections::HashMap;

pub const STARTER: &str = include_str!("starter.txt");
const STYLES: &str = include_str!("styles.txt");

/// One student's file, and their wrong answers.
pub struct Student {
    pub source: String,
    pub wrong_answers: Vec<(String, String)>,
}

pub struct Class {
    pub students: Vec<Student>,
    /// The positions of each original and its copy.
    pub copies: Vec<(usize, usize)>,
}

/// Functions whose `$names` are still to be chosen, each as its heading and its body.
type Draft = Vec<(&'static str, String)>;

struct Author {
    state: u64,
    rules: HashMap<&'static str, &'static str>,
}

impl Class {
    /// Every copy is renamed, reformatted, commented and reordered. Every second one is also padded
    /// with idle statements, and every third has one function written afresh.
    pub fn generate(size: usize, copies: usize, seed: u64) -> Self {
        let rules = STYLES.split("\n== ").skip(1).filter_map(|rule| rule.split_once('\n')).collect();
        let mut author = Author { state: seed, rules };
        let (mut students, mut originals) = (Vec::new(), Vec::new());
        for place in 0..size - copies {
            // One in ten has not finished, and nobody copies from them.
            let written = if place >= copies && author.below(10) == 0 { author.below(5) } else { 5 };
            let draft = author.draft(written);
            students.push(Student { source: author.file(&draft, false), wrong_answers: author.wrong_answers() });
            originals.extend((place < copies).then_some(draft));
        }
        for (place, mut draft) in originals.into_iter().enumerate() {
            if place % 3 == 2 {
                let own = author.below(draft.len());
                draft[own] = author.draft(5).swap_remove(own);
            }
            if place % 2 == 1 {
                draft.iter_mut().for_each(|(_, body)| *body = author.padded(body));
            }
            draft.rotate_left(1 + author.below(4));
            draft.swap(0, 2);
            // The worksheet is their own, so only the code gives them away.
            students.push(Student { source: author.file(&draft, true), wrong_answers: author.wrong_answers() });
        }
        Self { students, copies: (0..copies).map(|place| (place, size - copies + place)).collect() }
    }

    pub fn submissions(&self) -> Vec<Submission> {
        let submission = |student: &Student| Submission {
            code: Fingerprint::of(&student.source),
            wrong_answers: student.wrong_answers.clone(),
        };
        self.students.iter().map(submission).collect()
    }
}

fn leading_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(text.len()))
}

impl Author {
    /// Knuth's linear congruential generator, whose high bits are good enough here.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    /// The k-th option, with a chance in proportion to 1/k.
    fn popular<'a>(&mut self, options: &[&'a str]) -> &'a str {
        loop {
            let place = self.below(options.len());
            if self.below(place + 1) == 0 {
                return options[place];
            }
        }
    }

    /// Makes the choices from the innermost outwards, and follows the rules.
    fn expand(&mut self, rule: &str) -> String {
        let mut text = self.rules[rule].to_string();
        while let Some(open) = text.rfind('«') {
            let (inside, after) = text[open + '«'.len_utf8()..].split_once('»').unwrap();
            text = [&text[..open], self.popular(&Vec::from_iter(inside.split('¦'))), after].concat();
        }
        let mut parts = text.trim().split('@');
        let start = parts.next().unwrap().to_string();
        parts.map(leading_name).fold(start, |done, (rule, after)| done + &self.expand(rule) + after)
    }

    fn draft(&mut self, written: usize) -> Draft {
        let headings = STARTER.lines().filter(|line| line.starts_with("pub fn "));
        let function = |(place, heading): (usize, &'static str)| {
            let name = leading_name(&heading["pub fn ".len()..]).0;
            (heading, if place < written { self.expand(name) } else { "todo!()".into() })
        };
        headings.enumerate().map(function).collect()
    }

    fn wrong_answers(&mut self) -> Vec<(String, String)> {
        let wrong = |key: &str| (self.below(4) == 0).then(|| (key.into(), self.expand(&format!("wrong_{key}"))));
        ["ridge", "error"].into_iter().filter_map(wrong).collect()
    }

    fn padded(&mut self, body: &str) -> String {
        let pad = |line: &str| {
            let is_padded = line.starts_with("let ") && self.below(2) == 0;
            format!("{}\n{line}\n", if is_padded { self.expand("padding") } else { String::new() })
        };
        body.lines().map(pad).collect()
    }

    fn file(&mut self, draft: &Draft, is_disguised: bool) -> String {
        let functions: String = draft.iter().map(|(heading, body)| format!("\n{heading}\n{body}\n}}\n")).collect();
        let (mut names, mut parts) = (HashMap::new(), functions.split('$'));
        let mut text = format!("use nalgebra::{{DMatrix, DVector}};\n{}", parts.next().unwrap());
        for (name, after) in parts.map(leading_name) {
            let (rule, count) = (format!("${name}"), names.len());
            text += names.entry(name).or_insert_with(|| match self.rules.contains_key(&*rule) {
                _ if is_disguised => format!("v{count}"),
                true => self.expand(&rule),
                false => name.into(),
            });
            text += after;
        }
        if is_disguised {
            text = text.replace(", ", ",\n\t").replace(" = ", "=").replace("{\n", "{ /* my own work */\n// a step\n");
        }
        text
    }
}
