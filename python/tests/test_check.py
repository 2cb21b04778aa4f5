"""`kifu.check` and `kifu.fix`."""

import dataclasses
import io
import json
import pickle

import pytest

import kifu

UPLOAD = "(;FF[4]SZ[9]KM[6,5];B[ee]\n;W[ee]"


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


class Trickle(io.RawIOBase):
    """Gives a few bytes at a time, without end."""

    given = 0

    def read(self, size):
        self.given += min(size, 3)
        return b"(;)"[:size]


def test_repairs_and_findings_are_of_one_type():
    found = kifu.check(UPLOAD)
    assert [(it.line, it.column, it.severity, it.code, it.move) for it in found] == [
        (1, 15, "error", "invalid-value", None),
        (2, 3, "error", "occupied", 2),
        (2, 7, "error", "unclosed-game", None),
    ]
    assert str(found[1]) == "2:3: error: move 2, White E5, is on a stone [occupied]"
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(json.dumps(dataclasses.asdict(found[1])))["offset"] == 28
    assert kifu.check("(;FF[4];B[pd])") == []


def test_every_form_of_input(write):
    data, path = UPLOAD.encode(), write(UPLOAD)
    forms = [data, bytearray(data), memoryview(data), io.BytesIO(data), io.StringIO(UPLOAD), path]
    for form in [*forms, UPLOAD.encode("utf-16")]:
        assert codes(kifu.check(form)) == codes(kifu.check(UPLOAD))
    assert str(kifu.check(path)[0]).startswith(f"{path}:1:15: error: ")


def test_a_str_is_never_a_path(write):
    [found] = kifu.check(str(write("(;B[pd])")))
    assert (found.code, "pathlib.Path" in found.message) == ("not-sgf", True)


@pytest.mark.parametrize("junk", [b"", b"\0\xff" * 9, "\ud800", "<html>", b"\x1f\x8b\x08"])
def test_what_is_no_game_is_a_diagnostic_and_cannot_be_mended(junk):
    assert kifu.check(junk)
    with pytest.raises(kifu.FixError):
        kifu.fix(junk, lossy=True)


def test_limits():
    endless = Trickle()
    [found] = kifu.check(endless, max_bytes=100)
    assert (found.code, found.line, endless.given) == ("input-too-large", None, 101)
    assert str(found).startswith("error: the input may have 100 bytes")
    assert codes(kifu.check("(;C[éé])", max_bytes=8)) == ["input-too-large"]
    assert codes(kifu.check("(;)(;)", max_games=1)) == ["too-many-games"]
    assert codes(kifu.check(UPLOAD, max_diagnostics=1)) == ["invalid-value", "too-many-diagnostics"]
    with pytest.raises(kifu.FixError, match="too-many-games"):
        kifu.fix("(;)(;)", max_games=1, lossy=True)


def test_strict_charset_and_rules():
    assert codes(kifu.check(UPLOAD, strict=True)) == ["unclosed-game"]
    assert "И".encode() in bytes(kifu.fix(b"(;C[\xc8])", charset="windows-1251"))
    suicide = "(;FF[4]SZ[3]AB[ba][bb][ac]AW[aa];W[ab])"
    assert (codes(kifu.check(suicide)), kifu.check(suicide, rules="Ing")) == (["suicide"], [])


def test_fix_gives_the_bytes_the_faults_and_the_changes():
    fixed = kifu.fix(UPLOAD)
    assert kifu.parse(bytes(fixed))["KM"] == "6.5"
    assert (fixed.diagnostics, codes(fixed.changes)) == (kifu.check(UPLOAD), ["invalid-value"])
    assert codes(kifu.check(fixed.bytes)) == ["occupied"]


@pytest.mark.parametrize(
    ("sgf", "code"),
    [(b"(;B[pd] a good move)", "unexpected-text"), (b"(;PB[Jos\xe9])", "guessed-charset")],
)
def test_fix_loses_nothing_unless_it_may(sgf, code):
    with pytest.raises(kifu.FixError, match="lossy=True") as raised:
        kifu.fix(sgf)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.line, error.diagnostics) == (code, 1, kifu.check(sgf))
    assert any(it.is_lossy for it in kifu.fix(sgf, lossy=True).diagnostics)
