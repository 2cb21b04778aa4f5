//! From one game's bytes to its events.
//!
//! [`Lexer`] is the grammar, with every way to recover from a fault. Nearly all games have no
//! fault, and the framer proves that while it looks for their end. For those, [`Shortcut`] gives
//! the same events without checking anything a second time.

mod ahead;
mod bracket;
mod recover;
mod shortcut;

pub(crate) use ahead::{
    Rootness, first_node_rootness, is_space, name_before_value, skip_blank, swallowed_game,
};
use memchr::memchr;
pub(crate) use recover::{Lexer, Token};
pub(crate) use shortcut::Shortcut;

/// Finds the first `]` that is not escaped, byte by byte.
fn find_close(text: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let close = from + memchr(b']', &text[from..])?;
        let backslashes = text[from..close]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count();
        if backslashes % 2 == 0 {
            return Some(close);
        }
        from = close + 1;
    }
}
