use kifu_go::Fixer;
use proptest::prelude::*;

use crate::{fuzz_target, game, repeatable};

/// The fixed game without its `FF`, `CA` and line breaks, and the codes of the other changes.
fn fixed(sgf: &str) -> (String, String) {
    fuzz_target::check(sgf.as_bytes());
    let (mut fixer, mut output) = (Fixer::new(), Vec::new());
    let changes = fixer.fix(&game(sgf), &mut output).unwrap().iter();
    let mut codes: Vec<_> = changes
        .filter(|change| !change.message().contains("FF[4]"))
        .map(|change| change.code())
        .collect();
    codes.dedup();
    let text = String::from_utf8(output)
        .unwrap()
        .replace("Before fixing: ", "!")
        .replace("\\]", "]");
    (
        text.replace("FF[4]", "")
            .replace("CA[UTF-8]", "")
            .replace('\n', ""),
        codes.join(" "),
    )
}

/// In the expected games, `!` starts a line that the comment has gained.
#[test]
#[rustfmt::skip]
fn each_fault_is_mended_and_reported() {
    for (sgf, expected, codes) in [
        ("(;PB[a]XY[1][2];B[aa]C[x](;W[])(;W[tt]))", "(;PB[a]XY[1][2];B[aa]C[x](;W[])(;W[tt]))", ""),
        ("(;TM[8h]KM[6,5]HA[]SZ[9x9]GM[Go])", "(;TM[28800]KM[6.5]SZ[9]GM[1])", "invalid-value"),
        ("(;TM[各1小时30分];B[aa]BL[1:02:03]OB[３]TE[])", "(;TM[5400];B[aa]BL[3723]OB[3]TE[1])", "invalid-value"),
        ("(;TM[30:00]KM[six]C[x])", "(;C[x!TM[30:00]!KM[six]])", "invalid-value"),
        ("(;HA[先相先]KM[3又3/4子]PL[w])", "(;HA[0]KM[7.5]PL[W]C[!HA[先相先]])", "invalid-value"),
        ("(;DT[2001/3/3]RE[w+r])", "(;DT[2001-03-03]RE[W+R])", "nonstandard-date nonstandard-result"),
        ("(;DT[3-4 May 2001]RE[黑中盘胜])", "(;DT[2001-05-03]RE[B+R]C[!DT[3-4 May 2001]!RE[黑中盘胜]])", "nonstandard-date nonstandard-result"),
        ("(;SZ[361];B[a1];W[``])", "(;SZ[361];B[]C[!B[a1]];W[])", "invalid-move nonstandard-value"),
        ("(;ST[9]RU[japanese])", "(;RU[Japanese]C[!ST[9]])", "value-out-of-range nonstandard-value"),
        ("(;C[a]C[b]XY[1]XY[2])", "(;C[ab]XY[1][2])", "repeated-property too-many-values repeated-property"),
        ("(;AP[GNU Go:3.8]AP[foxwq])", "(;AP[foxwq]C[!AP[GNU Go:3.8]])", "repeated-property too-many-values"),
        ("(;AP[mine])", "(;AP[mine:?])", "application-without-version"),
        ("(;AB[bb:aa][bb]AW[ab])", "(;AB[aa][ba][bb]AW[ab]C[!AB[bb:aa]])", "invalid-range repeated-point"),
        ("(;SZ[2]AB[aa:cc][zz])", "(;SZ[2]AB[aa:bb]C[!AB[aa:cc]!AB[zz]])", "point-outside-board"),
        ("(;MA[aa]TR[aa]LN[aa:bb][bb:aa]VW[][aa])", "(;TR[aa]LN[aa:bb]VW[aa]C[!MA[aa]])", "overlapping-markup repeated-line empty-value-in-list"),
        ("(;PB[a]W[bb]C[x]AB[aa]N[n])", "(;PB[a]AB[aa]N[n];W[bb]C[x])", "move-with-setup"),
        ("(;GM[3]HA[1](;PB[a]AB[x]B[y]))", "(;GM[3]HA[1](;AB[x];PB[a]B[y]))", "move-with-setup"),
        ("(;AB[aa]BL[3]C[x])", "(;AB[aa]C[x];BL[3])", "move-property-with-setup"),
        ("(;;W[aa]C[x]B[bb]C[y]B[cc])", "(;;AB[cc];C[xy!W[aa]]B[bb])", "two-moves move-with-setup repeated-property too-many-values"),
        ("(;;B[aa]TE[1]BM[1]GB[1]GW[1];IT[])", "(;;B[aa]IT[]GB[1]C[!GW[1]];C[!IT[]])", "conflicting-annotations annotation-without-move"),
        ("(;PB[a];SZ[9]PW[b];B[aa];RE[0]SZ[5]HA[2])", "(;PB[a]SZ[9]PW[b]RE[0];;B[aa];C[!SZ[5]!HA[2]])", "misplaced-root-property repeated-game-info misplaced-root-property repeated-game-info"),
        ("(;PB[a](;B[aa])(;B[bb]GN[b]))", "(;PB[a](;B[aa])(;B[bb]C[!GN[b]]))", "repeated-game-info"),
        ("(;FF[1]L[aa][bb]M[cc]VW[ba][db])", "(;LB[aa:A][bb:B]MA[cc]VW[ba:db])", "version-mismatch"),
        ("(;TE[spring cup]KO[6.5]xy[z])", "(;EV[spring cup]KM[6.5]C[!xy[z]])", "invalid-value irregular-name"),
        ("(;GM[\0];B[aa])", "(;GM[0]C[!GM[ ]];B[aa])", "invalid-value"),
        ("(;GM[chess]AB[e4];b[e5])", "(;GM[0]AB[e4]C[!GM[chess]];b[e5])", "invalid-value"),
    ] {
        assert_eq!(fixed(sgf), (expected.into(), codes.into()), "{sgf}");
    }
}

