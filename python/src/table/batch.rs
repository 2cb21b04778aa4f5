//! The rows that have been read, and have not been handed over yet.

use std::sync::Arc;

use arrow_array::ArrayRef;
use kifu_db::internal::Threads;
use kifu_db::{Cell, Field, MoveField, MoveRows, Scan, Stream, check_rows};

use super::column::Column;
use crate::memory::check_nodes;

/// The bytes of cells in a full batch: about 25,000 games of the default fields.
const FULL: usize = 4 << 20;

pub(super) trait Batch: Send {
    /// What the scan gives of each game, beside its output.
    type Value: Send;

    fn start(&self, scan: Scan) -> Stream<Self::Value>;

    /// Adds a game, unless its text is more than Arrow's 32-bit offsets can reach.
    #[must_use]
    fn push(&mut self, output: &[u8], value: Self::Value) -> bool;

    /// About the bytes of its cells.
    fn size(&self) -> usize;

    /// Leaves it empty.
    fn take(&mut self) -> Vec<ArrayRef>;

    fn is_empty(&self) -> bool {
        self.size() == 0
    }

    fn is_full(&self) -> bool {
        self.size() >= FULL
    }
}

/// A row for each game.
pub(super) struct Games {
    fields: Arc<[Field]>,
    columns: Vec<Column>,
    size: usize,
}

impl Games {
    pub(super) fn new(fields: Arc<[Field]>) -> Self {
        let column = |field: &Field| Column::new(field.field_type(), 0);
        Self {
            columns: fields.iter().map(column).collect(),
            fields,
            size: 0,
        }
    }
}

impl Batch for Games {
    type Value = ();

    fn start(&self, scan: Scan) -> Stream<()> {
        let fields = self.fields.clone();
        let has_fingerprint = fields.iter().any(is_fingerprint);
        scan.try_stream(
            || (),
            move |(), record, row| {
                if has_fingerprint {
                    check_nodes(record.game())?;
                }
                (fields.iter()).for_each(|field| record.field(field).pack(row));
                Ok(())
            },
        )
    }

    fn push(&mut self, row: &[u8], (): ()) -> bool {
        if i32::try_from(self.size + row.len()).is_err() {
            return false;
        }
        self.size += row.len();
        let cells = self.columns.iter_mut().zip(Cell::unpack(row));
        cells.for_each(|(column, cell)| column.push(&cell));
        true
    }

    fn size(&self) -> usize {
        self.size
    }

    fn take(&mut self) -> Vec<ArrayRef> {
        self.size = 0;
        self.columns.iter_mut().map(Column::finish).collect()
    }
}

/// A row for each move. Filling that much fresh memory takes as long as replaying the games, so the
/// columns are made at the end, each on a thread.
pub(super) struct Moves {
    fields: Arc<[MoveField]>,
    threads: Threads,
    games: Vec<MoveRows>,
    size: usize,
}

impl Moves {
    pub(super) fn new(fields: Arc<[MoveField]>, threads: Threads) -> Self {
        Self {
            fields,
            threads,
            games: Vec::new(),
            size: 0,
        }
    }
}

impl Batch for Moves {
    type Value = MoveRows;

    fn start(&self, scan: Scan) -> Stream<MoveRows> {
        let fields = self.fields.clone();
        let has_fingerprint = (fields.iter().filter_map(MoveField::of_game)).any(is_fingerprint);
        scan.try_stream(
            || (),
            move |(), record, _| {
                if has_fingerprint {
                    check_nodes(record.game())?;
                }
                let rows = record.move_rows(&fields);
                check_rows(&rows).map(|()| rows)
            },
        )
    }

    /// Rows that have been checked always fit.
    fn push(&mut self, _: &[u8], rows: MoveRows) -> bool {
        if !rows.is_empty() {
            self.size += rows.weight();
            self.games.push(rows);
        }
        true
    }

    fn size(&self) -> usize {
        self.size
    }

    fn take(&mut self) -> Vec<ArrayRef> {
        self.size = 0;
        let games = std::mem::take(&mut self.games);
        let rows = games.iter().map(MoveRows::len).sum();
        self.threads.map(self.fields.len(), |field| {
            let mut column = Column::new(self.fields[field].field_type(), rows);
            (games.iter()).for_each(|game| game.visit_column(field, &mut column));
            column.finish()
        })
    }
}

fn is_fingerprint(field: &Field) -> bool {
    field.name().eq_ignore_ascii_case("fingerprint")
}
