//! The query's board, and changes to it. Neither waits for the games or for a search.

use axum::Json;
use kifu::Color;
use kifu_go::{Cursor, Point};
use serde::Serialize;

use super::picture::Picture;
use crate::query::Query;
use crate::query::document::document;
use crate::query::edit::Edit;
use crate::query::position::{Address, Position};
use crate::refusal::Refusal;

#[derive(Serialize)]
pub(super) struct Board {
    address: Address,
    picture: Picture,
    turn: Color,
    moves: Vec<Played>,
    is_in_order: bool,
}

/// A move, as the page shows it.
#[derive(Serialize)]
pub(super) struct Played {
    pub(super) color: Color,
    pub(super) point: Point,
    pub(super) name: String,
}

impl Played {
    pub(super) fn new(position: &Position, color: Color, point: Point) -> Self {
        let name = position.name(point);
        Self { color, point, name }
    }
}

pub(super) async fn board(query: Query) -> Result<Json<Board>, Refusal> {
    let position = &query.position;
    let document = document(position)?;
    let mut cursor = Cursor::new(&document)?;
    while cursor.forward() {}
    let played = |&(color, point)| Played::new(position, color, point);
    Ok(Json(Board {
        address: position.address(),
        picture: Picture::new(&cursor, position.region),
        turn: position.turn,
        moves: position.moves.iter().map(played).collect(),
        is_in_order: query.is_in_order(),
    }))
}

pub(super) async fn edit(query: Query, Json(edit): Json<Edit>) -> Result<Json<Address>, Refusal> {
    let position = edit.apply(query.position)?;
    position.goban()?;
    Ok(Json(position.address()))
}
