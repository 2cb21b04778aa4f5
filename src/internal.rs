//! What kifu's other crates need of this one, and its users do not. It may change in any release.

pub use crate::edit::bulk::{Taken, append, exchange_words, join_comments, rename};
pub use crate::edit::charset::mend_declaration;
pub use crate::edit::copy::copy_branch;
pub use crate::edit::revise::revise;
pub use crate::edit::save::{drop_surroundings, mark_unsure, pack, unpack};
pub use crate::edit::shape::insert_after;
pub use crate::lex::shortcut::MainLineVisitor;
pub use crate::lex::vector::block::ShortMove;
pub use crate::read::main_line::{count_and_visit_from, visit_main_line};
pub use crate::read::mark::{Mark, is_big_endian, rebased, resume, with_bytes};

/// Whether a character could steer a terminal, or break or reorder the line that it is shown in.
#[inline]
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
