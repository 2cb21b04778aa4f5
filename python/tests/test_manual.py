"""Runs the examples of docs/python.md."""

import doctest
import re
import shutil
import tarfile
from pathlib import Path

import numpy as np

import kifu

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def test_programs(database, monkeypatch):
    monkeypatch.chdir(database.parent)
    with tarfile.open("games.tar.gz", "w:gz") as tar:
        tar.add(database / "a.sgf", "a.sgf")
    shutil.copytree(database, "archives")

    names = {}
    for block in blocks("python"):
        exec(block, names)

    with np.load("train.npz") as arrays:
        assert arrays["targets"].tolist() == [2 * 19 + 16, 3 * 19 + 2, 16 * 19 + 3, 16 * 19 + 15]
        assert arrays["outcomes"].tolist() == [-1, 1, -1, 1]
        assert arrays["positions"][:, 2, 16].tolist() == [0, -1, 1, -1]


def test_session():
    [session] = blocks("pycon")
    test = doctest.DocTestParser().get_doctest(session, {"kifu": kifu}, "trees", None, None)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 4)
