//! A document to and from a string.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::Document;
use crate::charset::Charset;
use crate::charset::choose::Choice;
use crate::error::Error;
use crate::read::options::Options;

/// The game from its `(` to its `)`. A string is UTF-8, so a game with text in another charset is
/// converted, and its `CA` says so. For the file's own bytes, use [`Document::save`].
///
/// ```
/// let game = kifu::Document::parse(b"(;CA[Latin-1] PB[Jos\xE9])\n")?;
/// assert_eq!(game.to_string(), "(;CA[UTF-8] PB[José])");
/// # Ok::<(), kifu::Error>(())
/// ```
impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = Cow::Borrowed(self);
        if self.needs_utf8_declared() {
            let copy = shown.to_mut();
            // Even a guess may be read.
            copy.choice = Choice::declared(copy.choice.coding);
            // A game that is too large to convert is decoded as it is.
            _ = copy.declare_utf8();
        }
        f.pad(&shown.charset().decode(&shown.game_bytes()))
    }
}

/// As [`Document::parse`], but the text is known to be UTF-8, whatever its `CA` says.
///
/// ```
/// let game: kifu::Document = "(;CA[GBK]PB[古力])".parse()?;
/// assert_eq!(game.node(game.root())?.get("PB").unwrap().text(), "古力");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Document {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.is_ascii() {
            return Self::parse(text);
        }
        Options::new().charset(Charset::UTF_8).edit(text)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game_bytes();
        let text = self.charset().decode(&game);
        f.debug_tuple("Document").field(&text).finish()
    }
}
