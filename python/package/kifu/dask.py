"""Fields of games as a Dask DataFrame, which is how kifu runs on more than one machine."""

import dataclasses
import uuid
from collections.abc import Iterable
from typing import Unpack

try:
    import dask.dataframe as dd
    import distributed  # noqa: F401
    import pandas as pd
except ModuleNotFoundError as missing:
    missing.add_note("kifu.dask needs kifu's dask extra: pip install './python[dask]'")
    raise

from kifu import _kifu
from kifu._arguments import field_names, whole_number
from kifu._frame import to_frame
from kifu._inputs import Paths
from kifu._partitions import Partition, partitions
from kifu._position import pattern_contents
from kifu._scan import Options
from kifu._workers import worker_report

__all__ = ["read"]

_PARTITION_SIZE = 64 << 20


def read(
    paths: Paths,
    fields: str | Iterable[str] | None = None,
    *,
    partition_size: int = _PARTITION_SIZE,
    **options: Unpack[Options],
) -> dd.DataFrame:
    """The rows of `kifu.table`, in the same order and with the same Arrow types.

    Folders are listed here and now. Each archive becomes a partition, and so does each group of
    neighbouring SGF files. A larger file of plain SGF is divided, for which the workers look
    through it once, also now. With `dedupe` they also read all the games now, to find the copies.
    Every worker needs kifu, and must see the files under the same paths or URLs.

    Args:
        paths: As for `kifu.games`, but not standard input or an open file.
        fields: As for `kifu.table`. Only those that a computation uses are read.
        partition_size: The stored bytes in a group of files, or in a part of a divided file.
        **options: As for `kifu.games`, but for `limit`. `jobs` is per partition, and is 1 by
            default. A function given as `on_error` or `on_repair` runs on the worker.
    """
    options = _for_workers(options)
    most = whole_number("partition_size", partition_size, least=1)
    table = _kifu.Table(Partition([]).scan(options), field_names(fields))
    frame: dd.DataFrame = dd.from_map(
        _PartitionReader(table.fields, options),
        partitions(paths, most, options),
        meta=_read(Partition([]), table.fields, options),
        label="kifu-read",
        enforce_metadata=False,
    )
    return frame


def _for_workers(options: Options) -> Options:
    if options.get("limit") is not None:
        raise ValueError("limit: partitions are read apart; use .head(n, npartitions=-1)")
    jobs = options.get("jobs")
    pattern = pattern_contents(options.get("pattern"))
    return {**options, "jobs": 1 if jobs is None else jobs, "pattern": pattern}


@dataclasses.dataclass
class _PartitionReader:
    fields: list[str]
    options: Options
    # Files change, so a cluster must not answer a new `read` with the results of an earlier one.
    token: str = dataclasses.field(default_factory=lambda: uuid.uuid4().hex)

    def __dask_tokenize__(self) -> str:
        return self.token

    def __call__(self, partition: Partition, columns: list[str] | None = None) -> pd.DataFrame:
        """Dask passes the `columns` that it needs, and none at all to count rows."""
        if columns is None:
            columns = self.fields
        return _read(partition, columns or ["game"], self.options)[columns]


def _read(partition: Partition, fields: list[str], options: Options) -> pd.DataFrame:
    return to_frame(_kifu.Table(partition.scan(options), fields), worker_report(options))
