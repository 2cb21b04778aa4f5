"""What globs on disk and in URLs share."""

import glob
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath

_WILDCARD = re.compile(r"[*?[]")


def is_glob(path: str) -> bool:
    return _WILDCARD.search(path) is not None


def split_glob(pattern: str, is_folder: Callable[[str], bool]) -> tuple[str, str]:
    """The folder to look in, which is empty or ends in `/`, and the pattern below it.

    A folder that exists stands for itself, since servers put names like `[Ann]vs[Bo]` in paths.
    """
    end = 0
    for slash in re.finditer("/", pattern):
        if is_glob(pattern[end : slash.start()]) and not is_folder(pattern[: slash.start()]):
            break
        end = slash.end()
    return pattern[:end], pattern[end:]


def escaped(folder: str, pattern: str) -> str:
    return glob.escape(folder) + pattern


def outermost(matches: Iterable[str]) -> Iterator[str]:
    """In the order in which a folder is read. `**` also matches what lies in a matched folder."""
    last: tuple[str, ...] | None = None
    for parts, match in sorted((PurePath(match).parts, match) for match in matches):
        if last is None or parts[: len(last)] != last:
            last = parts
            yield match
