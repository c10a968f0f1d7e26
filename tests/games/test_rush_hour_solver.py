from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import EASY, level
from webapp.games.refusals import Refusal
from webapp.games.rush_hour import coach, editor, library
from webapp.games.rush_hour.rules import apply_move, is_cleared, legal_moves, new_game, parse_move
from webapp.games.rush_hour.solver import LimitReached, moves_along, solve, solve_all, solve_large

STUCK = "......" + "......" + "XX.BB." + "." * 18


def shortest_by_the_rules(board):
    """A search that shares no code with the solver."""
    layer, seen, depth = [new_game(board)], {board.position}, 0
    while layer and not any(map(is_cleared, layer)):
        states = {(s := apply_move(state, move)).position: s for state in layer for move in legal_moves(state)}
        layer = [state for position, state in states.items() if position not in seen]
        seen |= set(states)
        depth += 1
    return depth if layer else None


def replayed(board, route):
    state = new_game(board)
    for move in moves_along(board, route):
        state = apply_move(state, parse_move(state, move))
    return state.move_count if state.is_cleared else "not cleared"


@given(
    st.randoms(use_true_random=True),
    st.sampled_from([4, 5]),
    st.sampled_from(["right", "left", "top", "bottom"]),
    st.booleans(),
)
def test_both_searches_agree_with_the_rules(rng, size, exit, keep_exit_clear):
    across = exit in ("left", "right")
    start = editor.with_exit(level("." * size + ".XX" + "." * (size * size - size - 3)), exit)
    start = editor.with_rule(start, keep_exit_clear)
    for _ in range(12):
        x, y, reach = rng.randrange(size), rng.randrange(size), rng.choice([0, 1, 1, 1, 2])
        end = (x, y + reach) if rng.random() < (0.7 if across else 0.3) else (x + reach, y)
        with suppress(Refusal):
            start = editor.draw(start, "car" if reach else "wall", (x, y), end)
    wanted = shortest_by_the_rules(start)
    for route in (solve(start, 10**6), solve_large(start, 10**6)):
        assert (route and replayed(start, route)) == wanted


def test_levels_of_any_size_keep_their_order_in_a_batch():
    corner = "." * 62 + "XX"  # the last bit of a 64-bit board
    boards = [level(EASY), level("XX" + "." * 142), level(STUCK), level(corner, exit="left")] * 20
    assert [route and len(route) - 1 for route in solve_all(boards, 10**6)] == [2, 1, None, 1] * 20


def test_the_limit_is_each_levels_own():
    hard = library.cards()["classic-500"].level
    *easy, stopped = solve_all([level(EASY)] * 30 + [hard], 100)
    assert [len(route) for route in easy] == [3] * 30
    assert isinstance(stopped, LimitReached) and isinstance(solve_large(hard, 100), LimitReached)
    with pytest.raises(LimitReached, match="limit of 100 positions"):
        solve(hard, 100)


@pytest.mark.parametrize("board", [library.cards()["classic-540"].level, level("XX.B....." + "...B....." + "." * 63)])
def test_after_bad_moves_each_hint_leaves_one_fewer(board):
    state, rng = new_game(board), Random(1)
    for _ in range(5):
        state = apply_move(state, rng.choice([move for move in legal_moves(state) if move.car_id != "X"]))
    for remaining in range(len(solve(state, 10**6)) - 1, 0, -1):
        hint = coach.hint(board, state.position)
        assert hint.value == remaining
        state = apply_move(state, parse_move(state, hint.move))
    assert state.is_cleared


def test_a_review_counts_what_each_move_wasted():
    board = level(EASY)
    states = [new_game(board)]
    for move in ("B+2", "B-2", "C+1", "B+2", "X+4"):
        states.append(apply_move(states[-1], parse_move(board, move)))
    review = coach.review(board, [state.position for state in states])
    assert review.values == [2, 1, 2, 2, 1, 0]
    assert [(remark.cost, remark.better) for remark in review.remarks] == [
        (0, ""),
        (2, "X+4"),
        (1, "B-1"),
        (0, ""),
        (0, ""),
    ]
