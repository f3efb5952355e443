//! The inputs that cases are drawn from.

use super::{Placed, Planner};
use crate::problem::unknown;
use crate::spec::{Names, Text};
use std::path::PathBuf;

/// The functions that draw at random, which only inputs may call.
pub const DRAWS: [&str; 9] = ["size", "int", "real", "pick", "vector", "matrix", "ints", "permutation", "sample_rows"];
const GIVEN: &str = "given";
const FAIR: &str = "fair";

/// One named set of inputs.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Each symbol's formula, which may name those before it.
    pub symbols: Vec<(String, Placed)>,
    /// The domain. A case outside it is drawn again.
    pub given: Option<Placed>,
    /// A case without it is screened out.
    pub fair: Option<Placed>,
}

/// Where a named matrix comes from.
#[derive(Clone, Debug)]
pub enum Data {
    /// The spec's default.
    Formula(Placed),
    /// These columns of a CSV file.
    File(PathBuf, Vec<String>),
}

impl Planner<'_> {
    pub(super) fn data(&mut self) {
        for (name, data) in &self.exercise.spec.data {
            let default = self.formula(&data.default, &[], &[]).map(Data::Formula);
            let file = self.exercise.data_files.get(name).map(|file| Data::File(file.clone(), data.columns.clone()));
            self.plan.data.extend(file.or(default).map(|data| (name.clone(), data)));
        }
    }

    pub(super) fn inputs(&mut self) {
        let draws = DRAWS.map(String::from);
        for (name, table) in &self.exercise.spec.inputs {
            let mut entries: Vec<(&String, &Text)> = table.iter().filter(|(key, _)| is_symbol(key)).collect();
            entries.sort_by_key(|(_, text)| text.span().start);
            let mut inputs = Inputs::default();
            let mut symbols = Vec::new();
            for (symbol, text) in entries {
                let formula = self.formula(text, &symbols, &draws);
                inputs.symbols.extend(formula.map(|formula| (symbol.clone(), formula)));
                symbols.push(symbol.clone());
            }
            inputs.given = table.get(GIVEN).and_then(|text| self.formula(text, &symbols, &[]));
            inputs.fair = table.get(FAIR).and_then(|text| self.formula(text, &symbols, &[]));
            self.plan.inputs.insert(name.clone(), inputs);
        }
    }

    /// The symbols that all of these sets of inputs have.
    pub(super) fn symbols_of(&mut self, names: Option<&Names>) -> Option<Vec<String>> {
        let Some(Names(names)) = names else { return Some(Vec::new()) };
        let declared = &self.exercise.spec.inputs;
        if let Some(name) = names.get_ref().iter().find(|name| !declared.contains_key(*name)) {
            return self.refuse(names.span(), unknown("inputs", name, declared.keys()));
        }
        let tables: Vec<_> = names.get_ref().iter().map(|name| &declared[name]).collect();
        let shared = |symbol: &&String| is_symbol(symbol) && tables.iter().all(|table| table.contains_key(*symbol));
        Some(tables[0].keys().filter(shared).cloned().collect())
    }

    /// The one set of inputs that `with` names, if any.
    pub(super) fn single(&mut self, with: Option<&Names>) -> Option<Option<String>> {
        let Some(Names(names)) = with else { return Some(None) };
        self.require(names.get_ref().len() == 1, names.span(), "`with` takes one name")?;
        Some(names.get_ref().first().cloned())
    }
}

fn is_symbol(key: &str) -> bool {
    key != GIVEN && key != FAIR
}
