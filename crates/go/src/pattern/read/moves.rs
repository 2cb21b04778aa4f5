//! A list of moves, such as `Q16 D4 Q3` or `B C14 W D18`.

use kifu::Color;

use crate::board::point::Point;
use crate::board::size::Size;
use crate::error::Illegal;
use crate::pattern::error::PatternError;
use crate::pattern::query::Query;
use crate::pattern::shape::Shape;
use crate::property::moves::Move;
use crate::replay::referee::Referee;

/// The whole board after the moves.
pub(in crate::pattern) fn whole_board(text: &str, size: Size) -> Result<Query, PatternError> {
    let mut referee = Referee::new(None);
    referee.start(size);
    let turn = read(text, size, Color::Black, |color, point| {
        refuse(referee.play(Move::new(color, point)).illegal())
    })?;
    let query = Query::new(Shape::of(referee.board(), None));
    Ok(Query { turn, ..query })
}

/// Adds the moves to those of a query.
pub(in crate::pattern) fn append(text: &str, query: &mut Query) -> Result<(), PatternError> {
    let ((size, area), mut board) = (query.as_named(), query.played());
    let outside = || {
        let [first, last] = [area.top_left, area.bottom_right].map(|point| size.label(point));
        format!("this lies outside the pattern, which is from {first} to {last} on {size}")
    };
    read(text, size, query.turn, |color, point| {
        let own = point.map(|point| area.offset_of(point).ok_or_else(outside));
        let own = own.transpose()?;
        query.push(color, own);
        refuse(own.and_then(|own| board.force(color, own)))
    })?;
    Ok(())
}

/// Shows `play` each move, which may give a cause to refuse it. Tells whose turn it is then.
fn read(
    text: &str,
    size: Size,
    mut turn: Color,
    mut play: impl FnMut(Color, Option<Point>) -> Result<(), String>,
) -> Result<Color, PatternError> {
    let (mut named, mut next_column) = (None, 1);
    for word in text.split(|character: char| character.is_whitespace() || character == ',') {
        let column = next_column;
        next_column += word.chars().count() as u64 + 1;
        let error = |cause: &str| PatternError::new(1, column, format!("{word:?}: {cause}"));
        let point = match word.to_ascii_lowercase().as_str() {
            "" => continue,
            "b" | "w" | "black" | "white" if named.is_some() => {
                return Err(error("expected a move after the colour"));
            }
            name @ ("b" | "w" | "black" | "white") => {
                turn = if name.starts_with('b') {
                    Color::Black
                } else {
                    Color::White
                };
                named = Some(error("no move follows this colour"));
                continue;
            }
            "pass" => None,
            _ => Some(
                Point::from_gtp(word, size)
                    .map_err(|cause| error(&format!("{cause}; the board is {size}")))?,
            ),
        };
        play(turn, point).map_err(|cause| error(&cause))?;
        (turn, named) = (!turn, None);
    }
    named.map_or(Ok(turn), Err)
}

fn refuse(illegal: Option<Illegal>) -> Result<(), String> {
    Err(String::from(match illegal {
        None => return Ok(()),
        Some(Illegal::Occupied) => "a stone is there already",
        Some(Illegal::Ko) => "this retakes a ko at once",
        Some(_) => "the stone would have no liberty",
    }))
}
