//! The limits for work that holds all of a node's values, or all of a game's rows, at once.

use std::error::Error;

use kifu::Game;
use kifu_go::internal::has_larger_node;

use crate::field::moves::rows::MoveRows;
use crate::numbers::grouped;

/// Each takes up to a few hundred bytes. A full board has 2,704 points.
const MOST_VALUES: usize = 4_000_000;
/// Every row repeats the game's fields, so a small game can have rows of any size.
const MOST_MIB_OF_ROWS: usize = 256;

/// Refuses a game with a node so large that holding it could use up the memory.
///
/// # Errors
///
/// A node has more than 4,000,000 values.
pub fn check_nodes(game: &Game<'_>) -> Result<(), Box<dyn Error + Send + Sync>> {
    if has_larger_node(game, MOST_VALUES) {
        let most = grouped(MOST_VALUES as u64);
        return Err(format!("a node has more than {most} values").into());
    }
    Ok(())
}

/// Refuses a game whose rows could use up the memory once each has its own cells.
///
/// # Errors
///
/// Their [weight](MoveRows::weight) is more than 256 MiB.
pub fn check_rows(rows: &MoveRows) -> Result<(), Box<dyn Error + Send + Sync>> {
    if rows.weight() > MOST_MIB_OF_ROWS << 20 {
        let moves = grouped(rows.len() as u64);
        let size = format!("the rows of its {moves} moves take more than {MOST_MIB_OF_ROWS} MiB");
        return Err(format!("{size}; ask for fewer or shorter fields").into());
    }
    Ok(())
}
