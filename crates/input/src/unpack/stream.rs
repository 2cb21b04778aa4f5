//! What is left when all layers are off.

use std::fmt;
use std::io::{self, BufRead, Read};

use crate::error::Fault;

/// The decompressed bytes of one file or member.
///
/// It is already buffered. Every byte before a fault is delivered before the error, and
/// [`Error::from_io`](crate::Error::from_io) finds the [`Error`](crate::Error) in that.
pub struct Stream<'a> {
    pub(super) name: &'a str,
    pub(super) input: &'a mut dyn BufRead,
    pub(super) is_verbatim: bool,
}

impl<'a> Stream<'a> {
    /// The path as given, with a `!` before each member: `games.zip!2015.tar!01/a.sgf`.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Whether these are the entry's own bytes, with no archive, compression or parts around them.
    pub fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }
}

#[cold]
fn named(error: io::Error, name: &str) -> io::Error {
    Fault::from(error).report(name).into()
}

impl Read for Stream<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        self.input
            .read(buf)
            .map_err(|error| named(error, self.name))
    }
}

impl BufRead for Stream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.input
            .fill_buf()
            .map_err(|error| named(error, self.name))
    }

    fn consume(&mut self, amount: usize) {
        self.input.consume(amount);
    }
}

impl fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
