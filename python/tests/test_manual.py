"""Runs the examples of docs/python.md."""

import doctest
import re
import shutil
import tarfile
from pathlib import Path

import numpy as np

import kifu

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def blocks(language, page=MANUAL):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_programs(database, monkeypatch):
    monkeypatch.chdir(database.parent)
    with tarfile.open("games.tar.gz", "w:gz") as tar:
        tar.add(database / "c.tar.xz", "c.tar.xz")
    shutil.copytree(database, "archives")

    names = {}
    for block in blocks("python"):
        exec(block, names)

    assert names["game"].black == "Go Seigen"
    assert list(names["games"].columns) == ["black", "winner", "moves"]


def test_training(database, monkeypatch):
    monkeypatch.chdir(database.parent)
    with tarfile.open("games.tar.gz", "w:gz") as tar:
        tar.add(database / "c.tar.xz", "c.tar.xz")

    names = {}
    for block in blocks("python", MANUAL.with_name("training.md")):
        exec(block, names)

    assert [len(batch["move"]) for batch in [*names["testing"], *names["training"]]] == [4]
    assert sorted(names["batch"]["outcome"]) == [-1, -1, 1, 1]
    assert names["planes"].shape == (4, 9, 19, 19)
    assert np.isnan(names["seconds_left"]).tolist() == [True] * 4


def test_session():
    session = "\n".join(blocks("pycon"))
    test = doctest.DocTestParser().get_doctest(session, {"kifu": kifu}, "trees", None, None)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 7)
