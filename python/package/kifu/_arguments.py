"""Checks of single arguments. The native module calls some of them, so this does not import it."""

import errno
import numbers
import os
import pathlib
import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from kifu._faults import SgfError

Sgf: TypeAlias = str | bytes | bytearray | memoryview

_FOR_PATH = "kifu.games(path) reads files, and kifu.Document.load(path) one game"
_FOR_SGF = "kifu.parse, kifu.parse_all and kifu.Document read SGF as text, and kifu.games bytes"
_FOR_FILE = "file.read() gives its contents, and file.name its path"

# Each hint leads to a call that takes what the caller has, and never to another hint.
_HINTS = {
    "Game": "it has tree(), edit() and source, and bytes(game) is its SGF",
    "Document": "it has root and game(), and bytes(document) is its SGF",
    "Node": "it is read-only, unlike the nodes of kifu.Document(sgf) and game.edit()",
    "DocumentNode": "bytes(node.document) is the SGF of its game",
    "Fixed": "bytes(fixed) is its SGF",
}


def is_sgf(text: str) -> bool:
    return re.search(r"\(\s*;", text) is not None


def is_file_name(text: object) -> bool:
    """Goes by its looks alone, since the text may be a stranger's."""
    return isinstance(text, str) and re.fullmatch(r"[^;\n]{1,4000}\.\w{2,4}", text) is not None


def _hint(given: object) -> str | None:
    if isinstance(given, os.PathLike) or is_file_name(given):
        return _FOR_PATH
    if isinstance(given, Sgf):
        return _FOR_SGF
    if hasattr(given, "read"):
        return _FOR_FILE
    return _HINTS.get(type(given).__name__) if type(given).__module__ == "kifu" else None


def wrong_form(name: str, expected: str, given: object) -> TypeError:
    """The error for a game in the wrong form, which says what takes that form."""
    found = "an open file" if hasattr(given, "read") else type(given).__name__
    hint = _hint(given)
    return TypeError(f"{name}: expected {expected}, not {found}" + (f"; {hint}" if hint else ""))


def is_several(paths: object) -> bool:
    """Text, bytes, an open file and a node can be iterated too."""
    return isinstance(paths, Iterable) and _hint(paths) is None


def path_name(name: str, path: object, expected: str = "str or os.PathLike") -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_form(name, expected, path)
    text = os.fsdecode(path)
    if is_sgf(text) and not os.path.lexists(text):
        raise ValueError(f"{name}: this is SGF, not a path; {_FOR_SGF}")
    if "\0" in text:
        raise ValueError(f"{name}: a path cannot hold a NUL character")
    return text


def output_path(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        hint = "; to write an open file, use file.write(bytes(document))" * hasattr(path, "write")
        raise TypeError(f"path: expected str or os.PathLike, not {type(path).__name__}{hint}")
    return path_name("path", path)


def check_exists(name: str) -> None:
    try:
        os.stat(name)  # noqa: PTH116 (pathlib takes "" for ".")
    except OSError as error:
        # Any other fault is the scan's to report, in its place among the games.
        if error.errno in (errno.ENOENT, errno.ENOTDIR):
            raise FileNotFoundError(errno.ENOENT, "No such file or folder", name) from None


def check_file(name: str) -> None:
    check_exists(name)
    if pathlib.Path(name).is_dir():
        raise IsADirectoryError(errno.EISDIR, "A folder, which kifu.games reads", name)


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name}: expected True or False, not {value!r}")
    return bool(value)


def whole_number(name: str, value: object, *, least: int, most: int = 2**63 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name}: expected an int, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name}: expected a number from {least}, not {value}")
    if int(value) > most:
        raise ValueError(f"{name}: expected at most {most:,}, not {int(value):,}")
    return int(value)


def charset_name(charset: object) -> str | None:
    if not isinstance(charset, str | None):
        raise TypeError(f"charset: expected a name such as 'gbk', not {charset!r}")
    return charset


def field_names(fields: object) -> list[str] | None:
    if fields is None:
        return None
    if isinstance(fields, str):
        return fields.split(",")
    names: list[Any] = list(fields) if isinstance(fields, Iterable) else [fields]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"fields: expected names such as ['black', 'KM'], not {fields!r}")
    return names


def encoded(sgf: object, charset: object) -> tuple[bytes, str | None]:
    """SGF from memory as bytes, with their charset if that is known."""
    if isinstance(sgf, str):
        if charset is not None:
            raise TypeError("charset: it is for bytes, and str is already decoded")
        # A lone surrogate becomes a damaged character, and is reported as one.
        return sgf.encode(errors="surrogatepass"), "utf-8"
    if not isinstance(sgf, bytes | bytearray | memoryview):
        raise wrong_form("sgf", "str or bytes", sgf)
    return bytes(sgf), charset_name(charset)


def sgf_and_charset(sgf: object, charset: object) -> tuple[bytes, str | None]:
    """As `encoded`, for the functions that read no files."""
    if is_file_name(sgf):
        message = f"this is not SGF, and looks like a file's name; {_FOR_PATH}"
        raise SgfError(code="not-sgf", message=message, game=1, line=1, column=1, offset=0)
    return encoded(sgf, charset)
