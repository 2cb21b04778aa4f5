//! Writing a source again, with some of its spans replaced.

use std::io::{self, Write};
use std::ops::Range;

use crate::scan::source::utf16::Utf16;

/// Copies stored bytes, in which places are counted as [`kifu::Game::offset`] counts them.
pub(super) struct Splice<'a> {
    rest: &'a [u8],
    /// Where `rest` starts.
    offset: u64,
    utf16: Option<Utf16>,
    output: &'a mut dyn Write,
}

impl<'a> Splice<'a> {
    pub(super) fn new(
        stored: &'a [u8],
        offset: u64,
        utf16: Option<Utf16>,
        output: &'a mut dyn Write,
    ) -> Self {
        Self {
            rest: stored,
            offset,
            utf16,
            output,
        }
    }

    /// Takes a span that is after the last. In a source that is UTF-16, `new` must be UTF-8.
    pub(super) fn replace(&mut self, span: &Range<u64>, new: &[u8]) -> io::Result<()> {
        let (kept, old) = (self.take_until(span.start), self.take_until(span.end));
        self.output.write_all(kept)?;
        match self.utf16 {
            Some(utf16) => {
                (self.output).write_all(&utf16.encode(&String::from_utf8_lossy(new), old))
            }
            None => self.output.write_all(new),
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.output.write_all(self.rest)
    }

    fn take_until(&mut self, end: u64) -> &'a [u8] {
        let length = (end - std::mem::replace(&mut self.offset, end)) as usize;
        let length = (self.utf16).map_or(length, |it| it.stored_length(self.rest, length));
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }
}
