//! The limit for work that holds all of a node's values at once.

use std::error::Error;

use kifu::Game;
use kifu_go::internal::has_larger_node;

use crate::numbers::grouped;

/// Each takes up to a few hundred bytes. A full board has 2,704 points.
const MOST_VALUES: usize = 4_000_000;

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
