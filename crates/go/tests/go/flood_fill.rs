//! Holds the fast board equal to one that is plainly right: it copies positions, fills every chain
//! to its end, and finds ko and superko by comparing whole positions.

use kifu::Color;
use kifu_go::{Checker, Findings, Goban, Illegal, Point, Replay, Rules, Size, Superko};
use proptest::prelude::*;

use crate::{game, repeatable};

type Grid = Vec<Vec<char>>;

#[derive(Clone, Copy, Debug)]
enum Edit {
    Move {
        out_of_turn: bool,
        x: usize,
        y: usize,
    },
    Pass,
    SetUp {
        stone: char,
        x: usize,
        y: usize,
    },
    Open,
    /// Ends the innermost variation and starts its sibling.
    Sibling,
}

#[derive(Debug, PartialEq)]
struct Verdict {
    number: u32,
    position: String,
    captures: u32,
    illegal: Option<Illegal>,
    breaks_superko: bool,
}

#[derive(Clone)]
struct Model {
    grid: Grid,
    /// The positions since the last setup or replaced stone, each with who moved into it.
    past: Vec<(Grid, char)>,
    moves: u32,
    turn: char,
}

fn other(stone: char) -> char {
    if stone == 'X' { 'O' } else { 'X' }
}

fn neighbours(grid: &Grid, x: usize, y: usize) -> Vec<(usize, usize)> {
    let around = [
        (x.wrapping_sub(1), y),
        (x + 1, y),
        (x, y.wrapping_sub(1)),
        (x, y + 1),
    ];
    around
        .into_iter()
        .filter(|&(x, y)| y < grid.len() && x < grid[0].len())
        .collect()
}

fn remove_if_dead(grid: &mut Grid, x: usize, y: usize) -> u32 {
    let (mut chain, mut open) = (vec![(x, y)], vec![(x, y)]);
    let mut liberties = 0;
    while let Some((cx, cy)) = open.pop() {
        for (nx, ny) in neighbours(grid, cx, cy) {
            liberties += u32::from(grid[ny][nx] == '.');
            if grid[ny][nx] == grid[y][x] && !chain.contains(&(nx, ny)) {
                chain.push((nx, ny));
                open.push((nx, ny));
            }
        }
    }
    if liberties > 0 {
        return 0;
    }
    chain.iter().for_each(|&(x, y)| grid[y][x] = '.');
    chain.len() as u32
}

impl Model {
    fn play(&mut self, stone: char, at: Option<(usize, usize)>, rules: Rules) -> Verdict {
        if self.past.is_empty() {
            self.past.push((self.grid.clone(), other(stone)));
        }
        let (mut captures, mut illegal, mut breaks_superko) = (0, None, false);
        if let Some((x, y)) = at {
            let grid = &mut self.grid;
            let occupied = std::mem::replace(&mut grid[y][x], stone) != '.';
            for (nx, ny) in neighbours(grid, x, y) {
                if grid[ny][nx] == other(stone) {
                    captures += remove_if_dead(grid, nx, ny);
                }
            }
            let suicide = remove_if_dead(grid, x, y) > 0;
            let ko = captures > 0
                && self
                    .past
                    .iter()
                    .rev()
                    .nth(1)
                    .is_some_and(|(past, _)| past == grid);
            illegal = [
                (occupied, Illegal::Occupied),
                (ko, Illegal::Ko),
                (suicide && !rules.allows_suicide(), Illegal::Suicide),
            ]
            .into_iter()
            .find_map(|(applies, illegal)| applies.then_some(illegal));
            breaks_superko = illegal.is_none()
                && self.past.iter().any(|(past, mover)| match rules.superko() {
                    Some(Superko::Situational) => past == grid && *mover == stone,
                    superko => superko.is_some() && past == grid,
                });
            if occupied {
                self.past.clear();
            }
        }
        self.past.push((self.grid.clone(), stone));
        self.moves += 1;
        self.turn = other(stone);
        let rows: Vec<String> = self.grid.iter().map(String::from_iter).collect();
        Verdict {
            number: self.moves,
            position: rows.join("/"),
            captures,
            illegal,
            breaks_superko,
        }
    }
}

/// The record that the edits make, and what each of its moves should come to.
fn record(width: usize, height: usize, rules: Rules, edits: &[Edit]) -> (String, Vec<Verdict>) {
    let mut model = Model {
        grid: vec![vec!['.'; width]; height],
        past: vec![],
        moves: 0,
        turn: 'X',
    };
    let (mut sgf, mut verdicts, mut forks) = (format!("(;SZ[{width}:{height}]"), vec![], vec![]);
    let letters =
        |x: usize, y: usize| String::from_iter([x, y].map(|n| char::from(b'a' + n as u8)));
    let name = |stone| match stone {
        'X' => 'B',
        'O' => 'W',
        _ => 'E',
    };
    for &edit in edits {
        match edit {
            Edit::Move { out_of_turn, x, y } => {
                let stone = if out_of_turn {
                    other(model.turn)
                } else {
                    model.turn
                };
                // Most moves slide on to an empty point, or cycles would be too rare.
                let mut points =
                    (0..width * height).map(|n| ((x + n) % width, (y + n / width) % height));
                let free = points.find(|&(x, y)| out_of_turn || model.grid[y][x] == '.');
                let (x, y) = free.unwrap_or((0, 0));
                sgf += &format!(";{}[{}]", name(stone), letters(x, y));
                verdicts.push(model.play(stone, Some((x, y)), rules));
            }
            Edit::Pass => {
                sgf += &format!(";{}[]", name(model.turn));
                verdicts.push(model.play(model.turn, None, rules));
            }
            Edit::SetUp { stone, x, y } => {
                sgf += &format!(";A{}[{}]", name(stone), letters(x % width, y % height));
                model.grid[y % height][x % width] = stone;
                model.past.clear();
            }
            Edit::Open => {
                sgf += "(;";
                forks.push(model.clone());
            }
            Edit::Sibling => {
                let Some(parent) = forks.last() else { continue };
                sgf += ")(;";
                model = parent.clone();
            }
        }
    }
    (sgf + &")".repeat(forks.len() + 1), verdicts)
}