#[test]
#[rustfmt::skip]
fn a_fixed_game_means_what_it_meant() {
    for (sgf, expected) in [
        ("(;KM[375]RU[Chinese]AP[foxwq])", "(;KM[7.5]RU[Chinese]AP[foxwq])"),
        ("(;KM[50]AP[foxwq])", "(;KM[0.5]AP[foxwq])"),
        ("(;KM[3.75])", "(;KM[7.5]C[!KM[3.75]])"),
        ("(;KM[6.50])", "(;KM[6.50])"),
        ("(;KM[200])", "(;KM[200])"),
        ("(;;B[aa]W[bb];W[cc])", "(;;B[aa]C[!W[bb]];W[cc])"),
        ("(;B[dd][dp][pp];W[qf])", "(;AB[dp][pp];B[dd];W[qf])"),
        ("(;VW[aa][dd];B[aa])", "(;VW[aa:dd];B[aa])"),
        ("(;FF[4]VW[aa][dd];B[aa])", "(;VW[aa][dd];B[aa])"),
        ("(;VW[aa:dd];B[aa]VW[zz])", "(;VW[aa:dd];B[aa]VW[]C[!VW[zz]])"),
        ("(;;B[aa]LB[bb:x][cc:y][bb:z])", "(;;B[aa]LB[cc:y][bb:z]C[!LB[bb:x]])"),
        ("(;KM[7.5]KO[7.5])", "(;KM[7.5]C[!KO[7.5]])"),
        ("(;KM[7.5]KO[7.5]B[aa])", "(;KM[7.5]B[aa]C[!KO[7.5]])"),
        ("(;KM[];KO[7.5]TE[cup]RD[2018-04-24]HD[2];W[aa])", "(;;KM[7.5]EV[cup]DT[2018-04-24]HA[2];W[aa])"),
        ("(;TE[]IT[x])", "(;C[!IT[x]!TE[]])"),
        ("(;SZ[7]HA[2]AB[?];W[aa])", "(;SZ[7]HA[2]AE[ec][ce][ee][cc]C[!AB[?]];W[aa])"),
        ("(;EV[x](;HA[2]W[aa])(;HA[3]W[aa]))", "(;EV[x](;HA[2]W[aa])(;HA[3]W[aa]))"),
        ("(;EV[x];B[aa](;W[bb]PB[a])(;W[cc]PB[b]))", "(;EV[x];B[aa](;W[bb]PB[a])(;W[cc]PB[b]))"),
    ] {
        assert_eq!(fixed(sgf).0, expected, "{sgf}");
    }
}

