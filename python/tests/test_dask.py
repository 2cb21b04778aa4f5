"""`kifu.dask`, on two worker processes."""

import gzip
import os
import random
import time
import warnings
import zipfile

import psutil
import pyarrow as pa
import pytest

import kifu
import kifu.dask

pytestmark = pytest.mark.usefixtures("client")


def to_arrow(frame):
    return pa.Table.from_pandas(frame, preserve_index=False)


def test_the_cluster_is_two_processes_on_loopback(client):
    workers = set(client.run(os.getpid).values())
    assert len(workers - {os.getpid()}) == 2
    sockets = [
        each for pid in {os.getpid(), *workers} for each in psutil.Process(pid).net_connections()
    ]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_rows_and_types_equal_the_table_s(database, fields):
    frame = kifu.dask.read(database, fields)
    rows = frame.compute()
    assert to_arrow(rows) == pa.table(kifu.table(database, fields))
    assert (len(rows), rows.dtypes.to_dict()) == (6, frame.dtypes.to_dict())


def test_partitions_are_archives_or_groups_of_files(database):
    def lengths(**options):
        return kifu.dask.read(database, **options).map_partitions(len).compute().tolist()

    assert lengths() == [3, 1, 2]
    assert lengths(partition_size=1) == [2, 1, 1, 2]
    assert lengths(player="seigen") == [1, 1, 0]


def test_queries_that_use_some_columns_or_none(database):
    frame = kifu.dask.read(database)
    assert len(frame) == 6
    assert frame.moves.sum().compute() == 16
    assert (
        frame[frame.komi > 0][["white", "black"]].compute().values.tolist() == [["Bo", "Ann"]] * 2
    )
    assert frame.groupby("black").size().compute().to_dict() == {"Ann": 2, "Cy": 1, "Go Seigen": 2}


def test_a_row_for_each_move(database):
    odd = "(;GM[2];B[aa])(;SZ[99];B[aa])(;SZ[9]TM[60];B[zz]BL[58];W[aa]WL[50]C[Hi];B[aa]BL[57])"
    (database / "e.sgf").write_text(odd)
    for fields in [None, ["source", "move", "point", "captures", "time_used", "BL", "ranked"]]:
        frame = kifu.dask.read(database, fields, per_move=True, partition_size=1)
        rows = pa.table(kifu.table(database, fields, per_move=True))
        assert to_arrow(frame.compute()) == rows
    assert len(frame) == len(rows) > 16
    for name in fields:
        assert to_arrow(frame[[name]].compute()) == rows.select([name])


def test_only_the_columns_in_use_are_read(write):
    frame = kifu.dask.read(write("(;PB[Ann];B[aa];W[bb];?)"), on_repair=lambda repair: 1 / 0)
    assert frame.black.compute().tolist() == ["Ann"]
    with pytest.raises(ZeroDivisionError):
        frame.moves.compute()


def test_no_files(tmp_path):
    assert to_arrow(kifu.dask.read(tmp_path).compute()) == pa.table(kifu.table(tmp_path))


def test_a_new_read_sees_a_changed_file(write):
    before = kifu.dask.read(write("(;PB[Ann])")).persist()
    assert before.black.compute().tolist() == ["Ann"]
    assert kifu.dask.read(write("(;PB[Bob])")).compute().black.tolist() == ["Bob"]


def test_without_a_cluster(damaged):
    with pytest.warns(kifu.UnreadableWarning):
        assert len(kifu.dask.read(damaged).compute(scheduler="threads")) == 2


def test_a_worker_s_warnings_reach_the_client(damaged):
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", kifu.UnreadableWarning)
        assert len(kifu.dask.read(damaged).compute()) == 2
        deadline = time.monotonic() + 30
        while len(seen) < 2 and time.monotonic() < deadline:
            time.sleep(0.01)
    assert ["b.sgf.gz" in str(warning.message) for warning in seen] == [True, False]


def test_a_worker_s_error_reaches_the_client_as_it_is(damaged):
    with pytest.raises(kifu.SourceError) as raised:
        kifu.dask.read(damaged, on_error="raise").compute()
    assert (raised.value.code, raised.value.source) == ("truncated-archive", f"{damaged}/b.sgf.gz")


def test_only_the_member_that_is_named_is_read(database):
    source = f"{database}/d.zip!bare.sgf"
    assert list(kifu.dask.read(source, "source").compute()["source"]) == [source]


def test_a_file_that_a_worker_cannot_see_is_an_error(database):
    frame = kifu.dask.read(database)
    (database / "d.zip").unlink()
    with pytest.raises(FileNotFoundError, match=r"d\.zip"):
        frame.compute()


@pytest.mark.parametrize(
    ("paths", "options", "message"),
    [
        ([], {"limit": 5}, "head"),
        ("-", {}, "standard input"),
        ([], {"partition_size": 0}, "from 1"),
    ],
)
def test_what_workers_cannot_do_is_refused(paths, options, message):
    with pytest.raises(ValueError, match=message):
        kifu.dask.read(paths, **options)


