"""`kifu.games`: paths, selection, and what becomes of faults."""

import datetime
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import kifu


def test_games_come_in_order_and_outlive_the_iterator(database):
    games = list(kifu.games(database))
    assert [
        (game.source.removeprefix(f"{database}/"), game.game, game.black) for game in games
    ] == [
        ("a.sgf", 1, "Go Seigen"),
        ("a.sgf", 2, "Ann"),
        ("b.sgf.gz", 1, "Cy"),
        ("c.tar.xz!old/meijin.sgf", 1, "Go Seigen"),
        ("d.zip!small.sgf", 1, "Ann"),
        ("d.zip!bare.sgf", 1, None),
    ]


@pytest.mark.parametrize("jobs", [1, 4])
def test_many_batches_keep_their_order_and_bytes(write, jobs):
    written = [f"(;PB[{number}]C[{'x' * 500}])".encode() for number in range(20_000)]
    games = list(kifu.games(write(b"\n".join(written)), jobs=jobs))
    assert [game.bytes for game in games] == written


def test_paths_may_be_one_or_many(database):
    one, other = database / "a.sgf", database / "b.sgf.gz"
    cases = [str(one), one, [one, str(other)], (other,), database.glob("*.zip"), []]
    assert [len(list(kifu.games(paths))) for paths in cases] == [2, 2, 3, 1, 2, 0]


def test_a_source_is_a_path(database):
    for source in {game.source for game in kifu.games(database)}:
        expected = [game.bytes for game in kifu.games(database) if game.source == source]
        assert [game.bytes for game in kifu.games(source)] == expected
    with pytest.raises(FileNotFoundError) as raised:
        list(kifu.games(database / "d.zip!none.sgf"))
    assert raised.value.filename == f"{database}/d.zip!none.sgf"


@pytest.mark.parametrize("missing", ["no-such.sgf", ""])
def test_a_missing_path_fails_at_the_call(database, missing):
    with pytest.raises(FileNotFoundError) as raised:
        kifu.games([database, missing])
    assert raised.value.filename == missing


@pytest.mark.parametrize(
    ("paths", "error", "message"),
    [
        (b"games/a.sgf", TypeError, "os.fsdecode"),
        ("(;B[aa])" * 100, ValueError, "kifu.parse"),
        (3, TypeError, "not int"),
        ([["a.sgf"]], TypeError, "not list"),
        (["-", "-"], ValueError, "only once"),
    ],
)
def test_what_is_not_a_path_is_refused(paths, error, message):
    with pytest.raises(error, match=message):
        kifu.games(paths)


def test_an_open_file_is_not_taken_for_a_list_of_paths():
    with Path(__file__).open() as file, pytest.raises(TypeError, match="open it with 'rb'"):
        kifu.games(file)


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ({"player": "ANN"}, ["Ann", "Cy"]),
        ({"player": ["ann", "bo"]}, ["Ann"]),
        ({"black": "ann"}, ["Ann"]),
        ({"white": "本因坊"}, ["Go Seigen"]),
        ({"since": 2016}, ["Cy"]),
        ({"since": "2015-06", "until": datetime.datetime(2015, 6, 30, 12)}, ["Ann"]),
        ({"size": np.int64(19)}, ["Go Seigen"]),
        ({"size": "9..13"}, ["Ann", "Cy"]),
        ({"winner": "W"}, ["Go Seigen"]),
        ({"rank": ("1d", None)}, ["Go Seigen"]),
        ({"black_rank": "3k", "white_rank": "..1k"}, ["Ann"]),
        ({"komi": 6.5}, ["Ann"]),
        ({"komi": (-0.5, 0.5)}, ["Go Seigen"]),
        ({"handicap": 0}, ["Go Seigen", "Ann"]),
        ({"moves": (None, 3)}, ["Ann", "Cy"]),
        ({"where": ["PB~n$", "EV!~Meijin"]}, ["Ann"]),
        ({"legal": True}, ["Go Seigen", "Ann"]),
        ({"legal": False, "player": None}, ["Go Seigen", "Ann", "Cy"]),
        ({"limit": 1}, ["Go Seigen"]),
        ({"limit": 0}, []),
    ],
    ids=str,
)
def test_selection(database, selection, expected):
    games = kifu.games([database / "a.sgf", database / "b.sgf.gz"], **selection)
    assert [game.black for game in games] == expected


