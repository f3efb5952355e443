//! What the grader and a program say to each other. Both compile this file.
//!
//! A frame is its length in 8 bytes, then one value. The grader reads frames that a student's
//! code may have written, so decoding bounds depth and allocates only for bytes that are there.

use crate::Value;
use nalgebra::{DMatrix, DVector};

/// The size of a frame's length.
pub const HEADER: usize = 8;
const DEEPEST: usize = 32;

/// A program's frame is a tuple that starts with one of these.
pub mod tag {
    /// The host runs. From here on a death is the doing of the student's code.
    pub const STARTED: i64 = 0;
    /// It could not be loaded: the loader's message.
    pub const UNLOADABLE: i64 = 1;
    /// A call returned: the value, what was printed.
    pub const RETURNED: i64 = 2;
    /// A call panicked: (message, file, line, backtrace), what was printed.
    pub const PANICKED: i64 = 3;
    /// A call reached code that did not compile: the number of that gap, what was printed.
    pub const BROKEN: i64 = 4;
    /// It asks for the solution's value: the function's number, its arguments.
    pub const FORWARD: i64 = 5;
    /// It was loaded. Only now is it sent any argument, so a failure to load can reveal none.
    pub const LOADED: i64 = 6;
}

pub fn frame(value: &Value) -> Vec<u8> {
    let mut bytes = vec![0; HEADER];
    encode(value, &mut bytes);
    let length = (bytes.len() - HEADER) as u64;
    bytes[..HEADER].copy_from_slice(&length.to_le_bytes());
    bytes
}

fn encode(value: &Value, out: &mut Vec<u8>) {
    let mut head = |kind: u8, word: u64| {
        out.push(kind);
        out.extend_from_slice(&word.to_le_bytes());
    };
    match value {
        Value::Bool(truth) => head(0, u64::from(*truth)),
        Value::Int(n) => head(1, *n as u64),
        Value::Float(x) => head(2, x.to_bits()),
        Value::Text(text) => {
            head(3, text.len() as u64);
            out.extend_from_slice(text.as_bytes());
        }
        Value::Vector(vector) => {
            head(4, vector.len() as u64);
            encode_floats(vector.as_slice(), out);
        }
        Value::Matrix(matrix) => {
            head(5, matrix.nrows() as u64);
            out.extend_from_slice(&(matrix.ncols() as u64).to_le_bytes());
            encode_floats(matrix.as_slice(), out);
        }
        Value::List(items) | Value::Tuple(items) => {
            let is_list = matches!(value, Value::List(_));
            head(if is_list { 6 } else { 7 }, items.len() as u64);
            items.iter().for_each(|item| encode(item, out));
        }
        Value::Option(inner) => {
            head(8, u64::from(inner.is_some()));
            inner.iter().for_each(|item| encode(item, out));
        }
    }
}

fn encode_floats(floats: &[f64], out: &mut Vec<u8>) {
    for x in floats {
        out.extend_from_slice(&x.to_le_bytes());
    }
}

/// The value in a frame without its header.
pub fn decode(bytes: &[u8]) -> Option<Value> {
    let mut reader = Reader(bytes);
    reader.value(DEEPEST).filter(|_| reader.0.is_empty())
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        let kind = *self.0.split_off_first()?;
        let word = self.word()?;
        let count = word as usize;
        Some(match kind {
            0 => Value::Bool(word != 0),
            1 => Value::Int(word as i64),
            2 => Value::Float(f64::from_bits(word)),
            3 => Value::Text(str::from_utf8(self.0.split_off(..count)?).ok()?.into()),
            4 => Value::Vector(DVector::from_vec(self.floats(count)?)),
            5 => {
                let columns = self.word()? as usize;
                let entries = self.floats(count.checked_mul(columns)?)?;
                // An empty matrix costs no bytes, however long its other side claims to be.
                if entries.is_empty() && count.max(columns) > 1 << 20 {
                    return None;
                }
                Value::Matrix(DMatrix::from_vec(count, columns, entries))
            }
            6 => Value::List(self.values(count, depth)?),
            7 => Value::Tuple(self.values(count, depth)?),
            8 => Value::Option(self.values(count.min(1), depth)?.pop().map(Box::new)),
            _ => return None,
        })
    }

    fn values(&mut self, count: usize, depth: usize) -> Option<Vec<Value>> {
        (0..count).map(|_| self.value(depth)).collect()
    }

    fn word(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    fn floats(&mut self, count: usize) -> Option<Vec<f64>> {
        let (words, _) = self.0.split_off(..count.checked_mul(8)?)?.as_chunks();
        Some(words.iter().map(|word| f64::from_le_bytes(*word)).collect())
    }
}

/// The start and the end of the `length` bytes that were printed to `file`.
pub fn excerpt(file: &std::fs::File, length: u64) -> String {
    use std::os::unix::fs::FileExt;
    const END: u64 = 1024;
    let read = |start: u64, count: u64| {
        let mut bytes = vec![0; count as usize];
        let count = file.read_at(&mut bytes, start).unwrap_or(0);
        String::from_utf8_lossy(&bytes[..count]).into_owned()
    };
    match length {
        0 => String::new(),
        _ if length <= 2 * END => read(0, length),
        _ => {
            let (start, end) = (read(0, END), read(length - END, END));
            format!("{start}\n… {} bytes left out …\n{end}", length - 2 * END)
        }
    }
}
