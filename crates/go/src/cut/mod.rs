//! Cuts a game to some of its moves, or a book into its problems.

pub(crate) mod branches;
mod start;
pub(crate) mod trunk;

use std::ops::{Bound, RangeBounds};

use kifu::{Document, EditError};

use self::branches::has_several_problems;
use self::start::Start;
use self::trunk::{children, keep_information, move_nodes, move_out_of_root};
use crate::board::size::Size;
use crate::error::Error;
use crate::info::header::Slot;
use crate::play::nodes::{header, main_line, move_of};
use crate::property::blank::is_blank;
use crate::turn::handicap::list_implied_stones;

/// Keeps these moves of the main line, and the variations that branch off among them. The range is
/// that of a slice: `40..60` starts from the position after move 40, and ends after move 60.
///
/// A position that it starts from becomes the root's setup, with `PL`, and with the comment and the
/// markup of its move. The handicap goes, and the comment tells of captures and of a ko, for which SGF
/// has no property. If a later comment has a digit, `MN` keeps the moves' numbers.
///
/// ```
/// let mut game = kifu::Document::parse("(;SZ[9];B[ee];W[cc]C[Now?];B[dc];W[cd])")?;
/// kifu_go::cut(&mut game, 2..3)?;
/// assert_eq!(game.to_string(), "(;SZ[9]AB[ee]AW[cc]PL[B]C[Now?];B[dc])");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The game is not Go, has an impossible size, or ends before the range starts, as it does if the
/// range is the wrong way round. Or it is a book, whose [`branches`](fn@crate::branches) must be cut
/// one by one. Nothing has changed then.
pub fn cut(document: &mut Document, moves: impl RangeBounds<u32>) -> Result<(), Error> {
    let size = header(document).go_board()?;
    let length = move_nodes(document).count().try_into().unwrap_or(u32::MAX);
    let (from, to) = ends(&moves);
    if (from, to) != (0, u32::MAX) && has_several_problems(document) {
        return Err(Error::BOOK);
    }
    if from > length.min(to) {
        return Err(Error::no_such_move(from, length.min(to)));
    }
    if from == 0 && to >= length {
        return Ok(());
    }
    if to == 0 {
        list_implied_stones(document, size, None)?;
    }
    if from > 0 || to == 0 {
        keep_size(document, size)?;
        move_out_of_root(document)?;
    }
    let start = (from > 0)
        .then(|| Start::after(document, from))
        .transpose()?;
    if to < length {
        end_after(document, to)?;
    }
    start.map_or(Ok(()), |start| start.make_root(document))
}

fn ends(moves: &impl RangeBounds<u32>) -> (u32, u32) {
    let from = match moves.start_bound() {
        Bound::Included(&from) => from,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let to = match moves.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&to) => to,
        Bound::Unbounded => u32::MAX,
    };
    (from, to)
}

/// The main line must go on after so many moves. The other children of its last node go too, or one
/// of them would become the main line.
fn end_after(document: &mut Document, moves: u32) -> Result<(), EditError> {
    let line = Vec::from_iter(main_line(document));
    let has_move = |at: &usize| move_of(document, line[*at]).is_some();
    let mut with_moves = (0..line.len()).filter(has_move);
    let length = match moves.checked_sub(1) {
        Some(before) => with_moves.nth(before as usize).map(|at| at + 1),
        None => with_moves.next(),
    };
    let (kept, dropped) = line.split_at(length.unwrap_or(line.len()));
    let last = kept[kept.len() - 1];
    let first_mover = dropped.first().and_then(|&id| move_of(document, id));
    if let Some((color, _)) = first_mover.filter(|_| moves == 0) {
        document.set(last, "PL", color)?;
    }
    keep_information(document, kept, dropped, last)?;
    for child in children(document, last)? {
        document.remove_node(child)?;
    }
    Ok(())
}

/// Gives the root the `SZ` that counts, if that stands in a later node, which may go.
fn keep_size(document: &mut Document, size: Size) -> Result<(), EditError> {
    let (root, stated) = (document.root(), header(document).value(Slot::Size));
    let is_stated = stated.is_some_and(|value| !is_blank(value));
    if is_stated && document.node(root)?.values("SZ").all(is_blank) {
        document.set(root, "SZ", size.to_sgf())?;
    }
    Ok(())
}
