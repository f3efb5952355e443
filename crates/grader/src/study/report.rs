//! A study's results, as words, as a table for the terminal and as JSON.

use super::data::Data;
use crate::terminal::plain;
use anstyle::Style;
use grader_core::study::{Findings, Score, Study};
use serde_json::{Value, json};

pub struct Report<'a> {
    pub data: &'a Data,
    pub study: Study,
    /// None if the rows were split as they stand.
    pub seed: Option<u64>,
    /// How many are for training, validation and the test.
    pub rows: [usize; 3],
    pub baseline: Score,
    pub findings: Findings,
}

/// One of the two tables, ready to show.
pub struct Section {
    pub title: &'static str,
    pub header: [&'static str; 4],
    pub rows: Vec<[String; 4]>,
    pub chosen: Option<usize>,
}

impl Report<'_> {
    /// What was studied, a sentence a line.
    pub fn introduction(&self) -> Vec<String> {
        let (data, [train, validation, test]) = (self.data, self.rows);
        let source = if data.simulated {
            "These rides are simulated, not real. For your own, run `grader study FILE`.".into()
        } else {
            format!("The data is {}.", data.source)
        };
        let order = (self.seed).map_or("in order".into(), |seed| format!("shuffled with seed {seed}"));
        vec![
            source,
            format!("Predicting {} from {}.", data.target, data.features.join(", ")),
            format!(
                "{} rows, {order}: {train} for training, {validation} for validation, {test} for the test.",
                data.y.len()
            ),
        ]
    }

    pub fn sections(&self) -> [Section; 2] {
        // Three digits of the labels' spread, and at least two decimals, in every row alike.
        let spread = self.findings.orders[0].train;
        let decimals = (2.0 - spread.log10().floor()).clamp(2.0, 8.0) as usize;
        let number = |error: f64| {
            if error < 1e9 && !(f64::MIN_POSITIVE..1e-6).contains(&spread) {
                format!("{error:.decimals$}")
            } else {
                format!("{error:.2e}")
            }
        };
        let row =
            |name: String, score: &Score| [name, score.terms.to_string(), number(score.train), number(score.held)];
        let Findings { orders, chosen_order, refit, ridge } = &self.findings;
        let Study { max_order, lambda } = self.study;
        let baseline = if self.data.are_rides() { "distance and pickup" } else { "linear" };
        [
            Section {
                title: "RMSE of each order, fitted to the training rows",
                header: ["Order", "Terms", "Train", "Validation"],
                rows: (orders.iter().enumerate().map(|(i, s)| row(i.to_string(), s))).collect(),
                chosen: Some(*chosen_order),
            },
            Section {
                title: "RMSE of the final models, fitted to the training and validation rows",
                header: ["Model", "Terms", "Train", "Test"],
                rows: vec![
                    row(format!("Baseline, {baseline}"), &self.baseline),
                    row(format!("Order {chosen_order}, refitted"), refit),
                    row(format!("Order {max_order} with ridge, λ = {lambda}"), ridge),
                ],
                chosen: None,
            },
        ]
    }

    /// What a reader should know before trusting the numbers.
    pub fn notes(&self) -> Vec<String> {
        let Findings { orders, chosen_order, .. } = &self.findings;
        let dependent = orders.iter().position(|score| score.rank < score.terms).map(|order| {
            format!(
                "From order {order} on, some terms are combinations of others, as happens when a \
                 feature has few values. Of the equally good fits, the shortest was scored."
            )
        });
        let edge = (*chosen_order == self.study.max_order)
            .then(|| "The highest order tried was chosen, so a higher --max-order may do better.".into());
        dependent.into_iter().chain(edge).collect()
    }

    pub fn table(&self) -> String {
        let bold = Style::new().bold();
        let mut lines: Vec<String> = self.introduction().iter().map(|line| plain(line)).collect();
        for section in self.sections() {
            let header = section.header.map(String::from);
            let rows = || [&header].into_iter().chain(&section.rows);
            let width = |j: usize| rows().map(|row| row[j].chars().count()).max().unwrap_or(0);
            let [w0, w1, w2, w3] = [0, 1, 2, 3].map(width);
            lines.push(format!("\n{bold}{}{bold:#}", section.title));
            for (place, [name, terms, train, held]) in rows().enumerate() {
                let line = format!("  {name:w0$}  {terms:>w1$}  {train:>w2$}  {held:>w3$}");
                lines.push(match section.chosen {
                    Some(chosen) if chosen + 1 == place => {
                        format!("{bold}{line}  ← chosen{bold:#}")
                    }
                    _ => line,
                });
            }
        }
        lines.extend(self.notes().iter().map(|note| format!("\n{}", textwrap::fill(note, 80))));
        lines.join("\n") + "\n"
    }

    pub fn json(&self) -> Value {
        let tested = |score: &Score| json!({ "train": score.train, "test": score.held });
        let order = |(order, score): (usize, &Score)| {
            json!({
                "order": order, "train": score.train, "validation": score.held,
                "terms": score.terms, "rank": score.rank,
            })
        };
        json!({
            "version": 1,
            "simulated": self.data.simulated,
            "rows": { "train": self.rows[0], "validation": self.rows[1], "test": self.rows[2] },
            "baseline": tested(&self.baseline),
            "orders": Vec::from_iter(self.findings.orders.iter().enumerate().map(order)),
            "chosen_order": self.findings.chosen_order,
            "refit": tested(&self.findings.refit),
            "ridge": tested(&self.findings.ridge),
        })
    }
}
