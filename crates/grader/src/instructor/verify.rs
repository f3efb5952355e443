//! `grader verify`: proves a course sound, and reports all of its problems in one run.

use super::derived::{self, Change};
use super::staff_course;
use crate::terminal::{GREEN, RED, count, plain};
use crate::{Context, Exit};
use anstream::println;
use grader_course::{Course, Exercise, Problems};
use grader_judge::{Verified, gather};
use grader_runner::Runner;

const EXAMPLES: &str = "\
Examples:
  grader verify                    the whole course
  grader verify 3.3 --seeds 1000   one exercise, thoroughly";

/// Prove that a course is sound
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The exercises [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// How many seeds to try the right solutions on
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    seeds: u64,
}

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let course = staff_course(context)?;
    let runner = context.runner()?;
    let ids = arguments.ids.iter().map(|id| course.id_of(id)).collect::<Result<Vec<_>, _>>()?;
    let ids = course.these_or_all(&ids)?;
    let mut found = 0;
    for id in ids {
        let mut problems = Problems::default();
        let verified = match problems.note(course.exercise(id)) {
            Some(exercise) => prove(&course, &runner, &exercise, arguments.seeds, &mut problems)?,
            None => None,
        };
        match verified.filter(|_| problems.list().is_empty()) {
            Some(verified) => println!("{GREEN}✓{GREEN:#} {}: {}", plain(id), proved(verified, arguments.seeds)),
            None => found += list(id, &problems),
        }
    }
    let mut problems = course.assignment_problems();
    derived::editor_files(&course)?.iter().for_each(|change| problems.add(change.problem()));
    if !problems.list().is_empty() {
        found += list("the course", &problems);
    }
    if found > 0 {
        println!("Found {}.", count(found, "problem"));
    }
    Ok(if found == 0 { Exit::Done } else { Exit::Failed })
}

fn prove(
    course: &Course,
    runner: &Runner,
    exercise: &Exercise,
    seeds: u64,
    problems: &mut Problems,
) -> anyhow::Result<Option<Verified>> {
    let verified = gather(problems, grader_judge::verify(runner, exercise, seeds))?;
    let snapshots = gather(problems, derived::snapshots(course, runner, exercise))?;
    let starters = problems.note(derived::starters(course, exercise));
    snapshots.iter().chain(&starters).flatten().map(Change::problem).for_each(|problem| problems.add(problem));
    Ok(verified)
}

fn proved(Verified { checks, answers, right_solutions, mistakes }: Verified, seeds: u64) -> String {
    format!(
        "{}, {}, {} on {}, {}",
        count(checks, "check"),
        count(answers, "answer"),
        count(right_solutions, "right solution"),
        count(seeds as usize, "seed"),
        count(mistakes, "known mistake")
    )
}

/// Prints the problems, and says how many they are.
fn list(what: &str, problems: &Problems) -> usize {
    println!("{RED}✗{RED:#} {}\n", plain(what));
    for problem in problems.list() {
        println!("{RED}error:{RED:#} {}\n", plain(problem));
    }
    problems.list().len()
}
