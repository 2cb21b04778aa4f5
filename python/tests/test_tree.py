"""`kifu.parse` and `kifu.Node`."""

import copy
import pickle
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import pytest

import kifu


def test_properties_and_children():
    root = kifu.parse("(;AB[aa][bb]C[a\\]\\\nb\tc](;B[cc];W[dd])(;B[ee]))")
    assert root.properties == {"AB": ["aa", "bb"], "C": ["a]b c"]}
    assert [child.properties for child in root.children] == [{"B": ["cc"]}, {"B": ["ee"]}]
    assert [list(node.properties)[-1] for node in root.walk()] == ["C", "B", "W", "B"]
    assert root.children[0].walk() == root.main_line()[1:]
    assert (root.parent, root.children[1].parent) == (None, root)
    assert repr(root.children[0]) == "<kifu.Node {'B': ['cc']} children=1>"


@pytest.mark.parametrize(
    "sgf",
    [
        "(;CA[GBK]C[黑先])",
        "(;CA[GBK]C[黑先])".encode("gbk"),
        "(;C[黑先])".encode("utf-16"),
        bytearray("(;C[黑先])".encode()),
        memoryview("(;C[黑先])".encode()),
    ],
)
def test_text_and_bytes(sgf):
    assert kifu.parse(sgf).properties["C"] == ["黑先"]


def test_a_charset_is_for_bytes():
    assert kifu.parse(b"(;C[\xc8])", charset="windows-1251").properties == {"C": ["И"]}
    with pytest.raises(TypeError, match="already decoded"):
        kifu.parse("(;)", charset="gbk")


def test_other_types_are_refused():
    with pytest.raises(TypeError, match="not int"):
        kifu.parse(5)


@pytest.mark.parametrize(
    ("sgf", "code", "line", "column"),
    [
        ("", "tree-missing", 1, 1),
        ("()", "empty-variation", 1, 1),
        ("(;C[黑]\n;C[黑]w[dp])", "irregular-name", 2, 6),
        ("(;C[a]C[b])", "repeated-property", 1, 7),
        ("(;B[aa]", "unclosed-game", 1, 8),
        ("(;) more", "text-outside-game", 1, 5),
        ("(;)\n(;)", "extra-game", 2, 1),
    ],
)
def test_strict_by_default(sgf, code, line, column):
    with pytest.raises(ValueError, match=f"^line {line}, column {column}: ") as raised:
        kifu.parse(sgf)
    error = raised.value
    assert (type(error), error.code, error.line, error.column) == (
        kifu.SgfError,
        code,
        line,
        column,
    )
    assert "kifu::" not in error.message


def test_recovery_reports_each_repair():
    repairs = []
    root = kifu.parse("Look: (;C[a]C[b]) Bye", strict=False, on_repair=repairs.append)
    assert root.properties == {"C": ["a", "b"]}
    codes = ["text-outside-game", "repeated-property", "text-outside-game"]
    assert [repair.code for repair in repairs] == codes


def test_a_lone_surrogate_is_damaged_text():
    with pytest.warns(kifu.RepairWarning, match="damaged-text"):
        assert set(kifu.parse("(;C[\ud800])").properties["C"][0]) == {"\ufffd"}


@pytest.mark.parametrize(
    ("one", "other", "is_equal"),
    [
        ("(;A[1]B[2];C[3])", "(;B[2] A[\\1](;C[3]))", True),
        ("(;A[1][2])", "(;A[2][1])", False),
        ("(;A[1])", "(;B[1])", False),
        ("(;A[1])", "(;A[1]B[1])", False),
        ("(;;A[1])", "(;;A[2])", False),
        ("(;;)", "(;;;)", False),
        ("(;;;)", "(;(;)(;))", False),
    ],
)
def test_equality(one, other, is_equal):
    assert (kifu.parse(one) == kifu.parse(other)) is is_equal
    assert (kifu.parse(other) != kifu.parse(one)) is not is_equal


def test_equality_looks_only_downwards():
    branch = kifu.parse("(;A[1](;B[2])(;C[3];D[4])(;E[5]))").children[1]
    assert branch == kifu.parse("(;C[3];D[4])")
    assert branch != "(;C[3];D[4])"


def test_a_node_keeps_its_tree_alive(read):
    leaf = read("(;PB[Ann];B[aa])").tree().children[0]
    for number in range(100):
        read(f"(;PB[{number:03}];B[bb])").tree()
    assert leaf.parent.properties == {"PB": ["Ann"]}


def test_a_pickle_holds_the_tree_once():
    nodes = kifu.parse(f"(;C[{'x' * 10_000}]{';B[aa]' * 50})").walk()
    pickled = pickle.dumps(nodes)
    assert len(pickled) < 20_000
    assert pickle.loads(pickled) == nodes


@pytest.mark.parametrize("level", [";B[aa]", "(;B[aa]"])
def test_a_million_deep(level, read):
    depth = 1_000_000
    sgf = "(;" + level * depth + ")" * (1 + depth * level.count("("))

    def use():
        root, game = kifu.parse(sgf), read(sgf)
        leaf, steps = root, 0
        while children := leaf.children:
            leaf, steps = children[0], steps + 1
        assert steps == len(root.walk()) - 1 == len(game.main_line()) == depth
        assert repr(root) == "<kifu.Node {} children=1>"
        assert root == game.tree() == copy.deepcopy(root) == pickle.loads(pickle.dumps(root))
        assert root != kifu.parse("B[bb]".join(sgf.rsplit("B[aa]", 1)))
        assert game.board()[0, 0] == 1

    # On so small a stack, any recursion would crash.
    usual = threading.stack_size(256 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(use).result()
    finally:
        threading.stack_size(usual)


def test_a_node_is_a_mapping_like_a_document_s():
    sgf = "(;B[pd]TR[aa]XX[1][2];)"
    root = kifu.parse(sgf)
    assert isinstance(root, Mapping)
    assert (
        dict(root) == dict(kifu.Document(sgf).root) == {"B": "pd", "TR": ["aa"], "XX": ["1", "2"]}
    )
    assert (len(root), root.get("W"), "B" in root, 0 in root) == (3, None, True, False)
    assert list(root.items()) == list(zip(root, root.values(), strict=True))
    assert (len(root.children[0]), bool(root.children[0])) == (0, True)
    with pytest.raises(KeyError):
        root["W"]
