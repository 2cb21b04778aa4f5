"""A small database of every kind of source, and ways to write more."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import kifu

MEIJIN = (
    "(;GM[1]SZ[19]PB[Go Seigen]BR[5d]PW[本因坊秀哉]WR[9p]EV[Meijin]RU[Japanese]"
    "DT[1933-10-16]KM[0]RE[W+2];B[qc];W[cd];B[dq](;W[pq])(;W[jj]))"
).encode()
SMALL = b"(;SZ[9]PB[Ann]BR[3k]PW[Bo]WR[2k]DT[2015-06-30]KM[6.5]RE[B+Resign];B[ee];W[];B[cc])"
HANDICAP = b"(;SZ[13]PB[Cy]PW[Ann]DT[2020]HA[2]AB[dj][jd];W[jj];B[jj])"


@pytest.fixture
def database(tmp_path: Path) -> Path:
    """Six games: two in a file, one compressed, one in a tar and two in a zip."""
    folder = tmp_path / "database"
    folder.mkdir()
    (folder / "a.sgf").write_bytes(MEIJIN + b"\n" + SMALL)
    (folder / "b.sgf.gz").write_bytes(gzip.compress(HANDICAP))
    with tarfile.open(folder / "c.tar.xz", "w:xz") as tar:
        member = tarfile.TarInfo("old/meijin.sgf")
        member.size = len(MEIJIN)
        tar.addfile(member, io.BytesIO(MEIJIN))
    with zipfile.ZipFile(folder / "d.zip", "w") as archive:
        archive.writestr("small.sgf", SMALL)
        archive.writestr("readme.txt", "not a game")
        archive.writestr("bare.sgf", "(;SZ[5:3])")
    return folder


@pytest.fixture
def damaged(tmp_path: Path) -> Path:
    """Two games, around a broken archive and a file that is not SGF."""
    folder = tmp_path / "damaged"
    folder.mkdir()
    (folder / "a.sgf").write_bytes(MEIJIN)
    (folder / "b.sgf.gz").write_bytes(gzip.compress(MEIJIN)[:20])
    (folder / "c.sgf").write_text("<html>Not found</html>")
    (folder / "d.sgf").write_bytes(SMALL)
    return folder


@pytest.fixture
def write(tmp_path: Path) -> Callable[[str | bytes], Path]:
    def write(sgf: str | bytes) -> Path:
        path = tmp_path / "games.sgf"
        path.write_bytes(sgf.encode() if isinstance(sgf, str) else sgf)
        return path

    return write


@pytest.fixture
def read(write: Callable[[str | bytes], Path]) -> Callable[[str | bytes], kifu.Game]:
    def read(sgf: str | bytes) -> kifu.Game:
        [game] = kifu.games(write(sgf), on_repair="ignore")
        return game

    return read


@pytest.fixture(scope="session")
def fields() -> list[str]:
    """Every named field: those are the attributes that the library adds as properties."""
    return [name for name, value in vars(kifu.Game).items() if isinstance(value, property)]


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    """Two worker processes on loopback."""
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        # The scheduler serves its metrics even with no dashboard, by default on a fixed port.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        yield client
