import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import P1_WINS
from tests.visitor import record
from webapp.games.gozigen.rules import CELLS, LINES, Move, Piece, Position, apply_move, legal_moves
from webapp.games.records import final_state
from webapp.games.refusals import Illegal
from webapp.games.registry import GAMES


def end(line):
    return final_state(json.dumps(record("gozigen", {}, *line.split())), GAMES)


def count_games(position, plies):
    if position.winner is not None:
        return 0
    moves = list(legal_moves(position))
    return len(moves) if plies == 1 else sum(count_games(apply_move(position, move), plies - 1) for move in moves)


def test_move_tree_counts():
    assert [count_games(Position(), plies) for plies in (1, 2, 3, 4)] == [27, 675, 20_313, 572_472]


@pytest.mark.parametrize("line", LINES)
def test_each_line_wins(line):
    a, b = [cell for cell in CELLS if cell not in line][:2]
    assert end(f"S{line[0]} S{a} M{line[1]} S{b} L{line[2]}")["winner"] == "P1"


def test_a_piece_covers_a_smaller_one_of_either_owner():
    stack = end("S4 M4 S0 L4")["board"][1][1]
    assert [piece["id"] for piece in stack] == ["p1-small-1", "p2-medium-1", "p2-large-1"]
    assert stack[0] == {"id": "p1-small-1", "owner": "P1", "size": "small", "location": {"row": 1, "col": 1}}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("M4 M4", "only cover a smaller"),
        ("L4 S4", "only cover a smaller"),
        ("L0 S3 L1 S4 L8", "no piece of that size"),
        ("L0 0-1", "not yours"),
        ("3-4", "no piece on that cell"),
        ("L0 S1 0-0", "different cell"),
        ("S0 L0 0-1", "not yours"),
        ("L9", "not a move"),
        (" ".join(P1_WINS) + " L8", "over"),
    ],
)
def test_an_illegal_move_says_why(line, reason):
    with pytest.raises(Illegal, match=reason):
        end(line)


@pytest.mark.parametrize(
    ("last", "winner"), [("0-3", "P2"), ("0-1", None), ("0-8", "P2")], ids=["uncovers", "breaks it", "both lines"]
)
def test_lines_are_judged_once_the_move_is_complete(last, winner):
    assert end(f"S6 S0 L0 S1 S7 M2 {last}")["winner"] == winner


def test_the_third_repetition_is_a_draw():
    round_trip = " 0-1 8-7 1-0 7-8"
    assert end("L0 L8" + round_trip + round_trip[:-4])["winner"] is None
    assert end("L0 L8" + round_trip * 2)["winner"] == "draw"


@given(st.randoms(use_true_random=True))
def test_invariants_of_random_play(rng):
    position = Position()
    for _ in range(30):
        moves = list(legal_moves(position))
        for move in {Move(source, target) for source in (*"SML", *CELLS) for target in CELLS} - set(moves):
            with pytest.raises(Illegal):
                apply_move(position, move)
        before, position = position, apply_move(position, rng.choice(moves))
        placed = Counter(piece for stack in position.stacks for piece in stack)
        for piece in (Piece(owner, size) for owner in (0, 1) for size in (0, 1, 2)):
            assert 0 <= position.in_reserve(piece) == 2 - placed[piece]
        assert all([size for _, size in stack] == sorted({size for _, size in stack}) for stack in position.stacks)
        assert position.mover != before.mover
        if position.winner is not None:
            break
