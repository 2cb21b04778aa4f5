"""The option `dedupe`."""

import os
import random
import signal
import subprocess
import sys

import pyarrow as pa
import pytest

import kifu
import kifu.dask

POINTS = [column + row for column in "acegikmoqs" for row in "acegikmoqs"]


def record(seed, length):
    """A legal game, since no two of its stones touch."""
    points = random.Random(seed).sample(POINTS, 100)[:length]
    moves = "".join(f";{'BW'[number % 2]}[{point}]" for number, point in enumerate(points))
    return f"(;GN[{seed}]{moves})"


@pytest.fixture
def copies(write):
    """Thirty games, each twice with 60 moves and then once with 80."""
    return write("".join(record(seed, length) for length in (60, 60, 80) for seed in range(30)))


@pytest.mark.parametrize(
    ("dedupe", "numbers"),
    [
        (None, [*range(1, 91)]),
        (False, [*range(1, 91)]),
        (True, [*range(1, 31), *range(61, 91)]),
        ("exact", [*range(1, 31), *range(61, 91)]),
        (" Near", [*range(61, 91)]),
    ],
)
def test_games_and_tables_leave_copies_out(copies, dedupe, numbers):
    assert [game.game for game in kifu.games(copies, dedupe=dedupe)] == numbers
    table = kifu.table(copies, "game", dedupe=dedupe)
    assert pa.table(table)["game"].to_pylist() == pa.table(table)["game"].to_pylist() == numbers


def test_the_best_record_of_a_game_is_the_one_that_is_given(write):
    roots = ["", "PB[Ann]", "C[slow]", "C[fast]"]
    path = write("".join(record(0, 60).replace("GN", f"{root}GN") for root in roots))
    assert [game.game for game in kifu.games(path, dedupe="exact")] == [3]


def test_batches_leave_copies_out(copies):
    batches = kifu.batches(copies, "turn", dedupe="near")
    assert sum(len(batch["move"]) for batch in batches) == 30 * 80


def test_no_game_is_on_both_sides_of_a_sample(copies):
    def names(**options):
        return [int(game.field("GN")) for game in kifu.games(copies, sample=0.3, **options)]

    assert set(names()) & set(names(invert=True))
    held_out, rest = names(dedupe="near"), names(dedupe="near", invert=True)
    assert held_out
    assert sorted(held_out + rest) == [*range(30)]


def test_a_holdout_keeps_the_other_criteria(copies):
    def names(**options):
        games = kifu.games(copies, dedupe="near", where="GN~^1", seed=3, **options)
        return [int(game.field("GN")) for game in games]

    held_out, rest = names(sample=0.4), names(holdout=0.4)
    assert held_out
    assert sorted(held_out + rest) == [1, *range(10, 20)]


def test_what_cannot_be_done_is_refused(copies):
    with pytest.raises(ValueError, match="dedupe: expected 'exact' or 'near', not 'close'"):
        kifu.games(copies, dedupe="close")
    with pytest.raises(ValueError, match=r"dedupe: .* two readings"):
        kifu.games("-", dedupe="near")
    with pytest.raises(ValueError, match="dedupe: expected"):
        kifu.dask.read(copies, dedupe="close")


@pytest.mark.usefixtures("client")
@pytest.mark.parametrize("dedupe", ["exact", "near"])
@pytest.mark.parametrize(
    "options", [{}, {"holdout": 0.3, "moves": "..70"}, {"moves": "70..", "invert": True}]
)
def test_dask_leaves_out_the_same_copies(copies, dedupe, options):
    other = copies.with_name("other.sgf")
    other.write_text(record(0, 80).replace("GN", "C[best]GN") + record(99, 60))
    # The small file is given twice in one partition, and once more in another.
    paths, fields = [other, other, copies, other], ["source", "game"]
    frame = kifu.dask.read(paths, fields, partition_size=9000, dedupe=dedupe, **options)
    rows = pa.table(kifu.table(paths, fields, dedupe=dedupe, **options))
    assert frame.npartitions > 4
    assert 0 < len(rows) < len(pa.table(kifu.table(paths, fields, **options)))
    assert pa.Table.from_pandas(frame.compute(), preserve_index=False) == rows


@pytest.mark.skipif(os.name != "posix", reason="needs SIGALRM")
def test_a_signal_ends_the_search_for_copies(write):
    program = (
        "import kifu, signal, sys\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.5)\n"
        "kifu.games([sys.argv[1]] * 5000, dedupe='near')"
    )
    command = [sys.executable, "-c", program, write(record(0, 100) * 10_000)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=30, check=False)
    assert ended.returncode == -signal.SIGINT
    assert "_scan.py" in ended.stderr
