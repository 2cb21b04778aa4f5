//! Repairs that could cost a game.

use kifu::{ErrorKind, Game, Repair};

/// The first repair that drops text from inside a game which may be another game, such as one in
/// UTF-16.
pub fn find_skipped_game(game: &Game<'_>) -> Option<Repair> {
    game.repairs().find(|repair| {
        let within = |offset: u64| offset.saturating_sub(game.offset()) as usize;
        let rest = &game.bytes()[within(repair.span().start)..];
        match repair.kind() {
            ErrorKind::UnexpectedText | ErrorKind::UnclosedValue => {
                let text = &game.bytes()[within(repair.span().start)..within(repair.span().end)];
                is_binary(text) || (text.contains(&b';') && text.contains(&b']'))
            }
            ErrorKind::TooManyRepairs => is_binary(rest),
            _ => false,
        }
    })
}

/// A run of NULs is only what a crash leaves, but one between other bytes is UTF-16 or packed data.
fn is_binary(text: &[u8]) -> bool {
    text.split(|&byte| byte == 0)
        .filter(|piece| !piece.is_empty())
        .nth(2)
        .is_some()
}
