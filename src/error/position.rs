//! Lines and columns. The lexers know only offsets; these are counted apart, in bulk.

use std::fmt;

use memchr::{memchr, memchr_iter, memrchr2};

use crate::charset::Charset;

/// A place in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Position {
    pub(crate) const START: Self = Self {
        offset: 0,
        line: 1,
        column: 1,
    };

    /// The number of bytes before this place.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The line, from 1. LF, CRLF and CR each end a line.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, from 1, in characters.
    ///
    /// Other games on the same line are counted as UTF-8, whatever their charset.
    pub fn column(&self) -> u64 {
        self.column
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("line {}, column {}", self.line, self.column))
    }
}

/// A position that moves through the input. How the input is cut into pieces makes no difference.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineCounter {
    position: Position,
    after_cr: bool,
}

impl LineCounter {
    pub(crate) const fn at(position: Position) -> Self {
        Self {
            position,
            after_cr: false,
        }
    }

    pub(crate) fn position(&self) -> Position {
        self.position
    }

    pub(crate) fn offset(&self) -> u64 {
        self.position.offset
    }

    pub(crate) fn is_after_cr(&self) -> bool {
        self.after_cr
    }

    /// Takes `len` bytes off the front of `unread`, and moves past them.
    pub(crate) fn advance(&mut self, unread: &mut &[u8], len: usize) {
        let (passed, rest) = unread.split_at(len);
        self.pass(passed, Charset::UTF_8);
        *unread = rest;
    }

    /// Moves past bytes that take no column, such as a BOM.
    pub(crate) fn pass_hidden(&mut self, len: usize) {
        self.position.offset += len as u64;
    }

    /// Moves past `len` bytes that are known to hold so many line ends, without counting columns.
    /// They must end in an LF, or stand before one.
    #[inline]
    pub(crate) fn pass_lines(&mut self, len: usize, line_ends: u64) {
        let Position { offset, line, .. } = self.position;
        *self = Self::at(Position {
            offset: offset + len as u64,
            line: line + line_ends,
            column: 1,
        });
    }

    pub(crate) fn pass(&mut self, bytes: &[u8], charset: Charset) {
        let Some(&last) = bytes.last() else { return };
        let mut last_line = bytes;
        if let Some(at) = memrchr2(b'\n', b'\r', bytes) {
            let ends_a_crlf = self.after_cr && bytes[0] == b'\n';
            self.position.line += count_line_ends(&bytes[..=at]) - u64::from(ends_a_crlf);
            self.position.column = 1;
            last_line = &bytes[at + 1..];
        }
        self.position.column += if charset == Charset::UTF_8 {
            count_characters(last_line)
        } else {
            charset.decode(last_line).chars().count() as u64
        };
        self.position.offset += bytes.len() as u64;
        self.after_cr = last == b'\r';
    }
}

fn count_line_ends(bytes: &[u8]) -> u64 {
    let line_feeds = memchr_iter(b'\n', bytes).count() as u64;
    let Some(first) = memchr(b'\r', bytes) else {
        return line_feeds;
    };
    let runs = (bytes[first..].chunks(RUN)).zip(bytes[first + 1..].chunks(RUN));
    let is_lone = |(&byte, &next): (&u8, &u8)| (byte == b'\r') & (next != b'\n');
    let lone_returns = runs.map(|(run, next)| count(run.iter().zip(next).map(is_lone)));
    line_feeds + lone_returns.sum::<u64>() + u64::from(bytes.ends_with(b"\r"))
}

fn count_characters(utf8: &[u8]) -> u64 {
    let in_run = |run: &[u8]| count(run.iter().map(|byte| byte & 0xC0 != 0x80));
    utf8.chunks(RUN).map(in_run).sum()
}

/// The count of so many bytes fits a `u8`, so the compiler can use a whole vector register per step.
const RUN: usize = 224;

#[inline]
fn count(run: impl Iterator<Item = bool>) -> u64 {
    run.fold(0u8, |sum, counts| sum + u8::from(counts)).into()
}
