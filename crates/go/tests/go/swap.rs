//! Swapping the colours. The fuzz target `trees` holds that each position is swapped.

use kifu_go::swap_colors;

use crate::document;

fn swap(sgf: impl AsRef<[u8]>) -> (Vec<u8>, Vec<String>) {
    let mut game = document(&sgf);
    let unswapped = swap_colors(&mut game).unwrap();
    let messages = unswapped.iter().map(ToString::to_string);
    (game.save().unwrap(), messages.collect())
}

#[test]
fn all_that_has_a_colour_is_swapped_and_comes_back() {
    #[rustfmt::skip]
    let pairs = [
        ("(;PB [A]BR[1d]BT[x]BC[kr]PW[B]AB[aa]AW[bb]PL[W]\r\n;W[cc]WL[9]OW[1]GB[2]TB[dd])", "(;PW [A]WR[1d]WT[x]WC[kr]PB[B]AW[aa]AB[bb]PL[B]\r\n;B[cc]BL[9]OB[1]GW[2]TW[dd])"),
        ("(;KM[6.50]RE[B+Resign]HA[0];B[]V[-3]C[Black is ahead.])", "(;KM[-6.50]RE[W+Resign]HA[0];W[]V[3]C[Black is ahead.])"),
        ("(;KM[0]RE[Draw];B[aa]KO[]V[0])", "(;KM[0]RE[Draw];W[aa]KO[]V[0])"),
        ("(;CA[UTF-8]RE[共159手 黑中盘胜])", "(;CA[UTF-8]RE[共159手 白中盘胜])"),
        ("(;CA[UTF-8]RE[白中押し勝ち])", "(;CA[UTF-8]RE[黒中押し勝ち])"),
        ("(;KO[6.5]RE[?])", "(;KO[-6.5]RE[?])"),
        ("(;B[aa]SBKV[51.25]SBKS[1.5]OGSC[-2]LZ[x 40.1 9])", "(;W[aa]SBKV[48.75]SBKS[-1.5]OGSC[2]LZ[x 40.1 9])"),
        ("(;B[aa]QKGV[50:0.25:-3.5:12]QLZV[50:0.25:7.5])", "(;W[aa]QKGV[50:0.75:3.5:12]QLZV[50:0.75:7.5])"),
        ("(;B[aa]C[0.61 0.39 0.00 1.5 v=600 result=W+R])", "(;W[aa]C[0.39 0.61 0.00 -1.5 v=600 result=B+R])"),
        ("(;B[aa]C[a:\n0.61 0.39 0.00 1.5\n\nb:\nGood.])", "(;W[aa]C[a:\n0.39 0.61 0.00 -1.5\n\nb:\nGood.])"),
    ];
    for (one, other) in pairs {
        for (before, after) in [(one, other), (other, one)] {
            let (saved, unswapped) = swap(before);
            assert_eq!(String::from_utf8(saved).unwrap(), after);
            assert_eq!(unswapped, [""; 0]);
        }
    }
}

#[test]
fn what_only_black_can_have_is_spelled_out() {
    #[rustfmt::skip]
    let cases = [
        ("(;SZ[9]HA[2];W[aa])", "(;SZ[9]AW[gc][cg];B[aa])"),
        ("(;SZ[9]HA[2]AB[aa][bb])", "(;SZ[9]AW[aa][bb]PL[B])"),
        ("(;SZ[9]AB[aa]AW[bb])", "(;SZ[9]AW[aa]AB[bb]PL[W])"),
        ("(;SZ[9];B[cc][gg];W[aa])", "(;SZ[9];W[cc]AW[gg];B[aa])"),
        ("(;RE[Black lost to White])", "(;RE[B+])"),
        ("(;KM[375]RE[Black wins by 2.5];Black[aa])", "(;KM[-7.5]RE[White wins by 2.5];W[aa])"),
    ];
    for (before, after) in cases {
        assert_eq!(String::from_utf8(swap(before).0).unwrap(), after);
    }
}

#[test]
fn names_keep_their_bytes_in_a_charset_that_is_a_guess() {
    assert_eq!(swap(b"(;PB[Jos\xe9]PW[x])").0, b"(;PW[Jos\xe9]PB[x])");
}

#[test]
fn what_cannot_be_swapped_is_reported_once() {
    let (saved, unswapped) = swap("(;RE[Ann won];B[aa]KT[H4sI];W[bb]KT[H4sI])");
    assert_eq!(saved, b"(;RE[Ann won];W[aa]KT[H4sI];B[bb]KT[H4sI])");
    let names = unswapped.iter().map(|message| &message[..4]);
    assert_eq!(Vec::from_iter(names), ["`RE`", "`KT`"]);
}

#[test]
fn foxs_comment_keeps_its_escape_and_its_damage() {
    let sgf = |side: &str| {
        let start = format!("(;CA[UTF-8]C[/\\u0022jueyi{side}40.9% 白棋没啥收获");
        [start.as_bytes(), b"\xe5\xad?])"].concat()
    };
    assert_eq!(swap(sgf("黑")), (sgf("白"), Vec::new()));
}
