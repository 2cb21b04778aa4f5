//! The statistics as JSON.

use kifu_output::json_line;
use serde::Serialize;

use super::Stats;
use super::wins::{Score, Wins};
use crate::object::Object;

#[derive(Serialize)]
struct Totals<'a, D> {
    games: u64,
    nodes: u64,
    moves: u64,
    bytes: u64,
    passed_over: u64,
    #[serde(flatten)]
    distributions: D,
    players_exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Player<'a>>,
}

#[derive(Serialize)]
struct Player<'a> {
    #[serde(flatten)]
    total: Score,
    wins_on_time: u64,
    losses_on_time: u64,
    black: Score,
    white: Score,
    years: Object<std::vec::IntoIter<(String, Score)>>,
    names: Vec<Named<'a>>,
    opponents: Vec<Named<'a>>,
    either_side: u64,
}

#[derive(Serialize)]
struct Named<'a> {
    name: Option<&'a str>,
    #[serde(flatten)]
    score: Score,
}

impl Stats {
    /// One line of JSON: the totals, an object of counts for each distribution, and `players_exact`.
    pub fn to_json(&self) -> Vec<u8> {
        let distributions = self.distributions();
        let counts = (distributions.iter()).map(|it| (it.name, Object(it.rows.iter().cloned())));
        json_line(&Totals {
            games: self.games,
            nodes: self.nodes,
            moves: self.moves,
            bytes: self.bytes,
            passed_over: self.passed_over,
            distributions: Object(counts),
            players_exact: self.players.is_exact(),
            player: self.wins.as_ref().map(Player::new),
        })
    }
}

impl<'a> Player<'a> {
    fn new(wins: &'a Wins) -> Self {
        let [total, black, white] = wins.totals();
        let named = |(name, score)| Named { name, score };
        Self {
            total,
            wins_on_time: wins.on_time().wins,
            losses_on_time: wins.on_time().losses,
            black,
            white,
            years: Object(wins.years().into_iter()),
            names: wins.names().into_iter().map(named).collect(),
            opponents: wins.opponents().into_iter().map(named).collect(),
            either_side: wins.either_side(),
        }
    }
}
