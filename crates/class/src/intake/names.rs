//! Whose a file or folder of a download is, by its name.

use crate::ids::is_number;

/// What a name says.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Owner {
    pub id: String,
    pub name: String,
    pub is_late: bool,
    /// What is left when the LMS's part is taken off: the name that the student gave.
    pub label: String,
}

/// `name[_LATE]_user_attachment_file`, `name[_LATE]_user_text.html` or `[LATE_]anon_id_attachment_file`.
pub(super) fn canvas(file: &str) -> Option<Owner> {
    let fields: Vec<&str> = file.split('_').collect();
    let (name, user) = match fields[..] {
        ["anon", _, ..] => (&[][..], 1),
        ["LATE", "anon", _, ..] => (&[][..], 2),
        _ => {
            let user = 1 + fields[1..].iter().position(|field| is_number(field))?;
            (&fields[..user], user)
        }
    };
    let label = match fields[user + 1..] {
        [typed @ ("text.html" | "link.html")] => typed.into(),
        [attachment, _, ..] if is_number(attachment) => fields[user + 2..].join("_"),
        _ => return None,
    };
    Some(Owner {
        id: fields[user].into(),
        name: name.strip_suffix(&["LATE"]).unwrap_or(name).join("_"),
        is_late: fields[..user].contains(&"LATE"),
        label,
    })
}

/// `Full name_participant_assignsubmission_plugin`, then `_file` if the download has no folders.
pub(super) fn moodle(item: &str) -> Option<Owner> {
    let (owner, rest) = item.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let name = owner.split('_').next()?;
    // The default group has no id.
    let id = owner.split('_').skip(1).find(|field| is_number(field)).unwrap_or(name);
    let label = if plugin == "file" || !file.is_empty() { file } else { plugin };
    Some(Owner { id: id.into(), name: name.into(), is_late: false, label: label.into() })
}

/// A folder or an archive that is named for its student.
pub(super) fn plain(item: &str, is_file: bool) -> Option<Owner> {
    let archives = [".zip", ".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tar", ".7z", ".rar"];
    let stem = |extension: &str| {
        let (stem, end) = item.split_at_checked(item.len().checked_sub(extension.len())?)?;
        end.eq_ignore_ascii_case(extension).then_some(stem)
    };
    let (id, label) = if is_file { (archives.into_iter().find_map(stem)?, item) } else { (item, "") };
    Some(Owner { id: id.into(), label: label.into(), ..Owner::default() })
}

/// A name of the form `pattern`, where `{id}`, `{name}` and `*` each stand for as little as they can.
pub(super) fn by_pattern(pattern: &str, item: &str, is_file: bool) -> Option<Owner> {
    let mut owner = Owner::default();
    let stem = plain(item, is_file).map(|plain| plain.id);
    let fits = stem.iter().map(String::as_str).chain([item]).any(|text| fill(pattern, text, &mut owner));
    owner.label = if is_file { item.into() } else { String::new() };
    (fits && !owner.id.is_empty()).then_some(owner)
}

fn fill(pattern: &str, text: &str, owner: &mut Owner) -> bool {
    let holes = ["{id}", "{name}", "*"].into_iter().filter_map(|hole| Some((pattern.find(hole)?, hole)));
    let Some((start, hole)) = holes.min() else { return pattern == text };
    let Some(text) = text.strip_prefix(&pattern[..start]) else { return false };
    let rest = &pattern[start + hole.len()..];
    let Some(end) = (0..=text.len()).find(|&end| text.get(end..).is_some_and(|tail| fill(rest, tail, owner))) else {
        return false;
    };
    match hole {
        "{id}" => owner.id = text[..end].into(),
        "{name}" => owner.name = text[..end].into(),
        _ => {}
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(owner: Option<Owner>) -> String {
        owner.map_or("nobody".into(), |o| format!("{}|{}|{}|{}", o.id, o.name, o.is_late, o.label))
    }

    #[test]
    fn canvas_names_give_the_user_the_flag_and_the_file() {
        for (file, owner) in [
            ("doejane_12_345_model_order-1.rs", "12|doejane|false|model_order-1.rs"),
            ("de_la_o_LATE_12_345_3_3.zip", "12|de_la_o|true|3_3.zip"),
            ("כהןדנה_12_345_LATE_a.rs", "12|כהןדנה|false|LATE_a.rs"),
            ("LATE_anon_x7Kp2_345_a.rs", "x7Kp2||true|a.rs"),
            ("doejane_LATE_12_text.html", "12|doejane|true|text.html"),
            ("hw3_123_456.zip", "nobody"),
            ("anon", "nobody"),
        ] {
            assert_eq!(told(canvas(file)), owner);
        }
    }

    #[test]
    fn moodle_names_of_every_version_give_the_participant() {
        for (item, owner) in [
            ("Jane Doe_7_assignsubmission_file", "7|Jane Doe|false|"),
            ("Jane Doe_7_assignsubmission_file_", "7|Jane Doe|false|"),
            ("Jane Doe_7_assignsubmission_file_a_b.rs", "7|Jane Doe|false|a_b.rs"),
            ("Jane Doe_jdoe_7_assignsubmission_onlinetext", "7|Jane Doe|false|onlinetext"),
            ("Default group_assignsubmission_file", "Default group|Default group|false|"),
        ] {
            assert_eq!(told(moodle(item)), owner);
        }
    }

    #[test]
    fn a_pattern_picks_the_id_out_of_a_name() {
        assert_eq!(told(by_pattern("hw*_{id}", "hw3_007.ZIP", true)), "007||false|hw3_007.ZIP");
        assert_eq!(told(by_pattern("{name}_*_{id}_*", "דנה_1_2_file", false)), "2|דנה|false|");
        assert_eq!(told(by_pattern("hw_{id}", "notes", false)), "nobody");
    }
}
