"""Runs both sides of each row of "Coming from sgfmill", and sees that no row is missing."""

import ast
import datetime
import inspect
import re
from pathlib import Path

import numpy
import pytest
from sgfmill import boards, sgf, sgf_grammar, sgf_moves

import kifu

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
SECTION = PAGE.split("## Coming from sgfmill")[1].split("\n## ")[0]
ROWS = [line.split(" | ")[:2] for line in SECTION.splitlines() if line.startswith("| `")]
PAIRS = [
    (theirs, ours.strip("`"))
    for cell, ours in ROWS
    for theirs in re.findall("`(.*?)`", cell)
    if ours.startswith("`")
]

DATA = (
    b"(;FF[4]CA[UTF-8]GM[1]SZ[9]PB[Ann]KM[6.5]HA[2]RE[W+R]AB[ba][ab][bc]AW[ca][bb][db][cc]"
    b";W[ee]C[a \\] b]TR[aa:ab][gc]LB[cd:A](;B[ff];W[])(;B[gg]))"
)


def run(code, names):
    """Runs statements, and gives the value of the last if it has one."""
    tree = ast.parse(code)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(ast.unparse(tree), names)
    return eval(ast.unparse(last), names)


def from_sgfmill(value):
    """What kifu should give for what sgfmill gave, in the form of `plain`."""
    match value:
        case "b" | "w":
            return value.upper()
        case (int(row), int(column)):
            return (8 - row, column)
        case sgf.Sgf_game():
            return from_sgfmill(value.serialise())
        case sgf.Tree_node():
            above = value.owner.get_sequence_above(value)
            return ["node", *(node.parent.index(node) for node in [*above, value][1:])]
        case boards.Board():
            return [[from_sgfmill(value.get(8 - y, x)) for x in range(9)] for y in range(9)]
        case type():
            return kifu.DocumentNode
        case dict() | bytes() | str() | int() | float() | None:
            return plain(value)
        case set():
            return {from_sgfmill(item) for item in value}
    return [from_sgfmill(item) for item in value]


def plain(value):
    match value:
        case (int(), int()):
            return value
        case bytes() if value.startswith(b"(;"):
            return plain(kifu.Document(value))
        case kifu.Document():
            return [(plain(node), meaning(node)) for node in value.walk()]
        case kifu.DocumentNode():
            return ["node", *(node.parent.children.index(node) for node in value.path()[1:])]
        case kifu.Board():
            return [[value[y, x] for x in range(9)] for y in range(9)]
        case list() | tuple():
            return [plain(item) for item in value]
    return value


def meaning(node):
    """A node's properties, but for how a list of stones is spelled."""
    points = {name: set(kifu.Board(9).points(node[name])) for name in ["AB", "AW"] if name in node}
    return node.properties | points


@pytest.mark.parametrize(("theirs", "ours"), PAIRS)
def test_both_sides_do_the_same(theirs, ours, tmp_path):
    (tmp_path / "a.sgf").write_bytes(DATA)
    shared = {"data": DATA, "text": DATA.decode(), "date": datetime.date(2020, 1, 2)}
    game, doc = sgf.Sgf_game.from_bytes(DATA), kifu.Document(DATA)
    their_names = shared | {"sgf": sgf, "sgf_moves": sgf_moves, "boards": boards, "game": game}
    their_names |= {"root": game.root, "node": game.root[0], "child": game.root[0][1]}
    their_names |= {"point": (7, 2), "points": [(0, 0), (0, 1)], "stone": (7, 1)}
    their_names["board"] = sgf_moves.get_setup_and_moves(game)[0]
    their_names["board"].play(2, 2, "w")
    their_names["coarse"] = sgf_grammar.parse_sgf_game(DATA)
    our_names = shared | {"kifu": kifu, "numpy": numpy, "doc": doc, "path": tmp_path}
    our_names |= {"root": doc.root, "node": doc.walk()[1], "child": doc.walk()[-1]}
    our_names |= {"point": (1, 2), "points": [(8, 0), (8, 1)], "stone": (1, 1)}
    our_names["board"] = kifu.Cursor(doc).board
    our_names["board"].play("W", (6, 2))

    expected, found = from_sgfmill(run(theirs, their_names)), plain(run(ours, our_names))
    # sgfmill lists points from the bottom.
    if re.search("board_points|list_occupied_points", theirs):
        expected, found = sorted(expected), sorted(found)
    assert found == expected
    assert plain(doc) == from_sgfmill(game)
    assert plain(our_names["board"]) == from_sgfmill(their_names["board"])


def test_everything_has_its_row():
    game = sgf.Sgf_game.from_bytes(DATA)
    names = {*dir(game), *dir(game.root[0]), *dir(boards.Board(9))}
    for module in [sgf, sgf_moves, boards]:
        members = inspect.getmembers(module, callable)
        names |= {name for name, member in members if member.__module__ == module.__name__}
    listed = set(re.findall(r"\.(\w+)", " ".join(theirs for theirs, _ in ROWS)))
    # `Board.board` is sgfmill's own storage, which it does not document.
    assert {name for name in names if not name.startswith("_")} - listed == {"board"}
