//! Matches the hand-ins with the roster, so that every one of both is accounted for.

use crate::ids::{Ids, letters, loose};
use crate::{Download, HandIn, Lms, Notice, Roster, Topic};
use std::collections::HashMap;
use std::sync::Arc;

/// One row of `grades.csv`.
#[derive(Clone)]
pub struct Student {
    /// The folder's name, Canvas's user id or Moodle's participant id.
    pub id: String,
    /// Empty if neither the roster nor the download gives one.
    pub name: String,
    /// The members of a group share theirs.
    pub hand_in: Option<Arc<HandIn>>,
    pub(crate) member: Option<usize>,
    /// Whether it is unclear whose work this is.
    pub(crate) is_in_doubt: bool,
}

/// Everyone who handed in or should have.
pub struct Class {
    /// In the order of their ids.
    pub students: Vec<Student>,
    /// The list that they were matched with.
    pub roster: Option<Roster>,
    /// What a TA should know about the download and the roster.
    pub notices: Vec<Notice>,
    pub(crate) ids: Ids,
}

impl Class {
    /// Joins the two. What fits nothing in the other gets a notice, and stays.
    pub fn new(download: Download, roster: Option<Roster>) -> Self {
        let Download { hand_ins, mut notices } = download;
        let hand_ins = hand_ins.into_iter().map(Arc::new);
        let mut students: Vec<Student> = match &roster {
            Some(roster) => Matching::new(roster, &mut notices).all(hand_ins),
            None => hand_ins.map(unlisted).collect(),
        };
        students.sort_by(|a, b| a.id.cmp(&b.id));
        let mut ids = Ids::default();
        for (position, student) in students.iter().enumerate() {
            ids.insert(&student.id, position);
        }
        Self { students, roster, notices, ids }
    }

    /// The system that the download came from.
    pub fn lms(&self) -> Option<Lms> {
        self.students.iter().find_map(|student| student.hand_in.as_ref()?.lms)
    }
}

fn unlisted(hand_in: Arc<HandIn>) -> Student {
    Student {
        id: hand_in.id.clone(),
        name: hand_in.name.clone(),
        hand_in: Some(hand_in),
        member: None,
        is_in_doubt: false,
    }
}

/// Whether both names are known, and no word of the listed one is in the other.
fn are_strangers(downloaded: &str, listed: &str) -> bool {
    let downloaded = letters(downloaded);
    let words: Vec<String> =
        listed.split([' ', ',', '-']).map(letters).filter(|word| word.chars().count() > 1).collect();
    !downloaded.is_empty() && !words.is_empty() && !words.iter().any(|word| downloaded.contains(word))
}

struct Matching<'a> {
    roster: &'a Roster,
    notices: &'a mut Vec<Notice>,
    by_id: Ids,
    by_any_id: Ids,
    by_name: HashMap<String, Vec<usize>>,
    /// The hand-ins of each group, by the letters of its name.
    groups: HashMap<String, Vec<Arc<HandIn>>>,
}

impl<'a> Matching<'a> {
    fn new(roster: &'a Roster, notices: &'a mut Vec<Notice>) -> Self {
        notices.extend(roster.notices.iter().cloned());
        let (mut by_name, mut groups) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (position, member) in roster.members.iter().enumerate() {
            by_name.entry(letters(&member.name)).or_default().push(position);
            groups.extend(member.group.as_ref().map(|group| (letters(group), Vec::new())));
        }
        by_name.remove("");
        groups.remove("");
        Self { roster, notices, by_id: roster.ids(false), by_any_id: roster.ids(true), by_name, groups }
    }

