//! Starting to read in the middle of a file.

use kifu::ErrorKind;
use kifu::internal::Mark;

use crate::scan::item::Note;
use crate::scan::read::sink::Found;

/// Pretends that a game ends at `offset`.
///
/// A reader that resumes there skips the rest of a game as it would any damage, or takes its
/// variations for games. But once it has given a game that ends where a true one does, all that
/// follows is true too, except that numbers, lines and columns need [`Mark::rebased`].
pub(crate) fn guess_at(offset: u64) -> Mark {
    Mark {
        games: 1,
        offset,
        ..Mark::START
    }
}

/// Whether a reader that has found this may remember more than a mark holds. A strict one notes how
/// far the grammar failed.
pub(crate) fn leaves_state(found: &Found<'_>) -> bool {
    match found {
        Found::Game(game) => game.error().is_some(),
        Found::Note(Note::Error(error)) => error.code() == ErrorKind::GameTooLarge.code(),
        Found::Note(_) => false,
    }
}
