import copy
import pickle
import random
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from sgfmill import boards

import kifu

GNUGO = shutil.which("gnugo") or shutil.which("/usr/games/gnugo")


def ko_board(rules=None):
    board = kifu.Board((4, 3), rules)
    board.set_up(black=["ba", "ab", "bc"], white=["ca", "bb", "db", "cc"])
    assert board.play("B", "cb") == [(1, 1)]
    return board


def test_a_point_may_be_written_in_three_ways():
    board = kifu.Board()
    for point in ["pd", "Q16", " q16\n", (3, 15), [3, 15], np.array([3, 15])]:
        assert (board.point(point), board.sgf(point), board.gtp(point)) == ((3, 15), "pd", "Q16")
    for point in [None, "", "tt", "PASS"]:
        assert (board.point(point), board.sgf(point), board.gtp(point)) == (None, "", "pass")


@pytest.mark.parametrize("point", ["zz", "I5", "A20", "p", (19, 0), (-1, 0), (0, 256), None])
def test_a_point_that_the_board_lacks(point):
    with pytest.raises(ValueError, match="point"):
        kifu.Board()[point]


def test_other_wrong_arguments():
    board = kifu.Board(9)
    for name, call in [
        ("size", lambda: kifu.Board(53)),
        ("size", lambda: kifu.Board((9, -1))),
        ("rules", lambda: kifu.Board(9, "mine")),
        ("color", lambda: board.play("red", "aa")),
        ("stones", lambda: board.handicap_points(10)),
        ("values", lambda: board.points(["aa:jj"])),
        ("point", lambda: board.set_up(black=["aa", "jj"])),
    ]:
        with pytest.raises(ValueError, match=f"^{name}: "):
            call()
    with pytest.raises(TypeError, match="a point is"):
        board.play("B", 5)
    assert board.stones() == []
    assert not board.undo()


def test_ko_and_undo():
    board = ko_board()
    assert (board.ko, board.turn, board.captures("B")) == ((1, 1), "W", 1)
    assert not board.is_legal("W", "bb")
    with pytest.raises(kifu.IllegalMoveError, match="retakes the ko") as raised:
        board.play("W", "bb")
    assert pickle.loads(pickle.dumps(raised.value)).code == "ko"
    assert board.force("W", "bb") == [(1, 2)]
    assert board.undo()
    assert board == ko_board()
    assert str(board) == ".XO.\nX.XO\n.XO."
    assert board.array()[0].tolist() == [0, 1, -1, 0]
    assert (board.chain("cb"), board.liberties("cb")) == ([(1, 2)], [(1, 1)])


