//! Standard Algebraic Notation as text, apart from any position.

use std::fmt::{self, Write};
use std::hint::select_unpredictable;
use std::str::FromStr;

use crate::board::piece::Role;
use crate::board::square::Square;
use crate::error::{Error, ErrorKind, quote};

/// A move as a record gives it, which only a [`Board`](crate::Board) can make sense of.
///
/// Besides SAN it parses long algebraic (`Ng1-f3`), UCI (`g1f3`), figurines (`♘f3`), `0-0`,
/// promotion without `=`, null moves (`--`, `Z0`) and Crazyhouse drops (`N@f3`). It displays what
/// it holds in SAN's spelling.
///
/// ```
/// use kifu_chess::{Board, San};
///
/// let board = Board::initial();
/// let long: San = "Ng1-f3".parse()?;
/// assert_eq!(board.san(board.resolve(long)?)?.to_string(), "Nf3");
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// As one aligned word it is stored whole. Loading a word that was stored in parts stalls.
#[repr(align(8))]
pub struct San {
    pub(crate) form: Form,
    /// The letter at the front. There is none for a pawn, or in UCI.
    pub(crate) letter: Option<Role>,
    /// The file and rank of the origin; 8 or more where they are not given.
    pub(crate) file: u8,
    pub(crate) rank: u8,
    pub(crate) captures: bool,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
    pub(crate) mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Normal,
    CastleShort,
    CastleLong,
    Drop,
    Null,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    None,
    Check,
    Mate,
}

pub(crate) const NOT_GIVEN: u8 = 8;

/// Moves that name no square. A spelling comes before any other that it begins with.
const SPELLINGS: &[(&str, Form)] = &[
    ("O-O-O", Form::CastleLong),
    ("O-O", Form::CastleShort),
    ("0-0-0", Form::CastleLong),
    ("0-0", Form::CastleShort),
    ("o-o-o", Form::CastleLong),
    ("o-o", Form::CastleShort),
    ("O–O–O", Form::CastleLong),
    ("O–O", Form::CastleShort),
    ("0–0–0", Form::CastleLong),
    ("0–0", Form::CastleShort),
    ("OOO", Form::CastleLong),
    ("OO", Form::CastleShort),
    ("--", Form::Null),
    ("Z0", Form::Null),
    ("0000", Form::Null),
    ("@@@@", Form::Null),
    ("<>", Form::Null),
    ("null", Form::Null),
];

/// White's and Black's figurines, in the order of [`Role::ALL`].
const FIGURINES: [[&str; 2]; 6] = [
    ["♙", "♟"],
    ["♘", "♞"],
    ["♗", "♝"],
    ["♖", "♜"],
    ["♕", "♛"],
    ["♔", "♚"],
];

/// Enough bytes for the longest move and what must be seen after it.
type Window = [u8; 16];

impl San {
    pub(crate) const fn bare(form: Form) -> Self {
        Self {
            form,
            letter: None,
            file: NOT_GIVEN,
            rank: NOT_GIVEN,
            captures: false,
            to: Square(cozy_chess::Square::A1),
            promotion: None,
            mark: Mark::None,
        }
    }

    /// The piece that moves, if the text tells. It does not in `g1f3` or a null move.
    pub fn role(self) -> Option<Role> {
        match self.form {
            Form::CastleShort | Form::CastleLong => Some(Role::King),
            Form::Null => None,
            _ if self.origin().is_some() => self.letter,
            _ => self.letter.or(Some(Role::Pawn)),
        }
    }

    /// The square that the piece goes to. Castling and the null move name none.
    pub fn to(self) -> Option<Square> {
        matches!(self.form, Form::Normal | Form::Drop).then_some(self.to)
    }

    /// What a pawn becomes.
    pub fn promotion(self) -> Option<Role> {
        self.promotion
    }

    /// Whether the move is written as a capture.
    pub fn is_capture(self) -> bool {
        self.captures
    }

    /// Whether the move is written as castling.
    pub fn is_castling(self) -> bool {
        matches!(self.form, Form::CastleShort | Form::CastleLong)
    }

