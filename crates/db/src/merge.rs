//! Merging the games of a scan into one tree, as `kifu merge` does.

use kifu::{Document, Game};
use kifu_go::{ErrorKind, Merger, Symmetry};

use crate::edit::patch::declare_own_charset;
use crate::error::{AnyError, Error};
use crate::limit::check_nodes;
use crate::scan::Scan;
use crate::scan::item::Item;

/// What came of [`Scan::merge`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Merged {
    /// The tree, unless no game could be read.
    pub tree: Option<Document>,
    /// How many games it is made of.
    pub games: u64,
    /// How many of those were turned to fit it.
    pub turned: u64,
    /// For each game of which a value could not be turned, a message that names its source.
    pub warnings: Vec<String>,
}

impl Scan {
    /// Makes one tree of the selected games, as a [`Merger`] does. `visit` is shown the scan's items, and
    /// an error for each game that is left out, such as one of another size.
    ///
    /// ```
    /// let sgf = "(;B[pd];W[dp])(;SZ[9];B[ee])(;B[pd];W[qp])";
    /// let mut codes = Vec::new();
    /// let merged = kifu_db::Scan::from_reader("memory", sgf.as_bytes()).merge(|item| {
    ///     if let kifu_db::Item::Error(error) = item {
    ///         codes.push(error.code());
    ///     }
    /// })?;
    /// assert_eq!(merged.tree.unwrap().to_string(), "(;B[pd](;W[dp])(;W[qp]))");
    /// assert_eq!(codes, ["other-size"]);
    /// # Ok::<(), kifu_go::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first game's charset is too unsure to take more text, or the tree is too large.
    pub fn merge(self, mut visit: impl FnMut(&Item<'_, ()>)) -> Result<Merged, kifu_go::Error> {
        let (mut merged, mut merger) = (Merged::default(), None);
        self.try_run(
            || (),
            |(), record, _| {
                check_nodes(record.game())?;
                Ok(record.whole().to_buf())
            },
            |item| {
                let (item, game) = item.take_value();
                let (Item::Game { source, .. }, Some(game)) = (&item, game) else {
                    visit(&item);
                    return Ok(());
                };
                let game = game.as_game();
                match merged.add(&mut merger, source, &game) {
                    Ok(()) => visit(&item),
                    Err(error) if error.kind() == ErrorKind::Edit => return Err(error),
                    Err(error) => {
                        visit(&Item::Error(Error::in_work(
                            source,
                            &game,
                            AnyError::from(error),
                        )));
                    }
                }
                Ok(())
            },
        )?;
        merged.tree = merger.map(Merger::finish).transpose()?;
        Ok(merged)
    }
}

impl Merged {
    fn add(
        &mut self,
        merger: &mut Option<Merger>,
        source: &str,
        game: &Game<'_>,
    ) -> Result<(), kifu_go::Error> {
        let (mut document, name) = (game.edit()?, name_in_comments(source));
        match merger {
            None => {
                declare_own_charset(&mut document, game)?;
                *merger = Some(Merger::new(document, name)?);
            }
            Some(merger) => {
                let turned = merger.add(document, name)?;
                self.turned += u64::from(turned.symmetry() != Symmetry::IDENTITY);
                let warning = |cause| format!("{source}: game {}: {cause}", game.number());
                self.warnings.extend(turned.unturned().first().map(warning));
            }
        }
        self.games += 1;
        Ok(())
    }
}

/// What a comment calls a source.
pub(crate) fn name_in_comments(source: &str) -> &str {
    if source == "-" { "stdin" } else { source }
}
