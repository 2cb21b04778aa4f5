//! A position as a game, to be drawn.

use std::collections::BTreeMap;

use kifu::{Color, Document};
use kifu_go::{Label, Point};

use super::position::{Position, Symbol};
use crate::refusal::Refusal;

/// Its last node has the labels.
pub(crate) fn document(position: &Position) -> Result<Document, Refusal> {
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