    fn all(mut self, hand_ins: impl Iterator<Item = Arc<HandIn>>) -> Vec<Student> {
        let members = &self.roster.members;
        let (mut students, mut own) = (Vec::new(), vec![Vec::new(); members.len()]);
        for hand_in in hand_ins {
            // The name comes first, because Moodle's id of a group may equal a participant's.
            let name = if hand_in.lms == Some(Lms::Moodle) { &hand_in.name } else { &hand_in.id };
            if let Some(group) = self.groups.get_mut(&letters(name)).filter(|_| hand_in.lms != Some(Lms::Canvas)) {
                group.push(hand_in);
                continue;
            }
            match self.owners(&hand_in)[..] {
                [owner] => own[owner].push(hand_in),
                ref owners => {
                    let why = match owners.len() {
                        0 => "nobody on the roster has this id; the work is graded, but cannot be exported".into(),
                        count => {
                            format!("{count} people on the roster fit this hand-in; name it by an id that only one has")
                        }
                    };
                    self.notices.push(Notice::new(Topic::NotOnRoster, &hand_in.id, why));
                    students.push(unlisted(hand_in));
                }
            }
        }
        for (member, hand_ins) in members.iter().zip(&own).filter(|_| self.roster.has_teams) {
            let group = member.group.as_ref().and_then(|group| self.groups.get_mut(&letters(group)));
            group.into_iter().for_each(|group| group.extend(hand_ins.iter().cloned()));
        }
        for (position, hand_ins) in own.into_iter().enumerate() {
            students.extend(self.rows_of(position, hand_ins));
        }
        students
    }

    fn owners(&self, hand_in: &HandIn) -> Vec<usize> {
        // One person's id in an LMS may be another's student number.
        if hand_in.lms.is_some() && hand_in.lms == self.roster.lms() {
            return self.by_id.matching(&hand_in.id);
        }
        let found = self.by_any_id.matching(&hand_in.id);
        if found.is_empty() { self.by_name.get(&letters(&hand_in.name)).cloned().unwrap_or_default() } else { found }
    }

    /// A row for each hand-in of a member's own, or else one row with the group's or with none.
    fn rows_of(&mut self, position: usize, own: Vec<Arc<HandIn>>) -> Vec<Student> {
        let member = &self.roster.members[position];
        let mut row = Student {
            id: member.id.clone(),
            name: member.name.clone(),
            hand_in: None,
            member: Some(position),
            is_in_doubt: member.is_repeated,
        };
        let shared = member.group.as_ref().and_then(|group| self.groups.get(&letters(group)));
        let candidates = if own.is_empty() { shared.map_or(&[][..], Vec::as_slice) } else { &own };
        if candidates.len() > 1 {
            let ids: Vec<&str> = candidates.iter().map(|hand_in| &*hand_in.id).collect();
            let why = format!("the hand-ins {} could each be this student's; keep one", ids.join(" and "));
            self.notices.push(Notice::new(Topic::Duplicate, &member.id, why));
            row.is_in_doubt = true;
        }
        // An LMS's own id may by chance be someone else's student number.
        let is_foreign = |hand_in: &&Arc<HandIn>| hand_in.lms.is_some() && hand_in.lms != self.roster.lms();
        if let Some(other) = own.iter().filter(is_foreign).find(|own| are_strangers(&own.name, &member.name)) {
            let why = format!(
                "the download gives this id to {}, and the roster to {}; use the LMS's own grade file as --roster",
                other.name, member.name
            );
            self.notices.push(Notice::new(Topic::NotOnRoster, &other.id, why));
            row.is_in_doubt = true;
        }
        if own.is_empty() {
            return vec![Student { hand_in: candidates.first().cloned(), ..row }];
        }
        // Of two spellings of one id, the longer has kept its leading zeros.
        let is_shortened = |id: &str| !row.is_in_doubt && id.len() < member.id.len() && loose(id) == loose(&member.id);
        let with = |hand_in: Arc<HandIn>| Student {
            id: if is_shortened(&hand_in.id) { member.id.clone() } else { hand_in.id.clone() },
            name: if row.name.is_empty() { hand_in.name.clone() } else { row.name.clone() },
            hand_in: Some(hand_in),
            ..row.clone()
        };
        own.into_iter().map(with).collect()
    }
}

impl Student {
    /// Where the page for this student is, from the output folder.
    pub fn feedback_page(&self) -> String {
        format!("students/{}/feedback.html", crate::folder::file_name(&self.id))
    }
}
