"""`load`, and the games that it gives."""

from collections.abc import Sequence
from typing import Unpack, overload

from kifu import _kifu
from kifu._arguments import whole_number
from kifu._follow import Follow, GameSource, follow_of, followed_game, take_no_swap
from kifu._inputs import Paths
from kifu._kifu import Game
from kifu._position import PatternSource, position_of
from kifu._scan import OF_READING, Options, criteria, job_count, new_report, new_scan
from kifu._search import Search, search_of, with_pattern


class LoadedGames(Sequence[Game]):
    """Games in memory, from `kifu.load`. It is a sequence of them, in the order of the input."""

    __module__ = "kifu"

    def __init__(self, loaded: _kifu.Loaded, jobs: int | None) -> None:
        self._loaded = loaded
        self._jobs = jobs

    @property
    def memory(self) -> int:
        """The bytes that the games take."""
        return self._loaded.memory

    @overload
    def search(
        self,
        pattern: PatternSource | None = None,
        /,
        *,
        follow: None = None,
        **options: Unpack[Options],
    ) -> Search: ...
    @overload
    def search(
        self,
        pattern: PatternSource | None = None,
        /,
        *,
        follow: GameSource,
        **options: Unpack[Options],
    ) -> Follow: ...
    def search(
        self,
        pattern: PatternSource | None = None,
        /,
        *,
        follow: GameSource | None = None,
        **options: Unpack[Options],
    ) -> Search | Follow:
        """What `kifu.search` gives for these games, without reading or replaying any.

        It uses all cores unless `jobs` says otherwise, here or in `load`. Ctrl-C cancels it.

        Args:
            pattern: As for `kifu.search`. `moves_played="Q16 D4 Q3"` may stand in its place.
            follow: As for `kifu.search`.
            **options: Those of `games` that choose games.

        Raises:
            TypeError, ValueError: The pattern is missing or cannot be read, or an option is wrong.
        """
        for name in OF_READING:
            if options.get(name) is not None:
                raise TypeError(f"{name}: the games have been read already, so give it to load")
        options = with_pattern(options, pattern)
        jobs = job_count(options.get("jobs", self._jobs))
        report = new_report(options)
        if follow is None:
            found = self._loaded.search(criteria(options), position_of(options), jobs, report)
            return search_of(found)
        game, (options, no_swap) = followed_game(follow, options), take_no_swap(options)
        chosen, position = criteria(options), position_of(options)
        return follow_of(self._loaded.follow(chosen, position, game, no_swap, jobs, report))

    def __len__(self) -> int:
        return len(self._loaded)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> list[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | list[Game]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"no game at index {index}: {len(self):,} are loaded") from None
        except TypeError:
            raise TypeError(f"index: expected an int or a slice, not {index!r}") from None
        if isinstance(chosen, range):
            return [self._loaded.game(each) for each in chosen]
        return self._loaded.game(chosen)

    def __reduce__(self) -> str:
        raise TypeError("loaded games cannot be pickled; call kifu.load in each process")

    def __repr__(self) -> str:
        return f"<kifu.LoadedGames: {len(self):,} in {self.memory / 1e6:,.1f} MB>"


def load(
    paths: Paths, /, *, max_memory: int | None = None, **options: Unpack[Options]
) -> LoadedGames:
    """Reads and replays games once, so that they can be searched many times, each in a moment.

    Args:
        paths: As for `games`.
        max_memory: The most bytes that the games may take, 4 GiB by default. A plain game takes
            about 2.4 KB.
        **options: As for `games`.

    Raises:
        FileNotFoundError: A path does not exist.
        MemoryError: The games take more than `max_memory`.
        TypeError, ValueError: An option is wrong.
    """
    limit = None if max_memory is None else whole_number("max_memory", max_memory, least=1)
    loaded = _kifu.Loaded(new_scan(paths, options), limit, new_report(options))
    return LoadedGames(loaded, options.get("jobs"))
