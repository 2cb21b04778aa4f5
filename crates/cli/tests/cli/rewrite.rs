//! No command that writes over a file loses what it was not asked to.

use std::fs;
use std::io::Write;

use kifu_checks::rewrite::Sample;

use crate::sandbox::{Sandbox, game};

const ONTO_ITSELF: [&str; 5] = [
    "fmt a.sgf -o a.sgf",
    "filter a.sgf -o a.sgf",
    "dedupe a.sgf -o a.sgf",
    "edit a.sgf --set EV=x -o a.sgf",
    "edit a.sgf --set EV=x --in-place",
];

/// Runs a command that must leave a.sgf as it was, and say these words.
#[track_caller]
fn refused(file: impl AsRef<[u8]>, command: &str, words: &str) {
    let sandbox = Sandbox::new().with("a.sgf", &file);
    let run = sandbox.run(command);
    let is_said = run.stderr.contains("a.sgf was left as it was") && run.stderr.contains(words);
    assert!(run.status == 1 && is_said, "{command}: {run:?}");
    assert!(fs::read(sandbox.path("a.sgf")).unwrap() == file.as_ref());
    assert_eq!(sandbox.files(), ["a.sgf"]);
}

/// What a.sgf is after a command that must succeed.
#[track_caller]
fn rewritten(file: impl AsRef<[u8]>, command: &str) -> Vec<u8> {
    let sandbox = Sandbox::new().with("a.sgf", file);
    let run = sandbox.run(command);
    assert_eq!(run.status, 0, "{command}: {run:?}");
    fs::read(sandbox.path("a.sgf")).unwrap()
}

#[test]
fn any_mix_of_trees_damage_and_charsets_is_unchanged_or_whole() {
    let others = [
        "fmt --fix a.sgf -o a.sgf",
        "dedupe --near a.sgf -o a.sgf",
        "edit a.sgf --in-place",
        "edit a.sgf --turn 90 --limit 1 --in-place",
        "edit a.sgf a.sgf --set EV=大会 -o a.sgf",
    ];
    let (mut random, mut changed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..40 {
        let choices: Vec<_> = (0..random.usize(1..60)).map(|_| random.u8(..)).collect();
        let sample = Sample::new(&choices);
        for command in ONTO_ITSELF.iter().chain(&others) {
            let sandbox = Sandbox::new().with("a.sgf", &sample.bytes);
            assert!(sandbox.run(command).status < 2, "{command}: {sample:?}");
            let after = fs::read(sandbox.path("a.sgf")).unwrap();
            sample.check(command, &after);
            changed += usize::from(after != sample.bytes);
        }
    }
    assert!(changed > 80, "only {changed} files were rewritten at all");
}

#[test]
fn a_tree_that_may_have_been_cut_is_written_only_when_read_strictly() {
    let tree = "(;GM[1]SZ[9];B[aa](;GM[1]FF[4];W[cc])(;W[dd]))";
    for command in ONTO_ITSELF {
        refused(tree, command, "may be one tree; use --strict");
    }
    for selection in ["--limit 1", "--size 9", "--dry-run"] {
        let command = format!("edit a.sgf --turn 90 --in-place {selection}");
        refused(format!("{tree}{}", game(0)), &command, "one tree");
    }
    refused(tree, "filter a.sgf --limit 1 -o a.sgf", "one tree");
    assert_eq!(
        rewritten(tree, "edit a.sgf --turn 90 --strict --in-place"),
        b"(;GM[1]SZ[9];B[ia](;GM[1]FF[4];W[gc])(;W[fd]))"
    );
    let book = "(;SZ[9]GN[Book](;GN[one]AB[aa])(;GN[two]AB[bb])";
    refused(book, "edit a.sgf --turn 90 --in-place", "its last `)`");
}

#[test]
fn a_doubt_is_found_by_any_number_of_threads() {
    let games: String = (0..40_000).map(game).collect();
    let file = format!("(;GM[1];B[aa]{games}){games}");
    let sandbox = Sandbox::new().with("a.sgf", file);
    let (one, many) = (
        sandbox.run("stats a.sgf -j 1"),
        sandbox.run("stats a.sgf -j 4"),
    );
    assert!(
        one.stderr.contains("a.sgf:40001:1: this `)` is left over"),
        "{one:?}"
    );
    assert_eq!(one.stderr, many.stderr);
}

#[test]
fn skipped_text_is_not_dropped_but_stray_punctuation_is() {
    for command in ONTO_ITSELF {
        refused(
            "(;GM[1];B[aa] <good> ;W[bb])",
            command,
            "1:15 would be dropped",
        );
        refused("(;GM[1]RE[B+1", command, "1:8 would be dropped");
        let kept = rewritten("(;GM[1];B[aa]]MY_W[x];W[bb]C[cut sho\n", command);
        let kept = String::from_utf8(kept).unwrap();
        assert!(kept.ends_with(";B[aa]MY_W[x];W[bb]C[cut sho])\n"), "{kept}");
    }
    let mail = format!("From: Ann\n{}", game(0));
    for command in &ONTO_ITSELF[..3] {
        refused(&mail, command, "1:1 would be dropped");
    }
    assert!(rewritten(&mail, ONTO_ITSELF[3]).starts_with(b"From: Ann\n(;"));
}

#[test]
fn text_is_converted_only_for_certain() {
    let (guessed, damaged) = (
        b"(;GM[1]C[\xB4\xF2\xBD\xD9])",
        b"(;CA[UTF-8]C[\xE7\x8E\x8B\xE5\xB0])",
    );
    refused(
        guessed,
        "fmt a.sgf -o a.sgf",
        "is a guess; name it with --charset",
    );
    refused(damaged, "fmt a.sgf -o a.sgf", "cannot be decoded");
    let named = rewritten(guessed, "fmt a.sgf --charset gbk -o a.sgf");
    assert_eq!(named, "(;GM[1]C[打劫]CA[UTF-8])\n".as_bytes());

    let unclosed = b"(;GM[1]CA[UTF-8]C[\xB4\xF2\xBD\xD9]";
    assert_eq!(
        rewritten(unclosed, "filter a.sgf -o a.sgf"),
        [&unclosed[..], b")\n"].concat()
    );

    let units = "\u{FEFF}(;C["
        .encode_utf16()
        .chain([0xD800])
        .chain("])".encode_utf16());
    let half: Vec<_> = units.flat_map(u16::to_le_bytes).collect();
    refused(half, "filter a.sgf -o a.sgf", "UTF-16");
}

#[test]
fn only_filter_drops_games_and_never_all_of_them() {
    let two = game(0) + &game(1);
    refused(
        &two,
        "filter a.sgf --player nobody -o a.sgf",
        "none of its games was selected",
    );
    for command in [
        "fmt a.sgf --limit 1",
        "fmt a.sgf a.sgf --since 2001",
        "dedupe a.sgf --until 2000",
    ] {
        refused(&two, &format!("{command} -o a.sgf"), "were not selected");
    }
    assert_eq!(
        rewritten(&two, "filter a.sgf --since 2001 -o a.sgf"),
        game(1).as_bytes()
    );
    assert_ne!(
        rewritten(&two, "fmt a.sgf --since 2000 -o a.sgf"),
        two.as_bytes()
    );
}

#[test]
fn what_another_program_wrote_meanwhile_stays() {
    for command in ["fmt", "filter", "dedupe", "edit --set EV=x"] {
        let sandbox = Sandbox::new().with("a.sgf", game(0));
        let mut running = sandbox
            .command(&format!("{command} a.sgf - -o a.sgf"))
            .spawn()
            .unwrap();
        // More than a pipe holds, so the command has started when this returns.
        let mut stdin = running.stdin.take().unwrap();
        stdin.write_all(&vec![b'\n'; 4 << 20]).unwrap();
        fs::write(sandbox.path("a.sgf"), game(0) + &game(1)).unwrap();
        drop(stdin);
        let output = running.wait_with_output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains("has changed since"));
        assert_eq!(sandbox.read("a.sgf"), game(0) + &game(1));
    }
}

