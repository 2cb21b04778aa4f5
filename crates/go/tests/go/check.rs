use kifu_go::{Checker, FindingKind, Findings, Rules, Severity};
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
    let files = [
        include_str!("../cases/replay.json"),
        include_str!("../cases/rulings.json"),
    ];
    for (case, sample) in files.into_iter().flat_map(cases) {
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
            "(;B[aa]TE[3]KO[1]FG[x]BL[1.])",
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
        ("(;B[aa];GM[1])", "misplaced-root-property GM"),
        (
            "(;PB[a];B[aa](;PW[b]RE[0]W[bb])(;KM[0]W[cc]))",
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
        (
            "(;B[aa];B[ab];W[cc];W[dd])",
            "out-of-turn#2 [ab], out-of-turn#4 [dd]",
        ),
        ("(;HA[2];W[aa])", "implied-handicap [2]"),
        ("(;HD[2];W[aa])", "implied-handicap [2]"),
        ("(;HA[3];W[aa];B[pp])", "implied-handicap [3]"),
        ("(;HA[3];B[dd][pp][dp];W[aa])", "too-many-values [pp]"),
        ("(;HA[3]AB[dd][pp];W[aa])", "handicap-mismatch [3]"),
        ("(;HA[2];B[dd];W[aa])", "handicap-mismatch [2]"),
        ("(;HA[3];B[dd];W[];B[pp];W[aa])", "handicap-mismatch [3]"),
        ("(;HA[0]AB[dd][pp];W[aa])", "handicap-mismatch [0]"),
    ] {
        assert_eq!(found(sgf), expected, "{sgf}");
    }
}

#[test]
#[rustfmt::skip]
fn the_lesser_faults_of_the_format_are_warnings() {
    for (sgf, expected) in [
        ("(;AB[aa]BL[30]MN[5];OW[1]PL[B])", "move-property-with-setup BL, move-property-with-setup OW"),
        ("(;KO[];BL[1]TE[2];DO[])", "annotation-without-move KO, annotation-without-move TE, annotation-without-move DO"),
        ("(;TE[1]BM[1]B[aa]GB[1]UC[1])", "conflicting-annotations BM, conflicting-annotations UC"),
        ("(;MA[kk]TR[jj:ll]TB[kk]TW[kk])", "overlapping-markup [jj:ll], overlapping-markup [kk]"),
        ("(;AR[aa:bb][bb:aa][aa:bb]LN[aa:bb][bb:aa])", "repeated-line [aa:bb], repeated-line [bb:aa]"),
        ("(;VW[][aa])", "empty-value-in-list [aa]"),
        ("(;FF[5]ST[4]PM[3]HA[-1])", "value-out-of-range [5], value-out-of-range [4], value-out-of-range [3], value-out-of-range [-1]"),
        ("(;GM[0]SZ[0])", "value-out-of-range [0], value-out-of-range [0]"),
        ("(;SZ[19:19]RU[japanese]TM[ 60])", "nonstandard-value [19:19], nonstandard-value [japanese], nonstandard-value [ 60]"),
        ("(;B[pass];W[``];B[a a]C[\0])", "nonstandard-value [pass], nonstandard-value [``], nonstandard-value [a a], nonstandard-value [\0]"),
        ("(;AP[mine]CA[xyz])", "application-without-version [mine], unknown-charset [xyz]"),
        ("(;AP[GNU Go:3.8]AP[foxwq])", "repeated-property AP"),
        ("(;FF[4]L[aa];M[aa])", "version-mismatch L, version-mismatch M"),
        ("(;B[aa];AB[aa]AE[bb])", "redundant-setup [aa], redundant-setup [bb]"),
        ("(;FF[3]SZ[9:13]AB[aa:bb]SQ[aa];W[])", "version-mismatch [9:13], version-mismatch [aa:bb], version-mismatch SQ, version-mismatch []"),
        ("(;FF[1]SZ[21]TM[8h]TR[aa]VW[aa][bb][cc])", "version-mismatch [21], nonstandard-value [8h], version-mismatch TR, version-mismatch [cc]"),
    ] {
        assert_eq!(found(sgf), expected, "{sgf}");
        assert!(Checker::new().check(&game(sgf)).iter().all(|found| found.severity() == Severity::Warning), "{sgf}");
    }
}

#[test]
fn dates_and_results_have_one_form() {
    for (name, code, sound, faulty) in [
        (
            "DT",
            "nonstandard-date",
            "1996|1996,1997|1996-05,06|1996-05,06-01,02|1996-12-27,28,1997-01-03,04|2000-02-29",
            "|March 3rd|1996/05/06|1996-5-6|1996-05-06, 07|1996,05|1996-02-30|1996-02-28,30|1996-05-06,|1996-05,+6",
        ),
        (
            "RE",
            "nonstandard-result",
            "0|Draw|Void|?|B+|W+64|B+0.50|B+R|W+Resign|B+T|W+Time|B+F|W+Forfeit",
            "|Jigo|b+r|B+Res|B+2,5|B+2.|B+-1|B+6R|B +R|Black wins by 12 points",
        ),
    ] {
        for text in sound.split('|') {
            assert_eq!(found(&format!("(;{name}[{text}])")), "");
        }
        for text in faulty.split('|') {
            assert_eq!(
                found(&format!("(;{name}[{text}])")),
                format!("{code} [{text}]")
            );
        }
    }
}

#[test]
fn merged_games_each_have_their_own_handicap_and_rules() {
    let sgf = "(;SZ[9](;HA[2]W[aa];B[cg])(;HA[3]W[cc];B[gg])(;B[cg]))";
    assert_eq!(
        found(sgf),
        "implied-handicap [2], occupied#2 [cg], implied-handicap [3], occupied#2 [gg]"
    );
    let sgf = "(;SZ[3]AW[ab][ba];W[cc](;RU[Japanese]B[bb])(;RU[NZ]B[aa])(;B[aa]))";
    assert_eq!(found(sgf), "suicide#2 [aa]");
}

#[test]
fn sound_records_have_no_findings() {
    for sgf in [
        "(;)",
        "(;FF[4]AP[mine:1]SZ[9:13]KM[-0.5]TM[60]XY[any][thing];B[aa]BL[1.5]FG[]TB[];W[]FG[1:x]LN[aa:bb])",
        "(;AB[aa:bb]TR[aa]CR[cc]LB[aa:a:b];AE[aa]TR[aa])",
        "(;B[aa](;PB[a];W[bb](;B[cc])(;B[dd]))(;PB[b]))",
        "(;HA[3];B[dd];B[pp];B[dp];W[aa])",
        "(;HA[3];B[dd];W[];B[pp];W[];B[dp];W[aa])",
        "(;B[dd];B[pp];B[dp];W[aa])",
        "(;HA[2];AB[dd][pp];W[aa])",
        "(;HA[0]AB[aa][bb]AW[cc];W[dd])",
        "(;FF[3]PB[a]DT[May 1996]RE[Black wins]VW[aa][cc];AB[aa]W[bb]TE[1]BM[1];B[tt]PW[b])",
        "(;FF[1]L[aa]M[bb])",
        "(;GM[6]RE[B+6R];B[a][b])",
        "(;KM[6.5]BL[1];B[aa]KO[]TE[1]GB[1]MA[aa]LB[aa:x]TB[aa]DD[aa]VW[aa])",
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
