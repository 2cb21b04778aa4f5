"""The keywords that choose games by a position, such as `pattern` and `moves_played`."""

import os
import pathlib
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from kifu._arguments import flag

PatternSource: TypeAlias = str | bytes | os.PathLike[str]

POSITION_KEYWORDS = {"pattern", "moves_played", "any_order", "to_play", "no_swap"}

_LARGEST_FILE = 16 << 20
_IS_WHITE = {"b": False, "black": False, "w": True, "white": True}


class Position(NamedTuple):
    """The keywords as a native scan takes them."""

    pattern: bytes | None
    moves_played: str | None
    any_order: bool
    is_white_to_play: bool | None
    no_swap: bool


def position_of(options: Mapping[str, object]) -> Position:
    pattern, moves_played = options.get("pattern"), options.get("moves_played")
    if not isinstance(moves_played, str | None):
        raise TypeError(f"moves_played: expected text such as 'Q16 D4', not {moves_played!r}")
    any_order = flag("any_order", options.get("any_order") or False)
    no_swap = flag("no_swap", options.get("no_swap") or False)
    is_white_to_play = _is_white(options.get("to_play"))
    for name in ("any_order", "to_play", "no_swap"):
        if options.get(name) and pattern is None and moves_played is None:
            raise ValueError(f"{name}: it is about a position, so give pattern or moves_played too")
    return Position(pattern_contents(pattern), moves_played, any_order, is_white_to_play, no_swap)


def _is_white(to_play: object) -> bool | None:
    if to_play is None:
        return None
    if not isinstance(to_play, str):
        raise TypeError(f"to_play: expected 'B' or 'W', not {to_play!r}")
    if (name := to_play.strip().lower()) not in _IS_WHITE:
        raise ValueError(f"to_play: expected 'B' or 'W', not {to_play!r}")
    return _IS_WHITE[name]


def is_sgf(text: str) -> bool:
    """Whether text starts as SGF does, and so is no path."""
    return re.match(r"\ufeff?\s*\(\s*;", text) is not None


def pattern_contents(pattern: object) -> bytes | None:
    """Text is the pattern itself if it has a line break or starts as SGF does, and else a path."""
    if pattern is None or isinstance(pattern, bytes):
        return pattern
    if isinstance(pattern, str) and ("\n" in pattern or is_sgf(pattern)):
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
