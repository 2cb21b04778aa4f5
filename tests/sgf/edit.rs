//! Documents: what an edit changes, and what it leaves.

use encoding_rs::{BIG5, Encoding, GBK, ISO_2022_JP, SHIFT_JIS};
use kifu::{Charset, CharsetDetector, Document, EditErrorKind, NodeId, Options, ValueBuf};

use crate::RECOVER;

const ODD: &str = "\u{FEFF}( ;GM[1]  SZ[9]\r\nPB[Ann]\tPW [Bo]C[a\\\r\nb \\x]\r\n;B[cg]\r\n(;W[gc]AB[aa] [bb]N[x]AB[cc])  (;W[])\r\n)\r\n";

fn open(sgf: impl AsRef<[u8]>) -> Document {
    RECOVER.edit(sgf).unwrap()
}

fn ids(document: &Document) -> Vec<NodeId> {
    document.nodes().map(|node| node.id()).collect()
}

fn saved(document: &Document) -> String {
    String::from_utf8(document.save().unwrap()).unwrap()
}

/// The bytes after one property of the root is set.
fn with(sgf: impl AsRef<[u8]>, name: &str, text: &str) -> Vec<u8> {
    let mut document = open(sgf);
    document.set(document.root(), name, text).unwrap();
    document.save().unwrap()
}

fn root_text(sgf: &[u8], name: &str) -> String {
    let document = open(sgf);
    let value = document.nodes().next().unwrap().get(name);
    value.unwrap().text().into()
}

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into()
}

#[test]
fn an_edit_changes_only_its_own_bytes() {
    type Edit = fn(&mut Document, &[NodeId]);
    let cases: [(Edit, &str, &str); 15] = [
        (|_, _| {}, "", ""),
        (
            |d, n| d.set(n[0], "PW", "A]n\\").unwrap(),
            "[Bo]",
            r"[A\]n\\]",
        ),
        (|d, n| d.set(n[0], "C", "ab x").unwrap(), "", ""),
        (
            |d, n| d.set(n[1], "C", "a\nb").unwrap(),
            "[cg]",
            "[cg]C[a\r\nb]",
        ),
        (
            |d, n| d.set(n[1], "C", "(;GM[1").unwrap(),
            "[cg]",
            r"[cg]C[(;GM\[1]",
        ),
        (|d, n| assert!(d.remove(n[0], "PW").unwrap()), "PW [Bo]", ""),
        (|d, n| assert!(!d.remove(n[0], "EV").unwrap()), "", ""),
        (|d, n| d.add(n[2], "AB", "dd").unwrap(), "[cc]", "[cc][dd]"),
        (
            |d, n| d.set_all(n[2], "AB", ["aa", "ee", "cc"]).unwrap(),
            "[bb]",
            "[ee]",
        ),
        (
            |d, n| d.set(n[2], "AB", "aa").unwrap(),
            " [bb]N[x]AB[cc]",
            "N[x]",
        ),
        (|d, n| d.remove_node(n[3]).unwrap(), "  (;W[])", ""),
        (|d, n| _ = d.add_child(n[1]), "(;W[])", "(;W[])\r\n(;)"),
        (|d, n| _ = d.add_child(n[3]), "(;W[])", "(;W[];)"),
        (
            |d, n| d.move_under(n[3], n[2]).unwrap(),
            ")  (;W[])",
            "  (;W[]))",
        ),
        (|d, n| d.move_before(n[2], n[3]).unwrap(), "", ""),
    ];
    for (edit, old, new) in cases {
        let mut document = open(ODD);
        let nodes = ids(&document);
        edit(&mut document, &nodes);
        assert_eq!(saved(&document), ODD.replacen(old, new, 1));
    }
}

