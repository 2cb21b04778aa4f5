//! Which copies stay, and that nothing is lost with the others.

use std::collections::BTreeSet;
use std::io::Cursor;

use kifu::Document;
use kifu_db::Scan;
use kifu_db::dedupe::{Dedupe, Likeness, Summary};
use kifu_go::{Point, Size, Symmetry};

use crate::dedupe::{Moves, miscopied, moves, sgf};

/// The places of the games that stay, from 1.
fn run(games: &[impl AsRef<[u8]>], likeness: Likeness) -> (Vec<usize>, Summary) {
    let numbered = |(index, game): (usize, &dyn AsRef<[u8]>)| {
        let rest = game.as_ref().strip_prefix(b"(;").unwrap();
        [format!("(;GM[1]GN[{}]", index + 1).as_bytes(), rest].concat()
    };
    let games = games.iter().map(|game| game as &dyn AsRef<[u8]>);
    let input: Vec<u8> = games.enumerate().flat_map(numbered).collect();
    let (scan, mut output) = (Scan::from_reader("-", Cursor::new(input)), Vec::new());
    let (summary, _) = Dedupe::new(likeness)
        .run(scan, &mut output, |_| {})
        .unwrap();
    let output = String::from_utf8_lossy(&output);
    let number = |rest: &str| rest.split(']').next().unwrap().parse().unwrap();
    (output.split("GN[").skip(1).map(number).collect(), summary)
}

fn kept(games: &[impl AsRef<[u8]>]) -> Vec<usize> {
    let [exact, near] = [Likeness::Exact, Likeness::Near].map(|likeness| run(games, likeness));
    assert_eq!(exact, near);
    exact.0
}

/// A game of 60 moves, with this root and this text after its 30th move.
fn game(root: &str, middle: &str) -> String {
    let moves = moves(1, 60);
    let (start, end) = (sgf(root, &moves[..30]), sgf("", &moves[30..]));
    let (start, end) = (start.trim_end().trim_end_matches(')'), &end[2..]);
    match middle.strip_prefix('(') {
        Some(_) => format!("{start}({}{middle})\n", end.trim_end()),
        None => format!("{start}{middle}{end}"),
    }
}

#[test]
fn anything_that_a_node_holds_keeps_its_record() {
    #[rustfmt::skip]
    let all = [
        "C[slow]", "C[fast]", "N[slow]", "TR[aa]", "TR[ab]", "SQ[aa]", "LB[aa:1]", "LB[aa:2]",
        "AR[aa:bb]", "AR[bb:aa]", "BM[1]", "DO[]", "GB[1]", "V[3.5]", "WL[30]", "OW[2]", "FG[]",
        "VW[]", "LZ[0.5 Q16]", "KGSDE[aa]", "PL[W]", "RE[B+R]", "W[aa]", "AB[zz]", "(;B[aa])",
        "(;W[aa])", "(;B[])", "(;AB[aa])", "(;AB[bb])",
    ];
    let mut games: Vec<_> = all.iter().map(|middle| game("", middle)).collect();
    games.extend(["C[slow]", "GC[slow]", "XY[1]"].map(|root| game(root, "")));
    for (index, annotated) in games.iter().enumerate() {
        let bare = game("PB[Ann]PW[Bo]", "");
        assert_eq!(run(&[&bare, annotated], Likeness::Exact).0, [2], "{index}");
    }
    assert!(kept(&games).into_iter().eq(1..=games.len()));
}

#[test]
fn how_it_is_written_makes_no_difference() {
    for (first, second) in [
        ("C[a\\]b]", "C[\\a\\]\\\nb\n]"),
        ("C[a]TR[aa][bb]", "TR[bb]C[a]TR[aa]"),
        ("TB[aa:bb]", "TB[aa][ab][ba][bb]"),
        ("C[a]", ";Comment[a]"),
        ("", "C[]N[ ]TR[]"),
        ("(;B[aa])(;B[bb];W[])", "(;B[bb](;W[tt]))(;B[aa])"),
    ] {
        let [first, second] = [first, second].map(|middle| game("", middle));
        assert_eq!(kept(&[&first, &second]), [1], "{second}");
        assert_eq!(kept(&[&second, &first]), [1], "{second}");
    }
    let servers = ["AP[foxwq]TC[3]TT[60]", "ST[2]PL[B]TE[cup]RD[2001]"];
    assert_eq!(kept(&servers.map(|root| game(root, ""))), [1]);
}

