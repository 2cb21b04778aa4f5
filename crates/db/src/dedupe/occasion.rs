//! Who played a game, when, and who won, which tells apart games that have the same moves.

use std::borrow::Cow;

use kifu::Color;
use kifu_go::{Date, Ending, GameInfo, Outcome};

use crate::select::name::fold;

/// No more characters of a name are compared.
const LONGEST_NAME: usize = 200;

#[derive(Debug)]
pub(super) struct Occasion {
    players: [Option<Name>; 2],
    date: Option<Date>,
    /// `Some(None)` is a draw.
    winner: Option<Option<Color>>,
}

#[derive(Clone, Copy, Hash)]
pub(super) enum Fact<'a> {
    Players(&'a [Option<Name>; 2]),
    Date(Option<Date>),
    Winner(Option<Option<Color>>),
}

impl Occasion {
    pub(super) fn of(info: &GameInfo<'_>) -> Self {
        let is_decided =
            |result: &Outcome| result.winner().is_some() || result.ending() == Ending::Draw;
        Self {
            players: [info.black(), info.white()].map(|name| name.and_then(Name::new)),
            date: info.date(),
            winner: info.result().filter(is_decided).map(Outcome::winner),
        }
    }

    /// Whether at most one of players, date and winner differs. One alone is often a mistake, or a
    /// name in another script. What either does not know does not differ.
    pub(super) fn may_be(&self, other: &Self) -> bool {
        let are_apart = |(a, b): (Date, Date)| a.last_day() < b.first_day();
        let dates = self.date.zip(other.date);
        let dates_differ = dates.is_some_and(|(a, b)| are_apart((a, b)) || are_apart((b, a)));
        let winners_differ = self.winner.zip(other.winner).is_some_and(|(a, b)| a != b);
        if dates_differ == winners_differ {
            return !dates_differ;
        }
        let mut players = self.players.iter().zip(&other.players);
        players.all(|(a, b)| a.as_ref().zip(b.as_ref()).is_none_or(|(a, b)| a.may_be(b)))
    }

    /// Takes from a copy what this does not know.
    pub(super) fn learn(&mut self, copy: Self) {
        for (own, name) in self.players.iter_mut().zip(copy.players) {
            *own = own.take().or(name);
        }
        self.date = self.date.or(copy.date);
        self.winner = self.winner.or(copy.winner);
    }

    /// An occasion that shares one of these pairs [may be](Self::may_be) this one.
    pub(super) fn pairs(&self) -> [[Fact<'_>; 2]; 3] {
        let players = Fact::Players(&self.players);
        let (date, winner) = (Fact::Date(self.date), Fact::Winner(self.winner));
        [[players, date], [players, winner], [date, winner]]
    }
}

/// A name's words, folded as a selection folds them, with a space on each side of each.
#[derive(Debug, Hash)]
pub(super) struct Name(String);

impl Name {
    fn new(name: Cow<'_, str>) -> Option<Self> {
        let end = name.char_indices().nth(LONGEST_NAME);
        let name = &name[..end.map_or(name.len(), |(end, _)| end)];
        let mut words = String::with_capacity(name.len() + 2);
        words.push(' ');
        for word in name.split_whitespace().map(fold) {
            if !word.is_empty() {
                words.extend([&word, " "]);
            }
        }
        (words.len() > 1).then_some(Self(words))
    }

    /// `Lee Se-dol` may be `LeeSedol` or `Sedol`, but `Ann` is not `Anna`.
    fn may_be(&self, other: &Self) -> bool {
        let letters = |byte: &u8| *byte != b' ';
        let (a, b) = (&self.0, &other.0);
        a.bytes().filter(letters).eq(b.bytes().filter(letters))
            || (a.len() > b.len() && a.contains(b))
            || (b.len() > a.len() && b.contains(a))
    }
}