#[test]
fn parentheses_come_and_go_with_a_variation() {
    for (sgf, branched) in [
        ("(;B[aa];W[bb];B[cc])", "(;B[aa](;W[bb];B[cc])(;))"),
        ("(;B[aa]\n;W[bb]\n)", "(;B[aa]\n(;W[bb])\n(;)\n)"),
        (
            "(;B[aa]\n(;W[bb]\n(;B[cc])))",
            "(;B[aa]\n(;W[bb]\n(;B[cc]))\n(;))",
        ),
        ("(;B[aa]\r(;W[bb]))", "(;B[aa]\r(;W[bb])\r(;))"),
    ] {
        let mut document = open(sgf);
        let variation = document.add_child(document.root()).unwrap();
        assert_eq!(saved(&document), branched);
        document.remove_node(variation).unwrap();
        assert_eq!(saved(&document), sgf);
    }
}

#[test]
fn a_new_move_starts_a_line_if_the_last_does() {
    for (sgf, longer) in [
        ("(;GM[1]\r\n;B[aa]\r\n)", "(;GM[1]\r\n;B[aa]\r\n;\r\n)"),
        ("(;GM[1]\n;B[aa];W[bb])", "(;GM[1]\n;B[aa];W[bb];)"),
    ] {
        let mut document = open(sgf);
        document.add_child(ids(&document).pop().unwrap()).unwrap();
        assert_eq!(saved(&document), longer);
    }
}

#[test]
fn a_damaged_game_gets_the_smallest_repair() {
    for (damaged, repaired) in [
        (";GM[1] ;B[pd])", "(;GM[1] ;B[pd])"),
        ("(;B[pd] (;W[dd]\r\n", "(;B[pd] (;W[dd]))\r\n"),
        ("(;B[pd] C[a good mo", "(;B[pd] C[a good mo])"),
        (
            "(;B[pd] ( ) (;W[dp])(;W[dd]))",
            "(;B[pd]   (;W[dp])(;W[dd]))",
        ),
        ("( PB [Ann];B[pd])", "( ;PB [Ann];B[pd])"),
        ("(;B[pd](;W[dp]) ;W[dd] )", "(;B[pd](;W[dp]) (;W[dd]) )"),
        ("(;B[pd]C\n;W[dp])", "(;B[pd]\n;W[dp])"),
        (
            "(;C[Ann [5k]: \\hi :)];B[pd])",
            "(;C[Ann [5k\\]: \\hi :)];B[pd])",
        ),
        ("(;GM[1]\\r\\nSZ\\t[19])", "(;GM[1]\r\nSZ\t[19])"),
        ("(;B[pd]( <a b> ;W[dp]))", "(;B[pd](  ;W[dp]))"),
        (
            "Hi: (;PlayerBlack[A];b[dd]C[x]C[y]) bye",
            "Hi: (;PlayerBlack[A];b[dd]C[x]C[y]) bye",
        ),
    ] {
        assert_eq!(saved(&open(damaged)), repaired);
        assert!(Document::parse(damaged).is_err());
    }
    // With the space, the name would be taken for text that goes on after a stray `]`.
    assert_eq!(
        with("(;C[x] Name [y] Black[z])", "C", "a["),
        b"(;C[a[]Name[y] Black[z])"
    );
    let old_style = with("(;PlayerBlack[A];b[dd])", "PB", "Bo");
    assert_eq!(old_style, b"(;PlayerBlack[Bo];b[dd])");
}

