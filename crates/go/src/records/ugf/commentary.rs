//! The variations, comments and labels of a UGF record. A fault in them never costs the game.
//!
//! ```text
//! [ReviewNode]            the game again
//! NODE,1,0,0,0            id, colour (0 for no move, 1 for Black), column and row from 1
//! NODE,2,1,17,16
//! VARIATION,              another way to go on from node 2
//! NODE,9,2,20,20          a pass
//! VARIATIONEND,
//! [ReviewComment]
//! .Comment,2              the lines of node 2's comment follow
//! [Figure]
//! .Text,45                the comment on move 45, up to `.EndText`
//! .#,6,16,A               a label in it
//! .Fig,45,...             a diagram, up to `.EndFig`
//! ```

use std::collections::BTreeMap;

use kifu::Color;

use crate::board::point::Point;
use crate::records::error::Quoted;
use crate::records::line::{Line, Lines};
use crate::records::record::Record;
use crate::records::tree::Play;

pub(super) struct Commentary<'r, F> {
    record: &'r mut Record,
    /// Turns a row as the commentary counts it into a distance from the top.
    row_from_top: F,
    /// The number of moves that were played, which is also the last one's node.
    moves: usize,
    /// The node that each id of the review stands for.
    nodes: BTreeMap<u32, usize>,
}

impl<'r, F: Fn(i64) -> i64> Commentary<'r, F> {
    pub(super) fn new(record: &'r mut Record, row_from_top: F) -> Self {
        Commentary {
            moves: record.tree.last(),
            record,
            row_from_top,
            nodes: BTreeMap::new(),
        }
    }

    pub(super) fn read_nodes<'a>(&mut self, lines: impl Lines<'a>) {
        // The latest node, and the one that each open variation goes on from.
        let (mut node, mut branches) = (0, Vec::new());
        for line in lines {
            let (command, rest) = line.text.split_once(',').unwrap_or((line.text, ""));
            match command {
                "VARIATION" => branches.push(node),
                "VARIATIONEND" => node = branches.pop().unwrap_or(node),
                "NODE" => {
                    let Some((id, play)) = self.parse_node(line, rest) else {
                        let what = format!("the review from {} on", Quoted(line.text));
                        return self.record.warnings.left_out(line.number, what);
                    };
                    if let Some(play) = play {
                        node = self.child(node, play, branches.last() == Some(&node));
                    }
                    self.nodes.insert(id, node);
                }
                _ => self.record.skip(line),
            }
        }
    }

    fn parse_node(&self, line: Line<'_>, values: &str) -> Option<(u32, Option<Play>)> {
        let mut values = values.split(',').map(|value| value.trim().parse().ok());
        let [id, color, column, row]: [Option<u32>; 4] = std::array::from_fn(|_| values.next()?);
        let color = match color? {
            0 => return Some((id?, None)),
            1 => Color::Black,
            2 => Color::White,
            _ => return None,
        };
        let (column, row) = (column?, row?);
        let is_pass = column == row && column > self.record.size.width().into();
        let point = if is_pass {
            None
        } else {
            Some(self.point(line, column, row)?)
        };
        Some((id?, Some(Play { color, point })))
    }

    fn point(&self, line: Line<'_>, column: u32, row: u32) -> Option<Point> {
        let (column, row) = (i64::from(column) - 1, (self.row_from_top)(row.into()));
        self.record.point(line, column, row).ok()
    }

    /// The node for a move of the review. The game as it was played stays the main line.
    fn child(&mut self, parent: usize, play: Play, opens_variation: bool) -> usize {
        let tree = &mut self.record.tree;
        if parent < self.moves && !opens_variation && tree[parent + 1].play == Some(play) {
            return parent + 1;
        }
        let child = tree.add_variation(parent, play, self.moves);
        if parent > self.moves && !opens_variation {
            // A variation's own variations are listed before its next move.
            tree[parent].children.rotate_right(1);
        }
        child
    }

    pub(super) fn read_comments<'a>(&mut self, lines: impl Lines<'a>) {
        let mut node = 0;
        for line in lines {
            match line.text.strip_prefix(".Comment,") {
                Some(id) => {
                    let id = first_number(id);
                    let reviewed = id.and_then(|id| self.nodes.get(&id).copied());
                    // Along the game, an id is the move's number plus 1.
                    let played = id.and_then(|id| self.played(id.checked_sub(1)?));
                    node = self.or_last_move(reviewed.or(played), line);
                }
                None => self.record.comment(node, line),
            }
        }
    }

    pub(super) fn read_figures<'a>(&mut self, mut lines: impl Lines<'a>) {
        let mut node = None;
        while let Some(line) = lines.next() {
            let (command, rest) = line.text.split_once(',').unwrap_or((line.text, ""));
            match (command, node) {
                (".Text", _) => {
                    let played = first_number(rest).and_then(|number| self.played(number));
                    node = Some(self.or_last_move(played, line));
                }
                (".EndText", _) => node = None,
                (".Fig", _) => {
                    let what = "the diagrams of [Figure], and their text";
                    self.record.warnings.left_out(line.number, what);
                    lines.find(|line| line.text.starts_with(".EndFig"));
                }
                (".#", Some(node)) => match self.parse_label(line, rest) {
                    Some((point, label)) => {
                        self.record.tree[node].labels.insert(point, label);
                    }
                    None => self.record.skip(line),
                },
                (_, Some(node)) => self.record.comment(node, line),
                (_, None) => self.record.skip(line),
            }
        }
    }

    fn parse_label(&self, line: Line<'_>, values: &str) -> Option<(Point, String)> {
        let mut values = values.splitn(3, ',').map(str::trim);
        let (column, row) = (values.next()?.parse().ok()?, values.next()?.parse().ok()?);
        let label = values.next()?.replace(char::is_control, " ");
        Some((self.point(line, column, row)?, label))
    }

    /// The node of the move with this number.
    fn played(&self, number: u32) -> Option<usize> {
        usize::try_from(number)
            .ok()
            .filter(|&node| node <= self.moves)
    }

    fn or_last_move(&mut self, node: Option<usize>, line: Line<'_>) -> usize {
        node.unwrap_or_else(|| {
            let message = format!(
                "{} names no move, so its text went to the last",
                Quoted(line.text)
            );
            self.record.warnings.guess(line.number, message);
            self.moves
        })
    }
}

fn first_number(list: &str) -> Option<u32> {
    list.split(',').next()?.trim().parse().ok()
}