fn edit() -> impl Strategy<Value = Edit> {
    let moved = |out_of_turn| {
        (0..9usize, 0..9usize).prop_map(move |(x, y)| Edit::Move { out_of_turn, x, y })
    };
    let stone = prop::sample::select(vec!['X', 'O', '.']);
    prop_oneof![
        60 => moved(false),
        2 => moved(true),
        3 => Just(Edit::Pass),
        1 => (stone, 0..9usize, 0..9usize).prop_map(|(stone, x, y)| Edit::SetUp { stone, x, y }),
        2 => Just(Edit::Open),
        2 => Just(Edit::Sibling),
    ]
}

/// Checks and whole-game replays play their moves in batches, by another path than single steps.
fn assert_batches_agree(sgf: &str, rules: Rules, expected: &[Verdict]) {
    let (game, mut replay) = (game(sgf), Replay::with_rules(rules));
    let is_legal = expected.iter().all(|verdict| verdict.illegal.is_none());
    assert_eq!(replay.is_legal(&game), is_legal, "{sgf}");

    let mut line = replay.main_line(&game).unwrap();
    line.by_ref().for_each(drop);
    let stepped = line.board().clone();
    assert_eq!(replay.final_position(&game).unwrap(), &stepped, "{sgf}");

    let mut checker = Checker::with_rules(rules);
    let findings = checker.check(&game);
    for (code, illegal) in [
        ("occupied", Some(Illegal::Occupied)),
        ("ko", Some(Illegal::Ko)),
        ("suicide", Some(Illegal::Suicide)),
        ("superko", None),
    ] {
        let found = findings
            .iter()
            .filter(|found| found.code() == code)
            .filter_map(|found| found.move_number());
        let faulty = expected.iter().filter(|verdict| {
            verdict.illegal == illegal && (illegal.is_some() || verdict.breaks_superko)
        });
        assert!(
            faulty
                .map(|verdict| verdict.number)
                .take(Findings::LIMIT as usize)
                .eq(found),
            "{code} in {sgf}"
        );
    }
}

fn assert_agrees(width: usize, height: usize, rules: Rules, edits: &[Edit]) {
    let (sgf, expected) = record(width, height, rules, edits);
    let mut replay = Replay::with_rules(rules);
    assert_batches_agree(&sgf, rules, &expected);
    let mut lines = replay.all_lines(&game(&sgf)).unwrap();
    for expected in expected {
        let step = lines.next().unwrap().unwrap();
        let got = Verdict {
            number: step.number(),
            position: lines.board().to_string(),
            captures: step.captures(),
            illegal: step.illegal(),
            breaks_superko: step.breaks_superko(),
        };
        assert_eq!(got, expected, "{sgf}");
        let black = lines
            .board()
            .stones()
            .filter(|&stone| stone == Some(Color::Black))
            .count();
        assert_eq!(black, lines.board().to_string().matches('X').count());
    }
    assert!(lines.next().is_none());
}

proptest! {
    #![proptest_config(repeatable(300))]

    #[test]
    fn replay_agrees_with_a_flood_fill(
        width in 1..8usize,
        height in 1..7usize,
        rules in prop::sample::select(vec![Rules::JAPANESE, Rules::AGA, Rules::ING, Rules::TROMP_TAYLOR]),
        edits in prop::collection::vec(edit(), 0..150),
    ) {
        assert_agrees(width, height, rules, &edits);
    }
}

proptest! {
    #![proptest_config(repeatable(60))]

    #[test]
    fn legal_moves_and_ko_agree_with_a_flood_fill(
        (width, height) in (2..5u8, 1..4u8),
        rules in prop::sample::select(vec![Rules::JAPANESE, Rules::AGA, Rules::TROMP_TAYLOR]),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 60),
    ) {
        let size = Size::new(width, height).unwrap();
        let mut goban = Goban::new(size, rules);
        let grid = vec![vec!['.'; width.into()]; height.into()];
        let mut model = Model { grid, past: vec![], moves: 0, turn: 'X' };
        let xy = |point: Point| (point.column().into(), point.row().into());
        for choice in choices {
            let verdict = |point| model.clone().play(model.turn, Some(xy(point)), rules);
            let is_legal = |verdict: Verdict| verdict.illegal.is_none() && !verdict.breaks_superko;
            let legal: Vec<_> = size.points().filter(|&point| is_legal(verdict(point))).collect();
            prop_assert_eq!(&Vec::from_iter(goban.legal_moves(goban.turn())), &legal);
            let ko = size.points().find(|&point| verdict(point).illegal == Some(Illegal::Ko));
            prop_assert_eq!(goban.ko(), ko);

            let point = legal.get(choice.index(legal.len() + 1)).copied();
            goban.play(goban.turn(), point).unwrap();
            let position = model.play(model.turn, point.map(xy), rules).position;
            prop_assert_eq!(goban.board().to_string(), position);
        }
    }
}

proptest! {
    #![proptest_config(repeatable(4))]

    /// The board has only 256 numbers for its blocks, and then gives them out afresh.
    #[test]
    fn and_so_does_a_long_game(points in prop::collection::vec((0..9usize, 0..9usize), 1000)) {
        let edits: Vec<_> = points.into_iter().map(|(x, y)| Edit::Move { out_of_turn: false, x, y }).collect();
        assert_agrees(9, 9, Rules::ING, &edits);
    }
}
