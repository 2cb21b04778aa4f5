//! A file of many games that is changed and saved.

use std::fs;

use kifu::{Charset, Document, Options};
use kifu_db::Entry;
use kifu_db::edit::Collection;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::folder;

/// 黑先，白棋不好, which is enough to tell the charset by.
const GBK: &[u8] = b"(;C[\xBA\xDA\xCF\xC8\xA3\xAC\xB0\xD7\xC6\xE5\xB2\xBB\xBA\xC3])";
const BOM: &[u8] = "\u{feff}".as_bytes();

fn new(sgf: impl AsRef<[u8]>) -> Document {
    Options::new().recover(true).edit(sgf).unwrap()
}

fn rename(games: &mut Collection, index: usize, name: &str) {
    let game = games.edit(index).unwrap();
    game.set(game.root(), "GN", name).unwrap();
}

/// The file after the change, or else the code of the error, which must have left it as it was.
fn saved(before: impl AsRef<[u8]>, change: impl FnOnce(&mut Collection)) -> Vec<u8> {
    let folder = folder([("a.sgf", &before)]);
    let path = folder.path().join("a.sgf");
    let mut games = Collection::open(&path).unwrap();
    change(&mut games);
    let (result, after) = (games.save(&path), fs::read(&path).unwrap());
    assert!(result.is_ok() || after == before.as_ref());
    result.map_or_else(|error| error.code().into(), |()| after)
}

type Change = fn(&mut Collection);

#[test]
#[rustfmt::skip]
fn every_other_byte_stays() {
    let cases: [(&str, Change, &str); 23] = [
        ("\u{feff}a\r\n(;GN [1]) b (;GN[2])\x1a", |it| rename(it, 0, "x"), "\u{feff}a\r\n(;GN [x]) b (;GN[2])\x1a"),
        ("one\n(;GN[1])\ntwo\n(;GN[2])\n", |it| it.remove(0), "one\ntwo\n(;GN[2])\n"),
        ("\u{feff}(;GN[1])\n\u{feff}(;GN[2])\n", |it| it.retain(|_| false), "\u{feff}"),
        ("(;GN[1]) (;GN[2])\n", |it| it.remove(1), "(;GN[1]) \n"),
        ("(;GN[1])\r\n-- \r\nAnn", |it| it.push(new("\u{feff}note (;GN[x])\n")), "(;GN[1])\r\n(;GN[x])\r\n-- \r\nAnn"),
        ("(;GN[1])", |it| it.push(new("(;GN[x])")), "(;GN[1])\n(;GN[x])"),
        ("", |it| it.push(new("(;GN[x])")), "(;GN[x])\n"),
        ("\u{feff}(;GN[1])\r", |it| it.insert(0, new("(;GN[x])")), "\u{feff}(;GN[x])\r(;GN[1])\r"),
        ("(;GN[1]) good\ntwo\n(;GN[2])", |it| it.insert(1, new("(;)")), "(;GN[1]) good\n(;)\ntwo\n(;GN[2])"),
        ("a (;GN[22]) b (;GN[1]) c", |it| it.sort_by_key(|game| game.bytes().len()), "a (;GN[1]) b (;GN[22]) c"),
        ("(;GN[1])\n(;GN[2])\nthree\n(;GN[3])\n", |it| it.move_to(0, 2), "(;GN[2])\nthree\n(;GN[3])\n(;GN[1])\n"),
        // A damaged game stays so, unless it could run into a new neighbour.
        ("(;GM[1];B[aa]\n(;GM[1])", |it| { it.edit(0).unwrap(); rename(it, 1, "x") }, "(;GM[1];B[aa]\n(;GM[1]GN[x])"),
        ("(;GM[1];B[aa]\n", |it| it.push(new("(;W[bb])")), "(;GM[1];B[aa])\n(;W[bb])\n"),
        ("(;GM[1])\n(;GM[1]C[cut\n", |it| it.move_to(1, 0), "(;GM[1]C[cut])\n(;GM[1])\n"),
        (";B[aa])\n", |it| it.insert(0, new("(;)")), "(;)\n(;B[aa])\n"),
        ("(;SZ[9];B[aa]\n(;SZ[9];W[bb])", |it| { let game = it.edit(1).unwrap(); game.remove(game.root(), "SZ").unwrap(); }, "(;SZ[9];B[aa])\n(;;W[bb])"),
        // A stray `)` may have ended a game early, which must then stay beside the rest.
        ("(;GM[1]);B[aa])\n(;GM[1])", |it| it.push(new("(;)")), "(;GM[1]);B[aa])\n(;GM[1])\n(;)"),
        ("(;GM[1]);B[aa]\n;W[bb])", |it| it.push(new("(;)")), "not-replaced"),
        ("(;GM[1])(;GM[1])C[x])", |it| it.move_to(1, 0), "not-replaced"),
        ("(;SZ[9]PW[Ann] a [5k] :) (really) )", |it| it.remove(0), "not-replaced"),
        // What a repair would drop, a tree that may have been cut in two, and text that would become a game.
        ("(;GM[1]RE[B+1", |it| it.push(new("(;)")), "not-replaced"),
        ("(;GM[1];B[aa](;GM[1];W[bb]))", |it| it.remove(0), "not-replaced"),
        ("(;GM[1]);B[aa])\n(;GM[1])", |it| it.remove(0), "not-one-game"),
    ];
    for (before, change, after) in cases {
        assert_eq!(String::from_utf8(saved(before, change)).unwrap(), after, "{before}");
    }
}

