//! Each writer's evaluations, on the right side and at the right position.

use kifu_go::Evaluations;

use crate::game;

/// Each position as `winrate score visits`, with `-` for what is unknown.
fn positions(sgf: &str) -> String {
    kifu_checks::evaluation::check(sgf.as_bytes());
    let evaluations = Evaluations::read(&game(sgf)).unwrap();
    let positions = evaluations.iter().map(|it| {
        let visits = it.visits().map(|visits| visits as f64);
        let parts = [it.winrate(), it.score(), visits];
        let parts = parts.map(|part| part.map_or("-".to_owned(), |part| part.to_string()));
        if it.is_empty() {
            "-".to_owned()
        } else {
            parts.join(" ")
        }
    });
    positions.collect::<Vec<_>>().join(", ")
}

fn losses(sgf: &str) -> Vec<Option<f64>> {
    let evaluations = Evaluations::read(&game(sgf)).unwrap();
    let numbers = 1..=evaluations.moves();
    numbers
        .map(|number| evaluations.winrate_loss(number))
        .collect()
}

#[track_caller]
fn assert_positions(cases: &[(&str, &str)]) {
    for (sgf, expected) in cases {
        assert_eq!(positions(sgf), *expected, "{sgf}");
    }
}

#[test]
fn katago_is_for_white_and_before_the_move() {
    assert_positions(&[
        (
            "(;B[ee]C[0.40 0.60 0.00 -1.5 v=100];W[cc]C[0.30 0.69 0.00 0.0 v=200 weight=1.00])",
            "0.6 1.5 100, 0.69 0 200, -",
        ),
        ("(;W[]C[Pass for ko 1.00 0.00 0.00 9.5 v=6])", "0 -9.5 6, -"),
        (
            "(;B[ee]C[0.40 0.60 0.00 -1.5 v=10 rv=600])",
            "0.6 1.5 600, -",
        ),
        ("(;B[ee]C[0.40 0.60 0.00 -1.5 result=B+R])", "0.6 1.5 -, -"),
        (
            "(;B[ee]C[a.sgf:\r\nGood.\r\n\r\nb.sgf:\r\n0.40 0.60 0.00 -1.5\r\nHm.])",
            "0.6 1.5 -, -",
        ),
        // The move of the player who resigns may be left out.
        (
            "(;B[ee];C[0.01 0.99 0.00 -9.5 v=5 result=B+R])",
            "-, 0.99 9.5 5",
        ),
    ]);
}

#[test]
fn a_comment_that_only_looks_like_an_evaluation_is_none() {
    for comment in [
        "1 2 3 4 is the order, 50% of the time",
        "1 0 0 4",
        "0.40 0.70 0.00 -1.5 v=100",
        "1.40 -0.40 0.00 -1.5 v=100",
        "0.25 0.25 0.50 1.0 are the odds",
        "0.5 0.5 0.0 6.5",
        "0.40 0.60 0.00",
        "Played 0.40 0.60 0.00 -1.5 v=100",
        "victim predicted win prob: 0.44 loss: 0.56, predicted score: -0.4",
        "jueyi says 黑40%",
        "jueyi黑 is at 40%",
        "jueyi黑140.0%",
        "jueyi黑nan%",
    ] {
        let sgf = format!("(;CA[UTF-8](;B[aa]C[{comment}])(;B[bb]C[{comment}]))");
        assert_eq!(positions(&sgf), "-, -", "{comment}");
    }
}

#[test]
fn sabaki_is_for_black_and_after_the_move() {
    assert_positions(&[
        (
            "(;SBKV[50];B[ee]SBKS[2.5]SBKV[62.5])",
            "0.5 - -, 0.625 2.5 -",
        ),
        ("(;B[aa];W[bb]SBKV[33.3]OGSC[-0.0])", "-, -, 0.333 0 -"),
        (
            "(;B[aa]SBKV[50]SBKS[NaN];W[bb]SBKV[101];B[cc]SBKV[])",
            "-, 0.5 - -, -, -",
        ),
    ]);
}

#[test]
fn lizzies_chance_is_the_movers_and_its_lead_the_opponents() {
    let candidates = "move C3 visits 3 winrate 5800 scoreMean 2.0 pv C3 D4 info \
                      move D4 visits 1 winrate 5000 scoreMean -2.0 pv D4 info ";
    assert_positions(&[
        (
            "(;B[aa]LZ[0.7.2 42.4 14\nmove D4 visits 14 winrate 5760 pv D4];W[bb]LZ[0.7.2 57,5 1.3k\n])",
            "-, 0.424 - 14, 0.425 - 1300",
        ),
        (
            &format!("(;B[aa]LZ[0.7.4 44.0 4\r\n{candidates}])"),
            "-, 0.44 -1 4",
        ),
        ("(;B[aa]LZ[0.7.4 44.0 0\n])", "-, -"),
        (
            "(;B[aa]LZ[KataGo 40.0 12k 2.5 14.1\n];W[bb]LZ[ 70.0 10.5m -4.0 9.0 1.5\n])",
            "-, 0.4 -2.5 12000, 0.3 -4 10500000",
        ),
        (
            "(;LZOP[KataGo 60.0 9 -1.0 9.0\n];B[aa];W[bb])",
            "0.4 -1 9, -, -",
        ),
        (
            "(;AB[aa][bb]LZOP[KataGo 90.0 9 -12.0 9.0\n];W[cc])",
            "0.9 12 9, -",
        ),
        ("(;PL[W]LZOP[KataGo 90.0 9\n])", "0.9 - 9"),
        ("(;B[aa];LZ[KataGo 90.0 9\n];W[bb])", "-, -, -"),
    ]);
}

