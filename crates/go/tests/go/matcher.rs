//! Finding patterns, held against a matcher that tries every image at every place of every position.

use std::collections::BTreeSet;

use kifu::Color;
use kifu_go::internal::{hits_in, read_changes};
use kifu_go::{Hit, Matcher, NextMove, Pattern, Point, Replay};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{game, repeatable};

/// Rows of symbols. Around a board lies a frame of `#`, and around a pattern one of `#` for an edge
/// and `?` for none.
type Grid = Vec<Vec<u8>>;

/// The moves played, the area, and each later move's number, colour, row and column.
type Found = (u32, String, Vec<(u32, bool, u8, u8)>);

/// What must follow a pattern's stones.
#[derive(Clone, Debug, Default)]
struct Sequence {
    /// For each move, whether it is White's, its row and its column.
    moves: Vec<(bool, u8, u8)>,
    is_white_to_play: Option<bool>,
}

impl Sequence {
    /// What is left of a find after these moves, if it has them.
    fn after(&self, (moves, area, mut line): Found) -> Option<Found> {
        let later = line.split_off(self.moves.len().min(line.len()));
        let played = line
            .iter()
            .map(|&(_, is_white, row, column)| (is_white, row, column));
        let is_to_play = |is_white| later.first().is_some_and(|next| next.1 == is_white);
        (played.eq(self.moves.iter().copied()) && self.is_white_to_play.is_none_or(is_to_play))
            .then(|| (line.last().map_or(moves, |last| last.0), area, later))
    }
}

/// The top, left, bottom and right sides that `edges` names get `#`.
fn framed(rows: &Grid, edges: [bool; 4]) -> Grid {
    let [top, left, bottom, right] = edges.map(|edge| if edge { b'#' } else { b'?' });
    let end = |side| [vec![b'?'], vec![side; rows[0].len()], vec![b'?']].concat();
    let middle = rows.iter().map(|row| [&[left][..], row, &[right]].concat());
    [end(top)]
        .into_iter()
        .chain(middle)
        .chain([end(bottom)])
        .collect()
}

fn turned<T: Copy>(grid: &[Vec<T>], symmetry: usize) -> Vec<Vec<T>> {
    let mut grid = grid.to_vec();
    if symmetry & 1 != 0 {
        grid.iter_mut().for_each(|row| row.reverse());
    }
    if symmetry & 2 != 0 {
        grid.reverse();
    }
    if symmetry & 4 != 0 {
        let column = |column| grid.iter().map(|row| row[column]).collect();
        return (0..grid[0].len()).map(column).collect();
    }
    grid
}

fn image(pattern: &Grid, orientation: usize) -> Grid {
    let mut image = turned(pattern, orientation % 8);
    for symbol in image.iter_mut().flatten().filter(|_| orientation >= 8) {
        if let Some(at) = b"XOxo".iter().position(|known| known == symbol) {
            *symbol = b"OXox"[at];
        }
    }
    image
}

fn holds(image: &Grid, board: &Grid, top: usize, left: usize) -> bool {
    image.iter().zip(&board[top..]).all(|(wanted, row)| {
        wanted.iter().zip(&row[left..]).all(|pair| match pair {
            (b'?', _) => true,
            (b'x', &found) => found != b'O',
            (b'o', &found) => found != b'X',
            (wanted, found) => wanted == found,
        })
    })
}

#[derive(Clone, Debug)]
struct Record {
    width: usize,
    height: usize,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    setup: String,
    /// Whether it is White's, and its point unless it is a pass.
    played: Option<(bool, Option<Point>)>,
}

impl Node {
    /// The move comes first, though it is played last.
    fn sgf(&self) -> String {
        let played = self.played.map(|(is_white, point)| {
            let point = point.map(|point| point.to_string()).unwrap_or_default();
            format!("{}[{point}]", if is_white { 'W' } else { 'B' })
        });
        format!(";{}{}", played.unwrap_or_default(), self.setup)
    }
}

impl Record {
    fn start(&self) -> String {
        format!("(;SZ[{}:{}]", self.width, self.height)
    }

    fn sgf(&self) -> String {
        let nodes: String = self.nodes.iter().map(Node::sgf).collect();
        format!("{}({nodes})(;AB[aa];W[aa];B[ba]))", self.start())
    }

