//! `grader study`, on simulated rides, on tables of numbers and on real rides.

use crate::fixture::{Run, read, run, write};
use serde_json::Value;
use std::path::Path;

/// 200 homes, whose price is a quadratic in area and age.
fn homes() -> String {
    let row = |i: u32| {
        let [area, age] = [37, 91].map(|step| f64::from((i * i + i) * step % 1009) / 100.0);
        format!("{area:.2},{age:.2},{:.4}\n", 50.0 + area * area - 2.0 * area * age)
    };
    format!("area,age,price\n{}", (0..200).map(row).collect::<String>())
}

/// Runs the study on a file that holds `table`.
fn study(table: impl AsRef<[u8]>, options: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("homes.csv"), table);
    run(folder.path(), &Vec::from_iter(["study", "homes.csv"].into_iter().chain(options.split_whitespace())))
}

/// Every number of `expected` is in the same place in `got`.
#[track_caller]
fn assert_agrees(got: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| assert_agrees(&got[key], field)),
        Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| assert_agrees(&got[at], item)),
        _ => assert!((got.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-6, "{got} is not {expected}"),
    }
}

#[test]
fn without_a_file_the_rides_are_simulated_and_it_says_so() {
    let anywhere = tempfile::tempdir().unwrap();
    run(anywhere.path(), &["study"]).exits(0).says("These rides are simulated").says("← chosen");
    let found = run(anywhere.path(), &["study", "--json"]).exits(0).says("are simulated").json();
    let chosen = found["chosen_order"].as_u64().unwrap();
    assert!(found["simulated"] == true && (3..9).contains(&chosen), "{found}");
    assert_eq!(found["orders"].as_array().unwrap().len(), 10);
    assert!(found["refit"]["test"].as_f64() < found["baseline"]["test"].as_f64(), "{found}");
}

#[test]
fn any_table_of_numbers_gets_the_order_that_made_it() {
    let found = study(homes(), "--target price --json").exits(0).json();
    assert_eq!(found["chosen_order"], 2);
    assert_eq!(found["rows"], serde_json::json!({ "train": 120, "validation": 40, "test": 40 }));
    assert!(found["refit"]["test"].as_f64() < Some(1e-9), "{found}");
    assert_eq!(study(homes(), "--target price --features area,age --json").json(), found);
    assert_ne!(study(homes(), "--target price --seed 1 --json").json(), found);
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_gives_the_clean_result() {
    let options = "--target price --json";
    let european = homes().replace(',', ";").replace('.', ",").to_uppercase().replace('\n', "\r\n;;\r\n");
    let utf16 = format!("\u{feff}{}", homes().replace(',', "\t"));
    let clean = study(homes(), options).exits(0).json();
    for saved in [
        format!("\u{feff}Homes sold;;\r\n\r\n{european}").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(study(saved, options).exits(0).json(), clean);
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    let few: String = homes().split_inclusive('\n').take(21).collect();
    let wide = homes().lines().map(|row| format!("{row},{}\n", row.replace('e', "e2"))).collect();
    for (table, options, message) in [
        (homes() + "1,old,3\n", "--target price", r#"line 202, column "age": "old" is not"#),
        (homes() + "1,,3\n", "--target price", r#"line 202 has nothing in column "age""#),
        (homes(), "--target cost", r#"no column "cost""#),
        (homes(), "", "pass --target and --features"),
        (homes(), "--target price --features price", "can't also be a feature"),
        (homes(), "--target price --features age,Age", r#""age" comes twice"#),
        (homes(), "--target price --lambda nan", "λ must be finite"),
        (few, "--target price", "too few rows: order 9 in 2 features has 55 terms"),
        ("area,age,price\n".into(), "--target price", "too few rows"),
        (wide, "--target price --max-order 20", "too many features"),
    ] {
        study(table, options).exits(2).says("homes.csv").says(message);
    }
}

#[test]
fn the_page_has_the_curve_and_shows_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("homes.csv"), homes().replace("price", "<i>price"));
    let arguments = |page| ["study", "homes.csv", "--target", "<i>price", "--html", page];
    run(folder.path(), &arguments("study.html")).exits(0);
    let page = read(folder.path().join("study.html"));
    assert!(page.contains("<svg") && page.contains("chosen: order 2"));
    assert!(page.contains("&lt;i&gt;price") && !page.contains("<i>"));

    run(folder.path(), &arguments("homes.csv")).exits(2).says("ends in .html");
    assert!(read(folder.path().join("homes.csv")).starts_with("area"));
}

#[test]
#[ignore = "needs GRADER_TEST_DATA"]
fn real_rides_give_the_errors_that_numpy_does() {
    let taxi = Path::new(&std::env::var_os("GRADER_TEST_DATA").expect("GRADER_TEST_DATA is set")).join("taxi");
    let found = run(&taxi, &["study", "rides.csv", "--in-order", "--json"]).exits(0).json();
    assert_agrees(&found, &serde_json::from_str(&read(taxi.join("study.json"))).unwrap());
}
