//! The rules: which moves are legal, and what they do.
//!
//! cozy-chess generates the squares that each piece reaches. Its own `Board` is not the state
//! here, because records hold what it cannot: a clock past 100, a null move in check, a
//! seventeenth piece.

pub(crate) mod piece;
pub(crate) mod position;
pub(crate) mod square;
mod validate;

use std::fmt;

use cozy_chess::{
    BitBoard, get_between_rays, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

use self::piece::{Color, Piece, Role};
use self::position::{BACK_RANKS, Position};
use self::square::Square;
use crate::error::{Error, ErrorKind};

/// A move that a [`Board`] found legal, or the null move.
///
/// It displays as UCI does for Chess960: `e2e4`, `e7e8q`, `0000`, and castling as `e1h1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Option<Motion>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Motion {
    pub(crate) role: Role,
    pub(crate) from: Square,
    /// In castling, the rook's square: in Chess960 the king's destination can be ambiguous.
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
    pub(crate) castles: bool,
}

impl Move {
    /// Passing the turn, as annotators do to show a threat. It is allowed even in check.
    pub const NULL: Self = Self(None);

    /// The piece that moves. In castling it is the king.
    pub fn role(self) -> Option<Role> {
        self.0.map(|motion| motion.role)
    }

    /// The square that the piece leaves.
    pub fn from(self) -> Option<Square> {
        self.0.map(|motion| motion.from)
    }

    /// The square that the piece goes to. In castling it is the square of the rook.
    pub fn to(self) -> Option<Square> {
        self.0.map(|motion| motion.to)
    }

    /// What a pawn becomes.
    pub fn promotion(self) -> Option<Role> {
        self.0?.promotion
    }

    /// Whether the move is castling.
    pub fn is_castling(self) -> bool {
        self.0.is_some_and(|motion| motion.castles)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(motion) = self.0 else {
            return f.write_str("0000");
        };
        write!(f, "{}{}", motion.from, motion.to)?;
        match motion.promotion {
            Some(role) => write!(f, "{}", role.letter().to_ascii_lowercase()),
            None => Ok(()),
        }
    }
}

/// A position in which moves can be played, by the rules of chess and Chess960.
///
/// It parses from FEN and displays as FEN.
///
/// ```
/// let mut board = kifu_chess::Board::initial();
/// for san in ["f3", "e5", "g4", "Qh4"] {
///     board.play_san(san.parse()?)?;
/// }
/// assert!(board.is_checkmate());
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Position);

impl Board {
    /// The board on which a game of chess starts.
    pub const fn initial() -> Self {
        Self(Position::initial())
    }

    /// A board with that position.
    ///
    /// # Errors
    ///
    /// Those of [`Position::validate`].
    pub fn new(position: Position) -> Result<Self, Error> {
        position.validate().map(|()| Self(position))
    }

    /// The pieces, rights and counters.
    pub fn position(&self) -> &Position {
        &self.0
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        !self.0.checkers(self.0.turn).is_empty()
    }

