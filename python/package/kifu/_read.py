"""The ways to read: `games` and `table` for files, and `parse` and `parse_all` for memory."""

import atexit
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any, Unpack

from kifu import _interrupt, _kifu
from kifu._arguments import Sgf, field_names, flag, sgf_and_charset
from kifu._inputs import Inputs, Paths, inputs_of
from kifu._kifu import Game, Node
from kifu._report import OnRepair, Report
from kifu._scan import Options, new_report, new_scan

if TYPE_CHECKING:
    import pandas as pd

atexit.register(_kifu.stop_threads)


def games(paths: Paths, **options: Unpack[Options]) -> Generator[Game, None, None]:
    """Iterates over the games of files, folders and archives, in order.

    Threads read ahead, without the GIL, from the first `next` until the iterator ends, is closed
    or is dropped. Each game stays valid for as long as you keep it.

    Args:
        paths: One or several of: a path, a glob, a URL for fsspec, a file that is open in binary
            mode, or the bytes of a file.
        **options: Which games to take and how to read them; see `Options`. Damaged games are
            repaired unless `strict=True`. What cannot be read is left out with an
            `UnreadableWarning`, unless `on_error` is `"raise"`, `"ignore"` or a function.

    Raises:
        FileNotFoundError: A path does not exist.
        TypeError, ValueError: An option is unknown or has a wrong value.
    """
    inputs = inputs_of(paths, options.get("storage_options"))
    return _games(inputs, new_scan(inputs, options), new_report(options))


def _games(inputs: Inputs, scan: _kifu.Scan, report: Report) -> Generator[Game, None, None]:
    inputs.check_open_files()
    # Closed here, because a traceback that holds this frame would keep the threads alive.
    with closing(scan.items()) as items:
        for item in items:
            if isinstance(item, Game):
                yield item
            else:
                report(item)


class Table:
    """Fields of games or moves, for any library that takes an Arrow C stream, from `kifu.table`.

    It holds no rows: each consumer starts a scan of its own.
    """

    __module__ = "kifu"

    def __init__(
        self,
        paths: Paths,
        fields: str | Iterable[str] | None,
        options: Options,
        per_move: bool = False,
    ) -> None:
        self._paths = inputs_of(paths, options.get("storage_options"))
        self._options = options
        self._per_move = flag("per_move", per_move)
        self._native = _kifu.Table(
            new_scan(self._paths, options), field_names(fields), self._per_move
        )
        _interrupt.listen()

    @property
    def fields(self) -> list[str]:
        """The names of the columns."""
        return self._native.fields

    def to_pandas(self) -> "pd.DataFrame":
        """Reads all the rows, into columns of `pandas.ArrowDtype`. It needs pandas and PyArrow."""
        from kifu._frame import to_frame

        self._paths.check_open_files()
        return to_frame(self._native, new_report(self._options))

    def __arrow_c_schema__(self) -> object:
        return self._native.schema()

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        self._paths.check_open_files()
        # The interface lets a producer keep its own types; the consumer then casts.
        return self._native.stream(new_report(self._options))

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._paths, self.fields, self._options, self._per_move)

    def __repr__(self) -> str:
        return f"<kifu.Table of {self._paths!r}: {', '.join(self.fields)}>"


def table(
    paths: Paths,
    fields: str | Iterable[str] | None = None,
    *,
    per_move: bool = False,
    **options: Unpack[Options],
) -> Table:
    """The rows of `kifu list`, for `pyarrow.table`, `polars.DataFrame` or a DuckDB query.

    Args:
        paths: As for `games`.
        fields: The columns: attributes of `Game`, or properties such as `"KM"`. The default is
            that of `kifu list`.
        per_move: Gives a row for each move of the main line. The fields may then be those of a
            move too, such as `"point"`, `"time_used"`, `"winrate"` or `"BL"`.
        **options: As for `games`.
    """
    return Table(paths, fields, options, per_move)


def parse(
    sgf: Sgf,
    /,
    *,
    strict: bool = True,
    charset: str | None = None,
    on_repair: OnRepair = "warn",
) -> Node:
    """Reads one game, and gives the root of its tree.

    Args:
        sgf: The game. The charset of bytes is worked out from them and from `CA`.
        strict: False repairs a damaged game instead of raising.
        charset: The charset of the bytes, if you know better.
        on_repair: `"warn"`, `"ignore"`, or a function to call with each `Repair`.

    Raises:
        SgfError: The game is not valid, or there is not exactly one.
    """
    data, charset = sgf_and_charset(sgf, charset)
    return _kifu.parse(data, flag("strict", strict), charset, Report(on_repair=on_repair))


def parse_all(
    sgf: Sgf, /, *, strict: bool = True, charset: str | None = None, on_repair: OnRepair = "warn"
) -> list[Game]:
    """Reads any number of games from memory. The arguments are those of `parse`.

    Raises:
        SgfError: A game is not valid.
    """
    data, charset = sgf_and_charset(sgf, charset)
    return _kifu.parse_all(data, flag("strict", strict), charset, Report(on_repair=on_repair))
