"""One move that follows a position."""

from typing import Literal, NamedTuple


class Continuation(NamedTuple):
    """The hits that have one next move, in the colours and orientation of the pattern as drawn.

    `row` and `column` count from 0 at the pattern's top left. `wins` and `losses` are those of the
    move's player, and `at_once` counts the hits in which it was the game's very next move. `point`
    is its name, such as `"C17"`, as `moves_played` takes it.
    """

    player: Literal["B", "W"]
    row: int
    column: int
    hits: int
    wins: int
    losses: int
    at_once: int
    first_year: int | None
    last_year: int | None
    point: str = ""
