//! Turning a document. The fuzz target `replay` holds that each position turns with it.

use kifu_go::{ErrorKind, Turn};

use crate::document;

/// The turned game, and what could not be turned.
fn turn(sgf: impl AsRef<[u8]>, name: &str) -> (Vec<u8>, Vec<String>) {
    let mut game = document(&sgf);
    let turned = name.parse::<Turn>().unwrap().apply(&mut game).unwrap();
    let saved = game.save().unwrap();
    assert_eq!(
        turned.is_changed(),
        saved != sgf.as_ref(),
        "{}",
        saved.escape_ascii()
    );
    let unturned = turned.unturned().iter().map(ToString::to_string);
    (saved, unturned.collect())
}

#[test]
fn each_kind_of_value_turns_and_nothing_else_changes() {
    #[rustfmt::skip]
    let cases = [
        ("90", "(;SZ[9]AB[aa:bc];W[ad]AR[aa:bb]LN[bb:aa])", "(;SZ[9]AB[ga:ib];W[fa]AR[ia:hb]LN[hb:ia])"),
        ("270", "(;SZ[3]CR[aa]MA[ba]SL[ca]DD[ab]VW[aa:ba]TB[cc])", "(;SZ[3]CR[ac]MA[ab]SL[aa]DD[bc]VW[ab:ac]TB[ca])"),
        ("180", "(;B[tt];W[];B[pass]DD[]C[aa]XY[aa];W[aa])", "(;B[tt];W[];B[pass]DD[]C[aa]XY[aa];W[ss])"),
        ("180", "(;SZ[20];B[tt])", "(;SZ[20];B[aa])"),
        (" Mirror", "(;SZ[3]\r\nAB [aa]\n[b\\\na][cc:ab] AW[ab]AB[ac])", "(;SZ[3]\r\nAB [ca]\n[b\\\na][cc:ab] AW[cb]AB[cc])"),
        ("180", "(;SZ[3]LB[aa:\\x:\\]\\\n][bb:\\y])", "(;SZ[3]LB[cc:\\x:\\]\\\n][bb:\\y])"),
        ("90", "(;SZ[];SZ[5:3];B[ba])", "(;SZ[];SZ[3:5];B[cb])"),
        ("180", "(;SZ[5x3];B[ba])", "(;SZ[5x3];B[dc])"),
        ("180", "(;FF[3]SZ[5]VW[aa][bc];Black[aa]L[ab]M[ac]KGSDE[ad]SE[5])", "(;FF[3]SZ[5]VW[dc][ee];Black[ee]L[ed]M[ec]KGSDE[eb]SE[5])"),
        ("90", "(;SZ[3];B[bb])", "(;SZ[3];B[bb])"),
        ("polite", "(;B[];W[cp];B[pp])", "(;B[];W[qd];B[dd])"),
        ("polite", "(;B[pc];W[dp])", "(;B[qd];W[dp])"),
        ("polite", "(;B[pd];W[cq];B[aq])", "(;B[pd];W[cq];B[aq])"),
        ("polite", "(;SZ[9:5];B[ce])", "(;SZ[9:5];B[ga])"),
        ("polite", "(;AB[aa])", "(;AB[aa])"),
        ("polite", "(;HA[2]AB[pd][dp];W[dd];B[pp])", "(;HA[2]AB[dp][pd];W[pp];B[dd])"),
        ("polite", "(;HA[2];W[cn])", "(;HA[2];W[qf])"),
        ("polite", "(;HA[3];W[cd];B[qf])", "(;HA[3];W[cd];B[qf])"),
        ("polite", "(;HA[3];W[fq])", "(;HA[3];W[qf])"),
        ("polite", "(;B[dp];B[pd];B[pp];W[dd])", "(;B[dp];B[pd];B[pp];W[dd])"),
        ("polite", "(;HA[4];W[cf])", "(;HA[4];W[qf])"),
        ("polite", "(;HA[6];W[fq])", "(;HA[6];W[nc])"),
        ("polite", "(;HA[2]AB[cd][qp];W[dp])", "(;HA[2]AB[qp][cd];W[pd])"),
        ("180", "(;HA[3];W[pp])", "(;HA[3]AB[dp][pd][pp];W[dd])"),
        ("180", "(;SZ[5]VW[aa][bc])", "(;SZ[5]VW[dc][ee])"),
        ("180", "(;HA[2];W[aa])", "(;HA[2];W[ss])"),
        ("90", "(;HA[2];W[aa])", "(;HA[2]AB[pp][dd];W[sa])"),
        ("90", "(;HA[2]AE[pd][dp];W[aa])", "(;HA[2]AE[pp][dd][pd][dp];W[sa])"),
        ("180", "(;SZ[3]SC[aa:zz];B[aa])", "(;SZ[3]SC[aa:zz];B[cc])"),
        ("mirror", "(;HA[2])", "(;HA[2])"),
        ("mirror", "(;SZ[19](;HA[2];W[aa])(;B[aa]))", "(;SZ[19](;HA[2]AB[dd][pp];W[sa])(;B[sa]))"),
    ];
    for (name, before, after) in cases {
        let (saved, unturned) = turn(before, name);
        assert_eq!(String::from_utf8(saved).unwrap(), after);
        assert_eq!(unturned, [""; 0]);
    }
}

#[test]
fn a_label_keeps_its_charset_and_its_broken_bytes() {
    let sgf = |point: &[u8]| [b"(;CA[Shift_JIS]LB[", point, b":\x8f\x5c\xff])"].concat();
    assert_eq!(turn(sgf(b"aa"), "180").0, sgf(b"ss"));
}

#[test]
fn what_cannot_be_turned_is_reported() {
    let (saved, unturned) = turn("(;SZ[3:5]AB[aa][bd:zz]TR[\x1b?];B[da]AR[aa:da])", "90");
    assert_eq!(saved, b"(;SZ[5:3]AB[ea][ab:bc]TR[\x1b?];B[ad]AR[aa:ad])");
    assert_eq!(
        unturned,
        [
            "`AB[bd:zz]` is partly off the board, and only the rest was kept",
            "`TR[\\u{1b}?]` is unreadable, and was not turned",
            "`B[da]` is off the board, and stays off it",
            "`AR[aa:da]` is off the board, and stays off it",
        ]
    );
}

#[test]
fn an_engines_analysis_is_reported_once() {
    let sgf = r#"(;LZOP[move D4]KT[];B[aa]LZ[move Q16]SBKV[51]CC[{"winrate":0.5}]
                  ;W[bb]LZ[move D16]KT[H4sI][H4sI]CC[{"moves":0}])"#;
    let names = turn(sgf, "90").1.into_iter().map(|message| {
        assert!(message.contains("analysis"), "{message}");
        message.split(['`', '[']).nth(1).unwrap().to_owned()
    });
    assert_eq!(Vec::from_iter(names), ["LZOP", "LZ", "KT", "CC"]);
    assert_eq!(turn("(;B[pd]LZ[move D4])", "polite").1, [""; 0]);
}

#[test]
fn only_go_turns() {
    let refused = Turn::POLITE.apply(&mut document("(;GM[11];B[aa])"));
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::NotGo);
    assert!("45".parse::<Turn>().is_err());
}
