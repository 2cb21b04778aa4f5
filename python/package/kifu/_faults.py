"""Errors, repairs and diagnostics. The native module makes instances of these classes by name."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self


def _printable(text: str) -> str:
    """Spells out control characters, since names come from archives and go to terminals."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _describe(fault: "Error | Repair") -> str:
    if fault.source is None and fault.line is None:
        return _printable(f"{fault.message} [{fault.code}]")
    if fault.source is None:
        place = f"line {fault.line}, column {fault.column}"
    elif fault.line is None:
        place = fault.source
    else:
        place = f"{fault.source}:{fault.line}:{fault.column}"
        if fault.game != 1:
            place += f": game {fault.game}"
    return _printable(f"{place}: {fault.message} [{fault.code}]")


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A fault in the input, and what was done about it. Its fields are those of `Error`."""

    __module__ = "kifu"

    code: str
    message: str
    source: str | None
    game: int
    line: int
    column: int
    offset: int

    def __str__(self) -> str:
        return _describe(self)


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """A fault that `check` found, or a change that `fix` made.

    Its other fields are those of `Error`. A fault of the whole input has no place.

    Attributes:
        severity: An input is valid if it has only warnings.
        move: If a move is at fault, its number from 1.
        is_lossy: Whether the mended games may lack something that the input has.
    """

    __module__ = "kifu"

    severity: Literal["error", "warning"]
    code: str
    message: str
    source: str | None = None
    game: int | None = None
    line: int | None = None
    column: int | None = None
    offset: int | None = None
    move: int | None = None
    is_lossy: bool = False

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line, self.column) if part)
        text = f"{self.severity}: {self.message} [{self.code}]"
        return _printable(f"{place}: {text}" if place else text)


class Error(Exception):
    """Input that could not be read or played out, or a wrong edit.

    Attributes:
        code: A name for the cause that never changes, such as `unclosed-game`.
        message: The cause, without the place.
        source: The file or archive member; None for text that was given to `parse`.
        game: The game's number in its source, from 1.
        line: The line in the source, from 1.
        column: The column, from 1, in characters.
        offset: The byte in the source, from 0.
    """

    __module__ = "kifu"

    def __init__(
        self,
        *,
        code: str,
        message: str,
        source: str | None = None,
        game: int | None = None,
        line: int | None = None,
        column: int | None = None,
        offset: int | None = None,
    ) -> None:
        self.code = code
        self.message = message
        self.source = source
        self.game = game
        self.line = line
        self.column = column
        self.offset = offset
        super().__init__(_describe(self))

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), code=self.code, message=self.message)
        return make, (), {**vars(self), "args": self.args}


class SgfError(Error, ValueError):
    """Text that is not valid SGF, or that holds no game which could be recovered or converted."""

    __module__ = "kifu"

    game: int
    line: int
    column: int
    offset: int


class SourceError(Error, OSError):
    """A file, folder or archive that could not be read. It has no game, line, column or offset."""

    __module__ = "kifu"


class EditError(Error, ValueError):
    """An edit that a document refused, or a document that cannot be saved. It has no line."""

    __module__ = "kifu"


class FixError(Error, ValueError):
    """An input that `fix` did not mend. Its `diagnostics` are all the faults that were found."""

    __module__ = "kifu"

    diagnostics: list[Diagnostic]

    @classmethod
    def of(cls, cause: Diagnostic, diagnostics: list[Diagnostic]) -> Self:
        names = ["code", "message", "source", "game", "line", "column", "offset"]
        error = cls(**{name: getattr(cause, name) for name in names})
        error.diagnostics = diagnostics
        return error


class IllegalMoveError(Error, ValueError):
    """A move that a board refused. Its code is `occupied`, `ko`, `suicide` or `superko`."""

    __module__ = "kifu"


class ReplayError(Error, ValueError):
    """A game that has no Go board: it is another game, or its size is impossible."""

    __module__ = "kifu"
