import copy
import doctest
import pickle
import re
from collections.abc import MutableMapping
from pathlib import Path

import numpy as np
import pytest

import kifu

ODD = b"\xef\xbb\xbf( ;GM[1]  SZ[9]\r\nPB[Ann]\tPW [Bo]AB[aa]AP[a\\:b:c]AB[bb]\r\n;B[cg]\r\n)\r\n"


def names(nodes):
    return "".join(node["N"] for node in nodes)


def test_only_what_changed_is_saved_anew():
    doc = kifu.Document(ODD)
    for name, value in dict(doc.root).items():
        doc.root[name] = value
    assert bytes(doc) == ODD
    doc.root["PB"] = "A]n"
    del doc.root["PW"]
    assert bytes(doc) == ODD.replace(b"[Ann]", b"[A\\]n]").replace(b"PW [Bo]", b"")


def test_a_new_game():
    doc = kifu.Document()
    doc.root["PB"] = "Ann"
    node = doc.root.add_child()
    node["B"] = "pd"
    assert bytes(doc) == b"(;PB[Ann];B[pd])"
    assert (doc.game().black, doc.game().board()[3, 15]) == ("Ann", 1)


def test_a_game_of_a_scan_is_edited_in_its_charset(tmp_path):
    sgf = "(;CA[Shift_JIS]PB[佐藤十]PW[x]"
    (tmp_path / "a.sgf").write_bytes(sgf.encode("cp932"))
    [game] = kifu.games(tmp_path, on_repair="ignore")
    doc = game.edit()
    doc.root["PW"] = "鈴木"
    assert bytes(doc) == (sgf.replace("[x]", "[鈴木]") + ")").encode("cp932")
    doc.root["PW"] = "김"
    assert (doc.charset, str(doc)) == ("UTF-8", "(;CA[UTF-8]PB[佐藤十]PW[김])")


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("bom", ["\ufeff", ""])
def test_utf16_stays_utf16(codec, bom):
    doc = kifu.Document(f"{bom}(;PB[王])\r\n".encode(codec))
    doc.root["PW"] = "김"
    assert bytes(pickle.loads(pickle.dumps(doc))) == f"{bom}(;PB[王]PW[김])\r\n".encode(codec)


def test_damage_is_an_error_unless_repairs_are_asked_for():
    with pytest.raises(kifu.SgfError, match="unclosed-game"):
        kifu.Document("(;B[pd]\n")
    with pytest.raises(kifu.SgfError, match="extra-game"):
        kifu.Document("(;B[pd])(;B[dd])")
    repairs = []
    doc = kifu.Document("(;B[pd]\n", strict=False, on_repair=repairs.append)
    assert (bytes(doc), [repair.code for repair in repairs]) == (b"(;B[pd])\n", ["unclosed-game"])


def test_reading_properties():
    root = kifu.Document(ODD).root
    assert (root["PB"], root["AB"], root.get("C", "")) == ("Ann", ["aa", "bb"], "")
    assert list(root) == ["GM", "SZ", "PB", "PW", "AB", "AP"]
    assert (root.properties["AB"], root.raw("AP")) == (["aa", "bb"], [b"a\\:b:c"])
    assert (root.halves("AP"), root.halves("SZ")) == ([("a:b", "c")], [("9", None)])
    for missing in [root.__getitem__, root.__delitem__, root.raw, root.halves]:
        with pytest.raises(KeyError):
            missing("C")


@pytest.mark.parametrize(
    ("name", "value", "written"),
    [
        ("KM", 6.5, "KM[6.5]"),
        ("KM", 1e-7, "KM[0.0000001]"),
        ("HA", np.int8(2), "HA[2]"),
        ("AB", ["aa", "bb"], "AB[aa][bb]"),
        ("AB", ("aa", "bb"), "AB[aa][bb]"),
        ("AB", iter(["aa"]), "AB[aa]"),
        ("AB", [], ""),
        ("AP", ("a:b", 2), "AP[a\\:b:2]"),
        ("SZ", (9, 13), "SZ[9:13]"),
        ("LB", ("dd", "A"), "LB[dd:A]"),
        ("LB", ("dd:A", "pp:B"), "LB[dd:A][pp:B]"),
        ("LB", [("dd", 1), "pp:B"], "LB[dd:1][pp:B]"),
    ],
)
def test_what_can_be_assigned(name, value, written):
    doc = kifu.Document()
    doc.root[name] = value
    assert str(doc) == f"(;{written})"


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("B", (3, 15), TypeError),
        ("AB", [(3, 15)], TypeError),
        ("LB", [((3, 15), "A")], TypeError),
        ("C", None, TypeError),
        ("C", b"bytes", TypeError),
        ("DO", True, TypeError),
        ("KM", float("nan"), ValueError),
        ("C", "\ud800", UnicodeError),
        ("pb", "Ann", kifu.EditError),
        ("CA", "klingon", kifu.EditError),
    ],
)
def test_what_cannot_be_assigned(name, value, error):
    doc = kifu.Document()
    with pytest.raises(error):
        doc.root[name] = value
    assert bytes(doc) == b"(;)"


