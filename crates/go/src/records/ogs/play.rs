//! A record's board, stones and moves. The moves have no colours, so these follow the server's rules.

use kifu::Color;

use super::json::{Field, Game};
use super::moves::Move;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::records::error::Error;
use crate::records::line::Line;
use crate::records::record::Record;

pub(super) fn size(game: &Game<'_>, place: Line<'_>) -> Result<Size, Error> {
    let side = |field: Field<'_>| {
        let side = if field.is_given() {
            whole(field)
        } else {
            Some(19)
        };
        let side = side.and_then(|side| u8::try_from(side).ok());
        side.filter(|&side| Size::new(side, side).is_some())
            .ok_or_else(|| Error::expected(place.number, "a board size from 1 to 52", field.json()))
    };
    Ok(Size::new(side(game.width)?, side(game.height)?).expect("each side is that of a board"))
}

fn whole(field: Field<'_>) -> Option<i64> {
    let number = field.number().filter(|number| number.fract() == 0.0)?;
    Some(number as i64)
}

pub(super) fn color(field: Field<'_>) -> Option<Color> {
    match field.json() {
        "\"black\"" => Some(Color::Black),
        "\"white\"" => Some(Color::White),
        _ => None,
    }
}

/// How the moves begin.
pub(super) struct Start {
    to_play: Color,
    /// The handicap stones that the first player places, as so many moves in a row.
    free_stones: u32,
}

impl Start {
    /// Sets the record's handicap and the stones that stand before the first move.
    pub(super) fn read(
        game: &Game<'_>,
        place: Line<'_>,
        record: &mut Record,
    ) -> Result<Start, Error> {
        let expected = |what, found: Field<'_>| Error::expected(place.number, what, found.json());
        let handicap = match whole(game.handicap) {
            // A challenge has -1 for a handicap that the ranks will decide.
            Some(stones @ ..=2704) => stones.max(0) as u32,
            _ if game.handicap.is_given() => return Err(expected("a handicap", game.handicap)),
            _ => 0,
        };
        let mut to_play = match color(game.initial_player) {
            None if game.initial_player.is_given() => {
                return Err(expected("black or white to start", game.initial_player));
            }
            color => color.unwrap_or(Color::Black),
        };
        let mut is_free = is_placement_free(game);
        if let Some(stones) = &game.initial_state {
            set_up(stones.black, Color::Black, place, record)?;
            set_up(stones.white, Color::White, place, record)?;
        } else if let Some(points) = fixed_stones(game, record.size, handicap).filter(|_| !is_free)
        {
            record
                .setup
                .extend(points.into_iter().map(|point| (point, Color::Black)));
            to_play = Color::White;
        } else {
            is_free = true;
        }
        if handicap >= 2 {
            record.set("HA", place.with(&handicap.to_string()));
        }
        let is_usual = match to_play {
            Color::Black => record.setup.is_empty(),
            Color::White => handicap >= 2 && !record.setup.is_empty(),
        };
        if !is_usual {
            record.set("PL", place.with(&to_play.to_string()));
        }
        let free_stones = if is_free { handicap } else { 0 };
        Ok(Start {
            to_play,
            free_stones,
        })
    }

    /// Appends a node for each move, with its seconds in `TU`.
    pub(super) fn write_moves(
        mut self,
        moves: &[Move],
        place: Line<'_>,
        record: &Record,
        sgf: &mut Vec<u8>,
    ) -> Result<(), Error> {
        for (index, played) in moves.iter().enumerate() {
            let point = point_of(played, record.size).ok_or_else(|| {
                let (number, size, Move { column, row, .. }) = (index + 1, record.size, played);
                let message = format!("move {number}, [{column}, {row}], is off the {size} board");
                Error::damaged(place.number, message)
            })?;
            match (point.map(Point::letters), played.edit) {
                (Some([column, row]), Some(stone)) => {
                    let name = *b"EBW".get(usize::from(stone)).unwrap_or(&b'E');
                    sgf.extend_from_slice(&[b';', b'A', name, b'[', column, row, b']']);
                    continue;
                }
                (None, Some(_)) => continue,
                // Older records have a pass for White between the handicap stones.
                (None, None) if self.free_stones > 0 => continue,
                (None, None) => sgf.extend_from_slice(&[b';', self.take_turn(), b'[', b']']),
                (Some([column, row]), None) => {
                    sgf.extend_from_slice(&[b';', self.take_turn(), b'[', column, row, b']']);
                }
            }
            if let Some(time) = played.milliseconds {
                write_time(time, sgf);
            }
        }
        Ok(())
    }

