//! The tables of `--replace`: reading them, and saying what came of them.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use kifu_db::edit::Table;

use crate::failure::Failure;
use crate::report::Report;
use kifu_db::internal::count;

const ROWS_SHOWN: usize = 20;

pub(super) struct TableFile {
    pub(super) path: PathBuf,
    pub(super) table: Arc<Table>,
}

impl TableFile {
    pub(super) fn read(path: &str) -> Result<Self, Failure> {
        let refuse = |cause: String| Failure::usage(format_args!("{path}: {cause}"));
        let mut bytes = Vec::new();
        let read = |file: File| file.take(Table::MAX_LEN as u64 + 1).read_to_end(&mut bytes);
        (File::open(path).and_then(read)).map_err(|error| refuse(error.to_string()))?;
        let table = Table::parse(&bytes).map_err(|error| refuse(error.to_string()))?;
        Ok(Self {
            path: path.into(),
            table: Arc::new(table),
        })
    }
}

/// Tells how many values were `replaced`, and which rows no value matched.
pub(super) fn conclude(tables: &[TableFile], replaced: u64, is_dry: bool, report: &Report) {
    for TableFile { path, table } in tables {
        let (path, rows) = (path.display(), table.unmatched());
        for (line, old) in rows.iter().take(ROWS_SHOWN) {
            report.say(format_args!("note: {path}:{line}: no value is '{old}'"));
        }
        if rows.len() > ROWS_SHOWN {
            let rows = count(rows.len() as u64, "row");
            report.say(format_args!("note: {path}: {rows} in all matched no value"));
        }
    }
    if !tables.is_empty() {
        let verb = if is_dry { "would replace" } else { "replaced" };
        report.say(format_args!("note: {verb} {}", count(replaced, "value")));
    }
}
