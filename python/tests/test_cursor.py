import random

import pytest
from sgfmill import sgf, sgf_moves

import kifu

GAME = "(;SZ[3]DD[cc];B[ba](;W[aa]C[Rash];B[ab]TR[ab]LB[bb:A]AR[aa:bb]VW[aa:cb])(;W[ba])(;W[?]))"


def test_walking():
    cursor = kifu.Cursor(kifu.Document(GAME))
    assert (cursor.move, cursor.back()) == (None, False)
    seen = []
    while cursor.next_node():
        seen.append((cursor.move, cursor.move_number, cursor.illegal, cursor.board.stones("W")))
    assert seen == [
        (("B", (0, 1)), 1, None, []),
        (("W", (0, 0)), 2, None, [(0, 0)]),
        (("B", (1, 0)), 3, None, []),
        (("W", (0, 1)), 2, "occupied", [(0, 1)]),
        (("W", None), 2, "invalid-move", []),
    ]
    assert [cursor.previous_variation() for _ in range(3)] == [True, True, False]
    assert (cursor.node["C"], cursor.depth) == ("Rash", 2)
    assert cursor.next_variation()
    assert not cursor.forward()


def test_markup():
    markup = kifu.Cursor(kifu.Document(GAME).main_line()[-1]).markup
    assert (markup.marks, markup.labels) == ({(1, 0): "triangle"}, {(1, 1): "A"})
    assert (markup.arrows, markup.lines, markup.territory) == ([((0, 0), (1, 1))], [], {})
    assert (markup.dimmed, markup.hidden) == ([(2, 2)], [(2, 0), (2, 1), (2, 2)])


def test_playing_changes_the_document_and_the_board_is_a_copy():
    document = kifu.Document("(;SZ[3];B[ba];W[aa])")
    cursor = kifu.Cursor(document)
    cursor.board.play("B", "ba")
    assert [cursor.play(*move) for move in [("B", "ba"), ("W", "A3")]] == [[], []]
    with pytest.raises(kifu.IllegalMoveError) as raised:
        cursor.play("B", "aa")
    assert raised.value.code == "occupied"
    assert cursor.play("B", (1, 0)) == [(0, 0)]
    assert bytes(document) == b"(;SZ[3];B[ba];W[aa];B[ab])"


def test_what_has_no_cursor():
    with pytest.raises(TypeError, match="not Node"):
        kifu.Cursor(kifu.parse("(;)"))
    with pytest.raises(kifu.ReplayError, match="other than Go"):
        kifu.Cursor(kifu.Document("(;GM[2])"))
    document = kifu.Document("(;B[aa])")
    cursor = kifu.Cursor(document)
    with pytest.raises(kifu.EditError):
        cursor.go_to(document.copy().root)
    document.root["SZ"] = "99"
    for _ in range(2):
        with pytest.raises(kifu.ReplayError, match="SZ"):
            cursor.forward()
    document.root["SZ"] = "2"
    assert str(cursor.board) == "X.\n.."


def test_cursors_follow_any_edits():
    rng, document = random.Random(1), kifu.Document("(;SZ[3])")
    busy, idle = kifu.Cursor(document), kifu.Cursor(document)
    for turn in range(1500):
        node, other = rng.choices(document.walk(), k=2)
        point = rng.choice("abc") + rng.choice("abc")
        try:
            match rng.randrange(12):
                case 0:
                    node.remove()
                case 1:
                    node.move_to(other)
                case 2 | 3:
                    node[rng.choice(["AB", "AE", "W", "DD"])] = point
                case 4:
                    busy.go_to(node)
                case _:
                    busy.play(busy.board.turn, point)
        except (kifu.EditError, kifu.IllegalMoveError):
            pass
        for cursor in [busy, idle] if turn % 150 == 0 else [busy]:
            new = kifu.Cursor(cursor.node)
            assert (new.board, new.move, new.depth) == (cursor.board, cursor.move, cursor.depth)
            assert new.markup.dimmed == cursor.markup.dimmed
        if turn % 150 == 0:
            idle.go_to(busy.node)


def test_a_long_game_is_annotated_in_linear_time():
    cursor = kifu.Cursor(kifu.Document("(;SZ[2]" + ";B[aa];AE[aa]" * 25_000 + ")"))
    while cursor.forward():
        cursor.node["C"] = str(cursor.board.area_score())
    assert [node["C"] for node in cursor.document.main_line()[-2:]] == ["4", "0"]


def test_sgfmills_moves_module():
    text = b"(;SZ[5]AB[aa:ab]AW[ee];W[cc];B[])"
    setup, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(text))
    cursor = kifu.Cursor(kifu.Document(text).game())
    board, ours = cursor.board, []
    while cursor.forward():
        ours.append(cursor.move)
    assert {(board[p].lower(), (4 - p[0], p[1])) for p in board.stones()} == set(
        setup.list_occupied_points()
    )
    assert [(color.lower(), p and (4 - p[0], p[1])) for color, p in ours] == moves

    document = kifu.Document("(;SZ[5];W[cc])")
    document.root["AB"] = board.values(board.stones("B"))
    document.root["PL"] = kifu.Cursor(document).board.turn
    assert bytes(document) == b"(;SZ[5]AB[aa:ab]PL[W];W[cc])"
