"""Wrong arguments get kifu's own words, and hints that lead somewhere."""

import inspect
import io
import re
from pathlib import Path

import pytest

import kifu

SGF = "(;SZ[9]PB[Ann]LB[aa:A];B[ee])"
FOREIGN = re.compile(
    r"extract|while processing|is not an instance|cannot be (cast|converted|interpreted)|Vec|"
    r"C long|out of range integral|not iterable|kifu::|Reader|must be real|Py[A-Z]"
)


def wrong_values():
    [game] = kifu.parse_all(SGF)
    doc = game.edit()
    plain = [None, 1.5, -3, 2**70, "x", b"x", [], [5], (1, "x"), {}, object(), io.StringIO()]
    return [*plain, Path("x.sgf"), "x.sgf", SGF, game, doc, doc.root, game.tree(), kifu.Board()]


def calls(path):
    """Each function, with right arguments for it."""
    [game] = kifu.parse_all(SGF)
    doc, board = game.edit(), kifu.Board(9)
    node, cursor = doc.walk()[1], kifu.Cursor(doc)
    for function in [kifu.parse, kifu.parse_all, kifu.Document, kifu.check, kifu.fix]:
        yield function, [SGF]
    for function in [kifu.games, kifu.Document.load, doc.save]:
        yield function, [path]
    yield from [
        (kifu.table, [path, "black"]),
        (kifu.search, [path, "(;AB[dd])"]),
        (kifu.batches, [path, "turn", 1, 1, True, 0, "komi"]),
        (kifu.Board, [9, "Chinese"]),
        (kifu.Cursor, [doc]),
        (game.field, ["black"]),
        (game.board, [0]),
        (game.svg, [0]),
        (board.svg, []),
        (game.planes, ["turn", 0]),
        (game.column, ["BL", float, 0]),
        (game.column, ["BL", int, 0]),
        (game.tree().__getitem__, ["PB"]),
        (doc.root.__setitem__, ["C", "x"]),
        (doc.root.add, ["TR", "aa"]),
        (node.add_child, [0]),
        (node.move_to, [doc.root, 0]),
        (cursor.go_to, [node]),
        (board.set_up, [[], [], []]),
        (board.__setattr__, ["turn", "B"]),
    ]
    for name in ["__getitem__", "__delitem__", "get", "pop", "halves", "raw", "find"]:
        yield getattr(doc.copy().root, name), ["LB"]
    for function in [board.play, board.force, board.is_legal, cursor.play]:
        yield from [(function, ["B", None]), (function, [1, -1, -1]), (function, [(1, -1, -1)])]
    names = (
        "legal_moves stones chain liberties captures handicap_points point sgf gtp points values"
    )
    for name in [*names.split(), "__getitem__"]:
        yield getattr(board, name), ["aa"]


@pytest.mark.filterwarnings("ignore::kifu.UnreadableWarning")
def test_no_message_is_in_the_words_of_the_bindings(write, monkeypatch):
    path = write(SGF)
    monkeypatch.chdir(path.parent)
    messages = []
    for function, right in calls(path):
        parameters = inspect.signature(function).parameters.values()
        keywords = [it.name for it in parameters if it.kind == it.KEYWORD_ONLY]
        if function is kifu.games:
            keywords = list(kifu.Options.__annotations__)
        places = range(function.__name__ == "__setattr__", len(right))
        for wrong in wrong_values():
            tries = [([*right[:at], wrong, *right[at + 1 :]], {}) for at in places]
            for arguments, named in [*tries, *((right, {name: wrong}) for name in keywords)]:
                try:
                    function(*arguments, **named)
                except (TypeError, ValueError, LookupError, OSError) as error:
                    notes = getattr(error, "__notes__", [])
                    messages.append(f"{function.__name__}: {error} {notes}")
    assert len(messages) > 2000
    assert {message for message in messages if FOREIGN.search(message)} == set()


@pytest.mark.parametrize("function", [kifu.parse, kifu.parse_all, kifu.Document, kifu.Cursor])
@pytest.mark.parametrize("path", ["games/a (1).sgf", Path("a.sgf")])
def test_a_path_for_text(function, path):
    with pytest.raises((TypeError, kifu.SgfError), match=r"kifu\.Document\.load\(path\)"):
        function(path)


@pytest.mark.parametrize("function", [kifu.games, kifu.table, kifu.Document.load])
@pytest.mark.parametrize("sgf", [SGF, f"\ufeff\n( ;C[\0]){SGF}"])
def test_text_for_a_path(function, sgf):
    with pytest.raises((TypeError, ValueError), match=r"kifu\.parse_all"):
        function(sgf)


@pytest.mark.parametrize("function", [kifu.parse, kifu.Document])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_a_collection_in_memory_has_a_way_on(function, codec):
    data = f"{SGF}\n(;PB[Bo])".encode(codec)
    with pytest.raises(kifu.SgfError, match=r"^line 2, column 1: .*kifu\.parse_all.*extra-game"):
        function(data)
    assert [(game.game, game.black) for game in kifu.parse_all(data)] == [(1, "Ann"), (2, "Bo")]


@pytest.mark.parametrize("function", [kifu.parse, kifu.Document, kifu.games, kifu.check])
def test_one_form_of_a_game_for_another(function):
    [game] = kifu.parse_all(SGF)
    for given, hint in [
        (game, r"not Game; .*edit\(\)"),
        (game.edit(), r"not Document; .*bytes\(document\)"),
        (game.tree(), "not Node; "),
    ]:
        with pytest.raises(TypeError, match=hint):
            function(given)
