"""`kifu.Game`: fields, arrays, pictures and pickles."""

import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from sgfmill import boards, sgf

import kifu


def test_fields(database, fields):
    game = list(kifu.games(database))[1]
    values = {name: getattr(game, name) for name in fields}
    assert int(values.pop("fingerprint"), 16)
    assert values == {
        "source": f"{database}/a.sgf",
        "game": 2,
        "offset": (database / "a.sgf").read_bytes().index(b"\n") + 1,
        "black": "Ann",
        "white": "Bo",
        "black_rank": "3k",
        "white_rank": "2k",
        "black_strength": 27,
        "white_strength": 28,
        **dict.fromkeys(["event", "ranked", "rules", "ruleset"]),
        **dict.fromkeys(["main_time", "overtime", "periods", "period_time"]),
        "comments": 0,
        "variations": 0,
        "year": 2015,
        "date": "2015-06-30",
        "result": "B+R",
        "winner": "B",
        "komi": 6.5,
        "handicap": 0,
        "size": 9,
        "width": 9,
        "height": 9,
        "moves": 3,
        "nodes": 4,
        "matched_at": None,
        "position": "/".join(["." * 9] * 2 + ["..X......", "." * 9, "....X...."] + ["." * 9] * 4),
    }
    assert (game.field("RE"), game.field("XX")) == ("B+Resign", None)
    assert repr(game) == f"<kifu.Game 2 of {database}/a.sgf black='Ann' white='Bo' result='B+R'>"
    with pytest.raises(ValueError, match="one of source, game"):
        game.field("colour")


def test_bytes_stay_as_stored_and_text_is_decoded(read):
    stored = "(;CA[Shift_JIS]PB[表];B[aa]".encode("shift_jis")
    game = read(stored)
    assert (game.bytes, game.charset, game.black) == (stored, "Shift_JIS", "表")


def test_repairs(read):
    game = read("(;C[a]C[b]\n;B[aa]")
    assert [(repair.code, repair.line, repair.column) for repair in game.repairs] == [
        ("repeated-property", 1, 7),
        ("unclosed-game", 2, 7),
    ]
    assert str(game.repairs[1]).startswith(f"{game.source}:2:7: the game ends without")
    assert read("(;B[aa])").repairs == []


def test_events(read):
    assert list(read(r"(;AB[aa][b\]])").events()) == [
        ("start_variation", ""),
        ("node", ""),
        ("property", "AB"),
        ("value", "aa"),
        ("value", "b]"),
        ("end_variation", ""),
    ]


def test_main_line(read):
    line = read("(;SZ[19];B[pd];W[](;B[tt];W[zz];B[?];W[as])(;B[aa]))").main_line()
    assert line.tolist() == [
        [1, 3, 15],
        [-1, -1, -1],
        [1, -1, -1],
        [-1, -2, -2],
        [1, -2, -2],
        [-1, 18, 0],
    ]
    assert (line[-1:, 1] * 19).tolist() == [342]
    assert read("(;)").main_line().shape == (0, 3)


def test_boards(read):
    game = read("(;SZ[3:2]AB[ba];W[aa];B[ab])")
    expected = [[[0, 1, 0], [0, 0, 0]], [[-1, 1, 0], [0, 0, 0]], [[0, 1, 0], [1, 0, 0]]]
    assert game.boards().tolist() == expected
    assert [game.board(move).tolist() for move in range(-3, 3)] == expected * 2
    assert game.board().tolist() == expected[-1]
    assert game.board().dtype == game.boards().dtype == np.int8


@pytest.mark.parametrize("move", [3, -4, 2**40, -(2**63)])
def test_a_move_outside_the_game(read, move):
    with pytest.raises(IndexError, match=f"no move {move}"):
        read("(;B[aa];W[bb])").board(move)


def test_boards_equal_sgfmill_s_on_a_random_game(read):
    choose = random.Random(1).choice
    record, board, expected = sgf.Sgf_game(7), boards.Board(7), []
    for colour in "bw" * 150:
        point = choose([point for point in board.board_points if board.get(*point) is None])
        record.extend_main_sequence().set_move(colour, point)
        board.play(*point, colour)
        signs = {"b": 1, "w": -1, None: 0}
        expected.append([[signs[stone] for stone in row] for row in reversed(board.board)])
    assert read(record.serialise()).boards()[1:].tolist() == expected


@pytest.mark.parametrize(("text", "code"), [("(;GM[3])", "not-go"), ("(;SZ[99])", "invalid-size")])
def test_a_game_with_no_board(read, text, code):
    game = read(text)
    for method in (game.main_line, game.board, game.boards, game.svg):
        with pytest.raises(kifu.ReplayError, match=f"games.sgf:1:1: .*{code}"):
            method()
    assert game._repr_svg_() is None


def test_a_game_draws_itself_and_names_stay_text(read):
    game = read("(;SZ[9]PB[<script>&];B[aa];W[bb])")
    picture = ElementTree.fromstring(game._repr_svg_())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert "<script>&" in "".join(picture.itertext())
    assert game._repr_svg_() == game.svg(2) != game.svg(1)


def test_a_problem_draws_its_question_and_can_be_cropped(read):
    problem = read("(;AB[ba]AW[aa]C[Take it.];B[ab])")
    assert "Black to play" in problem._repr_svg_()
    assert problem.edit()._repr_svg_() == problem._repr_svg_()
    for drawn in (problem, kifu.Cursor(problem.edit()).board):
        assert ">T<" in drawn.svg()
        assert ">T<" not in drawn.svg(crop=True)


def test_any_game_survives_pickling(write, fields):
    pieces = [
        *(b"(;GM[1]FF[4]", b"(;", b"(", b")", b")", b";", b"[", b"]", b"\\", b"\n", b"junk"),
        *(b";B[aa]", b";W[bb]", b"C[cut", b"PB[x]", b"SZ[9]", b"CA[sjis]", b"CA[gbk]"),
        *(b"C[\x95\\]", b"C[\x95\\\\]", b"C[\xe9\xbb\x91]", b"\xef\xbb\xbf", b"\x95"),
    ]

    def facts(game):
        values = [game.field(name) for name in fields]
        return values, game.bytes, game.charset, game.repairs, list(game.events()), game.tree()

    chance, count = random.Random(1), 0
    for _ in range(3000):
        path = write(b"".join(chance.choices(pieces, k=chance.randint(1, 16))))
        for game in kifu.games(path, jobs=1, on_error="ignore", on_repair="ignore"):
            copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(game))))
            assert facts(copy) == facts(game)
            count += 1
    assert count > 2000


def test_an_unpickled_game_places_its_errors_in_its_source(write):
    game = list(kifu.games(write("(;)\n(;) (;C[a]C[b])"), strict=True))[2]
    for each in (game, pickle.loads(pickle.dumps(game))):
        with pytest.raises(kifu.SgfError) as raised:
            each.tree()
        error = raised.value
        assert (error.game, error.line, error.column, error.offset) == (3, 2, 11, 14)


def test_games_are_equal_when_their_bytes_are(database):
    games = list(kifu.games(database))
    assert [bytes(game) for game in games] == [game.bytes for game in games]
    assert pickle.loads(pickle.dumps(games)) == games
    assert (len(games), len(set(games))) == (6, 4)
    assert games[1] != games[0] != games[0].bytes
