"""`search`, and its result."""

import dataclasses
import functools
import json
from collections.abc import Callable, Iterator
from typing import TypeAlias, Unpack, overload

from kifu import _kifu
from kifu._continuation import Continuation
from kifu._follow import Follow, GameSource, follow_of, followed_game, take_no_swap
from kifu._inputs import Paths
from kifu._position import PatternSource, pattern_contents
from kifu._report import Report
from kifu._scan import Options, new_report, new_scan

Count: TypeAlias = Callable[[_kifu.Scan, Report], bytes]


@dataclasses.dataclass(frozen=True, repr=False)
class Search:
    """What `kifu.search` found. It prints as `kifu search` does, and draws itself in a notebook.

    Attributes:
        searched: The games that were searched.
        games: The games that have a hit.
        hits: The hits, of which a game may have several.
        next: The moves that were played next, the most frequent first.
    """

    __module__ = "kifu"

    searched: int
    games: int
    hits: int
    next: list[Continuation]
    _text: str
    _svg: str

    def svg(self) -> str:
        """The pattern with letters on the next moves, above a table of them."""
        return self._svg

    def _repr_svg_(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return self._text.rstrip()


@overload
def search(
    paths: Paths,
    pattern: PatternSource | None = None,
    /,
    *,
    follow: None = None,
    **options: Unpack[Options],
) -> Search: ...
@overload
def search(
    paths: Paths,
    pattern: PatternSource | None = None,
    /,
    *,
    follow: GameSource,
    **options: Unpack[Options],
) -> Follow: ...
def search(
    paths: Paths,
    pattern: PatternSource | None = None,
    /,
    *,
    follow: GameSource | None = None,
    **options: Unpack[Options],
) -> Search | Follow:
    """Finds a position or a shape in any number of games, and sums up what is played there next.

    Args:
        paths: As for `games`.
        pattern: A diagram or an SGF position, or the path of a file that holds one. It may also be
            given as a keyword, or be replaced by `moves_played="Q16 D4 Q3"`. Beside a pattern,
            `moves_played` gives the next moves inside it.
        follow: One game, its path or its SGF. The result is then a `Follow`, which tells where it
            leaves the others, and a pattern only selects games.
        **options: As for `games`.

    Raises:
        FileNotFoundError: A path does not exist.
        TypeError, ValueError: The pattern is missing or cannot be read, or an option is wrong.
    """

    def count_here(count: Count, options: Options) -> Iterator[bytes]:
        yield count(new_scan(paths, options), new_report(options))

    return search_by(count_here, follow, with_pattern(options, pattern))


def search_by(
    count_all: Callable[[Count, Options], Iterator[bytes]], follow: object, options: Options
) -> Search | Follow:
    """`count_all` counts each part of the games, here or on Dask's workers."""
    options = {**options, "pattern": pattern_contents(options.get("pattern"))}
    if follow is None:
        no_games = new_scan([], options)
        return search_of(_kifu.sum_hits(no_games, count_all(_kifu.count_hits, options)))
    game, (options, no_swap) = followed_game(follow, options), take_no_swap(options)
    counts = count_all(functools.partial(_kifu.count_followed, game, no_swap), options)
    return follow_of(_kifu.sum_followed(game, no_swap, counts))


def with_pattern(options: Options, pattern: PatternSource | None) -> Options:
    if pattern is None:
        return options
    if options.get("pattern") is not None:
        raise TypeError("pattern: it is given twice")
    return {**options, "pattern": pattern}


def search_of(result: tuple[bytes, str, str]) -> Search:
    encoded, text, svg = result
    found = json.loads(encoded)
    moves = [Continuation(**move) for move in found.pop("next")]
    return Search(**found, next=moves, _text=text, _svg=svg)
