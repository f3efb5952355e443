//! `grader study`: the tutorial's worked example, on taxi rides or on any table of numbers.

mod data;
mod page;
mod report;

use crate::{Context, Exit};
use anyhow::{Context as _, bail};
use data::Data;
use grader_core::study::Study;
use grader_core::{Monomials, Split};
use report::Report;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A fifth of the rows for the test and a quarter of the rest for validation: 60/20/20.
const TEST_PERCENT: usize = 20;
const VALIDATION_PERCENT: usize = 25;

const EXAMPLES: &str = "\
Examples:
  grader study                                   on simulated rides
  grader study rides.csv --html study.html       on your rides, with the validation curve
  grader study homes.csv --target price --features area,age --max-order 5";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Choose a polynomial's order on validation rows, as the tutorial does for taxi rides
    #[command(after_help = EXAMPLES)]
    Study(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// A CSV file with a header [default: simulated rides]
    file: Option<PathBuf>,
    /// The column to predict [default: duration]
    #[arg(long, value_name = "COLUMN", requires = "file")]
    target: Option<String>,
    /// The columns to predict it from [default: the four coordinates of a ride or, in a file
    /// without them, all the others]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', requires = "file")]
    features: Vec<String>,
    /// The highest order to try
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u8).range(..=30))]
    max_order: u8,
    /// The λ of the ridge fit
    #[arg(long, default_value_t = 0.01)]
    lambda: f64,
    /// Split the rows as they stand, without shuffling
    #[arg(long, conflicts_with = "seed")]
    in_order: bool,
    /// The seed of the shuffle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also write a page with the validation curve
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Command {
    pub fn run(self, _: &Context) -> anyhow::Result<Exit> {
        let Self::Study(args) = self;
        if let Some(path) = &args.html {
            check_page_name(path)?;
        }
        let data = match &args.file {
            Some(path) => Data::read(path, args.target.as_deref(), &args.features)?,
            None => Data::simulated(),
        };
        let report = args.study(&data).with_context(|| data.source.clone())?;

        if let Some(path) = &args.html {
            std::fs::write(path, page::render(&report)).with_context(|| format!("cannot write {}", path.display()))?;
            anstream::eprintln!("Wrote {}", path.display());
        }
        let text = if args.json {
            if data.simulated {
                anstream::eprintln!("note: no file was given, so these rides are simulated");
            }
            format!("{:#}\n", report.json())
        } else {
            report.table()
        };
        match anstream::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Exit::Done),
        }
    }
}

/// `grader study --html rides.csv` must not write a page over the rides.
fn check_page_name(path: &Path) -> anyhow::Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "html" && extension != "htm" {
        bail!("--html takes the page to write, whose name ends in .html, not {}", path.display());
    }
    Ok(())
}

impl Args {
    fn study<'a>(&self, data: &'a Data) -> anyhow::Result<Report<'a>> {
        let seed = (!self.in_order).then_some(self.seed);
        let split = match seed {
            Some(seed) => Split::shuffled(data.y.len(), TEST_PERCENT, VALIDATION_PERCENT, seed)?,
            None => Split::in_order(data.y.len(), TEST_PERCENT, VALIDATION_PERCENT)?,
        };
        let study = Study { max_order: self.max_order.into(), lambda: self.lambda };
        check_size(data, study.max_order, split.train.len())?;
        let x = data.variables(&split)?;
        Ok(Report {
            findings: study.run(&x, &data.y, &split)?,
            baseline: data.baseline(&x, &split)?,
            rows: [split.train.len(), split.validation.len(), split.test.len()],
            data,
            study,
            seed,
        })
    }
}

/// Refuses a polynomial that is too large for the grader or for the rows, and says what would do.
fn check_size(data: &Data, order: usize, training_rows: usize) -> anyhow::Result<()> {
    let (features, rows) = (data.features.len(), data.y.len());
    let terms = |order| Monomials::count(features, order);
    let fits = |&order: &usize| terms(order).is_some_and(|t| t <= training_rows.min(Monomials::LIMIT));
    let Some(highest) = (0..=order).rev().find(fits) else {
        bail!("too few rows: {rows} can't be split into training, validation and test rows");
    };
    let plural = if features == 1 { "" } else { "s" };
    let polynomial = format!("order {order} in {features} feature{plural}");
    match terms(order) {
        _ if highest == order => Ok(()),
        Some(terms) if terms <= Monomials::LIMIT => bail!(
            "too few rows: {polynomial} has {terms} terms, and only {training_rows} of the {rows} \
             rows are for training; add rows, or pass --max-order {highest}"
        ),
        terms => bail!(
            "too many features: {polynomial} has {} terms, and the limit is {}; name fewer with \
             --features, or pass --max-order {highest}",
            terms.map_or("countless".into(), |terms| terms.to_string()),
            Monomials::LIMIT
        ),
    }
}
