//! Carries the changes in a starter into a student's Rust file.
//!
//! A merge of lines could rename a parameter under the student's body, or leave conflict markers.
//! So only what cannot break their code is changed: documentation, stubs that they have not touched,
//! and new items. A changed signature is reported.

use super::Merged;
use syn::spanned::Spanned;
use syn::{Attribute, File, Item, UseTree};

/// `None` if a starter is not Rust, or the merge would break a file that was.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<Merged> {
    let (old, new) = (Starter::parse(base)?, Starter::parse(theirs)?);
    let mut text = ours.to_owned();
    let mut remarks = Vec::new();
    substitute(&mut text, old.header, new.header);
    for item in &new.items {
        let earlier = old.items.iter().find(|earlier| earlier.name == item.name);
        match earlier {
            Some(earlier) if substitute(&mut text, earlier.whole, item.whole) => {}
            Some(earlier) => {
                substitute(&mut text, earlier.docs, item.docs);
                if !words(earlier.declaration).eq(words(item.declaration)) {
                    let declaration = words(item.declaration).collect::<Vec<_>>().join(" ");
                    remarks.push(format!("`{}` has changed. Make yours match: {declaration}", item.name));
                }
            }
            None if defines(&text, &item.name) => {
                remarks
                    .push(format!("the starter now has a `{}`, and you have one already. Yours is kept.", item.name));
            }
            None => {
                text = format!("{}\n\n{}\n", text.trim_end(), item.whole);
                remarks.push(format!("`{}` is new.", item.name));
            }
        }
    }
    for (path, name) in &new.imports {
        if mentions(&text, name) && !mentions(ours, name) {
            let place = text.find("\nuse ").map_or(text.len(), |end| end + 1);
            text.insert_str(place, &format!("use {path};\n"));
        }
    }
    let is_broken = syn::parse_file(&text).is_err() && syn::parse_file(ours).is_ok();
    (!is_broken).then_some(Merged { text, remarks })
}

/// Replaces `old` if it is there just once, and so is surely the starter's.
fn substitute(text: &mut String, old: &str, new: &str) -> bool {
    let is_there = !old.is_empty() && text.matches(old).count() == 1;
    // Text that only grew is there again after a merge that was cut short.
    if is_there && !(new.contains(old) && text.contains(new)) {
        *text = text.replacen(old, new, 1);
    }
    is_there
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
}

/// The identifiers and keywords outside line comments.
fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().map(|line| line.split("//").next().unwrap_or_default());
    lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).filter(|word| !word.is_empty())
}

fn mentions(code: &str, name: &str) -> bool {
    identifiers(code).any(|word| word == name)
}

/// By words and not by syntax, because work in progress need not parse.
fn defines(code: &str, name: &str) -> bool {
    let mut pairs = identifiers(code).zip(identifiers(code).skip(1));
    pairs.any(|(keyword, word)| word == name && matches!(keyword, "fn" | "const" | "type" | "struct"))
}

struct Starter<'a> {
    /// Its `//!` lines.
    header: &'a str,
    /// Each imported path, and the name that it brings in.
    imports: Vec<(String, String)>,
    items: Vec<Named<'a>>,
}

/// A function, constant or type of a starter.
struct Named<'a> {
    name: String,
    docs: &'a str,
    /// A function's signature, or all of any other item.
    declaration: &'a str,
    whole: &'a str,
}

impl<'a> Starter<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let File { attrs, items, .. } = syn::parse_file(text).ok()?;
        let docs = |attributes: &[Attribute]| {
            let ends = attributes.first().zip(attributes.last());
            ends.map_or("", |(first, last)| &text[first.span().byte_range().start..last.span().byte_range().end])
        };
        let mut starter = Self { header: docs(&attrs), imports: Vec::new(), items: Vec::new() };
        for item in &items {
            let whole = item.span().byte_range();
            let (name, attributes, start, end) = match item {
                Item::Fn(item) => (&item.sig.ident, &item.attrs, item.sig.span(), item.sig.span()),
                Item::Const(item) => (&item.ident, &item.attrs, item.const_token.span, item.semi_token.span),
                Item::Type(item) => (&item.ident, &item.attrs, item.type_token.span, item.semi_token.span),
                Item::Struct(item) => (&item.ident, &item.attrs, item.struct_token.span, item.fields.span()),
                Item::Use(item) => {
                    list_imports(&item.tree, "", &mut starter.imports);
                    continue;
                }
                _ => continue,
            };
            let declaration = text.get(start.byte_range().start..end.byte_range().end).unwrap_or_default();
            starter.items.push(Named {
                name: name.to_string(),
                docs: docs(attributes),
                declaration,
                whole: &text[whole],
            });
        }
        Some(starter)
    }
}

fn list_imports(tree: &UseTree, prefix: &str, imports: &mut Vec<(String, String)>) {
    match tree {
        UseTree::Path(path) => list_imports(&path.tree, &format!("{prefix}{}::", path.ident), imports),
        UseTree::Group(group) => group.items.iter().for_each(|tree| list_imports(tree, prefix, imports)),
        UseTree::Name(name) => imports.push((format!("{prefix}{}", name.ident), name.ident.to_string())),
        UseTree::Rename(name) => {
            imports.push((format!("{prefix}{} as {}", name.ident, name.rename), name.rename.to_string()))
        }
        UseTree::Glob(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "//! Shapes, with π.\n\nuse nalgebra::DVector;\n\n\
        /// The area.\npub fn area(side: f64) -> f64 {\n    todo!()\n}\n\n\
        /// The length.\npub fn length(v: &DVector<f64>) -> f64 {\n    todo!()\n}\n";

    fn solved(starter: &str) -> String {
        starter.replacen("todo!()", "side * side // mine", 1)
    }

    #[test]
    fn documentation_and_untouched_stubs_follow_the_starter() {
        let theirs =
            BASE.replace("The area.", "The area of a square.").replace("Shapes", "Squares").replace("(v:", "(vector:");
        let merged = merge(BASE, &solved(BASE), &theirs).unwrap();
        assert_eq!(merged.text, solved(&theirs));
        assert!(merged.remarks.is_empty());
    }

    #[test]
    fn a_changed_signature_is_reported_and_the_student_s_is_kept() {
        let merged = merge(BASE, &solved(BASE), &BASE.replace("side: f64", "width: f32")).unwrap();
        assert_eq!(merged.text, solved(BASE));
        assert_eq!(merged.remarks, ["`area` has changed. Make yours match: fn area(width: f32) -> f64"]);
    }

    #[test]
    fn a_new_function_arrives_once_with_its_import() {
        let new = "\n/// The trace.\npub fn trace(m: &DMatrix<f64>) -> f64 {\n    todo!()\n}\n";
        let theirs =
            BASE.replace("::DVector", "::{DMatrix, DVector}").replace("The area.", "The area. Of a square.") + new;
        let once = merge(BASE, &solved(BASE), &theirs).unwrap().text;
        assert!(once.ends_with(new) && once.contains("use nalgebra::DMatrix;\nuse nalgebra::DVector;"), "{once}");
        assert_eq!(merge(BASE, &once, &theirs).unwrap().text, once);
    }

    #[test]
    fn work_that_does_not_parse_yet_is_kept() {
        let ours = BASE.replacen("todo!()", "(side *", 1);
        let merged = merge(BASE, &ours, &BASE.replace("The length.", "The norm.")).unwrap();
        assert_eq!(merged.text, ours.replace("The length.", "The norm."));
    }
}