#[test]
fn a_table_or_a_pattern_is_not_overwritten() {
    let sandbox = Sandbox::new()
        .with("in/a.sgf", game(0))
        .with("names", "Ann,Anne\n")
        .with("out/a.sgf", "(;AB[aa])");
    for command in [
        "edit in --replace PB=names -o ./names",
        "filter in --pattern out/a.sgf -o out/a.sgf",
        "edit in --pattern out/a.sgf -o out/",
    ] {
        assert_eq!(sandbox.run(command).status, 2, "{command}");
    }
    assert_eq!(
        sandbox.read("names") + &sandbox.read("out/a.sgf"),
        "Ann,Anne\n(;AB[aa])"
    );
}

#[test]
fn a_copy_beside_its_input_replaces_no_other_file() {
    let archive = crate::sandbox::tar_gz([("a.sgf", game(1)), ("b.sgf", game(2))]);
    let sandbox = Sandbox::new()
        .with("a.sgf", game(0))
        .with("in/c.tgz", archive);
    let run = sandbox.run("edit in/c.tgz -o ./");
    assert!(
        run.status == 2 && run.stderr.contains("would replace"),
        "{run:?}"
    );
    assert_eq!(
        sandbox.read("a.sgf") + &sandbox.read("b.sgf"),
        game(0) + &game(2)
    );
}

#[test]
fn quiet_hides_repairs_and_no_error() {
    let sandbox = Sandbox::new()
        .with("a.sgf", "(;B[aa]")
        .with("b.sgf", "hello");
    assert_eq!(
        sandbox.run("filter a.sgf --quiet").clean(),
        "(;B[aa]CA[UTF-8])\n"
    );
    let run = sandbox.run("filter a.sgf b.sgf -q");
    assert!(
        run.status == 1 && run.stderr.starts_with("error: b.sgf"),
        "{run:?}"
    );
}

