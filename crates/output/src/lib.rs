//! Output that is safe to write, for the `kifu` and `kifu-chess` commands. It knows no notation.
//!
//! | Going to | Use | So that |
//! |---|---|---|
//! | standard output or `-o FILE` | [`Output`] | each gets the care below, and errors name it |
//! | a file | [`OutputFile`] | a failure leaves an older file as it was |
//! | a file behind `>` or `>>` | [`Redirect`] | the command does not read its own results |
//! | a terminal | [`printable`], [`printable_lines`], [`say`] | text cannot steer it |
//! | CSV | [`append_csv_text`] | a spreadsheet does not run text as a formula |
//! | JSON | [`write_json`] | a value stays on one line, with no control characters |
//!
//! The `compress` feature writes gzip and zstd. With `signals`, which is for commands, Ctrl-C or a
//! hang-up removes the temporary files before it ends the process.

mod csv;
mod ending;
mod file;
mod json;
mod name;
mod output;
mod redirect;
mod replace;
mod terminal;

pub use csv::append_csv_text;
pub use ending::{format_extension, promises_compression, promises_packing};
pub use file::OutputFile;
pub use json::{json_line, write_json};
pub use name::{LONGEST_NAME, is_unfit_for_name, portable_name};
pub use output::{Output, cannot_write};
pub use redirect::Redirect;
pub use replace::stamp::Stamp;
pub use terminal::{printable, printable_lines, say};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
