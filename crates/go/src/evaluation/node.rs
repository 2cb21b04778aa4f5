//! What one node says: its move, and the evaluations of the positions before and after it.

use std::borrow::Cow;

use kifu::{Color, Ident, Value};

#[cfg(feature = "json")]
use super::json;
use super::value::Evaluation;
use super::{comments, properties};
use crate::property::effect::{Effect, displaces};

/// A property that bears on evaluations.
#[derive(Clone, Copy)]
enum Property {
    Play(Effect),
    Comment,
    SabakiWinrate,
    SabakiScore,
    Lizzie,
    Q5go {
        has_score: bool,
    },
    #[cfg(feature = "json")]
    Katrain,
    #[cfg(feature = "json")]
    Cgos,
}

impl Property {
    fn of(ident: Ident<'_>) -> Property {
        match &*ident.name_bytes() {
            b"C" => Property::Comment,
            b"SBKV" => Property::SabakiWinrate,
            b"SBKS" | b"OGSC" => Property::SabakiScore,
            b"LZ" | b"LZOP" => Property::Lizzie,
            b"QLZV" => Property::Q5go { has_score: false },
            b"QKGV" => Property::Q5go { has_score: true },
            #[cfg(feature = "json")]
            b"KT" => Property::Katrain,
            #[cfg(feature = "json")]
            b"CC" => Property::Cgos,
            _ => Property::Play(Effect::of(ident)),
        }
    }
}

/// The node that is being read.
#[derive(Default)]
pub(super) struct Node<'a> {
    pub(super) mover: Option<Color>,
    pub(super) has_setup: bool,
    /// `PL`.
    pub(super) to_play: Option<Color>,
    /// Of the position before the move, for Black.
    pub(super) before: Evaluation,
    /// Of the position before the move, for the mover.
    pub(super) before_for_mover: Evaluation,
    /// Of the position after the move, for who is to move then.
    pub(super) after_for_next: Evaluation,
    after: Evaluation,
    sabaki: [Option<Cow<'a, str>>; 2],
    /// The latest property, and how many values it has had.
    property: Option<(Property, usize)>,
}

impl<'a> Node<'a> {
    pub(super) fn start_property(&mut self, ident: Ident<'_>) {
        self.property = Some((Property::of(ident), 0));
    }

    pub(super) fn add_value(&mut self, value: Value<'a>) {
        let Some((property, values)) = &mut self.property else {
            return;
        };
        *values += 1;
        let offer = |best: &mut Evaluation, found: Option<Evaluation>| {
            *best = best.or_better(found.unwrap_or_default());
        };
        match *property {
            Property::Play(Effect::Move(color)) if displaces(color, self.mover) => {
                self.mover = Some(color);
            }
            Property::Play(Effect::SetUp(_)) => self.has_setup |= !value.raw().is_empty(),
            Property::Play(Effect::Turn) => self.to_play = value.color(),
            Property::Play(_) => {}
            Property::Comment if !comments::may_have_katago(value.raw()) => {}
            Property::Comment => {
                offer(
                    &mut self.before,
                    value.text().lines().find_map(comments::katago),
                );
            }
            Property::SabakiWinrate => self.sabaki[0] = Some(value.text()),
            Property::SabakiScore => self.sabaki[1] = Some(value.text()),
            Property::Lizzie => offer(&mut self.after_for_next, properties::lizzie(&value.text())),
            Property::Q5go { has_score } => {
                offer(&mut self.after, properties::q5go(&value.text(), has_score));
            }
            #[cfg(feature = "json")]
            Property::Katrain if *values != 3 => {}
            #[cfg(feature = "json")]
            Property::Katrain => offer(&mut self.after, json::katrain(&value.text())),
            #[cfg(feature = "json")]
            Property::Cgos => offer(&mut self.before_for_mover, json::cgos(&value.text())),
        }
    }

    /// Of the position after the move, for Black.
    pub(super) fn after(&self) -> Evaluation {
        let [winrate, score] = self.sabaki.each_ref().map(Option::as_deref);
        self.after.or_better(properties::sabaki(winrate, score))
    }
}
