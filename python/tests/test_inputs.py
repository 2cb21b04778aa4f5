"""Bytes, open files, globs and URLs give what the same files give by their paths."""

import gzip
import io
import os
import pickle
import subprocess
import sys
import uuid
from pathlib import Path

import dask
import duckdb
import fsspec
import pyarrow as pa
import pytest

import kifu
import kifu.dask
from conftest import HANDICAP, MEIJIN, SMALL

NAMES = ["a.sgf", "b.sgf.gz", "c.tar.xz", "d.zip"]


def found(paths, **options):
    return [(game.source, game.game, game.bytes) for game in kifu.games(paths, **options)]


def contents(paths, **options):
    return [game.bytes for game in kifu.games(paths, **options)]


def renamed(games, old, new):
    return [(source.replace(str(old), new), *rest) for source, *rest in games]


class Download:
    """It has nothing but `read`, which gives less than is asked for."""

    def __init__(self, data, failure=None):
        self.file, self.failure = io.BytesIO(data), failure

    def read(self, size):
        chunk = self.file.read(min(size, 50))
        if size and not chunk and self.failure:
            raise self.failure
        return chunk


@pytest.fixture(params=["memory", "file"])
def url_of(request):
    """Gives the URL of a folder, or of a copy of it in memory."""
    root, memory = f"/{uuid.uuid4().hex}", fsspec.filesystem("memory")

    def url_of(folder):
        if request.param == "file":
            return f"file://{folder}"
        for file in filter(Path.is_file, folder.rglob("*")):
            memory.pipe(f"{root}/{file.relative_to(folder).as_posix()}", file.read_bytes())
        return f"memory:/{root}"

    yield url_of
    if memory.exists(root):
        memory.rm(root, recursive=True)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", [bytes, bytearray, memoryview, io.BytesIO, Download])
def test_any_kind_of_file_from_memory(database, name, form):
    path = database / name
    unnamed = "<file>" if form in (io.BytesIO, Download) else "<bytes>"
    assert found(form(path.read_bytes())) == renamed(found(path), path, unnamed)


@pytest.mark.parametrize("jobs", [1, 3])
def test_all_kinds_of_input_keep_their_order(database, url_of, jobs):
    url = f"{url_of(database)}/b.sgf.gz"
    with (database / "c.tar.xz").open("rb") as file:
        games = found([SMALL, file, url, MEIJIN, database / "b.sgf.gz"], jobs=jobs)
        assert not file.closed
    assert games == [
        ("<bytes 1>", 1, SMALL),
        (f"{database}/c.tar.xz!old/meijin.sgf", 1, MEIJIN),
        (url, 1, HANDICAP),
        ("<bytes 4>", 1, MEIJIN),
        (f"{database}/b.sgf.gz", 1, HANDICAP),
    ]


@pytest.mark.parametrize("kind", ["bytes", "file", "glob", "url"])
def test_every_function_reads_them(write, url_of, kind):
    path = write(MEIJIN + MEIJIN)
    url = f"{url_of(path.parent)}/games.sgf"

    def results(give):
        batches = kifu.batches(give(), "turn", shuffle=0, augment=False, dedupe="exact")
        table = kifu.table(give(), "black")
        return [
            [[batch["move"].tolist() for batch in batches] for _epoch in range(2)],
            [pa.table(table), pa.table(table)],
            contents(give(), dedupe="near"),
            list(kifu.load(give())),
            kifu.search(give(), moves_played="R17"),
        ]

    files = []

    def give():
        files.append(path.open("rb"))
        forms = {"bytes": MEIJIN * 2, "file": files[-1], "glob": path.with_stem("*"), "url": url}
        return forms[kind]

    assert results(give) == results(lambda: path)
    for file in files:
        file.close()


def test_a_document_loads_from_them(database, url_of):
    url = url_of(database)
    with (database / "b.sgf.gz").open("rb") as file:
        sources = [file, gzip.compress(HANDICAP), f"{url}/b.sgf.gz", f"{url}/d.zip!small.sgf"]
        assert [bytes(kifu.Document.load(it)) for it in sources] == [HANDICAP] * 3 + [SMALL]
    with pytest.raises(IsADirectoryError):
        kifu.Document.load(url)


def test_a_document_keeps_the_bytes_around_its_game(write, url_of):
    path = write(contents := b"\xef\xbb\xbf" + SMALL + b"\r\n")
    with path.open("rb") as file:
        for source in [file, contents, f"{url_of(path.parent)}/games.sgf"]:
            assert bytes(kifu.Document.load(source)) == contents


