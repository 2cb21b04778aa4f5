"""Fields of games as a Dask DataFrame, which is how kifu runs on more than one machine."""

import dataclasses
import itertools
import uuid
from collections.abc import Iterable, Iterator
from typing import Unpack

try:
    import dask.dataframe as dd
    import distributed
    import pandas as pd
except ModuleNotFoundError as missing:
    missing.add_note("kifu.dask needs kifu's dask extra: pip install './python[dask]'")
    raise

from kifu import _kifu, _report
from kifu._arguments import field_names, whole_number
from kifu._faults import Error
from kifu._frame import to_frame
from kifu._partitions import Partition, partitions
from kifu._position import pattern_contents
from kifu._scan import Options, Paths, existing_paths, new_report, new_scan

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
    through it once, also now. Every worker needs kifu, and must see the files under the same paths.

    Args:
        paths: One path, or several.
        fields: As for `kifu.table`. Only those that a computation uses are read.
        partition_size: The stored bytes in a group of files, or in a part of a divided file.
        **options: As for `kifu.games`, but for `limit` and `dedupe`. `jobs` is per partition, and
            is 1 by default. A function given as `on_error` or `on_repair` runs on the worker.
    """
    if options.get("limit") is not None:
        raise ValueError("limit: partitions are read apart; use .head(n, npartitions=-1)")
    if options.get("dedupe"):
        raise ValueError("dedupe: partitions are read apart; run `kifu dedupe` first")
    most = whole_number("partition_size", partition_size, least=1)
    paths = existing_paths(paths)
    if "-" in paths:
        raise ValueError("paths: workers cannot read standard input, '-'")
    if options.get("jobs") is None:
        options["jobs"] = 1
    options["pattern"] = pattern_contents(options.get("pattern"))

    scan = new_scan(paths, options)
    table = _kifu.Table(scan, field_names(fields))
    files = list(_files(paths, options))
    frame: dd.DataFrame = dd.from_map(
        _PartitionReader(table.fields, options),
        partitions(files, most, options) or [Partition([])],
        meta=_read(Partition([]), table.fields, options),
        label="kifu-read",
        enforce_metadata=False,
    )
    return frame


def _files(paths: list[str], options: Options) -> Iterator[tuple[str, int]]:
    report = new_report(options)
    for are_members, run in itertools.groupby(paths, _kifu.is_member):
        # A scan would list the whole archive for a member.
        if are_members:
            yield from ((path, 0) for path in run)
            continue
        for file in new_scan(run, options).files():
            if isinstance(file, Error):
                report(file)
            else:
                path, size = file
                yield path, size or 0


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
    report = dataclasses.replace(new_report(options), warn=_warn)
    return to_frame(_kifu.Table(partition.scan(options), fields), report)


def _warn(warning: Warning) -> None:
    """On a cluster, warns the client too, since nobody may be reading the worker's log."""
    try:
        distributed.get_worker()
    except ValueError:
        pass
    else:
        return distributed.warn(warning)
    return _report.warn(warning)
