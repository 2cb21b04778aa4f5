"""`kifu.table`, as each consumer sees it."""

import pickle

import duckdb
import polars as pl
import pyarrow as pa
import pytest

import kifu


def test_rows_equal_the_fields_of_games(database, fields):
    names = [*fields, "KM"]
    rows = pa.table(kifu.table(database, names))
    rows.validate(full=True)
    expected = [{name: game.field(name) for name in names} for game in kifu.games(database)]
    assert len(expected) == 6
    assert rows.to_pylist() == expected


def test_types_hold_with_no_rows(database):
    table = kifu.table(database, "black,komi,moves", player="nobody")
    schema = pa.schema({"black": pa.string(), "komi": pa.float64(), "moves": pa.int64()})
    assert pa.schema(table) == schema
    assert pa.table(table) == schema.empty_table()
    assert pl.DataFrame(table).shape == (0, 3)


def test_default_fields(database):
    assert ",".join(kifu.table(database).fields) == (
        "source,game,date,black,black_rank,white,white_rank,result,komi,handicap,size,moves"
    )


def test_polars_duckdb_and_a_pickle_each_read_it_all(database):
    games = kifu.table(database, ["black", "komi"], komi=(0, None))
    expected = [("Go Seigen", 0.0), ("Ann", 6.5)] * 2
    assert pl.DataFrame(games).rows() == expected
    assert duckdb.sql("from games").fetchall() == expected
    assert pl.DataFrame(pickle.loads(pickle.dumps(games))).rows() == expected


def test_it_streams_in_batches(write):
    path = write(f"(;PB[{'x' * 1000}])" * 10_000)
    batches = list(pa.RecordBatchReader.from_stream(kifu.table(path, ["game", "black"])))
    assert len(batches) >= 3
    assert pa.Table.from_batches(batches)["game"].to_pylist() == list(range(1, 10_001))


@pytest.mark.parametrize(
    ("names", "message"),
    [(["colour"], "one of source, game"), ([], "at least one"), (["KM", "KM"], "named twice")],
)
def test_wrong_fields_fail_at_the_call(database, names, message):
    with pytest.raises(ValueError, match=f"fields: .*{message}"):
        kifu.table(database, names)


@pytest.mark.parametrize("consume", [pa.table, pl.DataFrame, lambda t: duckdb.from_arrow(t).df()])
def test_unreadable_sources_warn_once_each(damaged, consume):
    with pytest.warns(kifu.UnreadableWarning) as seen:
        assert len(consume(kifu.table(damaged))) == 2
    assert [warning.category for warning in seen].count(kifu.UnreadableWarning) == 2


def test_repairs_warn(write):
    with pytest.warns(kifu.RepairWarning, match="unclosed-game"):
        assert len(pa.table(kifu.table(write("(;B[aa]")))) == 1


def test_a_failed_stream_never_looks_finished(damaged):
    reader = pa.RecordBatchReader.from_stream(kifu.table(damaged, on_error="raise"))
    for _ in range(2):
        with pytest.raises(pa.ArrowInvalid, match=r"SourceError: .*b.sgf.gz"):
            reader.read_all()


def test_any_message_can_cross_the_c_interface(damaged):
    def fail(error):
        raise RuntimeError("a\0b")

    with pytest.raises(pa.ArrowInvalid, match=r"RuntimeError: a.+b"):
        pa.table(kifu.table(damaged, on_error=fail))


def test_to_pandas_has_arrow_s_types_and_kifu_s_errors(database, damaged):
    games = kifu.table(database)
    assert pa.Table.from_pandas(games.to_pandas()) == pa.table(games)
    with pytest.raises(kifu.SourceError, match="truncated-archive"):
        kifu.table(damaged, on_error="raise").to_pandas()
