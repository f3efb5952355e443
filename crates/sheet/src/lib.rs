//! Reads CSV files as spreadsheets save them.
//!
//! A byte order mark, UTF-16, any line ending, commas, semicolons or tabs, title rows, blank rows
//! and the letter case of the header make no difference. [`Table`] gives the cells as text, and
//! [`numeric_columns`] gives columns of numbers, with decimal points or decimal commas.

mod error;
mod layout;
mod number;
mod numeric;
mod table;

pub use error::{Error, Problem};
pub use layout::same_name;
pub use number::number;
pub use numeric::{numeric_columns, numeric_columns_where};
pub use table::{Row, Table};
