//! Markdown with maths, as worksheets and hints are written.

use crate::maths;
use crate::prose::{direction, visible};
use maud::{Markup, PreEscaped};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Markdown as HTML. Its own HTML stays text, images give way to their descriptions, and only links
/// to the web stay links.
pub fn markdown(text: &str) -> Markup {
    let text = visible(text);
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    let mut events = Vec::new();
    let mut in_web_link = false;
    let mut depth = 0_usize;
    let mut block = Block::default();
    for event in Parser::new_ext(&text, options) {
        match &event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(words) => block.words.push_str(words),
            _ => {}
        }
        block.events.extend(harmless(event, &mut in_web_link));
        if depth == 0 {
            events.extend(std::mem::take(&mut block).directed());
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    PreEscaped(html)
}

/// A paragraph, list, table or heading at the top level.
#[derive(Default)]
struct Block<'a> {
    events: Vec<Event<'a>>,
    words: String,
}

impl<'a> Block<'a> {
    fn directed(mut self) -> Vec<Event<'a>> {
        if direction(&self.words) == "rtl" {
            self.events.insert(0, Event::Html(r#"<div dir="rtl">"#.into()));
            self.events.push(Event::Html("</div>".into()));
        }
        self.events
    }
}

fn harmless<'a>(event: Event<'a>, in_web_link: &mut bool) -> Option<Event<'a>> {
    Some(match event {
        Event::Html(text) | Event::InlineHtml(text) if is_comment(&text) => return None,
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::InlineMath(latex) => Event::InlineHtml(maths::typeset(&latex, false).0.into()),
        Event::DisplayMath(latex) => Event::InlineHtml(maths::typeset(&latex, true).0.into()),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => return None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            *in_web_link = dest_url.starts_with("https://") || dest_url.starts_with("http://");
            return in_web_link.then_some(event);
        }
        Event::End(TagEnd::Link) => return in_web_link.then_some(event),
        event => event,
    })
}

fn is_comment(html: &str) -> bool {
    html.trim().strip_prefix("<!--").and_then(|rest| rest.split_once("-->")).is_some_and(|(_, after)| after.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_images_and_script_links_become_text() {
        let html = markdown("<script>x</script>\n\na <b>b</b> ![cat](cat.png) [c](javascript:x)").0;
        assert_eq!(html, "<p>&lt;script&gt;x&lt;/script&gt;\n</p>\n<p>a &lt;b&gt;b&lt;/b&gt; cat c</p>\n");
    }

    #[test]
    fn maths_and_tables_are_laid_out() {
        let html = markdown("| $x^2$ |\n|---|\n| 1 |\n\n$$\\sum_i w_i$$").0;
        assert!(html.contains("<table>") && html.contains("<msup>") && html.contains(r#"display="block""#));
    }

    #[test]
    fn only_hebrew_paragraphs_read_right_to_left() {
        let html = markdown("English\n\nשלום עולם").0;
        assert_eq!(html, "<p>English</p>\n<div dir=\"rtl\">\n<p>שלום עולם</p>\n</div>");
    }
}