#[test]
fn the_siblings_of_a_variation_that_was_cut_off_are_not_turned() {
    for tree in [
        "(;GM[1]SZ[9];B[cc](;W[dd])(;SZ[9];W[ee])(;W[ff])",
        "(;GM[1]SZ[9];B[cc](;W[dd])(;GM[1];W[ee])(;W[ff]);B[gg])",
        "(;PB[a]PW[b];B[cc](;W[dd])(;GN[v2];W[ee])(;W[ff])",
    ] {
        refused(tree, "edit a.sgf --turn 90 --in-place", "may be one tree");
    }
}

#[test]
fn properties_do_not_vanish_into_a_comment_or_another_name() {
    let swallowed = "(;GM[1]C[good], PB[Ann], PW[Bo];B[dd])";
    refused(
        swallowed,
        "edit a.sgf --remove C --in-place",
        "part of a value",
    );
    let chat = rewritten(
        "(;GM[1]C[Ann [5k]: hi B [3d]: ho])",
        "edit a.sgf --in-place",
    );
    assert_eq!(chat, br"(;GM[1]C[Ann [5k\]: hi B [3d\]: ho])");

    let private = "(;GM[1]Copyright[me]Date[today];B[aa])\n";
    refused(private, "fmt a.sgf -o a.sgf", "small letters");
    assert_eq!(
        rewritten(
            "(;MyNote[a]MN[1]Winner[B]Copyright[me]Comment[b])",
            "fmt a.sgf -o a.sgf"
        ),
        b"(;MyNote[a]MN[1]Winner[B]Copyright[me]C[b]CA[UTF-8])\n"
    );
    assert_eq!(
        rewritten(private, "filter a.sgf -o a.sgf"),
        private.as_bytes()
    );
    assert!(rewritten("(;GaMe[1];Black[aa])", "fmt a.sgf -o a.sgf").starts_with(b"(;GM[1]"));
}

#[test]
fn text_that_belies_its_charset_is_not_converted() {
    // 黑中盘胜，白棋没有机会, in GBK.
    let gbk = b"C[\xBA\xDA\xD6\xD0\xC5\xCC\xCA\xA4\xA3\xAC\xB0\xD7\xC6\xE5\xC3\xBB\xD3\xD0\xBB\xFA\xBB\xE1]";
    let as_latin = [b"(;CA[ISO-8859-1]", &gbk[..], b")"].concat();
    let pasted = [b"(;CA[GBK]", &gbk[..], &gbk[..], ";C[黑棋好手])".as_bytes()].concat();
    refused(&as_latin, "fmt a.sgf -o a.sgf", "is a guess");
    refused(&pasted, "fmt a.sgf -o a.sgf", "--charset");
    let sandbox = Sandbox::new().with("a.sgf", &as_latin);
    assert_eq!(sandbox.run("edit a.sgf --set EV=杯 --in-place").status, 1);
    assert!(fs::read(sandbox.path("a.sgf")).unwrap() == as_latin);

    let french = b"(;CA[ISO-8859-1]C[Tr\xE8s bien jou\xE9, d\xE9j\xE0 gagn\xE9])";
    assert!(rewritten(french, "fmt a.sgf -o a.sgf").ends_with("gagné])\n".as_bytes()));
}

#[test]
fn an_input_is_not_replaced_by_the_games_of_another() {
    let sandbox = Sandbox::new().with("a.sgf", game(0)).with("b.sgf", game(1));
    assert_eq!(
        sandbox.run("filter a.sgf b.sgf --limit 1 -o b.sgf").status,
        1
    );
    assert_eq!(sandbox.read("b.sgf"), game(1));
}

#[test]
fn a_record_with_no_names_stands_for_one_game_only() {
    let moves = ";B[pd];W[dp]".repeat(12);
    let roots = ["PB[Ann]DT[2001]RE[B+R]", "PB[Cy]DT[2005]RE[W+R]", "C[nice]"];
    let games = roots.map(|root| format!("(;GM[1]{root}{moves})\n"));
    let kept = rewritten(games.concat(), "dedupe a.sgf -o a.sgf");
    assert_eq!(kept, games[1..].concat().as_bytes());
}

#[test]
fn fixing_writes_no_date_that_reading_does_not_give() {
    let fixed = rewritten("(;GM[1]DT[1861/2])", "fmt --fix a.sgf -o a.sgf");
    let fixed = String::from_utf8(fixed).unwrap();
    assert!(
        fixed.contains("DT[1861]") && fixed.contains("1861/2"),
        "{fixed}"
    );
}

#[test]
fn an_edited_game_does_not_become_part_of_an_unclosed_one() {
    let (file, edit) = (
        "(;SZ[9];B[aa]\n(;SZ[9]C[x];W[bb])",
        "edit a.sgf --in-place --remove SZ",
    );
    refused(
        file,
        &format!("{edit} --where C=x"),
        "game 2 could then be read as part",
    );
    assert_eq!(rewritten(file, edit), b"(;;B[aa])\n(;C[x];W[bb])");
}
