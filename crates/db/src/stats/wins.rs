//! One player's wins and losses.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use kifu::Color;
use kifu_output::write_json;

use crate::record::Record;
use crate::select::name::PartOfName;

/// Later names are counted together, which bounds the memory.
const MOST_NAMES: usize = 50_000;

/// Part of a name, as a selection takes it.
#[derive(Clone, Debug)]
pub struct Player(PartOfName);

impl Player {
    /// The player whose name contains `part`.
    pub fn new(part: &str) -> Self {
        Self(PartOfName::new(part))
    }

    /// The player's colour. If both names hold the part, as Ann's and Anna's do, it is known only
    /// when just one is the whole of it.
    pub fn side(&self, record: &Record<'_>) -> Option<Color> {
        let info = record.header()?;
        let fit = |name: Option<&str>| {
            name.filter(|name| self.0.is_in(name))
                .map(|name| self.0.is_all_of(name))
        };
        let (black, white) = (fit(info.black().as_deref()), fit(info.white().as_deref()));
        (black != white).then_some(if black > white {
            Color::Black
        } else {
            Color::White
        })
    }
}

/// Games that are neither won nor lost were drawn, or have no known result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Score {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
}

impl Score {
    fn add(&mut self, has_won: Option<bool>) {
        self.games += 1;
        self.wins += u64::from(has_won == Some(true));
        self.losses += u64::from(has_won == Some(false));
    }

    fn write_members(self, json: &mut impl Write) -> io::Result<()> {
        let Self {
            games,
            wins,
            losses,
        } = self;
        write!(json, r#""games":{games},"wins":{wins},"losses":{losses}"#)
    }
}

#[derive(Clone, Debug, Default)]
struct ByName {
    scores: HashMap<Box<[u8]>, Score>,
    others: Score,
}

impl ByName {
    fn add(&mut self, name: &[u8], has_won: Option<bool>) {
        if let Some(score) = self.scores.get_mut(name) {
            score.add(has_won);
        } else if name.is_empty() || self.scores.len() == MOST_NAMES {
            self.others.add(has_won);
        } else {
            self.scores.entry(name.into()).or_default().add(has_won);
        }
    }

    fn rows(&self) -> Vec<(Option<&str>, Score)> {
        let scores = self.scores.iter();
        let mut rows: Vec<_> =
            (scores.map(|(name, &score)| (str::from_utf8(name).ok(), score))).collect();
        rows.sort_unstable_by_key(|&(name, score)| (Reverse(score.games), name));
        rows.extend((self.others.games > 0).then_some((None, self.others)));
        rows
    }
}

/// A player's games, by colour, by opponent, and by the names that were taken for the player's.
#[derive(Clone, Debug, Default)]
pub struct Wins {
    total: Score,
    black: Score,
    white: Score,
    names: ByName,
    opponents: ByName,
    either_side: u64,
}

impl Wins {
    /// `names` are Black's and White's.
    pub(super) fn add(&mut self, side: Option<Color>, winner: Option<Color>, names: [&[u8]; 2]) {
        let [black, white] = names;
        let (score, own, opponent) = match side {
            Some(Color::Black) => (&mut self.black, black, white),
            Some(Color::White) => (&mut self.white, white, black),
            None => return self.either_side += 1,
        };
        let has_won = winner.map(|winner| Some(winner) == side);
        score.add(has_won);
        self.total.add(has_won);
        self.names.add(own, has_won);
        self.opponents.add(opponent, has_won);
    }

    /// In all, as Black and as White.
    pub fn totals(&self) -> [Score; 3] {
        [self.total, self.black, self.white]
    }

    /// The most frequent first. A last row with no name has the rest.
    pub fn names(&self) -> Vec<(Option<&str>, Score)> {
        self.names.rows()
    }

    /// As [`names`](Self::names).
    pub fn opponents(&self) -> Vec<(Option<&str>, Score)> {
        self.opponents.rows()
    }

    /// The games that are left out, since either name could be the player's.
    pub fn either_side(&self) -> u64 {
        self.either_side
    }

    pub(super) fn write_json(&self, json: &mut impl Write) -> io::Result<()> {
        write!(json, "{{")?;
        self.total.write_members(json)?;
        for (colour, score) in [("black", self.black), ("white", self.white)] {
            write!(json, r#","{colour}":{{"#)?;
            score.write_members(json)?;
            write!(json, "}}")?;
        }
        for (key, rows) in [("names", self.names()), ("opponents", self.opponents())] {
            write!(json, r#","{key}":["#)?;
            for (index, (name, score)) in rows.into_iter().enumerate() {
                write!(json, r#"{}{{"name":"#, if index > 0 { "," } else { "" })?;
                write_json(&name, &mut *json)?;
                write!(json, ",")?;
                score.write_members(json)?;
                write!(json, "}}")?;
            }
            write!(json, "]")?;
        }
        write!(json, r#","either_side":{}}}"#, self.either_side)
    }
}
