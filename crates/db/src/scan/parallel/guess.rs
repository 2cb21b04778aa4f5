//! Finding the games of a byte range, with no knowledge of the bytes before it.

use std::cell::Cell;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use kifu::GameBuf;
use kifu_input::internal::ReadWith;

use super::batch::Batch;
use crate::scan::divide::guess::{guess_at, leaves_state};
use crate::scan::read::sgf::SgfReader;
use crate::scan::read::sink::{Flow, Found, go_on_if};
use crate::scan::source::evidence::Reviewer;
use crate::scan::source::plain::PlainFile;

/// The first read past the end of a range, which holds the rest of two usual games.
const OVERLAP: u64 = 4 << 10;

/// A run of games, as a reader found them that [guessed](guess_at) its start.
pub(super) struct Guess {
    pub(super) batch: Batch,
    /// A copy of the last game, which outlives the batch.
    pub(super) last: GameBuf,
}

/// Fills `batch` with the games of a range, and with the first game after it. The next range has
/// that one too, which is how it is confirmed.
///
/// Only the games after the last error are kept. Gives `None` if the last game is far off.
pub(super) fn guess(
    file: &PlainFile,
    range: Range<u64>,
    reviewer: &Arc<Reviewer>,
    sgf_reader: &mut SgfReader,
    mut batch: Batch,
) -> Option<Guess> {
    let (start, length) = (guess_at(range.start), range.end - range.start);
    let (mut bytes, mut offset) = (file.after(Some(start)), range.start);
    // A game that was cut off here, or whose end was decided by this cut, is not a true one.
    let has_ended = Cell::new(false);
    let input = ReadWith(|buffer| {
        let wanted = match offset.checked_sub(range.end) {
            None => range.end - offset,
            Some(past) => past.max(OVERLAP).min(length - past),
        };
        let read = bytes.by_ref().take(wanted).read(buffer);
        has_ended.set(has_ended.get() || !matches!(read, Ok(1..)));
        read.inspect(|&read| offset += read as u64)
    });
    let mut last = None;
    let _ = sgf_reader.read(&file.name, input, Some(start), |found| {
        go_on_if(!has_ended.get() && !leaves_state(&found))?;
        let Found::Game(game) = found else {
            batch.clear();
            return Flow::Continue(());
        };
        batch.push_game(&file.name, game, reviewer);
        // Tiny games weigh many times their bytes.
        if game.offset() >= range.end || batch.weight() as u64 > 4 * length.max(OVERLAP) {
            last = Some(game.to_buf());
        }
        go_on_if(last.is_none())
    });
    last.map(|last| Guess { batch, last })
}
