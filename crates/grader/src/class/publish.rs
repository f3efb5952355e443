//! From up-to-date records to all that a TA opens or uploads.

use super::run::Run;
use super::{note, pages, summary};
use crate::{Exit, terminal};
use grader_class::{Choices, Lms, Outcome, Resemblance, Standing, Upload};

/// Pairs of similar work that the class page shows.
const PAIRS: usize = 30;

/// `graded` is how many students this run judged.
pub fn publish(run: &Run, choices: &Choices, graded: usize, with_incomplete: bool) -> anyhow::Result<Exit> {
    let Run { folder, class, syllabus, exercises, course, .. } = run;
    let title = match &run.selection.lasting.assignment {
        Some(name) => format!("{}: {name}", course.settings.title),
        None => course.settings.title.clone(),
    };
    let feedback = |grade: &_| pages::feedback(&title, grade);
    let mut outcome = Outcome::write(folder, class, syllabus, choices, &title, &feedback)?;
    let upload = class.roster.as_ref().map(|roster| Upload::write(folder, roster, &mut outcome, with_incomplete));
    let upload = upload.transpose()?.flatten();
    if upload.is_none() {
        say_why_nothing_is_exported(run);
    }
    outcome.write_notices(folder)?;

    let has_changes = folder.path("changes.csv").exists();
    let key = blake3::keyed_hash(outcome.key.as_bytes(), format!("{:?}{has_changes}", outcome.notices).as_bytes());
    for (question, answers) in &outcome.questions {
        let exercise = exercises.iter().find(|exercise| exercise.id == question.exercise);
        let exercise = exercise.expect("a question is of an exercise of the run");
        // No grade changes when only a scan does.
        let scans =
            Vec::from_iter(answers.iter().map(|answer| (&answer.id, &answer.scans, &answer.replies[0].student)));
        let key = blake3::keyed_hash(key.as_bytes(), format!("{scans:?}").as_bytes());
        folder.write_page(&question.file("html"), key, || pages::marking(exercise, question, answers))?;
    }
    folder.write_page("class.html", key, || {
        let starters = exercises.iter().map(|exercise| exercise.starter()).collect::<Result<Vec<_>, _>>()?;
        let similar = Resemblance::rank(folder, class, &syllabus.tasks, &starters, PAIRS)?;
        anyhow::Ok(pages::overview(&title, &syllabus.tasks, &outcome, &similar, has_changes))
    })?;

    terminal::print(&summary::summary(&run.selection.out, &outcome, upload.as_ref(), graded))?;
    let has_fault = outcome.lines.iter().any(|line| line.status == Standing::Fault);
    Ok(if has_fault { Exit::Fault } else { Exit::Done })
}

fn say_why_nothing_is_exported(Run { class, folder, .. }: &Run) {
    match (&class.roster, class.lms()) {
        (Some(_), _) => {
            note("The roster is read as a plain list. Only a Canvas gradebook or Moodle worksheet is filled in.")
        }
        (None, Some(Lms::Canvas)) => note("For a file to upload, give Canvas's gradebook as --roster."),
        (None, Some(Lms::Moodle)) => note("For files to upload, give Moodle's grading worksheet as --roster."),
        (None, None) => {}
    }
    if folder.path("upload").exists() {
        note("The files in upload/ are an earlier run's, and may be out of date.");
    }
}
