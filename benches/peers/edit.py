#!/usr/bin/env python3
"""Measures `kifu edit` against sgfmill, and on a folder of small files.

    pip install sgfmill
    cargo build --release -p kifu-cli
    benches/peers/edit.py WORKLOADS

WORKLOADS is a folder that holds plain.sgf or plain.sgf.xz. The files are written in the system's
temporary folder, so set TMPDIR to the disk that you want to measure. The exit status is 1 if a
target is missed.
"""

import argparse
import lzma
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from replay import KIFU, Figure, seconds
from sgfmill import sgf, sgf_grammar  # type: ignore[import-untyped]

NAME = "Lee Sedol"


def set_with_sgfmill(source: Path, target: Path) -> None:
    with target.open("wb") as output:
        for tree in sgf_grammar.parse_sgf_collection(source.read_bytes()):
            game = sgf.Sgf_game.from_coarse_game_tree(tree)
            game.get_root().set("PB", NAME)
            output.write(game.serialise(wrap=None))


def rows(kifu: str, path: Path) -> list[bytes]:
    command = [kifu, "list", str(path), "--format", "csv", "--fields", "black,white,fingerprint"]
    return subprocess.check_output(command).splitlines()[1:]


def collection(kifu: str, plain: Path) -> Iterator[Figure]:
    """Both read one file and write another, on one thread. kifu's time includes its start."""
    ours, theirs = plain.with_name("kifu.sgf"), plain.with_name("sgfmill.sgf")
    command = [kifu, "edit", str(plain), "--set", f"PB={NAME}", "-j", "1", "-o", str(ours)]
    edit = min(seconds(command) for _ in range(15))

    start = time.perf_counter()
    set_with_sgfmill(plain, theirs)
    sgfmill = time.perf_counter() - start
    if rows(kifu, ours) != rows(kifu, theirs):
        sys.exit("kifu and sgfmill wrote different games")

    ratio, detail = sgfmill / edit, f"{edit * 1e3:.1f} ms against {sgfmill:.1f} s"
    yield Figure("Speed of `edit --set` over sgfmill", ratio, ">= 50", ratio >= 50, detail)


def folder(kifu: str, plain: Path) -> Iterator[Figure]:
    """Each round sets another name, so that every file is rewritten and synced."""
    games = plain.with_name("games")
    subprocess.run([kifu, "split", plain, "-o", games], check=True)
    command = [kifu, "edit", str(games), "--in-place", "--set"]
    every = min(seconds([*command, f"PB={name}"]) for name in ("a", "b", NAME))
    none = min(seconds([*command, f"PB={NAME}"]) for _ in range(3))
    edited = rows(kifu, games)
    if not all(row.startswith(NAME.encode()) for row in edited):
        sys.exit("a file was not edited")

    detail = f"{every:.2f} s if all change, and {none:.2f} s if none does"
    yield Figure(
        f"Seconds for {len(edited):,} files in place", every, "<= 1.5", every <= 1.5, detail
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workloads", type=Path)
    parser.add_argument("--kifu", type=Path, default=KIFU, help="the binary")
    arguments = parser.parse_args()
    file, packed = (arguments.workloads / name for name in ("plain.sgf", "plain.sgf.xz"))

    print("| Measure | Value | Target | From |\n|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch, "plain.sgf")
        plain.write_bytes(
            file.read_bytes() if file.exists() else lzma.decompress(packed.read_bytes())
        )
        for group in (collection, folder):
            for figure in group(str(arguments.kifu), plain):
                target = figure.target + ("" if figure.is_met else " MISSED")
                print(f"| {figure.name} | {figure.value:.1f} | {target} | {figure.detail} |")
                missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
