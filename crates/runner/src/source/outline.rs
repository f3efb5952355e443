//! The items of a file, found from its tokens alone.
//!
//! A student's file may have syntax errors, and nest deeper than a parser's stack allows, so this
//! needs only that brackets match. Where even they don't, it goes by the layout.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

/// Modules and `use` lists below this depth are taken whole.
const DEEPEST: usize = 8;
/// A comment or string may hide this many lines that look like the start of an item.
const MOST_HIDDEN_ITEMS: usize = 16;
const QUALIFIERS: [&str; 4] = ["pub", "unsafe", "async", "extern"];
const KEYWORDS: [&str; 12] =
    ["fn", "use", "mod", "impl", "trait", "const", "static", "struct", "enum", "union", "type", "macro_rules"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Function,
    Use,
    /// One path, or one list of paths, within a `use`.
    Import,
    Module,
    /// An `impl` or a trait.
    Methods,
    /// A `const` or a `static`.
    Constant,
    /// A type or a macro.
    Definition,
    /// An inner attribute, an `extern` item, or a macro's invocation.
    Other,
    /// Not Rust.
    #[default]
    Unknown,
    /// Its brackets or quotes don't match, or it has a character that Rust has not.
    Unreadable,
}

#[derive(Debug, Default)]
pub struct Item {
    pub kind: Kind,
    /// With its attributes and doc comments.
    pub span: Range<usize>,
    /// Where it starts without them.
    pub head: usize,
    /// For an `impl`, its type's.
    pub name: Option<String>,
    pub is_public: bool,
    /// Whether it has a `cfg` attribute.
    pub is_conditional: bool,
    /// With the braces.
    pub body: Option<Range<usize>>,
    /// The names in it, other than its local variables. A method's starts with a dot.
    pub mentions: BTreeSet<String>,
    pub children: Vec<Item>,
}

impl Item {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    /// Itself and all the items within it.
    pub fn family(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::family)).collect()
    }
}

pub struct Outline {
    pub items: Vec<Item>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        Self { items: read(text, 0..text.len()).unwrap_or_else(|| read_by_layout(text)) }
    }

    /// Every item, at any depth.
    pub fn all(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().flat_map(Item::family)
    }

    /// The innermost item at this byte.
    pub fn at(&self, position: usize) -> Option<&Item> {
        self.all().filter(|item| item.span.contains(&position)).last()
    }

    /// The function that `crate::name` refers to, through any `use`.
    pub fn function(&self, name: &str) -> Option<&Item> {
        let is_function =
            |item: &Item, name: &str| matches!(item.kind, Kind::Function | Kind::Unreadable) && item.is_named(name);
        let at_root = self.items.iter().filter(|item| is_function(item, name)).min_by_key(|item| item.is_conditional);
        at_root.or_else(|| {
            let imports = self.items.iter().filter(|item| item.kind == Kind::Use).flat_map(Item::family);
            let alias = imports.filter(|import| import.is_named(name)).find_map(|import| import.mentions.first());
            let modules = self.all().filter(|item| item.kind == Kind::Module && !item.is_conditional);
            modules
                .flat_map(|module| &module.children)
                .find(|item| is_function(item, alias.map_or(name, String::as_str)))
        })
    }
}

fn read(text: &str, part: Range<usize>) -> Option<Vec<Item>> {
    Some(Reader { offset: part.start }.items(text[part].parse().ok()?, DEEPEST))
}

/// Cuts the text where a line starts an item in its first column, and reads each part by itself.
fn read_by_layout(text: &str) -> Vec<Item> {
    let (mut starts, mut position, mut is_in_preamble) = (vec![0], 0, false);
    for line in text.split_inclusive('\n') {
        let word = line.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let is_preamble = line.starts_with("///") || line.starts_with("#[");
        if (is_preamble || KEYWORDS.contains(&word) || QUALIFIERS.contains(&word)) && !is_in_preamble {
            starts.push(position);
        }
        is_in_preamble = is_preamble;
        position += line.len();
    }
    starts.push(text.len());
    let (mut items, mut next) = (Vec::new(), 0);
    while next + 1 < starts.len() {
        let mut ends = (next + 1..starts.len()).take(MOST_HIDDEN_ITEMS);
        let found = ends.find_map(|end| Some((read(text, starts[next]..starts[end])?, end)));
        let (found, end) = found.unwrap_or_else(|| (read_start(text, starts[next]..starts[next + 1]), next + 1));
        items.extend(found);
        next = end;
    }
    items
}

