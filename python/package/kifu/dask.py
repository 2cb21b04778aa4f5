"""Tables and searches on Dask, which is how kifu runs on more than one machine."""

import dataclasses
import functools
import uuid
from collections.abc import Iterable, Iterator
from typing import Unpack, overload

try:
    import dask.dataframe as dd
    import distributed  # noqa: F401
    import pandas as pd
except ModuleNotFoundError as missing:
    missing.add_note("kifu.dask needs kifu's dask extra: pip install './python[dask]'")
    raise

from kifu import _kifu
from kifu._arguments import field_names, flag, whole_number
from kifu._follow import Follow, GameSource
from kifu._frame import to_frame
from kifu._inputs import Paths
from kifu._partitions import Partition, partitions
from kifu._position import PatternSource, pattern_contents
from kifu._scan import Options
from kifu._search import Count, Search, search_by, with_pattern
from kifu._workers import in_order, worker_report

__all__ = ["read", "search"]

_PARTITION_SIZE = 64 << 20
# A move takes 6 bytes in a file, and about 100 in a table.
_SMALLER_PER_MOVE = 8


def read(
    paths: Paths,
    fields: str | Iterable[str] | None = None,
    *,
    per_move: bool = False,
    partition_size: int = _PARTITION_SIZE,
    **options: Unpack[Options],
) -> dd.DataFrame:
    """The rows of `kifu.table`, in the same order and with the same Arrow types.

    Folders are listed here and now. Each archive becomes a partition, and so does each group of
    neighbouring files. A larger uncompressed file of SGF or of OGS's lines is divided, for which
    the workers look through it once, also now. With `dedupe` they also read all the games now, to
    find the copies.
    Every worker needs kifu, and must see the files under the same paths or URLs.

    Args:
        paths: As for `kifu.games`, but not standard input or an open file.
        fields: As for `kifu.table`. Only those that a computation uses are read.
        per_move: As for `kifu.table`.
        partition_size: The stored bytes in a group of files, or in a part of a divided file.
            With `per_move` a partition takes an eighth of it, since its rows are far larger.
        **options: As for `kifu.games`, but for `limit`. `jobs` is per partition, and is 1 by
            default. A function given as `on_error` or `on_repair` runs on the worker.
    """
    options, per_move = _for_workers(options), flag("per_move", per_move)
    most = whole_number("partition_size", partition_size, least=1)
    if per_move:
        most = max(most // _SMALLER_PER_MOVE, 1)
    table = _kifu.Table(Partition([]).scan(options), field_names(fields), per_move)
    reader = _PartitionReader(table.fields, per_move, options)
    frame: dd.DataFrame = dd.from_map(
        reader,
        partitions(paths, most, options),
        meta=reader(Partition([])),
        label="kifu-read",
        enforce_metadata=False,
    )
    return frame


@overload
def search(
    paths: Paths,
    pattern: PatternSource | None = None,
    /,
    *,
    follow: None = None,
    partition_size: int = ...,
    **options: Unpack[Options],
) -> Search: ...
@overload
def search(
    paths: Paths,
    pattern: PatternSource | None = None,
    /,
    *,
    follow: GameSource,
    partition_size: int = ...,
    **options: Unpack[Options],
) -> Follow: ...
def search(
    paths: Paths,
    pattern: PatternSource | None = None,
    /,
    *,
    follow: GameSource | None = None,
    partition_size: int = _PARTITION_SIZE,
    **options: Unpack[Options],
) -> Search | Follow:
    """What `kifu.search` gives. The workers search the partitions now, and send only their counts.

    Args:
        paths: As for `read`.
        pattern: As for `kifu.search`. Its file is read here, so the workers need not see it.
        follow: As for `kifu.search`, and also read here.
        partition_size: As for `read`.
        **options: As for `read`.
    """
    most = whole_number("partition_size", partition_size, least=1)

    def count_on_workers(count: Count, options: Options) -> Iterator[bytes]:
        parts = partitions(paths, most, options)
        yield from in_order(functools.partial(_count, count, part, options) for part in parts)

    return search_by(count_on_workers, follow, _for_workers(with_pattern(options, pattern)))


def _count(count: Count, partition: Partition, options: Options) -> bytes:
    return count(partition.scan(options), worker_report(options))


def _for_workers(options: Options) -> Options:
    if options.get("limit") is not None:
        raise ValueError(
            "limit: partitions are read apart; use sample, or a table's .head(n, npartitions=-1)"
        )
    jobs = options.get("jobs")
    pattern = pattern_contents(options.get("pattern"))
    return {**options, "jobs": 1 if jobs is None else jobs, "pattern": pattern}


@dataclasses.dataclass
class _PartitionReader:
    fields: list[str]
    per_move: bool
    options: Options
    # Files change, so a cluster must not answer a new `read` with the results of an earlier one.
    token: str = dataclasses.field(default_factory=lambda: uuid.uuid4().hex)

    def __dask_tokenize__(self) -> str:
        return self.token

    def __call__(self, partition: Partition, columns: list[str] | None = None) -> pd.DataFrame:
        """Dask passes the `columns` that it needs, and none at all to count rows."""
        if columns is None:
            columns = self.fields
        table = _kifu.Table(partition.scan(self.options), columns or ["game"], self.per_move)
        return to_frame(table, worker_report(self.options))[columns]