def test_a_worker_that_dies_midway_loses_and_doubles_nothing(client, tmp_path):
    paths = [tmp_path / f"{number}.zip" for number in range(6)]
    for path in paths:
        with zipfile.ZipFile(path, "w") as archive:
            for member in range(200):
                # The one repair, halfway through an archive, is where the worker dies.
                end = "" if (path.name, member) == ("3.zip", 100) else ")"
                archive.writestr(f"{member}.sgf", f"(;PB[{member}];B[aa]{end}")
    grave = tmp_path / "grave"

    def die_once(repair):
        if not grave.exists():
            grave.write_text(str(os.getpid()))
            os._exit(1)

    workers = client.run(os.getpid).values()
    rows = kifu.dask.read(paths, on_repair=die_once).compute()

    assert int(grave.read_text()) in workers
    assert len(rows) == 1200
    assert to_arrow(rows) == pa.table(kifu.table(paths, on_repair="ignore"))
    client.wait_for_workers(2, timeout=60)


def test_a_large_file_is_divided_with_the_same_rows_and_faults(write):
    pieces = [
        "(;GM[1]PB[Ann](;B[aa]\n(;W[bb])(;W[cc]))(;B[dd]))\n" * 90,
        "(;GM[1]PB[cut];B[aa]\n",
        "junk\r\n",
        "(;GM[1]C[" + "(;B[aa\\])\n" * 900 + "])",
        "(;B[aa];W[bb])" * 200,
    ]
    path, fields = write("".join(pieces) * 3), ["source", "game", "offset", "black", "moves"]
    whole, divided = [], []
    rows = pa.table(kifu.table(path, fields, on_repair=whole.append))
    frame = kifu.dask.read(path, fields, partition_size=5000, on_repair="ignore")
    assert frame.npartitions > 5
    assert to_arrow(frame.compute()) == rows

    frame = kifu.dask.read(
        path, fields, partition_size=5000, on_repair=lambda repair: divided.append(repair)
    )
    frame.compute(scheduler="sync")
    assert whole
    assert sorted(divided, key=lambda repair: repair.offset) == whole


@pytest.mark.parametrize("pack", [gzip.compress, lambda sgf: sgf.decode().encode("utf-16")])
def test_a_file_that_must_be_read_from_its_start_is_not_divided(write, pack):
    sgf = "".join(f"(;GN[{number**9}])" for number in range(2000))
    frame = kifu.dask.read(write(pack(sgf.encode())), partition_size=5000)
    assert (frame.npartitions, len(frame)) == (1, 2000)


def test_a_partition_learns_its_charset_from_the_games_before_it(tmp_path):
    comments = ["黑先。请找出最好的一手。白棋不能做活。这是一个常见的死活问题。", "打劫", "打劫"]
    games = [f"(;C[{comment}]GC[{'x' * 5000}])".encode("gbk") for comment in comments]
    for name, sgf in [("a.sgf", games[0]), ("b.sgf", games[1]), ("c.sgf", games[2] * 4)]:
        (tmp_path / name).write_bytes(sgf)
    frame = kifu.dask.read(tmp_path, "C", partition_size=6000, on_repair="ignore")
    assert frame.npartitions > 3
    assert frame.compute().C.tolist() == comments[:1] + ["打劫"] * 5


@pytest.fixture
def openings(tmp_path):
    """Short games in one corner, many of them equal, in a file and an archive."""
    rng, games = random.Random(1), []
    for _ in range(400):
        points = rng.sample(["dd", "cc", "cd", "fc", "pp"], 4)
        moves = "".join(f";{color}[{point}]" for color, point in zip("BWBW", points, strict=True))
        games.append(f"(;DT[{rng.randrange(2000, 2003)}]RE[{rng.choice('BW')}+R]{moves})")
    (tmp_path / "a.sgf").write_text("\n".join(games[:300]))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.sgf", "".join(games[300:]))
    return tmp_path


CORNER = "+------\n|......\n|......\n|......\n|...X..\n"


@pytest.mark.parametrize(
    "options",
    [
        {"pattern": CORNER},
        {"pattern": CORNER, "moves_played": "W C17", "to_play": "B", "holdout": 0.2},
        {"pattern": CORNER, "dedupe": "exact", "no_swap": True, "where": "year>2000"},
        {"moves_played": "D16", "since": 2002, "invert": True},
        {"follow": "(;B[dd];W[cc];B[cd];W[jj])"},
        {"follow": b"(;B[dd];W[cc])", "no_swap": True, "dedupe": "near", "winner": "B"},
    ],
)
def test_a_search_equals_the_local_one(openings, options):
    found = kifu.dask.search(openings, partition_size=4096, **options)
    assert found == kifu.search(openings, **options)
    assert (found.board.games if "follow" in options else found.games) > 0


def test_a_search_of_nothing_or_for_nothing(openings):
    assert kifu.dask.search([], CORNER) == kifu.search([], CORNER)
    with pytest.raises(TypeError, match="give a pattern"):
        kifu.dask.search(openings)
    with pytest.raises(ValueError, match="limit"):
        kifu.dask.search(openings, CORNER, limit=1)


def test_a_search_s_error_reaches_the_client(damaged):
    with pytest.raises(kifu.SourceError, match="truncated-archive"):
        kifu.dask.search(damaged, CORNER, on_error="raise")
