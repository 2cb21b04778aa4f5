"""`kifu.load`, and searches of loaded games."""

import pickle
import signal
from pathlib import Path

import pytest

import kifu

EXAMPLES = Path(__file__).parents[2] / "examples" / "games.sgf"
STAR = "+-----\n|.....\n|.....\n|.....\n|...X.\n|.....\n"


@pytest.fixture(scope="module")
def games():
    return kifu.load(EXAMPLES)


@pytest.mark.parametrize("pattern", [STAR, "XO\nOX", "---\n...\n.X.\n"])
@pytest.mark.parametrize(
    "options",
    [{}, {"winner": "B"}, {"limit": 1}, {"no_swap": True}, {"moves": (100, None)}, {"jobs": 1}],
)
def test_a_search_gives_what_that_of_the_files_does(games, pattern, options):
    assert games.search(pattern, **options) == kifu.search(EXAMPLES, pattern, **options)


def test_moves_played_stand_for_a_pattern(games):
    found = games.search(moves_played="Q16")
    assert found.games > 0
    assert found == kifu.search(EXAMPLES, moves_played="Q16")


def test_loaded_games_are_a_sequence(games):
    read = list(kifu.games(EXAMPLES))
    assert [(game.source, game.game, game) for game in games] == [
        (game.source, game.game, game) for game in read
    ]
    assert (games[-1], games[:2]) == (read[-1], read[:2])
    with pytest.raises(IndexError, match="are loaded"):
        games[len(read)]
    assert games.memory > EXAMPLES.stat().st_size


def test_loading_takes_a_selection_and_reports_damage(tmp_path):
    (tmp_path / "a.sgf").write_text("(;DT[1949];B[pd])(;DT[1990];B[pd])(;DT[2000];B[pd]")
    repairs = []
    games = kifu.load(tmp_path, since=1950, on_repair=repairs.append)
    assert [game.game for game in games] == [2, 3]
    assert [repair.code for repair in repairs] == ["unclosed-game"]


def test_past_the_limit_on_memory_a_selection_is_suggested(games):
    assert len(kifu.load(EXAMPLES, max_memory=games.memory)) == len(games)
    with pytest.raises(MemoryError, match=r"games\.sgf: .*select fewer.*max_memory"):
        kifu.load(EXAMPLES, max_memory=games.memory - 1)


def test_professionals_written_as_amateurs_are_pointed_out(tmp_path):
    (tmp_path / "a.sgf").write_text("(;BR[9d]WR[9d];B[pd])")
    with pytest.warns(kifu.LeftOutWarning):
        assert kifu.load(tmp_path).search(STAR, rank="1p..").searched == 0


def test_wrong_arguments_are_named(games):
    with pytest.raises(TypeError, match="give a pattern"):
        games.search()
    with pytest.raises(TypeError, match=r"charset: .* give it to load"):
        games.search(STAR, charset="gbk")
    with pytest.raises(TypeError, match="did you mean 'winner'"):
        games.search(STAR, winer="B")
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(games)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer")
def test_a_signal_cancels_a_search(tmp_path):
    (tmp_path / "a.sgf").write_bytes(EXAMPLES.read_bytes() * 500)
    games, ended = kifu.load(tmp_path), []
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        with pytest.raises(KeyboardInterrupt):
            ended.append(games.search("?????\n" * 2 + "??.??\n" + "?????\n" * 2))
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert not ended
