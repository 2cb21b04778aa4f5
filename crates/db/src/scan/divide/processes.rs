//! Dividing a file among processes, which cannot confirm each other's guesses as they go.

use std::io::Read;
use std::ops::{ControlFlow, Range};

use kifu::internal::Mark;
use kifu_input::{Entry, Stream};

use super::guess::{guess_at, leaves_state};
use crate::scan::Scan;
use crate::scan::read::identify::{Content, Start};
use crate::scan::read::ogs;
use crate::scan::read::sgf::{SgfReader, end_offset};
use crate::scan::read::sink::{Found, go_on_if};
use crate::scan::source::origin::Origin;
use crate::scan::source::parts::wanted;
use crate::scan::source::plain::is_plain;

/// The most bytes before a range that are read to find a true game, and to learn its charset.
const LEAD_IN: u64 = 1 << 20;

/// Finds the marks at which a file can be cut for [`section`].
///
/// Any process can [`guess`](Self::guess) about any range. One then [confirms](Self::confirm) them all.
#[derive(Debug)]
pub struct Divider {
    entry: Entry,
    options: kifu::Options,
    is_ogs: bool,
}

impl Divider {
    /// Gives `None` unless the scan's first input is an uncompressed file of SGF, or of records of
    /// OGS that end their lines.
    pub fn new(scan: &Scan) -> Option<Self> {
        let (entry, options) = (scan.0.inputs.first()?.clone(), scan.0.options);
        // To open a pipe would be to use it up.
        entry.size()?;
        // Only the start, since a zip that is not on disk would be copied whole.
        let start = entry.open(0).ok()?.take(LEAD_IN);
        let found = kifu_input::Reader::new(&wanted()).read_from(entry.name(), start, |stream| {
            ControlFlow::Break(stream.ok().and_then(|stream| divisible(stream, &entry)))
        });
        let is_ogs = found.break_value()?? == Content::Ogs;
        Some(Self {
            entry,
            options,
            is_ogs,
        })
    }

    /// Whether it is the JSON of OGS, which [`section`] must be told.
    pub fn is_ogs(&self) -> bool {
        self.is_ogs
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
            let bytes = self.entry.open(from.map_or(0, |from| from.offset)).ok()?;
            if self.is_ogs {
                let mut marks = ogs::marks(bytes, from.unwrap_or(Mark::START));
                return marks.find(|mark| mark.offset > offset);
            }
            let _ = SgfReader::new(self.options).read(self.entry.name(), bytes, from, |found| {
                go_on_if(!leaves_state(&found))?;
                if let Found::Game(game) = found {
                    mark = (end_offset(&game) > offset).then(|| Mark::end_of(&game));
                }
                go_on_if(mark.is_none())
            });
        }
        mark
    }
}

/// What an unread stream holds, if it can be divided.
fn divisible(mut stream: Stream<'_>, entry: &Entry) -> Option<Content> {
    let start = Start::of(&mut stream, entry);
    let is_divisible = match start.content {
        // In an array on one line, each guess would read to the end of the file for a mark.
        Content::Ogs if stream.is_verbatim() => {
            let mut marks = ogs::marks(start.taken.chain(stream), Mark::START);
            marks.next().is_some()
        }
        _ => start.is_unread_sgf() && is_plain(&mut stream),
    };
    is_divisible.then_some(start.content)
}

/// Reads only what lies between two of a [`Divider`]'s marks in the last input, and no other input.
pub fn section(mut scan: Scan, after: Option<Mark>, until: Option<Mark>, is_ogs: bool) -> Scan {
    let Some(entry) = scan.0.inputs.drain(..).next_back() else {
        return scan;
    };
    let end = until.map_or(u64::MAX, |mark| mark.offset);
    if is_ogs {
        scan.0.first = Some(Origin::Lines(entry, after.unwrap_or(Mark::START), end));
        return scan;
    }
    if let Some(Mark { offset, .. }) = after {
        let start = offset.checked_sub(LEAD_IN).map(guess_at);
        (scan.0.lead_in).push(Origin::Section(entry.clone(), start, offset));
    }
    scan.0.first = Some(Origin::Section(entry, after, end));
    scan
}

/// First reads these files for nothing but their evidence of charsets.
pub fn lead_in(mut scan: Scan, files: impl IntoIterator<Item = Entry>) -> Scan {
    scan.0.lead_in = files.into_iter().map(Origin::Entry).collect();
    scan
}
