use kifu::Color;
use kifu_go::{Board, ErrorKind, Features, Illegal, Planes, Point, Replay, Step, Symmetry};
use proptest::prelude::*;

use crate::{game, repeatable};

fn written(planes: &mut Planes, sgf: &str, symmetry: Symmetry) -> Vec<u8> {
    let shape = planes.shape(&game(sgf), symmetry).unwrap();
    let mut buffer = vec![7; shape.iter().product()];
    let moves = planes.write(&game(sgf), symmetry, &mut buffer).unwrap();
    assert_eq!(moves, shape[0]);
    buffer
}

/// The planes of the last position, each as a word of digits.
fn last_position(features: &str, sgf: &str) -> String {
    let mut planes = Planes::new(&features.parse().unwrap());
    let [_, count, height, width] = planes.shape(&game(sgf), Symmetry::IDENTITY).unwrap();
    let all = written(&mut planes, sgf, Symmetry::IDENTITY);
    let last = all[all.len() - count * height * width..].chunks(height * width);
    let words = last.map(|plane| plane.iter().map(u8::to_string).collect::<String>());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_feature_of_a_small_game() {
    let sgf = "(;SZ[4:1]AW[da];B[aa];W[];B[ca];W[ba])";
    for (features, planes) in [
        ("stones:3", "0000 1010 0001 1000 0001 1000"),
        ("turn", "0000"),
        ("liberties:2", "1000 0010"),
        ("last:4", "0010 0000 1000 0000"),
        ("legal", "0100"),
        ("ko", "0000"),
    ] {
        assert_eq!(last_position(features, sgf), planes, "{features}");
    }
}

#[test]
fn the_named_sets_order_their_planes_as_their_programs_do() {
    let sgf = "(;SZ[3:1];B[aa];W[ca];B[])";
    let none = |count| vec!["000"; count].join(" ");
    assert_eq!(
        last_position("alphago-zero", sgf),
        format!("100 001 100 {} 111", none(13))
    );
    assert_eq!(
        last_position("leela-zero", sgf),
        format!("100 100 {} 001 {} 111 000", none(6), none(7))
    );
}

#[test]
fn a_ko_binds_only_the_opponent_and_only_at_once() {
    let ko = |rest| last_position("ko,legal", &format!("(;SZ[4:1]AW[aa][ca];B[ba]{rest})"));
    assert_eq!(ko(";W[]"), "1000 0000");
    assert_eq!(ko(";B[]"), "0000 0001");
    assert_eq!(ko(";PL[W];W[]"), "0000 1000");
    assert_eq!(ko(";W[];B[];W[]"), "0000 1000");
}

#[test]
fn it_is_no_ko_if_stones_that_were_set_up_dead_would_be_taken_too() {
    let sgf = "(;SZ[5:1]AB[aa]AW[ba][da];B[ca];W[ba])";
    assert_eq!(last_position("ko,legal", sgf), "00000 01000");
}

#[test]
fn names_may_be_typed_loosely_and_wrong_ones_are_explained() {
    let parse = |text: &str| text.parse::<Features>().map_err(|error| error.to_string());
    assert_eq!(parse(" AlphaGo_Zero "), parse("stones : 8, TURN"));
    assert_eq!(parse("stones:500").unwrap().planes(), 1000);
    for (text, cause) in [
        ("", "leela-zero"),
        ("stones", "stones:N"),
        ("ko:2", "stones:N"),
        ("ladders", "liberties:N"),
        ("last:0", "from 1"),
        ("last:-1", "from 1"),
        ("liberties:64", "63"),
        ("stones:500,ko", "1000"),
        ("stones:4000000000", "1000"),
    ] {
        assert!(parse(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_buffer_may_be_too_long_but_not_too_short() {
    let game = game("(;SZ[1];B[];W[];B[])");
    let (mut planes, mut buffer) = (Planes::new(&"turn".parse().unwrap()), [7; 4]);
    let error = planes.write(&game, Symmetry::IDENTITY, &mut buffer[..2]);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::ShortBuffer);
    assert_eq!(
        planes.write(&game, Symmetry::IDENTITY, &mut buffer).ok(),
        Some(3)
    );
    assert_eq!(buffer, [1, 0, 1, 7]);
}

#[test]
fn a_column_has_a_row_for_each_move() {
    let game = game("(;C[root];C[a]B[aa];C[no move];W[](;B[bb]C[b][c]W[cc];C[end])(;B[dd]C[d]))");
    let column: Vec<_> = kifu_go::column(&game, "C").unwrap().collect();
    assert_eq!(column, [Some("a".into()), None, Some("b,c".into())]);
    assert_eq!(column.len(), kifu_go::moves(&game).unwrap().count());
}

const STONES: usize = 3;
const LAST: usize = 4;

/// `stones:3,last:4,liberties:N,ko,legal` for the last of these positions. Replay itself judges a
/// move on each point after `before`, which is the SGF up to that position.
fn plain(before: &str, line: &[(Board, Step)], liberties: usize, symmetry: Symmetry) -> Vec<u8> {
    let (board, step) = line.last().unwrap();
    let (size, mut planes) = (board.size(), Vec::new());
    let turned = symmetry.apply_to_size(size);
    let points = turned
        .points()
        .map(|point| symmetry.inverse().apply(point, turned));
    let points: Vec<_> = points.collect();
    let mut add = |is_marked: &dyn Fn(Point) -> bool| {
        planes.extend(points.iter().map(|&point| u8::from(is_marked(point))));
    };
    let earlier = |age| line.iter().nth_back(age);
    for age in 0..STONES {
        let stone = |point| earlier(age)?.0.get(point);
        add(&|point| stone(point) == Some(step.color()));
        add(&|point| stone(point).is_some_and(|color| color != step.color()));
    }
    for age in 1..=LAST {
        add(&|point| earlier(age).is_some_and(|(_, step)| step.point() == Some(point)));
    }
    for count in 1..=liberties {
        let found = |point| board.liberties(point).count().min(liberties);
        add(&|point| board.get(point).is_some() && found(point) == count);
    }
    let name = if step.color() == Color::Black {
        'B'
    } else {
        'W'
    };
    let mut replay = Replay::new();
    let mut judge = |point| {
        let sgf = format!("{before};{name}[{point}])");
        replay.main_line(&game(&sgf)).unwrap().last()?.illegal()
    };
    let faults: Vec<_> = points.iter().map(|&point| judge(point)).collect();
    planes.extend(faults.iter().map(|&it| u8::from(it == Some(Illegal::Ko))));
    planes.extend(faults.iter().map(|it| u8::from(it.is_none())));
    planes
}

fn nodes(width: u8, height: u8) -> impl Strategy<Value = Vec<(u8, Point)>> {
    let point = (0..width, 0..height).prop_map(|(x, y)| Point::new(x, y).unwrap());
    proptest::collection::vec((0..40u8, point), 1..60)
}

proptest! {
    #![proptest_config(repeatable(48))]

    #[test]
    fn planes_agree_with_replay_on_any_game(
        (width, height, nodes) in (1..8u8, 1..8u8).prop_flat_map(|(w, h)| (Just(w), Just(h), nodes(w, h))),
        rules in proptest::sample::select(&["Japanese", "NZ", "koSIMPLEscoreAREAtaxNONEsui1"][..]),
        symmetry in proptest::sample::select(&Symmetry::ALL[..]),
        liberties in 1..6usize,
    ) {
        let (mut sgf, mut starts) = (format!("(;SZ[{width}:{height}]RU[{rules}]"), Vec::new());
        for (index, (kind, point)) in nodes.into_iter().enumerate() {
            let name = ["B", "W"][index % 2];
            if kind > 2 {
                starts.push(sgf.len());
            }
            sgf += &match kind {
                0 => format!(";AE[{point}]"),
                1 | 2 => format!(";A{name}[{point}]"),
                3 => format!(";{name}[]"),
                4 => format!(";{name}[zz]"),
                _ => format!(";{name}[{point}]"),
            };
        }
        sgf.push(')');
        let features = format!("stones:{STONES},last:{LAST},liberties:{liberties},ko,legal");
        let mut planes = Planes::new(&features.parse().unwrap());
        // Nothing of an earlier game may be left.
        written(&mut planes, "(;SZ[8]AB[aa:cc];W[dd];B[ee])", symmetry);
        let line: Vec<_> = Replay::new().main_line(&game(&sgf)).unwrap().positions().collect();
        let expected = (starts.iter().enumerate())
            .flat_map(|(index, &start)| plain(&sgf[..start], &line[..=index], liberties, symmetry));
        prop_assert_eq!(written(&mut planes, &sgf, symmetry), expected.collect::<Vec<_>>(), "{}", sgf);
    }
}
