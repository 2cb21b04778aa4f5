"""Which games each partition of a Dask DataFrame reads."""

import dataclasses
import itertools
import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import TypeAlias

from dask.base import compute
from dask.delayed import delayed

from kifu import _kifu
from kifu._scan import Options, new_scan

# Where a game ends: how many games there are so far, the offset, the line and the column.
Mark: TypeAlias = tuple[int, int, int, int, int]

# Opening a file takes about as long as reading this many bytes.
_SMALLEST_FILE = 4 << 10
# The most bytes of earlier files that a partition reads to learn its folder's charset.
_LEAD_IN = 1 << 20
_ENDINGS = {".sgf", ".sgfs", ".gib", ".ngf", ".ugf", ".ugi"}


@dataclasses.dataclass
class Partition:
    """Some files, or what lies between two marks in one file."""

    paths: list[str]
    lead_in: list[str] = dataclasses.field(default_factory=list)
    after: Mark | None = None
    until: Mark | None = None

    def scan(self, options: Options) -> _kifu.Scan:
        return new_scan(self.paths, options).partition(self.lead_in, self.after, self.until)


def partitions(files: list[tuple[str, int]], most: int, options: Options) -> list[Partition]:
    """Groups and divides files, each given with its size, into about `most` stored bytes."""
    marks = _marks(files, max(most, _SMALLEST_FILE), options)
    return [
        dataclasses.replace(group, after=after, until=until)
        for group in _groups(files, most)
        for after, until in itertools.pairwise([None, *marks.get(group.paths[0], []), None])
    ]


def _groups(files: Iterable[tuple[str, int]], most: int) -> Iterator[Partition]:
    group, group_size = Partition([]), 0
    earlier: deque[tuple[str, int]] = deque(maxlen=_LEAD_IN // _SMALLEST_FILE)
    for path, stored in files:
        # `a.sgf` and `a.sgf.gz` are files of games, and `a.sgf.tar.gz` or `a.zip` may be far more.
        is_archive = _ENDINGS.isdisjoint(suffix.lower() for suffix in PurePath(path).suffixes[-2:])
        is_archive = is_archive or _kifu.is_member(path)
        size = most if is_archive else max(stored, _SMALLEST_FILE)
        if group.paths and group_size + size > most:
            yield group
            group, group_size = Partition([], [] if is_archive else _lead_in(path, earlier)), 0
        group.paths.append(path)
        group_size += size
        if not is_archive:
            earlier.append((path, stored))
    if group.paths:
        yield group


def _lead_in(path: str, earlier: deque[tuple[str, int]]) -> list[str]:
    """The last files before `path` in its folder and in the folders around that."""
    folders = {os.fspath(folder) for folder in PurePath(path).parents}
    near = [file for file in reversed(earlier) if os.fspath(PurePath(file[0]).parent) in folders]
    totals = itertools.accumulate(size for _, size in near)
    return [name for (name, _), total in zip(near, totals, strict=True) if total <= _LEAD_IN][::-1]


def _marks(files: list[tuple[str, int]], most: int, options: Options) -> dict[str, list[Mark]]:
    """Where to divide each large file. The workers guess, and their guesses are confirmed here."""
    framing = Options(
        strict=options.get("strict", False),
        charset=options.get("charset"),
        max_game_size=options.get("max_game_size"),
    )
    ends = {
        path: range(most, size, most)
        for path, size in files
        if size > most and new_scan(path, framing).is_divisible()
    }
    if not ends:
        return {}
    guess = delayed(_guess)
    [guesses] = compute(
        [[guess(path, end - most, end, framing) for end in ends[path]] for path in ends]
    )
    return {
        path: new_scan(path, framing).confirm(list(zip(ends[path], guessed, strict=True)))
        for path, guessed in zip(ends, guesses, strict=True)
    }


def _guess(path: str, start: int, end: int, options: Options) -> list[Mark] | None:
    return new_scan(path, options).guess(start, end)
