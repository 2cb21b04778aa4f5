"""From what the caller gives as `paths` to the inputs of a scan."""

import errno
import glob
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO, TypeAlias, cast

from kifu import _kifu
from kifu._arguments import check_exists, check_file, is_file_name, is_several, path_name
from kifu._external import BinaryFile, External, Memory, OpenFile
from kifu._globs import escaped, is_glob, outermost, split_glob

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryFile
# A path on disk, or `-`, is the native scan's to open.
Input: TypeAlias = str | External

_URL = re.compile(r"(\w[\w+.-]+::)*[A-Za-z][\w+.-]+://")


class Inputs(tuple[Input, ...]):
    """Inputs that are known to have existed, with globs and the folders of URLs listed."""

    def check(self) -> None:
        """Another process, or a later epoch, may not see what the caller did."""
        for each in self:
            if isinstance(each, str) and each != "-" and not _kifu.is_member(each):
                check_exists(each)
        # For each file at a URL, a request would take as long as reading it.
        if first := next((each for each in self if isinstance(each, External)), None):
            first.check()
        self.check_open_files()

    def check_open_files(self) -> None:
        for each in self:
            if isinstance(each, OpenFile):
                each.check()

    def __repr__(self) -> str:
        return repr(self[0]) if len(self) == 1 else f"{len(self)} paths"


Paths: TypeAlias = Source | Iterable[Source] | Inputs


def inputs_of(paths: Paths, storage_options: object) -> Inputs:
    """A mistyped name should fail now, and not after hours on the other inputs."""
    if isinstance(paths, Inputs):
        paths.check()
        return paths
    options = _storage_options(storage_options)
    sources: list[object] = list(paths) if is_several(paths) else [paths]  # type: ignore[arg-type]
    inputs: list[Input] = []
    for place, source in enumerate(sources, 1):
        found = _resolve("paths", source, options, f" {place}" if len(sources) > 1 else "")
        if isinstance(found, str):
            inputs.extend(_on_disk(found))
        else:
            inputs.extend(found if isinstance(found, list) else [found])
    if inputs.count("-") > 1:
        raise ValueError("paths: standard input, '-', can be read only once")
    return Inputs(_without_later_parts(inputs))


def one_input(source: object, storage_options: object) -> Input:
    """The input of `Document.load`."""
    found = _resolve("path", source, _storage_options(storage_options), "")
    if isinstance(found, list):
        raise IsADirectoryError(errno.EISDIR, "A folder or a glob, which kifu.games reads", source)
    if isinstance(found, str) and not _kifu.is_member(found):
        check_file(found)
    return found


def name_of(each: Input) -> str:
    return each if isinstance(each, str) else each.name


def _resolve(
    argument: str, source: object, options: Mapping[str, Any], place: str
) -> Input | list[External]:
    """`place` tells apart the inputs that have no name."""
    if isinstance(source, getattr(sys.modules.get("fsspec.core"), "OpenFile", ())):
        from kifu._urls import file_of

        return file_of(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return Memory(f"<bytes{place}>", _contents(argument, bytes(source)))
    if hasattr(source, "read") and not isinstance(source, os.PathLike):
        return _open_file(argument, cast("BinaryIO", source), f"<file{place}>")
    path = path_name(argument, source, "a path, a URL, bytes or an open file")
    if not _URL.match(path) or os.path.lexists(path):
        return path
    from kifu._urls import files_at

    found = files_at(path, options)
    return [*found] if isinstance(found, list) else found


def _storage_options(given: object) -> Mapping[str, Any]:
    if not isinstance(given, Mapping | None):
        raise TypeError(f"storage_options: expected a dict, not {type(given).__name__}")
    return given or {}


def _contents(argument: str, data: bytes) -> bytes:
    if len(data) < 4096 and b"\0" not in data and is_file_name(os.fsdecode(data)):
        raise TypeError(f"{argument}: bytes are a file's contents; for a path, use os.fsdecode")
    return data


def _open_file(argument: str, file: BinaryIO, unnamed: str) -> External:
    name = getattr(file, "full_name", None) or getattr(file, "name", None)
    name = name if name and isinstance(name, str) else unnamed
    if getattr(file, "closed", False):
        raise ValueError(f"{argument}: {name} is closed")
    if isinstance(file.read(0), str):
        raise TypeError(
            f"{argument}: {name} is open as text, but each game has its own charset; "
            "open it with 'rb', or give text.encode()"
        )
    if isinstance(file, io.BytesIO):
        # This shares the bytes, and can go to another process.
        return Memory(name, file.getvalue()[file.tell() :])
    return OpenFile(name, file)


def _on_disk(path: str) -> list[str]:
    """A file that has the very name comes first, as `[Ann]vs[Bo].sgf` or `~a.sgf` may."""
    if not os.path.lexists(path):
        path = os.path.expanduser(path)  # noqa: PTH111 (pathlib would tidy the rest of the name)
    if path == "-" or _kifu.is_member(path):
        return [path]
    if is_glob(path) and not os.path.lexists(path):
        pattern = escaped(*split_glob(path, os.path.isdir))
        if matches := glob.glob(pattern, recursive=True):  # noqa: PTH207
            return list(outermost(matches))
    check_exists(path)
    return [path]


def _without_later_parts(inputs: list[Input]) -> Iterator[Input]:
    """Part 1 of a split archive brings the others with it."""
    parts = [
        None if isinstance(each, OpenFile | Memory) else _kifu.split_part(name_of(each))
        for each in inputs
    ]
    firsts = {part[0] for part in parts if part and part[1] == 1}
    for each, part in zip(inputs, parts, strict=True):
        if not (part and part[1] > 1 and part[0] in firsts):
            yield each
