"""`Collection`."""

import os
from collections.abc import Callable, Iterable, Mapping, MutableSequence
from typing import Any, Self, overload

from kifu import _kifu
from kifu._arguments import charset_name, flag, output_path, wrong_form
from kifu._inputs import Source, one_input
from kifu._kifu import Document, Game
from kifu._report import OnRepair, Report


class Collection(MutableSequence[Document]):
    """The games of one file, as a list of documents. Saving it keeps every other byte.

    A game is loaded when it is first asked for, and any later change to its document is saved. The
    text between games stays where it is. `Collection.load` reads a file.
    """

    __module__ = "kifu"

    def __init__(self, games: Iterable[Document] = (), /) -> None:
        if isinstance(games, str | bytes | os.PathLike):
            raise TypeError("games: expected documents; kifu.Collection.load(path) reads a file")
        self._file = _kifu.CollectionFile()
        self._report = Report("raise")
        self._documents: list[Document | None] = []
        self.extend(games)

    @classmethod
    def load(
        cls,
        path: Source,
        *,
        strict: bool = False,
        charset: str | None = None,
        on_repair: OnRepair = "warn",
        storage_options: Mapping[str, Any] | None = None,
    ) -> Self:
        """Finds the games of one file. It takes what `Document.load` takes.

        A game's repairs are reported when it is loaded.

        Raises:
            FileNotFoundError: The path does not exist.
            SgfError, SourceError: Some of it cannot be read, or it holds several files.
        """
        file, games = one_input(path, storage_options), cls()
        games._report = Report("raise", on_repair)
        games._file = _kifu.CollectionFile.open(file, flag("strict", strict), charset_name(charset))
        games._documents = [None] * len(games._file)
        return games

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `bytes(collection)` to a file, whole or not at all. `.gz` and `.zst` compress it.

        Raises:
            EditError: A game would not read back as it is. Or the file is the one that was read,
                and has changed since or would lose something.
        """
        self._current_file().save(output_path(path))

    def game(self, index: int) -> Game:
        """A game as it is now, with its fields, moves and boards. This does not load it."""
        index = self._index(index)
        document = self._documents[index]
        return self._file.game(index) if document is None else document.game()

    def insert(self, index: int, value: Document) -> None:
        """Adds a game before that index, on the line after the game before it."""
        document, index = _document(value), slice(index).indices(len(self))[1]
        self._file.insert(index)
        self._documents.insert(index, document)

    def sort(self, *, key: Callable[[Document], Any], reverse: bool = False) -> None:
        """Sorts the games as a list does, as by `key=lambda doc: doc.root.get("DT", "")`."""
        self[:] = sorted(self, key=key, reverse=reverse)

    def clear(self) -> None:
        """Removes every game."""
        del self[:]

    def __len__(self) -> int:
        return len(self._documents)

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> list[Document]: ...
    def __getitem__(self, index: int | slice) -> Document | list[Document]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = self._index(index)
        document = self._documents[index]
        if document is None:
            document = self._documents[index] = self._file.load(index, self._report)
        return document

    @overload
    def __setitem__(self, index: int, value: Document) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Iterable[Document]) -> None: ...
    def __setitem__(self, index: int | slice, value: Any) -> None:
        if not isinstance(index, slice):
            self._documents[self._index(index)] = _document(value)
            return
        documents, places = [_document(each) for each in value], range(len(self))[index]
        self._documents[index] = documents
        for place in reversed(places[len(documents) :]):
            self._file.remove(place)
        for place in range(len(places), len(documents)):
            self._file.insert(places.start + place)

    def __delitem__(self, index: int | slice) -> None:
        places = range(len(self))[index] if isinstance(index, slice) else [self._index(index)]
        for place in sorted(places, reverse=True):
            self._file.remove(place)
        del self._documents[index]

    def __bytes__(self) -> bytes:
        return self._current_file().to_bytes()

    def __repr__(self) -> str:
        return f"<kifu.Collection games={len(self)}>"

    def _index(self, index: int) -> int:
        try:
            return range(len(self))[index]
        except IndexError:
            raise IndexError(f"no game has index {index}, since there are {len(self)}") from None

    def _current_file(self) -> _kifu.CollectionFile:
        for index, document in enumerate(self._documents):
            if document is not None:
                self._file.replace(index, document)
        return self._file


def _document(value: object) -> Document:
    if not isinstance(value, Document):
        raise wrong_form("game", "a kifu.Document", value)
    return value
