import pickle
import sys
import types
import warnings
from collections import Counter

import numpy as np
import pytest

import kifu
from plain_planes import random_game, turned

FEATURES = ["stones:3", "liberties:3", "ko", "legal", "last:2"]


@pytest.fixture
def archive(write):
    return write("".join(random_game(seed, 6, 6, 10 + seed).sgf() for seed in range(30)))


def joined(batches, key):
    return np.concatenate([batch[key] for batch in batches])


def examples(batches):
    batches = list(batches)
    planes, moves = joined(batches, "planes"), joined(batches, "move")
    return [(each.tobytes(), int(move)) for each, move in zip(planes, moves, strict=True)]


def test_a_batch(write):
    path = write("(;SZ[5:3]PB[Ann]KM[6.5]RE[W+1];B[cb];W[])(;SZ[5:3]HA[2];W[ea])")
    fields = ["black", "komi", "game", "size", "RE"]
    [batch] = kifu.batches(path, "alphago-zero", shuffle=0, augment=False, fields=fields)
    expected = {
        "planes": np.concatenate([game.planes("alphago-zero") for game in kifu.games(path)]),
        "move": np.array([7, 15, 4], np.int64),
        "outcome": np.array([-1, 1, 0], np.int8),
        "black": np.array(["Ann", "Ann", None]),
        "komi": np.array([6.5, 6.5, np.nan]),
        "game": np.array([1, 1, 2], np.int64),
        "size": np.array([-1, -1, -1], np.int64),
        "RE": np.array(["W+1", "W+1", None]),
    }
    assert list(batch) == list(expected)
    for name, array in expected.items():
        np.testing.assert_array_equal(batch[name], array, strict=True)


@pytest.mark.parametrize("shuffle", [0, 1, 100, 100_000])
def test_every_position_comes_once(archive, shuffle):
    batches = list(kifu.batches(archive, FEATURES, 64, shuffle, augment=False))
    assert [len(batch["move"]) for batch in batches] == [64] * 11 + [31]
    in_order = examples(kifu.batches(archive, FEATURES, shuffle=False, augment=False))
    planes = np.concatenate([game.planes(FEATURES) for game in kifu.games(archive)])
    assert [each for each, _ in in_order] == [each.tobytes() for each in planes]
    assert Counter(examples(batches)) == Counter(in_order)
    assert (examples(batches) == in_order) == (shuffle == 0)


def test_a_batch_mixes_the_games(archive):
    batch = next(kifu.batches(archive, "turn", fields="game"))
    assert len(set(batch["game"])) > 25


@pytest.mark.parametrize(("height", "width", "symmetries"), [(6, 6, 8), (5, 6, 4)])
def test_the_move_turns_with_the_board(write, height, width, symmetries):
    path, seen = write(random_game(0, height, width, 200).sgf()), Counter()
    [plain], [batch] = (kifu.batches(path, FEATURES, augment=augment) for augment in (False, True))

    def with_move(batch):
        moves = np.eye(height * width + 1, dtype=np.uint8)[batch["move"], :-1]
        return np.concatenate([batch["planes"], moves.reshape(-1, 1, height, width)], axis=1)

    for before, after in zip(with_move(plain), with_move(batch), strict=True):
        seen[next(s for s in range(8) if np.array_equal(turned(before, s), after))] += 1
    assert sorted(seen) == list(range(symmetries))


def test_the_seed_and_the_epoch_decide_the_batches_and_the_jobs_do_not(archive):
    def batches(**options):
        return kifu.batches([archive] * 3, FEATURES, 16, shuffle=100, **options)

    first = batches(jobs=1)
    expected = examples(first)
    assert examples(first) == examples(batches(jobs=4)) == expected
    assert examples(batches(seed=1)) != expected
    first.set_epoch(1)
    assert examples(pickle.loads(pickle.dumps(first))) == examples(first) != expected


def test_a_loop_goes_on_after_next(archive):
    batches = kifu.batches(archive, "legal", 16)
    assert examples([next(batches), next(batches), *batches]) == examples(batches)


def test_a_split_does_not_depend_on_the_seed_of_the_shuffle(archive):
    def numbers(**options):
        return set(joined(kifu.batches(archive, "turn", fields="game", **options), "game"))

    held_out = numbers(sample=0.3, seed=1)
    assert held_out == {game.game for game in kifu.games(archive, sample=0.3)}
    assert numbers(sample=0.3, invert=True, seed=2) == set(range(1, 31)) - held_out
    other = {game.game for game in kifu.games(archive, sample=0.3, seed=7)}
    assert numbers(sample=0.3, sample_seed=7) == other != held_out
    assert numbers(holdout=0.3, sample_seed=7, moves=(0, 29)) == set(range(1, 21)) - other


