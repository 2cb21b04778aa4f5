//! What stands on the query's board.

use std::collections::BTreeMap;
use std::fmt::Display;

use kifu::Color;
use kifu_go::{Board, Goban, Illegal, Point, Rectangle, Rules, Size};
use serde::{Deserialize, Serialize};

use super::parameters::{Parameters, color};
use crate::refusal::Refusal;

/// What a point is asked to hold, if it is not to be empty. It is named as in a pattern's diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "char")]
pub(crate) enum Symbol {
    Stone(Color),
    Not(Color),
    Anything,
}

const SYMBOLS: [(char, Symbol); 5] = [
    ('X', Symbol::Stone(Color::Black)),
    ('O', Symbol::Stone(Color::White)),
    ('x', Symbol::Not(Color::White)),
    ('o', Symbol::Not(Color::Black)),
    ('*', Symbol::Anything),
];

impl Symbol {
    pub(crate) fn letter(self) -> char {
        let found = SYMBOLS.into_iter().find(|&(_, symbol)| symbol == self);
        found.expect("the table has every symbol").0
    }

    pub(crate) fn stone(self) -> Option<Color> {
        match self {
            Self::Stone(color) => Some(color),
            Self::Not(_) | Self::Anything => None,
        }
    }
}

impl TryFrom<char> for Symbol {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        let found = SYMBOLS.into_iter().find(|&(known, _)| known == letter);
        let unknown = || format!("expected X, O, x, o or *, found {letter:?}");
        found.map(|(_, symbol)| symbol).ok_or_else(unknown)
    }
}

/// Stones and wildcards, and then moves. Every point lies on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) size: Size,
    pub(crate) points: BTreeMap<Point, Symbol>,
    pub(crate) moves: Vec<(Color, Point)>,
    /// The part that is searched for, unless that is the whole board.
    pub(crate) region: Option<Rectangle>,
    /// Who plays at the next click.
    pub(crate) turn: Color,
}

/// A position's part of the address, in which an empty value is the usual one.
#[derive(Debug, Serialize)]
pub(crate) struct Address {
    size: String,
    points: String,
    moves: String,
    region: String,
    turn: String,
}

impl Position {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            points: BTreeMap::new(),
            moves: Vec::new(),
            region: None,
            turn: Color::Black,
        }
    }

    /// The stones of a board, as if they had been placed.
    pub(crate) fn of(board: &Board) -> Self {
        let stone = |point| Some((point, Symbol::Stone(board.get(point)?)));
        Self {
            points: board.size().points().filter_map(stone).collect(),
            ..Self::new(board.size())
        }
    }

    /// Reads `points=Xdd.*qq`, `moves=Bpd.Wdp` and `region=aa.jj`, whose points are SGF's.
    pub(super) fn parse(given: &mut Parameters) -> Result<Self, Refusal> {
        let size = given.parse("size")?.unwrap_or(Size::STANDARD);
        let points = given.read("points", |text| list(text, size, Symbol::try_from))?;
        let mover = |letter: char| color(&letter.to_string());
        let moves = given.read("moves", |text| list(text, size, mover))?;
        let region = given.read("region", |text| {
            let (from, to) = text.split_once('.').unwrap_or((text, text));
            Ok::<_, String>(Rectangle::new(point(from, size)?, point(to, size)?))
        })?;
        let mut position = Self::new(size);
        position.points = (points.into_iter().flatten())
            .map(|(it, at)| (at, it))
            .collect();
        position.moves = moves.unwrap_or_default();
        position.set_region(region);
        position.turn = given.read("turn", color)?.unwrap_or(position.usual_turn());
        Ok(position)
    }

    pub(crate) fn address(&self) -> Address {
        let points = self
            .points
            .iter()
            .map(|(&at, symbol)| (symbol.letter(), at));
        let region = |it: Rectangle| format!("{}.{}", it.top_left(), it.bottom_right());
        let turn = (self.turn != self.usual_turn()).then(|| self.turn.to_string());
        Address {
            size: size_name(self.size),
            points: join(points),
            moves: join(self.moves.iter().copied()),
            region: self.region.map(region).unwrap_or_default(),
            turn: turn.unwrap_or_default(),
        }
    }

    pub(crate) fn usual_turn(&self) -> Color {
        self.moves.last().map_or(Color::Black, |&(color, _)| !color)
    }

    pub(crate) fn set_region(&mut self, region: Option<Rectangle>) {
        self.region = region.filter(|&region| region != whole(self.size));
    }

    /// Whether it is the whole board with nothing on it.
    pub(crate) fn is_blank(&self) -> bool {
        self.points.is_empty() && self.moves.is_empty() && self.region.is_none()
    }

    /// The points that are searched for.
    pub(crate) fn area(&self) -> Rectangle {
        self.region.unwrap_or(whole(self.size))
    }

    /// The point of the board at this place of the area.
    pub(crate) fn on_board(&self, point: Point) -> Point {
        let origin = self.area().top_left();
        Point::new(origin.column() + point.column(), origin.row() + point.row())
            .expect("the area lies on the board")
    }

    /// As players say it, such as `Q16`.
    pub(crate) fn name(&self, point: Point) -> String {
        point.to_gtp(self.size).unwrap_or_else(|| point.to_string())
    }

    /// The board after the moves. In a region a ko may be retaken at once, as after a threat elsewhere.
    pub(crate) fn goban(&self) -> Result<Goban, Refusal> {
        let mut goban = Goban::new(self.size, Rules::default());
        goban.set_up(self.points.iter().map(|(&at, symbol)| (at, symbol.stone())))?;
        for &(color, point) in &self.moves {
            let refuse =
                |cause| Refusal::of(&format!("{} cannot be played", self.name(point)), cause);
            match goban.play(color, Some(point)) {
                Err(Illegal::Ko) if self.region.is_some() => goban.force(color, Some(point)),
                played => played.map_err(refuse)?,
            };
        }
        Ok(goban)
    }

    /// The same board, with no moves.
    pub(crate) fn without_moves(&self) -> Result<Self, Refusal> {
        let mut placed = Self::of(self.goban()?.board());
        for (&point, &wildcard) in self.points.iter().filter(|(_, it)| it.stone().is_none()) {
            placed.points.entry(point).or_insert(wildcard);
        }
        (placed.region, placed.turn) = (self.region, self.turn);
        Ok(placed)
    }
}

/// `19`, or `9x13`.
pub(crate) fn size_name(size: Size) -> String {
    size.side()
        .map_or(size.to_string(), |side| side.to_string())
}

fn whole(size: Size) -> Rectangle {
    let corner = |column, row| Point::new(column, row).expect("a board has its corners");
    Rectangle::new(corner(0, 0), corner(size.width() - 1, size.height() - 1))
}

fn point(text: &str, size: Size) -> Result<Point, String> {
    let point = text.parse().ok().filter(|&point| size.contains(point));
    point.ok_or_else(|| format!("{text:?} is no point of a board of {size}"))
}

/// Items such as `Bpd`, with dots between them.
fn list<T>(
    text: &str,
    size: Size,
    read: impl Fn(char) -> Result<T, String>,
) -> Result<Vec<(T, Point)>, String> {
    let item = |item: &str| {
        let mut letters = item.chars();
        let what = read(letters.next().unwrap_or('.'))?;
        Ok((what, point(letters.as_str(), size)?))
    };
    text.split('.').map(item).collect()
}

fn join(items: impl Iterator<Item = (impl Display, Point)>) -> String {
    Vec::from_iter(items.map(|(what, point)| format!("{what}{point}"))).join(".")
}
