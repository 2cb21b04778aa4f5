//! Why a position is illegal.

use cozy_chess::BitBoard;

use super::piece::{Color, Role};
use super::position::{BACK_RANKS, CORNERS, Position};
use super::square::Square;
use crate::error::{Error, ErrorKind};

/// How many of each piece a side starts with. Any more were once pawns.
const STARTING_COUNTS: [(Role, u32); 4] = [
    (Role::Knight, 2),
    (Role::Bishop, 2),
    (Role::Rook, 2),
    (Role::Queen, 1),
];

impl Position {
    /// Checks the kings, the material, checks, castling rights and the en passant square. It does
    /// not search for a game that leads to the position.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalPosition`], with every reason in its message.
    pub fn validate(&self) -> Result<(), Error> {
        let mut reasons = self.reasons_against_play();
        reasons.extend(self.reasons_against_history());
        verdict(&reasons)
    }

    /// As [`Position::validate`], but allowing what does not hinder play, such as a ninth pawn.
    pub(crate) fn validate_for_play(&self) -> Result<(), Error> {
        verdict(&self.reasons_against_play())
    }

    /// Drops castling rights and an en passant square that the pieces contradict. Puzzle
    /// collections write `KQkq` whatever the position.
    pub(crate) fn drop_impossible_rights(&mut self, chess960: bool) {
        let impossible = self.impossible_castling();
        self.castling -= impossible;
        // Rights that all fit the pieces may well be of a Chess960 game with no `Variant` tag.
        if !chess960 && !impossible.is_empty() {
            self.castling &= CORNERS;
            for color in Color::ALL {
                if self.king(color) != Some(Square::at(4, color.rank(0))) {
                    self.castling -= self.castling_of(color);
                }
            }
        }
        self.en_passant = self.en_passant.filter(|&s| self.was_stepped_over(s));
    }

    fn reasons_against_play(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        for color in Color::ALL {
            match self.pieces(color, Role::King).len() {
                0 => reasons.push(format!("{color} has no king")),
                1 => {}
                kings => reasons.push(format!("{color} has {kings} kings")),
            }
        }
        let (mover, waiter) = (self.turn, !self.turn);
        if reasons.is_empty() && !self.checkers(waiter).is_empty() {
            reasons.push(format!("{waiter} is in check with {mover} to move"));
        }
        for square in self.all(Role::Pawn) & BACK_RANKS {
            reasons.push(format!("a pawn stands on {square}"));
        }
        for square in self.impossible_castling() {
            reasons.push(format!(
                "the king and rook are not placed for castling with {square}"
            ));
        }
        if let Some(square) = self.en_passant.filter(|&s| !self.was_stepped_over(s)) {
            reasons.push(format!(
                "no pawn of {waiter} can just have passed the en passant square {square}"
            ));
        }
        reasons
    }

    fn reasons_against_history(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        for color in Color::ALL {
            let count = |role| self.pieces(color, role).len();
            let pawns = count(Role::Pawn);
            let extras = STARTING_COUNTS.map(|(role, start)| count(role).saturating_sub(start));
            if pawns > 8 {
                reasons.push(format!("{color} has {pawns} pawns"));
            } else if pawns + extras.iter().sum::<u32>() > 8 {
                reasons.push(format!(
                    "{color} has more promoted pieces than missing pawns"
                ));
            }
        }
        let checks = self.checkers(self.turn).len();
        if checks > 2 {
            reasons.push(format!("{} is in check from {checks} pieces", self.turn));
        }
        reasons
    }

    /// The castling rights that lack their rook or king, or share a wing with another.
    fn impossible_castling(&self) -> BitBoard {
        let mut impossible = self.castling;
        for color in Color::ALL {
            let Some(king) = self.king(color).filter(|k| k.rank() == color.rank(0)) else {
                continue;
            };
            let rooks = self.castling_of(color) & self.pieces(color, Role::Rook);
            let below = BitBoard(king.bit().0 - 1);
            for wing in [rooks & below, rooks - below] {
                if wing.len() == 1 {
                    impossible -= wing;
                }
            }
        }
        impossible
    }

    fn was_stepped_over(&self, square: Square) -> bool {
        let mover = !self.turn;
        let [from, over, to] = [1, 2, 3].map(|steps| Square::at(square.file(), mover.rank(steps)));
        square == over
            && self.occupied().is_disjoint(from.bit() | over.bit())
            && self.pieces(mover, Role::Pawn).has(to.0)
    }
}

fn verdict(reasons: &[String]) -> Result<(), Error> {
    if reasons.is_empty() {
        return Ok(());
    }
    let message = format!("the position is illegal: {}", reasons.join("; "));
    Err(Error::new(ErrorKind::IllegalPosition, message))
}
