import gzip
import random
from pathlib import Path

import pytest

import kifu

CLUB = b"\xef\xbb\xbfFrom: Ann\r\n(;GN [a])\r\n(;GN[b]C[x [1k]: hi])\r\n(;GN[c])\r\nBye"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club.sgf").write_bytes(CLUB)
    return tmp_path / "club.sgf"


def named(name):
    return kifu.Document(f"(;GN[{name}])")


def test_only_what_changed_is_saved_anew(path):
    games = kifu.Collection.load(path, on_repair="ignore")
    assert bytes(games) == CLUB
    first = games[0]
    games.append(named("d"))
    del games[2]
    games.save(path)
    first.root["GN"] = "z"
    assert games[1].root["C"] == "x [1k]: hi"
    games.save(path)
    assert path.read_bytes() == CLUB.replace(b"[c]", b"[d]").replace(b"[a]", b"[z]")


def test_a_game_is_loaded_when_it_is_asked_for(path):
    repairs = []
    games = kifu.Collection.load(path, on_repair=repairs.append)
    assert (len(games), games.game(-2).moves, repairs) == (3, 0, [])
    assert games[1] is games[-2]
    assert [(repair.code, repair.line) for repair in repairs] == [("unescaped-bracket", 3)]


def test_reordered_games_keep_their_bytes(path):
    games = kifu.Collection.load(path, on_repair="ignore")
    games.sort(key=lambda game: game.root["GN"], reverse=True)
    lines = CLUB.split(b"\r\n")
    assert bytes(games).split(b"\r\n") == [lines[0], *lines[3:0:-1], lines[4]]
    games.reverse()
    games.insert(1, games.pop(1))
    assert bytes(games) == CLUB


def test_it_changes_as_a_list_does(tmp_path):
    chance, path = random.Random(1), tmp_path / "a.sgf.gz"
    for _ in range(100):
        names = list("abcde")
        path.write_bytes(gzip.compress("".join(f"(;GN[{it}])\n" for it in names).encode()))
        games = kifu.Collection.load(path)
        for new in ("", "x", "yz"):
            start, stop = chance.randint(-6, 6), chance.randint(-6, 6)
            names[start:stop], games[start:stop] = new, map(named, new)
            names.insert(start, "i")
            games.insert(start, named("i"))
        del names[stop::-2], games[stop::-2]
        games.save(path)
        assert gzip.decompress(path.read_bytes()).decode().split() == [
            f"(;GN[{it}])" for it in names
        ]


def test_no_file_is_harmed(path):
    games = kifu.Collection.load(path, on_repair="ignore")
    with pytest.raises(kifu.EditError, match="other games"):
        games[0].save(path)
    path.write_bytes(b"(;GM[1];B[aa](;GM[1];W[bb]))")
    with pytest.raises(kifu.EditError, match="changed since") as caught:
        games.save(path)
    assert caught.value.code == "not-replaced"

    repairs = []
    list(kifu.games(path, on_repair=repairs.append))
    games = kifu.Collection.load(path)
    games.clear()
    with pytest.raises(kifu.EditError, match="strict reading") as caught:
        games.save(path)
    assert "doubtful-cut" in [repair.code for repair in repairs]
    assert "--" not in str(caught.value).split(": ")[-1] + "".join(it.message for it in repairs)
    assert path.read_bytes() == b"(;GM[1];B[aa](;GM[1];W[bb]))"


def test_wrong_arguments(path):
    games = kifu.Collection([named("a")])
    assert bytes(games) == b"(;GN[a])\n"
    with pytest.raises(IndexError, match="index 1"):
        games[1]
    with pytest.raises(TypeError, match=r"edit\(\)"):
        games.append(games.game(0))
    with pytest.raises(TypeError, match=r"Collection\.load"):
        kifu.Collection(path)
    with pytest.raises(kifu.SgfError):
        kifu.Collection.load(path, strict=True)


def test_a_document_is_fixed_where_it_stands():
    game = kifu.Document("(;FF[4] SZ[3x3]\n;B[aa] )")
    cursor = kifu.Cursor(game)
    assert [change.code for change in game.fix()] == ["invalid-value"]
    assert bytes(game) == b"(;FF[4] SZ[3]\n;B[aa] )"
    assert cursor.forward()


def test_names(path):
    moves = ";B[pd];W[dp]" * 10
    path.write_text("".join(f"(;PB[{name}]{moves})" for name in ("Yi", "Lee", "Lee")))
    assert [row[:3] for row in kifu.names(path)] == [("Lee", "Lee", 2), ("Yi", "Lee", 1)]


def test_bytes_and_open_files(path):
    assert bytes(kifu.Collection.load(CLUB)) == CLUB
    with path.open("rb") as file:
        games = kifu.Collection.load(file)
    path.write_bytes(b"(;)")
    with pytest.raises(kifu.EditError, match="changed since"):
        games.save(path)


def test_the_manual(path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "editing.md").read_text(encoding="utf-8")
    monkeypatch.chdir(path.parent)
    path.write_text("Club\n(;DT[2003])\n(;DT[2002])\n(;DT[2001])\n")
    Path("new.sgf").write_text("(;DT[2002-05])")
    exec(page.split("## Collections")[1].split("```python")[1].split("```")[0], {"kifu": kifu})
    assert path.read_text() == "Club\n(;DT[2001])\n(;DT[2002-05])\n(;DT[2003]PB[Ann])\n"
