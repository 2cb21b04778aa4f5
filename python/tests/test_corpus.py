"""Compares the package with `kifu list` on real games.

KIFU_CORPUS names a file, folder or archive, and KIFU the command if it is not on the PATH.
"""

import os
import pickle
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import kifu
import kifu.dask

CORPUS = os.environ.get("KIFU_CORPUS")
QUIET = {"on_error": "ignore", "on_repair": "ignore"}

pytestmark = pytest.mark.skipif(not CORPUS, reason="KIFU_CORPUS is not set")


@pytest.fixture(scope="module")
def listed(fields, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "list.parquet"
    names = ",".join([*fields, "KM", "PC"])
    command = [os.environ.get("KIFU", "kifu"), "list", CORPUS, "--fields", names, "-o", path]
    # Status 1 means that some games were unreadable, which the package must agree with.
    assert subprocess.run(command).returncode in (0, 1)
    rows = pq.read_table(path)
    assert len(rows) > 0
    return rows


def test_table(listed):
    assert pa.table(kifu.table(CORPUS, listed.column_names, **QUIET)) == listed


@pytest.mark.usefixtures("client")
def test_dask(listed):
    rows = kifu.dask.read(CORPUS, listed.column_names, **QUIET).compute()
    assert pa.Table.from_pandas(rows, preserve_index=False) == listed


def test_games_and_their_pickles(listed):
    for game, row in zip(kifu.games(CORPUS, **QUIET), listed.to_pylist(), strict=True):
        for each in (game, pickle.loads(pickle.dumps(game))):
            assert {name: each.field(name) for name in row} == row
