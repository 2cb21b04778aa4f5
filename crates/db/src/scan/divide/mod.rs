//! Dividing one large file by byte ranges: among `processes`, or among the threads of `parallel`.
//!
//! A reader starts in the middle of a game, as if after damage, and finds the games of its range and
//! the first game after it. The next range has that game too. If both agree on where it starts and
//! ends, the rest of the next range is right. If not, the games are found again from the last true
//! one. So damage, and comments that hold SGF, can cost time but never change a result.

pub(super) mod guess;
pub(crate) mod processes;
