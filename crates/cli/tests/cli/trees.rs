//! Cutting, splitting and merging trees.

use crate::sandbox::{Sandbox, kifu};

const ANN: &str = "(;GM[1]SZ[9];B[gd];W[cc]C[Slow.])\n";
/// The same game, upside down.
const BO: &str = "(;GM[1]SZ[9];B[cf](;W[gg]C[Solid.])(;W[ee]))\n";
const BOTH: &str = "(;GM[1]SZ[9];B[gd](;W[cc]C[ann.sgf:\nSlow.\n\nbo.sgf:\nSolid.])(;W[ee]))\n";

#[test]
fn a_game_is_swapped_cut_and_then_edited() {
    let game = "(;SZ[9]PB[Ann];B[aa];W[bb];B[cc]C[3];W[dd])";
    let edited = |flags| kifu(&format!("edit - {flags}"), game).clean().to_owned();
    assert_eq!(
        edited("--to 3 --from 2 --remove MN --swap-colors --set PB=Bo"),
        "(;SZ[9]PW[Ann]AB[bb]AW[aa]PL[W]PB[Bo];W[cc]C[3])"
    );
    assert_eq!(edited("--turn 90 --turn 90"), edited("--turn 180"));
    assert_eq!(edited("--to 1 --dry-run"), "-: game 1: end after move 1\n");
    assert_eq!(edited("--to 9 --dry-run"), "");
    assert_eq!(kifu("edit - --from 3 --to 2", game).status, 2);

    let run = kifu("edit - --from 5", game);
    assert_eq!((run.status, run.text()), (1, game));
    assert!(
        run.stderr.contains("the main line ends at move 4"),
        "{run:?}"
    );
}

#[test]
fn each_branch_gets_a_file_and_any_other_game_stays_whole() {
    let book = "(;SZ[9]EV[Set](;GN[a]AB[aa])(;GN[b]AB[bb]))(;GN[c];B[aa](;W[bb])(;W[cc]))";
    let sandbox = Sandbox::new().with("book.sgf", book);
    sandbox
        .run("split book.sgf --variations --name {GN} -o out")
        .clean();
    assert_eq!(sandbox.read("out/b.sgf"), "(;SZ[9]EV[Set]GN[b]AB[bb])\n");
    assert_eq!(
        sandbox.read("out/c.sgf"),
        "(;GN[c];B[aa](;W[bb])(;W[cc]))\n"
    );
    sandbox.run("split book.sgf --variations -o plain").clean();
    assert_eq!(sandbox.files().len(), 7);
    assert_eq!(
        sandbox.read("plain/00000001-book.sgf"),
        sandbox.read("out/a.sgf")
    );
}

#[test]
fn reviews_are_merged_even_into_one_of_them() {
    let sandbox = Sandbox::new().with("in/ann.sgf", ANN).with("in/bo.sgf", BO);
    let run = sandbox.run("merge in");
    assert_eq!(run.noted(), BOTH);
    assert!(run.stderr.contains("turned 1 game"));
    for _ in 0..2 {
        sandbox
            .run("merge in/ann.sgf in/bo.sgf -o in/ann.sgf")
            .noted();
        assert_eq!(sandbox.read("in/ann.sgf"), BOTH);
    }
}

#[test]
fn a_merge_that_would_lose_anything_replaces_no_file() {
    for (other, cause) in [
        ("(;SZ[13];B[aa])", "bo.sgf:1: the board is 13x13"),
        ("(;SZ[9]AB[aa];W[bb])", "[other-setup]"),
        ("From: Bo\n(;SZ[9];B[gd])", "would be dropped"),
    ] {
        let sandbox = Sandbox::new().with("ann.sgf", ANN).with("bo.sgf", other);
        let run = sandbox.run("merge ann.sgf bo.sgf -o bo.sgf");
        assert!(run.status == 1 && run.stderr.contains(cause), "{run:?}");
        assert_eq!(sandbox.read("bo.sgf"), other);
    }
    let sandbox = Sandbox::new().with("ann.sgf", ANN).with("old.sgf", BO);
    assert_eq!(sandbox.run("merge ann.sgf --size 19 -o old.sgf").status, 1);
    assert_eq!(sandbox.read("old.sgf"), BO);
}

/// A game of so many moves, which has `rest` in its last node.
fn long(information: &str, moves: u8, rest: &str) -> String {
    let played = |number: u8| {
        let [column, row] = [number % 9, number / 9].map(|it| char::from(b'a' + 2 * it));
        format!(";{}[{column}{row}]", ["B", "W"][usize::from(number % 2)])
    };
    format!(
        "(;{information}{}{rest})\n",
        String::from_iter((0..moves).map(played))
    )
}

#[test]
fn dedupe_merges_the_copies_of_each_game_and_no_others() {
    let other = long("PB[Cy]RE[W+R]", 30, "C[Mine.]");
    let sandbox = Sandbox::new()
        .with("a.sgf", long("PB[Ann]RE[B+R]", 30, "C[One.]TR[aa]"))
        .with("b.sgf", &other)
        .with("c.sgf", long("PB[Ann]RE[B+R]", 30, "C[Two.]"))
        .with("d.sgf", long("PB[Ann]EV[Cup]", 30, ""));
    let run = sandbox.run("dedupe . --merge");
    let comment = "C[a.sgf:\nOne.\n\nc.sgf:\nTwo.]TR[aa]";
    assert_eq!(
        run.noted(),
        long("PB[Ann]RE[B+R]EV[Cup]", 30, comment) + &other
    );
    assert!(
        run.stderr
            .contains("kept 2 of 4 games and dropped 2 copies; merged 2"),
        "{run:?}"
    );
}

#[test]
fn a_near_copy_keeps_its_own_moves_and_a_guessed_charset_its_bytes() {
    let copies = long("", 70, ";B[ss];W[rr]") + &long("", 70, ";B[sr]");
    let run = kifu("dedupe - --near --merge", copies);
    assert_eq!(run.noted(), long("", 70, "(;B[ss];W[rr])(;B[sr])"));

    let latin = |letter| {
        long("", 30, "C[?]")
            .bytes()
            .map(move |it| if it == b'?' { letter } else { it })
            .collect::<Vec<_>>()
    };
    let copies = [latin(0xe9), latin(0xe8)].concat();
    assert_eq!(kifu("dedupe - --merge", &copies).stdout, copies);
}
