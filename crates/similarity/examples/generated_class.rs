//! Ranks a made-up class, for `benchmark/similarity.py`: `generated_class SIZE COPIES SEED [FOLDER]`.
//!
//! It prints JSON, and writes the files into FOLDER for other tools to rank.

#[path = "../tests/similarity/class.rs"]
mod class;

use class::{Class, STARTER};
use std::path::Path;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [size, copies, seed, folder @ ..] = &arguments[..] else {
        return Err("usage: generated_class SIZE COPIES SEED [FOLDER]".into());
    };
    let class = Class::generate(size.parse()?, copies.parse()?, seed.parse()?);
    if let Some(folder) = folder.first().map(Path::new) {
        std::fs::write(folder.join("starter.rs"), STARTER)?;
        for (place, student) in class.students.iter().enumerate() {
            std::fs::write(folder.join(format!("{place}.rs")), &student.source)?;
        }
    }
    let start = Instant::now();
    let top = grader_similarity::pairs(STARTER, &class.submissions(), 15);
    let seconds = start.elapsed().as_secs_f64();
    let copies: Vec<[usize; 2]> = class.copies.into_iter().map(Into::into).collect();
    let top: Vec<[usize; 2]> = top.iter().map(|pair| [pair.left, pair.right]).collect();
    println!(r#"{{"seconds": {seconds}, "copies": {copies:?}, "top": {top:?}}}"#);
    Ok(())
}
