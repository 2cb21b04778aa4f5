//! Which properties bear on the play.

use kifu::{Color, Ident};

use super::names::ByName;

/// What the values of a property do to the play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effect {
    Move(Color),
    /// Fills points with stones, or empties them.
    SetUp(Option<Color>),
    /// `PL`: says whose turn it is.
    Turn,
    Handicap,
    /// `HD`, which Korean and Chinese portals write for `HA`.
    PortalHandicap,
    Rules,
    #[default]
    Nothing,
}

impl Effect {
    #[inline(always)]
    pub(crate) fn of(ident: Ident<'_>) -> Effect {
        match *ident.raw() {
            [letter] => mover_named(letter).map_or(Effect::Nothing, Effect::Move),
            _ => (EFFECTS.get(ident.raw())).unwrap_or_else(|| Effect::of_spelled_out(ident)),
        }
    }

    #[cold]
    fn of_spelled_out(ident: Ident<'_>) -> Effect {
        let other = || EFFECTS.get(&ident.name_bytes()).unwrap_or_default();
        mover_spelled_out(ident).map_or_else(other, Effect::Move)
    }
}

static EFFECTS: ByName<Effect> = ByName::new(
    Effect::Nothing,
    &[
        (b"AB", Effect::SetUp(Some(Color::Black))),
        (b"AW", Effect::SetUp(Some(Color::White))),
        (b"AE", Effect::SetUp(None)),
        (b"PL", Effect::Turn),
        (b"HA", Effect::Handicap),
        (b"HD", Effect::PortalHandicap),
        (b"RU", Effect::Rules),
    ],
);

/// Who moves, if this property is a move.
#[inline(always)]
pub(crate) fn mover(ident: Ident<'_>) -> Option<Color> {
    match *ident.raw() {
        [letter] => mover_named(letter),
        // With a bit of 0x20, one of them would be a small letter or a digit.
        [first, second] if (first | second) & 0x20 == 0 => None,
        _ => mover_spelled_out(ident),
    }
}

#[inline(always)]
fn mover_named(letter: u8) -> Option<Color> {
    // One branch for both letters, which alternate in all but a few nodes.
    let color = if letter == b'B' {
        Color::Black
    } else {
        Color::White
    };
    ((letter == b'B') | (letter == b'W')).then_some(color)
}

#[cold]
fn mover_spelled_out(ident: Ident<'_>) -> Option<Color> {
    match *ident.name_bytes() {
        [letter] => mover_named(letter),
        _ => None,
    }
}

/// Whether a move by `color` takes the place of one read earlier in the same node. A node has one
/// move, and the order of its properties means nothing, so of `B` and `W` it is always `B`.
#[inline]
pub(crate) fn displaces(color: Color, earlier: Option<Color>) -> bool {
    earlier.is_none_or(|earlier| (earlier, color) == (Color::White, Color::Black))
}
