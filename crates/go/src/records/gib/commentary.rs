//! The comments and variations that follow a GIB record's moves. A fault in them never costs the
//! game.
//!
//! ```text
//! \RS                  a block
//! \[REFSUSUN=2\]       the moves that had been played
//! \[REFEXPLAIN=        a comment
//! A calm reply
//! \]
//! \[REFGIBO=           a diagram: the game from its start, and then a variation
//! STO 0 2 1 15 3
//! \]
//! \RE
//! ```

use std::collections::HashMap;

use super::command::{parse_move, split_command};
use crate::records::error::Quoted;
use crate::records::line::{Line, Lines};
use crate::records::record::Record;
use crate::records::tree::Play;

pub(super) fn read<'a>(mut lines: impl Lines<'a>, record: &mut Record) {
    let moves = record.tree.last();
    let played = record.tree.plays().enumerate().zip(1..);
    let mut commentary = Commentary {
        children: played.collect(),
        moves,
        record,
    };
    while let Some(line) = lines.next() {
        if line.text == r"\RS" {
            let block = Block::gather(line, &mut lines, commentary.record);
            commentary.add(&block);
        } else {
            commentary.record.skip(line);
        }
    }
}

/// The lines of a block's values.
#[derive(Default)]
struct Block<'a> {
    number: Option<Line<'a>>,
    comment: Vec<Line<'a>>,
    diagram: Vec<Line<'a>>,
}

impl<'a> Block<'a> {
    /// Takes the lines after `opening`, up to the block's end or the start of the next.
    fn gather(opening: Line<'_>, lines: &mut impl Lines<'a>, record: &mut Record) -> Block<'a> {
        let (mut block, mut open_field) = (Block::default(), None);
        while let Some(line) = lines.clone().next().filter(|line| line.text != r"\RS") {
            lines.next();
            if line.text == r"\RE" {
                return block;
            }
            let field = (line.text.strip_prefix(r"\[")).and_then(|field| field.split_once('='));
            let (key, text) =
                field.map_or((open_field, line.text), |(key, text)| (Some(key), text));
            let closed = text.strip_suffix(r"\]");
            open_field = key.filter(|_| closed.is_none());
            let value = line.with(closed.unwrap_or(text));
            match key.map(str::trim) {
                Some("REFEXPLAIN") => block.comment.push(value),
                _ if value.text.is_empty() => {}
                Some("REFSUSUN") => block.number = Some(value),
                Some("REFGIBO") | None => block.diagram.push(value),
                Some(key) => {
                    let what = format!("the commentary's field {}", Quoted(key));
                    record.warnings.left_out(line.number, what);
                }
            }
        }
        let message = r"this commentary has no \RE, so it may be cut short";
        record.warnings.guess(opening.number, message);
        block
    }
}

struct Commentary<'r> {
    record: &'r mut Record,
    /// The number of moves that were played, which is also the last one's node.
    moves: usize,
    /// The node that a move leads to from another.
    children: HashMap<(usize, Play), usize>,
}

impl Commentary<'_> {
    /// The comment on a diagram goes to the diagram's last move.
    fn add(&mut self, block: &Block<'_>) {
        let played = block.number.map_or(0, |number| self.node_of(number));
        let node = self.add_diagram(&block.diagram, played).unwrap_or(played);
        let is_blank = |line: &&Line<'_>| line.text.is_empty();
        let end = block.comment.iter().rposition(|line| !is_blank(&line));
        let comment = block.comment[..end.map_or(0, |last| last + 1)].iter();
        for &line in comment.skip_while(is_blank) {
            self.record.comment(node, line);
        }
    }

    fn node_of(&mut self, number: Line<'_>) -> usize {
        let node = number.text.parse().ok().filter(|&node| node <= self.moves);
        node.unwrap_or_else(|| {
            let quoted = Quoted(number.text);
            let message = format!("REFSUSUN {quoted} names no move, so its text went to the last");
            self.record.warnings.guess(number.number, message);
            self.moves
        })
    }

    /// Adds the moves that the tree does not have yet, and gives the node of the last.
    fn add_diagram(&mut self, lines: &[Line<'_>], played: usize) -> Option<usize> {
        let mut node = None;
        for &line in lines {
            let (command, numbers) = split_command(line.text);
            let parse = |parent| parse_move(line, (command, &numbers), parent, self.record);
            let (parent, play) = match (node, parse(node.unwrap_or(0))) {
                (Some(parent), Ok(Some((_, play)))) => (parent, play),
                (None, Ok(Some((number, play)))) => {
                    let parent = self.start_of_diagram(line, number, play, played);
                    // Whose a pass is depends on the move before it.
                    let color = play
                        .point
                        .map_or(self.record.to_play(parent), |_| play.color);
                    (parent, Play { color, ..play })
                }
                // A diagram may start as the game does, with counters and the handicap.
                (None, Ok(None)) if command == "INI" || command.parse::<u32>().is_ok() => continue,
                (_, Ok(None)) => {
                    self.record.skip(line);
                    continue;
                }
                (_, Err(_)) => {
                    let what = format!("the diagram from {} on", Quoted(line.text));
                    self.record.warnings.left_out(line.number, what);
                    break;
                }
            };
            let add = || self.record.tree.add_variation(parent, play, self.moves);
            node = Some(*self.children.entry((parent, play)).or_insert_with(add));
        }
        node
    }

    /// The node that a diagram's first move follows. Its `number` tells, unless that is 1 for a move
    /// which is not the game's first, in a block on a later move.
    fn start_of_diagram(
        &mut self,
        line: Line<'_>,
        number: u32,
        play: Play,
        played: usize,
    ) -> usize {
        let parent = (number as usize).saturating_sub(1);
        let counts_afresh = parent == 0 && played > 1 && self.children.get(&(0, play)) != Some(&1);
        if parent <= self.moves && !counts_afresh {
            return parent;
        }
        let message = format!("took this diagram to go on from move {played}");
        self.record.warnings.guess(line.number, message);
        played
    }
}
