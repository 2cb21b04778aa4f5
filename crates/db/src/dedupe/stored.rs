//! A record as it waits on disk.

use std::io;

use kifu::ErrorKind::{GuessedCharset, UnknownCharset};
use kifu::{Arena, Charset, Game, Options, Repair};
use serde::{Deserialize, Serialize};

use super::signature::{Key, Signature, key};
use crate::error::AnyError;
use crate::export::encode;
use crate::packed::pack;
use crate::record::Record;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Stored<'a> {
    pub(super) source: &'a str,
    pub(super) number: u64,
    pub(super) fingerprint: Key,
    /// The index of the [symmetry](Signature::orientation).
    pub(super) orientation: u8,
    /// A guess may rest on the games around it, so it is not made again. A repaired game needs none.
    charset: Option<&'a str>,
    /// Whether that guess is unsure. Only a run that merges finds out.
    pub(super) has_unsure_charset: bool,
    /// What is written if the record stays. It follows the other fields, to the entry's end.
    #[serde(skip)]
    pub(super) sgf: &'a [u8],
}

impl<'a> Stored<'a> {
    pub(super) fn write(
        record: &Record<'_>,
        signature: &Signature,
        merges: bool,
        arena: &mut Arena,
        output: &mut Vec<u8>,
    ) -> Result<(), AnyError> {
        let game = record.game();
        let is_guess = |loss: Repair| matches!(loss.kind(), GuessedCharset | UnknownCharset);
        let stored = Stored {
            source: record.source(),
            number: game.number(),
            fingerprint: key(signature.fingerprint),
            orientation: signature.orientation.index(),
            charset: game.is_grammatical().then(|| game.charset().name()),
            has_unsure_charset: merges && game.losses().any(is_guess),
            sgf: &[],
        };
        pack(&stored, output);
        Ok(encode::original(arena, record, output)?)
    }

    pub(super) fn read(entry: &'a [u8]) -> io::Result<Self> {
        let (stored, sgf) = postcard::take_from_bytes(entry).map_err(io::Error::other)?;
        Ok(Self { sgf, ..stored })
    }

    /// The game, if it reads back whole. Strict reading never cuts a tree, but only recovery takes
    /// the odd names that a repaired game may keep.
    pub(super) fn game(&self) -> Option<Game<'a>> {
        let options = Options::new().max_game_size(u64::MAX);
        let charset = self.charset.and_then(Charset::from_name);
        let options = charset.map_or(options, |charset| options.charset(charset));
        let is_whole = |game: &Game<'_>| {
            game.error().is_none() && game.bytes().len() == self.sgf.trim_ascii().len()
        };
        let read = |recovers| options.recover(recovers).games(self.sgf).next()?.ok();
        [false, true].into_iter().filter_map(read).find(is_whole)
    }
}
