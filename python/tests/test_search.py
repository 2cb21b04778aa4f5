"""`kifu.search`, and choosing games by a pattern."""

import pickle
import re
import tarfile
import xml.etree.ElementTree as ET
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

import kifu
import kifu.dask

STAR = """
    +------
    |......
    |......
    |......
    |...X..
    |......
    |......
"""
GAMES = """
(;DT[1990]RE[W+R];B[pd];W[qf])
(;DT[2001]RE[W+R];B[jj];W[dp];W[kk];B[fq])
(;DT[2020];B[dd];W[pp])
(;SZ[9];B[ee])
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games.sgf").write_text(GAMES)
    return tmp_path / "games.sgf"


def matches(path, **options):
    return [(game.game, game.matched_at) for game in kifu.games(path, **options)]


def test_result(path):
    found = kifu.search(path, STAR)
    assert (found.searched, found.games, found.hits) == (4, 3, 4)
    assert found.next == [kifu.Continuation("W", 2, 5, 2, 1, 1, 1, 1990, 2001, "F17")]
    assert pd.DataFrame(found.next)["at_once"].tolist() == [1]
    assert "4 hits in 3 of 4 games" in str(found)
    assert pickle.loads(pickle.dumps(found)) == found
    assert kifu.search(path, pattern=STAR, jobs=3) == found
    assert kifu.search(path, STAR, no_swap=True, since=2000).hits == 1


def test_result_draws_itself(path):
    found = kifu.search(path, STAR)
    assert found._repr_svg_() == found.svg()
    texts = [element.text for element in ET.fromstring(found.svg()).iter()]
    assert texts.count("a") == 2
    assert "1990-2001" in texts


def test_every_way_to_give_a_pattern(path):
    file = path.with_name("star.txt")
    file.write_text(STAR, encoding="utf-16")
    for pattern in [STAR, STAR.encode(), file, str(file), "(;AB[dd]VW[aa:ff])"]:
        assert matches(path, pattern=pattern) == [(1, 1), (2, 2), (3, 1)]


def test_moves_played(path):
    assert matches(path, moves_played="D4 Q16") == [(3, 2)]
    assert matches(path, moves_played="E5", size=9) == [(4, 1)]
    assert kifu.search(path, moves_played="Q16").hits == 2


def test_sequences(path):
    approach = STAR.replace("......\n    |...X", ".....2\n    |...1")
    assert matches(path, pattern=approach) == [(1, 2), (2, 4)]
    assert matches(path, pattern=STAR, moves_played="W F17") == [(1, 2), (2, 4)]
    assert matches(path, pattern=STAR, to_play="white") == [(1, 1), (2, 2)]
    assert matches(path, pattern=STAR, to_play="B") == []
    backwards = STAR.replace("......\n    |...X", ".....1\n    |...2")
    assert matches(path, pattern=backwards) == []
    assert matches(path, pattern=backwards, any_order=True) == [(1, 2), (2, 4)]
    assert kifu.load(path).search(approach) == kifu.search(path, approach)


def test_follow(path):
    sgf = "(;B[dp];W[ji])"
    found = kifu.search(path, follow=sgf)
    board = found.board
    assert (board.move, board.player, board.point, board.games) == (2, "W", "K11", 2)
    assert board.games_by_move == [3, 2, 0]
    assert sorted(move.point for move in board.instead) == ["F3", "Q16"]
    assert [(corner.name, corner.move) for corner in found.corners][2] == ("lower left", None)
    assert "2 White K11" in str(found)
    assert pickle.loads(pickle.dumps(found)) == found

    mine = path.with_name("mine.sgf")
    mine.write_text(sgf)
    for game in [sgf.encode(), mine, str(mine), kifu.parse_all(sgf)[0]]:
        assert kifu.search(path, follow=game) == found
    for options in [{}, {"no_swap": True}, {"since": 2000}, {"pattern": STAR, "to_play": "W"}]:
        expected = kifu.search(path, follow="(;W[dp];B[ji])", **options)
        assert kifu.load(path).search(follow="(;W[dp];B[ji])", **options) == expected
        assert expected.board.move == (1 if "no_swap" in options else 2)


def test_a_released_pickle_of_a_continuation_loads():
    released = b"ckifu._search\nContinuation\n(VW\nI2\nI5\nI2\nI1\nI1\nI1\nNNtR."
    assert pickle.loads(released).hits == 2


def test_matched_at(path):
    assert {moves for _, moves in matches(path)} == {None}
    game = pickle.loads(pickle.dumps(list(kifu.games(path, pattern=STAR))[1]))
    assert game.field("matched_at") == 2
    assert game.board(game.matched_at)[15, 3] != 0
    table = pa.table(kifu.table(path, "matched_at", pattern=STAR))
    assert table["matched_at"].to_pylist() == [1, 2, 1]


def test_dask_workers_need_not_see_the_pattern_file(path):
    file = path.with_name("star.txt")
    file.write_text(STAR)
    frame = kifu.dask.read(path, "game,matched_at", pattern=file, no_swap=True)
    file.unlink()
    assert frame.compute(scheduler="sync").to_numpy().tolist() == [[1, 1], [3, 1]]


def test_manual(path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "search.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(path.parent)
    Path("mine.sgf").write_text("(;B[pd];W[jj])")
    Path("approach.txt").write_text(dict(blocks)["text"])
    with tarfile.open("games.tar.gz", "w:gz") as tar:
        tar.add(path.name)
    names = {}
    exec("".join(code for language, code in blocks if language == "python"), names)
    assert (names["found"].hits, names["position"].sum()) == (2, 1)
    assert len(names["games"]) == 3


def test_faults_are_reported(path):
    path.write_text(GAMES + "(;B[pd]")
    with pytest.warns(kifu.RepairWarning):
        assert kifu.search(path, STAR).games == 4
    with pytest.raises(kifu.SgfError):
        kifu.search(path, STAR, strict=True, on_error="raise")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, TypeError, "give a pattern"),
        ({"pattern": "X.\n.K"}, ValueError, "pattern: line 2, column 2: 'K' is no point"),
        ({"pattern": "X.O"}, FileNotFoundError, "needs a line break"),
        ({"pattern": 7}, TypeError, "expected a path"),
        ({"moves_played": "Q16 Q16"}, ValueError, "a stone is there already"),
        ({"moves_played": ["Q16"]}, TypeError, "expected text"),
        ({"moves_played": "Q16", "pattern": STAR}, ValueError, "outside the pattern"),
        ({"to_play": "B"}, ValueError, "give pattern"),
        ({"pattern": STAR, "to_play": "X"}, ValueError, "to_play: expected 'B' or 'W'"),
        ({"follow": 7}, TypeError, "follow: expected a Game"),
        ({"follow": GAMES}, ValueError, "found several"),
        ({"follow": "(;GM[2])"}, ValueError, "follow: .*other than Go"),
        ({"follow": "gone.sgf"}, FileNotFoundError, "gone.sgf"),
        ({"no_swap": True}, ValueError, "give pattern"),
    ],
)
def test_wrong_arguments(path, options, error, message):
    with pytest.raises(error, match=message):
        kifu.search(path, **options)
