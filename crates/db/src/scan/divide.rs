//! Dividing a file among processes, which cannot confirm each other's guesses as they go.

use std::ops::{ControlFlow, Range};

use kifu::Mark;
use kifu_input::Entry;

use super::convert;
use super::frame::{Found, Framer, end_offset, go_on_if};
use super::parts::wanted;
use super::plain::{PlainFile, guess_at, leaves_state};

/// The most bytes before a range that are read to find a true game, and to learn its charset.
pub(super) const LEAD_IN: u64 = 1 << 20;

/// Finds the marks at which a file can be cut for [`Scan::section`](crate::Scan::section).
///
/// Any process can [`guess`](Self::guess) about any range. One then [confirms](Self::confirm) them all.
#[doc(hidden)]
#[derive(Debug)]
pub struct Divider {
    file: PlainFile,
    options: kifu::Options,
}

impl Divider {
    pub(super) fn new(entry: &Entry, options: kifu::Options) -> Option<Self> {
        // To open a pipe would be to use it up.
        entry.size()?;
        let file = kifu_input::Reader::new(&wanted()).read(entry, |stream| {
            ControlFlow::Break(stream.ok().and_then(|mut stream| {
                let mut taken = Vec::new();
                convert::identify(&mut stream, &mut taken).ok()?;
                taken
                    .is_empty()
                    .then(|| PlainFile::behind(&mut stream, entry, 0))?
            }))
        });
        let file = file.break_value()??;
        Some(Self { file, options })
    }

    /// The ends of the first game in the range and of the first game after it, as a reader finds
    /// them that starts a little before the range.
    pub fn guess(&self, range: Range<u64>) -> Option<[Mark; 2]> {
        let lead_in = LEAD_IN.min(range.end - range.start);
        let start = range.start.checked_sub(lead_in).map(guess_at);
        let first = self.advance(start, range.start)?;
        Some([first, self.advance(Some(first), range.end)?])
    }

    /// True marks, in order, given the guesses about ranges that follow each other from the start
    /// of the file, each with its range's end. Only the ranges of false guesses are read again.
    pub fn confirm(&self, guesses: &[(u64, Option<[Mark; 2]>)]) -> Vec<Mark> {
        let (mut marks, mut last) = (Vec::new(), self.advance(None, 0));
        for &(end, guess) in guesses {
            let Some(truly) = last else { break };
            last = match guess {
                Some([first, next]) if first.offset == truly.offset => {
                    Some(next.rebased(first, truly))
                }
                _ => self.advance(last, end),
            };
            marks.extend(last.filter(|mark| mark.offset > truly.offset));
        }
        marks
    }

    /// The first end of a game that lies past `offset`. A mark past it already is the answer.
    fn advance(&self, from: Option<Mark>, offset: u64) -> Option<Mark> {
        let mut mark = from.filter(|mark| mark.offset > offset);
        if mark.is_none() {
            let (file, mut framer) = (&self.file, Framer::new(self.options));
            let _ = framer.frame(&file.name, file.after(from), from, |found| {
                go_on_if(!leaves_state(&found))?;
                if let Found::Game(game) = found {
                    mark = (end_offset(&game) > offset).then(|| game.end());
                }
                go_on_if(mark.is_none())
            });
        }
        mark
    }
}
