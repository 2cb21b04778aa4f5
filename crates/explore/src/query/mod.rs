//! A query, as the page's address holds it.

mod diagram;
pub(crate) mod document;
pub(crate) mod edit;
pub(crate) mod flags;
mod parameters;
pub(crate) mod position;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use kifu::Color;

use self::flags::Flags;
use self::parameters::{Parameters, color, filter};
use self::position::{Position, Symbol};
use crate::refusal::Refusal;

/// The largest board, full of stones, takes a third of this.
const LONGEST_QUERY: usize = 32 << 10;

/// The parameters that are flags of the command as they are.
const FILTERS: [&str; 6] = ["rank", "since", "until", "handicap", "komi", "winner"];
const SWITCHES: [&str; 2] = ["whole-name", "no-swap"];

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(crate) position: Position,
    /// Whether the moves must come in their order, if the user has said.
    is_in_order: Option<bool>,
    to_play: Option<Color>,
    player: Option<String>,
    opponent: Option<String>,
    /// The player's.
    color: Option<Color>,
    filters: Vec<(&'static str, String)>,
    switches: Vec<&'static str>,
    /// As `kifu list --sort` takes it.
    pub(crate) sort: String,
}

impl Query {
    pub(crate) fn parse(text: &str) -> Result<Self, Refusal> {
        if text.len() > LONGEST_QUERY {
            let refusal = Refusal::new(format_args!("a query may have {LONGEST_QUERY} bytes"));
            return Err(refusal.with_status(StatusCode::URI_TOO_LONG));
        }
        let mut given = Parameters::new(serde_urlencoded::from_str(text)?);
        let mut query = Self {
            position: Position::parse(&mut given)?,
            is_in_order: given.parse("in-order")?,
            to_play: given.read("to-play", color)?,
            player: given.read("player", filter)?,
            opponent: given.read("opponent", filter)?,
            color: given.read("color", color)?,
            filters: Vec::new(),
            switches: Vec::new(),
            sort: given.read("sort", filter)?.unwrap_or("-date".to_owned()),
        };
        for name in FILTERS {
            (query.filters).extend(given.read(name, filter)?.map(|value| (name, value)));
        }
        for name in SWITCHES {
            (query.switches).extend((given.parse(name)? == Some(true)).then_some(name));
        }
        given.finish()?;
        Ok(query)
    }

    /// Order matters in a joseki, and on the whole board it mostly does not.
    pub(crate) fn is_in_order(&self) -> bool {
        self.is_in_order.unwrap_or(self.position.region.is_some())
    }

    /// The flags that find the games of the list. With nothing asked of the board, it also has those
    /// that start with stones, since nothing else would lead to a handicap game or a problem.
    pub(crate) fn list_flags(&self) -> Result<Flags, Refusal> {
        let mut query = self.clone();
        if self.position.is_blank() && self.to_play.is_none() {
            let points = self.position.size.points();
            query.position.points = points.map(|point| (point, Symbol::Anything)).collect();
        }
        query.flags()
    }

    pub(crate) fn flags(&self) -> Result<Flags, Refusal> {
        let [player, opponent] = match self.color {
            None => ["player", "player"],
            Some(Color::Black) => ["black", "white"],
            Some(Color::White) => ["white", "black"],
        };
        let names = [(player, &self.player), (opponent, &self.opponent)];
        let names = (names.into_iter()).filter_map(|(flag, name)| Some((flag, name.clone()?)));
        let has_names = self.player.is_some() || self.opponent.is_some();
        let (diagram, moves_played) = diagram::describe(&self.position, self.is_in_order())?;
        Ok(Flags {
            size: self.position.size,
            criteria: names.chain(self.filters.clone()).collect(),
            needs_whole_name: has_names && self.switches.contains(&"whole-name"),
            diagram,
            moves_played,
            to_play: self.to_play,
            swaps_colors: !self.switches.contains(&"no-swap"),
        })
    }
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Self::parse(parts.uri.query().unwrap_or_default())
    }
}