def test_samples_and_shards_are_those_of_the_command(write):
    path = write("(;B[pd])")
    cases = [{"sample": 0.75}, {"sample": 0.74, "seed": 0}, {"shard": (1, 8)}, {"shard": "2/8"}]
    assert [len(list(kifu.games(path, **case))) for case in cases] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"palyer": "x"}, TypeError, "'palyer'; did you mean 'player'"),
        ({"zzz": None}, TypeError, "expected one of player, black"),
        ({"rank": "strong"}, ValueError, "rank: expected one value, or a range such as 5k..3d"),
        ({"size": [9, 19]}, TypeError, "size: expected one value, or a tuple of two"),
        ({"moves": range(5)}, TypeError, "moves: expected one value"),
        ({"moves": (9, 5)}, ValueError, "moves: expected the lower end first"),
        ({"handicap": True}, TypeError, "handicap: expected"),
        ({"player": b"Ann"}, TypeError, "player: expected text"),
        ({"where": "PB~("}, ValueError, "where: unclosed group"),
        ({"legal": "yes"}, TypeError, "legal: expected True or False"),
        ({"limit": -1}, ValueError, "limit: expected a whole number"),
        ({"seed": 1}, ValueError, "give sample too"),
        ({"jobs": -1}, ValueError, "jobs: expected a number from 0"),
        ({"max_game_size": "1M"}, TypeError, "max_game_size: expected an int"),
        ({"charset": "klingon"}, ValueError, "charset: none is named"),
        ({"on_error": "skip"}, ValueError, "on_error: expected 'warn', 'raise', 'ignore'"),
        ({"on_repair": "raise"}, ValueError, "on_repair: expected 'warn', 'ignore'"),
    ],
    ids=str,
)
def test_wrong_options_fail_at_the_call(database, options, error, message):
    with pytest.raises(error, match=message):
        kifu.games(database, **options)


def test_unreadable_sources_warn_every_time_and_the_scan_goes_on(damaged):
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("default")
        for _ in range(2):
            assert [game.black for game in kifu.games(damaged)] == ["Go Seigen", "Ann"]
    assert [warning.category for warning in seen] == [kifu.UnreadableWarning] * 4
    assert str(seen[0].message).startswith(f"{damaged}/b.sgf.gz: ")
    assert str(seen[1].message).startswith(f"{damaged}/c.sgf:1:1: ")


def test_errors_can_be_collected_and_pickled(damaged):
    errors = []
    assert len(list(kifu.games(damaged, on_error=errors.append))) == 2
    assert [(type(error), error.code, error.source, error.line) for error in errors] == [
        (kifu.SourceError, "truncated-archive", f"{damaged}/b.sgf.gz", None),
        (kifu.SgfError, "not-sgf", f"{damaged}/c.sgf", 1),
    ]
    for error in errors:
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_errors_can_be_raised_in_their_place_or_ignored(damaged):
    games = kifu.games(damaged, on_error="raise")
    assert next(games).black == "Go Seigen"
    with pytest.raises(OSError, match="truncated-archive"):
        next(games)
    assert len(list(kifu.games(damaged, on_error="ignore"))) == 2


def test_strict_leaves_out_only_the_damaged_game(write):
    path = write("(;PB[a])\n(;PB[b]\n;x[1])\n(;PB[c])")
    with pytest.warns(kifu.UnreadableWarning, match=r"games.sgf:3:2: game 2: .*irregular-name"):
        assert [game.black for game in kifu.games(path, strict=True)] == ["a", "c"]


def test_a_game_over_the_size_limit_is_reported(write):
    path = write(f"(;GM[1]C[{'x' * 5000}])\n(;GM[1]PB[next])")
    with pytest.warns(kifu.UnreadableWarning, match="game-too-large"):
        assert [game.black for game in kifu.games(path, max_game_size=1000)] == ["next"]


def test_the_first_repairs_warn_and_a_function_sees_all(write):
    path = write("(;PlayerBlack[a])" * 9 + "the end")
    with pytest.warns(kifu.RepairWarning) as seen:
        assert len(list(kifu.games(path))) == 9
    assert ["long-name" in str(warning.message) for warning in seen] == [True] * 5 + [False]

    repairs = []
    list(kifu.games(path, on_repair=repairs.append))
    assert [repair.code for repair in repairs] == ["long-name"] * 9 + ["text-outside-game"]


def test_a_name_cannot_steer_a_terminal(tmp_path):
    (tmp_path / "\x1b[2J.sgf").write_text("not a game")
    errors = []
    list(kifu.games(tmp_path, on_error=errors.append))
    assert errors[0].source.endswith("\x1b[2J.sgf")
    assert r"\x1b[2J.sgf" in str(errors[0])


def test_a_charset_can_be_named(write):
    [game] = kifu.games(write("(;PB[Иван])".encode("cp1251")), charset="windows-1251")
    assert (game.black, game.charset) == ("Иван", "windows-1251")


def test_a_record_is_a_game_and_its_faults_name_their_lines(tmp_path):
    record = "[Header]\nSize=9\nPlayerB=Ann,3k\nWinner=what\n[Data]\nEE,B1,1,0\n"
    (tmp_path / "a.ugi").write_text(record.replace("EE", "??"))
    (tmp_path / "b.ugf").write_text(record)
    errors, repairs = [], []
    [game] = kifu.games(tmp_path, on_error=errors.append, on_repair=repairs.append)
    assert (game.black, game.main_line().tolist()) == ("Ann", [[1, 4, 4]])
    assert [(type(e), e.code, e.source, e.line) for e in errors] == [
        (kifu.SgfError, "damaged-record", str(tmp_path / "a.ugi"), 6)
    ]
    assert [(repair.code, repair.line) for repair in repairs] == [("record-left-out", 4)]
