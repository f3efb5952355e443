//! `grader watch`: checks an exercise each time one of its files is saved.
//!
//! One loop owns the screen. It hears from three threads: of changes on disk, of keys, and of the
//! end of a run. A change on disk only wakes it: what was saved is found by reading the files, so
//! it doesn't matter how an editor saves, and polling is the same loop without the wake-ups.

mod run;
mod screen;

use super::progress::{self, Task};
use super::{files, hint};
use crate::terminal::{self, RED, plain};
use crate::{Context, Exit};
use console::{Key, Term};
use grader_course::{Course, Exercise};
use grader_report::{ExerciseResult, Report};
use grader_submission::{Work, is_clutter};
use notify::{EventKind, RecursiveMode, Watcher};
use run::Run;
use screen::Screen;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Examples:
  grader watch          whichever exercise you save
  grader watch 3.3      only this one
  grader watch --poll   in a network or shared folder

Keys: h gives a hint, a shows all the checks, and q quits.";

/// An editor's save may be several steps, such as emptying the file and then writing it.
const SETTLING: Duration = Duration::from_millis(5);
/// Between looks at the files, with `--poll`.
const POLLING: Duration = Duration::from_millis(200);
/// Between looks otherwise, in case the system reports nothing. The specs are read again as often.
const FALLBACK: Duration = Duration::from_secs(2);

/// Check again each time you save
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercises, by id or name [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Look for changes five times a second, where the system does not report them
    #[arg(long)]
    poll: bool,
}

enum Event {
    Stirred,
    Pressed(char),
    /// The run with this number has closed its output.
    Finished(u64, run::Output),
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = context.course()?;
    let exercises = course.select(&arguments.ids)?;
    // Here, and not in a run, so that saving cannot start the one long build again and again.
    context.runner()?.prepare()?;

    let (sender, events) = mpsc::channel();
    let watcher = (!arguments.poll).then(|| notifier(&course, sender.clone()).ok()).flatten();
    let interval = if watcher.is_some() { FALLBACK } else { POLLING };
    let has_keys = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut watch = Watch {
        work: files::work(&course, &exercises)?,
        course,
        exercises,
        results: Vec::new(),
        shown: None,
        saved_code: None,
        run: None,
        screen: Screen::new(has_keys),
        sender: sender.clone(),
    };
    watch.start(watch.exercises.iter().map(|exercise| exercise.id.clone()).collect())?;
    if has_keys {
        thread::spawn(move || read_keys(&sender));
    }

    let mut next_look = Instant::now() + interval;
    let mut loaded = Instant::now();
    loop {
        let outcome = match events.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
            Ok(Event::Pressed('q')) => return Ok(terminal::print("\n").map(|()| Exit::Done)?),
            Ok(Event::Pressed(key)) => watch.press(key),
            Ok(Event::Finished(number, output)) => watch.finish(number, output),
            Ok(Event::Stirred) => {
                next_look = next_look.min(Instant::now() + SETTLING);
                Ok(())
            }
            Err(_) => {
                next_look = Instant::now() + interval;
                let is_idle = watch.run.is_none() && loaded.elapsed() >= FALLBACK;
                watch.look().and_then(|()| {
                    if !is_idle || watch.run.is_some() {
                        return Ok(());
                    }
                    loaded = Instant::now();
                    watch.reload(&arguments.ids)
                })
            }
        };
        // A file may be gone for a moment, or be half written. The next save can mend it.
        if let Err(error) = outcome {
            watch.screen.draw(&format!("{RED}error:{RED:#} {}\n", plain(&format!("{error:#}"))))?;
        }
    }
}

