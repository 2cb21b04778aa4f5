"""What a selection does that Python words or reports in its own way."""

import pytest

import kifu


def test_a_name_can_be_asked_for_whole(write):
    path = write("(;PB[Dom])(;PB[Bovdom])")
    assert [game.game for game in kifu.games(path, player="dom")] == [1, 2]
    assert [game.game for game in kifu.games(path, player="dom", whole_name=True)] == [1]
    with pytest.raises(ValueError, match="give player too"):
        kifu.games(path, whole_name=True)


def test_professionals_who_may_be_written_in_dan_are_told_of_once(write):
    path = write("(;BR[9d]WR[8d])" * 3 + "(;BR[9p]WR[8p])")
    with pytest.warns(kifu.LeftOutWarning, match="rank='1d..'") as warnings:
        assert [game.game for game in kifu.games(path, rank="1p..")] == [4]
    assert len(warnings) == 1


def test_a_table_tells_of_them_too(write):
    with pytest.warns(kifu.LeftOutWarning, match="rank='1d..'"):
        assert kifu.table(write("(;BR[9d]WR[8d])"), rank="1p..").to_pandas().empty
