//! The `assign` command.

use std::path::PathBuf;

use serde_json::json;

use super::console::{Failure, Source, print};
use crate::assign::{self, Assignment, Document};

/// Extracts and normalises lines such as: title = "Blue = Green"
///
/// Values are kept exactly as written, quotes included. If any line is malformed, every such line
/// is reported and nothing is printed.
#[derive(Debug, clap::Parser)]
#[command(name = "assign", version)]
pub(super) enum Arguments {
    /// Print each key and its raw value, with a tab between them
    Extract {
        /// The file to read, or - for standard input
        file: PathBuf,
        /// Print an array of {"key", "rawValue"}
        #[arg(long)]
        json: bool,
    },
    /// Print the lines as `key = value` with LF, keeping blank lines and the exact values
    #[command(alias = "normalise")]
    Normalize {
        /// The file to read, or - for standard input
        file: PathBuf,
    },
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let (Arguments::Extract { file, .. } | Arguments::Normalize { file }) = &arguments;
    let source = Source(file);
    let bytes = source.read()?;
    let text = crate::decode(&bytes).map_err(|error| source.reject(&error, ""))?;
    let document = assign::parse(&text).map_err(|errors| {
        for error in errors {
            source.reject(&error, &text);
        }
        Failure::BadInput
    })?;
    print(&match arguments {
        Arguments::Extract { json: true, .. } => as_json(&document),
        Arguments::Extract { json: false, .. } => as_columns(&document),
        Arguments::Normalize { .. } => document.to_string(),
    })
}

fn as_columns(document: &Document<'_>) -> String {
    let rows = document.assignments();
    rows.flat_map(|row| [row.key(), "\t", row.raw_value(), "\n"])
        .collect()
}

fn as_json(document: &Document<'_>) -> String {
    let object = |row: Assignment<'_>| json!({"key": row.key(), "rawValue": row.raw_value()});
    let objects = document.assignments().map(|row| object(row).to_string());
    format!("[{}]\n", objects.collect::<Vec<_>>().join(","))
}
