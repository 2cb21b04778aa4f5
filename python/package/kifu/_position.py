"""The keywords that choose games by a position: `pattern`, `moves_played` and `no_swap`."""

import os
import pathlib
from typing import NamedTuple, TypeAlias

PatternSource: TypeAlias = str | bytes | os.PathLike[str]

_LARGEST_FILE = 16 << 20


class Position(NamedTuple):
    """The three keywords as a native scan takes them."""

    pattern: bytes | None
    moves_played: str | None
    no_swap: bool


def position(pattern: object, moves_played: object, *, no_swap: bool) -> Position:
    if not isinstance(moves_played, str | None):
        raise TypeError(f"moves_played: expected text such as 'Q16 D4', not {moves_played!r}")
    if pattern is not None and moves_played is not None:
        raise ValueError("moves_played: it stands for a pattern, so give only one of the two")
    if no_swap and pattern is None and moves_played is None:
        raise ValueError("no_swap: it is about a position, so give pattern or moves_played too")
    return Position(pattern_contents(pattern), moves_played, no_swap)


def pattern_contents(pattern: object) -> bytes | None:
    """Text is the pattern itself if it has a line break or starts as SGF does, and else a path."""
    if pattern is None or isinstance(pattern, bytes):
        return pattern
    if isinstance(pattern, str) and ("\n" in pattern or pattern.lstrip().startswith("(;")):
        return pattern.encode(errors="surrogatepass")
    if not isinstance(pattern, str | os.PathLike):
        raise TypeError(f"pattern: expected a path, a diagram or SGF, not {pattern!r}")
    try:
        with pathlib.Path(pattern).open("rb") as file:
            contents = file.read(_LARGEST_FILE + 1)
    except FileNotFoundError as error:
        error.add_note("A diagram of one row needs a line break. For moves, use moves_played.")
        raise
    if len(contents) > _LARGEST_FILE:
        raise ValueError(f"pattern: {os.fspath(pattern)}: a pattern's file may have up to 16 MB")
    return contents
