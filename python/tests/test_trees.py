"""Cutting, turning and merging documents."""

import doctest
import re
from pathlib import Path

import pytest

import kifu

GAME = "(;SZ[9]PB[Ann]RE[B+R];B[gd];W[cc]C[Slow.];B[cg])"


def test_manual():
    page = (Path(__file__).parents[2] / "docs" / "trees.md").read_text(encoding="utf-8")
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(session, {"kifu": kifu}, "trees", None, None)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 4)


def test_a_cursor_follows_each_change():
    doc = kifu.Document(GAME)
    cursor = kifu.Cursor(doc.main_line()[-1])
    doc.swap_colors()
    doc.turn(180)
    doc.cut(2)
    assert str(doc) == "(;SZ[9]PW[Ann]RE[W+R]AB[gg]AW[cf]PL[W]C[Slow.];W[gc])"
    assert (cursor.move, cursor.move_number) == (("W", (2, 6)), 1)
    doc.cut(stop=0)
    assert cursor.node == doc.root


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda doc: doc.cut(4), IndexError),
        (lambda doc: doc.cut(-1), ValueError),
        (lambda doc: doc.cut(2, 1), ValueError),
        (lambda doc: doc.cut("2"), TypeError),
        (lambda doc: doc.turn(45), ValueError),
        (lambda doc: doc.merge(GAME), TypeError),
        (lambda doc: doc.merge(doc, names=["one"]), ValueError),
        (lambda doc: doc.merge(doc, names="ab"), TypeError),
        (lambda doc: doc.merge(kifu.Document("(;SZ[9];B[aa])"), kifu.Document()), kifu.EditError),
    ],
)
def test_a_change_that_fails_changes_nothing(change, error):
    doc = kifu.Document(GAME)
    with pytest.raises(error):
        change(doc)
    assert str(doc) == GAME


def test_what_is_left_as_it_was_is_a_warning():
    with pytest.warns(UserWarning, match="`RE`"):
        kifu.Document("(;RE[Ann won])").swap_colors()


def test_comments_go_by_the_names_of_their_files(tmp_path):
    (tmp_path / "ann.sgf").write_text(GAME)
    (tmp_path / "bo.sgf").write_text(GAME.replace("Slow", "Solid"))
    doc, other = (kifu.Document.load(tmp_path / name) for name in ["ann.sgf", "bo.sgf"])
    named = doc.copy()
    named.merge(other, names=["Ann", "Bo"])
    assert named.main_line()[2]["C"] == "Ann:\nSlow.\n\nBo:\nSolid."
    doc.merge(other)
    doc.save(tmp_path / "ann.sgf")
    assert "C[ann.sgf:\nSlow.\n\nbo.sgf:\nSolid.]" in (tmp_path / "ann.sgf").read_text()


def test_a_branch_does_not_replace_its_book(tmp_path):
    book, sgf = tmp_path / "book.sgf", "(;SZ[9](;AB[aa])(;AB[bb]))"
    book.write_text(sgf)
    first, second = kifu.Document.load(book).branches()
    with pytest.raises(kifu.EditError, match="other branches"):
        first.save(book)
    second.save(tmp_path / "second.sgf")
    assert (book.read_text(), (tmp_path / "second.sgf").read_text()) == (sgf, "(;SZ[9]AB[bb])\n")
