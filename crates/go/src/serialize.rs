//! The `serde` feature. What has a usual text is written as that text, and read by its own parser.

use std::borrow::Cow;

use kifu::Color;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Board;
use crate::board::point::Point;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::fingerprint::Fingerprint;
use crate::info::GameInfo;
use crate::info::date::Date;
use crate::info::outcome::Outcome;
use crate::info::rank::Rank;
use crate::play::goban::Goban;

macro_rules! as_text {
    ($($name:ty),*) => {$(
        /// As the text that it displays.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Board, Date, Fingerprint, Outcome, Point, Rank, Size);

#[derive(Serialize)]
#[serde(rename = "GameInfo")]
struct Fields<'a> {
    black: Option<Cow<'a, str>>,
    white: Option<Cow<'a, str>>,
    black_rank: Option<Rank>,
    white_rank: Option<Rank>,
    event: Option<Cow<'a, str>>,
    rules: Option<Cow<'a, str>>,
    date: Option<Date>,
    result: Option<Outcome>,
    komi: Option<f64>,
    handicap: Option<u32>,
    size: Option<Size>,
}

/// As a struct with a field for each of `black`, `white`, `black_rank`, `white_rank`, `event`,
/// `rules`, `date`, `result`, `komi`, `handicap` and `size`. It borrows its game, so read it back
/// into a struct of your own with those methods' types.
impl Serialize for GameInfo<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            black: self.black(),
            white: self.white(),
            black_rank: self.black_rank(),
            white_rank: self.white_rank(),
            event: self.event(),
            rules: self.rules(),
            date: self.date(),
            result: self.result(),
            komi: self.komi(),
            handicap: self.handicap(),
            size: self.size(),
        };
        fields.serialize(serializer)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Goban")]
struct Played {
    size: Size,
    rules: Rules,
    history: Vec<Action>,
    turn: Color,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Play(Color, Option<Point>),
    SetUp(Vec<(Point, Option<Color>)>),
}

/// The setup that turns one board into another.
fn differences(before: &Board, after: &Board) -> Vec<(Point, Option<Color>)> {
    let stones = after.size().points().zip(after.stones());
    Vec::from_iter(stones.filter(|&(point, stone)| before.get(point) != stone))
}

/// As its size, its rules, its turn and all that [`undo`](Goban::undo) can take back. Reading plays
/// that again, so ko, superko and undo work as they did.
impl Serialize for Goban {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (size, rules, turn) = (self.board().size(), self.rules(), self.turn());
        let (mut goban, mut history) = (self.clone(), Vec::new());
        let mut after = (goban.board().clone(), goban.last_move());
        while goban.undo() {
            let (board, last_move) = after;
            let mut setup = differences(goban.board(), &board);
            let step = last_move.filter(|&step| Some(step) != goban.last_move());
            if let Some(step) = step {
                history.push(Action::Play(step.color(), step.point()));
                // A cursor's first move may bring handicap stones with it.
                setup.retain(|&(point, stone)| stone.is_some() && Some(point) != step.point());
            }
            if step.is_none() || !setup.is_empty() {
                history.push(Action::SetUp(setup));
            }
            after = (goban.board().clone(), goban.last_move());
        }
        let forgotten = differences(Goban::new(size, rules).board(), goban.board());
        history.extend((!forgotten.is_empty()).then_some(Action::SetUp(forgotten)));
        history.reverse();
        let played = Played {
            size,
            rules,
            history,
            turn,
        };
        played.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Goban {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Goban, D::Error> {
        let played = Played::deserialize(deserializer)?;
        let mut goban = Goban::new(played.size, played.rules);
        for action in played.history {
            match action {
                Action::Play(_, Some(point)) if !played.size.contains(point) => {
                    let size = played.size;
                    return Err(D::Error::custom(format!("a {size} board has no `{point}`")));
                }
                Action::Play(color, point) => _ = goban.force(color, point),
                Action::SetUp(stones) => goban.set_up(stones).map_err(D::Error::custom)?,
            }
        }
        goban.set_turn(played.turn);
        Ok(goban)
    }
}
