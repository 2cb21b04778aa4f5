"""`kifu.batches` under the real PyTorch. These tests are skipped if it is not installed.

They use nothing of conftest.py, so with `--noconftest` they need only torch, NumPy and pytest.
"""

import importlib.util
import json
import os
import re
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs torch"),
    pytest.mark.skipif(
        sys.platform != "linux", reason="uses fork, and names the loopback interface"
    ),
]

GAMES = 40
LINE = "".join(f";B[{letter}a];W[{letter}s]" for letter in "abcdefghij")
EVERY = Counter((game, move) for game in range(1, GAMES + 1) for move in range(10))
EVERY += Counter((game, 18 * 19 + move) for game, move in EVERY)

PRELUDE = """
import json, sys
import kifu

def dataset(**options):
    return kifu.batches("games.sgf", "legal", 32, augment=False, fields="game", **options)

def pairs(loader):
    return [list(zip(batch["game"].tolist(), batch["move"].tolist())) for batch in loader]
"""


@pytest.fixture
def run(tmp_path):
    """Runs a script in an interpreter of its own, which decides when torch is imported."""
    # A stone of its own keeps each game from being a copy of another.
    stones = [column + row for row in "efghi" for column in "abcdefgh"]
    games = "".join(f"(;AB[{stone}]{LINE})" for stone in stones[:GAMES])
    (tmp_path / "games.sgf").write_text(games + "(;SZ[9];B[aa])")

    def run(script, *arguments):
        if isinstance(script, str):
            (tmp_path / "script.py").write_text(PRELUDE + textwrap.dedent(script))
            script = "script.py"
        command = [sys.executable, script, *arguments]
        # The ranks talk over the loopback interface.
        env = {**os.environ, "GLOO_SOCKET_IFNAME": "lo"}
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=240
        )
        assert done.returncode == 0, done.stderr
        return done

    return run


def counted(batches):
    return Counter(tuple(pair) for batch in batches for pair in batch)


def test_workers_give_each_position_once_in_every_epoch(run):
    done = run("""
        batches = dataset()
        next(batches)
        assert "torch" not in sys.modules
        import torch
        from torch.utils.data import DataLoader, IterableDataset
        assert isinstance(batches, IterableDataset)
        assert next(iter(DataLoader(dataset(), batch_size=None)))["planes"].dtype == torch.uint8
        for persistent in False, True:
            loader = DataLoader(batches, None, num_workers=3, persistent_workers=persistent,
                                multiprocessing_context="fork")
            for epoch in range(2):
                batches.set_epoch(epoch)
                print(json.dumps(pairs(loader)))
    """)
    first, second, *persistent = map(json.loads, done.stdout.splitlines())
    assert counted(first) == counted(second) == EVERY
    assert first != second
    assert persistent == [first, second]
    assert done.stderr.count("LeftOutWarning: left out 1 of 41 games") == 4


def test_ranks_with_spawned_workers_give_each_position_once(run, tmp_path):
    run("""
        import pathlib, torch
        from torch.utils.data import DataLoader

        def train(rank, batches):
            store = torch.distributed.FileStore("store", 2)
            torch.distributed.init_process_group("gloo", store=store, rank=rank, world_size=2)
            context = ["fork", "spawn"][rank]
            loader = DataLoader(batches, None, num_workers=2, multiprocessing_context=context)
            pathlib.Path(f"{rank}.json").write_text(json.dumps(pairs(loader)))
            assert len(pairs(dataset(part=(1, 1)))) == 25
            try:
                dataset(shard=(rank + 1, 2))
            except ValueError as error:
                assert "part=(1, 1)" in str(error)
            else:
                sys.exit("a shard was divided again")
            torch.distributed.destroy_process_group()

        if __name__ == "__main__":
            torch.multiprocessing.start_processes(train, (dataset(),), 2, start_method="fork")
    """)
    ranks = [json.loads((tmp_path / f"{rank}.json").read_text()) for rank in range(2)]
    assert counted(ranks[0] + ranks[1]) == EVERY
    assert len(ranks[0]) == len(ranks[1])


def test_the_example_learns(run, tmp_path):
    # Enough different games that one in twenty can be held out.
    stones = [column + row for row in "cdefghijklmnopq" for column in "abcdefghijklmnopqrs"]
    (tmp_path / "many.sgf").write_text("".join(f"(;AB[{stone}]{LINE})" for stone in stones))
    example = Path(__file__).parents[1] / "examples" / "train_policy.py"
    # Each look at this clock is a second, so the number of steps does not depend on the machine.
    script = f"""
        import itertools, runpy, time, torch

        time.monotonic = itertools.count().__next__
        runpy.run_path({str(example)!r}, run_name="__main__")
    """
    printed = run(script, "many.sgf", "--seconds", "100").stdout
    chance, *accuracies = map(float, re.findall(r"([\d.]+)%", printed))
    assert len(accuracies) == 7
    assert accuracies[-1] > 10 * chance
