//! Where the bytes of one input come from.

use std::fmt;
use std::io::Read;
use std::sync::{Arc, Mutex};

use kifu::internal::Mark;
use kifu_input::Entry;

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Entry(Entry),
    Reader(Arc<NamedReader<dyn Read + Send>>),
    /// The games of a plain file that follow a mark and end by an offset.
    Section(Entry, Option<Mark>, u64),
}

pub(crate) struct NamedReader<R: ?Sized> {
    pub(crate) name: String,
    pub(crate) reader: Mutex<R>,
}

impl<R: ?Sized> fmt::Debug for NamedReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
