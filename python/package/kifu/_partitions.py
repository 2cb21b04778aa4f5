"""Which games each of Dask's partitions reads."""

import dataclasses
import functools
import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import TypeAlias

from kifu import _kifu
from kifu._external import External, Memory, OpenFile
from kifu._faults import Error
from kifu._inputs import Input, Inputs, Paths, inputs_of, name_of
from kifu._scan import Options, likeness_of, new_report, new_scan
from kifu._workers import in_order

# An input, and its stored size.
File: TypeAlias = tuple[Input, int]
# Where a game ends: how many games there are so far, the offset, the line and the column.
Mark: TypeAlias = tuple[int, int, int, int, int]

# Opening a file takes about as long as reading this many bytes.
_SMALLEST_FILE = 4 << 10
# The most bytes of earlier files that a partition reads to learn its folder's charset.
_LEAD_IN = 1 << 20
_ENDINGS = {".sgf", ".sgfs", ".gib", ".ngf", ".ugf", ".ugi", ".json", ".jsonl", ".ndjson"}


class _FoundPath(str):
    """A file of a folder, which is passed over if it is JSON with no game of OGS."""

    is_found = True


@dataclasses.dataclass
class Partition:
    """Some files, or what lies between two marks in one file."""

    inputs: list[Input]
    lead_in: list[Input] = dataclasses.field(default_factory=list)
    after: Mark | None = None
    until: Mark | None = None
    is_ogs: bool = False
    copies: bytes | None = dataclasses.field(default=None, repr=False)

    def scan(self, options: Options) -> _kifu.Scan:
        scan = new_scan(Inputs(self.inputs), {**options, "dedupe": None})
        scan = scan.partition(self.lead_in, self.after, self.until, self.is_ogs)
        return scan if self.copies is None else scan.leave_out(self.copies)


def partitions(paths: Paths, most: int, options: Options) -> list[Partition]:
    """Groups and divides the files into about `most` stored bytes, and finds any copies."""
    inputs = inputs_of(paths, options.get("storage_options"))
    if "-" in inputs:
        raise ValueError("paths: workers cannot read standard input, '-'")
    if any(isinstance(each, OpenFile) for each in inputs):
        raise ValueError("paths: workers cannot read an open file; give its path, URL or bytes")
    files = list(_files(inputs, options))
    step = max(most, _SMALLEST_FILE)
    formats = _divisible(files, step)
    marks = _marks([file for file in files if file[0] in formats], step, options)
    parts = [
        dataclasses.replace(
            group, after=after, until=until, is_ogs=formats.get(group.inputs[0]) == "ogs"
        )
        for group in _groups(files, most)
        for after, until in itertools.pairwise([None, *marks.get(group.inputs[0], []), None])
    ]
    if likeness_of(options):
        _find_copies(parts, options)
    return parts or [Partition([])]


def _is_member(each: Input) -> bool:
    return _kifu.is_member(each) if isinstance(each, str) else each.member is not None


def _files(inputs: Inputs, options: Options) -> Iterator[File]:
    report = new_report(options)
    # A scan would list the whole archive for a member.
    for are_listed, run in itertools.groupby(
        inputs, lambda each: isinstance(each, External) or _is_member(each)
    ):
        if are_listed:
            yield from ((each, 0 if isinstance(each, str) else each.size or 0) for each in run)
            continue
        for file in new_scan(Inputs(run), {}).files():
            if isinstance(file, Error):
                report(file)
            else:
                path, size, is_found = file
                yield _FoundPath(path) if is_found else path, size or 0


def _is_archive(each: Input) -> bool:
    """`a.sgf` and `a.sgf.gz` are files of games, and `a.sgf.tar.gz` or `a.zip` may be far more."""
    if isinstance(each, Memory):
        return False
    suffixes = PurePath(name_of(each)).suffixes[-2:]
    return _ENDINGS.isdisjoint(suffix.lower() for suffix in suffixes) or _is_member(each)


def _groups(files: Iterable[File], most: int) -> Iterator[Partition]:
    group, group_size = Partition([]), 0
    earlier: deque[File] = deque(maxlen=_LEAD_IN // _SMALLEST_FILE)
    for each, stored in files:
        is_archive = _is_archive(each)
        size = most if is_archive else max(stored, _SMALLEST_FILE)
        if group.inputs and group_size + size > most:
            yield group
            group, group_size = Partition([], [] if is_archive else _lead_in(each, earlier)), 0
        group.inputs.append(each)
        group_size += size
        if not is_archive and not isinstance(each, Memory):
            earlier.append((each, stored))
    if group.inputs:
        yield group


def _lead_in(first: Input, earlier: deque[File]) -> list[Input]:
    """The last files before `first` in its folder and in the folders around that."""
    folders = set(PurePath(name_of(first)).parents)
    near = [file for file in reversed(earlier) if PurePath(name_of(file[0])).parent in folders]
    totals = itertools.accumulate(size for _, size in near)
    return [each for (each, _), total in zip(near, totals, strict=True) if total <= _LEAD_IN][::-1]


def _divisible(files: list[File], most: int) -> dict[Input, str]:
    """The format of each file that is to be divided."""
    return {
        each: found
        for each, size in files
        # Each part of some bytes would take all of them to its worker.
        if size > most and not isinstance(each, Memory) and not _is_member(each)
        if (found := _scan_of(each, {}).divisible_format())
    }


def _marks(files: list[File], most: int, options: Options) -> dict[Input, list[Mark]]:
    """Where to divide each file. The workers guess, and their guesses are confirmed here."""
    framing = Options(
        strict=options.get("strict", False),
        charset=options.get("charset"),
        max_game_size=options.get("max_game_size"),
    )
    ends = {each: range(most, size, most) for each, size in files}
    guesses = in_order(
        functools.partial(_guess, each, end - most, end, framing)
        for each in ends
        for end in ends[each]
    )
    return {
        each: _scan_of(each, framing).confirm([(end, next(guesses)) for end in ends[each]])
        for each in ends
    }


def _scan_of(each: Input, options: Options) -> _kifu.Scan:
    return new_scan(Inputs([each]), options)


def _guess(each: Input, start: int, end: int, options: Options) -> list[Mark] | None:
    return _scan_of(each, options).guess(start, end)


def _find_copies(parts: list[Partition], options: Options) -> None:
    """The workers read the games. Here they are compared, by the code that compares a scan's."""
    finder = _kifu.CopyFinder()
    for candidates in in_order(functools.partial(_candidates, part, options) for part in parts):
        finder.add(candidates)
    for part, copies in zip(parts, finder.finish(), strict=True):
        part.copies = copies


def _candidates(partition: Partition, options: Options) -> bytes:
    return partition.scan(options).candidates(near=likeness_of(options) == "near")
