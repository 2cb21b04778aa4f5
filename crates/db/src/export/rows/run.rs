//! What one game adds to one column of Parquet.

use serde::{Deserialize, Serialize, Serializer};

use crate::field::cell::Cell;
use crate::field::moves::rows::CellVisitor;
use crate::packed::pack;

/// Packed cells, each of which stands for so many rows.
#[derive(Serialize, Deserialize)]
pub(super) struct Run<'a> {
    pub(super) repeats: usize,
    #[serde(serialize_with = "in_one_piece")]
    pub(super) cells: &'a [u8],
}

/// Appends a run to a game's output for each column that it is shown.
pub(super) struct Packer<'a> {
    output: &'a mut Vec<u8>,
    cells: Vec<u8>,
}

impl<'a> Packer<'a> {
    pub(super) fn new(output: &'a mut Vec<u8>) -> Self {
        let cells = Vec::new();
        Self { output, cells }
    }

    fn end_run(&mut self, repeats: usize) {
        let cells = &self.cells;
        pack(&Run { repeats, cells }, self.output);
        self.cells.clear();
    }
}

impl CellVisitor for Packer<'_> {
    fn same(&mut self, cell: &Cell<'_>, count: usize) {
        cell.pack(&mut self.cells);
        self.end_run(count);
    }

    fn each<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>> + Clone) {
        cells.for_each(|cell| cell.pack(&mut self.cells));
        self.end_run(1);
    }
}

fn in_one_piece<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
