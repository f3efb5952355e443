//! What each LaTeX command means.

use super::glyph::greek_name;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Mark(&'static str),
    Word(&'static str),
    /// Spacing and sizing.
    Nothing,
    /// `\left` and `\right`, which a dot may follow.
    Delimiter,
    /// Changes only the look of its argument.
    Font,
    Begin,
    End,
}

/// The meaning of `\name`, unless it is a function's name or unknown.
pub fn command(name: &str) -> Option<Command> {
    use Command::{Mark, Word};
    Some(match name {
        "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac" => Mark("\\frac"),
        "over" => Mark("\\over"),
        "cdot" | "bullet" => Mark("·"),
        "times" | "ast" | "star" | "*" => Mark("*"),
        "odot" | "circ" => Mark(".*"),
        "div" => Mark("/"),
        "backslash" => Mark("\\"),
        "sum" | "Sigma" => Mark("∑"),
        "nabla" => Mark("∇"),
        "prime" => Mark("'"),
        "dagger" | "dag" => Mark("†"),
        "bar" | "overline" => Mark("\\bar"),
        "|" | "Vert" | "lVert" | "rVert" | "parallel" => Mark("‖"),
        "vert" | "lvert" | "rvert" | "mid" => Mark("|"),
        "{" | "lbrace" => Mark("{"),
        "}" | "rbrace" => Mark("}"),
        "lbrack" => Mark("["),
        "rbrack" => Mark("]"),
        "langle" => Mark("⟨"),
        "rangle" => Mark("⟩"),
        "_" => Mark("_"),
        "%" => Mark("%"),
        "leftarrow" | "gets" | "longleftarrow" | "Leftarrow" | "to" | "rightarrow" | "mapsto" | "coloneqq"
        | "equiv" | "triangleq" | "approx" | "simeq" | "sim" => Mark("="),
        "Rightarrow" | "implies" | "iff" | "Leftrightarrow" | "therefore" => Mark("⇒"),
        "le" | "leq" => Mark("<="),
        "ge" | "geq" => Mark(">="),
        "ne" | "neq" => Mark("!="),
        "top" | "intercal" | "T" => Word("T"),
        "infty" => Word("inf"),
        "ell" => Word("l"),
        "vartheta" => Word("theta"),
        "varepsilon" => Word("epsilon"),
        "varphi" => Word("phi"),
        "left" | "right" => Command::Delimiter,
        "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl" | "Bigr" | "biggl" | "biggr" | "Biggl" | "Biggr"
        | "displaystyle" | "textstyle" | "limits" | "nolimits" | "quad" | "qquad" | "rm" | "bf" | "sf" | "it"
        | "nonumber" | "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" => Command::Nothing,
        "mathbf" | "mathrm" | "mathit" | "mathsf" | "mathbb" | "mathcal" | "mathtt" | "mathop" | "boldsymbol"
        | "bm" | "bold" | "pmb" | "text" | "textbf" | "textrm" | "textit" | "textsf" | "texttt" | "textsc"
        | "textnormal" | "emph" | "mathscr" | "mbox" | "operatorname" | "vec" | "hat" | "widehat" | "underline"
        | "boxed" => Command::Font,
        "begin" => Command::Begin,
        "end" => Command::End,
        _ => Word(('α'..='ω').filter_map(greek_name).find(|letter| letter.eq_ignore_ascii_case(name))?),
    })
}

/// Whether a backslash in this text is LaTeX's, and not MATLAB's left division.
pub fn is_latex(text: &str) -> bool {
    let starts_command = |after: &str| {
        let name = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        command(name).is_some() || after.starts_with([')', ']', '|', ',', ';', '!'])
    };
    text.contains(['{', '$']) || text.split('\\').skip(1).any(starts_command)
}