fn notifier(course: &Course, sender: Sender<Event>) -> notify::Result<impl Watcher + use<>> {
    let folder = files::exercises(course);
    let root = folder.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_work = |path: &std::path::PathBuf| {
            let mut parts = path.strip_prefix(&root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            parts.all(|part| part != "target" && !is_clutter(&part))
        };
        // Our own reading is an event too.
        if event.is_ok_and(|event| !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_work)) {
            sender.send(Event::Stirred).ok();
        }
    })?;
    watcher.watch(&folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// The terminal is raw only while a key is awaited, so it is whole again once `q` has been read.
fn read_keys(sender: &Sender<Event>) {
    loop {
        let key = match Term::stdout().read_key_raw() {
            // `/` and `י` are what the q and h keys give on a Hebrew keyboard, and `ש` is the a key.
            Ok(Key::Char('q' | '/' | '\x04') | Key::CtrlC) | Err(_) => 'q',
            Ok(Key::Char('h' | 'י')) => 'h',
            Ok(Key::Char('a' | 'ש')) => 'a',
            Ok(_) => continue,
        };
        if sender.send(Event::Pressed(key)).is_err() || key == 'q' {
            return;
        }
    }
}

struct Watch {
    course: Course,
    exercises: Vec<Exercise>,
    /// Each exercise's files at the last look.
    work: Vec<Work>,
    /// The latest result of each exercise that has one.
    results: Vec<ExerciseResult>,
    /// The position in `results` of the one on the screen.
    shown: Option<usize>,
    /// Whether the last save was of code, and not of a worksheet.
    saved_code: Option<bool>,
    run: Option<Run>,
    screen: Screen,
    sender: Sender<Event>,
}

impl Watch {
    /// Starts a run if anything was saved.
    fn look(&mut self) -> anyhow::Result<()> {
        let now = files::work(&self.course, &self.exercises)?;
        let mut saved = Vec::new();
        for ((exercise, old), new) in self.exercises.iter().zip(&self.work).zip(&now) {
            if old != new {
                saved.push(exercise.id.clone());
                self.saved_code = Some(old.code != new.code);
            }
        }
        self.work = now;
        self.start(saved)
    }

    /// Follows `grader update`, and an instructor's edits.
    fn reload(&mut self, ids: &[String]) -> anyhow::Result<()> {
        let Ok(exercises) = Course::open(&self.course.root).and_then(|course| course.select(ids)) else {
            return Ok(());
        };
        let is_known = |new: &Exercise| self.exercises.iter().any(|old| old.fingerprint() == new.fingerprint());
        if exercises.len() == self.exercises.len() && exercises.iter().all(is_known) {
            return Ok(());
        }
        self.work = files::work(&self.course, &exercises)?;
        self.exercises = exercises;
        self.start(self.exercises.iter().map(|exercise| exercise.id.clone()).collect())
    }

    fn start(&mut self, ids: Vec<String>) -> anyhow::Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        // Dropping the outdated run ends it, before the new one competes with it.
        self.run = None;
        self.run = Some(Run::start(&self.course.root, &ids, self.sender.clone())?);
        Ok(self.screen.checking(&ids)?)
    }

    fn finish(&mut self, number: u64, output: run::Output) -> anyhow::Result<()> {
        if self.run.take_if(|run| run.number == number).is_none() {
            return Ok(());
        }
        let Ok(Report { exercises: checked, .. }) = serde_json::from_str(&output.report) else {
            self.shown = None;
            let complaint =
                if output.messages.is_empty() { "error: the check was stopped\n" } else { &output.messages };
            return Ok(self.screen.draw(&plain(complaint))?);
        };
        let id = checked.get(progress::next_exercise(&checked).unwrap_or(0)).map(|result| result.id.clone());
        for result in checked {
            match self.results.iter_mut().find(|old| old.id == result.id) {
                Some(old) => *old = result,
                None => self.results.push(result),
            }
        }
        self.shown = self.results.iter().position(|result| Some(&result.id) == id.as_ref());
        let Some((result, exercise)) = self.on_screen() else { return Ok(()) };
        let view = match self.focus(result) {
            Some(task) => screen::unfinished(result, task, &task.place(&self.course, exercise)),
            None => screen::finished(result, self.next_place(&result.id).as_deref()),
        };
        Ok(self.screen.draw(&(plain(&output.messages) + &view))?)
    }

    fn press(&mut self, key: char) -> anyhow::Result<()> {
        let Some((result, exercise)) = self.on_screen() else { return Ok(()) };
        let text = match (key, self.focus(result)) {
            ('h', Some(task)) => hint::advance(&self.course, exercise, task)?,
            ('h', None) => return Ok(()),
            _ => terminal::report(&Report::new(vec![result.clone()])),
        };
        Ok(self.screen.append(&text)?)
    }

    fn on_screen(&self) -> Option<(&ExerciseResult, &Exercise)> {
        let result = &self.results[self.shown?];
        Some((result, self.exercises.iter().find(|exercise| exercise.id == result.id)?))
    }

    /// What to work on, in the file that was just saved if it has anything.
    fn focus<'a>(&self, result: &'a ExerciseResult) -> Option<Task<'a>> {
        let tasks = progress::tasks(result);
        let in_saved_file = tasks.iter().copied().filter(|task| Some(task.is_code()) == self.saved_code);
        progress::next(in_saved_file).or_else(|| progress::next(tasks))
    }

    /// Where the work goes on after an exercise is finished, unless all are.
    fn next_place(&self, finished: &str) -> Option<String> {
        let Some(position) = progress::next_exercise(&self.results) else {
            let is_unseen = |id: &&String| *id != finished && self.results.iter().all(|result| result.id != **id);
            return self.course.ids().iter().find(is_unseen).map(|_| "see what is left by `grader list`".into());
        };
        let result = &self.results[position];
        let exercise = self.exercises.iter().find(|exercise| exercise.id == result.id)?;
        Some(progress::next(progress::tasks(result))?.place(&self.course, exercise))
    }
}