def test_copies_can_be_dropped(archive):
    once = kifu.batches([archive, archive], FEATURES, dedupe="exact")
    assert examples(once) == examples(kifu.batches(archive, FEATURES))


@pytest.mark.parametrize("options", [{}, {"dedupe": "near"}, {"limit": 11}, {"shard": (2, 3)}])
def test_parts_divide_what_is_selected(archive, options):
    def batches(part):
        return list(kifu.batches(archive, FEATURES, 16, augment=False, part=part, **options))

    parts = [batches((k, 5)) for k in range(1, 6)]
    assert len({len(part) for part in parts}) == 1
    every = examples(batch for part in parts for batch in part)
    assert Counter(every) == Counter(examples(batches(None)))


MIXED = "(;SZ[9];B[aa]) (;B[aa];W[aa]) (;GM[2]) (;B[pd];W[dp]) (;SZ[9];B[bb]) (;B[dd])"


def test_one_warning_counts_the_games_that_are_left_out(write):
    with pytest.warns(kifu.LeftOutWarning) as caught:
        [batch] = kifu.batches(write(MIXED), "turn")
    assert batch["planes"].shape == (3, 1, 19, 19)
    assert [str(warning.message) for warning in caught] == [
        "left out 4 of 6 games: 2 of another size than 19x19, 1 with an illegal move, "
        "1 with no Go board"
    ]


def test_games_that_are_not_selected_are_not_counted(write):
    with warnings.catch_warnings(action="error"):
        [batch] = kifu.batches(write(MIXED), "turn", size=9)
        assert list(kifu.batches(write(MIXED), "turn", size=13)) == []
    assert batch["planes"].shape == (2, 1, 9, 9)


def test_errors_and_repairs_are_reported_as_for_games(damaged):
    (damaged / "d.sgf").write_text("(;B[aa]")
    faults, expected = [], []
    list(kifu.games(damaged, on_error=expected.append, on_repair=expected.append))
    [batch] = kifu.batches(damaged, "turn", on_error=faults.append, on_repair=faults.append)
    assert (len(batch["move"]), len(faults)) == (5, 3)
    assert list(map(str, faults)) == list(map(str, expected))
    with pytest.raises(kifu.SourceError):
        list(kifu.batches(damaged, "turn", on_error="raise"))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"features": "alphago"}, ValueError, "features: .*alphago-zero.*not 'alphago'"),
        ({"batch_size": 0}, ValueError, "batch_size: expected a number from 1"),
        ({"batch_size": 10**12}, ValueError, "batch_size: expected at most 1,000,000"),
        ({"batch_size": 2.5}, TypeError, "batch_size"),
        ({"shuffle": -1}, ValueError, "shuffle"),
        ({"shuffle": 10**15}, ValueError, "shuffle: expected at most"),
        ({"augment": "yes"}, TypeError, "augment"),
        ({"seed": None}, TypeError, "seed"),
        ({"sample_seed": 1}, ValueError, "give sample or holdout too"),
        ({"holdout": 5}, ValueError, "holdout: expected"),
        ({"fields": ["kommi"]}, ValueError, "fields: .*komi"),
        ({"part": (0, 2)}, ValueError, "part: expected a number from 1"),
        ({"part": (3, 2)}, ValueError, "no part 3 of 2"),
        ({"part": 1}, TypeError, "part: expected a pair"),
        ({"paths": "-", "part": (1, 2)}, ValueError, "standard input"),
        ({"paths": "no-such.sgf"}, FileNotFoundError, "no-such"),
        ({"sise": 9}, TypeError, "did you mean 'size'"),
    ],
)
def test_wrong_arguments_raise_at_the_call(write, arguments, error, message):
    with pytest.raises(error, match=message):
        kifu.batches(**{"paths": write("(;)"), "features": "turn", **arguments})


def test_a_pytorch_that_cannot_register_a_dataset_is_told_of(archive, monkeypatch):
    data = types.ModuleType("torch.utils.data")
    source = "class IterableDataset: ...\ndef load(it): return isinstance(it, IterableDataset)"
    exec(source, vars(data))
    data.get_worker_info = lambda: None
    monkeypatch.setitem(sys.modules, data.__name__, data)
    batches = kifu.batches(archive, FEATURES, size=6)
    with pytest.raises(RuntimeError, match="PyTorch is too old"):
        data.load(batches)
    assert not isinstance(batches, list)
    assert len(joined(batches, "move")) > 0
