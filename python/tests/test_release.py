"""The names and signatures of version 0.1.0. More may be added, and none of these may change."""

import inspect
import pickle

import pytest

import kifu
import kifu.dask

SIGNATURES = {
    kifu.games: "(paths, **options)",
    kifu.table: "(paths, fields=None, **options)",
    kifu.parse: "(sgf, /, *, strict=True, charset=None, on_repair='warn')",
    kifu.dask.read: "(paths, fields=None, *, partition_size=67108864, **options)",
    kifu.Game.field: "(self, /, name)",
    kifu.Game.board: "(self, /, move=-1)",
    kifu.Game.svg: "(self, /, move=-1)",
    kifu.Repair: "(*, code, message, source, game, line, column, offset)",
    kifu.Error: "(*, code, message, source=None, game=None, line=None, column=None, offset=None)",
}

MEMBERS = {
    kifu: """Error Game Node Options Repair RepairWarning ReplayError SgfError SourceError Table
        UnreadableWarning games parse table __version__""",
    kifu.Game: """source game offset black white black_rank white_rank event rules date result
        winner komi handicap size width height moves nodes position fingerprint bytes charset
        repairs field events tree main_line board boards svg""",
    kifu.Node: "properties children parent main_line walk",
    kifu.Table: "fields __arrow_c_schema__ __arrow_c_stream__",
}

OPTIONS = """player black white since until size winner rank black_rank white_rank komi handicap
    moves where legal sample seed shard limit strict charset max_game_size jobs on_error
    on_repair"""

BASES = {
    kifu.SgfError: (kifu.Error, ValueError),
    kifu.SourceError: (kifu.Error, OSError),
    kifu.ReplayError: (kifu.Error, ValueError),
    kifu.UnreadableWarning: (UserWarning,),
    kifu.RepairWarning: (UserWarning,),
}


@pytest.mark.parametrize(("function", "released"), SIGNATURES.items())
def test_signatures(function, released):
    kept = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name in released or parameter.default is parameter.empty
    ]
    assert str(inspect.Signature(kept)) == released


@pytest.mark.parametrize(("owner", "names"), MEMBERS.items())
def test_members(owner, names):
    assert set(names.split()) <= set(dir(owner))


def test_options():
    assert set(OPTIONS.split()) <= set(kifu.Options.__annotations__)


@pytest.mark.parametrize(("kind", "bases"), BASES.items())
def test_what_catches_a_fault(kind, bases):
    assert set(bases) <= set(kind.__mro__)


class Call:
    """Is pickled as a call, as the released classes are."""

    def __init__(self, *call):
        self.call = call

    def __reduce__(self):
        return self.call


@pytest.mark.parametrize("added", [{}, {"matched_at": None}])
def test_older_pickles_open(added):
    start = {"game": 2, "offset": 4, "line": 2, "column": 1}
    state = {"bytes": b"(;PB[Ann]", "stand_in": None, "fingerprint": None, "source": "a.sgf"}
    state |= {"strict": False, "charset": "UTF-8", "start": start, **added}
    repair = kifu.Repair(code="unclosed-game", message="closed it", source="a.sgf", **start)
    calls = [
        Call(kifu._kifu.restore_game, (state, (repair,))),
        Call(kifu._kifu.Tree, (state,)),
        Call(kifu._kifu.restore_document, (b"(;PB[Ann])", True)),
    ]
    game, tree, doc = pickle.loads(pickle.dumps(calls))
    assert (game.black, game.game, game.source, game.repairs) == ("Ann", 2, "a.sgf", [repair])
    assert (tree.node(0)["PB"], bytes(doc)) == ("Ann", "(;PB[Ann])".encode("utf-16-be"))
