//! Makes the position after a move the start of the game.

use kifu::internal::{Taken, join_comments};
use kifu::properties::{Role, lookup};
use kifu::{Color, Document, NodeId, NodeRef, Value};

use super::trunk::{keep_information, lift, move_nodes, skip_to};
use crate::board::Board;
use crate::board::color::color_name;
use crate::error::Error;
use crate::info::handicap;
use crate::play::cursor::Cursor;
use crate::play::goban::Goban;
use crate::play::nodes::move_of;
use crate::property::blank::is_blank;
use crate::property::information::{role_in_root, role_of};

/// The properties that hold for all later nodes.
const INHERITED: [&str; 3] = ["DD", "PM", "VW"];

/// Private properties that hold an engine's evaluation of their node's position, for Black.
const FOR_BLACK: [&str; 6] = ["KT", "OGSC", "QKGV", "QLZV", "SBKS", "SBKV"];
/// Private properties that speak of their node's move, or for who made it.
const FOR_MOVER: [&str; 6] = ["CC", "LZ", "LZ2", "LZOP", "LZOP2", "TU"];

/// What a game needs of the moves that are cut from its start.
pub(super) struct Start {
    /// The main line from after the root up to the last of those moves.
    nodes: Vec<NodeId>,
    board: Board,
    turn: Color,
    /// The number that diagrams give the next move.
    number: i64,
    /// What no property can say.
    remarks: Vec<String>,
}

impl Start {
    /// The main line must have so many moves, at least one, and none in its root.
    pub(super) fn after(document: &Document, moves: u32) -> Result<Start, Error> {
        let last = move_nodes(document).nth(moves as usize - 1);
        let mut cursor = Cursor::new(document)?;
        let (mut nodes, mut number) = (Vec::new(), 1_i64);
        while Some(cursor.id()) != last && cursor.forward() {
            nodes.push(cursor.id());
            let stated = cursor.node().get("MN").and_then(|value| value.number());
            number = (stated.unwrap_or(number)).saturating_add(cursor.step().is_some().into());
        }
        let next = cursor.node().first_child();
        let next = next.and_then(|node| move_of(&document, node.id()));
        let turn = next.map_or(cursor.goban().turn(), |(color, _)| color);
        Ok(Start {
            nodes,
            board: cursor.board().clone(),
            turn,
            number,
            remarks: remarks(cursor.goban(), turn),
        })
    }

    pub(super) fn make_root(self, document: &mut Document) -> Result<(), Error> {
        let (root, last) = (document.root(), self.nodes[self.nodes.len() - 1]);
        keep_information(document, &[root], &self.nodes, root)?;
        Taken::default().take(document, root, |name, value| self.outdates(name, value))?;
        for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
            let points = self.board.size().points();
            let stones = points.filter(|&point| self.board.get(point) == Some(color));
            document.set_all(root, name, stones)?;
        }
        document.set(root, "PL", self.turn)?;
        lift(document, &self.nodes, |id, name| {
            let is_of_position = role_of(name) == Role::Any && !FOR_MOVER.contains(&name);
            INHERITED.contains(&name) || (id == last && name != "C" && is_of_position)
        })?;
        self.add_comments(document, last)?;
        skip_to(document, last)?;
        if document.nodes().skip(1).any(may_name_moves) {
            number_first_moves(document, self.number)?;
        }
        Ok(())
    }

    /// Whether a property of the root speaks of the position that the game used to start from.
    fn outdates(&self, name: &str, value: Value<'_>) -> bool {
        match (name, role_in_root(name, value)) {
            // Beside black stones alone, even `HA[0]` would be at odds with the board.
            ("HA" | "HD", _) => {
                let is_even = handicap::find(&value.simple_text()) < Some(2);
                !is_even || self.board.count(Color::White) == 0
            }
            (_, Role::Root | Role::GameInfo) | ("C", _) => false,
            _ if lookup(name.as_bytes()).is_some() => !INHERITED.contains(&name),
            _ => ["L", "M"]
                .iter()
                .chain(&FOR_BLACK)
                .chain(&FOR_MOVER)
                .any(|it| *it == name),
        }
    }

    /// The root's own comment is mostly about the whole game, so it stays, and comes first.
    fn add_comments(&self, document: &mut Document, last: NodeId) -> Result<(), Error> {
        let root = document.root();
        let start_paragraph = |document: &mut Document| {
            if document.node(root)?.values("C").all(is_blank) {
                document.remove(root, "C").map(drop)
            } else {
                document.add(root, "C", "")
            }
        };
        if !document.node(last)?.values("C").all(is_blank) {
            let mut comment = Taken::default();
            comment.take(document, last, |name, _| name == "C")?;
            start_paragraph(document)?;
            comment.put(document, root)?;
        }
        if !self.remarks.is_empty() {
            start_paragraph(document)?;
            document.add(root, "C", self.remarks.join(" "))?;
        }
        Ok(join_comments(document, root)?)
    }
}

fn remarks(goban: &Goban, turn: Color) -> Vec<String> {
    let [black, white] = [Color::Black, Color::White].map(|color| goban.captures(color));
    let captures =
        (black > 0 || white > 0).then(|| format!("Captures: Black {black}, White {white}."));
    // The remark names no point, so that it stays true when the game is turned.
    let is_banned = goban.last_move().is_some_and(|step| step.color() != turn);
    let ko = goban.ko().filter(|_| is_banned);
    let ko = ko.map(|_| format!("{} may not retake the ko at once.", color_name(turn)));
    captures.into_iter().chain(ko).collect()
}

fn may_name_moves(node: NodeRef<'_>) -> bool {
    let has_digit = |comment: Value<'_>| comment.text().contains(char::is_numeric);
    node.values("C").any(has_digit)
}

/// Gives `MN` to the first move of each line, unless it has one.
fn number_first_moves(document: &mut Document, number: i64) -> Result<(), Error> {
    let mut unvisited = vec![document.root()];
    while let Some(id) = unvisited.pop() {
        let node = document.node(id)?;
        match (node.get("MN"), move_of(document, id)) {
            (Some(_), _) => {}
            (None, Some(_)) => document.set(id, "MN", number.to_string())?,
            (None, None) => unvisited.extend(node.children().map(|child| child.id())),
        }
    }
    Ok(())
}
