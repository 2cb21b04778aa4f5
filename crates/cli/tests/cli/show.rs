//! `kifu show`.

use crate::sandbox::{Sandbox, kifu};

const GAMES: &str = "(;SZ[2]PB[Ann];B[aa]C)(;SZ[3]PB[Bo];B[ba];W[aa];B[ab])(;GM[11];B[a1])";

#[test]
fn any_game_at_any_move() {
    let expected = "\
-, game 2
X Bo
O White

    A B C
 3 (O)X .  3
 2  . . .  2
 1  . . .  1
    A B C

Move 2 of 3: White A3
";
    // The first game's repair is not this game's concern.
    assert_eq!(kifu("show - --game 2 --move 2", GAMES).clean(), expected);
    assert_eq!(kifu("show - --player bo --move 2", GAMES).clean(), expected);
    let first = kifu("show -", GAMES);
    assert!(first.text().contains("X Ann") && first.stderr.contains("missing-value"));
}

#[test]
fn the_extension_picks_svg() {
    let sandbox = Sandbox::new().with("a.sgf", GAMES);
    sandbox.run("show a.sgf --game 2 -o board.SVG").clean();
    assert!(sandbox.read("board.SVG").starts_with("<svg"));
    assert_eq!(sandbox.run("show a.sgf -o board.png").status, 2);
    assert_eq!(
        sandbox.run("show a.sgf --game 2 --format svg").clean(),
        sandbox.read("board.SVG")
    );
    assert!(
        sandbox
            .run("show a.sgf --game 2 --format svg --numbers 0")
            .clean()
            != sandbox.read("board.SVG")
    );
}

#[test]
fn what_cannot_be_shown_says_why_and_spares_the_output() {
    let sandbox = Sandbox::new().with("a.sgf", GAMES).with("old.svg", "old");
    for (flags, status, message) in [
        (
            "--game 2 --move 4",
            2,
            "a.sgf, game 2: there is no move 4: the main line ends at move 3",
        ),
        (
            "--game 3",
            1,
            "a.sgf, game 3: GM names a game other than Go",
        ),
        ("--game 4", 1, "no selected game is number 4"),
        ("--player nobody", 1, "no game to show"),
    ] {
        let run = sandbox.run(&format!("show a.sgf -o old.svg {flags}"));
        assert!(
            run.status == status && run.stderr.contains(message),
            "{run:?}"
        );
        assert_eq!(sandbox.read("old.svg"), "old");
    }
}