    /// Each position, with the number of moves before it.
    fn positions(&self) -> Vec<(usize, Grid)> {
        let (mut replay, mut positions) = (Replay::new(), Vec::new());
        let mut board = |sgf: &str| {
            let sgf = format!("{sgf})");
            let text = replay.final_position(&game(&sgf)).unwrap().to_string();
            text.split('/').map(Vec::from).collect::<Grid>()
        };
        let (mut sgf, mut moves) = (self.start(), 0);
        for node in &self.nodes {
            if !node.setup.is_empty() || positions.is_empty() {
                positions.push((moves, board(&format!("{sgf};{}", node.setup))));
            }
            sgf += &node.sgf();
            if node.played.is_some() {
                moves += 1;
                positions.push((moves, board(&sgf)));
            }
        }
        positions
    }

    fn find_plainly(&self, pattern: &Grid, sequence: &Sequence, swaps: bool) -> Vec<Found> {
        let all: Vec<_> = (0..8 << usize::from(swaps))
            .map(|orientation| image(pattern, orientation))
            .collect();
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        for (moves, board) in self.positions() {
            let board = framed(&board, [true; 4]);
            for image in &all {
                for top in 0..(board.len() + 1).saturating_sub(image.len()) {
                    for left in 0..(board[0].len() + 1).saturating_sub(image[0].len()) {
                        if holds(image, &board, top, left) && seen.insert((image, top, left)) {
                            let ways = (0..all.len()).filter(|&way| all[way] == *image);
                            found.extend(self.describe(
                                (pattern, sequence),
                                ways,
                                moves,
                                top,
                                left,
                            ));
                        }
                    }
                }
            }
        }
        found.sort();
        found
    }

    /// `ways` are the orientations that give the image.
    fn describe(
        &self,
        (pattern, sequence): (&Grid, &Sequence),
        ways: impl Iterator<Item = usize>,
        moves: usize,
        top: usize,
        left: usize,
    ) -> Option<Found> {
        let (height, width) = (pattern.len() as u8 - 2, pattern[0].len() as u8 - 2);
        let drawn: Vec<Vec<_>> = (0..height)
            .map(|row| (0..width).map(|column| (row, column)).collect())
            .collect();
        let played = (1..).zip(self.nodes.iter().filter_map(|node| node.played));
        let seen_as = |way: usize| {
            let points = turned(&drawn, way % 8);
            let later = played.clone().skip(moves);
            let line = later.filter_map(|(number, (is_white, point))| {
                let row = points.get(usize::from(point?.row()).checked_sub(top)?)?;
                let &(row, column) = row.get(usize::from(point?.column()).checked_sub(left)?)?;
                Some((number, is_white != (way >= 8), row, column))
            });
            let corner = |column: usize, row: usize| Point::new(column as u8, row as u8).unwrap();
            let end = corner(left + points[0].len() - 1, top + points.len() - 1);
            let area = kifu_go::Rectangle::new(corner(left, top), end);
            (moves as u32, area.to_string(), line.collect::<Vec<_>>())
        };
        let rank = |(_, _, line): &Found| {
            let rank = |&(_, is_white, row, column): &(_, _, _, u8)| (is_white, !column, row);
            line.iter().map(rank).collect::<Vec<_>>()
        };
        let fitting = ways.filter_map(|way| sequence.after(seen_as(way)));
        fitting.min_by_key(rank)
    }
}

/// The hit's symmetry and colours take the game's move to the pattern's.
fn check_orientation(hit: &Hit<'_>, next: NextMove, pattern: &Pattern, sgf: &str) {
    assert_eq!(hit.is_swapped(), next.color() != next.player());
    let own = (hit.symmetry().inverse()).apply(next.point(), pattern.size());
    let start = hit.area().top_left();
    let point = Point::new(start.column() + own.column(), start.row() + own.row()).unwrap();
    // Each move of the main line starts a node.
    let mut moves = sgf.split(';').filter(|node| node.starts_with(['B', 'W']));
    let played = moves.nth(next.number() as usize - 1).unwrap();
    assert!(played[1..].starts_with(&format!("[{point}]")), "{sgf}");
}

