//! Any text, read as an answer, a number, a choice and a spec. `fuzz/run` starts it.

#![no_main]

#[path = "../../crates/formula/tests/formula/robust.rs"]
mod robust;

libfuzzer_sys::fuzz_target!(|text: &str| robust::read_every_way(text));
