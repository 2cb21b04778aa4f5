//! Fingerprints, which are equal for copies of a game.
//!
//! The bytes that are hashed are defined in `definition.md`. People store fingerprints, so
//! nothing here may change what they are.

mod canonical;
mod content;

use std::fmt;
use std::str::FromStr;

use kifu::{Color, Game};

use self::canonical::Canonical;
use self::content::Content;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::error::ParseError;
use crate::info::header::Header;
use crate::property::action::NonMove;
use crate::property::main_line::read_main_line_with;
use crate::property::moves::Move;
use crate::text::pad;

/// From this many moves on, a game is known by its moves alone.
const DISTINCTIVE_MOVES: usize = 20;

/// 128 bits that are equal for two games whose board size, setup and main line agree under one of
/// the board's symmetries. Records of under 20 moves, and games other than Go, must agree in the
/// rest of their content too.
///
/// It is the same on every machine and in every release, and displays as 32 hexadecimal digits.
///
#[doc = include_str!("definition.md")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    /// The fingerprint with these bytes.
    pub const fn from_bytes(bytes: [u8; 16]) -> Fingerprint {
        Fingerprint(bytes)
    }

    /// The bytes, in the order in which they display.
    pub const fn to_bytes(self) -> [u8; 16] {
        self.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{:032x}", u128::from_be_bytes(self.0)))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Fingerprint, ParseError> {
        let is_complete = text.len() == 32 && !text.starts_with('+');
        let number = u128::from_str_radix(text, 16).ok().filter(|_| is_complete);
        let number = number.ok_or(ParseError::expected("32 hexadecimal digits"))?;
        Ok(Fingerprint(number.to_be_bytes()))
    }
}

/// Works out fingerprints. Keep one for many games: once it has grown, it allocates nothing.
///
/// ```
/// let mut fingerprinter = kifu_go::Fingerprinter::new();
/// let mut prints = Vec::new();
/// for game in kifu::games(b"(;PB[Ann];B[pd]) (;PB[Ann];B[dp]) (;PB[Bo];B[pd])") {
///     prints.push(fingerprinter.fingerprint(&game?)?);
/// }
/// assert_eq!(prints[0], prints[1]);
/// assert_ne!(prints[0], prints[2]);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Fingerprinter {
    canonical: Canonical,
    moves: Vec<Move>,
    setup: Setup,
    content: Content,
}

impl Fingerprinter {
    /// A fingerprinter that has not allocated yet.
    pub fn new() -> Fingerprinter {
        Fingerprinter::default()
    }

    /// The game's fingerprint.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF.
    pub fn fingerprint(&mut self, game: &Game<'_>) -> Result<Fingerprint, kifu::Error> {
        let header = Header::read(game)?;
        let size = header.go_board().ok();
        self.canonical.start(size);
        let moves = size.map_or(0, |size| self.write_main_line(game, &header, size));
        if moves < DISTINCTIVE_MOVES {
            self.content.write(game, size, &mut self.canonical);
        }
        Ok(Fingerprint(self.canonical.finish()))
    }

    /// The symmetry that turns the last game as its fingerprint describes it. Turned so, all the
    /// copies of a game lie the same way.
    pub fn orientation(&self) -> Symmetry {
        self.canonical.symmetry()
    }

    /// Returns the number of moves.
    fn write_main_line(&mut self, game: &Game<'_>, header: &Header<'_>, size: Size) -> usize {
        for stone in header.implied_stones(size) {
            self.setup
                .add(Rectangle::new(stone, stone), Some(Color::Black), size);
        }
        let (setup, canonical) = (&mut self.setup, &mut self.canonical);
        let (read, mut written) = (Move::read_for_fingerprint, 0);
        read_main_line_with(game, size, read, &mut self.moves, |between| {
            if let NonMove::SetUp(stone, value) = between.non_move {
                if written < between.earlier.len() {
                    setup.write(written == 0, canonical);
                    canonical.write_moves(&between.earlier[written..]);
                    written = between.earlier.len();
                }
                setup.add_value(value.raw(), stone, size);
            }
        });
        setup.write(written == 0, canonical);
        canonical.write_moves(&self.moves[written..]);
        self.moves.len()
    }
}

/// The net effect of the setup since the last move.
#[derive(Clone, Debug, Default)]
struct Setup {
    /// For each point of the largest board, the tag of what was last put there, or 0.
    tags: Vec<u8>,
    touched: Vec<Point>,
    sorted: Vec<[u8; 3]>,
}

impl Setup {
    const EMPTIED: u8 = b'e';

    fn index(point: Point) -> usize {
        usize::from(point.row) * usize::from(Size::MAX) + usize::from(point.column)
    }

    fn add(&mut self, points: Rectangle, stone: Option<Color>, size: Size) {
        let tag = match stone {
            Some(Color::Black) => b'b',
            Some(Color::White) => b'w',
            None => Setup::EMPTIED,
        };
        self.tags.resize(usize::from(Size::MAX).pow(2), 0);
        for point in points.points(size) {
            if std::mem::replace(&mut self.tags[Setup::index(point)], tag) == 0 {
                self.touched.push(point);
            }
        }
    }

    fn add_value(&mut self, raw: &[u8], stone: Option<Color>, size: Size) {
        if let Some(points) = Rectangle::from_sgf(raw) {
            self.add(points, stone, size);
        }
    }

    fn write(&mut self, on_empty_board: bool, canonical: &mut Canonical) {
        if self.touched.is_empty() {
            return;
        }
        canonical.write_least(|orientation, out| {
            self.sorted.clear();
            for &point in &self.touched {
                let tag = self.tags[Setup::index(point)];
                if !(on_empty_board && tag == Setup::EMPTIED) {
                    let [column, row] = orientation.apply(point).letters();
                    self.sorted.push([tag, column, row]);
                }
            }
            self.sorted
                .sort_unstable_by_key(|&[a, b, c]| u32::from_be_bytes([0, a, b, c]));
            out.extend_from_slice(self.sorted.as_flattened());
        });
        for point in self.touched.drain(..) {
            self.tags[Setup::index(point)] = 0;
        }
    }
}
