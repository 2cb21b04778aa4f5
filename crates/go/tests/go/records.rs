//! GIB, NGF and UGF records.

use std::path::Path;

use kifu::Charset;
use kifu_go::records::{Format, MAX_LEN, Part, convert, parts};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::repeatable;

macro_rules! seed {
    ($path:literal) => {
        include_bytes!(concat!("../../../../fuzz/seeds/", $path))
    };
}

const GIB: &[u8] = seed!("gib/handicap.gib");
const NEWER_GIB: &[u8] = seed!("gib/newer.gib");
const NGF: &[u8] = seed!("ngf/usual.ngf");
const OLDER_NGF: &[u8] = seed!("ngf/older.ngf");
const UGF: &[u8] = seed!("ugf/review.ugi");
const SAMPLES: [(&[u8], Format, &str); 5] = [
    (GIB, Format::Gib, "EUC-KR"),
    (NEWER_GIB, Format::Gib, "UTF-8"),
    (NGF, Format::Ngf, "UTF-8"),
    (OLDER_NGF, Format::Ngf, "GBK"),
    (UGF, Format::Ugf, "Shift_JIS"),
];

/// Each record's SGF on one line without its fixed start, then the line and code of each warning;
/// or its error.
fn read(bytes: &[u8], format: Format) -> Vec<String> {
    let show = |record: Result<kifu_go::records::Converted, _>| match record {
        Ok(record) => {
            let sgf = record.sgf().replace('\n', "");
            let sgf = sgf.strip_prefix("(;GM[1]FF[4]CA[UTF-8]").unwrap();
            let warnings = record.warnings().iter();
            let warnings = warnings.map(|it| format!(" {}:{}", it.line(), it.code()));
            [sgf.to_owned()].into_iter().chain(warnings).collect()
        }
        Err::<_, kifu_go::records::Error>(error) => format!("{}: {error}", error.line()),
    };
    convert(bytes, format, None).map(show).collect()
}

fn text(bytes: &[u8], charset: &str) -> String {
    Charset::from_name(charset).unwrap().decode(bytes).into()
}

/// Each change to the sample puts the expected text in what is read.
#[track_caller]
fn assert_changes(sample: usize, changes: &[(&str, &str, &str)]) {
    let (bytes, format, charset) = SAMPLES[sample];
    let text = text(bytes, charset);
    for (old, new, expected) in changes {
        assert!(text.contains(old), "{old}");
        let got = read(text.replacen(old, new, 1).as_bytes(), format).join("\n");
        assert!(got.contains(expected), "{new}: {got}");
    }
}

#[test]
fn gib() {
    let expected = "SZ[19]PB[Ann [x\\]]BR[1k]PW[바둑이]WR[3d]DT[2021-04-07]KM[0.5]RE[W+24.5]TM[300]\
        OT[3x30 byo-yomi]GN[친선 대국]PC[타이젬 바둑]HA[3]AB[dd][pd][dp]C[Hello];W[pp];B[];W[cf];B[as])";
    assert_eq!(read(GIB, Format::Gib), [expected]);
    let expected = "SZ[9]PB[Ann]BR[18k]PW[Bo]WR[9p]DT[2025-02-15]KM[7.5]RE[B+R]GN[Cup, round 2]\
        PC[Seoul];B[ee]C[Calm](;W[cd])(;W[bb])) 12:record-guess 14:record-left-out";
    assert_eq!(read(NEWER_GIB, Format::Gib), [expected]);
}

