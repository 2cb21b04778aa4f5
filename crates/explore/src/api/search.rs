//! The next moves, and how often they were played in each year.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use kifu_db::{Continuation, Search};
use serde::Serialize;

use super::board::Played;
use crate::query::Query;
use crate::query::position::Position;
use crate::refusal::Refusal;
use crate::server::{Loaded, Server};
use crate::work::in_background;

/// The chart has a line for so many of the next moves.
const CHARTED: usize = 5;

#[derive(Serialize)]
pub(super) struct Answer {
    searched: u64,
    games: u64,
    hits: u64,
    /// The rows of the list.
    listed: usize,
    ranked_in_dan: u64,
    next: Vec<Next>,
    years: Vec<Year>,
    command: String,
}

#[derive(Serialize)]
struct Next {
    #[serde(flatten)]
    played: Played,
    hits: u64,
    wins: u64,
    losses: u64,
    years: Option<[u16; 2]>,
}

#[derive(Serialize)]
struct Year {
    year: u16,
    searched: u64,
    games: u64,
    hits: u64,
    /// The hits of each move that is charted.
    next: Vec<u64>,
}

pub(super) async fn search(
    State(server): State<Arc<Server>>,
    query: Query,
    Loaded(database): Loaded,
) -> Result<Json<Answer>, Refusal> {
    in_background(move |go_on| {
        let flags = query.flags()?;
        let matches = database.matches(&flags, go_on)?;
        let total = matches.total();
        let moves = total.continuations();
        let charted = &moves[..moves.len().min(CHARTED)];
        Ok(Json(Answer {
            searched: total.searched(),
            games: total.games(),
            hits: total.hits(),
            listed: database.matches(&query.list_flags()?, go_on)?.games().len(),
            ranked_in_dan: total.ranked_in_dan(),
            next: moves
                .iter()
                .map(|it| Next::new(it, &query.position))
                .collect(),
            years: matches
                .years()
                .map(|(year, it)| Year::new(year, it, charted))
                .collect(),
            command: server.inputs.search_command(&flags),
        }))
    })
    .await
}

impl Next {
    fn new(next: &Continuation, position: &Position) -> Self {
        Self {
            played: Played::new(position, next.player(), position.on_board(next.point())),
            hits: next.hits(),
            wins: next.wins(),
            losses: next.losses(),
            years: next.years().map(|years| [*years.start(), *years.end()]),
        }
    }
}

impl Year {
    fn new(year: u16, search: &Search, charted: &[Continuation]) -> Self {
        let (moves, key) = (search.continuations(), |it: &Continuation| {
            (it.player(), it.point())
        });
        let hits = |next| {
            moves
                .iter()
                .find(|it| key(it) == key(next))
                .map_or(0, |it| it.hits())
        };
        Self {
            year,
            searched: search.searched(),
            games: search.games(),
            hits: search.hits(),
            next: charted.iter().map(hits).collect(),
        }
    }
}
