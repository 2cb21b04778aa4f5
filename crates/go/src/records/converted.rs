//! What a record of any format becomes.

use super::error::{Warning, Warnings};

/// The most bytes that [`convert`](fn@super::convert) takes, and that a record of OGS may have: 16 MiB.
/// A game needs about 5 KiB.
pub const MAX_LEN: usize = 16 << 20;

/// One record as SGF.
#[derive(Clone, Debug)]
pub struct Converted {
    sgf: String,
    warnings: Vec<Warning>,
}

impl Converted {
    pub(super) fn new(sgf: String, warnings: Warnings) -> Converted {
        let warnings = warnings.into_sorted();
        Converted { sgf, warnings }
    }

    /// The game in FF\[4\], declared as UTF-8.
    pub fn sgf(&self) -> &str {
        &self.sgf
    }

    /// What was left out or guessed, in the order of the lines.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
