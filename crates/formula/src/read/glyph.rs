//! Folds what word processors and Unicode keyboards produce into plain characters.

use crate::error::Span;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// From α, with the final sigma in its place.
const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];
pub const MACRON: char = '\u{304}';

/// A plain character, and the bytes that it came from.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub plain: char,
    pub span: Span,
}

/// The name of a Greek letter of either case.
pub fn greek_name(letter: char) -> Option<&'static str> {
    let place = u32::from(letter.to_lowercase().next()?).checked_sub('α'.into())?;
    GREEK.get(place as usize).copied()
}

/// The text in plain characters.
pub fn plain(text: &str) -> String {
    glyphs(text).iter().map(|glyph| glyph.plain).collect()
}

/// A run of raised or lowered characters becomes `^{..}` or `_{..}`, and ½ becomes `\frac{1}{2}`.
pub fn glyphs(text: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::with_capacity(text.len());
    let mut characters = text.char_indices().peekable();
    let mut level = None;
    while let Some((at, character)) = characters.next() {
        let mut push = |plain: char| glyphs.push(Glyph { plain, span: at..at + character.len_utf8() });
        let previous = std::mem::replace(&mut level, script_of(character));
        if let Some(mark) = level.filter(|_| level != previous) {
            [mark, '{'].into_iter().for_each(&mut push);
        }
        match character {
            '´' | '’' | '‘' | '′' | 'ʹ' | 'ʼ' => push('\''),
            '¼'..='¾' | '⅐'..='⅞' => {
                let mut fraction = String::new();
                decompose_compatible(character, |part| fraction.push(part));
                format!("\\frac{{{}}}", fraction.replace('⁄', "}{")).chars().for_each(&mut push);
            }
            // Decomposing would leave `=` and a stroke.
            '≠' => push(character),
            _ => decompose_compatible(character, |part| fold(part).into_iter().for_each(&mut push)),
        }
        if level.is_some() && characters.peek().and_then(|&(_, next)| script_of(next)) != level {
            push('}');
        }
    }
    glyphs
}

fn script_of(character: char) -> Option<char> {
    match character {
        '²' | '³' | '¹' | '⁰'..='ⁿ' | 'ᴬ'..='ᵡ' | 'ᶜ'..='ᶿ' | 'ʰ'..='ʸ' | 'ˡ'..='ˣ' => Some('^'),
        '₀'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ' => Some('_'),
        _ => None,
    }
}

fn fold(character: char) -> Option<char> {
    Some(match character {
        '−' | '‐'..='―' => '-',
        '×' | '∗' | '✕' => '*',
        '⋅' | '∙' | '•' => '·',
        '÷' | '⁄' | '∕' => '/',
        '∥' => '‖',
        '∣' => '|',
        '“' | '”' | '„' => '"',
        '〈' => '⟨',
        '〉' => '⟩',
        'Σ' => '∑',
        'ƞ' | 'ŋ' => 'η',
        'Ɵ' | 'ɵ' => 'θ',
        '\u{2028}' | '\u{2029}' => '\n',
        MACRON | '\u{305}' => MACRON,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => return None,
        _ if is_combining_mark(character) => return None,
        _ => character,
    })
}
