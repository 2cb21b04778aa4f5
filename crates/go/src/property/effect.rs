//! Which properties bear on the play.

use kifu::{Color, Ident};

/// What the values of a property do to the play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effect {
    Move(Color),
    /// Fills points with stones, or empties them.
    SetUp(Option<Color>),
    /// `PL`: says whose turn it is.
    Turn,
    Handicap,
    Rules,
    #[default]
    Nothing,
}

impl Effect {
    #[inline(always)]
    pub(crate) fn of(ident: Ident<'_>) -> Effect {
        match *ident.raw() {
            // One branch for both letters, which alternate in all but a few nodes.
            [letter] if (letter == b'B') | (letter == b'W') => Effect::Move(if letter == b'B' {
                Color::Black
            } else {
                Color::White
            }),
            [_] => Effect::Nothing,
            _ => Effect::of_longer(ident),
        }
    }

    #[inline]
    fn of_longer(ident: Ident<'_>) -> Effect {
        match &*ident.name_bytes() {
            b"B" => Effect::Move(Color::Black),
            b"W" => Effect::Move(Color::White),
            b"AB" => Effect::SetUp(Some(Color::Black)),
            b"AW" => Effect::SetUp(Some(Color::White)),
            b"AE" => Effect::SetUp(None),
            b"PL" => Effect::Turn,
            b"HA" => Effect::Handicap,
            b"RU" => Effect::Rules,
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

/// Whether a move by `color` takes the place of one read earlier in the same node. A node has one
/// move, and the order of its properties means nothing, so of `B` and `W` it is always `B`.
#[inline]
pub(crate) fn displaces(color: Color, earlier: Option<Color>) -> bool {
    earlier.is_none_or(|earlier| (earlier, color) == (Color::White, Color::Black))
}