#[test]
fn a_wrong_edit_is_an_error_and_changes_nothing() {
    use EditErrorKind::{Charset, Cycle, InvalidName, NoSuchNode, Root};
    let mut document = open("(;PB[김];B[aa];W[bb];B[cc];W[dd])");
    let [root, first, second, stale, below_stale] = ids(&document)[..] else {
        panic!()
    };
    document.remove_node(stale).unwrap();
    let mut clone = document.clone();
    let (reused, of_clone) = (
        document.add_child(second).unwrap(),
        clone.add_child(second).unwrap(),
    );
    let (before, foreign) = (saved(&document), open("(;B[aa])").root());
    for (result, kind) in [
        (document.set(stale, "C", "x"), NoSuchNode),
        (document.remove_node(below_stale), NoSuchNode),
        (document.move_under(first, of_clone), NoSuchNode),
        (document.add_child(foreign).map(drop), NoSuchNode),
        (document.remove_node(root), Root),
        (document.move_under(root, first), Root),
        (document.move_before(first, root), Root),
        (document.move_under(first, first), Cycle),
        (document.move_under(first, reused), Cycle),
        (document.move_before(first, second), Cycle),
        (document.set(root, "", "x"), InvalidName),
        (document.set(root, "pb", "x"), InvalidName),
        (document.add(root, "C[", "é"), InvalidName),
        (document.set(root, "CA", "Latin-1"), Charset),
        (document.set(root, "CA", "UTF-16"), Charset),
    ] {
        assert_eq!(result.unwrap_err().kind(), kind);
    }
    assert_eq!(saved(&document), before);
    assert!(clone.node(first).is_ok());
}

#[test]
fn a_game_that_recovery_would_cut_is_not_saved() {
    let mut book = open("(;C[A book]\n(;GN[one]AB[aa])(;GN[two]AB[bb]))");
    book.set(book.root(), "PB", "Ann").unwrap();
    let error = book.save().unwrap_err();
    assert_eq!(error.kind(), EditErrorKind::NotOneGame);
    assert!(
        error.to_string().contains("line 2: found `(;GN[one]"),
        "{error}"
    );
    book.remove(book.root(), "PB").unwrap();
    assert!(book.save().is_ok());

    // One that it would have cut anyway is no worse for an edit.
    let mut cut = Document::parse("(;PB[a](;PB[b]))").unwrap();
    cut.set(cut.root(), "PB", "é").unwrap();
    assert_eq!(saved(&cut), "(;CA[UTF-8]PB[é](;PB[b]))");
}

#[test]
fn new_text_is_in_the_charset_of_the_game() {
    for (encoding, old, new) in [
        (SHIFT_JIS, "佐藤", "十ゾ]表"),
        (SHIFT_JIS, "佐藤十", "評"),
        (SHIFT_JIS, "x", "十"),
        (GBK, "王", "王誠"),
        (BIG5, "x", "許功蓋"),
        (ISO_2022_JP, "佐藤", "十俊"),
        (ISO_2022_JP, "x", "十俊"),
    ] {
        let game = |white: &str| format!("(;CA[{}]PB[{old}]PW[{white}];B[pd])", encoding.name());
        let saved = with(encoded(encoding, &game("y")), "PW", new);
        assert_eq!(saved, encoded(encoding, &game(&new.replace(']', "\\]"))));
        assert_eq!(root_text(&saved, "PW"), new);
    }
    let escapes_bytes = with(b"(;CA[SJIS]PB[\x8F\\\\]PW[x])", "PW", "評");
    assert_eq!(escapes_bytes, b"(;CA[SJIS]PB[\x8F\\\\]PW[\x95\\]])");
}

#[test]
fn a_game_becomes_utf8_if_its_charset_lacks_the_text() {
    let japanese = encoded(SHIFT_JIS, "(;CA[SJIS]C[十 \\x\r\n]PW[x])");
    for text in ["김", "¥"] {
        let expected = format!("(;CA[UTF-8]C[十 \\x\r\n]PW[{text}])");
        assert_eq!(with(&japanese, "PW", text), expected.as_bytes());
    }
    for (old, text, new) in [
        ("(;PW[x])", "é", "(;CA[UTF-8]PW[é])"),
        ("(;PW[x]CA[klingon])", "é", "(;PW[é]CA[UTF-8])"),
        ("(;CA[US-ASCII]PW[x])", "é", "(;CA[UTF-8]PW[é])"),
        ("(;CA[ISO-8859-1]PW[x])", "€", "(;CA[UTF-8]PW[€])"),
        ("(;PB[王]PW[x])", "김", "(;PB[王]PW[김])"),
    ] {
        assert_eq!(with(old, "PW", text), new.as_bytes());
    }
}