    /// Whether the side to move is in check and has no move.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_moves().next().is_none()
    }

    /// Whether the side to move is not in check and has no move.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_moves().next().is_none()
    }

    /// Every legal move, without the null move.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let targets = (!self.0.side(self.0.turn)).into_iter().map(Square);
        let rooks = self.0.castling_of(self.0.turn).into_iter().map(Square);
        targets
            .flat_map(|to| Role::ALL.map(|role| (role, to)))
            .flat_map(|(role, to)| self.legal_motions(role, to))
            .chain(rooks.filter_map(|rook| self.castle_with(rook).ok()))
            .map(|motion| Move(Some(motion)))
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] for a move from another board that is not legal on this one.
    pub fn play(&mut self, chosen: Move) -> Result<(), Error> {
        self.require_legal(chosen)?;
        self.apply(chosen);
        Ok(())
    }

    pub(crate) fn require_legal(&self, chosen: Move) -> Result<(), Error> {
        let legal = chosen.0.is_none_or(|motion| match motion.castles {
            true => self.castle_with(motion.to) == Ok(motion),
            false => (self.legal_motions(motion.role, motion.to)).any(|legal| legal == motion),
        });
        legal.then_some(()).ok_or_else(|| {
            let message = format!("{chosen} is illegal in {self}");
            Error::new(ErrorKind::IllegalMove, message)
        })
    }

    fn legal_motions(&self, role: Role, to: Square) -> impl Iterator<Item = Motion> + use<> {
        let origins = self.safe(role, self.origins(role, to), to);
        let promotions = match promotes(role, to) {
            true => &Role::PROMOTIONS[..],
            false => &[],
        };
        origins.into_iter().flat_map(move |from| {
            (0..promotions.len().max(1)).map(move |choice| Motion {
                role,
                from: Square(from),
                to,
                promotion: promotions.get(choice).copied(),
                castles: false,
            })
        })
    }

    /// The mover's pieces of a role that reach a square, whatever that does to their king.
    #[inline]
    pub(crate) fn origins(&self, role: Role, to: Square) -> BitBoard {
        let position = &self.0;
        // After a null move in check the other king is under attack, but it cannot be taken.
        if (position.side(position.turn) | position.all(Role::King)).has(to.0) {
            return BitBoard::EMPTY;
        }
        let occupied = position.occupied();
        position.pieces(position.turn, role)
            & match role {
                Role::Pawn => self.pawn_origins(to),
                Role::Knight => get_knight_moves(to.0),
                Role::Bishop => get_bishop_moves(to.0, occupied),
                Role::Rook => get_rook_moves(to.0, occupied),
                Role::Queen => get_bishop_moves(to.0, occupied) | get_rook_moves(to.0, occupied),
                Role::King => get_king_moves(to.0),
            }
    }

    #[inline]
    fn pawn_origins(&self, to: Square) -> BitBoard {
        let (turn, occupied) = (self.0.turn, self.0.occupied());
        if !self.victim(Role::Pawn, to).is_empty() {
            return get_pawn_attacks(to.0, (!turn).cozy());
        }
        let behind = |squares: BitBoard| match turn {
            Color::White => BitBoard(squares.0 >> 8),
            Color::Black => BitBoard(squares.0 << 8),
        };
        let one_step = behind(to.bit());
        match to.rank() == turn.rank(3) {
            true => one_step | behind(one_step - occupied),
            false => one_step,
        }
    }

    /// The square of the piece that a move takes, if it takes one.
    #[inline]
    pub(crate) fn victim(&self, role: Role, to: Square) -> BitBoard {
        if self.0.en_passant == Some(to) && role == Role::Pawn {
            return Square::at(to.file(), self.0.turn.rank(4)).bit();
        }
        to.bit() & self.0.side(!self.0.turn)
    }

    /// Those of `origins` from which the move does not leave the mover's king in check.
    #[inline]
    pub(crate) fn safe(&self, role: Role, origins: BitBoard, to: Square) -> BitBoard {
        let position = &self.0;
        let victim = self.victim(role, to);
        let king = (position.king(position.turn))
            .filter(|_| role != Role::King)
            .unwrap_or(to);
        let mut safe = origins;
        for from in origins {
            let occupied = (position.occupied() - from.bitboard() - victim) | to.bit();
            if !(position.attackers(king, !position.turn, occupied) - victim).is_empty() {
                safe -= from.bitboard();
            }
        }
        safe
    }

    /// Castling with the rook on a square, or why it is not allowed.
    pub(crate) fn castle_with(&self, rook: Square) -> Result<Motion, &'static str> {
        let (position, turn) = (&self.0, self.0.turn);
        let king = (position.king(turn))
            .filter(|_| position.castling_of(turn).has(rook.0))
            .ok_or(NO_CASTLING_RIGHT)?;
        let (king_to, rook_to) = castled_squares(king, rook);
        let path = |from: Square, to: Square| get_between_rays(from.0, to.0) | to.bit();
        let others = position.occupied() - king.bit() - rook.bit();
        if !others.is_disjoint(path(king, king_to) | path(rook, rook_to)) {
            return Err("a piece is in the way");
        }
        if self.is_check() {
            return Err("the king is in check");
        }
        let attacked = |square| !position.attackers(Square(square), !turn, others).is_empty();
        if path(king, king_to).into_iter().any(attacked) {
            return Err("the king would cross or reach an attacked square");
        }
        Ok(Motion {
            role: Role::King,
            from: king,
            to: rook,
            promotion: None,
            castles: true,
        })
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(crate) fn apply(&mut self, chosen: Move) {
        let turn = self.0.turn;
        let mut en_passant = None;
        let mut clock = self.0.halfmove_clock.saturating_add(1);
        if let Some(motion) = chosen.0 {
            let Motion { role, from, to, .. } = motion;
            let victim = self.victim(role, to);
            let position = &mut self.0;
            position.toggle(from, Piece::new(turn, role));
            if motion.castles {
                let (king_to, rook_to) = castled_squares(from, to);
                position.toggle(to, Piece::new(turn, Role::Rook));
                position.toggle(rook_to, Piece::new(turn, Role::Rook));
                position.toggle(king_to, Piece::new(turn, Role::King));
            } else {
                position.clear(victim);
                position.toggle(to, Piece::new(turn, motion.promotion.unwrap_or(role)));
            }
            position.castling -= from.bit() | to.bit();
            if role == Role::King {
                position.castling -= position.castling_of(turn);
            }
            if role == Role::Pawn || !victim.is_empty() {
                clock = 0;
            }
            if role == Role::Pawn && from.rank().abs_diff(to.rank()) == 2 {
                en_passant = Some(Square::at(from.file(), turn.rank(2)));
            }
        }
        let position = &mut self.0;
        position.en_passant = en_passant;
        position.halfmove_clock = clock;
        position.fullmove_number =
            (position.fullmove_number).saturating_add(u32::from(turn == Color::Black));
        position.turn = !turn;
    }
}

pub(crate) const NO_CASTLING_RIGHT: &str = "there is no right to castle on that side";

#[inline]
pub(crate) fn promotes(role: Role, to: Square) -> bool {
    role == Role::Pawn && BACK_RANKS.has(to.0)
}

/// Where castling leaves the king and the rook.
fn castled_squares(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    let rank = king.rank();
    (Square::at(king_file, rank), Square::at(rook_file, rank))
}
