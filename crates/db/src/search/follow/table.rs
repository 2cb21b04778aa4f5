//! A followed game as people read it: the board that it leaves, and a row for each area.

use std::fmt;

use kifu_go::Diagram;

use super::Follow;
use super::departure::Departure;
use crate::numbers::{count, grouped};
use crate::search::table::color_name;

/// A row has no more moves than there are letters.
const LETTERS: [char; 4] = ['a', 'b', 'c', 'd'];

impl Follow {
    /// As it displays, with the diagram in ANSI colours.
    pub fn to_ansi(&self) -> String {
        format!("{}\n{}", self.diagram().ansi(), Table(self))
    }

    fn diagram(&self) -> Diagram {
        let board = self.board();
        let points = board.instead().into_iter().map(|next| next.point);
        board.position().pattern.diagram(points.zip(LETTERS))
    }
}

impl fmt::Display for Follow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.diagram().text(), Table(self))
    }
}

struct Table<'a>(&'a Follow);

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (follow, board) = (self.0, self.0.board());
        if follow.departures().all(|departure| departure.games() == 0) {
            let (games, size) = (count(follow.searched(), "game"), follow.size());
            return writeln!(
                f,
                "None of {games} starts as this one does, on a board of {size}"
            );
        }
        writeln!(
            f,
            "The position after move {} is in {} of {}\n",
            board.known_moves(),
            grouped(board.games()),
            count(follow.searched(), "game"),
        )?;
        let mut rows = vec![["", "Leaves at", "Games", "Played instead"].map(String::from)];
        rows.extend(follow.departures().map(row));
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let [first, second, third] = [0, 1, 2].map(width);
        rows.iter().try_for_each(|[name, played, games, instead]| {
            writeln!(
                f,
                "{name:first$}  {played:second$}  {games:>third$}  {instead}"
            )
        })
    }
}

fn row(departure: Departure<'_>) -> [String; 4] {
    let (initial, rest) = departure.name().split_at(1);
    let (played, instead) = match departure.number().zip(departure.played()) {
        _ if departure.games() == 0 => ("the start".to_owned(), None),
        None => ("never".to_owned(), None),
        Some((number, played)) => {
            let point = played.point().and_then(|point| departure.point_name(point));
            let (player, point) = (color_name(played.color()), point.unwrap_or("pass".into()));
            (format!("{number:>3} {player} {point}"), instead(departure))
        }
    };
    [
        initial.to_uppercase() + rest,
        played,
        grouped(departure.games()),
        instead.unwrap_or("-".into()),
    ]
}

/// `C6 (12), D10 (3) and 2 others`, if there is any move.
fn instead(departure: Departure<'_>) -> Option<String> {
    let all = departure.instead();
    let (shown, others) = all.split_at(all.len().min(LETTERS.len()));
    let shown = shown.iter().filter_map(|next| {
        let name = departure.point_name(next.point)?;
        Some(format!("{name} ({})", grouped(next.hits)))
    });
    let text = shown.reduce(|text, next| format!("{text}, {next}"))?;
    Some(match others.len() {
        0 => text,
        others => format!("{text} and {}", count(others as u64, "other")),
    })
}
