#!/usr/bin/env python3
"""Measures kifu's speed and peak memory beside sgf-parse, sgfmill, @sabaki/sgf and memcpy.

    pip install matplotlib sgfmill
    npm install --prefix benches/peers @sabaki/sgf
    benches/peers/compare.py WORKLOADS --chart docs/performance.svg

WORKLOADS is a folder that holds NAME.sgf or NAME.sgf.xz for each workload. Every reading is a
process of its own, the readers take turns, and each one's best time counts. It needs GNU time.

`--peer LABEL PROGRAM` adds any other reader. `PROGRAM speed FILE` must print the seconds of one
warm pass, and `PROGRAM memory FILE` must read the file once.
"""

import argparse
import json
import lzma
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure

HERE = Path(__file__).resolve().parent
WORKLOADS = ["plain", "comments", "variations", "nested"]
ROUNDS = 60
# The readers that take seconds for a pass join only so many of the rounds.
SLOW_ROUNDS = 2

# Each takes the mode and the file, as benches/contestant.rs does. For speed they too get one game
# at a time, which is their best case.
SGFMILL = """
import json, sys, time
from sgfmill import sgf_grammar
mode, file = sys.argv[1:]
data = open(file, "rb").read()
if mode == "memory":
    trees = sgf_grammar.parse_sgf_collection(data)
else:
    games = [data[start:end] for start, end in json.load(open(file + ".json"))]
    start = time.perf_counter()
    for game in games:
        sgf_grammar.parse_sgf_game(game)
    print(time.perf_counter() - start)
"""
SABAKI = """
const fs = require("fs"), sgf = require("@sabaki/sgf");
const [mode, file] = process.argv.slice(1);
const data = fs.readFileSync(file);
if (mode === "memory") {
  sgf.parse(data.toString());
} else {
  const spans = JSON.parse(fs.readFileSync(file + ".json"));
  const games = spans.map(([start, end]) => data.toString("utf8", start, end));
  const start = performance.now();
  for (const game of games) sgf.parse(game);
  console.log((performance.now() - start) / 1000);
}
"""


@dataclass
class Reader:
    """A contestant, and its results by workload."""

    label: str
    colour: str
    program: list[str]
    name: list[str] = field(default_factory=list)
    has_memory: bool = True
    rounds: int = ROUNDS
    speed: dict[str, float] = field(default_factory=dict)
    memory: dict[str, float] = field(default_factory=dict)

    def command(self, mode: str, file: Path) -> list[str]:
        return [*self.program, mode, *self.name, str(file)]


def output(command: list[str]) -> str:
    return subprocess.check_output(command, cwd=HERE, text=True)


def build_contestant() -> str:
    cargo = "cargo bench -p kifu --bench contestant --no-run --message-format=json"
    messages = map(json.loads, output(cargo.split()).splitlines())
    return str(next(filter(None, (message.get("executable") for message in messages))))


def prepare(workloads: Path, name: str, scratch: Path, contestant: str) -> Path:
    """Unpacks a workload, and writes the spans of its games beside it."""
    plain, packed = workloads / f"{name}.sgf", workloads / f"{name}.sgf.xz"
    file = scratch / plain.name
    file.write_bytes(plain.read_bytes() if plain.exists() else lzma.decompress(packed.read_bytes()))
    Path(f"{file}.json").write_text(output([contestant, "spans", str(file)]))
    return file


def measure(readers: list[Reader], file: Path) -> None:
    for turn in range(ROUNDS):
        for reader in (reader for reader in readers if turn < reader.rounds):
            speed = file.stat().st_size / float(output(reader.command("speed", file))) / 1e6
            reader.speed[file.stem] = max(speed, reader.speed.get(file.stem, 0))
    for reader in readers:
        if reader.has_memory:
            # A child of Python would inherit Python's peak, so GNU time stands in between.
            peak = file.with_suffix(".peak")
            output(["time", "-f", "%M", "-o", str(peak), *reader.command("memory", file)])
            reader.memory[file.stem] = int(peak.read_text()) * 1024 / 1e6


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def print_table(title: str, rows: dict[str, dict[str, float]]) -> None:
    print(f"| {title} | {' | '.join(WORKLOADS)} |\n|---|{'--:|' * len(WORKLOADS)}")
    for label, values in rows.items():
        if values:
            print(f"| {label} | {' | '.join(number(values[name]) for name in WORKLOADS)} |")
    print()


def draw(readers: list[Reader], path: Path) -> None:
    """Draws the plain workload. memcpy would flatten every bar, so it is only named."""
    *parsers, memcpy = readers
    figure = Figure(figsize=(9, 3.1), layout="constrained")
    limit = number(memcpy.speed["plain"])
    panels = {
        f"Speed in MB/s (memcpy: {limit})": [reader.speed["plain"] for reader in parsers],
        "Peak memory in MB": [reader.memory["plain"] for reader in parsers],
    }
    labels, colours = [reader.label for reader in parsers], [reader.colour for reader in parsers]
    for place, (title, values) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), place)
        bars = axes.barh(labels, values, color=colours)
        axes.bar_label(bars, list(map(number, values)), padding=4)
        axes.set_title(title, loc="left")
        axes.invert_yaxis()
        axes.margins(x=0.12)
        axes.set_xticks([])
        axes.tick_params(length=0, labelleft=place == 1)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workloads", type=Path)
    parser.add_argument("--chart", type=Path, help="draw the plain workload into this file")
    parser.add_argument(
        "--peer", nargs=2, action="append", default=[], metavar=("LABEL", "PROGRAM")
    )
    arguments = parser.parse_args()

    contestant = build_contestant()
    readers = [
        Reader("kifu, events", "#1f6f8b", [contestant], ["events"]),
        Reader("kifu, trees", "#1f6f8b", [contestant], ["trees"]),
        *(Reader(label, "#999999", [program]) for label, program in arguments.peer),
        Reader("sgf-parse", "#999999", [contestant], ["sgf-parse"], rounds=SLOW_ROUNDS),
        Reader("sgfmill", "#999999", [sys.executable, "-c", SGFMILL], rounds=SLOW_ROUNDS),
        Reader("@sabaki/sgf", "#999999", ["node", "-e", SABAKI], rounds=SLOW_ROUNDS),
        Reader("memcpy", "#999999", [contestant], ["memcpy"], has_memory=False),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for name in WORKLOADS:
            measure(readers, prepare(arguments.workloads, name, Path(scratch), contestant))

    print_table("MB/s", {reader.label: reader.speed for reader in readers})
    print_table("Peak MB", {reader.label: reader.memory for reader in readers})
    if arguments.chart:
        draw(readers, arguments.chart)


if __name__ == "__main__":
    main()