def test_a_game_from_elsewhere_does_not_replace_the_file_that_holds_it(database):
    path = database / "a.sgf"
    with path.open("rb") as file:
        for source in [file, f"file://{path}", path.read_bytes()]:
            with pytest.raises(kifu.EditError, match="other games"):
                next(kifu.games(source)).edit().save(path)


def test_an_open_file_is_read_from_where_it_stands_by_each_consumer(write):
    with write(MEIJIN + SMALL * 40_000).open("rb") as file:
        file.read(len(MEIJIN))
        games = kifu.table(file, "black")
        query = "select count(*), min(black), max(black) from (from games union all from games)"
        assert duckdb.sql(query).fetchall() == [(80_000, "Ann", "Ann")]
        with pytest.raises(TypeError, match="give its path, URL or bytes"):
            pickle.dumps(games)
    with pytest.raises(ValueError, match="is closed"):
        games.to_pandas()


def test_a_file_that_is_closed_too_soon_is_no_empty_result(write):
    with write(SMALL).open("rb") as file:
        games = kifu.games(file)
    with pytest.raises(ValueError, match="inside the `with`"):
        next(games)


def test_a_file_that_cannot_seek_is_read_once():
    table = kifu.table(Download(SMALL))
    assert len(table.to_pandas()) == 1
    with pytest.raises(ValueError, match="only once"):
        table.to_pandas()
    with pytest.raises(ValueError, match="two readings"):
        kifu.games(Download(SMALL), dedupe="exact")


def test_an_endless_file_is_streamed():
    class Endless:
        def read(self, size):
            return SMALL * (size // len(SMALL))

    assert contents(Endless(), limit=3) == [SMALL] * 3


@pytest.mark.parametrize("failure", [ConnectionResetError("gone"), InterruptedError("gone")])
def test_a_read_that_fails_costs_the_rest_of_its_file(failure):
    errors = []
    games = contents([Download(SMALL * 99, failure), MEIJIN], on_error=errors.append)
    assert games == [SMALL] * 99 + [MEIJIN]
    assert [(it.code, it.source, "gone" in it.message) for it in errors] == [
        ("io", "<file 1>", True)
    ]


def test_the_process_ends_while_its_file_is_being_read():
    program = (
        "import kifu\n"
        "class Endless:\n"
        "    def read(self, size): return b' ' * size if hasattr(self, 'on') else b''\n"
        "file = Endless()\n"
        "games = kifu.games([b'(;B[aa])', file], jobs=2)\n"
        "file.on = True\n"
        "print(next(games).moves)"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout.strip(), ended.stderr) == (0, b"1", b"")


@pytest.fixture
def tree(database):
    """With folders whose names need care, a split archive, and files that are passed over."""
    for name in ["a/z.sgf", "a-b/y.SGF", "[Ann]vs[Bo]/[1].sgf", "[Ann]vs[Bo]/1.sgf"]:
        (database / name).parent.mkdir(exist_ok=True)
        (database / name).write_text(f"(;GN[{len(name)}])")
    for name in ["a/notes.txt", "a/._z.sgf"]:
        (database / name).write_text("no game")
    packed = (database / "d.zip").read_bytes()
    for number, part in enumerate([packed[:100], packed[100:200], packed[200:]], 1):
        (database / f"e.zip.{number:03}").write_bytes(part)
    return database


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.sgf", ["a.sgf"]),
        ("[bc].*", ["b.sgf.gz", "c.tar.xz"]),
        ("a*", ["a", "a-b", "a.sgf"]),
        ("a*/*.sgf", ["a/z.sgf"]),
        ("**/?.sgf", ["[Ann]vs[Bo]/1.sgf", "a/z.sgf", "a.sgf"]),
        ("**", [""]),
        ("e.zip.*", ["e.zip.001"]),
        ("[Ann]vs[Bo]/*.sgf", ["[Ann]vs[Bo]"]),
        ("[Ann]vs[Bo]/[1].sgf", ["[Ann]vs[Bo]/[1].sgf"]),
    ],
)
def test_a_glob_gives_each_file_once_in_order(tree, url_of, pattern, names):
    expected, url = found([tree / name for name in names]), url_of(tree)
    assert found(tree / pattern) == expected
    assert found(f"{url}/{pattern}") == renamed(expected, tree, url)


def test_a_path_may_start_at_home(database, monkeypatch):
    monkeypatch.setenv("HOME", str(database))
    monkeypatch.setenv("USERPROFILE", str(database))
    assert contents("~/*.sgf") == [MEIJIN, SMALL]