/// A part that cannot be read may be a whole item and then debris, such as a spare brace.
fn read_start(text: &str, part: Range<usize>) -> Vec<Item> {
    let mut end = part.start;
    let ends_item = |line: &str| {
        end += line.len();
        (!line.starts_with(char::is_whitespace) && line.trim_end().ends_with(['}', ';'])).then_some(end)
    };
    let mut ends = text[part.clone()].split_inclusive('\n').filter_map(ends_item).take(MOST_HIDDEN_ITEMS);
    let (mut items, end) =
        ends.find_map(|end| Some((read(text, part.start..end)?, end))).unwrap_or((Vec::new(), part.start));
    items.push(unreadable(text, end..part.end));
    items
}

fn unreadable(text: &str, span: Range<usize>) -> Item {
    let code = text[span.clone()].lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
    let words: Vec<&str> = code
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.iter().skip_while(|word| !KEYWORDS.contains(word)).nth(1).map(ToString::to_string);
    let mentions = words.iter().map(ToString::to_string).collect();
    Item { kind: Kind::Unreadable, head: span.start, span, name, mentions, ..Item::default() }
}

struct Reader {
    /// Of the text that the tokens came from, in the file.
    offset: usize,
}

impl Reader {
    fn span(&self, tokens: &[TokenTree]) -> Range<usize> {
        let range = |token: &TokenTree| token.span().byte_range();
        self.offset + range(&tokens[0]).start..self.offset + range(&tokens[tokens.len() - 1]).end
    }

    fn items(&self, stream: TokenStream, depth: usize) -> Vec<Item> {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let (mut items, mut rest) = (Vec::new(), &tokens[..]);
        while !rest.is_empty() {
            let (item, length) = self.item(rest, depth);
            items.push(item);
            rest = &rest[length..];
        }
        items
    }

    /// The first item, and how many tokens it has.
    fn item(&self, tokens: &[TokenTree], depth: usize) -> (Item, usize) {
        if matches!(tokens, [hash, bang, _, ..] if is_mark(hash, '#') && is_mark(bang, '!')) {
            let span = self.span(&tokens[..3]);
            return (Item { kind: Kind::Other, head: span.start, span, ..Item::default() }, 3);
        }
        let is_attribute =
            |pair: &&[TokenTree]| is_mark(&pair[0], '#') && group(&pair[1], Delimiter::Bracket).is_some();
        let attributes: Vec<_> = tokens.chunks_exact(2).take_while(is_attribute).collect();
        let head = (attributes.len() * 2).min(tokens.len() - 1);
        let keyword = keyword_position(tokens, head);
        let kind = kind(&tokens[head..keyword], &tokens[keyword..]);
        let length = length(tokens, keyword, kind);
        let (tokens, rest) = (&tokens[..length], &tokens[(keyword + 1).min(length)..length]);
        let block = group(&tokens[length - 1], Delimiter::Brace);
        let children = match (kind, block) {
            _ if depth == 0 => Vec::new(),
            (Kind::Use, _) => {
                self.imports(rest.split(|token| is_mark(token, ';')).next().unwrap_or_default(), depth - 1)
            }
            (Kind::Module | Kind::Methods, Some(block)) => self.items(block.stream(), depth - 1),
            _ => Vec::new(),
        };
        let name = match kind {
            Kind::Use | Kind::Other | Kind::Unknown => None,
            Kind::Methods if is_word(&tokens[keyword], "impl") => implemented_type(rest),
            _ => rest.iter().filter_map(word).find(|word| word != "mut"),
        };
        let first_word = |pair: &&[TokenTree]| group(&pair[1], Delimiter::Bracket)?.stream().into_iter().next();
        let item = Item {
            kind,
            span: self.span(tokens),
            head: self.span(&tokens[head..]).start,
            name,
            is_public: is_word(&tokens[head], "pub"),
            is_conditional: attributes.iter().filter_map(first_word).any(|token| is_word(&token, "cfg")),
            body: block.map(|_| self.span(&tokens[length - 1..])),
            mentions: mentions(&tokens[head..]),
            children,
        };
        (item, length)
    }

    fn imports(&self, tokens: &[TokenTree], depth: usize) -> Vec<Item> {
        let paths = tokens.split(|token| is_mark(token, ',')).filter(|path| !path.is_empty());
        let import = |path: &[TokenTree]| {
            let (span, last) = (self.span(path), &path[path.len() - 1]);
            let list = group(last, Delimiter::Brace).filter(|_| depth > 0);
            let children = list.map(|list| self.imports(&list.stream().into_iter().collect::<Vec<_>>(), depth - 1));
            let original = match path {
                [.., original, keyword, _] if is_word(keyword, "as") => word(original),
                _ => None,
            };
            Item {
                kind: Kind::Import,
                head: span.start,
                span,
                name: word(last),
                mentions: original.into_iter().collect(),
                children: children.unwrap_or_default(),
                ..Item::default()
            }
        };
        paths.map(import).collect()
    }
}

