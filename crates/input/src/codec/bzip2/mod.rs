//! bzip2, decoded block by block so that threads can share one stream.
//!
//! ```text
//! stream = "BZh" level block* END_MARKER checksum padding
//! block  = BLOCK_MARKER checksum data
//! ```
//!
//! Blocks do not depend on each other, but they state no length and start at any bit. So `window`
//! searches for the 48-bit markers, and `block` decodes the bits from one to the next as a stream
//! of their own. A marker may also occur by chance inside a block. `streams` therefore follows the
//! blocks in order: one that wants more input is fed on past the false marker, and whatever was
//! decoded from there is dropped.
//!
//! One thread takes the same steps, and so gives the same bytes and the same errors.

mod block;
pub(super) mod streams;
mod window;
