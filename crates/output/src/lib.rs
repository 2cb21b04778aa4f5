//! Output that is safe to write, for the `kifu` and `kifu-chess` commands. It knows no notation.
//!
//! | Going to | Use | So that |
//! |---|---|---|
//! | a file | [`OutputFile`] | a failure leaves an older file as it was |
//! | a terminal | [`printable`], [`printable_lines`] | text cannot steer it |
//! | CSV | [`append_csv_text`] | a spreadsheet does not run text as a formula |
//!
//! The `compress` feature writes gzip and zstd.

mod csv;
mod file;
mod terminal;

pub use csv::append_csv_text;
pub use file::OutputFile;
pub use terminal::{printable, printable_lines};