/// Skips what comes before an item's keyword: `pub(crate) const unsafe extern "C"`.
fn keyword_position(tokens: &[TokenTree], head: usize) -> usize {
    let is_qualifier = |index: usize| match &tokens[index] {
        TokenTree::Ident(name) if name == "const" => {
            ["fn", "unsafe"].iter().any(|next| is_word(&tokens[index + 1], next))
        }
        TokenTree::Ident(name) => QUALIFIERS.iter().any(|qualifier| name == qualifier),
        TokenTree::Group(_) => index > head && is_word(&tokens[index - 1], "pub"),
        TokenTree::Literal(_) => index > head && is_word(&tokens[index - 1], "extern"),
        TokenTree::Punct(_) => false,
    };
    (head..tokens.len() - 1).find(|index| !is_qualifier(*index)).unwrap_or(tokens.len() - 1)
}

fn kind(qualifiers: &[TokenTree], from_keyword: &[TokenTree]) -> Kind {
    match word(&from_keyword[0]).as_deref() {
        Some("fn") => Kind::Function,
        Some("use") => Kind::Use,
        Some("mod") => Kind::Module,
        Some("impl" | "trait") => Kind::Methods,
        Some("const" | "static") => Kind::Constant,
        Some(keyword) if KEYWORDS.contains(&keyword) => Kind::Definition,
        _ if qualifiers.iter().any(|token| is_word(token, "extern")) => Kind::Other,
        Some(_) if from_keyword.get(1).is_some_and(|token| is_mark(token, '!') || is_mark(token, ':')) => Kind::Other,
        _ => Kind::Unknown,
    }
}

/// An item ends with a semicolon or a block, or, lacking that, where a line starts another.
fn length(tokens: &[TokenTree], keyword: usize, kind: Kind) -> usize {
    for (index, token) in tokens.iter().enumerate().skip(keyword) {
        let starts_item = is_mark(token, '#') || ["pub", "fn", "use"].iter().any(|word| is_word(token, word));
        if index > keyword && starts_item && token.span().start().column == 0 {
            return index;
        }
        let is_final_block = !matches!(kind, Kind::Use | Kind::Constant) && group(token, Delimiter::Brace).is_some();
        if is_final_block || is_mark(token, ';') {
            return index + 1;
        }
    }
    tokens.len()
}

/// The last name outside angle brackets, as in `impl<T> Add<T> for Fit<T>`.
fn implemented_type(tokens: &[TokenTree]) -> Option<String> {
    let mut depth = 0;
    let outside = tokens.iter().take_while(|token| !is_word(token, "where")).filter(|token| {
        depth += i32::from(is_mark(token, '<')) - i32::from(is_mark(token, '>'));
        depth <= 0
    });
    outside.filter_map(word).last()
}

fn mentions(tokens: &[TokenTree]) -> BTreeSet<String> {
    let (mut called, mut named, mut bound) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut pending = vec![tokens.to_vec()];
    while let Some(tokens) = pending.pop() {
        for (index, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                pending.push(group.stream().into_iter().collect());
            }
            let Some(name) = word(token) else { continue };
            match (&tokens[..index], &tokens[index + 1..]) {
                ([.., before], _) if is_word(before, "fn") => false,
                ([.., receiver, dot], _) if is_mark(dot, '.') && !is_mark(receiver, '.') => {
                    called.insert(format!(".{name}"))
                }
                (_, [after, ..]) if group(after, Delimiter::Parenthesis).is_some() => called.insert(name),
                (_, [one, two, ..]) if is_mark(one, ':') && is_mark(two, ':') => called.insert(name),
                ([.., before], _) if ["let", "mut", "for"].iter().any(|word| is_word(before, word)) => {
                    bound.insert(name)
                }
                (_, [after, ..]) if is_mark(after, ':') => bound.insert(name),
                _ => named.insert(name),
            };
        }
    }
    called.extend(named.difference(&bound).cloned());
    called
}

fn word(token: &TokenTree) -> Option<String> {
    match token {
        TokenTree::Ident(name) => Some(name.to_string()),
        _ => None,
    }
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}
