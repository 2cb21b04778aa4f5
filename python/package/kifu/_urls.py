"""Files, folders, globs and members of archives at any URL that fsspec knows."""

import contextlib
import copy
import errno
import itertools
import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

try:
    import fsspec
except ModuleNotFoundError as missing:
    missing.add_note("A URL needs kifu's fsspec extra: pip install './python[fsspec]'")
    raise

from kifu import _kifu
from kifu._external import External, lock_of, shared_chunks
from kifu._globs import escaped, is_glob, outermost, split_glob

# In `simplecache::zip://a.sgf::s3://b/c.zip`, the path ends after `a.sgf`.
_END_OF_PATH = re.compile(r"::\w[\w+.-]+(://|::|$)|$")


class Store:
    """A file system that any thread and any process can use."""

    def __init__(self, system: fsspec.AbstractFileSystem) -> None:
        self._system, self._process = system, os.getpid()

    @property
    def system(self) -> fsspec.AbstractFileSystem:
        if self._process != os.getpid():
            # Connections do not survive a fork. A copy is made anew from the storage options.
            self._system, self._process = copy.copy(self._system), os.getpid()
        return self._system

    def lock(self) -> threading.Lock:
        """Only asynchronous systems are sure to keep the reads of several threads apart."""
        return threading.Lock() if self.system.async_impl else lock_of(self.system)

    def __reduce__(self) -> tuple[Any, ...]:
        return Store, (self.system,)


class Part(NamedTuple):
    path: str
    size: int | None


class RemoteFile(External):
    """One file of a store, or all the parts of a split archive."""

    def __init__(self, name: str, store: Store, first: Part) -> None:
        self.name, self.store = name, store
        self._parts = [first, *_later_parts(store, first.path)]
        sizes = [part.size for part in self._parts if part.size is not None]
        self.size = sum(sizes) if len(sizes) == len(self._parts) else None

    def check(self) -> None:
        with self.store.lock():
            if not self.store.system.exists(self._parts[0].path):
                raise _not_found(self.name)

    def chunks(self, offset: int) -> Iterator[bytes]:
        for path, size in self._parts:
            lock = self.store.lock()
            with lock:
                file = self.store.system.open(path, "rb")
            with contextlib.closing(file):
                yield from shared_chunks(file, offset, lock)
            offset = max(offset - (size or 0), 0)


def files_at(url: str, storage_options: Mapping[str, Any]) -> RemoteFile | list[RemoteFile]:
    """The file at a URL, or the files of a folder or a glob.

    As on disk, a file or a folder that has the very name comes before a member or a glob.
    """
    with contextlib.suppress(FileNotFoundError):
        store, path = _locate(url, storage_options)
        info = store.system.info(path)
        if info["type"] != "directory":
            return RemoteFile(url, store, Part(path, info.get("size")))
        return list(_in_folder(url, store, path))
    if member := _member(url, storage_options):
        return member
    store, path = _locate(url, storage_options)
    if is_glob(path) and (matches := list(_matches(url, store, path))):
        return matches
    raise _not_found(url)


def file_of(unopened: fsspec.core.OpenFile) -> RemoteFile:
    """What `fsspec.open` and `fsspec.open_files` give."""
    system, path = unopened.fs, unopened.path
    return RemoteFile(unopened.full_name, Store(system), Part(path, system.info(path).get("size")))


def _locate(url: str, storage_options: Mapping[str, Any]) -> tuple[Store, str]:
    system, path = fsspec.core.url_to_fs(url, **storage_options)
    return Store(system), path


def _member(url: str, storage_options: Mapping[str, Any]) -> RemoteFile | None:
    for mark in reversed(list(re.finditer("!(?=.)", url))):
        with contextlib.suppress(FileNotFoundError):
            store, path = _locate(url[: mark.start()], storage_options)
            if (info := store.system.info(path))["type"] != "directory":
                file = RemoteFile(url[: mark.start()], store, Part(path, info.get("size")))
                file.member = url[mark.end() :]
                return file
    return None


def _in_folder(url: str, store: Store, folder: str) -> Iterator[RemoteFile]:
    found = store.system.find(folder, detail=True)
    for path in outermost(path for path, info in found.items() if info["type"] != "directory"):
        below = path[len(folder) :].lstrip("/")
        if _kifu.is_wanted(below):
            file = RemoteFile(_joined(url, below), store, Part(path, found[path].get("size")))
            file.is_found = True
            yield file


def _matches(url: str, store: Store, path: str) -> Iterator[RemoteFile]:
    folder, pattern = split_glob(path, store.system.isdir)
    found = store.system.glob(escaped(folder, pattern), detail=True)
    for match in outermost(_visible(found, folder, pattern)):
        name = _joined(url, match[len(folder) :], in_place_of=pattern)
        if found[match]["type"] == "directory":
            yield from _in_folder(name, store, match)
        else:
            yield RemoteFile(name, store, Part(match, found[match].get("size")))


def _visible(matches: Iterable[str], folder: str, pattern: str) -> Iterable[str]:
    """As on disk, a wildcard does not match the dot that starts a name such as `._a.sgf`."""
    if "/." in f"/{pattern}":
        return matches
    return (match for match in matches if "/." not in f"/{match[len(folder) :]}")


def _joined(url: str, below: str, in_place_of: str = "") -> str:
    """A name that keeps the host and the chain of the URL as given, so that it is a URL too."""
    end = _END_OF_PATH.search(url, url.index("://"))
    assert end
    folder = url[: end.start()]
    if in_place_of:
        folder = folder.rstrip("/").removesuffix(in_place_of)
    return f"{folder.removesuffix('/')}/{below}{url[end.start() :]}"


def _later_parts(store: Store, path: str) -> Iterator[Part]:
    archive, number = _kifu.split_part(path) or (None, None)
    if number != 1:
        return
    with contextlib.suppress(FileNotFoundError):
        for later in (f"{archive}.{number:03}" for number in itertools.count(2)):
            yield Part(later, store.system.info(later).get("size"))


def _not_found(url: str) -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, "No such file or folder", url)
