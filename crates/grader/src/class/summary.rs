//! What `grade` prints when it is done: how the class stands, and what is left for the TA.

use crate::terminal::{BOLD, DIM, RED, YELLOW, count, plain, wrapped};
use anstyle::Style;
use grader_class::{Change, Notice, Outcome, Topic, Upload};
use std::path::Path;

/// Lines shown of each kind of problem, and of the scores that moved. The files have them all.
const SHOWN: usize = 3;
/// Characters shown of why a score moved.
const LONGEST_CAUSE: usize = 200;

pub fn summary(out: &Path, outcome: &Outcome, upload: Option<&Upload>, graded: usize) -> String {
    let file = |name: &str| plain(&out.join(name).to_string_lossy());
    let mut parts = vec![standing(outcome, graded)];
    if !outcome.changes.is_empty() {
        let heading = format!("{} moved ({})", count(outcome.changes.len(), "score"), file("changes.csv"));
        parts.push(section(&heading, BOLD, outcome.changes.iter().map(change)));
    }
    for notices in outcome.notices.chunk_by(|a, b| a.topic == b.topic) {
        let topic = notices[0].topic;
        let style = if topic == Topic::Fault { RED } else { YELLOW };
        let heading = format!("{}: {} ({})", topic.label(), notices.len(), file("problems.csv"));
        parts.push(section(&heading, style, notices.iter().map(notice)));
    }
    let mut files = vec![
        (file("grades.csv"), "a row per student".to_owned()),
        (file("class.html"), "the class at a glance, with links to every page".into()),
    ];
    let unmarked = outcome.questions.iter().flat_map(|(_, answers)| answers).filter(|one| !one.is_marked()).count();
    if unmarked > 0 {
        files.push((file("marks/"), format!("{} to mark; then run this again", count(unmarked, "different answer"))));
    }
    files.extend(upload.iter().flat_map(|upload| uploads(upload)).map(|(name, what)| (file(name), what)));
    let width = files.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    parts.push(files.iter().map(|(name, what)| format!("{name:<width$}  {DIM}{}{DIM:#}\n", plain(what))).collect());
    if let Some(Upload { incomplete: incomplete @ 1.., .. }) = upload {
        let what = count(*incomplete, "total");
        parts.push(format!("Left out of the upload for missing marks: {what}. --export-incomplete puts them in.\n"));
    }
    parts.join("\n")
}

fn standing(outcome: &Outcome, graded: usize) -> String {
    let all = count(outcome.lines.len(), "student");
    let standings =
        Vec::from_iter(outcome.standings().iter().map(|(status, many)| format!("{many} {}", status.label())));
    let mut text = format!("{BOLD}{all}:{BOLD:#} {}. Graded in this run: {graded}.\n", standings.join(", "));
    if let Some((mean, median)) = outcome.mean_and_median() {
        text += &format!("Mean {mean:.1} and median {median:.1}, of {} points.\n", outcome.max_score);
    }
    text
}

fn section(heading: &str, style: Style, items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(SHOWN);
    let mut lines = vec![format!("{style}{heading}{style:#}")];
    lines.extend(items.take(SHOWN).flat_map(|item| wrapped(&item, "  - ", Style::new())));
    lines.extend((more > 0).then(|| format!("  {DIM}and {more} more{DIM:#}")));
    lines.join("\n") + "\n"
}

fn change(Change { student, before, after, why }: &Change) -> String {
    let [before, after] = [before, after].map(|score| score.map_or("no grade".into(), |score| score.to_string()));
    let cut = why.char_indices().nth(LONGEST_CAUSE).map(|(end, _)| format!("{}…", &why[..end]));
    format!("{student}: {before} to {after}: {}", cut.as_ref().unwrap_or(why))
}

fn notice(Notice { student, detail, .. }: &Notice) -> String {
    if student.is_empty() { detail.clone() } else { format!("{student}: {detail}") }
}

fn uploads(upload: &Upload) -> Vec<(&'static str, String)> {
    let scale = upload.scaled_to.map(|most| format!(", scaled to {most}")).unwrap_or_default();
    let grades = format!("to upload: {} in \"{}\"{scale}", count(upload.filled, "grade"), upload.column);
    upload.files.iter().copied().zip([grades, "to upload: the feedback pages".into()]).collect()
}
