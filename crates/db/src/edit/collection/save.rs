//! From a collection to bytes that read back as its games, and to a file.

use std::io::{self, Write};
use std::path::Path;

use kifu::{Game, Options};
use kifu_output::{OutputFile, Stamp};

use super::Collection;
use super::arrange::{Arrangement, Repairing, Written, arrange, reads_as};
use super::error::SaveError;
use super::original::BOM;
use super::source::{SourceFile, hash};
use crate::edit::in_place::check_writable;
use crate::edit::splice::Splice;
use crate::rewrite::guard::{Cause, Guard};

impl Collection {
    /// The bytes that [`save`](Self::save) writes, before any compression.
    ///
    /// # Errors
    ///
    /// [`SaveError::Game`] and [`SaveError::Misread`].
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        Ok(self.write()?.0)
    }

    /// Writes a file, whole or not at all. A `.gz` or `.zst` is compressed.
    ///
    /// # Errors
    ///
    /// Any [`SaveError`]. The collection's own file is [not replaced](crate::rewrite) if it has changed
    /// since it was read, is an archive or no SGF, has a doubtful cut, or would lose text by a repair.
    /// Nor is it if a game would be parted from text that may be the rest of it.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let (bytes, mut guard) = self.write()?;
        if kifu_input::split_member(path).is_some() {
            return Err(SaveError::Refused(Cause::Archive.into()));
        }
        let Some(source) = self.source.as_mut().filter(|source| source.is_at(path)) else {
            return Ok(write_file(path, &bytes, None)?);
        };
        if source.hash.is_some() && source.hash != Some(hash(path)?) {
            guard.refuse(Cause::Changed);
        }
        guard
            .check(path, source.stamp)
            .map_err(SaveError::Refused)?;
        if source.is_saved || bytes != self.original.stored {
            check_writable(path)?;
            write_file(path, &bytes, source.stamp)?;
            *source = SourceFile {
                is_saved: true,
                ..SourceFile::new(path)
            };
        }
        Ok(())
    }

    /// Also gives the guard, which knows what the bytes lack of the original.
    fn write(&self) -> Result<(Vec<u8>, Guard), SaveError> {
        match self.write_repairing(Repairing::OpenEnds) {
            Err(SaveError::Misread { .. }) => self.write_repairing(Repairing::BesideAnyChange),
            written => written,
        }
    }

    fn write_repairing(&self, repairing: Repairing) -> Result<(Vec<u8>, Guard), SaveError> {
        let Arrangement {
            replacements,
            games,
            guard,
        } = arrange(self, repairing)?;
        let original = &self.original;
        let mut bytes = Vec::with_capacity(original.stored.len());
        let mut splice = Splice::new(&original.stored, 0, original.utf16, &mut bytes);
        for (span, new) in &replacements {
            splice.replace(&(span.start as u64..span.end as u64), new)?;
        }
        splice.finish()?;
        if !replacements.is_empty() {
            read_back(&bytes, &games, original.options)?;
        }
        Ok((bytes, guard))
    }
}

fn write_file(path: &Path, bytes: &[u8], replaces: Option<Stamp>) -> io::Result<()> {
    let mut file = OutputFile::create(path)?;
    replaces.inspect(|&stamp| file.replace_only(stamp));
    file.write_all(bytes)?;
    file.finish()
}

/// Fails unless a reader finds just these games.
fn read_back(bytes: &[u8], games: &[Written<'_>], options: Options) -> Result<(), SaveError> {
    // A game that has become UTF-8 says so, and is no longer of the charset that was told.
    let untold = Options::new().recover(options == options.recover(true));
    let is_told = options.given_charset().is_some();
    match first_misread(bytes, games, options) {
        Some(index) if !is_told || first_misread(bytes, games, untold).is_some() => {
            Err(SaveError::Misread { index })
        }
        _ => Ok(()),
    }
}

fn first_misread(bytes: &[u8], games: &[Written<'_>], options: Options) -> Option<usize> {
    let is_read_as = |game: &Written<'_>, read: &Game<'_>| {
        read.bytes().trim_ascii_end() == game.bytes.strip_prefix(BOM).unwrap_or(&game.bytes)
            && game.charset.is_none_or(|charset| reads_as(read, charset))
    };
    let mut reader = options.max_game_size(u64::MAX).game_reader(bytes);
    let mut found = 0;
    while let Some(read) = reader.next_game() {
        match (read, games.get(found)) {
            (Ok(read), Some(game)) if is_read_as(game, &read) => found += 1,
            (Ok(_), _) => return Some(found.min(games.len().saturating_sub(1))),
            // Text is all that is left once every game has been removed.
            (Err(_), _) => {}
        }
    }
    (found < games.len()).then_some(found)
}
