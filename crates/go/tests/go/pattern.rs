//! Reading patterns.

use std::num::NonZero;

use kifu_go::{Diagram, Pattern, Sheet, Size};
use proptest::prelude::*;

use crate::{game, repeatable};

const CORNER: &str = "+----\n|....\n|..O.\n|.X.?\n";

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> String {
    Pattern::parse(text.as_ref()).unwrap().to_string()
}

#[test]
fn a_diagram_is_the_same_however_it_was_saved() {
    let spaced: String = CORNER.chars().flat_map(|symbol| [symbol, ' ']).collect();
    for text in [
        CORNER.to_owned(),
        CORNER.trim_end().to_owned(),
        CORNER.replace('\n', "\r\n"),
        CORNER.replace('\n', "\r"),
        CORNER.replace('\n', " \n\n\t"),
        CORNER.replace("+----", "-----------").replace('?', "*"),
        CORNER.replace("+----", "+—–"),
        format!("\u{feff}{CORNER}"),
        format!("```text\n{CORNER}```"),
        spaced.replace(' ', "\t"),
        spaced.replace(' ', "\u{a0}"),
    ] {
        assert_eq!(read(&text), CORNER, "{text:?}");
    }
    let wide = format!("\u{feff}{CORNER}");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<u8> = wide.encode_utf16().flat_map(bytes).collect();
        assert_eq!(read(text), CORNER);
    }
}

#[test]
fn a_title_is_passed_over() {
    let rows = "$$ . X .\n$$ . O .\n";
    for title in [
        "$$",
        "$$B",
        "$$Wc19m41 Figure 3",
        "$$c",
        "$$ A tesuji",
        "$$ a ko",
        "$$ Dia. 1",
        "$$ 定石",
        "$$ 3-3",
        "$$ 12",
        "$$ X",
        "$$ ?",
        "$$ 4.4",
        "$$ [Tenuki]",
        "$$ ...and then",
        "$$ (;_;) (Oops)",
        "[go]$$B Black to play",
    ] {
        assert_eq!(read(format!("{title}\n{rows}")), ".X.\n.O.\n", "{title}");
    }
    assert_eq!(read("$$ . X\n$$ ---\n$$ . O"), "--\n.O\n");
    for title in ["$$B", "$$Bc", "$$ A ko", "$$ No"] {
        assert_eq!(read(format!("{title}\n$$ 2 . .\n$$ 1 . .")), "O..\nX..\n");
    }
    assert_eq!(read("$$W[Tenuki]\n$$ 1 2"), "OX\n");
    assert_eq!(read(b"$$B Caf\xe9\n$$ X"), "X\n");
}

#[test]
fn a_first_row_is_not_taken_for_a_title() {
    assert_eq!(read("$$ a b .\n$$ . O ."), "...\n.O.\n");
    assert_eq!(read("$$B . .\n$$. O ."), "X..\n.O.\n");
    assert_eq!(read("$$ ab.\n$$ .O."), "...\n.O.\n");
    assert_eq!(read("$$ XO\n$$ OX"), "XO\nOX\n");
}

#[test]
fn marks_and_letters_stand_for_what_they_are_on() {
    let text = "$$ B # Y Z\n$$ W @ Q P\n$$ C S T M\n$$ a z , _\n$$ [a|Link]\n$$ {LN A1 B2}[/go]";
    assert_eq!(read(text), "XXXX\nOOOO\n....\n...?\n");
}

#[test]
fn numbered_stones_are_played() {
    assert_eq!(read("$$ 1 2 3 . 0"), "XOX.O\n");
    assert_eq!(read("$$W\n$$ 1 2 3 . 0"), "OXO.X\n");
    assert_eq!(read("+---\n|21.\n|3.."), "+---\n|.X.\n|X..\n");
    // Without the edges, the stone has liberties outside the diagram.
    assert_eq!(read("21.\n3.."), "OX.\nX..\n");
}

#[test]
fn a_plus_among_the_points_is_a_star_point() {
    assert_eq!(read("+---\n|...\n|.+.\n|X.+"), "+---\n|...\n|...\n|X..\n");
    assert_eq!(read("+ X .\n. . +"), ".X.\n...\n");
    assert_eq!(read("|.X\n+.."), "|.X\n|..\n");
}

