"""Read whole databases of SGF games, as they are shipped, into NumPy and Arrow.

    for game in kifu.games("kgs-2015.tar.gz", size=19, rank="5d.."):
        moves, boards = game.main_line(), game.boards()

`games` iterates over games, `table` gives their fields as Arrow columns, `batches` gives their
positions for training a network, and `parse` reads one game from text. `kifu.dask`, which needs
the `dask` extra, spreads a table over many machines. A `Document` is a game to change and save,
a `Board` plays moves, and a `Cursor` walks a game with the board at each node. `search` tells
what is played next in a position or a shape, and `load` keeps games in memory for many searches.
`check` and `fix` judge and mend an upload. A `Collection` is a file of many games to change, and
`names` lists the players with their spellings.
"""

from kifu import _kifu
from kifu._batches import Batches, batches
from kifu._check import Fixed, check, fix
from kifu._collection import Collection
from kifu._continuation import Continuation
from kifu._faults import (
    Diagnostic,
    EditError,
    Error,
    FixError,
    IllegalMoveError,
    Repair,
    ReplayError,
    SgfError,
    SourceError,
)
from kifu._follow import Departure, Follow
from kifu._kifu import Board, Cursor, Document, DocumentNode, Game, Markup, Node
from kifu._load import LoadedGames, load
from kifu._names import Spelling, names
from kifu._read import Table, games, parse, parse_all, table
from kifu._report import LeftOutWarning, RepairWarning, UnreadableWarning
from kifu._scan import Options
from kifu._search import Search, search

__all__ = [
    "Batches",
    "Board",
    "Collection",
    "Continuation",
    "Cursor",
    "Departure",
    "Diagnostic",
    "Document",
    "DocumentNode",
    "EditError",
    "Error",
    "FixError",
    "Fixed",
    "Follow",
    "Game",
    "IllegalMoveError",
    "LeftOutWarning",
    "LoadedGames",
    "Markup",
    "Node",
    "Options",
    "Repair",
    "RepairWarning",
    "ReplayError",
    "Search",
    "SgfError",
    "SourceError",
    "Spelling",
    "Table",
    "UnreadableWarning",
    "batches",
    "check",
    "fix",
    "games",
    "load",
    "names",
    "parse",
    "parse_all",
    "search",
    "table",
]

__version__ = _kifu.VERSION
