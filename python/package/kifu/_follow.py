"""The keyword `follow` of a search, and its result."""

import dataclasses
import itertools
import json
import os
from contextlib import closing
from typing import Any, Literal, TypeAlias

from kifu._arguments import flag
from kifu._continuation import Continuation
from kifu._external import BinaryFile
from kifu._kifu import Game
from kifu._position import is_sgf
from kifu._read import games, parse_all
from kifu._scan import Options

GameSource: TypeAlias = Game | str | bytes | os.PathLike[str] | BinaryFile


@dataclasses.dataclass(frozen=True)
class Departure:
    """Where a game leaves the others, on the board or in a corner, in its own points and colours.

    Attributes:
        name: `"whole board"`, or a corner's name such as `"upper left"`.
        move: The first move after which no game has the position, or None if there is none.
        player: Who made that move.
        point: Where, such as `"Q16"`.
        games: The games that have the position before it, or else the last position.
        instead: What the same player plays in those, the most frequent first. If the game never
            leaves, these are both players' moves after its end.
        games_by_move: The games that have the position after each number of moves, from 0.
    """

    __module__ = "kifu"

    name: str
    move: int | None
    player: Literal["B", "W"] | None
    point: str | None
    games: int
    instead: list[Continuation]
    games_by_move: list[int] = dataclasses.field(repr=False)


@dataclasses.dataclass(frozen=True, repr=False)
class Follow:
    """What a search with `follow` found. It prints as `kifu search --follow` does.

    Attributes:
        searched: The games that were searched.
        board: Where the game leaves them on the whole board.
        corners: And in the upper left, upper right, lower left and lower right corner.
    """

    __module__ = "kifu"

    searched: int
    board: Departure
    corners: list[Departure]
    _text: str

    def __repr__(self) -> str:
        return self._text.rstrip()


def followed_game(given: object, options: Options) -> Game:
    """Text is the game itself if it starts as SGF does, and else a path."""
    on_repair = options.get("on_repair", "warn")
    if isinstance(given, Game):
        return given
    if isinstance(given, str) and is_sgf(given):
        found = parse_all(given, strict=options.get("strict", False), on_repair=on_repair)
    elif isinstance(given, str | bytes | os.PathLike | BinaryFile):
        reading = Options(
            strict=options.get("strict", False),
            storage_options=options.get("storage_options"),
            on_repair=on_repair,
            on_error="raise",
        )
        with closing(games(given, **reading)) as read:
            found = list(itertools.islice(read, 2))
    else:
        raise TypeError(f"follow: expected a Game, a path or SGF, not {given!r}")
    if len(found) != 1:
        raise ValueError(f"follow: expected one game, but found {'several' if found else 'none'}")
    return found[0]


def take_no_swap(options: Options) -> tuple[Options, bool]:
    """It is about the followed game, and stays among the options only if they have a pattern."""
    no_swap = flag("no_swap", options.get("no_swap") or False)
    if options.get("pattern") is None and options.get("moves_played") is None:
        options = {**options, "no_swap": None}
    return options, no_swap


def follow_of(result: tuple[bytes, str]) -> Follow:
    encoded, text = result
    found = json.loads(encoded)
    board, *corners = map(_departure, [found["board"], *found["corners"]])
    return Follow(found["searched"], board, corners, text)


def _departure(found: dict[str, Any]) -> Departure:
    instead = [Continuation(**move) for move in found.pop("instead")]
    return Departure(**found, instead=instead)
