//! `kifu edit`: what it does to games, and what it writes to one stream.

use crate::sandbox::{Sandbox, game, kifu, tar_gz};

fn edited(flags: &str, sgf: &str) -> String {
    kifu(&format!("edit - {flags}"), sgf).clean().to_owned()
}

#[test]
fn a_property_is_set_where_it_stands_or_else_in_the_root() {
    for (flags, before, after) in [
        (r"--set PB=a]=\", "( ;PB [x]\r\n)", "( ;PB [a\\]=\\\\]\r\n)"),
        ("--set PB=", "(;PB[x])", "(;PB[])"),
        ("--set PB=y", "(;GM[1];B[aa])", "(;GM[1]PB[y];B[aa])"),
        ("--set PB=y", "(;;PlayerBlack[x])", "(;;PlayerBlack[y])"),
        (
            "--set RE=0",
            "(;(;B[aa]RE[?])(;B[bb]RE[?]))",
            "(;(;B[aa]RE[0])(;B[bb]RE[0]))",
        ),
        ("--set C=y", "(;;C[x];C[x])", "(;;C[y];C[x])"),
        ("--set C=y", "(;;B[aa]C[x])", "(;C[y];B[aa]C[x])"),
        ("--set AB=aa --set AB=bb", "(;AB[cc])", "(;AB[aa][bb])"),
        ("--set PB=x", r"(;PB[\x])", r"(;PB[\x])"),
    ] {
        let run = kifu(&format!("edit - {flags}"), before);
        assert_eq!((run.status, run.text()), (0, after));
    }
}

#[test]
fn setting_a_charset_that_was_only_claimed_converts_the_game() {
    // 黑先，白棋不好 in GBK.
    let sgf = b"(;CA[UTF-8]C[\xBA\xDA\xCF\xC8\xA3\xAC\xB0\xD7\xC6\xE5\xB2\xBB\xBA\xC3])";
    let run = kifu("edit - --set CA=UTF-8", sgf);
    assert_eq!(run.text(), "(;CA[UTF-8]C[黑先，白棋不好])");
}

#[test]
fn edits_come_in_a_fixed_order() {
    let flags = "--turn mirror --set C=new --remove C,N --set AB=aa";
    assert_eq!(
        edited(flags, "(;SZ[9]C[a];N[b]C[c])"),
        "(;SZ[9]C[new]AB[ia];)"
    );
}

#[test]
fn whole_values_are_replaced_once() {
    let sandbox = Sandbox::new().with("t.csv", "Ann,Bo\nBo,Ann\n");
    let sgf = "(;PB[Ann]PW[Bo ]EV[Ann])(;PB[Anna]PW[Bo][C\\y])";
    let run = sandbox.pipe("edit - --replace PB,PW,PB=t.csv", sgf);
    assert_eq!(
        run.text(),
        "(;PB[Bo]PW[Ann]EV[Ann])(;PB[Anna]PW[Ann][C\\y])"
    );
}

#[test]
fn games_that_are_not_selected_stay() {
    let sgf = "(;PB[a]) (;PB[b]) (;PB[a]) (;PB[b]";
    for (flags, after) in [
        ("--black a", "(;) (;PB[b]) (;) (;PB[b]"),
        ("--black a --limit 1", "(;) (;PB[b]) (;PB[a]) (;PB[b]"),
        ("--limit 0", sgf),
    ] {
        assert_eq!(edited(&format!("--remove PB {flags}"), sgf), after);
    }
}

#[test]
fn a_damaged_game_is_repaired_if_it_changes_or_nothing_else_is_asked() {
    for (flags, after) in [
        ("", "(;C[a])"),
        ("--remove C", "(;)"),
        ("--remove N", "(;C[a]"),
    ] {
        assert_eq!(kifu(&format!("edit - {flags}"), "(;C[a]").text(), after);
    }
}

