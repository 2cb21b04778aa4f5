"""From Python's arguments to a native scan. The crates parse and judge every criterion."""

import datetime
import difflib
import numbers
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from kifu import _kifu
from kifu._arguments import charset_name, flag, whole_number
from kifu._inputs import Paths, inputs_of
from kifu._position import POSITION_KEYWORDS, PatternSource, position_of
from kifu._report import OnError, OnRepair, Report

Ranks: TypeAlias = str | tuple[str | None, str | None]
Integers: TypeAlias = int | str | tuple[int | None, int | None]
Reals: TypeAlias = float | str | tuple[float | None, float | None]


class OptionsWithoutSeed(TypedDict, total=False):
    """`Options` as `batches` takes them, since it has a `seed` of its own."""

    player: str | Sequence[str] | None
    black: str | None
    white: str | None
    whole_name: bool | None
    since: str | int | datetime.date | None
    until: str | int | datetime.date | None
    size: Integers | None
    winner: str | None
    rank: Ranks | None
    black_rank: Ranks | None
    white_rank: Ranks | None
    komi: Reals | None
    handicap: Integers | None
    moves: Integers | None
    where: str | Sequence[str] | None
    legal: bool | None
    pattern: PatternSource | None
    moves_played: str | None
    any_order: bool | None
    to_play: str | None
    no_swap: bool | None
    sample: float | None
    holdout: float | None
    shard: str | tuple[int, int] | None
    invert: bool | None
    limit: int | None

    dedupe: Literal["exact", "near"] | bool | None
    strict: bool
    charset: str | None
    max_game_size: int | None
    jobs: int | None
    storage_options: Mapping[str, Any] | None
    on_error: OnError
    on_repair: OnRepair


class Options(OptionsWithoutSeed, total=False):
    """The keywords of `games`, `table` and `kifu.dask.read`, named as the command's flags are.

    A game must meet every criterion, and None asks nothing. A range is one value, a pair such as
    `(5, 9)` or `(5, None)`, or text such as `"5..9"`, and includes both its ends.

    `holdout=0.05` takes the selected games that `sample=0.05` leaves, so the two make a split.

    `dedupe="exact"` or `"near"` first reads all the paths to find copies, and keeps the best
    record of each game before any sample or shard is taken.

    `storage_options` go to fsspec, for the paths that are URLs.
    """

    seed: int | None


OF_READING = ("dedupe", "strict", "charset", "max_game_size", "storage_options")
_NOT_CRITERIA = {*OF_READING, "jobs", "on_error", "on_repair"}
_SWITCHES = {"whole_name", "legal", "invert"}
_REPEATABLE = {"player", "where"}
_RANGES = {"size", "rank", "black_rank", "white_rank", "komi", "handicap", "moves"}
_PAIR_SEPARATORS = {"shard": "/", **dict.fromkeys(_RANGES, "..")}


def new_report(options: Options) -> Report:
    return Report(options.get("on_error", "warn"), options.get("on_repair", "warn"))


def new_scan(paths: Paths, options: Options) -> _kifu.Scan:
    """Checks every argument, and reads nothing yet unless copies must be found."""
    chosen, size = criteria(options), options.get("max_game_size")
    likeness = likeness_of(options)
    scan = _kifu.Scan(
        inputs_of(paths, options.get("storage_options")),
        chosen,
        position_of(options),
        strict=flag("strict", options.get("strict", False)),
        charset=charset_name(options.get("charset")),
        max_game_size=None if size is None else whole_number("max_game_size", size, least=1),
        jobs=job_count(options.get("jobs")),
        repairs=new_report(options).on_repair != "ignore",
    )
    return scan.dedupe(near=likeness == "near") if likeness else scan


def criteria(options: Options) -> list[tuple[str, str]]:
    """Checks the keywords, and gives each criterion as it would be typed after its flag."""
    for name in options:
        if name not in Options.__annotations__:
            raise TypeError(_unknown_keyword(name))
    if options.get("seed") is not None and all(
        options.get(name) is None for name in ("sample", "holdout")
    ):
        raise ValueError("seed: it chooses a sample, so give sample too, or holdout")
    if options.get("whole_name") and all(
        options.get(name) is None for name in ("player", "black", "white")
    ):
        raise ValueError("whole_name: it says how names are compared, so give player too")
    return list(_as_flags(options))


def job_count(jobs: int | None) -> int:
    return 0 if jobs is None else whole_number("jobs", jobs, least=0)


def likeness_of(options: Options) -> str | None:
    dedupe: object = options.get("dedupe")
    if not isinstance(dedupe, str):
        return "exact" if dedupe is not None and flag("dedupe", dedupe) else None
    if (likeness := dedupe.strip().lower()) not in ("exact", "near"):
        raise ValueError(f"dedupe: expected 'exact' or 'near', not {dedupe!r}")
    return likeness


def _unknown_keyword(name: str) -> str:
    known = list(Options.__annotations__)
    if close := difflib.get_close_matches(name, known, n=1):
        return f"unexpected keyword argument {name!r}; did you mean {close[0]!r}?"
    return f"unexpected keyword argument {name!r}; expected one of {', '.join(known)}"


def _as_flags(options: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in options.items():
        if value is None or name in _NOT_CRITERIA | POSITION_KEYWORDS:
            continue
        if name in _SWITCHES:
            yield name, str(flag(name, value))
        elif (
            name in _REPEATABLE
            and isinstance(value, Sequence)
            and not isinstance(value, str | bytes)
        ):
            yield from ((name, _text(name, each)) for each in value)
        elif name in _PAIR_SEPARATORS and isinstance(value, tuple) and len(value) == 2:
            ends = ("" if end is None else _text(name, end) for end in value)
            yield name, _PAIR_SEPARATORS[name].join(ends)
        else:
            yield name, _text(name, value)


def _text(name: str, value: object) -> str:
    if isinstance(value, datetime.date):
        return datetime.date.isoformat(value)
    if isinstance(value, str | numbers.Real) and not isinstance(value, bool):
        return str(value)
    expected = "one value, or a tuple of two" if name in _PAIR_SEPARATORS else "text or a number"
    raise TypeError(f"{name}: expected {expected}, not {value!r}")