@pytest.mark.parametrize(
    "again", [kifu.Board.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_copy_has_the_past_and_a_future_of_its_own(again):
    board = ko_board("Chinese")
    other = again(board)
    other.play("W", None)
    other.play("B", None)
    with pytest.raises(kifu.IllegalMoveError, match="repeats"):
        other.play("W", "bb")
    assert [other.undo() for _ in range(5)] == [True] * 4 + [False]
    assert board == ko_board()


def test_lists_of_points():
    board = kifu.Board()
    assert board.points(["aa:bb", "ab", "pd"]) == [(0, 0), (0, 1), (1, 0), (1, 1), (3, 15)]
    assert board.values(board.points(["aa:ba", "ab:bb", "pd"])) == ["aa:bb", "pd"]
    assert board.points([""]) == []
    assert [board.gtp(point) for point in board.handicap_points(3)] == ["Q16", "D4", "Q4"]


@pytest.mark.parametrize("side", [2, 3, 5, 9, 19])
def test_random_games_agree_with_sgfmill(side):
    """sgfmill allows suicide and has no superko, as under Ing's rules. Its rows go upwards."""
    rng = random.Random(side)

    def flip(point):
        return point and (side - 1 - point[0], point[1])

    for _ in range(max(1, 400 // side**2)):
        ours, theirs, past = kifu.Board(side, "Ing"), boards.Board(side), []
        for _ in range(3 * side**2):
            color, moves = ours.turn, ours.legal_moves()
            if not moves:
                break
            point = rng.choice(moves)
            past.append(ours.array())
            ours.play(color, point)
            ko = flip(theirs.play(*flip(point), color.lower()))
            stones = {flip(point): color.upper() for color, point in theirs.list_occupied_points()}
            assert {point: ours[point] for point in ours.stones()} == stones
            assert (ours.ko, ours.area_score()) == (ko, theirs.area_score())
            assert len(ours.legal_moves()) == side**2 - len(stones) - bool(ko)
        while past:
            assert ours.undo()
            assert (ours.array() == past.pop()).all()


@pytest.mark.skipif(not GNUGO, reason="GNU Go is not installed")
@pytest.mark.parametrize(
    ("rules", "flag"),
    [
        ("Japanese", "--simple-ko"),
        ("Chinese", "--positional-superko"),
        ("AGA", "--situational-superko"),
        ("Ing", "--allow-all-suicide"),
    ],
)
def test_random_games_agree_with_gnu_go(rules, flag):
    rng, commands, expected = random.Random(rules), [], []

    def ask(command, answer=()):
        commands.append(command)
        expected.append(sorted(answer))

    for side in [2, 3, 4, 5, 7, 9] * 5:
        board = kifu.Board(side, rules)
        ask(f"boardsize {side}")
        ask("clear_board")
        for _ in range(3 * side**2):
            color, moves = board.turn, board.legal_moves()
            if flag.endswith("superko"):
                # `all_legal` knows only simple ko.
                for point in board.points(f"aa:{board.sgf((side - 1, side - 1))}"):
                    ask(f"is_legal {color} {board.gtp(point)}", [str(int(point in moves))])
            else:
                ask(f"all_legal {color}", map(board.gtp, moves))
            if not moves:
                break
            point = rng.choice(moves)
            board.play(color, point)
            ask(f"play {color} {board.gtp(point)}")
            ask(f"captures {color}", [str(board.captures(color))])
            if board[point]:
                ask(f"findlib {board.gtp(point)}", map(board.gtp, board.liberties(point)))
                ask(f"worm_stones {board.gtp(point)}", map(board.gtp, board.chain(point)))

    script = "\n".join([*commands, "quit\n"])
    ran = subprocess.run(
        [GNUGO, "--mode", "gtp", flag], input=script, capture_output=True, text=True, check=True
    )
    answers = [sorted(answer.removeprefix("=").split()) for answer in ran.stdout.split("\n\n")]
    assert len(answers) > len(commands)
    for command, ours, theirs in zip(commands, expected, answers, strict=False):
        assert ours == theirs, command


def test_a_row_of_the_main_line_is_a_move():
    [game] = kifu.parse_all("(;SZ[3];B[ba];W[aa];B[ab];W[])")
    for spread in [lambda row: [row], tuple, lambda row: (row[0], row[1:]), lambda row: [[*row]]]:
        board, cursor = kifu.Board(3), kifu.Cursor(kifu.Document("(;SZ[3])"))
        for row in game.main_line():
            assert board.is_legal(*spread(row))
            assert board.play(*spread(row)) == cursor.play(*spread(row))
        assert (np.array_equal(board, game.board()), board.turn) == (True, "B")
        assert board.force(cursor.move) == []
    with pytest.raises(ValueError, match="no point"):
        board.play([1, -2, -2])
    for half in ["B", (1, 1)]:
        with pytest.raises(TypeError, match="a colour and a point"):
            board.play(half)


def test_a_board_as_an_array_and_as_a_picture():
    board = ko_board()
    assert (np.asarray(board).dtype, np.asarray(board).shape) == (np.int8, (3, 4))
    assert np.asarray(board, float).tolist() == board.array().tolist()
    assert ElementTree.fromstring(board.svg()).tag == "{http://www.w3.org/2000/svg}svg"
    assert board._repr_svg_() == board.svg() != kifu.Board((4, 3)).svg()
