//! From a document to bytes that read back as that document.

use super::Document;
use super::encode::is_plain;
use super::error::{EditError, EditErrorKind};
use super::repair::is_odd_name;
use crate::charset::choose::Choice;
use crate::error::{Error, quote};
use crate::frame::gap::BOM;
use crate::read::game::{Game, GameBuf};
use crate::read::options::Options;

const RECOVER: Options = Options::new().recover(true);

impl Document {
    /// The game's bytes: those that were read, but for what has changed.
    ///
    /// They read back as this document. Where a reader would guess another charset from the text
    /// that is now there, they also get a `CA`, unless the charset was an unsure guess.
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NotOneGame`] if the edits have made a variation start as only a game may:
    /// with a root property such as `SZ`, or with game information and no move, below other game
    /// information. FF\[4\] forbids both, and recovery would cut the game in two there.
    pub fn save(&self) -> Result<Vec<u8>, EditError> {
        if self.revision == 0 {
            return Ok(self.store.input().to_vec());
        }
        let mut saved = self.bytes();
        if self.reads_back(&mut saved, RECOVER) || saved == self.store.input() {
            return Ok(saved);
        }
        // An edit is not to blame for what the input was like already.
        let input = first_game(self.store.input(), RECOVER);
        let needs_charset = input.is_none_or(|game| game.charset() != self.charset());
        let options = RECOVER.recover(!self.was_cut(input));
        let told = options.charset(self.charset());
        let is_unsure = self.is_unsure();
        if (needs_charset || is_unsure) && !self.has_new_text && self.reads_back(&mut saved, told) {
            return Ok(saved);
        }
        if is_unsure && !self.reads_back(&mut saved, options) {
            return Err(not_one_game(&saved, told));
        }
        self.save_for(options)
    }

    /// The game as it is now, for whatever takes a [`Game`]. Its charset is the document's, and
    /// is not guessed again.
    pub fn to_game(&self) -> GameBuf {
        let is_grammatical = !(self.has_odd_names && self.events().any(is_odd_name));
        GameBuf::of_whole(self.game_bytes(), self.choice, is_grammatical)
    }

    /// Bytes that read back with these options, with the least that it takes to settle the charset.
    fn save_for(&self, options: Options) -> Result<Vec<u8>, EditError> {
        let mut saved = self.bytes();
        if self.reads_back(&mut saved, options) {
            return Ok(saved);
        }
        if !is_plain(&self.game_bytes()) {
            let mut copy = self.clone();
            // Some short text is taken for UTF-8 whatever `CA` says.
            for remedy in [Self::declare, Self::declare_utf8, Self::add_bom] {
                remedy(&mut copy)?;
                saved = copy.bytes();
                if copy.reads_back(&mut saved, options) {
                    return Ok(saved);
                }
            }
        }
        Err(not_one_game(&saved, options))
    }

    /// With only a few characters beside some damaged bytes, `CA[UTF-8]` is not believed either.
    fn add_bom(&mut self) -> Result<(), EditError> {
        self.before.extend_from_slice(BOM);
        Ok(())
    }

    /// Whether a reader finds just this game in the saved bytes.
    fn reads_back(&self, saved: &mut Vec<u8>, options: Options) -> bool {
        let span = self.before.len() as u64..(saved.len() - self.after.len()) as u64;
        // A line end after the game spares the framer a pass to count its columns.
        saved.push(b'\n');
        let reads_back = first_game(saved, options).is_some_and(|game| {
            let is_whole = span == (game.offset()..game.offset() + game.bytes().len() as u64);
            is_whole && self.is_read_as(&game)
        });
        saved.pop();
        reads_back
    }

    fn is_read_as(&self, game: &Game<'_>) -> bool {
        // The games beside it may change a guess from little text.
        if self.has_new_text && game.choice().is_thin {
            return false;
        }
        (game.is_grammatical() && game.coding() == self.choice.coding)
            || game.events().flatten().eq(self.events())
    }

    /// Whether recovery cuts the input short, which it does to some games that strict reading takes.
    fn was_cut(&self, recovered: Option<Game<'_>>) -> bool {
        let strict = first_game(self.store.input(), Options::new());
        strict.zip(recovered).is_some_and(|(strict, recovered)| {
            strict.is_grammatical() && strict.bytes().len() > recovered.bytes().len()
        })
    }
}

/// Bytes from which [`unpack`] makes this game again, for serde and for Python's pickles. They need
/// no charset from outside, and may be a game that recovery would cut.
pub fn pack(document: &Document) -> Result<Vec<u8>, EditError> {
    let strict = |error| document.save_for(Options::new()).or(Err(error));
    document.save_for(RECOVER).or_else(strict)
}

/// Strict reading comes first, because it takes a game whole that recovery would cut.
pub fn unpack(sgf: &[u8]) -> Result<Document, Error> {
    Document::parse(sgf).or_else(|_| RECOVER.edit(sgf))
}

/// Drops what stands around the game, such as a BOM, for a place among other games.
pub fn drop_surroundings(document: &mut Document) {
    if !(document.before.is_empty() && document.after.is_empty()) {
        (document.before, document.after) = Default::default();
        document.revision += 1;
    }
}

/// Makes the charset that a document was told to read in an unsure guess, as it was before pickling.
pub fn mark_unsure(document: &mut Document) {
    document.choice = Choice::guessed(document.choice.coding, true);
}

fn first_game(input: &[u8], options: Options) -> Option<Game<'_>> {
    options.games(input).find_map(Result::ok)
}

/// The error for bytes in which a reader would end the game early.
#[cold]
fn not_one_game(saved: &[u8], options: Options) -> EditError {
    let cut = first_game(saved, options).map(|game| {
        let end = game.offset() as usize + game.bytes().len();
        let found = quote(saved[end..].trim_ascii(), game.charset());
        format!(
            "it would end in line {}: {found}",
            game.position(end as u64).line()
        )
    });
    EditError::new(EditErrorKind::NotOneGame, cut.unwrap_or_default())
}
