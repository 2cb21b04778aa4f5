"""Files that Python reads for a scan, on the scan's own threads."""

import abc
import errno
import io
import os
import threading
from collections.abc import Iterator
from typing import BinaryIO, Protocol, runtime_checkable

# The GIL is taken once for each chunk, which can mean a wait of 5 ms.
_CHUNK = 1 << 20

# By process too, since a forked child may inherit a lock that is held.
_LOCKS: dict[tuple[int, type], threading.Lock] = {}


@runtime_checkable
class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


class External(abc.ABC):
    """What the native scan needs of a file that it cannot open by itself."""

    name: str
    member: str | None = None
    size: int | None = None
    is_pipe: bool = False
    # Whether it was found in a folder, where JSON with no game of OGS is passed over.
    is_found: bool = False

    @abc.abstractmethod
    def chunks(self, offset: int) -> Iterator[bytes]:
        """Its bytes from `offset` on. Several threads may ask at once."""

    def check(self) -> None:  # noqa: B027
        """Raises now what would otherwise be a warning, and a result with no games."""

    def __repr__(self) -> str:
        return repr(self.name if self.member is None else f"{self.name}!{self.member}")


class Memory(External):
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.size, self._data = name, len(data), data

    def chunks(self, offset: int) -> Iterator[bytes]:
        yield self._data[offset:]


class OpenFile(External):
    """The caller's file, from where it stood when it was given. It is never closed here."""

    def __init__(self, name: str, file: BinaryIO) -> None:
        self.name, self._file, self._process = name, file, os.getpid()
        self.is_pipe = not (hasattr(file, "seekable") and file.seekable())
        self._start = 0 if self.is_pipe else file.tell()
        self._is_used_up = False

    def check(self) -> None:
        if getattr(self._file, "closed", False):
            raise ValueError(f"paths: {self.name} is closed; read its games inside the `with`")
        if self._is_used_up:
            raise ValueError(f"paths: {self.name} cannot seek, so it can be read only once")
        if self._process != os.getpid():
            raise ValueError(self._in_another_process())

    def chunks(self, offset: int) -> Iterator[bytes]:
        self.check()
        if not self.is_pipe:
            yield from shared_chunks(self._file, self._start + offset, lock_of(self._file))
            return
        self._is_used_up = True
        # `read` would wait for a whole chunk, though a game has come.
        read = self._file.read1 if isinstance(self._file, io.BufferedReader) else self._file.read
        while chunk := _as_bytes(read(_CHUNK)):
            yield chunk

    def __reduce__(self) -> str:
        raise TypeError(self._in_another_process())

    def _in_another_process(self) -> str:
        return f"paths: {self.name} is open only in one process; give its path, URL or bytes"


def lock_of(reader: object) -> threading.Lock:
    """One for each class, since two objects can stand for the same file and the same position."""
    return _LOCKS.setdefault((os.getpid(), type(reader)), threading.Lock())


def shared_chunks(file: BinaryIO, offset: int, lock: threading.Lock) -> Iterator[bytes]:
    """Reads a file whose position others may move between two chunks."""
    while True:
        with lock:
            if file.tell() != offset:
                file.seek(offset)
            chunk = _as_bytes(file.read(_CHUNK))
        if not chunk:
            return
        offset += len(chunk)
        yield chunk


def _as_bytes(chunk: bytes | None) -> bytes:
    if chunk is None:
        raise BlockingIOError(errno.EAGAIN, "The file does not block, and has no bytes yet")
    return bytes(chunk)