#[test]
fn the_boards_of_other_programs_are_read() {
    for text in [
        // GNU Go's, over GTP and in a terminal
        "= \n   A B C\n 3 . X O 3\n 2 . + . 2     WHITE (O) has captured 0 stones\n 1 X . . 1     BLACK (X) has captured 0 stones\n   A B C\n",
        "White (O) has captured 0 pieces\n\n   A B C   Last move: White C3\n 3 . X(O)3\n 2 . + . 2\n 1 X . . 1\n   A B C\n\nblack(4): ",
        // KataGo's
        "= MoveNum: 3 HASH: 0A\n   A B C\n 3 . X1O2\n 2 . . .\n 1 X3. .\nNext player: White\nRules: {\"ko\":\"SIMPLE\"}\n",
        // Leela Zero's
        "Passes: 0\nBlack (X) to move\n\n   a b c \n 3 . X O  3\n 2 . + .  2\n 1(X). .  1\n   a b c \n\nHash: 9A\n",
        // sgfmill's
        "3  .  #  o\n2  .  .  .\n1  #  .  .\n   A  B  C",
        "$$Wc A title\n$$     A B C\n$$   +-------+\n$$ 3 | . 2 1 |\n$$ 2 | a , . |\n$$ 1 | X . . |\n$$   +-------+",
        " ABC\n1.XO\n2...\n3X..",
        "3 . X O 3\n2 . . . 2\n1 X . . 1",
    ] {
        assert_eq!(read(text), "+---+\n|.XO|\n|...|\n|X..|\n+---+\n", "{text}");
    }
    assert_eq!(read("a b c\n1 . .\n2 . ."), "...\nX..\nO..\n");
}

#[test]
fn coordinates_give_a_part_of_the_board_its_edges() {
    assert_eq!(read("   R S T\n19 . . .\n18 X ? ."), "---+\n...|\nX?.|\n");
    assert_eq!(read("   H J\n2 . O\n1 . ."), ".O\n..\n--\n");
    assert_eq!(read("   A B\n2 | . O\n1 | . .\n  +---"), "|.O\n|..\n+--\n");
    let strip = format!(
        "A B C D E F G H J K L M N O P Q R S T\n1 {}",
        ". ".repeat(19)
    );
    assert!(!strip.parse::<Pattern>().unwrap().is_whole_board());
}

#[test]
fn a_sheets_comments_and_a_files_name_do_not_count() {
    let sgf = "(;SZ[2:1]EV[1 a side];B[aa]C[So:\n  A B\n1 O O\n  A B])";
    let sheet = Sheet::new(&game(sgf), .., NonZero::<u32>::MIN)
        .unwrap()
        .text()
        .to_string();
    let position = Diagram::at_end(&game(sgf)).unwrap().text().to_string();
    for text in [sheet, position] {
        assert_eq!(read(format!("(old) a.sgf, game 1\n{text}")), read(sgf));
    }
}

/// Nodes with all that a figure has notes for.
fn nodes() -> impl Strategy<Value = String> {
    let node = "(;[BW]\\[([a-e][a-d])?\\](MN\\[[1-9]\\]|A[BWE]\\[[a-d][a-c](:dc)?\\]|\
                LB\\[[a-d][a-c]:[1A,]\\]|TR\\[[a-d][a-c]\\]|C\\[1 a\\]|||||)){1,25}(;AB\\[aa\\])?";
    prop::string::string_regex(node).unwrap()
}

