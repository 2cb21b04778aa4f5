//! Forsyth-Edwards Notation, with the castling fields of X-FEN and Shredder-FEN for Chess960.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::Board;
use crate::board::piece::{Color, Piece, Role};
use crate::board::position::Position;
use crate::board::square::{Square, rank_squares};
use crate::error::{Error, ErrorKind, quote};

impl FromStr for Position {
    type Err = Error;

    /// Reads FEN. Any fields after the pieces may be left out, and then stand for `w - - 0 1`. The
    /// position need not be legal.
    fn from_str(fen: &str) -> Result<Self, Error> {
        read(fen).map_err(|why| Error::new(ErrorKind::BadFen, format!("bad FEN: {why}")))
    }
}

fn read(fen: &str) -> Result<Position, String> {
    let completed = match fen.split_whitespace().take(4).count() {
        given @ 1..4 => [fen]
            .into_iter()
            .chain([" w", " -", " -"].into_iter().skip(given - 1))
            .collect(),
        _ => fen.to_owned(),
    };
    let (mut position, rest) = read_first_fields(&completed)?;
    let mut fields = rest.split_whitespace();
    if let Some(field) = fields.next() {
        position.set_halfmove_clock(counter(field, "halfmove clock")?);
    }
    if let Some(field) = fields.next() {
        position.set_fullmove_number(counter(field, "move number")?);
    }
    match fields.next() {
        Some(field) => Err(format!("{} follows the sixth field", quote(field))),
        None => Ok(position),
    }
}

/// Splits off the first word, which is empty if there is none.
pub(crate) fn split_field(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text.find(|c: char| c.is_whitespace() || c == ';');
    text.split_at(end.unwrap_or(text.len()))
}

pub(crate) fn counter(field: &str, name: &str) -> Result<u32, String> {
    field.parse().map_err(|_| {
        let field = quote(field);
        format!("the {name} {field} is not a number from 0 to {}", u32::MAX)
    })
}

/// Reads the four fields that EPD shares with FEN, and gives the text after them.
pub(crate) fn read_first_fields(text: &str) -> Result<(Position, &str), String> {
    let mut rest = text.trim_start_matches('\u{feff}');
    let mut next = |name: &str| {
        let field;
        (field, rest) = split_field(rest);
        match field {
            "" => Err(format!("the field for {name} is missing")),
            _ => Ok(field),
        }
    };
    let mut position = read_placement(next("the pieces")?)?;
    position.turn = match next("the side to move")? {
        "w" => Color::White,
        "b" => Color::Black,
        other => return Err(format!("the side to move is {}, not w or b", quote(other))),
    };
    let castling = next("castling")?;
    for letter in castling.chars().filter(|_| castling != "-") {
        let rook = castling_rook(&position, letter).ok_or_else(|| {
            let field = quote(castling);
            format!("the castling field {field} is not - or made of KQkq or file letters")
        })?;
        position.castling |= rook.bit();
    }
    position.en_passant =
        match next("en passant")? {
            "-" => None,
            field => Some(field.parse().map_err(|_| {
                format!("the en passant field {} is not - or a square", quote(field))
            })?),
        };
    Ok((position, rest))
}

fn read_placement(field: &str) -> Result<Position, String> {
    let ranks = field.split('/').count();
    if ranks != 8 {
        return Err(format!("{} should have 8 ranks, not {ranks}", quote(field)));
    }
    let mut position = Position::empty();
    for (row, rank) in field.split('/').zip((0..8).rev()) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or_else(|| {
                let letter = quote(&letter.to_string());
                format!("{letter} in rank {} is not a piece", rank + 1)
            })?;
            if width < 8 {
                position.set(Square::at(width as u8, rank), Some(piece));
            }
            width += 1;
        }
        if width != 8 {
            return Err(format!("rank {} has {width} squares, not 8", rank + 1));
        }
    }
    Ok(position)
}

/// The square that a castling letter names. `K` and `Q` mean the outermost rook on that side of
/// the king or, if there is none, the corner.
fn castling_rook(position: &Position, letter: char) -> Option<Square> {
    let color = Color::ALL[usize::from(letter.is_ascii_lowercase())];
    let rank = color.rank(0);
    let files = |role| {
        let squares = position.pieces(color, role) & rank_squares(rank);
        squares.into_iter().map(|square| Square(square).file())
    };
    let king = files(Role::King).next();
    let file = match letter.to_ascii_lowercase() {
        'k' => king
            .and_then(|king| files(Role::Rook).filter(|&rook| rook > king).max())
            .unwrap_or(7),
        'q' => king
            .and_then(|king| files(Role::Rook).find(|&rook| rook < king))
            .unwrap_or(0),
        file @ 'a'..='h' => file as u8 - b'a',
        _ => return None,
    };
    Some(Square::at(file, rank))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_first_fields(self, f)?;
        write!(f, " {} {}", self.halfmove_clock, self.fullmove_number)
    }
}

pub(crate) fn write_first_fields(position: &Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for rank in (0..8).rev() {
        let mut gap = 0;
        for file in 0..8 {
            let piece = position.get(Square::at(file, rank));
            gap += u8::from(piece.is_none());
            if gap > 0 && (piece.is_some() || file == 7) {
                f.write_char(char::from(b'0' + gap))?;
                gap = 0;
            }
            if let Some(piece) = piece {
                f.write_char(piece.letter())?;
            }
        }
        f.write_char(if rank > 0 { '/' } else { ' ' })?;
    }
    f.write_str(["w ", "b "][position.turn as usize])?;
    if position.castling.is_empty() {
        f.write_char('-')?;
    }
    for (color, wings, file_a) in [
        (Color::White, ['K', 'Q'], b'A'),
        (Color::Black, ['k', 'q'], b'a'),
    ] {
        let back_rank = (0..8).rev().map(|file| Square::at(file, color.rank(0)));
        for rook in back_rank.filter(|square| position.castling.has(square.0)) {
            let names_rook = |&wing: &char| castling_rook(position, wing) == Some(rook);
            let wing = wings.into_iter().find(names_rook);
            f.write_char(wing.unwrap_or(char::from(file_a + rook.file())))?;
        }
    }
    match position.en_passant {
        Some(square) => write!(f, " {square}"),
        None => f.write_str(" -"),
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Self, Error> {
        Self::new(fen.parse()?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
