//! One game's new bytes, and how they take the place of the old.

use std::io::{self, Write};
use std::ops::Range;

use kifu::{Charset, CharsetRule, Document, EditError, Game, Repair};

use super::change::Changes;
use super::edits::Edits;
use super::splice::Splice;
use crate::error::{AnyError, Error};
use crate::export::encode::original::needs_declaration;
use crate::record::Record;
use crate::rewrite::guard::{losses_of_edit, may_join_open_game};
use crate::scan::source::piece::Piece;

/// What came of editing a game.
#[derive(Debug, Default)]
pub(super) struct Edited {
    /// `None` if the game stays as it is.
    pub(super) patch: Option<Patch>,
    pub(super) warnings: Vec<String>,
    /// Why the game could not be edited.
    pub(super) error: Option<Error>,
}

#[derive(Debug)]
pub(super) struct Patch {
    pub(super) game: u64,
    /// The old bytes, as [`Game::offset`] counts.
    span: Range<u64>,
    pub(super) bytes: Vec<u8>,
    pub(super) changes: Vec<String>,
    /// How many values a table has replaced.
    pub(super) replaced: u64,
    /// What the new bytes lack of the old.
    pub(super) losses: Vec<Repair>,
    /// Whether the game before it must be closed, for this one to stay a game.
    pub(super) may_join_open_game: bool,
}

/// Where a game is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// Back between the same bytes of its source.
    Source,
    /// Among the games of other sources, where it must be whole and must name its charset.
    Collection,
}

impl Edited {
    pub(super) fn new(
        record: &Record<'_>,
        edits: &Edits,
        setting: Setting,
        lists_changes: bool,
    ) -> Self {
        Self::try_new(record.game(), edits, setting, lists_changes).unwrap_or_else(|error| Self {
            error: Some(Error::in_edit(record.source(), record.game(), error)),
            ..Self::default()
        })
    }

    fn try_new(
        game: &Game<'_>,
        edits: &Edits,
        setting: Setting,
        lists_changes: bool,
    ) -> Result<Self, AnyError> {
        if edits.is_empty() && game.is_grammatical() {
            return Ok(Self::default());
        }
        let (mut document, mut changes) = (game.edit()?, Changes::new(lists_changes));
        if setting == Setting::Collection {
            declare_own_charset(&mut document, game)?;
        }
        let warnings = edits.apply(&mut document, &mut changes)?;
        let mut patch = None;
        if changes.any || edits.is_empty() {
            let has_bom = setting == Setting::Source && game.charset_rule() == CharsetRule::Bom;
            if has_bom && document.charset() != Charset::UTF_8 {
                let cause = "the file's BOM would overrule another charset; left the game as it is";
                return Err(cause.into());
            }
            if !game.is_grammatical() {
                changes.add(|| repairs(game));
            }
            if document.charset() != game.charset() {
                changes.add(|| format!("convert to {}", document.charset().name()));
            }
            let bytes = document.save()?;
            patch = (bytes != game.bytes()).then(|| Patch {
                game: game.number(),
                span: game.offset()..game.offset() + game.bytes().len() as u64,
                may_join_open_game: may_join_open_game(game, &bytes),
                losses: losses_of_edit(game, &bytes, edits.fixes),
                bytes,
                changes: changes.texts.unwrap_or_default(),
                replaced: changes.replaced,
            });
        }
        Ok(Self {
            patch,
            warnings,
            error: None,
        })
    }
}

/// Gives a game's document the `CA` that it needs once it has left its source.
pub(crate) fn declare_own_charset(
    document: &mut Document,
    game: &Game<'_>,
) -> Result<(), EditError> {
    if needs_declaration(game) {
        document.set(document.root(), "CA", game.charset().name())?;
    }
    Ok(())
}

/// `repair unclosed-value, unclosed-game`.
fn repairs(game: &Game<'_>) -> String {
    let mut codes = Vec::new();
    for repair in game
        .repairs()
        .filter(|repair| repair.span().start >= game.offset())
    {
        if !codes.contains(&repair.code()) {
            codes.push(repair.code());
        }
    }
    format!("repair {}", codes.join(", "))
}

/// Writes a piece, with the patches of its games.
pub(super) fn splice(piece: &Piece, patches: &[Patch], output: &mut dyn Write) -> io::Result<()> {
    let mut splice = Splice::new(&piece.bytes, piece.offset, piece.utf16, output);
    for patch in patches {
        splice.replace(&patch.span, &patch.bytes)?;
    }
    splice.finish()
}
