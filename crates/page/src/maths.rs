//! LaTeX as MathML, which browsers typeset with no script.

use maud::{Markup, PreEscaped, html};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Dimension, DimensionUnit, Event};
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};
use std::thread;

/// Bytes in a formula. A longer one is shown as it was typed.
pub const LONGEST: usize = 2000;
/// The parser recurses, with large frames. This holds the deepest formula of that length.
const STACK_BYTES: usize = 64 << 20;
/// Macros are refused, because a short one can expand to any length or depth.
const DEFINITIONS: [&str; 4] = [r"\def", r"\let", r"\futurelet", "command"];

/// The formula typeset or, if it cannot be, as it was typed.
pub fn typeset(latex: &str, is_block: bool) -> Markup {
    // The library panics on some malformed formulas, and one student's must not stop a class's pages.
    let mathml = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES);
        worker.spawn_scoped(scope, || mathml(latex, is_block)).ok()?.join().ok()?
    });
    match mathml {
        Some(mathml) => html! { span.maths.block[is_block] dir="ltr" { (PreEscaped(mathml)) } },
        None => html! { code dir="ltr" { (latex) } },
    }
}

fn mathml(latex: &str, is_block: bool) -> Option<String> {
    if latex.len() > LONGEST || DEFINITIONS.iter().any(|word| latex.contains(word)) {
        return None;
    }
    let storage = Storage::new();
    let parser = Parser::new(latex, &storage);
    // The library would write an error into the page unescaped, with the source that it quotes.
    let events: Vec<Event> = parser.collect::<Result<_, _>>().ok()?;
    let config = RenderConfig {
        display_mode: if is_block { DisplayMode::Block } else { DisplayMode::Inline },
        ..RenderConfig::default()
    };
    let events = events.into_iter().map(|event| Ok::<_, ParserError>(escaped(event)));
    let mut mathml = String::new();
    push_mathml(&mut mathml, events, config).ok()?;
    Some(mathml)
}

/// The library does not escape the name given to `\operatorname`, and escapes its own entity for a space.
fn escaped(event: Event) -> Event {
    match event {
        Event::Content(Content::Function(name)) if name.contains(['<', '&']) => Event::Content(Content::Text(name)),
        Event::Content(Content::Text("&nbsp;")) => {
            Event::Space { width: Some(Dimension::new(0.3, DimensionUnit::Em)), height: None, depth: None }
        }
        event => event,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_is_typeset() {
        assert!(typeset(r"\frac{1}{N}", false).0.contains("<mfrac>"));
    }

    #[test]
    fn a_typed_space_is_a_space() {
        assert_eq!(typeset(r"a\ b~c", false).0.matches("<mspace").count(), 2);
    }

    #[test]
    fn html_inside_a_formula_stays_text() {
        for latex in [
            r"\operatorname{<b>x</b>}",
            r"\text{<b>x</b>}",
            r"\unknown <b>x</b>",
            r"\mathbf{\text{<b>}}",
            r"\begin{<b>}",
            "<b>",
        ] {
            assert!(!typeset(latex, false).0.contains("<b>"), "{latex}");
        }
    }

    #[test]
    fn a_formula_that_cannot_be_typeset_is_shown_as_typed() {
        let swelling = r"\def\a{xxxxxxxxxx}\def\b{\a\a\a\a\a\a\a\a\a\a}\def\c{\b\b\b\b\b\b\b\b\b\b}\c\c";
        for latex in [r"\frac{1}{", r"\color{#aλλa}x", swelling] {
            assert_eq!(typeset(latex, true).0, html! { code dir="ltr" { (latex) } }.0);
        }
    }

    #[test]
    fn the_deepest_nesting_fits_a_thread_s_stack() {
        for (opens, closes) in [("{", "}"), (r"\hat", ""), (r"\sqrt", ""), ("x^{", "}"), (r"\not", "")] {
            let depth = (LONGEST - 2) / (opens.len() + closes.len());
            let latex = format!("{} x{}", opens.repeat(depth), closes.repeat(depth));
            assert!(typeset(&latex, false).0.contains('x'));
        }
    }
}
