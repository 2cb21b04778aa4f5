"""`Document.load` and `Document.save`, which must never harm a file."""

import gzip
import os
import pickle
import sys

import pytest

import kifu

QUIET = {"on_repair": "ignore"}
NGF = "Game\n19\nWhite 3D\nBlack 2D\nwww\n0\n0\n6\n20200102 [12:00]\n5\nWhite wins by resign!\n0\n"


def loaded(path):
    return kifu.Document.load(path, **QUIET)


def scanned(path):
    return next(kifu.games(path, **QUIET)).edit()


def again(thing):
    return pickle.loads(pickle.dumps(thing))


WAYS = [
    loaded,
    scanned,
    lambda path: again(loaded(path)).copy(),
    lambda path: again(next(kifu.games(path, **QUIET))).edit(),
]


def assert_refused(doc, path, cause):
    before = path.read_bytes()
    with pytest.raises(kifu.EditError, match=cause) as raised:
        doc.save(path)
    assert (raised.value.code, path.read_bytes()) == ("not-replaced", before)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_only_what_changed_is_written_each_time(write, codec):
    text = "\ufeff( ;PB [王]\r\n;B[pd])\r\n"
    path = write(text.encode(codec))
    doc = kifu.Document.load(str(path))
    for name in ["Ann", "김"]:
        doc.root["PB"] = name
        doc.save(path)
        assert path.read_bytes() == text.replace("王", name).encode(codec)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("read", WAYS)
@pytest.mark.parametrize(
    "sgf", [b"(;PB[x];B[pd]\n", b"(;PB[x]C[Jos\xe9])", "(;PB[x]C[王])".encode("utf-16")]
)
def test_a_game_may_replace_its_own_file(write, read, sgf):
    path = write(sgf)
    doc = read(path)
    doc.root["PB"] = "Ann"
    doc.save(path)
    assert loaded(path) == doc
    assert b"CA" not in path.read_bytes()


@pytest.mark.parametrize("read", WAYS)
def test_skipped_text_is_not_written_over(write, read):
    path = write("(;B[pd] a good move ;W[dp])")
    doc = read(path)
    doc.save(other := path.with_name("other.sgf"))
    assert loaded(other) == doc
    assert_refused(doc, path, "the text at 1:9 would be dropped")


def test_text_around_the_game_is_kept_or_not_written_over(write):
    path = write(sgf := "From: Ann\n(;B[pd])\nBye")
    assert_refused(scanned(path), path, "would be dropped")
    loaded(path).save(path)
    assert path.read_text() == sgf


@pytest.mark.parametrize("read", WAYS)
def test_a_file_that_has_changed_is_not_written_over(write, read):
    path = write("(;B[pd])")
    doc, times = read(path), path.stat()
    write("(;B[dd])")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert_refused(doc, path, "has changed")


@pytest.mark.skipif(sys.platform != "linux", reason="uses links, and a name that is not UTF-8")
def test_a_collection_is_not_written_over_under_any_name(write, monkeypatch, tmp_path):
    path = write("(;B[pd])(;B[pd])")
    with pytest.raises(kifu.SgfError, match=r"1:9: game 2: .*game\.edit\(\).*extra-game"):
        loaded(path)
    monkeypatch.chdir(tmp_path)
    doc = scanned(path.name)
    monkeypatch.chdir("..")
    (link := tmp_path / "link").symlink_to(path)
    for name in [path, link]:
        assert_refused(doc, name, "other games")
    odd = path.rename(tmp_path / os.fsdecode(b"\xcd\xf5.sgf"))
    for each in [doc, scanned(odd), scanned(tmp_path)]:
        assert_refused(each, odd, "other games")
    odd.write_text("(;B[pd])\n")
    loaded(odd).save(odd)
    assert odd.read_text() == "(;B[pd])\n"


def test_a_tree_that_recovery_cuts_is_saved_only_whole(write):
    path = write(sgf := "(;PB[a]PW[b];B[aa](;PB[c]PW[d];W[bb])(;W[cc]))")
    repairs = []
    first, *_ = kifu.games(path, on_repair=repairs.append)
    assert {repair.code for repair in repairs} == {"unclosed-game", "doubtful-cut"}
    assert_refused(first.edit(), path, "other games")
    with pytest.raises(kifu.FixError, match="doubtful-cut"):
        kifu.fix(path)
    with pytest.raises(kifu.SgfError, match="strict=True"):
        loaded(path)
    kifu.Document.load(path, strict=True).save(path)
    assert path.read_text() == sgf


def test_what_is_not_plain_sgf(database):
    doc = loaded(path := database / "b.sgf.gz")
    doc.root["PB"] = "Di"
    doc.save(path)
    doc.save(path)
    assert gzip.decompress(path.read_bytes()) == bytes(doc)

    doc = loaded(member := database / "d.zip!small.sgf")
    with pytest.raises(kifu.EditError, match="in an archive"):
        doc.save(member)
    assert_refused(doc, database / "d.zip", "write to another file")

    (record := database / "a.ngf").write_text(NGF)
    assert_refused(loaded(record), record, "not SGF")


def test_half_a_character_of_utf16_is_not_written_over(write):
    path = write("\ufeff(;C[\ud800])".encode("utf-16-le", errors="surrogatepass"))
    assert_refused(loaded(path), path, "UTF-16")


def test_files_that_cannot_be_read_or_written(damaged, write):
    for path, error in [
        (damaged / "none.sgf", FileNotFoundError),
        (damaged, IsADirectoryError),
        (damaged / "b.sgf.gz", kifu.SourceError),
        (damaged / "c.sgf", kifu.SgfError),
        (write(""), kifu.SgfError),
    ]:
        with pytest.raises(error):
            loaded(path)
    with pytest.raises(kifu.SgfError, match="unclosed-game"):
        kifu.Document.load(write("(;B[pd]"), strict=True)
    with pytest.warns(kifu.RepairWarning, match="games.sgf:1:8"):
        kifu.Document.load(write("(;B[pd]"))
    with pytest.raises(FileNotFoundError, match=r"a\.sgf"):
        kifu.Document().save(damaged / "none" / "a.sgf")
    with pytest.raises(IsADirectoryError):
        kifu.Document().save(damaged)
