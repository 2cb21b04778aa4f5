//! What one game adds to one column of Parquet.

use serde::{Deserialize, Serialize, Serializer};

use crate::packed::pack;

/// Packed cells, each of which stands for so many rows.
#[derive(Serialize, Deserialize)]
pub(super) struct Run<'a> {
    pub(super) repeats: usize,
    #[serde(serialize_with = "in_one_piece")]
    pub(super) cells: &'a [u8],
}

/// Moves the packed `cells` to the end of `output`.
pub(super) fn pack_run(cells: &mut Vec<u8>, repeats: usize, output: &mut Vec<u8>) {
    pack(&Run { repeats, cells }, output);
    cells.clear();
}

fn in_one_piece<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
