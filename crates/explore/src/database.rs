//! The loaded games, and what has lately been found in them.

use std::cmp::Reverse;
use std::sync::Arc;

use axum::http::StatusCode;
use kifu_db::{LoadedGames, Match, Matches, PlayerNames, Record};
use kifu_go::Size;

use crate::query::Query;
use crate::query::flags::Flags;
use crate::recent::Recent;
use crate::refusal::Refusal;
use crate::work::GoOn;

#[derive(Debug)]
pub(crate) struct Database {
    pub(crate) games: LoadedGames,
    pub(crate) players: PlayerNames,
    pub(crate) sizes: Vec<(Size, u64)>,
    matches: Recent<Flags, Matches>,
    /// The places of all games, by the value of `sort`.
    orders: Recent<String, Vec<usize>>,
    lists: Recent<(Flags, String), Vec<Match>>,
}

impl Database {
    pub(crate) fn new(games: LoadedGames) -> Self {
        Self {
            players: games.players(),
            sizes: games.sizes(),
            games,
            matches: Recent::new(),
            orders: Recent::new(),
            lists: Recent::new(),
        }
    }

    pub(crate) fn record(&self, index: usize) -> Result<Record<'_>, Refusal> {
        self.games.get(index).ok_or_else(|| {
            let message = "there is no such game; choose one from the list";
            Refusal::new(message).with_status(StatusCode::NOT_FOUND)
        })
    }

    pub(crate) fn matches(&self, flags: &Flags, go_on: GoOn<'_>) -> Result<Arc<Matches>, Refusal> {
        let (pattern, selection) = (flags.pattern()?, flags.selection()?);
        let search = || self.games.matches(&pattern, &selection, 0, go_on);
        self.matches.get_or_make(flags.clone(), search)
    }

    /// The matching games in the order that the query asks for.
    pub(crate) fn list(&self, query: &Query, go_on: GoOn<'_>) -> Result<Arc<Vec<Match>>, Refusal> {
        let flags = query.list_flags()?;
        let matches = self.matches(&flags, go_on)?;
        self.lists.get_or_make((flags, query.sort.clone()), || {
            go_on()?;
            self.sort(matches.games(), &query.sort)
        })
    }

    /// All games are sorted once, so that each later list takes only a pass over them.
    fn sort(&self, matches: &[Match], sort: &str) -> Result<Vec<Match>, Refusal> {
        let mut list = matches.to_vec();
        match sort {
            "matched_at" => list.sort_by_key(|game| game.moves()),
            "-matched_at" => list.sort_by_key(|game| Reverse(game.moves())),
            _ => {
                let order = sort.parse().map_err(|error| Refusal::of("sort", error))?;
                let sort_all = || Ok::<_, Refusal>(self.games.sorted(&order));
                let places = self.orders.get_or_make(sort.to_owned(), sort_all)?;
                let mut by_place = vec![None; self.games.len()];
                list.drain(..)
                    .for_each(|game| by_place[game.index()] = Some(game));
                list.extend(places.iter().filter_map(|&place| by_place[place]));
            }
        }
        Ok(list)
    }
}