#[test]
fn a_game_that_cannot_be_read_or_edited_stays() {
    for (flags, first, cause) in [
        ("--strict", "(;C[a]?)", "unexpected-text"),
        ("--max-game-size 8", "(;C[a long one])", "game-too-large"),
        ("--turn 90", "(;GM[2]C[a])", "not-go"),
        ("--set CA=GBK", "\u{feff}(;C[a]PB[吴])", "BOM"),
    ] {
        let run = kifu(
            &format!("edit - --remove C {flags}"),
            format!("{first}\n(;C[b])"),
        );
        assert_eq!(run.status, 1, "{flags}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        let (kept, second) = run.text().split_once('\n').unwrap();
        assert_eq!((kept, second.contains("C[")), (first, false));
    }
}

#[test]
fn the_count_of_failed_edits_does_not_point_to_check() {
    let run = kifu("edit - --set CA=Latin-1", "(;PB[吴])".repeat(21));
    let last = run.stderr.lines().last();
    assert_eq!(last, Some("error: 21 errors in all: 21 not-edited"));
}

#[test]
fn several_sources_become_one_collection_that_loses_no_game() {
    let wide: Vec<u8> = "\u{feff}(;CA[UTF-16]PB[é])"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let members = [
        ("a.sgf", &b"note (;PB[x];B[aa]\n"[..]),
        ("b.sgf", b"(;B[bb])(;GM[2]PB[e])"),
        ("c.sgf", &wide),
    ];
    let run = kifu("edit - --black e --set EV=cup --turn 90", tar_gz(members));
    let games = "(;PB[x];B[aa])\n(;B[bb])\n(;GM[2]PB[e])\n(;CA[UTF-8]PB[é]EV[cup])\n";
    assert_eq!((run.status, run.text()), (1, games));
}

#[test]
fn any_number_of_jobs_gives_the_same_bytes() {
    let sgf: String = (0..8000).map(game).collect();
    for jobs in [1, 3] {
        let flags = format!("--where PB~3 --set PB=Ann -j {jobs}");
        assert!(edited(&flags, &sgf) == sgf.replace("player 3", "Ann"));
    }
}

#[test]
fn wrong_flags_are_refused() {
    let sandbox = Sandbox::new().with("t.csv", "a,b\nc\n");
    for (flags, cause) in [
        ("--set PB", "as in PB=Ann"),
        ("--set Date=2001", "in capitals"),
        ("--remove c", "in capitals"),
        ("--set PB=a --set PB=b", "only one value"),
        ("--replace PB=t.csv", "t.csv: line 2: 'c' has no new value"),
        ("--replace PB=none.csv", "none.csv"),
        ("--turn 45", "polite"),
        ("--in-place", "use -o DIR/"),
        ("--in-place -o d/", "cannot be used with"),
    ] {
        let run = sandbox.pipe(&format!("edit - {flags}"), "(;)");
        assert_eq!((run.status, run.text()), (2, ""));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_replacement_tells_what_it_changed_and_what_it_never_found() {
    let sandbox = Sandbox::new()
        .with("a.sgf", "(;PB[Ann]PW[Bo])(;PW[Ann])")
        .with("t.csv", "Ann,Anne,a note\n\nCy,Di\nBo,Bo\n");
    for (flags, verb) in [
        ("", "replaced"),
        ("--dry-run", "would replace"),
        ("--in-place", "replaced"),
    ] {
        let run = sandbox.run(&format!("edit a.sgf --replace PB,PW=t.csv {flags}"));
        let notes = format!("note: t.csv:3: no value is 'Cy'\nnote: {verb} 2 values\n");
        assert_eq!((run.status, run.stderr), (0, notes));
    }
}

#[test]
fn fixing_follows_the_edits_of_values_and_lists_its_changes() {
    let sgf = "(;FF[4] TM[8h] KM[six]\n;B[pd] )";
    assert_eq!(
        edited("--fix --set KM=6,5", sgf),
        "(;FF[4] TM[28800] KM[6.5]\n;B[pd] )"
    );
    assert_eq!(
        edited("--fix --dry-run", sgf),
        "-: game 1: [8h]: rewrote it as `TM[28800]` [invalid-value]\n\
         -: game 1: [six]: moved this value of `KM` to the comment [invalid-value]\n"
    );
}

#[test]
fn fixing_in_place_spares_a_file_that_would_lose_bytes() {
    let damaged = b"(;FF[4]RE[\xE7\x8E\x8B\xE5\xB0])";
    let sandbox = Sandbox::new()
        .with("d/damaged.sgf", damaged)
        .with("d/open.sgf", "Mail\n(;FF[4];B[aa]\n")
        .with("d/private.sgf", "(;FF[4]MyData[x])");
    assert_eq!(sandbox.run("edit d --fix --in-place").status, 1);
    let left = std::fs::read(sandbox.path("d/damaged.sgf")).unwrap();
    assert_eq!(left, damaged);
    assert_eq!(sandbox.read("d/open.sgf"), "Mail\n(;FF[4];B[aa])\n");
    assert_eq!(sandbox.read("d/private.sgf"), "(;FF[4]MyData[x])");
}
