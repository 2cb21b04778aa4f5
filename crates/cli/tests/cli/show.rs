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

#[test]
fn a_range_of_moves_is_a_figure() {
    let show = |moves| kifu(&format!("show - --game 2 --move {moves}"), GAMES);
    let figure = show("2..3");
    assert!(figure.clean().contains(" 3 (2) X  .  3\n 2 [3] .  .  2\n"));
    for moves in ["2-3", "2..", "2..50", ">1", "２～３"] {
        assert_eq!(show(moves).clean(), figure.clean(), "{moves}");
    }
    assert_eq!(show("２").clean(), show("+2").clean());
}

#[test]
fn figures_make_a_page() {
    let sandbox = Sandbox::new().with("a.sgf", GAMES);
    for (flags, figures) in [("--figures 2", 2), ("", 1), ("--figures 1 --move 2..", 2)] {
        let command = format!("show a.sgf --game 2 {flags} -o game.HTML");
        sandbox.run(&command).clean();
        let page = sandbox.read("game.HTML");
        assert!(page.starts_with("<!DOCTYPE html>"));
        assert_eq!(page.matches("<svg").count(), figures, "{flags}");
    }
    let text = sandbox.run("show a.sgf --game 2 --figures 2");
    assert!(text.clean().ends_with("Figure 2. Move 3 of 3\n"));
    for (flags, message) in [
        ("--figures 2 --format svg", "holds one figure"),
        ("--figures 0", "moves in a figure"),
        ("--move 3..2", "as in 2..3"),
        ("--move 4..9", "there is no move 4"),
        ("--move 1..2 --numbers 1", "numbers all its moves"),
    ] {
        let run = sandbox.run(&format!("show a.sgf --game 2 {flags}"));
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn a_pattern_opens_the_game_where_it_first_matches() {
    let sandbox = Sandbox::new()
        .with("a.sgf", GAMES)
        .with("shape.txt", "XO\n");
    let show = |flags| sandbox.run(&format!("show a.sgf --size 3 {flags}"));
    assert_eq!(
        show("--pattern shape.txt").clean(),
        show("--move 2").clean()
    );
    assert_eq!(
        show("--pattern shape.txt --move 3").clean(),
        show("").clean()
    );
    for sheet in ["--format html", "--figures 1"] {
        let [matched, wanted] = ["--pattern shape.txt", "--move 2"]
            .map(|flags| sandbox.run(&format!("show a.sgf --size 3 {flags} {sheet}")));
        assert_eq!(matched.clean(), wanted.clean());
    }
}

const PROBLEMS: &str = "(;AB[ba]AW[aa]C[Take it.];B[ab]C[Taken.])(;GM[11])(;AB[aa]AW[ab];W[ba])";

#[test]
fn a_problem_starts_at_its_question() {
    let expected = "\
-, game 1
X Black
O White

     A B C D
   +---------
19 | O X . .  19
18 | . . . .  18
17 | . . . .  17
     A B C D

Move 0 of 1: Black to play
Take it.
";
    assert_eq!(kifu("show - --crop", PROBLEMS).clean(), expected);
    let answer = kifu("show - --move 1", PROBLEMS);
    assert!(answer.clean().ends_with("Move 1 of 1: Black A18\n"));
}

#[test]
fn problems_make_a_worksheet() {
    let sandbox = Sandbox::new().with("a.sgf", PROBLEMS);
    let run = sandbox.run("show a.sgf --problems --crop -o sheet.html");
    assert!(
        run.status == 1 && run.stderr.contains("game 2: GM names"),
        "{run:?}"
    );
    assert_eq!(sandbox.read("sheet.html").matches("<svg").count(), 4);
    let one = sandbox.run("show a.sgf --problems --game 3");
    assert!(one.clean().contains("Problem 1. White to play"));
    for (flags, status, message) in [
        ("-o sheet.svg", 2, "holds one problem"),
        ("--move 3", 2, "cannot be used with"),
        ("--player nobody -o sheet.html", 1, "no problem to show"),
    ] {
        let run = sandbox.run(&format!("show a.sgf --problems {flags}"));
        assert!(
            run.status == status && run.stderr.contains(message),
            "{run:?}"
        );
    }
    assert!(sandbox.read("sheet.html").contains("Taken."));
}

#[test]
fn a_sheet_has_its_variations_unless_they_are_left_off() {
    let sgf = "(;SZ[5];B[cc](;W[dc])(;W[bb]C[Aside]))";
    assert!(kifu("show - --figures 50", sgf).clean().contains("Aside"));
    let main_line = kifu("show - --figures 50 --no-variations", sgf);
    assert!(!main_line.clean().contains("Aside"));
}
