//! The formula language, through its public interface.

mod answers;
mod numbers;
mod properties;
mod robust;
mod specs;

use grader_formula::{Error, Formula, Scope, Vocabulary};
use grader_value::Value;

/// Symbols with their values. Its one function, `core.pair`, returns its arguments.
struct Inputs(Vec<(String, Value)>);

impl Inputs {
    /// Each symbol is given by a formula over those before it.
    fn new(definitions: &[(&str, &str)]) -> Self {
        let mut inputs = Self(Vec::new());
        for (name, formula) in definitions {
            let value = inputs.spec(formula).unwrap();
            inputs.0.push((name.to_string(), value));
        }
        inputs
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            symbols: self.0.iter().map(|(name, _)| name.clone()).collect(),
            functions: vec!["core.pair".into()],
            ..Vocabulary::default()
        }
    }

    fn spec(&mut self, text: &str) -> Result<Value, Error> {
        Formula::parse(text, &self.vocabulary())?.eval(self)
    }
}

impl Scope for Inputs {
    fn symbol(&self, name: &str) -> Option<Value> {
        self.0.iter().find(|(symbol, _)| symbol == name).map(|(_, value)| value.clone())
    }

    fn call(&mut self, _: &str, arguments: Vec<Value>) -> Result<Value, String> {
        Ok(Value::Tuple(arguments))
    }
}

fn is_close(got: &Value, expected: &Value) -> bool {
    let (got, expected) = (got.numbers(), expected.numbers());
    let scale = expected.iter().fold(1.0, |scale, x| x.abs().max(scale));
    got.len() == expected.len() && got.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 1e-9 * scale)
}

/// Fails with every case that `fault` finds something wrong with.
fn each<T>(cases: impl IntoIterator<Item = T>, fault: impl FnMut(T) -> Option<String>) {
    let faults: Vec<String> = cases.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