#[test]
#[rustfmt::skip]
fn a_fixed_document_keeps_every_other_byte() {
    let cases: [(&[u8], &[u8]); 13] = [
        (b"( ;GM[1]FF[4] TM [8h]\r\n;B[pd] )\n", b"( ;GM[1]FF[4] TM [28800]\r\n;B[pd] )\n"),
        (b"(;\nGM[1] FF[3] PlayerBlack [\\a])", b"(;\nGM[1] FF[4] PB [\\a])"),
        (b"(;GM[1]\nTE[cup]\nKO[6.5]\nPB[a])", b"(;FF[4]GM[1]\nEV[cup]\nKM[6.5]\nPB[a])"),
        (b"(;FF[4]AB[aa] SZ[9] AB[bb][aa])", b"(;FF[4]AB[bb][aa] SZ[9] )"),
        (b"(;FF[4]\r\nC[a\\\r\nb\\:] KM[six])", b"(;FF[4]\r\nC[a\\\r\nb\\:\r\nBefore fixing: KM[six\\]] )"),
        (b"(;FF[4]AB[aa]W[bb]\n(;B[cc])\n(;B[dd]))", b"(;FF[4]AB[aa];W[bb]\n(;B[cc])\n(;B[dd]))"),
        (b"(;FF[4]PB[a] ;SZ[9] ;B[aa]", b"(;FF[4]PB[a]SZ[9] ; ;B[aa])"),
        (b"(;FF[4]CA[Latin-1]RE[gagn\xE9])", b"(;FF[4]CA[Latin-1]C[Before fixing: RE[gagn\xE9\\]])"),
        // A damaged comment keeps its bytes, and so does a text whose charset is a guess.
        (b"(;FF[4]C[\xE7\x8E\x8B\xE7\x8E\x8B\xE7\x8E\x8B\xE7\x8E\x8B\xE5\xB0]KM[x])", b"(;FF[4]C[\xE7\x8E\x8B\xE7\x8E\x8B\xE7\x8E\x8B\xE7\x8E\x8B\xE5\xB0\nBefore fixing: KM[x\\]])"),
        (b"(;FF[4]C[\xB4\xF2\xBD\xD9]KM[x])", b"(;FF[4]C[\xB4\xF2\xBD\xD9\nBefore fixing: KM[x\\]])"),
        (b"(;FF[4]CA[GB2312]PB[\xE7\x8E\x8B])", b"(;FF[4]CA[UTF-8]PB[\xE7\x8E\x8B])"),
        (b"(;FF[4]CA[klingon])", b"(;FF[4]CA[UTF-8])"),
        (b"(;FF[4]CA[GBK](;B[aa](;W[bb])))", b"(;FF[4]CA[GBK](;B[aa](;W[bb])))"),
    ];
    for (sgf, expected) in cases {
        fuzz_target::check(sgf);
        let mut document = kifu::Options::new().recover(true).edit(sgf).unwrap();
        Fixer::new().fix_document(&mut document).unwrap();
        assert_eq!(document.save().unwrap().escape_ascii().to_string(), expected.escape_ascii().to_string());
    }
}

#[test]
fn a_strict_error_writes_nothing() {
    let game = kifu::games(b"(;B[aa];W)").next().unwrap().unwrap();
    let mut output = Vec::new();
    assert!(Fixer::new().fix(&game, &mut output).is_err() && output.is_empty());
}

fn property() -> impl Strategy<Value = String> {
    let names = kifu::properties::all()
        .iter()
        .map(|definition| definition.name());
    let often = [
        "B", "W", "B", "W", "B", "W", "AB", "AW", "HA", "SZ", "FF", "TE", "BM", "L", "M", "xy",
        "XY", "Black", "HD", "RD", "KO", "KM", "VW", "TT", "LB",
    ];
    let values = "| |aa|bb|ab|ba|cc|tt|zz|a a|``|pass|aa:bb|bb:aa|aa:aa|bb:zz|aa:x|a\\\nb:x\\]|aa\\:bb|0|1|2|3|4|9|9:9|5:3|-1|99|1 |6,5|\
                  375|200|3.75|pp|dd|8h|x|B|w|2001/3/3|May 2001|B+0.5|黑胜|二子|1:x|foxwq|NZ|ing|GBK|a\0|\u{3000}|(;GM[1";
    let value = prop::sample::select(values.split('|').collect::<Vec<_>>());
    let values = prop_oneof![3 => prop::collection::vec(value.clone(), 1), 1 => prop::collection::vec(value, 2..4)];
    (
        prop::sample::select(names.chain(often).collect::<Vec<_>>()),
        values,
    )
        .prop_map(|(name, values)| format!("{name}[{}]", values.join("][")))
}

proptest! {
    #![proptest_config(repeatable(400))]

    /// The check holds that the output is faultless, is the same game, and needs no more fixing.
    #[test]
    fn any_game_can_be_fixed(
        nodes in prop::collection::vec(
            (prop::sample::select(vec![";", ";", ";", "(;", ")(;"]), prop::collection::vec(property(), 0..6)),
            1..7,
        )
    ) {
        let mut sgf = String::from("(");
        let mut depth = 1;
        for (start, properties) in nodes {
            let start = if sgf.len() == 1 || (start == ")(;" && depth == 1) { ";" } else { start };
            depth += usize::from(start == "(;");
            sgf += &(start.to_owned() + &properties.concat());
        }
        fuzz_target::check((sgf + &")".repeat(depth)).as_bytes());
    }
}
