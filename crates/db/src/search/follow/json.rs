//! A followed game as JSON.

use kifu_output::json_line;
use serde::Serialize;

use super::Follow;
use super::departure::Departure;
use crate::search::continuation::Continuation;
use crate::search::json::Next;

#[derive(Serialize)]
struct Areas {
    searched: u64,
    board: Area,
    corners: Vec<Area>,
}

#[derive(Serialize)]
struct Area {
    name: &'static str,
    r#move: Option<u32>,
    player: Option<String>,
    point: Option<String>,
    games: u64,
    instead: Vec<Next>,
    games_by_move: Vec<u64>,
}

impl Area {
    fn new(departure: Departure<'_>) -> Self {
        let played = departure.played();
        let next = |next: &Continuation| Next::new(next, departure.point_name(next.point));
        Self {
            name: departure.name(),
            r#move: departure.number(),
            player: played.map(|played| played.color().to_string()),
            point: played.and_then(|played| departure.point_name(played.point()?)),
            games: departure.games(),
            instead: departure.instead().iter().map(next).collect(),
            games_by_move: departure.games_by_move(),
        }
    }
}

impl Follow {
    /// One line of JSON, with the `board` and the `corners`.
    pub fn to_json(&self) -> Vec<u8> {
        json_line(&Areas {
            searched: self.searched(),
            board: Area::new(self.board()),
            corners: self.corners().map(Area::new).collect(),
        })
    }
}
