//! Typed values in a game's output, where they cross threads with no allocation and can
//! [wait on disk](crate::Scan::spill).

use serde::{Deserialize, Serialize};

/// Appends a value.
#[inline]
pub fn pack(value: &impl Serialize, output: &mut Vec<u8>) {
    postcard::to_io(value, output).expect("a Vec takes any write");
}

/// The values that were appended one after another. It ends early at any other bytes.
#[inline]
pub fn unpack<'a, T: Deserialize<'a>>(mut packed: &'a [u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let value;
        (value, packed) = postcard::take_from_bytes(packed).ok()?;
        Some(value)
    })
}
