"""What becomes of the errors and repairs that a scan meets."""

import errno
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from kifu._faults import Error, Repair

OnError: TypeAlias = Literal["warn", "raise", "ignore"] | Callable[[Error], object]
OnRepair: TypeAlias = Literal["warn", "ignore"] | Callable[[Repair], object]

REPAIRS_SHOWN = 5


class UnreadableWarning(UserWarning):
    """A game or a source could not be read, and is missing from the results."""

    __module__ = "kifu"


class RepairWarning(UserWarning):
    """Damaged input was repaired."""

    __module__ = "kifu"


class LeftOutWarning(UserWarning):
    """Games were left out that the caller may have wanted.

    `batches` leaves out those of another size, with an illegal move, or with no Go board. A range
    of professional ranks leaves out the professionals whose ranks are written as `9d`.
    """

    __module__ = "kifu"


def warn(warning: Warning) -> None:
    # With no registry, a second scan of the same files warns again, and no memory grows. There is
    # no caller to name, since a table may be read on a thread that runs no Python.
    warnings.warn_explicit(warning, type(warning), "<kifu>", 0, module="kifu")


@dataclass
class Report:
    """Deals with the faults of one scan as the caller asked."""

    on_error: OnError = "warn"
    on_repair: OnRepair = "warn"
    warn: Callable[[Warning], None] = warn
    repairs: int = 0
    has_left_out: bool = False

    def __post_init__(self) -> None:
        _check_policy("on_error", self.on_error, ("warn", "raise", "ignore"))
        _check_policy("on_repair", self.on_repair, ("warn", "ignore"))

    def __call__(self, fault: Error | Repair | LeftOutWarning) -> None:
        if isinstance(fault, Repair):
            self._repair(fault)
        elif isinstance(fault, LeftOutWarning):
            if not self.has_left_out:
                self.has_left_out = True
                self.warn(fault)
        elif callable(self.on_error):
            self.on_error(fault)
        elif fault.code == "missing-member" and self.on_error != "ignore":
            # A mistyped path is no damage to read past, though only the scan can find this one.
            raise FileNotFoundError(errno.ENOENT, "No such member of an archive", fault.source)
        elif self.on_error == "raise":
            raise fault
        elif self.on_error == "warn":
            self.warn(UnreadableWarning(str(fault)))

    def _repair(self, repair: Repair) -> None:
        if callable(self.on_repair):
            self.on_repair(repair)
        elif self.on_repair == "warn":
            self.repairs += 1
            if self.repairs <= REPAIRS_SHOWN:
                self.warn(RepairWarning(str(repair)))
            elif self.repairs == REPAIRS_SHOWN + 1:
                self.warn(RepairWarning("more repairs follow; on_repair=print shows each"))


def _check_policy(name: str, policy: object, words: tuple[str, ...]) -> None:
    if not (callable(policy) or policy in words):
        choices = ", ".join(map(repr, words))
        raise ValueError(f"{name}: expected {choices} or a function, not {policy!r}")