    /// Whether it is the null move.
    pub fn is_null(self) -> bool {
        self.form == Form::Null
    }

    /// Whether the move is marked as check or as mate.
    pub fn is_check(self) -> bool {
        self.mark != Mark::None
    }

    /// Whether the move is marked as mate.
    pub fn is_checkmate(self) -> bool {
        self.mark == Mark::Mate
    }

    #[inline]
    pub(crate) fn origin(self) -> Option<Square> {
        Square::new(self.file, self.rank)
    }

    /// As [`San::scan`], but only for the likes of `e4`, `Nbxd7+` and `O-O` before white space.
    ///
    /// Which of these comes next cannot be predicted, so it is read from its end without a branch.
    #[inline(always)]
    pub(crate) fn scan_common(bytes: &[u8]) -> Option<(Self, usize)> {
        const ONES: u64 = u64::MAX / 255;
        let word = u64::from_le_bytes(*bytes.first_chunk()?);
        // An index that is out of range gives some other byte, and fails a test further down.
        let byte = |index: u32| word.wrapping_shr(index.wrapping_mul(8)) as u8;
        let spaces = word.wrapping_sub(ONES * u64::from(b' ' + 1)) & !word & (ONES << 7);
        let len = spaces.trailing_zeros() / 8;
        let checks = byte(len.wrapping_sub(1)) == b'+';
        let square = len.wrapping_sub(2 + u32::from(checks));
        let to_file = byte(square).wrapping_sub(b'a');
        let to_rank = byte(square.wrapping_add(1)).wrapping_sub(b'1');
        let captures = (square > 1) & (byte(square.wrapping_sub(1)) == b'x');
        let letter = Role::from_letter(byte(0));
        let origin = u32::from(letter.is_some());
        let origin_len = square.wrapping_sub(origin + u32::from(captures));
        let file = select_unpredictable(origin_len == 0, 0, byte(origin).wrapping_sub(b'a'));
        if (origin_len > 1) | (to_file | to_rank | file > 7) {
            let castles = word as u32 == u32::from_le_bytes(*b"O-O ");
            return castles.then_some((Self::bare(Form::CastleShort), 3));
        }
        let san = Self {
            letter,
            file: select_unpredictable(origin_len == 0, NOT_GIVEN, file),
            captures,
            to: Square::at(to_file, to_rank),
            mark: if checks { Mark::Check } else { Mark::None },
            ..Self::bare(Form::Normal)
        };
        Some((san, len as usize))
    }

    /// The move at the start of `bytes`, and its length.
    pub(crate) fn scan(bytes: &[u8]) -> Option<(Self, usize)> {
        let window = &bytes.first_chunk().copied().unwrap_or_else(|| {
            let mut padded: Window = [b' '; _];
            padded[..bytes.len()].copy_from_slice(bytes);
            padded
        });
        let letter = Role::from_letter(window[0]);
        match Self::scan_squares(window, letter, usize::from(letter.is_some())) {
            Some((san, len)) => san.scan_ending(window, len),
            None => Self::scan_rare(window),
        }
    }

    /// Reads the origin, the capture sign and the destination, from `at`.
    fn scan_squares(window: &Window, letter: Option<Role>, mut at: usize) -> Option<(Self, usize)> {
        let file = window[at].wrapping_sub(b'a').min(NOT_GIVEN);
        at += usize::from(file < 8);
        let rank = window[at].wrapping_sub(b'1').min(NOT_GIVEN);
        at += usize::from(rank < 8);
        let captures = matches!(window[at], b'x' | b':');
        let second = at + usize::from(captures | (window[at] == b'-'));
        let mut san = Self {
            letter,
            ..Self::bare(Form::Normal)
        };
        match Square::from_name(window[second], window[second + 1]) {
            Some(to) if letter.is_some() | (file < 8) => {
                (san.file, san.rank, san.captures, san.to) = (file, rank, captures, to);
                Some((san, second + 2))
            }
            _ => {
                san.to = Square::new(file, rank)?;
                Some((san, at))
            }
        }
    }

