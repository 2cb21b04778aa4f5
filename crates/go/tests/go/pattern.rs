//! Reading patterns.

use kifu_go::{Pattern, Size};
use proptest::prelude::*;

use crate::repeatable;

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
        "$$ (;_;) (Oops)",
        "[go]$$B Black to play",
    ] {
        assert_eq!(read(format!("{title}\n{rows}")), ".X.\n.O.\n", "{title}");
    }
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
        ("...\n.+.", (2, 2), "inside the row"),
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
