//! The edits that only a game of Go can take.

use std::ops::Range;

use kifu::Document;
use kifu_go::{Error, Turn};

use super::change::Changes;

/// Gives a warning for each property that could not be swapped.
pub(super) fn swap_colors(
    document: &mut Document,
    changes: &mut Changes,
) -> Result<Vec<String>, Error> {
    let revision = document.revision();
    let unswapped = kifu_go::swap_colors(document)?;
    if document.revision() != revision {
        changes.add(|| "swap the colours".to_owned());
    }
    Ok(unswapped.iter().map(ToString::to_string).collect())
}

pub(super) fn cut(
    document: &mut Document,
    moves: Range<u32>,
    changes: &mut Changes,
) -> Result<(), Error> {
    let revision = document.revision();
    kifu_go::cut(document, moves.clone())?;
    if document.revision() != revision {
        changes.add(|| match (moves.start, moves.end) {
            (0, to) => format!("end after move {to}"),
            (from, u32::MAX) => format!("start after move {from}"),
            (from, to) => format!("start after move {from}, and end after move {to}"),
        });
    }
    Ok(())
}

/// Gives a warning for each value that could not be turned, which is the same in each turn.
pub(super) fn turn(
    document: &mut Document,
    turns: &[Turn],
    changes: &mut Changes,
) -> Result<Vec<String>, Error> {
    let (mut is_changed, mut warnings) = (false, Vec::new());
    for turn in turns {
        let turned = turn.apply(document)?;
        is_changed |= turned.is_changed();
        if warnings.is_empty() {
            warnings.extend(turned.unturned().iter().map(ToString::to_string));
        }
    }
    if is_changed {
        changes.add(|| "turn the board".to_owned());
    }
    Ok(warnings)
}
