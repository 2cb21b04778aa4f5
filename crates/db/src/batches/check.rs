//! Which games can be trained on.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use kifu::{Color, GameBuf};
use kifu_go::{Replay, Size};

use crate::field::moves::MoveField;
use crate::field::moves::rows::MoveRows;
use crate::record::Record;

/// A selected game, after its main line has been played through.
#[derive(Debug)]
pub struct Checked {
    /// `None` if it has no Go board.
    pub(super) size: Option<Size>,
    /// `None` also if a move is illegal.
    pub(super) legal: Option<LegalGame>,
}

#[derive(Debug)]
pub(super) struct LegalGame {
    pub(super) game: GameBuf,
    pub(super) moves: u64,
    pub(super) winner: Option<Color>,
    /// `None` if no fields were asked for. The game's positions share them.
    pub(super) rows: Option<Arc<MoveRows>>,
}

impl Checked {
    pub(super) fn new(record: &Record<'_>, replay: &mut Replay, fields: &[MoveField]) -> Self {
        let line = replay.main_line(record.whole()).ok();
        let size = line.as_ref().map(|line| line.board().size());
        let moves = line.and_then(|mut line| {
            line.try_fold(0, |moves, step| {
                step.illegal().is_none().then_some(moves + 1)
            })
        });
        let legal = moves.map(|moves| LegalGame {
            game: record.game().to_buf(),
            moves,
            winner: record.header().and_then(|info| info.winner()),
            rows: (!fields.is_empty()).then(|| record.move_rows(fields).into()),
        });
        Self { size, legal }
    }
}

/// The size that most of these games have. Of two that are equally common, it is the first.
pub(super) fn commonest_size(games: &[Checked]) -> Size {
    let sizes = games.iter().filter_map(|game| game.size);
    let count = |size| sizes.clone().filter(|&other| other == size).count();
    let commonest = sizes.clone().min_by_key(|&size| Reverse(count(size)));
    commonest.unwrap_or(Size::STANDARD)
}

/// How many of the selected games gave no positions, and why. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeftOut {
    size: Size,
    games: u64,
    other_size: u64,
    illegal: u64,
    no_board: u64,
}

impl LeftOut {
    /// Games will be taken only if they have this size.
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            games: 0,
            other_size: 0,
            illegal: 0,
            no_board: 0,
        }
    }

    /// Gives the game, or else counts it.
    pub(super) fn admit(&mut self, game: Checked) -> Option<LegalGame> {
        self.games += 1;
        match game.size {
            None => self.no_board += 1,
            Some(size) if size != self.size => self.other_size += 1,
            Some(_) if game.legal.is_none() => self.illegal += 1,
            Some(_) => return game.legal,
        }
        None
    }

    /// The number of games that were left out.
    pub fn count(&self) -> u64 {
        self.other_size + self.illegal + self.no_board
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "left out {} of {} games", self.count(), self.games)?;
        let causes = [
            (
                self.other_size,
                &*format!("of another size than {}", self.size),
            ),
            (self.illegal, "with an illegal move"),
            (self.no_board, "with no Go board"),
        ];
        let mut separator = ':';
        for (count, cause) in causes.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, "{separator} {count} {cause}")?;
            separator = ',';
        }
        Ok(())
    }
}
