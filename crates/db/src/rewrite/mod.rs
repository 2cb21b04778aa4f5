//! Whether a file may be replaced by what was read from it.
//!
//! Reading guesses where a game ends, what its charset is, and which text is no part of it. A wrong
//! guess costs one run, but written over its source it costs the file. So whatever replaces an input
//! asks here first: an [`Editor`](crate::edit::Editor) or a [`Collection`](crate::edit::Collection)
//! by itself, and any other scan through a [`RewrittenInput`].

pub(crate) mod guard;
mod input;

pub use guard::{Refusal, Rewrite};
pub use input::RewrittenInput;