#[test]
fn each_game_is_still_read_in_its_charset() {
    let converted = "(;CA[UTF-8]C[黑先，白棋不好])".as_bytes();
    let file = [BOM, b"(;)\n"].concat();
    assert_eq!(
        saved(&file, |it| it.push(new(GBK))),
        [&file, GBK, b"\n"].concat()
    );
    assert_eq!(
        saved(&file, |it| it.replace(0, new(GBK))),
        [BOM, converted, b"\n"].concat()
    );
    let guess = new(b"(;C[\xB4\xF2\xBD\xD9])");
    assert_eq!(saved(&file, |it| it.insert(0, guess)), b"unsure-charset");
    assert_eq!(saved([&file, GBK].concat(), |it| it.remove(0)), GBK);
    // Without its BOM, this would be 谢伟.
    assert_eq!(
        saved("\u{feff}(;CA[GBK]C[лΰ])\n(;)\n", |it| it.move_to(0, 1)),
        "\u{feff}(;)\n(;CA[UTF-8]C[лΰ])\n".as_bytes()
    );
}

#[test]
fn a_charset_that_was_told_holds_for_new_games() {
    let folder = folder([("a.sgf", b"(;C[\xE9])\n")]);
    let options = Options::new().charset(Charset::from_name("koi8-r").unwrap());
    let mut games = Collection::read(&Entry::file(folder.path().join("a.sgf")), options).unwrap();
    games.push(new("(;C[Иван])"));
    games.push(new("(;C[李世石])"));
    let start = b"(;C[\xE9])\n(;CA[KOI8-R]C[\xE9\xD7\xC1\xCE])\n";
    let end = "(;C[李世石])\n".as_bytes();
    assert_eq!(games.to_bytes().unwrap(), [start, end].concat());
}

#[test]
fn utf16_stays_utf16() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(to_bytes));
        let after = saved(wide("\u{feff}(;GN[𠮷])\r\n棋\r\n(;GN[2])\r\n"), |games| {
            rename(games, 1, "李");
            games.move_to(0, 1);
            games.push(new(GBK));
        });
        let expected = "\u{feff}棋\r\n(;GN[李])\r\n(;GN[𠮷])\r\n(;CA[UTF-8]C[黑先，白棋不好])\r\n";
        assert_eq!(after, wide(expected));
    }
}

#[test]
fn a_file_that_has_changed_since_is_not_replaced() {
    let folder = folder([("a.sgf", "(;GN[1])")]);
    let path = folder.path().join("a.sgf");
    let mut games = Collection::open(&path).unwrap();
    for name in ["2", "1"] {
        rename(&mut games, 0, name);
        games.save(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), format!("(;GN[{name}])"));
    }
    let modified = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, "(;GN[9])").unwrap();
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(modified).unwrap();
    let error = games.save(folder.path().join("./a.sgf")).unwrap_err();
    assert!(error.to_string().starts_with("it has changed"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), b"(;GN[9])");

    let copy = folder.path().join("b.sgf.gz");
    games.save(&copy).unwrap();
    let bytes = Collection::open(&copy).unwrap().to_bytes().unwrap();
    assert_eq!(bytes, b"(;GN[1])");
    assert!(Collection::open(&folder).is_err());
}

#[test]
fn a_record_that_is_not_sgf_is_not_replaced() {
    let record = &kifu_checks::seeds("gib")[0];
    let folder = folder([("a.gib", record)]);
    let path = folder.path().join("a.gib");
    let mut games = Collection::open(&path).unwrap();
    games.push(new("(;)"));
    assert_eq!(games.save(&path).unwrap_err().code(), "not-replaced");
    assert_eq!(fs::read(&path).unwrap(), *record);
    assert_eq!(kifu::games(&games.to_bytes().unwrap()).count(), 2);
}

#[test]
fn the_seeds_of_the_fuzz_target_pass() {
    for seed in kifu_checks::seeds("rewrite") {
        kifu_checks::collection::check(&seed);
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_file_reads_back_and_loses_nothing(choices in prop::collection::vec(any::<u8>(), 0..120)) {
        kifu_checks::collection::check(&choices);
    }

    /// Removing and inserting the games of lines is removing and inserting those lines.
    #[test]
    fn whole_games_are_never_refused(
        lines in prop::collection::vec(0..4usize, 1..8),
        changes in prop::collection::vec((0..3, any::<prop::sample::Index>(), any::<prop::sample::Index>()), 0..8),
    ) {
        let kinds = [GBK, b"(;)", b"(;GM[1]\r\n(;B[aa]) (;W[bb]))", "(;PlayerBlack[李世石])".as_bytes()];
        let mut lines = Vec::from_iter(lines.into_iter().map(|kind| kinds[kind]));
        let file = |lines: &[&[u8]]| [&[&b"From: Ann"[..]], lines, &[b"Bye"]].concat().join(&b"\r\n"[..]);
        let after = saved(file(&lines), |games| {
            for (kind, from, to) in changes {
                let (from, to) = (from.index(lines.len().max(1)), to.index(lines.len().max(1)));
                if kind == 0 || lines.is_empty() {
                    games.insert(to, new(kinds[from % 4]));
                    lines.insert(to, kinds[from % 4]);
                } else if kind == 1 {
                    games.remove(from);
                    lines.remove(from);
                } else {
                    games.move_to(from, to);
                    let line = lines.remove(from);
                    lines.insert(to, line);
                }
            }
        });
        prop_assert_eq!(after, file(&lines));
    }
}