#[test]
fn text_is_in_the_charset_that_ca_names_as_other_programs_know_it() {
    for (narrow, wide, text) in [
        ("GB2312", "GBK", "李喆"),
        ("GB2312", "cp936", "·"),
        ("GBK", "GB18030", "ǹ"),
        ("Shift_JIS", "Windows-31J", "髙①～"),
        ("Big5", "cp950", "碁"),
        ("Big5", "UTF-8", "喆"),
        ("EUC-KR", "cp949", "똠"),
        ("EUC-JP", "UTF-8", "①"),
        ("ISO-2022-JP", "UTF-8", "髙"),
        ("ASCII", "Latin-1", "é"),
        ("ISO-8859-9", "windows-1254", "€"),
        ("TIS-620", "windows-874", "…"),
    ] {
        let game = |label| format!("(;CA[{label}]PB[x])");
        let utf8 = format!("(;CA[UTF-8]PB[{text}])");
        assert_eq!(with(game(narrow), "PB", text), utf8.as_bytes(), "{narrow}");
        let kept = with(game(wide), "PB", text);
        assert_eq!(
            [root_text(&kept, "CA"), root_text(&kept, "PB")],
            [wide, text]
        );
        for sgf in [utf8.as_bytes(), &kept] {
            let mut document = open(sgf);
            let error = document.set(document.root(), "CA", narrow).unwrap_err();
            assert_eq!(error.kind(), EditErrorKind::Charset, "{narrow}");
        }
    }
    // The name that would be declared does not cover the old text.
    let told = Options::new().charset(Charset::from_name("sjis").unwrap());
    let mut document = told.edit(encoded(SHIFT_JIS, "(;CA[GBK]PB[髙])")).unwrap();
    document.set(document.root(), "PW", "林").unwrap();
    assert_eq!(saved(&document), "(;CA[UTF-8]PB[髙]PW[林])");
    let mended = with("(;CA[GB2312]PB[王])", "PW", "林");
    assert_eq!(mended, "(;CA[UTF-8]PB[王]PW[林])".as_bytes());
}

#[test]
fn an_unsure_charset_is_never_declared_converted_or_added_to() {
    let unknown = encoded(GBK, "(;CA[klingon]PB[黑先，白棋不好，这里应该打劫])");
    for sgf in [
        &b"(;PB[Jos\xE9])"[..],
        &encoded(GBK, "(;PB[打劫])"),
        &unknown,
    ] {
        let mut document = open(sgf);
        let (root, own) = (document.root(), document.charset().name());
        for (name, text) in [("PW", "é"), ("PW", "김"), ("CA", "UTF-8"), ("CA", own)] {
            let error = document.set(root, name, text).unwrap_err();
            assert_eq!(error.kind(), EditErrorKind::UnsureCharset);
            assert!(error.to_string().contains("name the charset"));
            assert_eq!(document.save().unwrap(), sgf);
        }
        document.set(root, "PW", "x").unwrap();
        let expected = [&sgf[..sgf.len() - 1], b"PW[x])"].concat();
        assert_eq!(document.save().unwrap(), expected);

        document.remove(root, "PB").unwrap();
        document.set(root, "PW", "é").unwrap();
        assert_eq!(saved(&document), "(;CA[UTF-8]PW[é])");
    }
}

#[test]
fn text_whose_other_reading_has_more_values_is_not_converted() {
    let comment = "C[這一手是本局的關鍵，黑棋中盤勝，白棋沒有機會]";
    for (junk, is_converted) in [("", true), ("junk", false)] {
        let sgf = format!("(;{comment}GN[成功] {junk} ;B[ac])");
        let mut document = open(encoded(encoding_rs::BIG5, &sgf));
        assert_eq!(
            document.set(document.root(), "PW", "김").is_ok(),
            is_converted
        );
    }
}