@pytest.mark.parametrize("end", ["", "/"])
def test_a_folder_at_a_url_is_read_as_on_disk(tree, url_of, end):
    url = url_of(tree)
    games = found(url + end)
    assert games == renamed(found(tree), tree, url)
    for source in {source for source, *_ in games}:
        assert found(source) == [game for game in games if game[0] == source]


def test_the_files_of_a_folder_at_a_url_share_their_charset(tmp_path, url_of):
    comments = ["黑先。请找出最好的一手。白棋不能做活。这是一个常见的死活问题。", "打劫"]
    for name, comment in zip(["a.sgf", "b.sgf"], comments, strict=True):
        (tmp_path / name).write_bytes(f"(;C[{comment}])".encode("gbk"))
    games = kifu.games(url_of(tmp_path), on_repair="ignore")
    assert [game.field("C") for game in games] == comments


@pytest.mark.parametrize("name", ["none.sgf", "*.none", "none/*.sgf", "d.zip!none.sgf"])
def test_what_is_missing_is_an_error(database, url_of, name):
    for path in [f"{database}/{name}", f"{url_of(database)}/{name}"]:
        with pytest.raises(FileNotFoundError) as raised:
            list(kifu.games(path))
        assert raised.value.filename == path


def test_chained_urls_and_fsspec_s_own_files(database, url_of):
    url = url_of(database)
    [(source, _, game)] = found(f"zip://s*.sgf::{url}/d.zip")
    assert (source, game) == (f"zip://small.sgf::{url}/d.zip", SMALL)
    assert contents(f"zip://::{url}/d.zip") == [b"(;SZ[5:3])", SMALL]
    assert contents(fsspec.open_files(f"{url}/[ab].*")) == [MEIJIN, SMALL, HANDICAP]
    with fsspec.open(f"{url}/b.sgf.gz") as file:
        assert contents(file) == [HANDICAP]


def test_only_a_url_needs_fsspec():
    program = (
        "import sys; sys.modules['fsspec'] = None\n"
        "import kifu\n"
        "print(len(list(kifu.games(b'(;)(;)'))))\n"
        "kifu.games('memory://a.sgf')"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stdout == "2\n"
    assert "fsspec extra" in ended.stderr


def as_arrow(frame):
    return pa.Table.from_pandas(frame.compute(), preserve_index=False)


@pytest.mark.usefixtures("client")
def test_workers_get_the_storage_options(tree):
    """`dir://` is nothing without them: they say which folder it is."""
    (tree / "large.sgf").write_bytes((MEIJIN + SMALL) * 200)
    options = {"storage_options": {"path": str(tree), "target_protocol": "file"}}
    fields = ["source", "game", "offset", "black"]
    frame = kifu.dask.read(["dir://*", SMALL], fields, partition_size=9000, **options)
    rows = as_arrow(frame)
    assert frame.npartitions > 9
    assert rows == pa.table(kifu.table(["dir://*", SMALL], fields, **options))
    assert rows.drop("source") == pa.table(kifu.table([tree, SMALL], fields[1:]))


@pytest.mark.usefixtures("client")
def test_other_json_in_a_folder_is_passed_over_by_workers_too(database, url_of):
    (database / "package.json").write_text('{"name": "no game"}')
    for folder in [database, url_of(database)]:
        with dask.config.set(scheduler="threads"):
            assert len(kifu.dask.read(folder, on_error="raise")) == 6
    assert len(kifu.dask.read(database, on_error="raise")) == 6
    with pytest.raises(kifu.Error):
        kifu.dask.read(database / "package.json", on_error="raise").compute()


@pytest.mark.usefixtures("client")
def test_threads_divide_one_file_at_a_url(write, url_of):
    url = url_of(write("".join(f"(;GN[{n}]C[{'x' * 999}])" for n in range(5000))).parent)
    with dask.config.set(scheduler="threads"):
        frame = kifu.dask.read(url, "game,GN", partition_size=1_200_000)
        assert frame.npartitions == 5
        assert as_arrow(frame) == pa.table(kifu.table(url, "game,GN"))


@pytest.mark.usefixtures("client")
def test_what_workers_cannot_reach_is_an_error(write):
    with write(SMALL).open("rb") as file, pytest.raises(ValueError, match="an open file"):
        kifu.dask.read(file)
    memory = fsspec.filesystem("memory")
    memory.pipe(path := f"/{os.getpid()}.sgf", SMALL)
    with pytest.raises(FileNotFoundError, match="memory:"):
        kifu.dask.read(f"memory:/{path}").compute()
    memory.rm(path)
