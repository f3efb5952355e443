//! What must hold whatever is typed. The property tests and the fuzz target both call it.

use grader_formula::{Choices, Error, Formula, Scope, Vocabulary, literal, typed_number};
use grader_value::Value;

const SYMBOLS: [&str; 11] = ["X", "W", "y", "theta", "g", "x", "N", "lambda", "eta", "f", "a"];

struct Inputs;

impl Scope for Inputs {
    fn symbol(&self, name: &str) -> Option<Value> {
        let text = match name {
            "X" => "[[1.0, 6.0], [1.0, 1.0], [1.0, 4.0]]",
            "W" => "[[2.0, 0.0], [0.0, 3.0]]",
            "y" | "x" => "[4.0, 2.0, 5.0]",
            "theta" | "g" => "[-1.5, 0.0]",
            "N" => "3",
            _ => "0.5",
        };
        literal(text).ok()
    }

    fn call(&mut self, _: &str, arguments: Vec<Value>) -> Result<Value, String> {
        Ok(Value::Tuple(arguments))
    }
}

fn assert_is_placed(error: &Error, text: &str) {
    assert!(text.get(error.span.clone()).is_some(), "{error:?} is not within {text:?}");
    let shown = error.caret(text);
    assert_eq!(shown.matches(char::is_control).collect::<String>(), "\n", "{shown:?}");
}

/// Reads `text` as an answer, a number, a choice and a spec. Nothing may panic, an answer's value is
/// finite, and an error points into the text and is safe to print.
pub fn read_every_way(text: &str) {
    let vocabulary = Vocabulary {
        symbols: SYMBOLS.map(String::from).into(),
        functions: vec!["core.pair".into()],
        random: vec!["x".into()],
        spellings: vec![("∇f(θ)".into(), "g".into()), ("f(θ)".into(), "f".into())],
    };
    let number = typed_number(text).inspect(|typed| assert!(typed.matches(&typed.value()), "{text:?}"));
    let answer = Formula::parse_answer(text, &vocabulary).and_then(|formula| formula.eval(&mut Inputs));
    for outcome in [answer, number.map(|typed| typed.value())] {
        match outcome {
            Ok(value) => assert!(value.numbers().iter().all(|x| x.is_finite()), "{text:?}"),
            Err(error) => assert_is_placed(&error, text),
        }
    }
    // A spec is not evaluated: it is trusted with seconds of arithmetic.
    match Formula::parse(text, &vocabulary).map(|formula| formula.as_comparison()) {
        Ok(sides) => {
            assert!(sides.is_none_or(|(left, _, right)| text.contains(left.text()) && text.contains(right.text())))
        }
        Err(error) => assert_is_placed(&error, text),
    }
    let choices = Choices { names: ["l1", "train+validation", "0"].map(String::from).into(), spellings: Vec::new() };
    assert!(choices.chosen(text).is_none_or(|place| place < choices.names.len()));
    literal(text).err().inspect(|error| assert_is_placed(error, text));
}