proptest! {
    #![proptest_config(repeatable(150))]

    #[test]
    fn whatever_is_drawn_as_text_reads_back(
        size in prop::sample::select(&["4:3", "1", "9", "19:4", "28:3"][..]),
        nodes in nodes(),
        moves in 1..30u32,
    ) {
        let sgf = format!("(;SZ[{size}]{nodes})");
        let game = game(&sgf);
        let (position, figure) = (Diagram::at_end(&game)?, Diagram::figure(&game, ..)?);
        let sheet = Sheet::new(&game, .., NonZero::new(moves).unwrap())?;
        let board = position.board().to_string();
        for text in [
            position.text().to_string(),
            position.ansi().to_string(),
            figure.text().to_string(),
            figure.ansi().to_string(),
            sheet.text().to_string(),
            sheet.ansi().to_string(),
        ] {
            let pattern = text.parse::<Pattern>();
            prop_assert!(pattern.is_ok(), "{:?}\n{}", pattern, text);
            let diagram = pattern?.to_string();
            let rows = diagram.lines().filter_map(|row| row.strip_prefix('|')?.strip_suffix('|'));
            prop_assert_eq!(&Vec::from_iter(rows).join("/"), &board, "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(repeatable(100))]

    /// Nothing is captured from outside the view, since the stones keep clear of its open sides.
    #[test]
    fn a_cropped_picture_reads_back_as_its_view(
        (size, view) in prop::sample::select(&[
            ("9", "aa:ff"), ("19", "aa:sf"), ("8:19", "aa:hg"), ("19", "ij:ss"), ("9", "gf:hh"),
            ("30", "Af:Ch"),
        ][..]),
        nodes in nodes(),
        figure in prop::sample::select(&["", "FG[0:Viewed]", "FG[261:]"][..]),
    ) {
        let sgf = format!("(;FF[4]SZ[{size}]VW[{view}]{figure}{nodes};W[hg])");
        let game = game(&sgf);
        let sheet = Sheet::new(&game, .., NonZero::<u32>::MAX)?;
        for text in [
            Diagram::at_end(&game)?.text().to_string(),
            Diagram::figure(&game, ..)?.ansi().to_string(),
            sheet.text().to_string(),
        ] {
            prop_assert_eq!(read(&text), read(&sgf), "{}", text);
        }
    }
}

#[test]
fn the_middle_of_a_large_board_does_not_read_back_with_edges() {
    let text = Diagram::at_end(&game("(;SZ[25]VW[rg:sh])"))
        .unwrap()
        .text()
        .to_string();
    assert_eq!(read(text), "???\n..?\n..?\n");
}

#[test]
fn sgf_gives_its_last_position_within_its_view() {
    let whole = "+---+\n|X..|\n|.O.|\n+---+\n";
    for (sgf, diagram) in [
        ("(;SZ[3:2];B[aa](;W[bb])(;W[cb]))", whole),
        ("(;SZ[3:2]VW[aa];B[aa];W[bb]VW[])", whole),
        ("(;AB[rb]VW[qa:sb])", "---+\n...|\n.X.|\n"),
        ("(;FF[3]AB[rb]VW[qa][sb])", "---+\n...|\n.X.|\n"),
        ("(;FF[4]AB[rb]VW[qa][sb])", "---+\n.??|\n??.|\n"),
        ("\u{feff} (;VW[aa:ss];AW[cc]VW[bb:cc])", "..\n.O\n"),
    ] {
        assert_eq!(read(sgf), diagram, "{sgf}");
    }
}

#[test]
fn the_largest_board_is_read() {
    let diagram = format!("{}\n", ".".repeat(52)).repeat(52);
    assert_eq!(read(&diagram), diagram);
    kifu_checks::pattern::check(diagram.replacen('.', "1", 1).as_bytes());
}

#[test]
fn an_error_has_its_line_and_column() {
    let (wide, tall) = (".".repeat(53), ".\n".repeat(53));
    for (text, place, cause) in [
        ("", (1, 1), "no diagram"),
        ("\n ---\n", (2, 2), "no diagram"),
        ("...\r\n$$ . K .", (2, 6), "'K' is no point"),
        ("$$ . K .\n$$ . . .", (1, 6), "'K' is no point"),
        ("...\n.\u{1b}.", (2, 2), r"'\u{1b}' is no point"),
        (".\0.\0", (1, 2), "not text in UTF-8"),
        ("...\n.|.", (2, 2), "inside the row"),
        ("$$ . X\n$$ . . .", (2, 8), "width is 3"),
        ("$$\n$$ X O\n$$ . . .", (3, 8), "width is 3"),
        ("  A B\n2 . .\n1 . . X", (3, 3), "should have 2 points"),
        ("  A B\n3 . .\n1 . .", (3, 1), "row 1 does not follow"),
        ("  A B\n1 · ●", (2, 5), "has lost its colour"),
        ("  A B\n1 . .\n  A B\n1 X .", (4, 1), "a second board"),
        (
            "  A B\n1 [1][3]",
            (2, 1),
            "move 2 is neither on the board nor in a note",
        ),
        (
            "A B\n1 [1] .\nA B\nMoves 1 to 2 of 2\n2 at C1",
            (5, 1),
            "does not fit",
        ),
        ("...\n..", (2, 2), "width is 2, and the first row's is 3"),
        ("..\n. . . .", (2, 5), "width is 4"),
        ("|..\n..", (2, 1), "first row has an edge on the left"),
        ("..\n..|", (2, 3), "this row has an edge on the right"),
        ("+--\n..", (1, 1), "is a corner"),
        ("..\n--\n..", (3, 1), "below the bottom edge"),
        ("| |", (1, 1), "no points"),
        ("1.\n.1", (2, 2), "a second stone has the number 1"),
        (&wide, (1, 53), "more than 52 points"),
        (&tall, (53, 1), "more than 52 rows"),
        ("(;SZ[9]\n;B[jj])", (2, 3), "no point of a 9x9 board"),
        ("(;VW[aa:zz])", (1, 5), "no point of a 19x19 board"),
        ("(;B[aa])\n(;B[bb])", (2, 1), "a second game"),
        ("(;GM[2])", (1, 1), "other than Go"),
        ("(;B[aa]\n!)", (2, 1), "!"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{text:?}: {error}");
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn moves_give_a_whole_board() {
    let after = |moves| Pattern::after_moves(moves, Size::new(3, 2).unwrap());
    for moves in ["B2 A2 A1 C1", " b2,a2,\ta1 pass w c1 "] {
        let diagram = after(moves).unwrap().to_string();
        assert_eq!(diagram, "+---+\n|.X.|\n|X.O|\n+---+\n");
    }
    for (moves, column, cause) in [
        ("A1 D1", 4, "the board is 3x2"),
        ("A1  a1", 5, "there already"),
        ("B2 pass A1 A2", 12, "no liberty"),
        ("A1 W", 4, "no move follows"),
    ] {
        let error = after(moves).unwrap_err();
        assert_eq!(error.column(), column, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

fn moves_of(pattern: &Pattern) -> String {
    let name = |&(color, point)| format!("{color} {}", pattern.point_name(point).unwrap());
    Vec::from_iter(pattern.moves().iter().map(name)).join(" ")
}

#[test]
fn moves_go_on_from_the_digits_and_are_named_against_the_edges() {
    for (diagram, side, more, moves) in [
        ("+---\n|1..\n|.2.", 19, "C18 b19", "B A19 W B18 B C18 W B19"),
        ("$$W\n$$ 1 . 3\n$$ . . .", 19, "A18", "W A19 W C19 B A18"),
        ("..|\n..|\n--+", 9, "pass J1 white H2", "W J1 W H2"),
        ("...\n---", 13, "C1", "B C1"),
        ("+--+\n|..|\n+--+", 19, "B1", "B B1"),
        ("....|", 3, "A3 D3", "B A3 W D3"),
    ] {
        let pattern = diagram.parse::<Pattern>().unwrap();
        let pattern = pattern.named_on(Size::new(side, side).unwrap());
        assert_eq!(moves_of(&pattern.followed_by(more).unwrap()), moves);
    }
    let opening = Pattern::after_moves("Q16", Size::STANDARD).unwrap();
    assert_eq!(moves_of(&opening.followed_by("D4").unwrap()), "W D4");
}

#[test]
fn a_move_is_refused_only_if_no_surroundings_allow_it() {
    let after = |diagram: &str, moves| diagram.parse::<Pattern>().unwrap().followed_by(moves);
    for (diagram, moves, position) in [
        // A ko, retaken after a threat elsewhere.
        (".XO.\nXO.O\n.XO.", "C18 B18", ".XO.\nXO.O\n.XO.\n"),
        // The white stone may have been captured from outside.
        ("+--\n|XO\n|.X", "B19", "+--\n|XX\n|.X\n"),
        ("+--\n|.O\n|OX\n|..", "A19", "+--\n|X.\n|OX\n|..\n"),
        ("+--\n|?X\n|..", "W A19 A18", "+--\n|.X\n|X.\n"),
    ] {
        assert_eq!(after(diagram, moves).unwrap().to_string(), position);
    }
    for (diagram, moves, column, cause) in [
        ("X.", "B19 C19", 5, "outside the pattern"),
        ("X.", "W A19", 3, "there already"),
        ("+--\n|.O\n|O.", "A19", 1, "no liberty"),
    ] {
        let error = after(diagram, moves).unwrap_err();
        assert_eq!(error.column(), column, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

/// A folder lists its files in any order.
fn sorted_seeds() -> Vec<Vec<u8>> {
    let mut seeds = kifu_checks::seeds("pattern");
    seeds.sort();
    seeds
}

#[test]
fn fuzz_seeds() {
    for seed in sorted_seeds() {
        kifu_checks::pattern::check(&seed);
    }
}

proptest! {
    #![proptest_config(repeatable(600))]

    #[test]
    fn damaged_seeds_keep_the_invariants(
        seed in prop::sample::select(sorted_seeds()),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), "[-+|.XOx?12$ \r\n\\[\\]();aé\0]{0,2}", 0..3usize),
            1..4,
        ),
    ) {
        let mut data = seed;
        for (at, text, removed) in edits {
            let at = at.index(data.len());
            data.splice(at..data.len().min(at + removed), text.bytes());
        }
        kifu_checks::pattern::check(&data);
    }
}