#[test]
fn q5go_is_for_black_and_the_longest_search_counts() {
    assert_positions(&[
        (
            "(;W[aa]QKGV[2448:0.004138:-2.29415:1.0295::KataGo])",
            "-, 0.004138 -2.29415 2448",
        ),
        ("(;W[aa]QLZV[80:0,250000:7.5:Leela])", "-, 0.25 - 80"),
        (
            "(;W[aa]QKGV[5:0.1:-3:9][90:0.2:0:0::Leela][7:0.3:1:9])",
            "-, 0.2 - 90",
        ),
    ]);
}

#[test]
fn fox_is_on_the_first_move_of_a_side_variation() {
    assert_positions(&[
        (
            "(;B[pd](;W[dp](;B[pp])(;B[dd]C[/\\u0022jueyi黑40.9% 难啊]))(;W[dd]C[jueyi白41.5%]))",
            "-, 0.585 - -, 0.409 - -, -",
        ),
        (
            "(;B[pd](;W[dp])(;W[aa];B[bb]C[jueyi黑10%])(;W[cc](;B[dd]C[jueyi黑20%]))(;W[ee]C[jueyi白30%]))",
            "-, 0.7 - -, -",
        ),
        // As a merge leaves it.
        ("(;B[pd];W[dp]C[a.sgf:\njueyi白30%])", "-, 0.7 - -, -"),
    ]);
}

#[cfg(feature = "json")]
#[test]
fn cgos_is_for_the_mover_and_before_the_move() {
    assert_positions(&[
        (
            r#"(;B[aa]CC[{"winrate":0.6,"score":2,"visits":9}];W[bb]CC[{"moves":[{"winrate":0.3,"score":-4}\]}])"#,
            "0.6 2 9, 0.7 4 -, -",
        ),
        (
            r#"(;B[aa]CC[{"comment":"hi"}];W[bb]CC[[0.5,1,2\]];B[cc]CC[{"winrate":55}])"#,
            "-, -, -, -",
        ),
    ]);
}

#[cfg(feature = "json")]
#[test]
fn katrain_is_for_black_and_no_bomb() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use std::io::Write;

    let analysed = |padding: usize| {
        let root = r#""root": {"winrate": 0.25, "scoreLead": -2.5, "visits": 500}"#;
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        write!(gzip, r#"{{"moves": {{}},{}{root}}}"#, " ".repeat(padding)).unwrap();
        let packed = BASE64_STANDARD.encode(gzip.finish().unwrap());
        positions(&format!("(;B[aa];W[bb]KT[x][y][{packed}])"))
    };
    assert_eq!(analysed(1), "-, -, 0.25 -2.5 500");
    assert_eq!(analysed(5 << 20), "-, -, -");
    assert_eq!(positions("(;B[aa]KT[][][H4sIAAAA])"), "-, -");
}

#[test]
fn a_loss_is_the_movers() {
    let sgf = "(;SBKV[50];B[ee]SBKV[62.5];W[cc]SBKV[40];B[gg]SBKV[10];W[aa])";
    assert_eq!(losses(sgf), [Some(-0.125), Some(-0.225), Some(0.3), None]);
}

#[test]
fn setup_makes_another_position() {
    let sgf = "(;SBKV[50];B[aa]SBKV[60];AW[bb];W[cc]SBKV[30];AE[aa]SBKV[10];B[dd]SBKV[5])";
    assert_eq!(positions(sgf), "0.5 - -, -, 0.1 - -, 0.05 - -");
    assert_eq!(losses(sgf), [None, None, Some(0.05)]);
}

#[test]
fn two_writers_are_not_mixed() {
    let sgf = "(;B[aa]SBKV[10]SBKS[-9]QLZV[50:0.5];W[bb]C[0.40 0.60 0.00 -1.5 v=20])";
    assert_eq!(positions(sgf), "-, 0.5 - 50, -");
}

#[test]
fn moves_in_runs_keep_their_places() {
    let run = ";B[aa];W[bb]".repeat(20);
    let sgf = format!("(;LZOP[x 60.0 9\n]{run}SBKV[70]{run})");
    kifu_checks::evaluation::check(sgf.as_bytes());
    let evaluations = Evaluations::read(&game(&sgf)).unwrap();
    let known = evaluations.iter().enumerate();
    let known = known.filter_map(|(moves, it)| Some((moves, it.winrate()?)));
    assert_eq!(known.collect::<Vec<_>>(), [(0, 0.4), (40, 0.7)]);
    assert_eq!(evaluations.mover(40), Some(kifu::Color::White));
    assert!(
        Evaluations::read(&game(&format!("(;{run})")))
            .unwrap()
            .is_empty()
    );
}

#[test]
fn fuzz_seeds() {
    for seed in kifu_checks::seeds("evaluation") {
        kifu_checks::evaluation::check(&seed);
        assert!(
            !Evaluations::read(&game(&seed)).unwrap().is_empty() || cfg!(not(feature = "json"))
        );
    }
}
