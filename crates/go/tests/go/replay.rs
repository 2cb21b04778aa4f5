use kifu_go::{ErrorKind, Illegal, Replay, Rules, Step, Target};

use crate::{cases, game};

fn steps(replay: &mut Replay, sgf: &str) -> Vec<Step> {
    replay
        .all_lines(&game(sgf))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn position(sgf: &str) -> String {
    Replay::new()
        .final_position(&game(sgf))
        .unwrap()
        .to_string()
}

#[test]
fn sample_cases() {
    let mut replay = Replay::new();
    for (case, sample) in cases(include_str!("../cases/replay.json")) {
        let game = game(sample["sgf"].as_str().unwrap());
        let is_go = kifu_go::moves(&game).is_ok();
        let is_legal = is_go && sample["illegal"].as_array().unwrap().is_empty();
        assert_eq!(replay.is_legal(&game), is_legal, "{case}");
        if let Some(expected) = sample["position"].as_str() {
            assert_eq!(
                replay.final_position(&game).unwrap().to_string(),
                expected,
                "{case}"
            );
        }
    }
}

#[test]
fn moves_are_read_as_writers_wrap_them() {
    let sgf = "(;SZ[3];B[a\r\nb];W[ c\\\nc ];B[PASS];W[t t];B[a1];W[dd];B[``])";
    let targets: Vec<_> = kifu_go::moves(&game(sgf))
        .unwrap()
        .map(|played| played.target())
        .collect();
    assert_eq!(
        format!("{targets:?}"),
        "[Point(Point(ab)), Point(Point(cc)), Pass, Pass, Unreadable, OffBoard(Point(dd)), Pass]"
    );
    let tt = kifu_go::moves(&game("(;SZ[20:9];B[tt])"))
        .unwrap()
        .next()
        .unwrap();
    assert!(matches!(tt.target(), Target::OffBoard(_)));
}

#[test]
fn the_order_of_a_nodes_properties_means_nothing() {
    assert_eq!(position("(;B[ba]AW[aa]AB[ab]SZ[2])"), ".X/X.");
    assert_eq!(position("(;SZ[2];W[aa]B[bb])"), "../.X");
    assert_eq!(position("(;SZ[2];B[bb]W[aa])"), "../.X");
}

#[test]
fn the_largest_and_smallest_boards() {
    let largest = position("(;SZ[52]AW[aa:ZZ]AE[ZZ];B[ZZ])");
    assert_eq!(
        (largest.len(), largest.matches('O').count()),
        (52 * 53 - 1, 0)
    );
    assert!(largest.ends_with(".X"));
    assert_eq!(position("(;SZ[1];B[aa])"), ".");
    assert_eq!(position("(;SZ[2]AB[ZZ:ba])"), ".X/.X");
}

#[test]
fn handicap_stones_are_implied_only_when_white_starts_on_an_empty_board() {
    let nine = "(;HA[9]AB[dd][jd][pd][dj][jj][pj][dp][jp][pp];W[aa])";
    assert_eq!(position("(;HA[9];W[aa])"), position(nine));
    assert_eq!(position("(;HA[3]PL[W])"), position("(;AB[pd][dp][pp])"));
    assert_eq!(
        position("(;SZ[13]HA[5];W[])"),
        position("(;SZ[13]AB[dd][jd][gg][dj][jj])")
    );
    assert_eq!(
        position("(;HA[6];W[])"),
        position("(;AB[dd][pd][dj][pj][dp][pp])")
    );
    for (sgf, black) in [
        ("(;HA[2];B[aa])", 1),
        ("(;HA[2];AB[aa];W[cc])", 1),
        ("(;HA[10];W[aa])", 0),
        ("(;AE[pd][jj]HA[3];W[aa])", 2),
    ] {
        assert_eq!(position(sgf).matches('X').count(), black, "{sgf}");
    }
}

#[test]
#[rustfmt::skip]
fn handicap_stones_stand_where_the_record_shows_them() {
    for (sgf, same) in [
        ("(;HD[3];W[qf])", "(;AB[pd][dp][pp];W[qf])"),
        ("(;HD[3]HA[2];W[qf])", "(;AB[pd][dp];W[qf])"),
        ("(;B[dd][dp][pp][pd];W[qf])", "(;AB[dd][dp][pp][pd];W[qf])"),
        ("(;B[dd][dd][zz][];W[qf][aa];B[bb][cc])", "(;B[dd];W[qf];B[bb])"),
        ("(;AW[aa];B[bb][cc])", "(;AW[aa];B[bb])"),
        // The third stone is in the top left if the bottom right is plainly empty.
        ("(;HA[3];W[pp])", "(;AB[pd][dp][dd];W[pp])"),
        ("(;HA[3];W[qf];B[nc](;W[qp];B[pp])(;W[aa]))", "(;AB[pd][dp][dd];W[qf];B[nc];W[qp];B[pp])"),
        ("(;SZ[9]HD[3];W[gg])", "(;SZ[9]AB[gc][cg][cc];W[gg])"),
        ("(;HA[3];W[dd];B[pp])", "(;AB[pd][dp][pp];W[dd])"),
        ("(;HA[3];W[op];W[qp];W[po];W[pq];W[pp])", "(;AB[pd][dp]AW[op][qp][po][pq][pp])"),
    ] {
        crate::fuzz_target::check(sgf.as_bytes());
        assert_eq!(position(sgf), position(same), "{sgf}");
    }
}

#[test]
fn positions_include_the_setup_before_each_move() {
    let game = game("(;SZ[2]AB[aa];W[bb];AE[aa];B[ab];AW[ba])");
    let mut replay = Replay::new();
    let before = replay
        .main_line(&game)
        .unwrap()
        .positions()
        .map(|(board, _)| board.to_string());
    assert_eq!(before.collect::<Vec<_>>(), ["X./..", "../.O"]);
    assert_eq!(replay.position(&game, 0).unwrap().to_string(), "X./..");
    assert_eq!(replay.position(&game, 2).unwrap().to_string(), ".O/XO");
    assert_eq!(
        replay.position(&game, 3).unwrap_err().kind(),
        ErrorKind::NoSuchMove
    );
}

#[test]
fn superko_follows_the_rules() {
    // Black sends two stones and takes one back: the position returns with White to move.
    let sgf = |rules| format!("(;SZ[5:3]RU[{rules}]AB[ba][cb][da]AW[ab][bb];B[aa];W[ca];B[ba])");
    let broken = |rules| {
        steps(&mut Replay::new(), &sgf(rules))
            .iter()
            .any(|step| step.breaks_superko())
    };
    assert_eq!(
        ["Chinese", "AGA", "Japanese"].map(broken),
        [true, false, false]
    );
}

#[test]
fn given_rules_win_over_ru() {
    let sgf = "(;SZ[3]RU[Japanese]AB[aa]AW[ab][bb][ca];B[ba])";
    assert_eq!(
        steps(&mut Replay::new(), sgf)[0].illegal(),
        Some(Illegal::Suicide)
    );
    assert_eq!(
        steps(&mut Replay::with_rules(Rules::ING), sgf)[0].illegal(),
        None
    );
}

#[test]
fn katago_allows_suicide_only_of_several_stones() {
    let illegal = |rules, stones| {
        steps(
            &mut Replay::new(),
            &format!("(;SZ[3]RU[{rules}]{stones};B[aa])"),
        )[0]
        .illegal()
    };
    let katago = "koSIMPLEscoreAREAtaxNONEsui1";
    assert_eq!(illegal(katago, "AW[ab][ba]"), Some(Illegal::Suicide));
    assert_eq!(illegal(katago, "AB[ba]AW[ab][bb][ca]"), None);
    assert_eq!(illegal("NZ", "AW[ab][ba]"), None);
}

#[test]
fn games_that_cannot_be_replayed_say_why() {
    let kind = |sgf: &str| {
        let game = kifu::games(sgf.as_bytes()).next().unwrap().unwrap();
        Replay::new().final_position(&game).unwrap_err().kind()
    };
    assert_eq!(kind("(;GM[11])"), ErrorKind::NotGo);
    assert_eq!(kind("(;SZ[53])"), ErrorKind::InvalidSize);
    assert_eq!(kind("(;B[aa];W)"), ErrorKind::Grammar);
}
