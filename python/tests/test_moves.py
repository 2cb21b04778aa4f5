"""One row a move: in tables, in batches, and turned."""

import pickle

import duckdb
import numpy as np
import pyarrow as pa
import pytest

import kifu
from plain_planes import random_game

TIMED = (
    "(;SZ[3]PB[Ann]GC[ranked]TM[60]SBKV[50]"
    ";B[ba]BL[55]SBKV[75];W[aa]WL[58]C[weak]SBKV[100];B[ab]BL[54.5];W[])"
)


def test_a_table_of_moves(write):
    expected = {
        "black": ["Ann"] * 4,
        "ranked": [True] * 4,
        "komi": [None] * 4,
        "move": [1, 2, 3, 4],
        "color": ["B", "W", "B", "W"],
        "point": ["B3", "A3", "A2", "pass"],
        "captures": [0, 0, 1, 0],
        "comment": [None, "weak", None, None],
        "time_used": [5, 2, 0.5, None],
        "winrate": [0.5, 0.75, 1, None],
        "BL": ["55", None, "54.5", None],
    }
    table = kifu.table(write(f"(;){TIMED}"), list(expected), per_move=True)
    for each in [table, pickle.loads(pickle.dumps(table))]:
        rows = pa.table(each)
        rows.validate(full=True)
        assert rows.to_pydict() == expected
    assert duckdb.sql("SELECT sum(time_used) FROM rows WHERE color = 'B'").fetchall() == [(5.5,)]


def test_rows_and_captures_agree_with_the_plain_rules(write):
    games = [random_game(seed, 5, 4, 60) for seed in range(40)]
    path = write("".join(game.sgf() for game in games))
    expected = []
    for game in games:
        for at in game.positions:
            after = game.after(at.stones, at.mover, at.move)[0] if at.move else at.stones
            expected.append([*(at.move or (-1, -1)), len(at.stones.keys() - after.keys())])
    rows = kifu.table(path, "row,column,captures", per_move=True).to_pandas()
    assert rows.to_numpy().tolist() == expected
    assert rows["captures"].sum() > 100


def test_many_moves_come_in_bounded_batches(write):
    table = kifu.table(write(f"(;{';B[];W[]' * 500})" * 400), "game,move,color", per_move=True)
    sizes = [len(batch) for batch in pa.RecordBatchReader.from_stream(table)]
    assert sum(sizes) == 400_000
    assert max(sizes) < 200_000


def test_a_field_of_a_move_needs_per_move(database):
    with pytest.raises(ValueError, match=r"fields: point is a field of a move.*per_move=True"):
        kifu.table(database, "point")


def test_each_position_has_the_fields_of_its_own_move(write):
    fields = ["BL", "move_number", "winrate", "ranked"]
    [batch] = kifu.batches(write(TIMED), "turn", fields=fields)
    order = np.argsort(batch["move_number"])
    assert batch["BL"][order].tolist() == ["55", None, "54.5", None]
    np.testing.assert_equal(batch["winrate"][order], [0.5, 0.75, 1, np.nan])
    assert batch["ranked"].tolist() == [1] * 4


def test_no_field_takes_the_place_of_the_move_that_was_played(write):
    with pytest.raises(ValueError, match=r"fields: .*'move_number'"):
        kifu.batches(write(TIMED), "turn", fields="move")


@pytest.mark.parametrize("symmetry", range(8))
def test_the_main_line_turns_as_the_planes_do(read, symmetry):
    game = read("(;SZ[5:3];B[ba];W[];B[zz];W[db];B[aa])")
    line, last = game.main_line(symmetry), game.planes("last:1", symmetry)[1:, 0]
    assert line[:, 0].tolist() == [1, -1, 1, -1, 1]
    assert line[1:3, 1:].tolist() == [[-1, -1], [-2, -2]]
    assert line[[0, 3], 1:].tolist() == np.argwhere(last)[:, 1:].tolist()
