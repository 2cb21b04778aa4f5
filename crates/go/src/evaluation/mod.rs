//! Engines' evaluations, in one form whoever wrote them.

pub(crate) mod comments;
#[cfg(feature = "json")]
mod json;
mod node;
mod properties;
pub(crate) mod value;
mod walk;

use kifu::Color;

use self::value::{Evaluation, rounded};

/// What a game's file says of each position of its main line.
///
/// It reads what KataGo, Sabaki, Ogatak, Lizzie, LizzieYzy, q5Go and Fox write and, with the feature
/// `json`, KaTrain and CGOS. Of several evaluations of one position, it takes the one with the most
/// visits.
///
/// ```
/// use kifu_go::Evaluations;
///
/// let game = kifu::games(b"(;SBKV[50];B[pd]SBKV[42.5]SBKS[-1.5];W[dp])").next().unwrap()?;
/// let evaluations = Evaluations::read(&game)?;
/// assert_eq!(evaluations.after(1).winrate(), Some(0.425));
/// assert_eq!(evaluations.after(1).score(), Some(-1.5));
/// assert_eq!(evaluations.winrate_loss(1), Some(0.075));
/// assert_eq!(evaluations.winrate_loss(2), None);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evaluations {
    /// By the number of moves played. It ends with the last position that has an evaluation.
    positions: Vec<Evaluation>,
    moves: Vec<Played>,
}

/// A move of the main line.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Played {
    color: Color,
    /// Whether stones are set up before the next move, which then starts from another position.
    is_followed_by_setup: bool,
}

impl Evaluations {
    /// Whether no position has an evaluation.
    pub fn is_empty(&self) -> bool {
        self.positions.iter().all(Evaluation::is_empty)
    }

    /// The number of moves in the main line, as [`Counts::moves`](crate::Counts::moves) counts them.
    pub fn moves(&self) -> usize {
        self.moves.len()
    }

    /// The evaluation of the position after so many moves, from which the next is played. It is
    /// empty if the file has none.
    pub fn after(&self, moves: usize) -> Evaluation {
        self.positions.get(moves).copied().unwrap_or_default()
    }

    /// The evaluation of each position, from the start to the one after the last move.
    pub fn iter(&self) -> impl Iterator<Item = Evaluation> {
        (0..=self.moves()).map(|moves| self.after(moves))
    }

    /// Who played the move with this number, from 1.
    pub fn mover(&self, number: usize) -> Option<Color> {
        Some(self.moves.get(number.checked_sub(1)?)?.color)
    }

    /// How much the mover's chance fell by the move with this number, from 1. A rise is negative.
    pub fn winrate_loss(&self, number: usize) -> Option<f64> {
        let played = self.moves.get(number.checked_sub(1)?)?;
        let [before, after] = [number - 1, number].map(|moves| self.after(moves).winrate());
        let loss = match played.color {
            Color::Black => before? - after?,
            Color::White => after? - before?,
        };
        (!played.is_followed_by_setup).then(|| rounded(loss))
    }

    /// Takes an evaluation of the position after so many moves, unless that has a better one.
    fn offer(&mut self, moves: usize, evaluation: Evaluation) {
        if evaluation.is_empty() {
            return;
        }
        if self.positions.len() <= moves {
            self.positions.resize(moves + 1, Evaluation::default());
        }
        self.positions[moves] = self.positions[moves].or_better(evaluation);
    }

    fn play(&mut self, color: Color) {
        self.moves.push(Played {
            color,
            is_followed_by_setup: false,
        });
    }

    /// Stones are set up, so what was said of the latest position does not hold for the next move.
    fn set_up(&mut self) {
        self.positions.truncate(self.moves.len());
        if let Some(last) = self.moves.last_mut() {
            last.is_followed_by_setup = true;
        }
    }
}