    /// Reads the promotion and the check mark, and makes sure that the word ends there.
    fn scan_ending(self, window: &Window, len: usize) -> Option<(Self, usize)> {
        let (mut san, mut rest) = (self, &window[len..]);
        if san.form == Form::Normal && matches!(san.to.rank(), 0 | 7) {
            let (letter, after) = match rest {
                [b'(', letter, b')', after @ ..]
                | [b'=' | b'/', letter, after @ ..]
                | [letter, after @ ..] => (letter.to_ascii_uppercase(), after),
                [] => (0, rest),
            };
            if let Some(role) = Role::from_letter(letter) {
                (san.promotion, rest) = (Some(role), after);
            }
        }
        loop {
            (san.mark, rest) = match rest {
                // The `+` of `Nf3+-` begins an evaluation.
                [b'+', b'-' | b'/' | b'=', ..] => break,
                [b'+', after @ ..] => (Mark::Check, after),
                [b'#', after @ ..] => (Mark::Mate, after),
                _ => break,
            };
        }
        let ends = san.mark != Mark::None
            || !rest.first().is_some_and(u8::is_ascii_alphanumeric)
            || rest.starts_with(b"ep")
            || rest.starts_with(b"e.p");
        ends.then_some((san, window.len() - rest.len()))
    }

    fn scan_rare(window: &Window) -> Option<(Self, usize)> {
        let begins = |text: &str| window.starts_with(text.as_bytes());
        let (san, len) = if let Some(&(text, form)) = SPELLINGS.iter().find(|row| begins(row.0)) {
            (Self::bare(form), text.len())
        } else if let Some(at) = window[..2].iter().position(|&byte| byte == b'@') {
            let letter = Role::from_letter(if at == 0 { b'P' } else { window[0] })?;
            let drop = Self {
                letter: Some(letter),
                to: Square::from_name(window[at + 1], window[at + 2])?,
                ..Self::bare(Form::Drop)
            };
            (drop, at + 3)
        } else {
            let role = (FIGURINES.iter()).position(|pair| pair.iter().any(|text| begins(text)))?;
            Self::scan_squares(window, Some(Role::ALL[role]), FIGURINES[role][0].len())?
        };
        san.scan_ending(window, len)
    }
}

impl FromStr for San {
    type Err = Error;

    /// Reads one move. Any `!` and `?` after it are ignored.
    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_end_matches(['!', '?']);
        match Self::scan(bare.as_bytes()) {
            Some((san, len)) if len == bare.len() => Ok(san),
            _ => Err(Error::new(
                ErrorKind::BadSan,
                format!("{} is not a move", quote(text)),
            )),
        }
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(role) = self.letter {
            f.write_char(role.letter())?;
        }
        match self.form {
            Form::CastleShort => f.write_str("O-O")?,
            Form::CastleLong => f.write_str("O-O-O")?,
            Form::Null => f.write_str("--")?,
            Form::Drop => write!(f, "@{}", self.to)?,
            Form::Normal => {
                for (given, first) in [(self.file, b'a'), (self.rank, b'1')] {
                    if given < NOT_GIVEN {
                        f.write_char(char::from(first + given))?;
                    }
                }
                if self.captures {
                    f.write_char('x')?;
                }
                self.to.fmt(f)?;
            }
        }
        if let Some(role) = self.promotion {
            write!(f, "={}", role.letter())?;
        }
        f.write_str(["", "+", "#"][self.mark as usize])
    }
}

impl fmt::Debug for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "San({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_agrees_with_the_whole_grammar() {
        const ALPHABET: &[u8] = b"Na8x+ ";
        let mut taken = 0;
        for mut choice in 0..ALPHABET.len().pow(6) {
            let mut bytes = *b"...... x";
            for byte in &mut bytes[..6] {
                *byte = ALPHABET[choice % ALPHABET.len()];
                choice /= ALPHABET.len();
            }
            if let Some(quick) = San::scan_common(&bytes) {
                assert_eq!(Some(quick), San::scan(&bytes), "{}", bytes.escape_ascii());
                taken += 1;
            }
        }
        assert!(taken > 100);
    }
}
