#!/usr/bin/env python3
"""Measures what `kifu dedupe --near` joins, and how its time and memory grow.

    cargo build --release -p kifu-cli
    benches/near.py kgs-2015.tar.gz [matches] [growth]

The input must hold different games on a 19 by 19 board. Altered copies of them are made with a
fixed seed. `growth` needs GNU time, and 1 GB in the temporary folder.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

RELEASE = Path(__file__).resolve().parent.parent / "target" / "release" / "kifu"
LETTERS = "abcdefghijklmnopqrs"
POINTS = [column + row for column in LETTERS for row in LETTERS]
RANDOM = random.Random(0)

# The property, and the point.
Stone = tuple[str, str]


@dataclass
class Game:
    setup: list[Stone]
    moves: list[Stone]

    def sgf(self) -> str:
        nodes = "".join(f";{name}[{point}]" for name, point in self.setup + self.moves)
        return f"(;{nodes})\n"


def read(kifu: Path, source: Path) -> list[Game]:
    command = [str(kifu), "fmt", "--main-line", str(source)]
    sgf = subprocess.run(command, capture_output=True, check=True).stdout
    trees = subprocess.run([kifu, "json", "-"], input=sgf, capture_output=True, check=True).stdout

    def stones(nodes: list[dict[str, dict[str, list[str]]]], *names: str) -> list[Stone]:
        values = ((name, node["properties"].get(name, [])) for node in nodes for name in names)
        return [(name, point) for name, points in values for point in points if point]

    games = (json.loads(line)["nodes"] for line in trees.splitlines())
    return [Game(stones(nodes, "AB", "AW"), stones(nodes, "B", "W")) for nodes in games]


def groups(kifu: Path, games: Iterable[Game]) -> list[list[int]]:
    """The games that are joined, counted from 0."""
    command = [str(kifu), "dedupe", "-", "--near", "--report", "--format", "jsonl"]
    sgf = "".join(game.sgf() for game in games).encode()
    report = subprocess.run(command, input=sgf, capture_output=True, check=True).stdout
    return [
        [game["game"] - 1 for game in json.loads(line)["games"]] for line in report.splitlines()
    ]


def turned(game: Game) -> Game:
    across, down = (
        dict(zip(LETTERS, LETTERS[:: RANDOM.choice([1, -1])], strict=True)) for _ in "xy"
    )
    order = RANDOM.choice([1, -1])

    def turn(stones: list[Stone]) -> list[Stone]:
        return [(name, (across[at[0]] + down[at[1]])[::order]) for name, at in stones]

    return Game(turn(game.setup), turn(game.moves))


def miscopied(moves: list[Stone], count: int) -> list[Stone]:
    moves = moves.copy()
    for place in RANDOM.sample(range(len(moves)), count):
        moves[place] = (moves[place][0], RANDOM.choice(POINTS))
    return moves


def swapped(moves: list[Stone]) -> list[Stone]:
    at = RANDOM.randrange(len(moves) - 3)
    return moves[:at] + moves[at + 2 : at + 4] + moves[at : at + 2] + moves[at + 4 :]


def without_an_exchange(moves: list[Stone]) -> list[Stone]:
    at = RANDOM.randrange(len(moves) - 1)
    return moves[:at] + moves[at + 2 :]


CHANGES: dict[str, Callable[[list[Stone]], list[Stone]]] = {
    "cut anywhere from move 50": lambda moves: moves[: RANDOM.randint(50, len(moves))],
    "1 move wrong": lambda moves: miscopied(moves, 1),
    "3 moves wrong": lambda moves: miscopied(moves, 3),
    "5 moves wrong": lambda moves: miscopied(moves, 5),
    "10 moves wrong": lambda moves: miscopied(moves, 10),
    "two exchanges swapped": swapped,
    "an exchange left out": without_an_exchange,
    "last fifth cut, 2 wrong": lambda moves: miscopied(moves[: len(moves) * 4 // 5], 2),
}


def matches(kifu: Path, games: list[Game]) -> None:
    games = [game for game in games if len(game.moves) >= 50]
    print(f"Groups among the {len(games):,} different games of 50 moves or more")
    print(f"  as they are: {groups(kifu, games)}")
    for length in (50, 52, 55, 60, 70, 80):
        cut = (replace(game, moves=game.moves[:length]) for game in games)
        print(f"  all cut at move {length}: {groups(kifu, cut)}")

    print("Turned copies found")
    for name, change in CHANGES.items():
        copies = [turned(replace(game, moves=change(game.moves))) for game in games]
        found = groups(kifu, games + copies)
        right = sum(len(g) == 2 and abs(g[0] - g[1]) == len(games) for g in found)
        print(f"  {name:26}{right / len(games):7.1%}, and {len(found) - right} wrong groups")


def growth(kifu: Path, games: list[Game]) -> None:
    opening = Game([], max((game.moves for game in games), key=len)[:100]).sgf()[:-2]
    nodes = [[f";{colour}[{point}]" for point in POINTS] for colour in "BW"]

    def moves(count: int) -> str:
        black, white = (RANDOM.choices(side, k=count // 2) for side in nodes)
        return "".join(map(str.__add__, black, white))

    kinds: dict[str, Callable[[], str]] = {
        "all different": lambda: f"(;{moves(240)})",
        "one opening of 100 moves": lambda: f"{opening}{moves(140)})",
        "near copies of one game": lambda: f"{opening}{moves(4)})",
    }
    print(f"{'':26}{'games':>8}{'µs a game':>11}{'x exact':>9}{'peak MB':>9}")
    for name, new_game in kinds.items():
        for count in (50_000, 200_000):
            with tempfile.NamedTemporaryFile("w", suffix=".sgf") as file:
                file.writelines(new_game() for _ in range(count))
                file.flush()
                (exact, _), (near, peak) = (run(kifu, file.name, *f) for f in ([], ["--near"]))
            print(f"{name:26}{count:8}{near / count * 1e6:11.1f}{near / exact:9.1f}{peak:9.1f}")


def run(kifu: Path, *arguments: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of `dedupe` on one thread."""
    command = ["/usr/bin/time", "-f", "%M", str(kifu), "dedupe", "-j", "1", *arguments]
    start = time.perf_counter()
    ended = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, int(ended.stderr) * 1024 / 1e6


def main() -> None:
    parts = {"matches": matches, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), help="matches, growth or both")
    parser.add_argument("--kifu", type=lambda path: Path(path).resolve(), default=RELEASE)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    games = read(arguments.kifu, arguments.games)
    for part in arguments.parts:
        parts[part](arguments.kifu, games)


if __name__ == "__main__":
    main()
