//! Where the bytes of one input come from.

use std::fmt;
use std::io::{self, Read};
use std::sync::Mutex;

use kifu::internal::Mark;
use kifu_input::{Entry, External};

use crate::scan::sync::lock;

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Entry(Entry),
    /// The games of a plain file that follow a mark and end by an offset.
    Section(Entry, Option<Mark>, u64),
    /// The same for the JSON of OGS.
    Lines(Entry, Mark, u64),
}

/// A caller's reader. Whoever opens it first gets its bytes.
pub(crate) struct OneReading<R>(pub(crate) Mutex<Option<R>>);

impl<R: Read + Send + 'static> External for OneReading<R> {
    fn open(&self, _: u64) -> io::Result<Box<dyn Read + Send>> {
        Ok(match lock(&self.0).take() {
            Some(reader) => Box::new(reader),
            None => Box::new(io::empty()),
        })
    }

    fn is_pipe(&self) -> bool {
        true
    }
}

impl<R> fmt::Debug for OneReading<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OneReading")
    }
}
