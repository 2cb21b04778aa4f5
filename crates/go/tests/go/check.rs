use kifu_go::{Checker, FindingKind, Findings, Rules};
use serde_json::json;

use crate::{cases, game};

/// Each finding's code, move and the text that it points at.
fn found(sgf: &str) -> String {
    let mut checker = Checker::new();
    let findings = checker.check(&game(sgf)).iter().map(|finding| {
        let text = &sgf[finding.span().start as usize..finding.span().end as usize];
        let number = finding
            .move_number()
            .map(|number| format!("#{number}"))
            .unwrap_or_default();
        format!("{}{number} {text}", finding.code())
    });
    findings.collect::<Vec<_>>().join(", ")
}

#[test]
fn sample_cases() {
    let mut checker = Checker::new();
    for (case, sample) in cases(include_str!("../cases/replay.json")) {
        let findings = checker.check(&game(sample["sgf"].as_str().unwrap())).iter();
        let illegal: Vec<_> = findings
            .filter(|finding| ["occupied", "ko", "suicide", "off-board"].contains(&finding.code()))
            .map(|finding| json!([finding.code(), finding.move_number()]))
            .collect();
        assert_eq!(json!(illegal), sample["illegal"], "{case}");
    }
}

#[test]
fn each_fault_is_found_once_where_it_stands() {
    for (sgf, expected) in [
        (
            "(;B[aa]C[x];W[aa]TR[aa:aa])",
            "occupied#2 [aa], invalid-range [aa:aa]",
        ),
        (
            "(;B[a1];W[zz];W[])",
            "invalid-move#1 [a1], off-board#2 [zz], out-of-turn#3 []",
        ),
        ("(;SZ[53]AB[ZZ];B[aa];W[aa])", "invalid-size [53]"),
        (
            "(;SZ[19x19]KM[6,5]HA[]PL[X])",
            "invalid-value [19x19], invalid-value [6,5], invalid-value [], invalid-value [X]",
        ),
        (
            "(;B[aa]TE[3]DO[1]FG[x]BL[1.])",
            "invalid-value [3], invalid-value [1], invalid-value [x], invalid-value [1.]",
        ),
        (
            "(;AB[]LB[aa]AR[aa:aa]VW[aa][])",
            "invalid-value [], invalid-value [aa], invalid-value [aa:aa], invalid-value []",
        ),
        (
            "(;PB[a][b][c];B[aa][bb])",
            "too-many-values [b], too-many-values [bb]",
        ),
        ("(;AB[cc:aa])", "invalid-range [cc:aa]"),
        (
            "(;SZ[9]AW[aa:jj]LB[ja:x])",
            "point-outside-board [aa:jj], point-outside-board [ja:x]",
        ),
        (
            "(;AB[aa:cc]AW[bb]TR[bb][bb])",
            "repeated-point [bb], repeated-point [bb]",
        ),
        (
            "(;C[a]LONG[a]C[b]LONG[b];B[aa]B[bb])",
            "repeated-property C, repeated-property LONG, repeated-property B",
        ),
        ("(;B[aa](;GM[1]))", "misplaced-root-property GM"),
        (
            "(;PB[a];B[aa](;PW[b]RE[0])(;KM[0]))",
            "repeated-game-info PW, repeated-game-info KM",
        ),
        (
            "(;AB[aa]B[bb];W[cc]AE[aa]AW[dd])",
            "move-with-setup B, move-with-setup AE",
        ),
        ("(;B[aa]W[bb])", "two-moves W"),
        (
            "(;SZ[5:3]RU[Chinese]AB[ba][cb][da]AW[ab][bb];B[aa];W[ca];B[ba])",
            "superko#3 [ba]",
        ),
        ("(;HA[2];W[aa])", "implied-handicap [2]"),
        ("(;HA[3]AB[dd][pp];W[aa])", "handicap-mismatch [3]"),
        ("(;HA[2];B[dd];W[aa])", "handicap-mismatch [2]"),
        ("(;HA[3];B[dd];W[];B[pp];W[aa])", "handicap-mismatch [3]"),
        ("(;HA[0]AB[dd][pp];W[aa])", "handicap-mismatch [0]"),
    ] {
        assert_eq!(found(sgf), expected, "{sgf}");
    }
}

#[test]
fn sound_records_have_no_findings() {
    for sgf in [
        "(;)",
        "(;FF[4]AP[mine]SZ[9:13]KM[-0.5]TM[ 60 ]XY[any][thing];B[aa]BL[1.5]FG[]TB[];W[]FG[1:x]LN[aa:bb])",
        "(;AB[aa:bb]TR[aa]CR[cc]LB[aa:a:b];AE[aa]TR[aa])",
        "(;B[aa](;PB[a];W[bb](;B[cc])(;B[dd]))(;PB[b]))",
        "(;HA[3];B[dd];B[pp];B[dp];W[aa])",
        "(;HA[3];B[dd];W[];B[pp];W[];B[dp];W[aa])",
        "(;HA[2];AB[dd][pp];W[aa])",
        "(;HA[0]AB[aa][bb]AW[cc];W[dd])",
        "(;B[aa];PL[B];B[bb];AW[cc];B[dd])",
        "(;GM[11]SZ[99]KM[x]AB[a1];B[a1];B[a1]LB[a1:x])",
    ] {
        assert_eq!(found(sgf), "", "{sgf}");
    }
}

#[test]
fn messages_name_the_move_and_the_point() {
    let mut checker = Checker::with_rules(Rules::JAPANESE);
    let findings = checker.check(&game("(;SZ[3]RU[NZ]AW[ab][ba];B[aa])"));
    let messages: Vec<_> = findings.iter().map(|finding| finding.message()).collect();
    assert_eq!(
        messages,
        ["move 1, Black A3, is suicide, which the rules forbid"]
    );
}

#[test]
fn a_flood_of_one_kind_is_counted_and_hides_no_other() {
    let sgf = format!("(;{};W[zz])", ";B[]".repeat(251));
    let mut checker = Checker::new();
    let findings = checker.check(&game(&sgf));
    assert_eq!(findings.iter().len() as u64, Findings::LIMIT + 1);
    assert_eq!(
        findings.iter().last().unwrap().kind(),
        FindingKind::OffBoard
    );
    assert_eq!(
        findings.omitted().collect::<Vec<_>>(),
        [(FindingKind::OutOfTurn, 150)]
    );
}

#[test]
fn a_strict_game_is_checked_up_to_its_error() {
    let game = kifu::games(b"(;B[aa];W[aa];B;W[aa])")
        .next()
        .unwrap()
        .unwrap();
    let mut checker = Checker::new();
    assert_eq!(
        checker
            .check(&game)
            .iter()
            .map(|finding| finding.code())
            .collect::<Vec<_>>(),
        ["occupied"]
    );
}