#[test]
fn text_is_compared_in_any_charset_but_damage_as_bytes() {
    let with = |charset: &str, text: &[u8]| {
        let game = game(&format!("CA[{charset}]"), "C[%]");
        let (start, end) = game.split_once('%').unwrap();
        [start.as_bytes(), text, end.as_bytes()].concat()
    };
    let utf8 = with("UTF-8", "表示".as_bytes());
    assert_eq!(kept(&[with("Shift_JIS", b"\x95\x5c\x8e\xa6"), utf8]), [1]);
    let text = "这一手是本局的关键".as_bytes();
    let damaged = [b"\xfe", b"\xff"].map(|end| with("UTF-8", &[text, end].concat()));
    assert_eq!(kept(&damaged), [1, 2]);
}

#[test]
fn a_variation_holds_its_start_and_a_comment_its_place() {
    let games = ["(;B[aa])", "(;B[aa];W[bb]C[x])", "(;B[aa]C[x];W[bb])"];
    assert_eq!(kept(&games.map(|middle| game("", middle))), [2, 3]);
    let games = ["(;AB[aa]C[x])(;AB[bb]C[y])", "(;AB[aa]C[y])(;AB[bb]C[x])"];
    assert_eq!(kept(&games.map(|middle| game("", middle))), [1, 2]);
}

#[test]
fn markup_turns_with_its_game() {
    let first = game("", "TR[ab:cd]LB[ef:x]AR[ac:de]");
    let first = first.replace(")\n", "(;C[y])(;B[bc]MA[cd]))\n");
    for symmetry in Symmetry::ALL {
        let mut document = Document::parse(first.as_bytes()).unwrap();
        kifu_go::Turn::from(symmetry).apply(&mut document).unwrap();
        let turned = String::from_utf8(document.save().unwrap()).unwrap() + "\n";
        assert_eq!(kept(&[&first, &turned]), [1]);
        let (start, rest) = turned.split_once("LB[").unwrap();
        let unturned = format!("{start}LB[ef{}", &rest[2..]);
        let expected = if symmetry == Symmetry::IDENTITY { 1 } else { 2 };
        assert_eq!(kept(&[&first, &unturned]).len(), expected);
    }
}

#[test]
fn two_of_players_date_and_winner_make_another_game() {
    let first = "PB[Lee Se-dol]PW[Ann]DT[2001-03-04]RE[B+R]";
    for (other, is_another) in [
        ("PB[Cy]PW[Di]DT[2001-03-04]RE[B+3.5]", false),
        ("PB[LEE SEDOL]PW[Ann]DT[2001-03-05]", false),
        ("PB[Sedol]PW[Ann 3d]RE[W+R]", false),
        ("PB[Cy]DT[2001]RE[?]", false),
        ("PB[]DT[2002]", false),
        ("PW[Anna]DT[2001-04]", true),
        ("PB[Ann]PW[Lee Se-dol]RE[W+R]", true),
        ("DT[2002]RE[Draw]", true),
    ] {
        for length in [99, 100] {
            let games = [first, other].map(|root| sgf(root, &moves(2, length)));
            let expected = if is_another && length < 100 { 2 } else { 1 };
            assert_eq!(kept(&games).len(), expected, "{other} {length}");
        }
    }
}

#[test]
fn a_near_copy_is_dropped_only_for_one_that_is_as_long_and_near() {
    let near = |games: &[String]| run(games, Likeness::Near).0;
    let game = moves(3, 100);
    let [short, long] = [&game[..80], &game];
    assert_eq!(near(&[sgf("C[a]", short), sgf("", long)]), [1, 2]);
    let other = miscopied(long, [40]);
    assert_eq!(near(&[sgf("C[a]", short), sgf("C[a]", &other)]), [2]);
    assert_eq!(near(&[sgf("", long), sgf("C[a]", &other)]), [2]);
    // Both are near to the first, but not to each other.
    let [left, right] = [60..64, 70..74].map(|places| miscopied(&game[..99], places));
    let games = [sgf("", long), sgf("C[a]", &left), sgf("C[a]", &right)];
    assert_eq!(near(&games), [1, 2, 3]);
}

