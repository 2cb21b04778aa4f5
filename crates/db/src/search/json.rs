//! A search as JSON.

use kifu_output::json_line;
use serde::Serialize;

use super::Search;
use super::continuation::Continuation;

#[derive(Serialize)]
struct Totals {
    searched: u64,
    games: u64,
    hits: u64,
    next: Vec<Next>,
}

#[derive(Serialize)]
pub(super) struct Next {
    player: String,
    row: u8,
    column: u8,
    hits: u64,
    wins: u64,
    losses: u64,
    at_once: u64,
    first_year: Option<u16>,
    last_year: Option<u16>,
    point: Option<String>,
}

impl Next {
    /// `point` is the name of its point.
    pub(super) fn new(next: &Continuation, point: Option<String>) -> Self {
        Self {
            player: next.player.to_string(),
            row: next.point.row(),
            column: next.point.column(),
            hits: next.hits,
            wins: next.wins,
            losses: next.losses,
            at_once: next.at_once,
            first_year: next.years.map(|(first, _)| first),
            last_year: next.years.map(|(_, last)| last),
            point,
        }
    }
}

impl Search {
    /// One line of JSON: the totals, and every continuation under `next`.
    pub fn to_json(&self) -> Vec<u8> {
        let next = |next: &Continuation| Next::new(next, self.pattern.point_name(next.point));
        json_line(&Totals {
            searched: self.searched(),
            games: self.games(),
            hits: self.hits(),
            next: self.continuations().iter().map(next).collect(),
        })
    }
}
