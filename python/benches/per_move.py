#!/usr/bin/env python3
"""Times six fields of every move, with captures, against the table of final positions.

    python benches/per_move.py plain.sgf

Both go into a PyArrow table. They run in turn, and the figure is the ratio of their best times.
The exit status is 1 if the moves take more than 3 times as long.
"""

import argparse
import sys
import time
from pathlib import Path

import pyarrow as pa

import kifu

TARGET = 3
FIELDS = "game,move,color,row,column,captures"


def seconds(table: kifu.Table) -> tuple[float, float]:
    """On the wall clock, and of the processor."""
    wall, processor = time.perf_counter(), time.process_time()
    pa.table(table)
    return time.perf_counter() - wall, time.process_time() - processor


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--fields", default=FIELDS)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    tables = {
        "position": kifu.table(args.path, "position", jobs=args.jobs),
        args.fields: kifu.table(args.path, args.fields, per_move=True, jobs=args.jobs),
    }
    rounds = [[seconds(table) for table in tables.values()] for _ in range(args.rounds)]
    best = []
    for name, times in zip(tables, zip(*rounds, strict=True), strict=True):
        wall, processor = map(min, zip(*times, strict=True))
        print(f"{name}: {wall:.3f} s, and {processor:.3f} s of the processor")
        best.append(wall)
    ratio = best[1] / best[0]
    print(f"The moves take {ratio:.1f} times as long. The target is {TARGET}.")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
