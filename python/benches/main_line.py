#!/usr/bin/env python3
"""Times a loop that takes every game's main line as an array, with kifu and with sgfmill.

    python benches/main_line.py plain.sgf

The two loops must give equal arrays. They run in turn, and the figure is the ratio of their best
times. The exit status is 1 if kifu, with its default threads, is not 50 times as fast.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sgfmill import sgf, sgf_grammar

import kifu

TARGET = 50
SIGNS = {"b": 1, "w": -1}

Lines = Iterator[NDArray[np.int16]]


def with_kifu(path: Path, jobs: int | None = None) -> Lines:
    for game in kifu.games(path, jobs=jobs):
        yield game.main_line()


def with_sgfmill(path: Path) -> Lines:
    for coarse in sgf_grammar.parse_sgf_collection(path.read_bytes()):
        game = sgf.Sgf_game.from_coarse_game_tree(coarse)
        top = game.get_size() - 1
        moves: list[int] = []
        # This iterator is sgfmill's quick way: it builds no tree.
        for node in game.main_sequence_iter():
            colour, point = node.get_move()
            if point is not None:
                moves += SIGNS[colour], top - point[0], point[1]
            elif colour is not None:
                moves += SIGNS[colour], -1, -1
        yield np.array(moves, dtype=np.int16).reshape(-1, 3)


def seconds(lines: Callable[[], Lines]) -> float:
    start = time.perf_counter()
    for _ in lines():
        pass
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("collection", type=Path, help="an uncompressed SGF file")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    path: Path = args.collection

    pairs = list(zip(with_kifu(path), with_sgfmill(path), strict=True))
    if not all(np.array_equal(ours, theirs) for ours, theirs in pairs):
        sys.exit("kifu and sgfmill read different moves")
    print(f"{len(pairs):,} games, {sum(len(ours) for ours, _ in pairs):,} moves\n")
    del pairs

    loops: dict[str, Callable[[], Lines]] = {
        "sgfmill": partial(with_sgfmill, path),
        "kifu": partial(with_kifu, path),
        "kifu, jobs=1": partial(with_kifu, path, jobs=1),
    }
    rounds = [[seconds(loop) for loop in loops.values()] for _ in range(args.rounds)]
    best = dict(zip(loops, map(min, zip(*rounds, strict=True)), strict=True))

    print("| Loop | ms | MB/s | Ratio |\n|---|---|---|---|")
    for name, taken in best.items():
        speed, ratio = path.stat().st_size / 1e6 / taken, best["sgfmill"] / taken
        print(f"| {name} | {taken * 1e3:,.1f} | {speed:.1f} | {ratio:.0f} |")
    return int(best["sgfmill"] < TARGET * best["kifu"])


if __name__ == "__main__":
    sys.exit(main())
