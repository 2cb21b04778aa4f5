import numpy as np
import pytest

import kifu
from plain_planes import SUICIDE, random_game, turned

EVERY = ["stones:3", "turn", "liberties:5", "ko", "legal", "last:4", "alphago-zero", "leela-zero"]


@pytest.mark.parametrize("rules", SUICIDE)
@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 7), (4, 4), (6, 6), (5, 8), (9, 4)])
def test_planes_are_those_of_a_plain_implementation(read, height, width, rules):
    for seed in range(3):
        plain = random_game(seed, height, width, 100, rules, legal=False)
        game, expected = read(plain.sgf()), plain.planes(EVERY)
        for symmetry in range(8):
            np.testing.assert_array_equal(
                game.planes(EVERY, symmetry), turned(expected, symmetry), strict=True
            )


def test_the_random_games_have_kos_and_suicides():
    stones, other, ko, legal = (
        random_game(0, 4, 4, 100, legal=False).planes(["stones:1", "ko", "legal"]).swapaxes(0, 1)
    )
    assert ko.any()
    assert not (stones | other | ko | legal).all()


@pytest.mark.parametrize(("side", "moves"), [(19, 60), (52, 6)])
def test_large_boards(read, side, moves):
    plain = random_game(0, side, side, moves)
    plain.play("W", (side - 1, side - 1))
    plain.play("B", None)
    expected = turned(plain.planes(EVERY), 5)
    np.testing.assert_array_equal(read(plain.sgf()).planes(EVERY, symmetry=5), expected)


@pytest.mark.parametrize("feature", [*EVERY, "stones:1", "liberties:1", "liberties:63", "last:90"])
def test_a_feature_needs_no_other(read, feature):
    plain = random_game(1, 6, 6, 80)
    np.testing.assert_array_equal(read(plain.sgf()).planes(feature), plain.planes([feature]))


def test_rows_are_those_of_the_main_line_and_the_boards(read):
    game = read("(;SZ[9]HA[2];W[ee];C[no move];B[zz];B[?];AE[ee];W[cg](;B[tt])(;B[aa];W[bb]))")
    planes, colours = game.planes("stones:1").astype(np.int8), game.main_line()[:, 0]
    assert planes[0].sum() == 2
    seen = (planes[:, 0] - planes[:, 1]) * colours[:, None, None]
    np.testing.assert_array_equal(seen, game.boards()[:-1])


def test_a_game_with_no_moves_or_no_board(read):
    assert read("(;SZ[5:3])").planes("alphago-zero").shape == (0, 17, 3, 5)
    with pytest.raises(kifu.ReplayError, match="not-go"):
        read("(;GM[2];B[aa])").planes("turn")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((["turn", "ladders"],), ValueError, "stones:N, turn, .* or leela-zero, not 'ladders'"),
        (([],), ValueError, "alphago-zero"),
        (("stones:0",), ValueError, "from 1"),
        (("last:1000000000",), ValueError, "at most 1000 planes"),
        (({"ko", "turn"},), TypeError, "features: expected a name, or a list"),
        (("turn", 8), ValueError, "symmetry: expected 0 to 7, not 8"),
        (("turn", -1), ValueError, "symmetry"),
    ],
)
def test_wrong_arguments(read, arguments, error, message):
    with pytest.raises(error, match=message):
        read("(;B[aa])").planes(*arguments)


def test_planes_that_no_machine_could_hold(read):
    with pytest.raises(MemoryError, match="do not fit"):
        read("(;SZ[52]" + ";B[]" * 2_000_000 + ")").planes("stones:500")


CLOCKS = "(;BL[600];B[aa]BL[ 59.5 ];W[bb];BL[1];BL[30.00]B[](;W[cc]BL[soon])(;W[dd]BL[2]))"


def test_a_column_of_each_type(read):
    game, same = read(CLOCKS), np.testing.assert_array_equal
    same(game.column("BL", float), np.array([59.5, np.nan, 30, np.nan]), strict=True)
    same(game.column("BL", int), np.array([-1, -1, 30, -1], np.int64), strict=True)
    same(game.column("BL", float, missing=0), [59.5, 0, 30, 0])
    assert game.column("BL").tolist() == [" 59.5 ", None, "30.00", "soon"]
    assert game.column("W", str, missing="-").tolist() == ["-", "bb", "-", "cc"]


def test_a_column_is_decoded(read):
    game = read("(;CA[GBK];B[aa]C[好棋\\]]TR[aa][bb])".encode("gbk"))
    assert [*game.column("C"), *game.column("TR")] == ["好棋]", "aa,bb"]


def test_wrong_columns(read):
    with pytest.raises(ValueError, match="upper case, such as BL"):
        read(CLOCKS).column("bl")
    with pytest.raises(TypeError, match="str, float or int, not list"):
        read(CLOCKS).column("BL", list)
