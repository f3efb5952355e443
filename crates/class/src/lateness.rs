//! How late each student is, by the LMS's times or flag and the extensions. File dates play no part.

use crate::dates::Dates;
use crate::error::{Error, Result};
use crate::sheet::Form;
use crate::{Class, Folder, Lms, Notice, Roster, Student, Topic};
use grader_course::{Late, LatePolicy};
use jiff::civil::DateTime;
use std::collections::{HashMap, HashSet};

const FORM: Form<4> =
    Form { name: "extensions.csv", columns: ["student", "deadline", "submitted", "comment"], required: 1 };

#[derive(Clone, Copy, Default)]
struct Times {
    deadline: Option<DateTime>,
    submitted: Option<DateTime>,
}

/// The penalty of each student who has one. The roster, the settings and `extensions.csv` each win over the one before.
pub(crate) fn penalties(
    folder: &Folder,
    class: &Class,
    policy: &LatePolicy,
    notices: &mut Vec<Notice>,
) -> Result<HashMap<String, Late>> {
    let mut times = match &class.roster {
        Some(roster) => from_roster(roster, &class.students, policy)?,
        None => vec![Times::default(); class.students.len()],
    };
    for (id, deadline) in &policy.extensions {
        match class.ids.matching(id)[..] {
            [student] => times[student].deadline = Some(*deadline),
            _ => notices.push(Notice::new(
                Topic::Late,
                id,
                "course.toml gives an extension to this id, which is no one student's",
            )),
        }
    }
    read_extensions(folder, class, policy, &mut times)?;

    let (mut penalties, mut unknown) = (HashMap::new(), Vec::new());
    for (student, times) in class.students.iter().zip(times) {
        let Some(hand_in) = &student.hand_in else { continue };
        let days = match times.submitted {
            Some(submitted) => policy.days_late(times.deadline.unwrap_or(policy.deadline), submitted),
            None if hand_in.is_late => {
                let (days, counted) = if times.deadline.is_some() {
                    (0, "the extension is taken to cover it")
                } else {
                    (1, "one day is counted")
                };
                let why = format!(
                    "Canvas says LATE but gives no time, so {counted}; to change that, fill in `submitted` in extensions.csv"
                );
                notices.push(Notice::new(Topic::Late, &student.id, why));
                days
            }
            None => {
                unknown.extend((hand_in.lms != Some(Lms::Canvas)).then_some(&student.id));
                0
            }
        };
        penalties.extend(policy.penalty(days).map(|late| (student.id.clone(), late)));
    }
    if let [first, ..] = unknown[..] {
        let who = if unknown.len() == 1 { first.clone() } else { format!("{first} and {} more", unknown.len() - 1) };
        notices.push(Notice::new(Topic::Late, "", format!("no time of submission is known for {who}, so they count as on time; give Moodle's worksheet, or a roster with a column `submitted`, as --roster")));
    }
    Ok(penalties)
}

fn from_roster(roster: &Roster, students: &[Student], policy: &LatePolicy) -> Result<Vec<Times>> {
    let Roster { table, columns, .. } = roster;
    let dated = [columns.submitted, columns.due];
    let cells = table.rows.iter().flat_map(|row| dated.iter().flatten().map(|&column| row.get(column)));
    let dates = Dates::new(&policy.time_zone, cells);
    let times = |student: &Student| {
        let Some(member) = student.member else { return Ok(Times::default()) };
        let row = &table.rows[roster.members[member].row];
        let cell = |column: Option<usize>| column.map_or("", |column| row.get(column));
        let read = |text| dates.read(text).map_err(|why| Error::in_row(table, row, why));
        let extension = extension_in(cell(columns.status));
        // Moodle lists the common due date for everyone once anyone has another.
        let due = read(cell(columns.due))?.filter(|due| *due > policy.deadline);
        Ok(Times { deadline: read(extension)?.or(due), submitted: read(cell(columns.submitted))? })
    };
    students.iter().map(times).collect()
}

/// The part of a Moodle status that has a year. The wording varies by language and version, but only an extension has a date.
fn extension_in(status: &str) -> &str {
    let has_year = |part: &&str| part.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
    let part = status.split(" - ").find(has_year).unwrap_or_default();
    part.split_once(": ").map_or(part, |(_, date)| date)
}

fn read_extensions(folder: &Folder, class: &Class, policy: &LatePolicy, times: &mut [Times]) -> Result<()> {
    let form = FORM.read(folder)?;
    let dates = Dates::new(&policy.time_zone, form.table.rows.iter().flat_map(|row| form.cells(row)[1..3].to_vec()));
    let mut seen = HashSet::new();
    for row in &form.table.rows {
        let refuse = |why: String| form.error(row, why);
        let [student, deadline, submitted, _] = form.cells(row);
        let position = class.ids.named_by(student).map_err(refuse)?;
        let (deadline, submitted) = (dates.read(deadline).map_err(refuse)?, dates.read(submitted).map_err(refuse)?);
        if deadline.or(submitted).is_none() {
            return Err(refuse("this row has nothing under `deadline` or `submitted`".into()));
        }
        if !seen.insert(position) {
            return Err(refuse(format!("{student} has an earlier row too; keep one")));
        }
        let known = times[position];
        times[position] = Times { deadline: deadline.or(known.deadline), submitted: submitted.or(known.submitted) };
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::extension_in;

    #[test]
    fn an_extension_is_found_in_any_wording() {
        let english = "Submitted for grading - Extension granted until: Sunday, 28 March 2027, 11:59 PM - Graded";
        assert_eq!(extension_in(english), "Sunday, 28 March 2027, 11:59 PM");
        assert_eq!(extension_in("Abgegeben - Erweiterung möglich bis: 28. März 2027, 23:59"), "28. März 2027, 23:59");
        assert_eq!(extension_in("Submitted for grading - 2 days 10 hours late"), "");
    }
}
