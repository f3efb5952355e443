//! How closely a file's name matches the one that the exercise asks for.

/// The two files of an exercise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Code,
    Worksheet,
}

impl Part {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Code => "rs",
            Self::Worksheet => "md",
        }
    }

    /// The name in lower case without its extension, if it is a file of this kind. Editors may add `.txt`.
    pub fn stem(self, file_name: &str) -> Option<String> {
        let lower = file_name.to_lowercase();
        // Canvas numbers a second upload of `a.rs.txt` as `a.rs-1.txt`.
        let is_counter = |c: char| c == '-' || c.is_ascii_digit();
        let name = lower.strip_suffix(".txt").map_or(&*lower, |name| name.trim_end_matches(is_counter));
        let (stem, extension) = name.rsplit_once('.')?;
        let fits = extension == self.extension() || (self == Self::Worksheet && extension == "markdown");
        fits.then(|| stem.to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// The name itself, but for case, separators and what a browser, file manager or LMS adds to a second copy.
    Same,
    /// The name among other words, or the exercise's id: `model_order_final`, `ex3.3`.
    Loose,
}

pub(crate) fn likeness(stem: &str, id: &str, name: &str) -> Option<Likeness> {
    let (found, wanted) = (words(stem), name.to_lowercase());
    let wanted = words(&wanted).concat();
    let spells_name = |from: usize| (from + 1..=found.len()).find(|&to| found[from..to].concat() == wanted);
    if spells_name(0).is_some_and(|end| is_copy_suffix(&found[end..])) {
        return Some(Likeness::Same);
    }
    let is_id = words(stem.trim_start_matches(char::is_alphabetic)) == words(id);
    (is_id || (0..found.len()).any(|from| spells_name(from).is_some())).then_some(Likeness::Loose)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// `-1`, ` (2)`, ` - Copy`, a doubled extension, or the UUID that Canvas adds to an eighth upload.
fn is_copy_suffix(words: &[&str]) -> bool {
    let is_uuid = words.iter().map(|word| word.len()).eq([8, 4, 4, 4, 12]);
    is_uuid || words.iter().all(|word| matches!(*word, "copy" | "rs" | "md") || word.parse::<u8>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(file: &str) -> Option<Likeness> {
        likeness(&Part::Code.stem(file)?, "3.3", "model_order")
    }

    #[test]
    fn what_tools_add_to_a_name_leaves_it_the_same() {
        for file in [
            "Model_Order.RS",
            "ModelOrder.rs",
            "model-order-1.rs",
            "model_order (2).rs",
            "model_order - Copy.rs",
            "model_order.rs.txt",
            "model_order.rs-1.txt",
            "model_order-0b7e6f0c-52a4-4f0e-9d0b-3c1f6a2e7d11.rs",
        ] {
            assert_eq!(of(file), Some(Likeness::Same), "{file}");
        }
    }

    #[test]
    fn what_people_add_makes_it_loose() {
        for file in ["model_order_final.rs", "012345_model_order.rs", "3.3.rs", "ex3_3.rs"] {
            assert_eq!(of(file), Some(Likeness::Loose), "{file}");
        }
    }

    #[test]
    fn other_names_do_not_match() {
        for file in ["model.rs", "remodel_order.rs", "model_order.rs.bak", "model_order.md", "3.4.rs"] {
            assert_eq!(of(file), None, "{file}");
        }
    }
}
