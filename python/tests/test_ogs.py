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


def test_a_bad_line_costs_only_its_game():
    dump, errors = f"{record('Ann')}\n{record('Bo')[:-9]}\n{record('Cy')}".encode(), []
    games = kifu.games(dump, on_error=errors.append)
    assert [(game.game, game.black) for game in games] == [(1, "Ann"), (3, "Cy")]
    assert [(error.line, error.code) for error in errors] == [(2, "damaged-record")]
