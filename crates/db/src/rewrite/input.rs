//! An input that the results of a scan are to replace.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use kifu::{Options, Repair};
use kifu_output::Stamp;

use super::guard::{Cause, Guard, Refusal, Rewrite};
use crate::scan::Scan;
use crate::scan::item::{Given, Item};

/// Follows a scan, to tell at its end whether its results may replace one of its files.
///
/// ```
/// use kifu_db::rewrite::{Rewrite, RewrittenInput};
/// use kifu_db::Scan;
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("a.sgf");
/// std::fs::write(&path, "From: Ann\n(;B[pd])")?;
/// let (source, options) = (path.display().to_string(), kifu::Options::new().recover(true));
/// let mut input = RewrittenInput::new(&path, source, options, Rewrite::Copied);
/// Scan::new([&path]).run(|_, _| Ok(()), |item| Ok::<_, std::io::Error>(input.note(&item)))?;
/// let refusal = input.check().unwrap_err();
/// assert!(refusal.to_string().starts_with("the text at 1:1 would be dropped"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct RewrittenInput {
    path: PathBuf,
    source: String,
    stamp: Option<Stamp>,
    options: Options,
    rewrite: Rewrite,
    guard: Guard,
    has_selected_game: bool,
    /// How many of the file's games have come, from the first on and with none left out.
    games_in_a_row: u64,
}

impl RewrittenInput {
    /// Call it before the scan starts. The scan knows the file at `path` by the name `source`, and
    /// reads it with these `options`.
    pub fn new(path: &Path, source: String, options: Options, rewrite: Rewrite) -> Self {
        Self {
            path: path.to_owned(),
            source,
            stamp: Stamp::of(path),
            options,
            rewrite,
            guard: Guard::new(rewrite),
            has_selected_game: false,
            games_in_a_row: 0,
        }
    }

    /// Takes each item of the scan, whatever its source.
    pub fn note<T>(&mut self, item: &Item<'_, T>) {
        match item {
            Item::Game { source, number, .. } if *source == self.source => {
                self.has_selected_game = true;
                self.games_in_a_row += u64::from(*number == self.games_in_a_row + 1);
            }
            // The files before it may have changed a guess of its charset.
            Item::Repair { source, repair } if *source == self.source => self.guard.note(*repair),
            Item::Error(_) => self.guard.refuse(Cause::Unread),
            _ => {}
        }
    }

    /// Reads the file once more, since a scan says nothing of the games that it does not select, nor
    /// of the text before them. If it may be replaced, this gives the stamp that it must then still
    /// have.
    pub fn check(mut self) -> Result<Option<Stamp>, Refusal> {
        let games = self.read_again();
        if !self.has_selected_game && games > 0 {
            self.guard.refuse(Cause::NothingSelected);
        } else if self.games_in_a_row < games && self.rewrite != Rewrite::Selected {
            self.guard.refuse(Cause::GamesLeftOut);
        }
        self.guard.check(&self.path, self.stamp)?;
        Ok(self.stamp)
    }

    /// Gives the number of games.
    fn read_again(&mut self) -> u64 {
        let (guard, mut games) = (&mut self.guard, 0);
        let scan = Scan::new([&self.path]).options(self.options).pieces(true);
        let Ok(()) = scan.run_with_pieces(
            || (),
            |(), record, _| Ok(record.game().losses().collect::<Vec<Repair>>()),
            |given| {
                match given {
                    Given::Item(Item::Game { value: losses, .. }) => {
                        games += 1;
                        losses.into_iter().for_each(|loss| guard.note(loss));
                    }
                    Given::Item(Item::Repair { repair, .. }) => guard.note(repair),
                    Given::Item(Item::Converted { .. }) => guard.refuse(Cause::NotSgf),
                    Given::Item(Item::PassedOver(_)) => guard.refuse(Cause::Archive),
                    Given::Item(_) => guard.refuse(Cause::Unread),
                    Given::Piece(piece) if piece.source.member().is_some() => {
                        guard.refuse(Cause::Archive);
                    }
                    Given::Piece(piece) => {
                        if piece.utf16.is_some_and(|it| it.is_damaged(&piece.bytes)) {
                            guard.refuse(Cause::HalfSurrogate);
                        }
                    }
                }
                Ok::<_, Infallible>(())
            },
        );
        games
    }
}
