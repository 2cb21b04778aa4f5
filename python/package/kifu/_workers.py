"""Running work on Dask, and hearing from it."""

import dataclasses
import itertools
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import distributed
from dask.base import compute
from dask.delayed import delayed
from dask.system import CPU_COUNT

from kifu import _report
from kifu._report import Report
from kifu._scan import Options, new_report

T = TypeVar("T")

# More would keep the workers busier at the end of a round, and take more of the client's memory.
_TASKS_FOR_A_THREAD = 4


def in_order(tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
    """The results of some tasks, which run in rounds so that they need not all fit in memory."""
    tasks = iter(tasks)
    while some := list(itertools.islice(tasks, _TASKS_FOR_A_THREAD * _threads())):
        yield from compute(*(delayed(task, name=f"kifu-{uuid.uuid4().hex}")() for task in some))


def worker_report(options: Options) -> Report:
    return dataclasses.replace(new_report(options), warn=_warn)


def _threads() -> int:
    try:
        client = distributed.get_client()
    except ValueError:
        return int(CPU_COUNT)
    return max(sum(client.nthreads().values()), int(CPU_COUNT))


def _warn(warning: Warning) -> None:
    """On a cluster, warns the client too, since nobody may be reading the worker's log."""
    try:
        distributed.get_worker()
    except ValueError:
        pass
    else:
        return distributed.warn(warning)
    return _report.warn(warning)