@pytest.mark.parametrize("index", [None, -9, -2, -1, 0, 1, 2, 3, 9])
def test_children_are_placed_as_in_a_list(index):
    root = kifu.Document("(;(;N[a])(;N[b])(;N[c]))").root
    for name, expected in [("b", list("ac")), ("x", None)]:
        expected = expected or list(names(root.children))
        expected.insert(9 if index is None else index, name)
        if name == "b":
            root.children[1].move_to(root, index)
        else:
            root.add_child(index)["N"] = name
        assert names(root.children) == "".join(expected)


def test_walking():
    doc = kifu.Document("(;N[a]C[x](;N[b](;N[c])(;N[d]))(;N[e]))")
    _, b, _, d, _ = doc.walk()
    assert [names(nodes) for nodes in [doc.main_line(), b.walk(), d.path()]] == [
        "abc",
        "bcd",
        "abd",
    ]
    assert (d.find("C"), d.find("B"), d.parent, doc.root.parent) == (doc.root, None, b, None)
    assert d.document is doc
    assert len({*doc.walk(), *doc.walk(), *doc.copy().walk()}) == 10


def test_a_wrong_edit_raises_and_changes_nothing():
    doc = kifu.Document("(;N[a];N[b];N[c];N[d])")
    a, b, c, d = doc.walk()
    d.remove()
    for edit, code in [
        (a.remove, "root"),
        (lambda: b.move_to(c), "cycle"),
        (lambda: c.move_to(doc.copy().root), "no-such-node"),
        (d.add_child, "no-such-node"),
        (lambda: d["N"], "no-such-node"),
    ]:
        with pytest.raises(kifu.EditError) as raised:
            edit()
        assert pickle.loads(pickle.dumps(raised.value)).code == code
        assert "None" not in str(raised.value)
    assert (bytes(doc), repr(d)) == (b"(;N[a];N[b];N[c])", "<kifu.DocumentNode, removed>")


def test_a_game_that_would_be_cut_is_not_saved():
    doc = kifu.Document("(;GM[1](;GN[one])(;GN[two]))")
    doc.root.children[1]["SZ"] = 9
    with pytest.raises(kifu.EditError, match="not-one-game"):
        bytes(doc)
    assert pickle.loads(pickle.dumps(doc)) == doc


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_equal_and_apart(duplicate):
    doc = kifu.Document(ODD)
    other = duplicate(doc)
    assert (other, bytes(other)) == (doc, ODD)
    other.root.add("AB", "cc")
    assert other != doc


def test_a_million_deep():
    doc = kifu.Document(b"(;" + b"(;" * 1_000_000 + b")" * 1_000_001)
    doc.main_line()[-1]["C"] = "end"
    assert pickle.loads(pickle.dumps(doc)) == doc
    doc.root.children[0].remove()
    assert bytes(doc) == b"(;)"


