//! How much has been added to a game's moves.

use kifu::{Event, Game};

/// The nodes of all variations that have a comment which is not blank.
pub(super) fn comments(game: &Game<'_>) -> u64 {
    let (mut comments, mut is_comment, mut is_counted) = (0, false, false);
    game.events().flatten().for_each(|event| match event {
        Event::Node => is_counted = false,
        Event::Property(name) => is_comment = name == "C",
        Event::Value(value) if is_comment && !is_counted => {
            is_counted = !value.raw().trim_ascii().is_empty();
            comments += u64::from(is_counted);
        }
        _ => {}
    });
    comments
}

/// The branches besides each node's first. Every one of them adds a leaf to the tree.
pub(super) fn variations(game: &Game<'_>) -> u64 {
    let (mut leaves, mut is_in_node) = (0_u64, false);
    game.events().flatten().for_each(|event| match event {
        Event::Node => is_in_node = true,
        Event::EndVariation => leaves += u64::from(std::mem::take(&mut is_in_node)),
        _ => {}
    });
    leaves.saturating_sub(1)
}
