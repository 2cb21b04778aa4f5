//! Which properties change the board.

use kifu::{Color, Ident};

/// What the values of a property do to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Move(Color),
    /// Fills points with stones, or empties them.
    SetUp(Option<Color>),
    /// `PL`: says whose turn it is.
    Turn,
    Nothing,
}

impl Effect {
    #[inline]
    pub(crate) fn of(ident: Ident<'_>) -> Effect {
        match *ident.raw() {
            // One branch for both letters, which alternate in all but a few nodes.
            [letter] if (letter == b'B') | (letter == b'W') => Effect::Move(if letter == b'B' {
                Color::Black
            } else {
                Color::White
            }),
            [_] => Effect::Nothing,
            _ => Effect::of_name(&ident.name_bytes()),
        }
    }

    #[inline]
    fn of_name(name: &[u8]) -> Effect {
        match name {
            b"B" => Effect::Move(Color::Black),
            b"W" => Effect::Move(Color::White),
            b"AB" => Effect::SetUp(Some(Color::Black)),
            b"AW" => Effect::SetUp(Some(Color::White)),
            b"AE" => Effect::SetUp(None),
            b"PL" => Effect::Turn,
            _ => Effect::Nothing,
        }
    }
}

/// Who moves, if this property is a move.
#[inline]
pub(crate) fn mover(ident: Ident<'_>) -> Option<Color> {
    match Effect::of(ident) {
        Effect::Move(color) => Some(color),
        _ => None,
    }
}
