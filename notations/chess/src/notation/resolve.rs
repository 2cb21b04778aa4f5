//! From SAN to a move on a board, and back.

use cozy_chess::BitBoard;

use super::san::{Form, Mark, NOT_GIVEN, San};
use crate::board::piece::{Color, Piece, Role};
use crate::board::square::{Square, file_squares, rank_squares};
use crate::board::{Board, Motion, Move, NO_CASTLING_RIGHT, promotes};
use crate::error::{Error, ErrorKind};

impl Board {
    /// The move that `san` means here. Wrong or missing capture and check marks are forgiven.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] or [`ErrorKind::AmbiguousMove`], with the reason.
    #[inline]
    pub fn resolve(&self, san: San) -> Result<Move, Error> {
        match san.form {
            Form::Normal => self.resolve_normal(san),
            Form::CastleShort => self.resolve_castling(san, true),
            Form::CastleLong => self.resolve_castling(san, false),
            Form::Null => Ok(Move::NULL),
            Form::Drop => Err(self.illegal(san, "pieces cannot be dropped in chess")),
        }
    }

    /// Plays the move that `san` means, and gives it.
    ///
    /// # Errors
    ///
    /// Those of [`Board::resolve`]. The board is then unchanged.
    #[inline]
    pub fn play_san(&mut self, san: San) -> Result<Move, Error> {
        let chosen = self.resolve(san)?;
        self.apply(chosen);
        Ok(chosen)
    }

    /// A move in the SAN of PGN's export format: the shortest origin, and the right marks.
    ///
    /// # Errors
    ///
    /// Those of [`Board::play`].
    pub fn san(&self, chosen: Move) -> Result<San, Error> {
        self.require_legal(chosen)?;
        Ok(self.notate(chosen))
    }

    /// As [`Board::san`], for a move that is known to be legal.
    pub(crate) fn notate(&self, chosen: Move) -> San {
        let mut san = match chosen.0 {
            None => return San::bare(Form::Null),
            Some(motion) if !motion.castles => self.notate_normal(motion),
            Some(motion) if motion.to > motion.from => San::bare(Form::CastleShort),
            Some(_) => San::bare(Form::CastleLong),
        };
        let mut after = *self;
        after.apply(chosen);
        if after.is_checkmate() {
            san.mark = Mark::Mate;
        } else if after.is_check() {
            san.mark = Mark::Check;
        }
        san
    }

    fn notate_normal(&self, motion: Motion) -> San {
        let Motion { role, from, to, .. } = motion;
        let captures = !self.victim(role, to).is_empty();
        let rivals = self.safe(role, self.origins(role, to) - from.bit(), to);
        let share = |line| !rivals.is_disjoint(line);
        let (needs_file, needs_rank) = match role {
            Role::Pawn => (captures, false),
            _ if share(file_squares(from.file())) => (share(rank_squares(from.rank())), true),
            _ => (!rivals.is_empty(), false),
        };
        San {
            letter: (role != Role::Pawn).then_some(role),
            file: if needs_file { from.file() } else { NOT_GIVEN },
            rank: if needs_rank { from.rank() } else { NOT_GIVEN },
            captures,
            to,
            promotion: motion.promotion,
            ..San::bare(Form::Normal)
        }
    }

    #[inline]
    fn resolve_normal(&self, san: San) -> Result<Move, Error> {
        let mut role = san.letter.unwrap_or(Role::Pawn);
        let mut allowed = BitBoard::FULL;
        if san.rank < NOT_GIVEN {
            allowed &= rank_squares(san.rank);
            if let Some(from) = san.origin() {
                let standing = self.0.get(from).map(Piece::role);
                role = san.letter.or(standing).unwrap_or(role);
                if let Some(short) = self.castles_by_squares(role, from, san.to) {
                    return self.resolve_castling(san, short);
                }
            }
        }
        if san.file < NOT_GIVEN {
            allowed &= file_squares(san.file);
        } else if role == Role::Pawn && !san.captures {
            allowed &= file_squares(san.to.file());
        }
        let reaching = self.origins(role, san.to) & allowed;
        let legal = self.safe(role, reaching, san.to);
        let promotes_rightly = match san.promotion {
            None => !promotes(role, san.to),
            Some(new) => promotes(role, san.to) && Role::PROMOTIONS.contains(&new),
        };
        match legal.next_square() {
            Some(from) if legal == from.bitboard() && promotes_rightly => Ok(Move(Some(Motion {
                role,
                from: Square(from),
                to: san.to,
                promotion: san.promotion,
                castles: false,
            }))),
            _ => Err(self.explain(san, role, reaching, legal)),
        }
    }

    /// Whether `e1g1` or `e1h1` stands for castling, and if so whether short.
    fn castles_by_squares(&self, role: Role, from: Square, to: Square) -> Option<bool> {
        let turn = self.0.turn;
        let leaps = from.file().abs_diff(to.file()) > 1 && matches!(to.file(), 2 | 6);
        let castles = role == Role::King
            && self.0.king(turn) == Some(from)
            && from.rank() == to.rank()
            && (leaps || self.0.castling_of(turn).has(to.0));
        castles.then_some(to > from)
    }

    fn resolve_castling(&self, san: San, short: bool) -> Result<Move, Error> {
        let king = self.0.king(self.0.turn);
        let mut rooks = self.0.castling_of(self.0.turn).into_iter().map(Square);
        rooks
            .find(|&rook| (Some(rook) > king) == short)
            .map_or(Err(NO_CASTLING_RIGHT), |rook| self.castle_with(rook))
            .map(|motion| Move(Some(motion)))
            .map_err(|reason| self.illegal(san, reason))
    }

    #[cold]
    fn explain(&self, san: San, role: Role, reaching: BitBoard, legal: BitBoard) -> Error {
        if legal.len() > 1 {
            let origins: Vec<_> = legal.into_iter().map(|from| from.to_string()).collect();
            let (played, origins) = (self.numbered(san), origins.join(" or "));
            let message = format!("{played} is ambiguous: the {role} could come from {origins}");
            return Error::new(ErrorKind::AmbiguousMove, message);
        }
        let turn = self.0.turn;
        let reason = if reaching.is_empty() {
            let narrowed = san.file < NOT_GIVEN || san.rank < NOT_GIVEN;
            let origin = if narrowed { " from there" } else { "" };
            format!("{turn} has no {role} that can reach {}{origin}", san.to)
        } else if legal.is_empty() {
            format!("it leaves {turn}'s king in check")
        } else if promotes(role, san.to) {
            "the pawn must become a queen, rook, bishop or knight".to_owned()
        } else {
            "only a pawn on the last rank is promoted".to_owned()
        };
        self.illegal(san, &reason)
    }

    #[cold]
    fn illegal(&self, san: San, reason: &str) -> Error {
        let message = format!("{} is illegal: {reason}", self.numbered(san));
        Error::new(ErrorKind::IllegalMove, message)
    }

    fn numbered(&self, san: San) -> String {
        let dots = match self.0.turn {
            Color::White => ".",
            Color::Black => "...",
        };
        format!("{}{dots} {san}", self.0.fullmove_number)
    }
}
