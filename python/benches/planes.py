#!/usr/bin/env python3
"""Times the 17 planes of AlphaGo Zero, with kifu and with OpenSpiel, on one core.

    pip install open_spiel
    python benches/planes.py plain.sgf

Both read the games of the collection that OpenSpiel can play, and must give equal planes. The loops
run in turn, and each figure is from the best time. The exit status is 1 if a target is missed.
"""

import argparse
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.observation import make_observation

import kifu

ZERO = ["alphago-zero"]
MORE = ["alphago-zero", "liberties:4", "ko", "legal"]
MOVE = re.compile(rb";\s*[BW]\[([a-s][a-s])?")
GO = pyspiel.load_game("go(board_size=19,max_game_length=2000)")
ACTIONS = {bytes([97 + i % 19, 97 + i // 19]): i for i in range(361)} | {b"": 361}

Planes = Iterator[NDArray[np.uint8]]


def with_open_spiel(path: Path) -> Planes:
    # This is its quick way to a tensor: `state.observation_tensor()` builds a list of floats.
    observation = make_observation(GO)
    stones = observation.tensor.reshape(4, 19, 19)[:2]
    for sgf in path.read_bytes().split(b"\0"):
        state, moves = GO.new_initial_state(), MOVE.findall(sgf)
        boards = np.zeros((7 + len(moves), 2, 19, 19), np.uint8)
        for index, move in enumerate(moves, 7):
            observation.set_from(state, 0)
            boards[index] = stones
            state.apply_action(ACTIONS[move])
        planes = np.empty((len(moves), 17, 19, 19), np.uint8)
        for age in range(8):
            earlier = boards[7 - age : len(boards) - age]
            planes[0::2, 2 * age : 2 * age + 2] = earlier[0::2]
            planes[1::2, 2 * age : 2 * age + 2] = earlier[1::2, ::-1]
        planes[0::2, 16], planes[1::2, 16] = 1, 0
        yield planes


def with_planes(path: Path, features: list[str]) -> Planes:
    for game in kifu.games(path, jobs=1):
        yield game.planes(features)


def with_batches(path: Path, features: list[str], jobs: int | None = 1) -> Planes:
    for batch in kifu.batches(path, features, jobs=jobs):
        yield batch["planes"]


def is_plain(game: kifu.Game) -> bool:
    """OpenSpiel takes no setup stones and no moves out of turn, and ends at two passes."""
    colours, rows, _ = game.main_line().T
    return bool(
        not game.board(0).any()
        and len(MOVE.findall(game.bytes)) == len(colours)
        and (colours[0::2] == 1).all()
        and (colours[1::2] == -1).all()
        and (rows[:-2] >= 0).all()
    )


def seconds(loop: Callable[[], Planes], cores: set[int]) -> float:
    # The threads that the loop starts inherit this.
    os.sched_setaffinity(0, cores)
    start = time.perf_counter()
    for _ in loop():
        pass
    return time.perf_counter() - start


def compare(games: list[bytes], folder: Path, rounds: int) -> bool:
    ours, theirs = folder / "games.sgf", folder / "games.split"
    ours.write_bytes(b"\n".join(games))
    theirs.write_bytes(b"\0".join(games))
    positions = 0
    for one, other in zip(with_planes(ours, ZERO), with_open_spiel(theirs), strict=True):
        if not np.array_equal(one, other):
            sys.exit("kifu and OpenSpiel give different planes")
        positions += len(one)
    print(f"{len(games):,} games, {positions:,} positions\n")

    every = os.sched_getaffinity(0)
    first = {min(every)}
    more = "with liberties:4, ko and legal"
    # Each with its cores, and with how many times as fast as OpenSpiel it must be.
    loops: dict[str, tuple[Callable[[], Planes], set[int], float]] = {
        "OpenSpiel": (partial(with_open_spiel, theirs), first, 0),
        "game.planes": (partial(with_planes, ours, ZERO), first, 6),
        f"game.planes, {more}": (partial(with_planes, ours, MORE), first, 3),
        "kifu.batches": (partial(with_batches, ours, ZERO), first, 3),
        f"kifu.batches, {more}": (partial(with_batches, ours, MORE), first, 1.5),
        f"kifu.batches, {len(every)} cores": (partial(with_batches, ours, ZERO, None), every, 0),
    }
    times = [[seconds(loop, cores) for loop, cores, _ in loops.values()] for _ in range(rounds)]
    best = dict(zip(loops, map(min, zip(*times, strict=True)), strict=True))

    print("| Loop | Positions a second | Ratio |\n|---|---|---|")
    for name, taken in best.items():
        print(f"| {name} | {positions / taken:,.0f} | {best['OpenSpiel'] / taken:.1f} |")
    return all(best["OpenSpiel"] >= target * best[name] for name, (*_, target) in loops.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("collection", type=Path, help="a file, folder or archive of games")
    parser.add_argument("--games", type=int, default=2000, help="how many to take at most")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    plain = filter(is_plain, kifu.games(args.collection, size=19, legal=True))
    games = [game.bytes for game in islice(plain, args.games)]
    with tempfile.TemporaryDirectory() as folder:
        return int(not compare(games, Path(folder), args.rounds))


if __name__ == "__main__":
    sys.exit(main())
