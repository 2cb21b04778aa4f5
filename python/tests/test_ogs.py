"""The JSON of OGS is read wherever SGF is."""

import gzip
import json
import uuid

import fsspec
import pytest

import kifu
import kifu.dask


def record(black):
    players = {"black": {"username": black}}
    moves = [[2, 2, 1500], [6, 6, 250]]
    return json.dumps({"game_id": 1, "width": 9, "height": 9, "players": players, "moves": moves})


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.json").write_text(record("Ann"))
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(f"{record('Bo')}\n{record('Cy')}".encode()))
    (tmp_path / "package.json").write_text('{"name": "other"}')
    return tmp_path


@pytest.mark.filterwarnings("error")
def test_other_json_is_passed_over_on_disk_at_a_url_and_on_dask(folder):
    url = f"memory://{uuid.uuid4()}"
    for file in folder.iterdir():
        fsspec.filesystem("memory").pipe(f"{url}/{file.name}", file.read_bytes())
    for place in [folder, url]:
        assert [game.black for game in kifu.games(place)] == ["Ann", "Bo", "Cy"]
        frame = kifu.dask.read(place, fields=["black"]).compute(scheduler="sync")
        assert list(frame["black"]) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("dedupe", [None, "exact"])
def test_a_large_dump_is_divided_with_the_same_rows_and_errors(tmp_path, dedupe):
    pieces = [
        "".join(record(f"{{{number}") + "\n" for number in range(60)),
        record("cut")[:-9] + "\n",
        record("Ann") + "\r\n\njunk\n  " + record("x" * 9000) + record("Bo") + "\n",
        json.dumps([json.loads(record("Cy"))] * 30, indent=2) + "\n",
    ]
    path, url = tmp_path / "a.jsonl", f"memory://{uuid.uuid4()}/a.jsonl"
    path.write_bytes(("\ufeff" + "".join(pieces) * 3).encode())
    fsspec.filesystem("memory").pipe(url, path.read_bytes())
    fields = ["game", "offset", "black", "moves"]
    for place, jobs in [(path, 1), (path, 2), (url, 1)]:
        whole, divided = [], []
        rows = kifu.table(place, fields, dedupe=dedupe, on_error=whole.append).to_pandas()
        frame = kifu.dask.read(
            place,
            fields,
            partition_size=5000,
            jobs=jobs,
            dedupe=dedupe,
            on_error=lambda error, divided=divided: divided.append(str(error)),
        )
        assert frame.npartitions > 8
        assert frame.compute(scheduler="sync").to_dict("list") == rows.to_dict("list")
        assert len(whole) == 6
        assert sorted(divided) == sorted(map(str, whole))


def test_a_dump_that_must_be_read_from_its_start_is_not_divided(tmp_path):
    records = [record(str(number**9)) for number in range(2000)]
    (tmp_path / "a.json").write_text("[" + ",".join(records) + "]")
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress("\n".join(records).encode()))
    for path in tmp_path.iterdir():
        frame = kifu.dask.read(path, partition_size=5000)
        assert (frame.npartitions, len(frame)) == (1, 2000)


def test_a_bad_line_costs_only_its_game():
    dump, errors = f"{record('Ann')}\n{record('Bo')[:-9]}\n{record('Cy')}".encode(), []
    games = kifu.games(dump, on_error=errors.append)
    assert [(game.game, game.black) for game in games] == [(1, "Ann"), (3, "Cy")]
    assert [(error.line, error.code) for error in errors] == [(2, "damaged-record")]
