//! The query's board, and changes to it. Neither waits for the games or for a search.

use std::collections::BTreeMap;

use axum::Json;
use kifu::{Color, Document};
use kifu_go::{Cursor, Label, Point};
use serde::Serialize;

use super::picture::Picture;
use crate::query::Query;
use crate::query::edit::Edit;
use crate::query::position::{Address, Position, Symbol};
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

/// The position as a game, whose last node has the labels.
fn document(position: &Position) -> Result<Document, Refusal> {
    let mut document = Document::new();
    let (mut node, size) = (document.root(), position.size);
    document.set(node, "SZ", format!("{}:{}", size.width(), size.height()))?;
    for color in [Color::Black, Color::White] {
        let stones = position
            .points
            .iter()
            .filter(|(_, it)| it.stone() == Some(color));
        document.set_all(node, &format!("A{color}"), stones.map(|(&point, _)| point))?;
    }
    for &(color, point) in &position.moves {
        node = document.add_child(node)?;
        document.set(node, &color.to_string(), point)?;
    }
    let labels = labels(position)?
        .into_iter()
        .map(|(point, text)| Label::new(point, text));
    document.set_all(node, "LB", labels)?;
    Ok(document)
}

/// The wildcards, and the number of each move whose stone is still there.
fn labels(position: &Position) -> Result<BTreeMap<Point, String>, Refusal> {
    let goban = position.goban()?;
    let wildcards = position
        .points
        .iter()
        .filter_map(|(&point, symbol)| match symbol {
            Symbol::Stone(_) => None,
            Symbol::Not(_) => Some((point, symbol.letter().to_string())),
            Symbol::Anything => Some((point, "?".to_owned())),
        });
    let numbers = (position.moves.iter().zip(1..))
        .filter(|&(&(_, point), _)| goban.board().get(point).is_some())
        .map(|(&(_, point), number)| (point, format!("{number}")));
    Ok(wildcards.chain(numbers).collect())
}
