//! `grader export gradescope`: writes the autograder's zip.

use super::autograder::{Autograder, COURSE, SETTINGS, Settings, VERSION, data_path};
use super::results::Visibility;
use crate::terminal::{self, count, plain};
use crate::{Context, Exit};
use anyhow::Context as _;
use grader_course::{CONFIG, Course};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const EXAMPLES: &str = "\
Examples:
  grader export gradescope --assignment hw3 --out hw3.zip   with its weights and late policy
  grader export gradescope --exercise 3.3                   one exercise, as autograder.zip

The zip holds the solutions and the secret seed, so keep it from students.";

/// Write the zip to upload as a Gradescope autograder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The zip. If it replaces an earlier export, the hidden cases stay the same
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// Grade this exercise; may be repeated [default: all]
    #[arg(long = "exercise", value_name = "ID", conflicts_with = "assignment")]
    exercises: Vec<String>,
    /// Grade this assignment of course.toml, with its weights and late policy
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// When students see the verdicts of hidden checks. They never see the cases
    #[arg(long, value_name = "WHEN", default_value = "after-published")]
    show_hidden: Visibility,
    /// Have Gradescope build the grader from this checkout, as it must unless this is x86-64 Linux
    #[arg(long, value_name = "DIR")]
    grader_source: Option<PathBuf>,
}

/// Files, each by its path in the zip.
type Files = Vec<(String, PathBuf)>;

pub fn run(arguments: Args, context: &Context) -> anyhow::Result<Exit> {
    let Args { out, exercises, assignment, show_hidden: hidden, grader_source } = arguments;
    let course = context.course()?;
    let mut files = grader_source.map_or_else(this_program, |checkout| source_files(&checkout))?;
    let secret_seed = earlier_seed(&out)?.map_or_else(grader_class::new_seed, Ok)?;
    let autograder =
        Autograder::new(&course, Settings { version: VERSION, exercises, assignment, secret_seed, hidden })?;
    let runner = context.runner()?;
    let points = autograder.prove(&runner)?;
    files.extend(course_files(&course, &autograder)?);

    let rust = runner.rust_release();
    let texts = [
        ("setup.sh", include_str!("setup.sh").replace("@RUST@", rust)),
        ("run_autograder", include_str!("run_autograder").into()),
        (SETTINGS, serde_json::to_string_pretty(&autograder.settings)? + "\n"),
    ];
    write_zip(&out, &texts, &files).with_context(|| format!("cannot write {}", out.display()))?;
    terminal::print(&format!(
        "Wrote {} with {}. It holds the solutions, so keep it from students.\n\
         On Gradescope, set the autograder's points to {points}, and upload the zip under Configure Autograder.\n",
        plain(&out.to_string_lossy()),
        count(autograder.exercises.len(), "exercise"),
    ))?;
    Ok(Exit::Done)
}

/// The seed of the export that is about to be replaced. Any other file is left alone.
fn earlier_seed(out: &Path) -> anyhow::Result<Option<u64>> {
    let read = || -> anyhow::Result<Settings> {
        Ok(serde_json::from_reader(ZipArchive::new(File::open(out)?)?.by_name(SETTINGS)?)?)
    };
    let refusal = |_| anyhow::anyhow!("{} exists and is not an earlier export; choose another --out", out.display());
    out.exists().then(|| read().map(|settings| settings.secret_seed).map_err(refusal)).transpose()
}

/// This program, with its own C library, because the image's may be older than it needs.
fn this_program() -> anyhow::Result<Files> {
    anyhow::ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "this program cannot run on Gradescope, which is x86-64 Linux; name a checkout of the grader by --grader-source DIR"
    );
    let program = std::env::current_exe().context("cannot find the grader's own program")?;
    let libraries = grader_runner::libraries_of(&program, program.parent().unwrap_or(&program))?;
    let named = |path: PathBuf| (format!("program/{}", path.file_name().unwrap_or_default().display()), path);
    Ok(libraries.into_iter().map(named).chain([("program/grader".into(), program.clone())]).collect())
}

fn source_files(checkout: &Path) -> anyhow::Result<Files> {
    let is_checkout = checkout.join("crates/grader/Cargo.toml").is_file();
    anyhow::ensure!(is_checkout, "{} is not a checkout of the grader: it has no crates/grader", checkout.display());
    files_under(checkout, ["Cargo.toml", "Cargo.lock", "crates"].map(String::from), "checkout")
}

fn course_files(course: &Course, autograder: &Autograder) -> anyhow::Result<Files> {
    let solutions = autograder.exercises.iter().map(|exercise| format!("solutions/{}", exercise.id));
    let mut files = files_under(&course.root, solutions.chain([CONFIG.into()]), COURSE)?;
    let data = course.settings.data.values().map(|file| course.root.join(file));
    // A file that is not there is one that the chosen exercises do not read.
    files.extend((0..).map(data_path).zip(data).filter(|(_, file)| file.exists()));
    Ok(files)
}

fn files_under(root: &Path, parts: impl IntoIterator<Item = String>, folder: &str) -> anyhow::Result<Files> {
    let mut files = Files::new();
    for part in parts {
        let walk = WalkDir::new(root.join(part)).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != ".git") {
            let path = entry?.into_path();
            if path.is_file() {
                files.push((format!("{folder}/{}", path.strip_prefix(root)?.display()), path));
            }
        }
    }
    Ok(files)
}

/// By rename, so that a failure leaves the earlier export and its seed.
fn write_zip(out: &Path, texts: &[(&str, String)], files: &Files) -> anyhow::Result<()> {
    let out = std::path::absolute(out)?;
    let folder = out.parent().unwrap_or(&out);
    fs::create_dir_all(folder)?;
    let mut zip = ZipWriter::new(tempfile::NamedTempFile::new_in(folder)?);
    let options = SimpleFileOptions::default().unix_permissions(0o700).compression_level(Some(1));
    for (name, text) in texts {
        zip.start_file(name, options)?;
        zip.write_all(text.as_bytes())?;
    }
    for (name, path) in files {
        zip.start_file(name, options)?;
        io::copy(&mut File::open(path).with_context(|| format!("cannot read {}", path.display()))?, &mut zip)?;
    }
    zip.finish()?.persist(&out)?;
    Ok(())
}