#[test]
fn long_lists_grow_side_by_side_in_linear_time() {
    let mut document = open("(;CA[Latin-1]LB[aa:0] TR[aa] C[x];B[aa])");
    let [root, next] = ids(&document)[..] else {
        panic!("two nodes");
    };
    let (mut labels, mut marks) = (String::new(), String::new());
    for number in 0..200_000 {
        // The last but one converts the game.
        let label = format!("bb:{}{number}", if number == 199_998 { '김' } else { 'é' });
        document.add(root, "LB", &*label).unwrap();
        document.add(root, "TR", "cc").unwrap();
        document.add(next, "TR", "cc").unwrap();
        labels += &format!("[{label}]");
        marks += "[cc]";
        if number == 100 {
            document.set(root, "C", "y").unwrap();
        }
    }
    let expected = format!("(;CA[UTF-8]LB[aa:0]{labels} TR[aa]{marks} C[y];B[aa]TR{marks})");
    assert!(saved(&document) == expected && document == open(expected));
}

#[test]
fn bytes_that_are_no_character_outlast_a_conversion() {
    let saved = with(
        b"(;CA[GBK]C[\xBA\xDA\xCF\xC8\xBB\xEE]PB[\xCD\xF5\xB0]PW[x])",
        "PW",
        "김",
    );
    let name = ["PB[王".as_bytes(), b"\xB0]"].concat();
    assert!(saved.windows(name.len()).any(|part| part == name));
    let texts = ["C", "PB", "PW"].map(|name| root_text(&saved, name));
    assert_eq!(texts, ["黑先活", "王\u{FFFD}", "김"]);
}

#[test]
fn a_guess_that_an_edit_would_change_is_declared() {
    let comment = "黑先，白棋不好，这里应该打劫";
    let guessed = encoded(GBK, &format!("(;C[{comment}]PB[谢伟])"));
    let longer = encoded(GBK, &format!("(;C[{comment}]PB[谢伟]PW[古力])"));
    assert_eq!(with(&guessed, "PW", "古力"), longer);
    // What is left is also valid UTF-8.
    assert_eq!(
        with(&guessed, "C", "x"),
        encoded(GBK, "(;CA[GBK]C[x]PB[谢伟])")
    );
    // And here it would be so whatever `CA` said.
    let by_chance = with("(;CA[Latin-1]PB[x])", "PB", "JosÃ©");
    assert_eq!(by_chance, "(;CA[UTF-8]PB[JosÃ©])".as_bytes());
}

#[test]
fn a_charset_from_outside_is_declared_only_for_new_text() {
    let told = Options::new().charset(Charset::from_name("KOI8-R").unwrap());
    let mut document = told.edit(b"(;PB[\xE9])").unwrap();
    document.set(document.root(), "PW", "x").unwrap();
    assert_eq!(document.save().unwrap(), b"(;PB[\xE9]PW[x])");
    document.set(document.root(), "PW", "И").unwrap();
    assert_eq!(document.save().unwrap(), b"(;CA[KOI8-R]PB[\xE9]PW[\xE9])");

    let problems = encoded(GBK, "(;C[黑先，白棋不好])(;C[谢])");
    let mut detector = CharsetDetector::new();
    let games = kifu::games(&problems).map(|game| detector.review(game.unwrap()));
    let mut second = games.collect::<Vec<_>>()[1].edit().unwrap();
    second.set(second.root(), "N", "x").unwrap();
    assert_eq!(second.save().unwrap(), encoded(GBK, "(;C[谢]N[x])"));
    assert_eq!(second.to_game().as_game().charset(), second.charset());
}

