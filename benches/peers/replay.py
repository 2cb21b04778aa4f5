#!/usr/bin/env python3
"""Measures replay against sgfmill, other commands against `stats`, and the memory of `dedupe`.

    pip install sgfmill
    cargo build --release -p kifu-cli
    benches/peers/replay.py WORKLOADS [GROUP...]

WORKLOADS is a folder that holds plain.sgf or plain.sgf.xz. Everything runs on one thread. The
memory group needs GNU time. The exit status is 1 if a target is missed.
"""

import argparse
import json
import lzma
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sgfmill import sgf, sgf_grammar, sgf_moves  # type: ignore[import-untyped]

KIFU = Path(__file__).resolve().parents[2] / "target" / "release" / "kifu"
DISTINCT_GAMES = 2_000_000
# The most that each command may take on 100 MB, as a multiple of the time of `stats`.
TARGETS = {"check": 5, "list --fields position": 4, "filter --legal": 4, "json": 4, "fmt": 3}


class Figure(NamedTuple):
    """A measurement, and whether it meets its target."""

    name: str
    value: float
    target: str
    is_met: bool
    detail: str


def replay_with_sgfmill(collection: bytes) -> int:
    """Parses each game and plays its main line. Returns the number of moves."""
    moves = 0
    for tree in sgf_grammar.parse_sgf_collection(collection):
        board, plays = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_coarse_game_tree(tree))
        for colour, point in plays:
            if point is not None:
                board.play(*point, colour)
        moves += len(plays)
    return moves


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def speed(kifu: str, plain: bytes, scratch: Path) -> Iterator[Figure]:
    file = scratch / "plain.sgf"
    file.write_bytes(plain)
    check = min(seconds([kifu, "check", "-j", "1", str(file)]) for _ in range(15))

    start = time.perf_counter()
    moves = replay_with_sgfmill(plain)
    sgfmill = time.perf_counter() - start
    if moves != json.loads(subprocess.check_output([kifu, "stats", "--json", file]))["moves"]:
        sys.exit("kifu and sgfmill disagree on the number of moves")

    ratio = sgfmill / check
    detail = f"{check * 1e3:.1f} ms against {sgfmill:.1f} s; {check / moves * 1e9:.0f} ns a move"
    yield Figure("Speed of `check` over sgfmill", ratio, ">= 150", ratio >= 150, detail)


def replay(kifu: str, plain: bytes, scratch: Path) -> Iterator[Figure]:
    """The commands take turns, so that a busy moment costs them all alike."""
    file = scratch / "large.sgf"
    file.write_bytes(plain * round(100e6 / len(plain)))
    commands = [[kifu, *name.split(), "-j", "1", str(file)] for name in ("stats", *TARGETS)]
    rounds = [[seconds(command) for command in commands] for _ in range(5)]
    stats, *others = (min(times) for times in zip(*rounds, strict=True))
    for (name, target), other in zip(TARGETS.items(), others, strict=True):
        ratio, detail = other / stats, f"{other * 1e3:.0f} ms against {stats * 1e3:.0f} ms"
        title = f"Time of `{name}` over `stats`"
        yield Figure(title, ratio, f"<= {target}", ratio <= target, detail)


def peak_bytes(command: list[str], scratch: Path) -> int:
    """A child of Python would inherit Python's peak, so GNU time stands in between."""
    report = scratch / "peak"
    seconds(["time", "-f", "%M", "-o", str(report), *command])
    return int(report.read_text()) * 1024


def memory(kifu: str, _plain: bytes, scratch: Path) -> Iterator[Figure]:
    """Different games are the worst case, and their length does not matter."""
    one, many = scratch / "one.sgf", scratch / "many.sgf"
    one.write_text("(;GN[0])\n")
    many.write_text("".join(f"(;GN[{number}])\n" for number in range(DISTINCT_GAMES)))
    for flags, limit in (([], 200), (["--report"], 200), (["--moves-only"], 48)):
        command = [kifu, "dedupe", "-j", "1", *flags]
        least, most = (peak_bytes([*command, str(file)], scratch) for file in (one, many))
        each = (most - least) / DISTINCT_GAMES
        name = f"Bytes a game, `{' '.join(['dedupe', *flags])}`"
        detail = f"{most / 1e6:.1f} MB for {DISTINCT_GAMES:,} games, {least / 1e6:.1f} MB for one"
        yield Figure(name, each, f"<= {limit}", each <= limit, detail)


GROUPS = {"speed": speed, "replay": replay, "memory": memory}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workloads", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--kifu", type=Path, default=KIFU, help="the binary")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    file, packed = (arguments.workloads / name for name in ("plain.sgf", "plain.sgf.xz"))
    plain = file.read_bytes() if file.exists() else lzma.decompress(packed.read_bytes())

    print("| Measure | Value | Target | From |\n|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for group in arguments.groups or GROUPS:
            for figure in GROUPS[group](str(arguments.kifu), plain, Path(scratch)):
                target = figure.target + ("" if figure.is_met else " MISSED")
                print(f"| {figure.name} | {figure.value:.1f} | {target} | {figure.detail} |")
                missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