fn find(matcher: &mut Matcher, pattern: &Pattern, sgf: &str) -> Vec<Found> {
    let first = matcher.matched_at(pattern, &game(sgf)).unwrap();
    let describe = |hit: Hit<'_>| {
        let line = hit.next_moves().map(|next| {
            let (is_white, point) = (next.color() == Color::White, next.point());
            (next.number(), is_white, point.row(), point.column())
        });
        if let Some(next) = hit.next_moves().next() {
            check_orientation(&hit, next, pattern, sgf);
        }
        (hit.moves(), hit.area().to_string(), line.collect())
    };
    let mut found: Vec<Found> = matcher
        .hits(pattern, &game(sgf))
        .unwrap()
        .map(describe)
        .collect();
    if let Some(changes) = read_changes(matcher, &game(sgf)) {
        assert_eq!(
            found,
            Vec::from_iter(hits_in(matcher, pattern, &changes).map(describe))
        );
    }
    assert!(found.is_sorted_by_key(|hit| hit.0));
    assert_eq!(first, found.first().map(|hit| hit.0));
    found.sort();
    found
}

fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

fn diagram(rows: &Grid, [top, left, bottom, right]: [bool; 4]) -> String {
    let edge = |has_edge, text| if has_edge { text } else { "" };
    let row = |row| {
        let symbols = str::from_utf8(row).unwrap();
        format!("{}{symbols}{}\n", edge(left, "|"), edge(right, "|"))
    };
    let rows: String = rows.iter().map(|symbols| row(symbols)).collect();
    format!("{}{rows}{}", edge(top, "--\n"), edge(bottom, "--\n"))
}

/// Small boards fill up, and so have captures, suicides and moves on other stones.
fn records() -> impl Strategy<Value = Record> {
    let sizes = prop_oneof![
        12 => (1..6u8, 1..6u8),
        3 => (6..10u8, 6..10u8),
        1 => select(&[(52, 2), (3, 52)][..]),
    ];
    (sizes, select(&[0.0, 0.0, 0.1, 0.5][..])).prop_flat_map(|((width, height), setups)| {
        let point = (0..width, 0..height).prop_map(|(x, y)| Point::new(x, y).unwrap());
        let value = (
            select(&["AB", "AW", "AE"][..]),
            point.clone(),
            point.clone(),
        );
        let value = (value, 0..5).prop_map(|((name, one, other), kind)| match kind {
            0 => format!("{name}[{one}:{other}]"),
            _ => format!("{name}[{one}]"),
        });
        let setup = (0.0..1.0, prop::collection::vec(value, 1..4), any::<bool>());
        let played = (any::<bool>(), prop::option::weighted(0.95, point));
        let node = (setup, played).prop_map(move |((chance, values, also_moves), played)| {
            let has_setup = chance < setups;
            Node {
                setup: values.into_iter().filter(|_| has_setup).collect(),
                played: (!has_setup || also_moves).then_some(played),
            }
        });
        prop::collection::vec(node, 1..45).prop_map(move |nodes| Record {
            width: width.into(),
            height: height.into(),
            nodes,
        })
    })
}

proptest! {
    #![proptest_config(repeatable(500))]

    /// Each pattern is cut from one of the game's own positions, so that most are found.
    #[test]
    fn the_fast_matcher_agrees_with_a_plain_one(
        record in records(),
        (position, cuts) in any::<(Index, [Option<Index>; 4])>(),
        keeps_edges in prop::array::uniform4(prop::bool::weighted(0.75)),
        changes in prop::collection::vec((any::<Index>(), select(&b"??xo.X"[..])), 0..4),
        (symmetry, swaps) in (0..8usize, any::<bool>()),
        (hit, length, is_white_to_play) in (any::<Index>(), 0..5usize, any::<Option<bool>>()),
    ) {
        let positions = record.positions();
        let mut rows = turned(&position.get(&positions).1, symmetry);
        let mut edges = keeps_edges;
        for (side, cut) in cuts.into_iter().enumerate() {
            let length = if side % 2 == 0 { rows.len() } else { rows[0].len() };
            let cut = cut.map_or(0, |cut| cut.index(length));
            let range = if side < 2 { 0..cut } else { length - cut..length };
            edges[side] &= cut == 0;
            if side % 2 == 0 {
                rows.drain(range);
            } else {
                rows.iter_mut().for_each(|row| drop(row.drain(range.clone())));
            }
        }
        for (at, symbol) in changes {
            let (at, width) = (at.index(rows.len() * rows[0].len()), rows[0].len());
            rows[at / width][at % width] = symbol;
        }
        let text = diagram(&rows, edges);
        let pattern = text.parse::<Pattern>().unwrap().swap_colors(swaps);
        let grid = framed(&rows, edges);
        let expected = record.find_plainly(&grid, &Sequence::default(), swaps);
        let mut matcher = Matcher::new();
        // What a matcher found in one game must not show in the next.
        find(&mut matcher, &pattern, "(;SZ[4];B[aa];W[bb];B[cc])");
        let sgf = record.sgf();
        prop_assert_eq!(find(&mut matcher, &pattern, &sgf), expected.clone(), "{} in {}", text, sgf);

        // The sequence is the start of some hit's later moves, as far as a pattern may have them.
        let line = expected.get(hit.index(expected.len().max(1))).map_or(&[][..], |hit| &hit.2);
        let (mut pattern, mut sequence) = (pattern, Sequence { moves: Vec::new(), is_white_to_play });
        for &(_, is_white, row, column) in line.iter().take(length) {
            let name = pattern.point_name(Point::new(column, row).unwrap()).unwrap();
            let Ok(longer) = pattern.clone().followed_by(&format!("{} {name}", color(is_white))) else {
                break;
            };
            pattern = longer;
            sequence.moves.push((is_white, row, column));
        }
        let pattern = pattern.to_play(is_white_to_play.map(color));
        let expected = record.find_plainly(&grid, &sequence, swaps);
        prop_assert_eq!(find(&mut matcher, &pattern, &sgf), expected, "{:?} in {}", pattern, sgf);
    }
}

