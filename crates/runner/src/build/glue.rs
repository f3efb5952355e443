//! The code that is generated into a student's file. It never moves a line of theirs.

use crate::source::{Outline, edited};
use crate::{Signature, Type};

const KIT: &str = "::grader_kit::";

/// How many lines of [`entry`] come before the first function's.
pub const LINES_BEFORE_CALLS: usize = 2;

/// The entry point that the host calls, with one line per function. `gap` says which to leave out.
///
/// Each is an ordinary call, so any signature that takes and gives the right types will do, and a
/// function need not be `pub`. The first item absorbs an attribute that the file left dangling.
pub fn entry(functions: &[Signature], gap: impl Fn(&Signature) -> Option<usize>) -> String {
    let mut text = format!(
        "\nconst _: () = (); mod __grader {{ #[unsafe(no_mangle)] \
         fn grader_entry(function: {KIT}usize, arguments: &mut {KIT}Arguments) -> {KIT}Value {{ match function {{\n"
    );
    for (number, function) in functions.iter().enumerate() {
        let take = |(_, wanted): &(String, Type)| match wanted {
            Type::Slice(item) => format!("&arguments.take::<{KIT}Vec<{}>>()", item.spelled(KIT)),
            Type::Str => format!("&arguments.take::<{KIT}String>()"),
            Type::Reference(inner) => format!("&arguments.take::<{}>()", inner.spelled(KIT)),
            _ => format!("arguments.take::<{}>()", wanted.spelled(KIT)),
        };
        let arguments: Vec<_> = function.parameters.iter().map(take).collect();
        let call = format!(
            "{{ let result: {} = crate::{}({}); {KIT}Convert::to_value(&result) }}",
            function.returns.spelled(KIT),
            function.name,
            arguments.join(", ")
        );
        text += &format!("{number} => {}\n", gap(function).map_or(call, gap_body));
    }
    text + &format!("_ => {}\n}} }} }}\n", gap_body(u32::MAX as usize))
}

/// A body that reports why the real one is gone.
pub fn gap_body(gap: usize) -> String {
    format!("{{ {KIT}broken({gap}) }}")
}

pub fn is_gap_body(body: &str) -> bool {
    body.starts_with(&format!("{{ {KIT}broken("))
}

/// A function with the right signature and no code, for its callers to compile against.
pub fn stub(function: &Signature, gap: usize) -> String {
    format!("\nconst _: () = (); {} {}\n", heading(function, &function.name), gap_body(gap))
}

fn heading(function: &Signature, name: &str) -> String {
    let parameters = function
        .parameters
        .iter()
        .enumerate()
        .map(|(index, (_, wanted))| format!("__{index}: {}", wanted.spelled(KIT)));
    format!("pub fn {name}({}) -> {}", parameters.collect::<Vec<_>>().join(", "), function.returns.spelled(KIT))
}

/// How closely a function that is wrapped must have the right signature.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// To the letter. The wrapper then hides no error in a call of the function.
    Exact,
    /// As for the entry point: a `&Vec<T>` will do for a slice.
    Loose,
}

/// Nests each of the `wrapped` functions in one of its own name, which asks the grader for the
/// solution's value when told to, and otherwise calls the student's.
pub fn with_forwarding(text: &str, functions: &[Signature], wrapped: &[usize], fit: Fit) -> String {
    let outline = Outline::of(text);
    let wrap = |&number: &usize| {
        let function = &functions[number];
        let item = outline.function(&function.name)?;
        let name = item.name.as_ref()?;
        let (mut values, mut arguments) = (String::new(), String::new());
        for (index, (_, wanted)) in function.parameters.iter().enumerate() {
            let borrowed = match wanted {
                Type::Slice(_) => format!("&__{index}.to_vec()"),
                Type::Str => format!("&{KIT}String::from(__{index})"),
                Type::Reference(_) => format!("__{index}"),
                _ => format!("&__{index}"),
            };
            values += &format!("__values.push({KIT}Convert::to_value({borrowed}));");
            arguments += &if fit == Fit::Loose && matches!(wanted, Type::Slice(_) | Type::Str) {
                format!("{borrowed},")
            } else {
                format!("__{index},")
            };
        }
        let forward = format!(
            "if {KIT}is_forwarded({number}) {{ let mut __values = {KIT}Vec::new(); {values} return {KIT}forward({number}, __values); }}"
        );
        let callee = match fit {
            Fit::Exact => {
                let types: Vec<_> = function.parameters.iter().map(|(_, wanted)| wanted.spelled(KIT)).collect();
                format!("({name} as fn({}) -> _)", types.join(","))
            }
            Fit::Loose => name.clone(),
        };
        let own = &text[item.head..item.span.end];
        Some((
            item.head..item.span.end,
            format!("{} {{ {own} {forward}; {callee}({arguments}) }}", heading(function, name)),
        ))
    };
    edited(text, wrapped.iter().filter_map(wrap).collect())
}