#[test]
fn a_damaged_record_is_compared_as_it_is_written() {
    let damaged = game("", "C[a]b]").replace(")\n", "\n");
    assert_eq!(kept(&[game("", ""), damaged.clone()]), [2]);
    assert_eq!(kept(&[game("", "C[a\\]b]"), damaged]), [1]);
}

#[test]
fn copies_are_dropped_among_thousands_that_stay() {
    let commented = |n: usize| game(&format!("PB[{n}]"), &format!("C[{}]", n % 2000));
    let dated = |n: usize| game(&format!("PB[p{0}]DT[{0}]RO[{n}]", 1000 + n % 900), "");
    let (games, summary) = run(&Vec::from_iter((0..4000).map(commented)), Likeness::Exact);
    assert!(games.into_iter().eq(1..=2000) && summary.kept_for_annotations == 1999);
    let (games, summary) = run(&Vec::from_iter((0..4000).map(dated)), Likeness::Exact);
    assert!(games.into_iter().eq(1..=900) && summary.kept_as_other_games == 899);
}

/// A record as a model: which game, how much of it, and which annotations.
struct Model {
    game: u64,
    length: usize,
    /// The move that each follows, and which of [`ANNOTATIONS`] it is.
    annotations: BTreeSet<(usize, usize)>,
}

/// Each `@` is a point. No two say the same, and none holds another.
#[rustfmt::skip]
const ANNOTATIONS: [&str; 9] = [
    "C[slow]", "N[ko]", "TR[@]", "LB[@:a]", "BL[30]", "XY[aa]", "(;B[@])", "(;W[@];B[]C[why])",
    "(;AW[@]SQ[@])",
];

impl Model {
    fn random(random: &mut fastrand::Rng) -> Self {
        let annotation = |_| (random.usize(0..2) * 40, random.usize(..ANNOTATIONS.len()));
        let mut annotations: BTreeSet<_> = (0..4).map(annotation).collect();
        annotations.retain(|_| random.bool());
        Self {
            game: random.u64(0..2),
            length: 60 + 10 * random.usize(0..2),
            annotations,
        }
    }

    fn sgf(&self, symmetry: Symmetry) -> String {
        let turn = |point| symmetry.apply(point, Size::STANDARD).to_string();
        let marked = turn(Point::new(1, 4).unwrap());
        let moves: Moves = moves(self.game, self.length);
        let mut rest = String::new();
        for (number, &(color, point)) in moves.iter().enumerate().rev() {
            let here = self.annotations.iter().filter(|it| it.0 == number);
            let texts = here.map(|&(_, index)| ANNOTATIONS[index].replace('@', &marked));
            let (variations, properties): (Vec<_>, Vec<_>) =
                texts.partition(|text| text.starts_with('('));
            if !variations.is_empty() {
                rest = format!("({rest}){}", variations.concat());
            }
            rest = format!(";{color}[{}]{}{rest}", turn(point), properties.concat());
        }
        format!("(;{rest})\n")
    }

    fn holds(&self, other: &Self, likeness: Likeness) -> bool {
        let is_long_enough = self.length == other.length
            || (likeness == Likeness::Near && self.length > other.length);
        self.game == other.game
            && is_long_enough
            && self.annotations.is_superset(&other.annotations)
    }
}

#[test]
fn every_move_and_annotation_is_in_the_output_and_no_record_holds_another() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let models: Vec<_> = (0..24).map(|_| Model::random(&mut random)).collect();
        let turned = |model: &Model| model.sgf(Symmetry::ALL[random.usize(..8)]);
        let games: Vec<_> = models.iter().map(turned).collect();
        for likeness in [Likeness::Exact, Likeness::Near] {
            let (kept, _) = run(&games, likeness);
            for (number, model) in (1..).zip(&models) {
                let holders = kept
                    .iter()
                    .filter(|&&it| models[it - 1].holds(model, likeness));
                let holders: Vec<_> = holders.copied().collect();
                assert!(!holders.is_empty(), "seed {seed}: game {number} is lost");
                let is_needless = kept.contains(&number) && holders != [number];
                assert!(
                    !is_needless,
                    "seed {seed}: game {number} is held by {holders:?}"
                );
            }
        }
    }
}