#[test]
fn setting_the_charset_converts_the_game() {
    let japanese = encoded(SHIFT_JIS, "(;CA[SJIS]PB[十] ;C[評])");
    let utf8 = "(;CA[utf-8]PB[十] ;C[評])";
    assert_eq!(with(&japanese, "CA", "utf-8"), utf8.as_bytes());
    assert_eq!(with(format!("\u{FEFF}{utf8}"), "CA", "SJIS"), japanese);
}

#[test]
fn a_moved_label_keeps_the_bytes_of_its_text() {
    let mut document = open(b"(;LB[aa:\\x\xE9]AP[a\\:b:c])");
    let root = document.root();
    let label = document.node(root).unwrap().get("LB").unwrap();
    let moved = ValueBuf::from_halves("bb", label.compose().unwrap().1);
    document.set(root, "LB", moved).unwrap();
    document
        .set(root, "AP", ValueBuf::from_halves("a", "b:c"))
        .unwrap();
    assert_eq!(document.save().unwrap(), b"(;LB[bb:\\x\xE9]AP[a:b\\:c])");
}

#[test]
fn documents_are_equal_by_shape_and_meaning() {
    assert_eq!(open("(;C[a:b] (;B[aa]))"), open(r"(;Comment[a\:b];B[aa])"));
    assert_ne!(open(r"(;AP[a\:b:c])"), open(r"(;AP[a:b\:c])"));
    assert_ne!(open("(;(;)(;))"), open("(;;;)"));
    assert_eq!(saved(&Document::new()), "(;)");
}

#[test]
fn a_million_nodes_deep_or_wide_are_fine() {
    fn owned<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    for is_deep in [true, false] {
        let mut document = owned(Document::new());
        let (root, mut last) = (document.root(), document.root());
        for _ in 0..1_000_000 {
            let node = document.add_child(root).unwrap();
            document
                .move_under(node, if is_deep { last } else { root })
                .unwrap();
            last = node;
        }
        document.set(last, "C", "end").unwrap();
        let again = Document::parse(document.clone().save().unwrap()).unwrap();
        assert!(again == document && format!("{again:?}").contains("C[end]"));
        let first = document.nodes().nth(1).unwrap().id();
        assert_eq!(document.move_under(first, last).is_err(), is_deep);
        document.remove_node(first).unwrap();
        assert_eq!(document.node(last).is_err(), is_deep);
    }
}

#[test]
fn a_document_does_not_grow_with_the_number_of_edits() {
    let mut document = open(ODD);
    let memory = allocation_counter::measure(|| {
        for number in 0..20_000 {
            let node = document.add_child(document.root()).unwrap();
            document
                .set(document.root(), "PB", number.to_string())
                .unwrap();
            document.remove_node(node).unwrap();
        }
    });
    assert!(memory.bytes_max < 4096, "{memory:?}");
    assert_eq!(saved(&document), ODD.replace("Ann", "19999"));
}

#[cfg(feature = "serde")]
#[test]
fn a_document_goes_through_serde_as_its_own_bytes() {
    for sgf in [
        ODD.as_bytes(),
        b"(;PlayerBlack[Jos\xE9])",
        b"(;PB[a](;PB[b]))",
    ] {
        let document = Document::parse(sgf).unwrap_or_else(|_| open(sgf));
        let json = serde_json::to_string(&document).unwrap();
        assert_eq!(json.starts_with('"'), str::from_utf8(sgf).is_ok());
        let again: Document = serde_json::from_str(&json).unwrap();
        assert_eq!(again.save().unwrap(), sgf);
    }
    let told = Options::new().charset(Charset::from_name("KOI8-R").unwrap());
    let json = serde_json::to_value(told.edit(b"(;PB[\xE9])").unwrap()).unwrap();
    let again: Document = serde_json::from_value(json).unwrap();
    assert_eq!(root_text(&again.save().unwrap(), "PB"), "И");
    assert!(serde_json::from_str::<Document>(r#""(;)(;)""#).is_err());
    assert_eq!(
        serde_json::to_string(&kifu::Color::White).unwrap(),
        r#""W""#
    );
}
