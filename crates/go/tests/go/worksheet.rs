//! Worksheets of problems and of books.

use kifu_go::{ErrorKind, Worksheet};
use proptest::prelude::*;

use crate::sheet::{boards, commented_tree, words};
use crate::{game, games, repeatable};

fn worksheet(sgf: &str) -> Worksheet {
    let mut worksheet = Worksheet::new();
    games(sgf).for_each(|game| worksheet.add(&game).unwrap());
    worksheet
}

fn outline(sgf: &str) -> String {
    words(worksheet(sgf).text()).join(" | ")
}

#[test]
fn questions_come_first_and_show_no_move() {
    let sgf = "(;SZ[5]GN[<Easy>]AB[ba]AW[aa]LB[ab:A]C[Is A good?](;B[ab]C[Yes])(;B[cc]C[No]))\
               (;SZ[5]AB[aa]AW[ab];W[ba])(;SZ[5]AB[cc]PL[W])";
    assert_eq!(
        outline(sgf),
        "Problems | <Easy> | Problem 1. Black to play | Is A good? | Problem 2. White to play | \
         Problem 3. White to play | Solutions | Diagram 1.1 | Black 1: Yes | \
         Diagram 1.2. Instead of Black 1 in Diagram 1.1 | Black 1: No | Solution 2"
    );
    let page = worksheet(sgf).html().to_string();
    let (questions, solutions) = page.split_once("<h1>Solutions").unwrap();
    assert_eq!(boards(questions), ["A", "", ""]);
    assert_eq!(boards(solutions), ["1", "1", "1"]);
    assert!(questions.contains("&lt;Easy&gt;"));
}

#[test]
fn a_book_gives_its_branches_and_says_its_preface_once() {
    assert_eq!(
        outline(
            "(;SZ[5]GN[Book]C[Preface]PL[B](;C[Read this])\
             (;N[Chapter](;AB[aa]C[One];W[bb])(;AB[aa]AW[cc]B[bb]))(;C[Three];AW[aa];B[bb]))"
        ),
        "Problems | Book: Preface | Read this | Chapter | Problem 1. White to play | One | \
         Problem 2. Black to play | Problem 3. Black to play | Three | \
         Solutions | Solution 1 | Solution 2 | Solution 3"
    );
    for (sgf, problems) in [
        ("(;AB[aa](;AW[bb];B[cc])(;AW[cc];B[bb]))", 2),
        ("(;AB[aa](;AW[bb]C[Right])(;AW[cc]C[Wrong]))", 1),
        ("(;AB[aa](;W[bb])(;AW[cc];B[bb]))", 1),
        ("(;SZ[3](;B[bb])(;B[aa]))", 1),
        ("(;C[Nothing])", 0),
    ] {
        assert_eq!(worksheet(sgf).len(), problems, "{sgf}");
    }
}

#[test]
fn a_branch_may_have_a_size_of_its_own() {
    let book = b"(;SZ[2]C[Preface](;SZ[3]AB[cc];W[aa])(;AB[bb]C[Small]))";
    let mut worksheet = Worksheet::new();
    worksheet
        .add(&kifu::games(book).next().unwrap().unwrap())
        .unwrap();
    let text = worksheet.text().to_string();
    assert!(
        text.contains(" 1  . . X  1") && text.contains(" 1  . X  1"),
        "{text}"
    );
    assert_eq!(
        words(text).join(" | "),
        "Problems | Preface | Problem 1. White to play | Problem 2. Black to play | Small | \
         Solutions | Solution 1"
    );
}

#[test]
fn a_question_is_cropped_as_its_solution_is() {
    let text = worksheet("(;AB[ba]AW[aa];B[ea])").crop().text().to_string();
    assert_eq!(text.matches("     A B C D E F G\n").count(), 2, "{text}");
    assert!(!text.contains('H'));
}

#[test]
fn the_last_two_pages_share_their_problems() {
    let book = format!("(;{})", "(;AB[ba]AW[aa][ee];B[ab])".repeat(13));
    let page = worksheet(&book).crop().html().to_string();
    let questions = page.split_once("<h1>Solutions").unwrap().0;
    let pages = questions.split(r#"class="page""#).skip(1);
    assert_eq!(Vec::from_iter(pages.map(|page| boards(page).len())), [9, 4]);
}

#[test]
fn a_book_that_is_too_large_adds_nothing() {
    let mut worksheet = worksheet("(;AB[ba]AW[aa];B[ab])");
    let before = worksheet.text().to_string();
    let book = format!("(;SZ[2]{})", "(;AB[aa];W[])".repeat(5000));
    let error = worksheet.add(&game(&book)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLargeToDraw);
    assert_eq!(worksheet.text().to_string(), before);
}

proptest! {
    #![proptest_config(repeatable(100))]

    #[test]
    fn every_comment_is_there_once((sgf, comments) in commented_tree()) {
        let page = worksheet(&sgf).crop().html().to_string();
        for (comment, _) in comments {
            prop_assert_eq!(page.matches(&comment).count(), 1, "{}", comment);
        }
    }
}
