"""From a native table to a pandas DataFrame."""

import dataclasses

try:
    import pandas as pd
    import pyarrow as pa
except ModuleNotFoundError as missing:
    missing.add_note("A DataFrame needs both libraries: pip install pandas pyarrow")
    raise

from kifu import _kifu
from kifu._faults import Error, Repair
from kifu._report import LeftOutWarning, Report


@dataclasses.dataclass
class _Stream:
    capsule: object

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        return self.capsule


def to_frame(table: _kifu.Table, report: Report) -> pd.DataFrame:
    raised: list[Exception] = []

    def report_and_remember(fault: Error | Repair | LeftOutWarning) -> None:
        try:
            report(fault)
        except Exception as error:
            raised.append(error)
            raise

    try:
        rows = pa.table(_Stream(table.stream(report_and_remember)))
    except pa.ArrowException:
        # Only its text crossed the C interface.
        if raised:
            raise raised[0] from None
        raise
    frame: pd.DataFrame = rows.to_pandas(types_mapper=pd.ArrowDtype)
    return frame
