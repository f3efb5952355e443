//! Files as people save them, read through the public interface.

use grader_sheet::{Table, numeric_columns};
use tempfile::NamedTempFile;

fn saved(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn numbers(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<f64>>, String> {
    numeric_columns(saved(bytes).path(), &["trip_km".into(), "y".into()]).map_err(|error| error.problem.to_string())
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_same_numbers() {
    let clean = "trip_km,y\n1.5,2\n1.125,1234.5\n";
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = Ok(vec![vec![1.5, 1.125], vec![2.0, 1234.5]]);
    assert_eq!(numbers(utf16), expected);
    assert_eq!(numbers([b"Caf\xe9\n", clean.as_bytes()].concat()), expected);
    for text in [
        clean,
        "\u{feff}trip_km,y\r\n1.5,2\r\n1.125,1234.5",
        "trip_km,y\r1.5,2\r1.125,1234.5\r",
        "sep=;\nTrip KM;Y\n1,5;2\n1,125;1.234,5\n",
        "Rides, January\nBy car, van\n\ntrip_km;y\n;\n1,5;2\n\n1,125;1234,5\n;\n",
        "Rides,,\n,,\nnote, y ,TRIP_KM\n\"a;\nb\",2,\"1,5\"\nc,\"1234,5\",\"1,125\",,\n",
        "trip_km,y\n1.5,2\n1.125,\"1,234.5\"\n",
    ] {
        assert_eq!(numbers(text), expected, "{text:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_column() {
    for (text, message) in [
        ("", "the file is empty"),
        ("PK\x03\x04\0\0", "not text"),
        ("x,y\n1,2", r#"no column "trip_km"; the header on line 1 has "x", "y""#),
        ("trip_km,y,y\n1,2,3", r#"two columns are called "y""#),
        ("trip_km,y\r\n\r\n1,2\r\n3,NaN", r#"line 4, column "y": "NaN" is not"#),
        ("trip_km,y\r1,2\r3", r#"line 3 has nothing in column "y""#),
        ("trip_km,y\n1,5,2", "line 2 has 3 cells, but the header has 2"),
        ("trip_km;y\n1.250;2", r#"the mark in "1.250" could be"#),
        ("trip_km,y\n\"1,250\",2", r#"the mark in "1,250" could be"#),
        ("trip_km;y\n1.5;2\n1,5;2", "point on line 2 and a decimal comma on line 3"),
        ("trip_km,y,z\n1,2,\"a\n3,4,b\n", "line 2 opens a quote"),
        ("trip_km,y\n1,\x1b[2J", r#""\u{1b}[2J" is not"#),
    ] {
        let error = numbers(text).unwrap_err();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_point_is_decimal_in_ordinary_csv() {
    assert_eq!(numbers("trip_km,y\n1.250,2"), Ok(vec![vec![1.25], vec![2.0]]));
}

#[test]
fn a_table_keeps_its_cells_and_finds_columns_by_any_of_their_names() {
    let file = saved("Roster;;\n\nStudent ID;Name;Group\n007;\"Zed, Zo\" \n");
    for expected in [&["student_id"][..], &[]] {
        let table = Table::read(file.path(), expected).unwrap();
        assert_eq!(table.require(&["login", "student_id"]).unwrap(), 0);
        assert_eq!(table.column(&["email"]).unwrap(), None);
        assert_eq!(table.rows[0].cells, ["007", "Zed, Zo ", ""]);
        assert_eq!((table.rows[0].line, table.rows[0].get(1)), (4, "Zed, Zo"));
    }
}

#[test]
fn names_in_another_encoding_are_refused_rather_than_garbled() {
    let error = Table::read(saved(b"name\nZo\xe9\n").path(), &[]).unwrap_err();
    assert!(error.to_string().contains("CSV UTF-8"), "{error}");
}
