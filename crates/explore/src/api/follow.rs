//! Where a game of the user's own leaves the database.

use std::io::Cursor;

use axum::Json;
use axum::body::Bytes;
use kifu::{Game, GameBuf, Options};
use kifu_db::{Departure, Follow, Item, Record, Scan};
use kifu_go::{Replay, moves};
use serde::Serialize;

use super::board::Played;
use super::list::{Fields, fields};
use crate::query::Query;
use crate::query::position::{Address, Position};
use crate::refusal::Refusal;
use crate::server::Loaded;
use crate::work::in_background;

pub(super) const LARGEST_FILE: usize = 16 << 20;

#[derive(Serialize)]
pub(super) struct Followed {
    fields: Fields,
    /// The whole board, and then each corner.
    parts: Vec<Part>,
}

#[derive(Serialize)]
struct Part {
    name: &'static str,
    /// The last position that other games have.
    address: Address,
    games: u64,
    /// The move after which none has it.
    number: Option<u32>,
    played: Option<Played>,
}

pub(super) async fn follow(
    query: Query,
    Loaded(database): Loaded,
    file: Bytes,
) -> Result<Json<Followed>, Refusal> {
    in_background(move |go_on| {
        let (game, flags) = (only_game(file)?, query.flags()?);
        let game = game.as_game();
        let follow = Follow::new(&game, flags.swaps_colors)
            .map_err(|error| Refusal::new(error.message()))?;
        let follow = (database.games).follow(&follow, &flags.selection_of_any_size()?, 0, go_on)?;
        let parts = [follow.board()].into_iter().chain(follow.corners());
        Ok(Json(Followed {
            parts: parts
                .map(|departure| Part::new(&game, departure))
                .collect::<Result<_, _>>()?,
            fields: fields(&Record::new("", game)),
        }))
    })
    .await
}

/// The file may be of any kind that can be an input.
fn only_game(file: Bytes) -> Result<GameBuf, Refusal> {
    let options = Options::new()
        .recover(true)
        .max_game_size(LARGEST_FILE as u64);
    let scan = Scan::from_reader("the file", Cursor::new(file))
        .options(options)
        .jobs(1);
    let mut game = None;
    scan.run(
        |record, _| Ok(record.game().to_buf()),
        |item| match item {
            Item::Game { .. } if game.is_some() => Err(Refusal::new(
                "it has several games; choose the record of one",
            )),
            Item::Game { value, .. } => {
                game = Some(value);
                Ok(())
            }
            Item::Error(error) => Err(error.into()),
            _ => Ok(()),
        },
    )?;
    game.ok_or_else(|| Refusal::new("it has no game; choose a record, such as an SGF file"))
}

impl Part {
    fn new(game: &Game<'_>, departure: Departure<'_>) -> Result<Self, Refusal> {
        let mut position = Position::of(Replay::new().position(game, departure.known_moves())?);
        position.set_region(Some(departure.area()));
        // In a region, moves would be a sequence, and the corners are followed in any order.
        if position.region.is_none() {
            position = with_moves(game, departure.known_moves(), position)?;
        }
        let played = departure.played();
        position.turn = played.map_or(position.usual_turn(), |played| played.color());
        Ok(Self {
            name: departure.name(),
            address: position.address(),
            games: departure.games(),
            number: departure.number(),
            played: played.and_then(|it| Some(Played::new(&position, it.color(), it.point()?))),
        })
    }
}

/// The same position with the moves that led to it, unless it takes setup or an illegal move too.
fn with_moves(game: &Game<'_>, count: u32, placed: Position) -> Result<Position, Refusal> {
    let mut played = Position::of(Replay::new().position(game, 0)?);
    let stones = moves(game)?
        .take(count as usize)
        .filter_map(|it| Some((it.color(), it.point()?)));
    played.moves.extend(stones);
    let is_alike = played.without_moves().is_ok_and(|seen| seen == placed);
    Ok(if is_alike { played } else { placed })
}