def test_the_manual_is_true():
    page = (Path(__file__).parents[2] / "docs" / "editing.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {"kifu": kifu}, "editing", None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


def test_a_long_list_grows_in_linear_time():
    document = kifu.Document("(;LB[aa:x]C[c])")
    for number in range(200_000):
        document.root.add("LB", ("bb", str(number)))
    labels = "".join(f"[bb:{number}]" for number in range(200_000))
    assert bytes(document) == f"(;LB[aa:x]{labels}C[c])".encode()


def test_an_unsure_charset_must_be_named_before_text_is_written():
    sgf = b"(;PB[Jos\xe9])"
    with pytest.raises(kifu.EditError, match="name the charset") as raised:
        kifu.Document(sgf, on_repair="ignore").root["PW"] = "René"
    assert raised.value.code == "unsure-charset"
    document = kifu.Document(sgf, charset="latin-1")
    document.root["PW"] = "René"
    assert bytes(document) == b"(;CA[ISO-8859-1]PB[Jos\xe9]PW[Ren\xe9])"


def test_a_charset_that_earlier_games_suggested_is_pickled_as_a_guess(write):
    sure = "(;PB[古力]PW[常昊]C[这是一盘非常精彩的对局，黑棋在中盘战斗中取得了优势。])"  # noqa: RUF001
    last = "(;PB[柯洁])".encode("gbk")
    *_, game = kifu.games(write(sure.encode("gbk") + last), on_repair="ignore")
    assert [repair.code for repair in game.repairs] == ["guessed-charset"]
    assert kifu.Document(last, on_repair="ignore").charset != game.charset == "GBK"
    doc = game.edit()
    doc.root["PW"] = "Ann"
    of_pickled_game = pickle.loads(pickle.dumps(game)).edit()
    of_pickled_game.root["PW"] = "Ann"
    for other in [pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(doc)))), of_pickled_game]:
        assert (other, other.charset, other.root["PB"]) == (doc, "GBK", "柯洁")
        assert bytes(other) == last.replace(b"])", b"]PW[Ann])")
        with pytest.raises(kifu.EditError, match="unsure-charset"):
            other.root["PW"] = "王"


def test_a_node_is_a_mutable_mapping():
    doc = kifu.Document("(;PB[Ann]AB[aa]KM[6.5]AB[bb];)")
    root = doc.root
    assert isinstance(root, MutableMapping)
    assert list(root.items()) == [("PB", "Ann"), ("AB", ["aa", "bb"]), ("KM", "6.5")]
    assert (len(root), "Ann" in root.values(), 0 in root) == (3, True, False)
    assert (root.pop("KM"), root.pop("KM", None), root.setdefault("PB", "Bo")) == (
        "6.5",
        None,
        "Ann",
    )
    with pytest.raises(KeyError):
        root.pop("KM")
    root.update({"PW": "Bo"}, HA=2)
    root.children[0].update(kifu.parse("(;B[cc]TR[aa])"))
    assert root.popitem() == ("PB", "Ann")
    assert bytes(doc) == b"(;AB[aa]AB[bb]PW[Bo]HA[2];B[cc]TR[aa])"
    root.clear()
    assert (len(root), bool(root)) == (0, True)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("B", "Q16", 'SGF writes Q16 as "pd"'),
        ("W", "pass", 'a pass as ""'),
        ("W", "PD", "19x19 board has no point"),
        ("B", "p", "expected a point"),
        ("AB", ["aa", "D4"], '"dp"'),
        ("AW", "aa bb", "expected a point"),
        ("AE", "", "expected a point"),
        ("TR", "aa:zz", "no point"),
        ("VW", "A1:C3", "expected a point"),
        ("LB", ("Q16", "A"), '"pd"'),
        ("LB", "dd", '"text"'),
        ("AR", ("aa", "Q16"), '"pd"'),
        ("LN", "aa", '"cc"'),
    ],
)
def test_go_takes_only_points_of_its_board_and_other_games_take_anything(name, value, cause):
    doc = kifu.Document()
    last = value[-1] if isinstance(value, list) else value
    for edit in [lambda: doc.root.update({name: value}), lambda: doc.root.add(name, last)]:
        with pytest.raises(kifu.EditError, match=f"^{name}: .*{cause}.*invalid-point"):
            edit()
    assert bytes(doc) == b"(;)"
    doc.root.update({"GM": 11, name: value})
    assert name in doc.root


def test_the_points_that_go_takes():
    root = kifu.Document("(;AB[Q16])").root
    root.update(B="", W="tt", VW="", TR="aa:ss", LB="aa:b:c", AB=[*root["AB"], "aa"])
    root.update(SZ=25, AW="yy")
    del root["SZ"]
    with pytest.raises(kifu.EditError, match="set SZ first"):
        root["AE"] = "yy"
    assert (root["AB"], root["AW"]) == (["Q16", "aa"], ["yy"])


def test_names_that_programs_make_up(read):
    game = read("(;GM[1];B[aa]MY_W[7];W[bb])")
    assert (game.moves, game.column("MY_W", int).tolist()) == (2, [7, -1])
    assert dict(game.tree().children[0]) == {"B": "aa", "MY_W": "7"}
    doc = pickle.loads(pickle.dumps(game.edit()))
    doc.walk()[1]["MY_W"] = 8
    assert bytes(doc) == b"(;GM[1];B[aa]MY_W[8];W[bb])"
