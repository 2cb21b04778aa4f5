//! Pieces on squares, whether or not a game could put them there.

use std::fmt;

use cozy_chess::{
    BitBoard, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::piece::{Color, Piece, Role};
use super::square::{Square, rank_squares};

/// Everything that FEN records. It may be empty or illegal; a [`Board`](crate::Board) may not.
///
/// It parses from FEN and displays as FEN.
///
/// ```
/// use kifu_chess::{Color, Piece, Position, Role};
///
/// let mut position = Position::empty();
/// position.set("a1".parse()?, Some(Piece::new(Color::Black, Role::Rook)));
/// position.set("h8".parse()?, Some(Piece::new(Color::White, Role::Rook)));
/// assert_eq!(position.to_string(), "7R/8/8/8/8/8/8/r7 w - - 0 1");
/// assert!(position.diagram().starts_with("8 . . . . . . . R\n"));
/// assert!(position.validate().unwrap_err().message().contains("White has no king"));
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    colors: [BitBoard; 2],
    roles: [BitBoard; 6],
    /// The squares of the rooks that may castle, which serves Chess960 too. Back ranks only.
    pub(crate) castling: BitBoard,
    pub(crate) turn: Color,
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
}

pub(crate) const BACK_RANKS: BitBoard = BitBoard(0xff00_0000_0000_00ff);
pub(crate) const CORNERS: BitBoard = BitBoard(0x8100_0000_0000_0081);

impl Position {
    /// No pieces, and White to play move 1.
    pub const fn empty() -> Self {
        Self {
            colors: [BitBoard::EMPTY; 2],
            roles: [BitBoard::EMPTY; 6],
            castling: BitBoard::EMPTY,
            turn: Color::White,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// The position in which a game of chess starts.
    pub const fn initial() -> Self {
        Self {
            colors: [BitBoard(0xffff), BitBoard(0xffff << 48)],
            roles: [
                BitBoard(0x00ff_0000_0000_ff00),
                BitBoard(0x4200_0000_0000_0042),
                BitBoard(0x2400_0000_0000_0024),
                CORNERS,
                BitBoard(0x0800_0000_0000_0008),
                BitBoard(0x1000_0000_0000_0010),
            ],
            castling: CORNERS,
            ..Self::empty()
        }
    }

    /// The piece on a square.
    pub fn get(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL[usize::from(self.side(Color::Black).has(square.0))];
        let role = Role::ALL.into_iter().find(|&r| self.all(r).has(square.0))?;
        Some(Piece::new(color, role))
    }

    /// Puts a piece on a square, or empties it. Nothing else changes.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.clear(square.bit());
        if let Some(piece) = piece {
            self.toggle(square, piece);
        }
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Sets the side to move.
    pub fn set_turn(&mut self, color: Color) {
        self.turn = color;
    }

    /// The squares of the rooks that keep the right to castle.
    pub fn castling_rooks(&self) -> impl Iterator<Item = Square> + use<> {
        self.castling.into_iter().map(Square)
    }

    /// Sets which rooks may castle. Squares outside the first and last rank are ignored.
    pub fn set_castling_rooks(&mut self, rooks: impl IntoIterator<Item = Square>) {
        let squares = rooks.into_iter().map(Square::bit);
        self.castling = squares.fold(BitBoard::EMPTY, |all, one| all | one) & BACK_RANKS;
    }

    /// The square that a pawn has just stepped over, whether or not it can be taken there.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Sets the en passant square.
    pub fn set_en_passant(&mut self, square: Option<Square>) {
        self.en_passant = square;
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// Sets the halfmove clock.
    pub fn set_halfmove_clock(&mut self, plies: u32) {
        self.halfmove_clock = plies;
    }

    /// The number of the move to be played, from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Sets the move number. The 0 that many puzzle files have is taken as 1.
    pub fn set_fullmove_number(&mut self, number: u32) {
        self.fullmove_number = number.max(1);
    }

    /// The board as nine lines of text, from White's side, with FEN letters and coordinates.
    pub fn diagram(&self) -> String {
        let mut text = String::new();
        for rank in (0..8).rev() {
            text.push(char::from(b'1' + rank));
            for file in 0..8 {
                text.push(' ');
                text.push(self.get(Square::at(file, rank)).map_or('.', Piece::letter));
            }
            text.push('\n');
        }
        text + "  a b c d e f g h\n"
    }

    #[inline]
    pub(crate) fn clear(&mut self, squares: BitBoard) {
        self.colors = self.colors.map(|held| held - squares);
        self.roles = self.roles.map(|held| held - squares);
    }

    /// Puts a piece on an empty square, or lifts that very piece from it.
    #[inline]
    pub(crate) fn toggle(&mut self, square: Square, piece: Piece) {
        self.colors[piece.color() as usize] ^= square.bit();
        self.roles[piece.role() as usize] ^= square.bit();
    }

    #[inline]
    pub(crate) fn side(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    #[inline]
    pub(crate) fn all(&self, role: Role) -> BitBoard {
        self.roles[role as usize]
    }

    #[inline]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> BitBoard {
        self.side(color) & self.all(role)
    }

    #[inline]
    pub(crate) fn occupied(&self) -> BitBoard {
        self.colors[0] | self.colors[1]
    }

    #[inline]
    pub(crate) fn king(&self, color: Color) -> Option<Square> {
        self.pieces(color, Role::King).next_square().map(Square)
    }

    #[inline]
    pub(crate) fn castling_of(&self, color: Color) -> BitBoard {
        self.castling & rank_squares(color.rank(0))
    }

    /// The pieces of `by` that would attack a square if just `occupied` stood in their way.
    #[inline]
    pub(crate) fn attackers(&self, square: Square, by: Color, occupied: BitBoard) -> BitBoard {
        let queens = self.all(Role::Queen);
        self.side(by)
            & ((get_rook_moves(square.0, occupied) & (self.all(Role::Rook) | queens))
                | (get_bishop_moves(square.0, occupied) & (self.all(Role::Bishop) | queens))
                | (get_knight_moves(square.0) & self.all(Role::Knight))
                | (get_king_moves(square.0) & self.all(Role::King))
                | (get_pawn_attacks(square.0, (!by).cozy()) & self.all(Role::Pawn)))
    }

    /// The pieces that give check to a side's king.
    pub(crate) fn checkers(&self, color: Color) -> BitBoard {
        self.king(color).map_or(BitBoard::EMPTY, |king| {
            self.attackers(king, !color, self.occupied())
        })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