fn matched_at(diagram: &str, sgf: &str) -> Option<u32> {
    let pattern = diagram.parse().unwrap();
    Matcher::new().matched_at(&pattern, &game(sgf)).unwrap()
}

#[test]
fn the_first_hit_is_the_first_to_end_its_moves() {
    let invasion = "+----\n|....\n|....\n|..2.\n|...X";
    assert_eq!(matched_at(invasion, "(;B[dd];B[pp];W[qq];W[cc])"), Some(3));
    assert_eq!(matched_at(invasion, "(;B[dd];W[cd];W[cc])"), None);
}

#[test]
fn a_capture_can_bring_a_board_with_few_stones() {
    let lone_stone = "-\n|...|\n|.X.|\n|...|\n-";
    let ring = ";W[aa];W[ba];W[ca];W[ab];W[cb];W[ac];W[bc];W[cc]";
    let sgf = format!("(;SZ[3]{ring};B[bb])");
    assert_eq!(matched_at(lone_stone, &sgf), Some(9));
    let sgf = format!("(;SZ[3]{ring};AE[aa:cc];B[];W[bb])");
    assert_eq!(matched_at(lone_stone, &sgf), Some(10));
}

#[test]
fn handicap_stones_are_there_from_the_start() {
    let star = "+----\n|....\n|....\n|....\n|...X";
    let empty = format!("-\n{}-", "|.........|\n".repeat(9));
    assert_eq!(matched_at(star, "(;HA[2];W[jj])"), Some(0));
    assert_eq!(matched_at(star, "(;HA[2]PL[W])"), Some(0));
    assert_eq!(matched_at(star, "(;HD[2];W[jj])"), Some(0));
    assert_eq!(matched_at(star, "(;B[jj][dd];W[kk])"), Some(0));
    assert_eq!(matched_at(star, "(;W[jj];HA[2];W[kk])"), None);
    assert_eq!(matched_at(&empty, "(;SZ[9];B[ee])"), Some(0));
    assert_eq!(matched_at(&empty, "(;SZ[9]HA[2];W[ee])"), None);
    assert_eq!(matched_at(&empty, "(;SZ[9];AB[cc];W[ee])"), None);
}

#[test]
fn next_moves_are_found_however_much_later() {
    let pattern = "+--\n|X.\n|..".parse().unwrap();
    for passes in [254, 1022, 1023, 5000] {
        let wait = ";W[]".repeat(passes);
        let sgf = format!("(;B[aa]{wait};W[bb]{wait};B[jj]{wait};B[ab])");
        let line = vec![
            (passes as u32 + 2, true, 1, 1),
            (3 * passes as u32 + 4, false, 0, 1),
        ];
        let found = find(&mut Matcher::new(), &pattern, &sgf);
        assert_eq!(found, [(1, "aa:bb".to_owned(), line)]);
    }
}

#[test]
fn a_game_that_is_not_go_is_an_error() {
    let pattern = "X".parse().unwrap();
    let error = Matcher::new().matched_at(&pattern, &game("(;GM[2];B[aa])"));
    assert_eq!(error.unwrap_err().code(), "not-go");
}