    /// The name of the next move's property.
    fn take_turn(&mut self) -> u8 {
        let mover = self.to_play;
        self.free_stones = self.free_stones.saturating_sub(1);
        if self.free_stones == 0 {
            self.to_play = !mover;
        }
        if mover == Color::Black { b'B' } else { b'W' }
    }
}

/// Where a record does not say, its rules do.
fn is_placement_free(game: &Game<'_>) -> bool {
    game.free_handicap_placement.flag().unwrap_or_else(|| {
        let rules = game.rules.text().map(|rules| rules.to_lowercase());
        match rules.as_deref() {
            None | Some("aga" | "japanese" | "korean") => false,
            Some("chinese") => !game.ogs_import.is_given(),
            Some(_) => true,
        }
    })
}

/// The handicap stones of a record that lists none, on the boards where the server has places for them.
fn fixed_stones(game: &Game<'_>, size: Size, handicap: u32) -> Option<Vec<Point>> {
    size.side().filter(|side| matches!(side, 9 | 13 | 19))?;
    if game.ogs_import.is_given() && matches!(handicap, 2 | 3) {
        // The former server started in the top left and the bottom right.
        let corners: Vec<_> = size.handicap_points(4)?.collect();
        return Some([corners[3], corners[2], corners[0]][..handicap as usize].to_vec());
    }
    Some(size.handicap_points(handicap)?.collect())
}

/// The stones are SGF's points, run together.
fn set_up(
    stones: Field<'_>,
    color: Color,
    place: Line<'_>,
    record: &mut Record,
) -> Result<(), Error> {
    let size = record.size;
    let fault = || {
        let what = format!("points of the {size} board in `initial_state`");
        Error::expected(place.number, what, stones.json().trim_matches('"'))
    };
    if stones.is_given() {
        for letters in stones.text().ok_or_else(fault)?.as_bytes().chunks(2) {
            let point = Point::from_sgf(letters).filter(|&point| size.contains(point));
            record.setup.insert(point.ok_or_else(fault)?, color);
        }
    }
    Ok(())
}

/// The point, or `Some(None)` for a pass.
#[inline]
fn point_of(played: &Move, size: Size) -> Option<Option<Point>> {
    if played.column < 0 && played.row < 0 {
        return Some(None);
    }
    let point = Point::new(played.column.try_into().ok()?, played.row.try_into().ok()?)?;
    size.contains(point).then_some(Some(point))
}

/// Writes `TU[4.596]`, with no needless zeros. Formatting it as a real would take longer than all else.
#[inline]
fn write_time(milliseconds: u64, sgf: &mut Vec<u8>) {
    let (seconds, fraction) = (milliseconds / 1000, (milliseconds % 1000) as u32);
    let digit = |number: u32| b'0' + (number % 10) as u8;
    match seconds {
        ..10 => sgf.extend_from_slice(&[b'T', b'U', b'[', digit(seconds as u32)]),
        _ => {
            sgf.extend_from_slice(b"TU[");
            sgf.extend_from_slice(itoa::Buffer::new().format(seconds).as_bytes());
        }
    }
    sgf.extend_from_slice(&[
        b'.',
        digit(fraction / 100),
        digit(fraction / 10),
        digit(fraction),
    ]);
    // Without a fraction, the point goes too.
    let needless = usize::from(fraction.is_multiple_of(10))
        + usize::from(fraction.is_multiple_of(100))
        + 2 * usize::from(fraction == 0);
    sgf.truncate(sgf.len() - needless);
    sgf.push(b']');
}
