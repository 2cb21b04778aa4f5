"""`names`, and its rows."""

from typing import NamedTuple, Unpack

from kifu import _kifu
from kifu._arguments import flag
from kifu._inputs import Paths
from kifu._scan import Options, new_report, new_scan


class Spelling(NamedTuple):
    """A player's name, that person's most frequent spelling, the name's games, and the evidence."""

    name: str
    person: str
    games: int
    note: str


def names(paths: Paths, /, *, near: bool = False, **options: Unpack[Options]) -> list[Spelling]:
    """Lists the players, with the spellings that copies of one game show to be the same person.

    Args:
        paths: As for `games`.
        near: Whether to learn from copies that differ in length or in a few moves too.
        **options: As for `games`, but for `dedupe`.

    Raises:
        FileNotFoundError: A path does not exist.
        TypeError, ValueError: An option is wrong.
    """
    if options.get("dedupe"):
        raise TypeError("dedupe: it would drop the copies that the names are learnt from")
    rows = _kifu.names(new_scan(paths, options), flag("near", near), new_report(options))
    return [Spelling(*row) for row in rows]
