//! The rules of what must not be lost.

use std::fmt;
use std::path::Path;

use kifu::internal::Mark;
use kifu::{ErrorKind, Game, Options, Repair};
use kifu_output::Stamp;

/// What the new file holds of the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rewrite {
    /// Every byte but those of the games that were edited.
    Edited,
    /// The selected games, as [`encode::original`](crate::encode::original) writes them.
    Selected,
    /// Every game, written in the same way. Copies of a game may be left out.
    Copied,
    /// Every game, converted to UTF-8.
    Converted,
}

/// Why a file stays as it was. It displays as the cause, and then the way on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    cause: Cause,
    names_flags: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Loss(Repair),
    /// The game with this number would be parted from the text after it.
    Tail(u64),
    /// The game with this number would become a variation of an unclosed one.
    Joined(u64),
    Unread,
    NotSgf,
    Archive,
    HalfSurrogate,
    NothingSelected,
    GamesLeftOut,
    Changed,
}

/// Keeps the first cause not to replace one file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    rewrite: Rewrite,
    cause: Option<Cause>,
}

impl Guard {
    pub(crate) fn new(rewrite: Rewrite) -> Self {
        let cause = None;
        Self { rewrite, cause }
    }

    /// Takes a repair to a game that is written, or to the text between games.
    pub(crate) fn note(&mut self, repair: Repair) {
        let is_written = match repair.kind() {
            ErrorKind::TextOutsideGame => self.rewrite != Rewrite::Edited,
            _ if is_of_conversion(&repair) => self.rewrite == Rewrite::Converted,
            _ => true,
        };
        if repair.is_lossy() && is_written {
            self.refuse(Cause::Loss(repair));
        }
    }

    pub(crate) fn refuse(&mut self, cause: Cause) {
        self.cause.get_or_insert(cause);
    }

    /// Gives the answer, for a file that had this `stamp` before it was read.
    pub(crate) fn check(self, path: &Path, stamp: Option<Stamp>) -> Result<(), Refusal> {
        let changed = (Stamp::of(path) != stamp).then_some(Cause::Changed);
        changed
            .or(self.cause)
            .map(Refusal::from)
            .map_or(Ok(()), Err)
    }
}

/// What is lost if a game's document, which was `saved` so, takes its place. A document that `is_fixed`
/// has shortened its names, and may have quoted a damaged value as text.
pub(crate) fn losses_of_edit(game: &Game<'_>, saved: &[u8], is_fixed: bool) -> Vec<Repair> {
    let replacements = |bytes: &[u8]| {
        let sequences = bytes.windows(char::REPLACEMENT_CHARACTER.len_utf8());
        sequences.filter(|it| *it == "\u{fffd}".as_bytes()).count()
    };
    let has_replaced = is_fixed && replacements(saved) > replacements(game.bytes());
    if game.is_grammatical() && !has_replaced {
        return Vec::new();
    }
    let is_lost = |loss: &Repair| match loss.kind() {
        ErrorKind::TextOutsideGame => false,
        ErrorKind::LongName => is_fixed,
        ErrorKind::DamagedText => has_replaced,
        _ => !is_of_conversion(loss),
    };
    game.losses().filter(is_lost).collect()
}

/// Whether a game comes after an unclosed one, and once it is `saved` so would pass for a variation.
pub(crate) fn may_join_open_game(game: &Game<'_>, saved: &[u8]) -> bool {
    let starts_game = |bytes: &[u8]| {
        let file = [b"(;GM[1]PB[Ann];B[aa]", bytes].concat();
        Options::new().recover(true).games(&file).nth(1).is_some()
    };
    Mark::start_of(game).cuts > 0 && !starts_game(saved) && starts_game(game.bytes())
}

/// Whether a lossy repair does no harm as long as the game keeps its bytes.
pub(crate) fn is_of_conversion(repair: &Repair) -> bool {
    use ErrorKind::{DamagedText, GuessedCharset, LongName, UnknownCharset};
    matches!(
        repair.kind(),
        DamagedText | GuessedCharset | LongName | UnknownCharset
    )
}

impl Refusal {
    /// The same refusal, worded for a caller who is not using the command.
    #[must_use]
    pub fn without_flags(self) -> Self {
        let names_flags = false;
        Self {
            names_flags,
            ..self
        }
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        let names_flags = true;
        Self { cause, names_flags }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ELSEWHERE: &str = "write to another file";
        let [strict, charset, again] = match self.names_flags {
            true => ["--strict", "--charset", "run the command again"],
            false => [
                "strict reading",
                "the option `charset`",
                "load it again, or write to another file",
            ],
        };
        let cause = match self.cause {
            Cause::Loss(repair) => {
                let place = format_args!("{}:{}", repair.line(), repair.column());
                match repair.kind() {
                    ErrorKind::DoubtfulCut => write!(
                        f,
                        "the games around {place} may be one tree; use {strict} to read it so, once \
                         it has its last `)`"
                    ),
                    ErrorKind::UnescapedBracket => write!(
                        f,
                        "the properties after {place} would become part of a value; mend that place"
                    ),
                    ErrorKind::LongName => write!(
                        f,
                        "the name at {place} would lose its small letters; write it in capitals"
                    ),
                    ErrorKind::DamagedText => write!(
                        f,
                        "bytes of the value at {place} cannot be decoded, and would be replaced; \
                         if it is in another charset, name that with {charset}"
                    ),
                    ErrorKind::GuessedCharset | ErrorKind::UnknownCharset => write!(
                        f,
                        "the charset at {place} is a guess; name it with {charset}"
                    ),
                    _ => write!(f, "the text at {place} would be dropped; mend or remove it"),
                }?;
                return write!(f, ", or {ELSEWHERE}");
            }
            Cause::Tail(game) => {
                return write!(
                    f,
                    "the text after game {game} may be the rest of it; mend or remove that text, or \
                     {ELSEWHERE}"
                );
            }
            Cause::Joined(game) => {
                return write!(
                    f,
                    "game {game} could then be read as part of an earlier one that lacks its `)`; add \
                     that, or {ELSEWHERE}"
                );
            }
            Cause::NothingSelected => {
                return f.write_str("none of its games was selected; check the selection flags");
            }
            Cause::Changed => {
                return write!(f, "it has changed since it was read; {again}");
            }
            Cause::Unread => "not everything could be read",
            Cause::NotSgf => "it is not SGF",
            Cause::Archive => "it is an archive",
            Cause::HalfSurrogate => "some of its UTF-16 cannot be decoded, and would be replaced",
            Cause::GamesLeftOut => "its games that were not selected would be lost",
        };
        write!(f, "{cause}; {ELSEWHERE}")
    }
}

impl std::error::Error for Refusal {}
