//! `grader new`: a small exercise that verifies, for the instructor to rewrite.

use super::{derive, staff_course, write};
use crate::terminal::plain;
use crate::{Context, Exit};
use anstream::println;
use anyhow::ensure;
use grader_course::{CONFIG, Exercise, FORMAT_VERSION};
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  grader new 4.1 neighbours   adds exercise 4.1, whose files are neighbours.rs and neighbours.md

Outside a course, it starts one in the working directory.";

/// Each file's path and text, with `{id}`, `{name}` and `{title}` to fill in.
const SCAFFOLD: [(&str, &str); 4] = [
    ("grader-config/{id}.toml", include_str!("scaffold/spec.toml.in")),
    ("solutions/{id}/{name}.rs", include_str!("scaffold/solution.rs.in")),
    ("solutions/{id}/{name}.md", include_str!("scaffold/worksheet.md.in")),
    ("solutions/{id}/mistakes/not_divided.rs", include_str!("scaffold/mistake.rs.in")),
];

/// Add an exercise, ready to be rewritten
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Its id, such as 4.1
    id: String,
    /// The stem of the student's files, such as neighbours
    name: String,
}

pub fn run(Args { id, name }: Args, context: &Context) -> anyhow::Result<Exit> {
    ensure!(is_valid_id(&id), "`{id}` cannot be an id: use letters, digits, dots and hyphens, as in 4.1");
    ensure!(
        Exercise::is_valid_name(&name),
        "`{name}` cannot be a name: use lower-case letters, digits and underscores, and start with a letter"
    );
    let root = context.course_root()?.unwrap_or_else(|| ".".into());
    if !root.join(CONFIG).join("course.toml").exists() {
        start_course(&root, context)?;
    }
    let course = staff_course(context)?;
    for taken in [format!("{CONFIG}/{id}.toml"), format!("solutions/{id}"), format!("exercises/{id}")] {
        ensure!(!course.root.join(&taken).exists(), "{taken} exists already; choose another id");
    }
    if let Ok(other) = course.id_of(&name) {
        anyhow::bail!("exercise {other} is called `{name}` already, and a student's files are found by their name");
    }
    let title = name[..1].to_uppercase() + &name[1..].replace('_', " ");
    let fill = |text: &str| text.replace("{id}", &id).replace("{name}", &name).replace("{title}", &title);
    for (path, text) in SCAFFOLD {
        write(&course.root, &fill(path), fill(text))?;
        println!("wrote {}", fill(path));
    }
    let exit = derive::run(derive::Args { ids: vec![id.clone()], ..derive::Args::default() }, context)?;
    println!(
        "\nRewrite {CONFIG}/{id}.toml and the files in solutions/{id}/, the sample mistake too.\n\
         Then run `grader derive {id} --accept` and `grader verify {id}`."
    );
    Ok(exit)
}

fn is_valid_id(id: &str) -> bool {
    id != "course"
        && id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c))
}

fn start_course(root: &Path, context: &Context) -> anyhow::Result<()> {
    let runner = context.runner()?;
    let rust = runner.rust_release();
    let grader = env!("CARGO_PKG_VERSION");
    let settings =
        format!("version = {FORMAT_VERSION}\ntitle = \"Exercises\"\ngrader = \"{grader}\"\nrust = \"{rust}\"\n");
    write(root, &format!("{CONFIG}/course.toml"), settings)?;
    println!("started a course in {}", plain(&root.canonicalize()?.to_string_lossy()));
    Ok(())
}