#[test]
#[rustfmt::skip]
fn gib_values() {
    assert_changes(0, &[
        ("GRLT:1", "GRLT:0", "RE[B+24.5]"),
        ("GRLT:1,ZIPSU:245", "GRLT:0,ZIPSU:0", "RE[B+]"),
        ("GRLT:1", "GRLT:4", "RE[W+R]"),
        ("GRLT:1", "GRLT:6", "RE[W+F]"),
        ("GRLT:1", "GRLT:7", "RE[B+T]"),
        ("GRLT:1", "GRLT:255", "KM[0.5]TM"),
        ("GRLT:1", "GRLT:2", "GC[result code: 2]"),
        ("\\[GAMEINFOMAIN=GTIME:300-30-3,GRLT:1", "\\[GAMERESULT=black 3.5 win\\]\n\\[GAMEINFOMAIN=", "RE[B+3.5]"),
        ("DUM:0", "DUM:5", "GC[komi: DUM:5]"),
        ("2021- 4- 7-11- 9-57", "2009年10月 9日 下午 7:24:18", "DT[2009-10-09]"),
        ("2021- 4- 7-11- 9-57", "soon", "GC[date: soon]"),
        (" (3단)", " (Seoul)", "PW[바둑이 (Seoul)]DT"),
        (" (3단)", "(3\u{FFFD})", "PW[바둑이]DT"),
        ("0 1 3 &4", "0 1 1 &4", "바둑]C[Hello]"),
        ("0 1 3 &4", "0 1 5 &4", "HA[5]AB[dd][pd][jj][dp][pp]C"),
        ("0 1 3 &4", "0 1 8 &4", "HA[8]AB[dd][jd][pd][dj][pj][dp][jp][pp]C"),
        ("STO 0 2 2 15 15 \nSKI 0 3", "SKI 0 2\nSKI 0 3", ";W[];B[];W[cf]"),
        ("\\HS", "junk\n\0\\HS", ";B[as])"),
        ("SKI 0 3 \n", "", ";W[pp];W[cf];B[as]) 17:record-numbering"),
        ("\\GE", "", ";B[as]) 19:record-guess"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gib_commentary() {
    let (diagram, last) = ("STO 0 2 1 4 4\nSTO 0 3 2 1 1\n", "STO 0 3 2 1 1\n\\]\n");
    assert_changes(1, &[
        ("\nCalm\n\\]", "Calm [x]\n\nand solid\\]", ";B[ee]C[Calm [x\\]and solid]("),
        ("\\[REFSUSUN=1\\]\n", "", "PC[Seoul]C[Calm];B[ee]("),
        ("REFSUSUN=1", "REFSUSUN=9", "(;W[cd]C[Calm])(;W[bb])) 12:record-guess 14:record-left-out 18:record-guess"),
        (last, "STO 0 3 2 1 1\nSKI 0 4\n\\]\n\\[REFEXPLAIN=Bad\\]\n", "(;W[bb];B[]C[Bad]))"),
        (last, "STO 0 3 2 2 3\nSTO 0 4 1 0 0\n\\]\n", ";W[cd](;)(;B[aa]))"),
        (last, "STO 0 3 2 1 1\n\\]\n\\RE\n\\RS\nSTO 0 2 1 4 4\nSTO 0 3 2 1 1\nSTO 0 4 1 0 0\n", "(;W[cd])(;W[bb];B[aa]))"),
        (diagram, "STO 0 3 2 1 1\n", "(;W[cd])(;W[bb]))"),
        (diagram, "2 1 0\nINI 0 1 0 &4\nSTO 0 2 1 1 1\n", "(;B[ee]C[Calm];W[cd])(;B[bb])) 12:record-guess 14:record-left-out"),
        ("1\\]\n\\[REFGIBO=\nSTO 0 2 1 4 4", "2\\]\n\\[REFGIBO=\nSTO 0 2 1 0 0", ";W[cd](;)(;B[aa];W[bb])) 12:record-guess 14:record-left-out 26:record-guess"),
        ("STO 0 3 2 1 1", "STO 0 3 2 1 9", ";B[ee]C[Calm];W[cd]) 12:record-guess 14:record-left-out 27:record-left-out"),
        ("\\]\n\\RE\n\\RS", "\\RS", "C[Calm](;W[cd])(;W[bb])) 12:record-guess 14:record-left-out 17:record-guess"),
    ]);
}

#[test]
fn ngf() {
    let expected = "SZ[19]PB[Ann]BR[9p]PW[Bo van Dijk]WR[7d]DT[2019-03-16]KM[6.5]RE[B+T]\
        GN[Rated game]PC[www.example.com];B[qd];W[];B[as])";
    assert_eq!(read(NGF, Format::Ngf), [expected]);
    let expected = "SZ[19]PB[李大山]BR[5d]PW[王小明]WR[1d]DT[2006-09-05]KM[6.5]GN[全国围棋个人赛]\
        RE[W+R];B[qd];W[dd]C[白中盘胜]) 2:record-guess 2:record-guess";
    assert_eq!(read(OLDER_NGF, Format::Ngf), [expected]);
}

#[test]
#[rustfmt::skip]
fn ngf_values() {
    let result = "White loses on time";
    assert_changes(2, &[
        (result, "Black wins by 0.5!", "RE[B+0.5]"),
        (result, "White wins by  resign!", "RE[W+R]"),
        (result, "White 19Win  >> White(83):Black(64)", "RE[W+19]"),
        (result, "Black wins by 1win >> White(58):Black(59)", "RE[B+1]"),
        (result, "232手完、黒2目半勝ち", "RE[B+2.5]"),
        (result, "白時間切れ勝ち！", "RE[W+T]"),
        (result, "흑 1.5집 승", "RE[B+1.5]"),
        (result, "白棋12子 >> 白方(94):黑方(82)", "RE[W+12]"),
        (result, "ดำชนะด้วยแต้ม!7.5 >> ขาว(63):ดำ(77)", "RE[B+7.5]"),
        (result, "Progressing!", "KM[6.5]GN[Rated game]PC[www.example.com];"),
        (result, "Rained off", "GC[result: Rained off]"),
        ("9DP", "5段P", "BR[5p]"),
        ("9DP", "10K*", "BR[10k]"),
        (" 7D*", "", "PW[Bo van Dijk]DT"),
        ("20190316 [ 9:37]", "00000000 [00: 0]", "WR[7d]KM"),
        ("Rated game", "", "RE[B+T]PC"),
        ("0\n0\n6", "2\n0\n0", "KM[0]RE[B+T]GN[Rated game]PC[www.example.com]HA[2]AB[pd][dp];"),
        ("0\n0\n6", "3\n0\n0", "AB[dd][pd][dp];B[qd];W[];B[as]) 6:record-guess"),
        ("\n3\n", "\n2\n", ";B[as])"),
        ("\n3\n", "\n9\n", ";B[as]) 12:record-numbering"),
    ]);
    let plays_top_left = text(NGF, "UTF-8").replace("0\n0\n6", "3\n0\n0").replace("REER", "EEEE");
    assert!(read(plays_top_left.as_bytes(), Format::Ngf)[0].contains("AB[pd][dp][pp];"));
}

#[test]
fn ugf() {
    let expected = "SZ[9]PB[表太郎]BR[2k?]PW[Bo]WR[9d]DT[2021-06-23,2021-06-24]KM[-5.5]RE[W+R]\
        RU[Japanese]EV[2021, 研究会]HA[2]AB[gc][cg]C[Hi![laughs\\]];W[gg]\
        (;B[cc]LB[aa:A]C[See A.];W[](;)(;B[ia]))(;B[ee]C[Better](;W[])(;W[ai])))";
    assert_eq!(read(UGF, Format::Ugf), [expected]);
}

#[test]
#[rustfmt::skip]
fn ugf_values() {
    assert_changes(4, &[
        ("W,C", "B,7.50", "RE[B+7.5]"),
        ("W,C", "B,7,50", "RE[B+7.5]"),
        ("W,C", "B,F1", "RE[B+F]"),
        ("W,C", "W,T", "RE[W+T]"),
        ("Rule=JPN", "Rule=CH\nCommentator=Cy,9p,,", "RU[Chinese]EV[2021, 研究会]AN[Cy, 9p]"),
        ("Better", "Better\n[End]", "C[Better]"),
        ("Better", "Better\n[End]\nBye", "(;W[ai]))) 42:record-left-out"),
        ("W,C", "D,", "RE[Draw]"),
        ("W,C", "N1,E", "RE[Void]"),
        ("W,C", "P,", "KM[-5.5]RU"),
        ("W,C", "O,", "GC[result: O,]"),
        ("W,C", "W,X", "RE[W+]"),
        ("-5.50", "0,50", "KM[0.5]"),
        ("Size=9", "Size = \"9\"", "SZ[9]"),
        ("Bo,", "Bo\u{A0}Li,", "PW[Bo Li]"),
        ("9-dan", "名人", "WR[名人]"),
        ("PlayerW=", "PlayerW2=Cy,3d,,\nplayerw = ", "PW[Bo & Cy]WR[9d & 3d]"),
        ("2021/06/24", "2021/06/23", "DT[2021-06-23]"),
        ("=IGS", "=JPN", "AB[cc][gg]"),
        ("YA,W1", "YZ,MK", ";W[](;)"),
        ("GG,B1,0,0\nCC,B1,0,0\n", "", "HA[2]AB[gc][cg]"),
        ("[Header]", "# made by hand\n[Header]", "(;W[ai])))"),
        ("[Data]", "[Files]\nPhoto=FFD8\n[Data]", "(;W[ai]))) 13:record-left-out"),
        ("NODE,6,1,5,5", "NODE,6,1,5", ";W[]C[Better]) 23:record-left-out 39:record-guess"),
        ("NODE,3,1,3,7", "NODE,3,1,3,6", ";W[gg](;B[cc]LB[aa:A]C[See A.];W[])(;B[ee]"),
        (".EndText", ".EndText\n.Fig,2\n.Text\nNo\n.EndText\n.EndFig", "(;W[ai]))) 46:record-left-out"),
    ]);
}

#[test]
fn a_ugf_pass_needs_no_number() {
    for pass in ["YA,W1,,0,0", "YA,W1,0,0", "YA,W1"] {
        for next in [2, 3] {
            let ugf = format!("[Header]\n[Data]\nEE,B1,1,0\n{pass}\nDD,B1,{next},0\n[End]");
            assert_eq!(
                read(ugf.as_bytes(), Format::Ugf),
                ["SZ[19];B[ee];W[];B[dd])"]
            );
        }
    }
}

#[test]
fn a_ugf_that_ends_within_a_move_is_cut_short() {
    let (start, last) = ("[Header]\n[Data]\nEE,B1,1,0\n", "DD,W1,2,0");
    let read = |ugf: String| read(ugf.as_bytes(), Format::Ugf).remove(0);
    for len in 1..last.len() {
        let got = read(format!("{start}{}", &last[..len]));
        assert!(got.starts_with("4: the record is cut short"), "{got}");
    }
    let whole = "SZ[19];B[ee];W[dd])";
    assert_eq!(read(format!("{start}{last}")), whole);
    assert_eq!(read(format!("{start}{last}").replace(",0", "")), whole);
}

#[test]
#[rustfmt::skip]
fn damage_is_an_error_with_its_line() {
    assert_changes(0, &[
        ("STO 0 4 2 2 5", "STO 0 4 2 2", "18: expected a move such as STO 0 2 1 15 3, found \"STO 0 4 2 2\""),
        ("STO 0 4 2 2 5", "STO 0 4 2 2 19", "18: \"STO 0 4 2 2 19\" is off the 19x19 board"),
        ("0 1 3 &4", "0 1 10 &4", "15: a 19x19 board has no places for 10 handicap stones"),
        ("STO 0 5 1 0 18 \n\\GE\n", "", "18: the record is cut short: it ends after 3 moves"),
        ("\\GS", "", "20: the record ends before \\GS"),
        ("\\HS", "", "1: found no \\HS"),
    ]);
    assert_changes(2, &[
        ("\n19\n", "\n99\n", "2: expected a board size from 1 to 52, found \"99\""),
        ("0\n0\n6", "\u{1B}x\u{1B}y\n0\n6", "6: expected a handicap, found \"x\\u{1b}y\""),
        ("www.example.com\n", "", "12: the header ends early"),
        ("PMADBBTTB", "PMADBBT", "15: expected a move"),
        ("PMADBBTTB", "PMADBBTTC", "15: expected a move"),
    ]);
    assert_changes(4, &[
        ("0,PLAIN_UGF_FILE", "1,X", "3: this record is scrambled"),
        ("CG,B1,2,3", "CG,B", "17: expected a move"),
        ("CG,B1", "CJ,B1", "17: \"CJ,B1,2,3\" is off the 9x9 board"),
        ("[Data]", "", "1: this UGF record has no [Data] section"),
    ]);
    assert_eq!(read(b" \n", Format::Ngf), ["1: the file is empty"]);
    let refusal = "1: a GIB, NGF or UGF file may have 16 MiB at most";
    assert_eq!(read(&vec![b'\n'; MAX_LEN + 1], Format::Gib), [refusal]);
}

fn sgf(bytes: &[u8], format: Format) -> Vec<String> {
    let records = convert(bytes, format, None);
    records.map(|it| it.unwrap().sgf().to_owned()).collect()
}

#[test]
fn files_as_people_save_them() {
    for (bytes, format, charset) in SAMPLES {
        let text = text(bytes, charset);
        let utf16 = format!("\u{FEFF}{text}");
        let mut copies = vec![
            bytes.to_vec(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            utf16.into(),
            format!("\n\n{text}\n\n\u{1A}").into(),
            text.trim_end().into(),
        ];
        copies.extend(["\r\n", "\r", "\r\r\n", " \t\n"].map(|end| text.replace('\n', end).into()));
        for copy in copies {
            assert_eq!(Format::from_start(&copy), Some(format));
            assert_eq!(sgf(&copy, format), sgf(bytes, format));
        }
    }
}

#[test]
fn joined_records_are_read_apart() {
    for (bytes, format, charset) in SAMPLES {
        let whole = sgf(bytes, format).remove(0);
        let with_bom = format!("\u{FEFF}{}", text(bytes, charset));
        let joined = [bytes, with_bom.as_bytes(), bytes].concat();
        assert_eq!(sgf(&joined, format), vec![whole; 3]);
    }
    for (bytes, format) in [(GIB, Format::Gib), (NGF, Format::Ngf), (UGF, Format::Ugf)] {
        let whole = sgf(bytes, format).remove(0);
        let joined = [bytes.trim_ascii_end(), bytes].concat();
        assert_eq!(sgf(&joined, format), vec![whole; 2]);
    }
    let got = read(&[GIB, &GIB[..40], b"\n", GIB].concat(), Format::Gib);
    assert!(got[1].starts_with("23: ") && got[0] == got[2], "{got:?}");
    let no_size = text(NGF, "UTF-8").replace("\n19\n", "\n?\n");
    let got = read(&[NGF, no_size.as_bytes(), NGF].concat(), Format::Ngf);
    assert!(got[1].starts_with("17: ") && got[0] == got[2], "{got:?}");
}

/// The SGF of each part.
fn joined(bytes: &[u8], format: Format) -> Vec<String> {
    let sgf = |part| match part {
        Part::Record(record) => record.unwrap().sgf().trim().to_owned(),
        Part::Sgf(sgf) => text(sgf.bytes(), "UTF-8").trim().to_owned(),
    };
    parts(bytes, format, None).map(sgf).collect()
}

#[test]
fn any_formats_may_be_joined() {
    let short_ugf: &[u8] = b"[Header]\nHdcp=0,6.5\n[Data]\nEE,B1,1,0\n";
    let records = SAMPLES
        .map(|(bytes, format, _)| (bytes, format))
        .into_iter();
    let records = records.chain([(short_ugf, Format::Ugf)]);
    let alone = |(bytes, format)| (bytes, joined(bytes, format).remove(0));
    let games = [
        "(;GM[1]C[\\\\HS\n\\\\[];B[aa])\n",
        "(\n;FF[4]\n(;B[aa])\n)\n",
    ];
    let games = games.map(|sgf| (sgf.as_bytes(), sgf.trim().to_owned()));
    let files: Vec<_> = records.map(alone).chain(games).collect();
    for (first, first_sgf) in &files {
        for (second, second_sgf) in &files {
            let format = Format::from_start(first);
            if format == Format::from_start(second) {
                continue;
            }
            let expected = [first_sgf, second_sgf, first_sgf].map(String::as_str);
            let all = [*first, second, first].concat();
            assert_eq!(Format::from_start(&all), format);
            let format = format.unwrap_or(Format::Gib);
            assert_eq!(joined(&all, format), expected);
            let unended = [first.trim_ascii(), second.trim_ascii(), first].concat();
            assert_eq!(joined(&unended, format), expected);
        }
    }
}

#[test]
fn moves_that_a_comment_quotes_are_no_game() {
    let ugf = "[Header]\nComment=(;GM[1])\n[Data]\nEE,B1,1,0\n";
    let quoting = format!("{ugf}[ReviewComment]\n.Comment,2\n(;_;) or\n(;B[aa])\n");
    assert_eq!(joined(quoting.as_bytes(), Format::Ugf).len(), 1);
    let got = read(format!("{ugf}\n(;B[aa])").as_bytes(), Format::Ugf);
    assert_eq!(got[1], "6: expected a record, found SGF");
}

#[test]
fn charsets() {
    let named = text(NGF, "UTF-8").replace("Ann", "安娜");
    let big5 = encoding_rs::BIG5.encode(&named).0;
    assert!(read(&big5, Format::Ngf)[0].ends_with(" 4:record-charset"));
    let in_charset = |name| {
        let mut records = convert(&big5, Format::Ngf, Charset::from_name(name));
        records.next().unwrap().unwrap()
    };
    assert!(in_charset("Big5").sgf().contains("PB[安娜]"));
    assert_eq!(in_charset("Big5").warnings(), []);
    assert_eq!(in_charset("UTF-8").warnings()[0].code(), "record-charset");

    let ruined = [&GIB[..4], b"\\[BUSERINFO=BID:\xFF\x80\\]\n", &GIB[4..]].concat();
    assert_eq!(read(&ruined, Format::Gib), read(GIB, Format::Gib));
}

#[test]
fn formats_are_told_apart() {
    let from_path = |path| Format::from_path(Path::new(path));
    assert_eq!(from_path("a/b.GIB"), Some(Format::Gib));
    assert_eq!(from_path("b.ngf"), Some(Format::Ngf));
    assert_eq!(from_path("b.ugi"), Some(Format::Ugf));
    assert_eq!(from_path("gib.sgf"), None);
    let quoting = [b"( ;C[\n", GIB, b"])"].concat();
    let numbers = b"1\n".repeat(20);
    for other in [&quoting[..], &numbers, b"", b"[Header]\nName=x\n[Data]\n"] {
        assert_eq!(Format::from_start(other), None);
    }
}

#[test]
fn deep_variations_do_not_recurse() {
    let nested = "VARIATION,\nNODE,2,1,1,1\n".repeat(20_000);
    let ugf = format!("[Header]\n[Data]\n[ReviewNode]\n{nested}");
    let got = read(ugf.as_bytes(), Format::Ugf);
    assert_eq!(got[0].matches("B[aa]").count(), 20_000);
}

proptest! {
    #![proptest_config(repeatable(600))]

    #[test]
    fn any_damage_keeps_the_invariants(
        sample: Index,
        changes in prop::collection::vec(any::<(Index, Index, u8, u8)>(), 0..6),
    ) {
        let &(bytes, format, _) = sample.get(&SAMPLES);
        let mut bytes = bytes.to_vec();
        for (at, from, len, byte) in changes {
            let (at, from) = (at.index(bytes.len()), from.index(bytes.len()));
            let piece: Vec<_> = bytes[from..].iter().take(len.into()).copied().collect();
            match byte % 4 {
                0 => bytes[at] = len,
                1 => bytes[at] = bytes[from],
                2 => drop(bytes.splice(at..at, piece)),
                _ => drop(bytes.drain(from..from + piece.len().min(20))),
            }
        }
        kifu_checks::records::check(&bytes, format);
    }
}
