//! The whole board after some moves, such as `Q16 D4 Q3`.

use kifu::Color;

use crate::board::point::Point;
use crate::board::size::Size;
use crate::error::Illegal;
use crate::pattern::error::PatternError;
use crate::pattern::shape::Shape;
use crate::property::moves::Move;
use crate::replay::referee::Referee;

pub(in crate::pattern) fn read(text: &str, size: Size) -> Result<Shape, PatternError> {
    let mut referee = Referee::new(None);
    referee.start(size);
    let (mut turn, mut named, mut next_column) = (Color::Black, None, 1);
    for word in text.split(|character: char| character.is_whitespace() || character == ',') {
        let column = next_column;
        next_column += word.chars().count() as u64 + 1;
        let error = |cause: &str| PatternError::new(1, column, format!("{word:?}: {cause}"));
        let point = match word.to_ascii_lowercase().as_str() {
            "" => continue,
            "b" | "w" if named.is_some() => return Err(error("expected a move after the colour")),
            name @ ("b" | "w") => {
                turn = if name == "b" {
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
        match referee.play(Move::new(turn, point)).illegal() {
            None => (turn, named) = (!turn, None),
            Some(Illegal::Occupied) => return Err(error("a stone is there already")),
            Some(Illegal::Ko) => return Err(error("this retakes a ko at once")),
            Some(_) => return Err(error("the stone would have no liberty")),
        }
    }
    named.map_or_else(|| Ok(Shape::of(referee.board(), None)), Err)
}
