//! Boils a game's events down to those that change the board.

use kifu::{Color, Event, Game, Ident, Reader};

use crate::{Error, GameInfo, Move, Rectangle, Size, Target};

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
            [b'A'..=b'Z'] => Effect::Nothing,
            _ => Effect::of_name(&ident.name_bytes()),
        }
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    StartVariation,
    EndVariation,
    SetUp(Rectangle, Option<Color>),
    Turn,
    Move(Move),
}

/// A game's actions in file order, except that a node's move comes after its setup.
#[derive(Debug)]
pub(crate) struct Actions<'a> {
    events: Reader<'a>,
    size: Size,
    effect: Effect,
    /// The current node's move, held until the node ends.
    held: Option<Move>,
    /// The parenthesis that ended the node whose move came out last.
    queued: Option<Action>,
}

impl<'a> Actions<'a> {
    /// The game must have no grammar error, as one whose [`GameInfo`] was read has not.
    pub(crate) fn new(game: &Game<'a>, size: Size) -> Actions<'a> {
        Actions {
            events: game.events(),
            size,
            effect: Effect::Nothing,
            held: None,
            queued: None,
        }
    }

    /// The actions before the first variation ends.
    pub(crate) fn main_line(self) -> impl Iterator<Item = Action> {
        self.take_while(|action| !matches!(action, Action::EndVariation))
    }
}

impl Iterator for Actions<'_> {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        if self.queued.is_some() {
            return self.queued.take();
        }
        loop {
            let parenthesis = match self.events.next()?.ok()? {
                Event::Property(ident) => {
                    self.effect = Effect::of(ident);
                    continue;
                }
                Event::Value(value) => {
                    match self.effect {
                        Effect::Move(color) => {
                            let read = Move {
                                color,
                                target: Target::from_sgf(value.raw(), self.size),
                            };
                            if read.displaces(self.held) {
                                self.held = Some(read);
                            }
                        }
                        Effect::SetUp(stone) => {
                            if let Some(points) = Rectangle::from_sgf(value.raw()) {
                                return Some(Action::SetUp(points, stone));
                            }
                        }
                        Effect::Turn => return Some(Action::Turn),
                        Effect::Nothing => {}
                    }
                    continue;
                }
                Event::Node => None,
                Event::StartVariation => Some(Action::StartVariation),
                Event::EndVariation => Some(Action::EndVariation),
            };
            if let Some(held) = self.held.take() {
                self.queued = parenthesis;
                return Some(Action::Move(held));
            }
            if parenthesis.is_some() {
                return parenthesis;
            }
        }
    }
}

/// The moves of the main line, with no board and no check of legality.
///
/// ```
/// let game = kifu::games(b"(;SZ[9];B[ee](;W[])(;W[cc]))").next().unwrap()?;
/// let points: Vec<_> = kifu_go::moves(&game)?.map(|played| played.point()).collect();
/// assert_eq!(points, [kifu_go::Point::new(4, 4), None]);
/// # Ok::<(), kifu_go::Error>(())
/// ```
///
/// # Errors
///
/// The game is not Go, has an impossible size, or was read strictly and is not valid SGF.
pub fn moves<'a>(game: &Game<'a>) -> Result<impl Iterator<Item = Move> + use<'a>, Error> {
    let size = GameInfo::read(game)?.go_board()?;
    Ok(Actions::new(game, size)
        .main_line()
        .filter_map(|action| match action {
            Action::Move(played) => Some(played),
            _ => None,
        }))
}
