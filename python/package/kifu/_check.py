"""`check` and `fix`, for input that cannot be trusted."""

import builtins
import dataclasses
import os
import pathlib
from typing import NamedTuple, Protocol, TypeAlias

from kifu import _kifu
from kifu._arguments import Sgf, check_file, encoded, flag, is_file_name, whole_number
from kifu._faults import Diagnostic, FixError

_MAX_BYTES = 16 << 20
_MAX_GAMES = 10_000
_MAX_DIAGNOSTICS = 1_000
_CHUNK = 1 << 20


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Checkable: TypeAlias = Sgf | os.PathLike[str] | Readable


class Input(NamedTuple):
    """The arguments as the native module takes them."""

    sgf: bytes
    source: str | None
    strict: bool
    charset: str | None
    rules: str | None
    max_bytes: int
    max_games: int
    max_diagnostics: int


@dataclasses.dataclass(frozen=True, repr=False)
class Fixed:
    """What `kifu.fix` made of an input.

    Attributes:
        bytes: The mended games, in FF[4] and UTF-8. `bytes(fixed)` is the same.
        diagnostics: The faults of the input, as from `kifu.check`. Illegal moves are not mended.
        changes: What was done about the rules of FF[4]. A fault of grammar says so itself.
    """

    __module__ = "kifu"

    bytes: builtins.bytes
    diagnostics: list[Diagnostic]
    changes: list[Diagnostic]

    def __bytes__(self) -> builtins.bytes:
        return self.bytes

    def __repr__(self) -> str:
        counts = f"diagnostics={len(self.diagnostics)} changes={len(self.changes)}"
        return f"<kifu.Fixed bytes={len(self.bytes)} {counts}>"


def check(
    sgf: Checkable,
    /,
    *,
    strict: bool = False,
    charset: str | None = None,
    rules: str | None = None,
    max_bytes: int = _MAX_BYTES,
    max_games: int = _MAX_GAMES,
    max_diagnostics: int = _MAX_DIAGNOSTICS,
) -> list[Diagnostic]:
    """Lists the faults that `kifu check` finds. Whatever the input holds, it raises nothing.

    Args:
        sgf: SGF or a server's record, as text, bytes, an open file or a `pathlib.Path`. A `str` is
            never taken for a path, and nothing is unpacked.
        strict: True stops each game at its first fault of grammar.
        charset: The charset of the bytes, if you know better.
        rules: The rules to judge moves by, such as `"Chinese"`, whatever `RU` says.
        max_bytes: A longer input gives only `input-too-large`, and is not read to its end.
        max_games: The next game gives `too-many-games`, and ends the check.
        max_diagnostics: One `too-many-diagnostics` stands for the faults after so many.
    """
    given = _input(sgf, strict, charset, rules, max_bytes, max_games, max_diagnostics)
    return [_with_hint(diagnostic, sgf) for diagnostic in _kifu.check(given)]


def fix(
    sgf: Checkable,
    /,
    *,
    lossy: bool = False,
    strict: bool = False,
    charset: str | None = None,
    rules: str | None = None,
    max_bytes: int = _MAX_BYTES,
    max_games: int = _MAX_GAMES,
    max_diagnostics: int = _MAX_DIAGNOSTICS,
) -> Fixed:
    """Checks an input as `check` does, and mends it as `kifu fmt --fix` does. It writes no file.

    Args:
        lossy: True gives a result even if text was skipped, or a charset or the end of a game is
            a guess. Such a result must not replace the input.

    Raises:
        FixError: The input is past a limit or has no game, or something would be lost.
    """
    lossy = flag("lossy", lossy)
    given = _input(sgf, strict, charset, rules, max_bytes, max_games, max_diagnostics)
    mended, loss, diagnostics, changes = _kifu.fix(given)
    if isinstance(mended, Diagnostic):
        raise FixError.of(_with_hint(mended, sgf), diagnostics)
    if loss and not lossy:
        message = f"not mended, as something could be lost: {loss.message}; lossy=True allows it"
        raise FixError.of(dataclasses.replace(loss, message=message), diagnostics)
    return Fixed(mended, diagnostics, changes)


def _input(
    sgf: object,
    strict: object,
    charset: object,
    rules: object,
    max_bytes: object,
    max_games: object,
    max_diagnostics: object,
) -> Input:
    if not isinstance(rules, str | None):
        raise TypeError(f"rules: expected a name such as 'Chinese', not {rules!r}")
    most, source = whole_number("max_bytes", max_bytes, least=1), None
    games = whole_number("max_games", max_games, least=1)
    diagnostics = whole_number("max_diagnostics", max_diagnostics, least=0)
    if isinstance(sgf, os.PathLike):
        check_file(source := os.fsdecode(sgf))
        with pathlib.Path(source).open("rb") as file:
            sgf = _read(file, most + 1)
        source = os.fsencode(source).decode(errors="replace")
    elif hasattr(sgf, "read"):
        sgf = _read(sgf, most + 1)
    elif isinstance(sgf, str):
        sgf = sgf[: most + 1]
    data, charset = encoded(sgf, charset)
    return Input(data, source, flag("strict", strict), charset, rules, most, games, diagnostics)


def _read(file: Readable, most: int) -> bytes | str:
    """A socket may give less than is asked for, and a file allocates all that is."""
    chunks = []
    while most > 0 and (chunk := file.read(min(most, _CHUNK))):
        chunks.append(chunk)
        most -= len(chunk)
    text = "".join(chunk for chunk in chunks if isinstance(chunk, str))
    return text or b"".join(chunk for chunk in chunks if not isinstance(chunk, str))


def _with_hint(diagnostic: Diagnostic, sgf: object) -> Diagnostic:
    if diagnostic.code != "not-sgf" or not is_file_name(sgf):
        return diagnostic
    message = "this is not SGF, and looks like a file's name; give a file as a pathlib.Path"
    return dataclasses.replace(diagnostic, message=message)
