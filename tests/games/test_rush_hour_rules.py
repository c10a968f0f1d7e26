import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import EASY, level, setup
from webapp.games.refusals import Illegal, Malformed
from webapp.games.rush_hour import library
from webapp.games.rush_hour.level import read_level
from webapp.games.rush_hour.rules import (
    Move,
    apply_move,
    get_occupied_grid,
    is_cleared,
    is_move_legal,
    legal_moves,
    new_game,
    parse_move,
    slide,
    undo,
)

BY_THE_EXIT = ".....B" + ".....B" + "XX...." + "......" + "......" + "......"


def after(board, *moves):
    state = new_game(board)
    for move in moves:
        state = apply_move(state, parse_move(state, move))
    return state


def test_a_slide_of_any_length_is_one_move():
    state = after(level(EASY), "B+3", "X+4")
    assert state.move_count == 2
    assert state.is_cleared is True
    assert is_cleared(state) is True
    assert state.history == (Move("B", "down", 3), Move("X", "right", 4))


def test_the_grid_is_indexed_by_row_then_column():
    assert get_occupied_grid(level(EASY))[2] == ["X", "X", None, "B", None, None]


@pytest.mark.parametrize(
    ("board", "moves", "reason"),
    [
        (level(EASY), ["X+4"], "Car B is in the way"),
        (level(EASY), ["X-1"], "would leave"),
        (level(EASY), ["Z+1"], "no car Z"),
        (level(EASY), ["B+3", "X+4", "B-1"], "over"),
        (level(EASY.replace("XX.", "XXx")), ["X+1"], "wall"),
        (level(BY_THE_EXIT, keep_exit_clear=True), ["B+1"], "exit cell"),
        (level(BY_THE_EXIT, keep_exit_clear=True), ["B+3"], "exit cell"),
    ],
)
def test_an_illegal_move_says_why(board, moves, reason):
    with pytest.raises(Illegal, match=reason):
        after(board, *moves)


def test_a_classic_level_lets_any_car_use_the_exit_cell():
    assert after(level(BY_THE_EXIT), "B+3").move_count == 1


@pytest.mark.parametrize("move", [Move("X", "down", 1), Move("X", "right", 0), Move("B", "up", -1)])
def test_a_car_moves_only_along_its_lane(move):
    assert not is_move_legal(new_game(level(EASY)), move)


@pytest.mark.parametrize(
    ("letters", "exit", "move"),
    [
        ("....." + ".XX.." + "." * 15, "left", "X-1"),
        (".....X...X......", "top", "X-1"),
        (".....X...X......", "bottom", "X+1"),
        ("XX" + "." * 142, "right", "X+10"),
    ],
)
def test_any_size_and_exit(letters, exit, move):
    assert after(level(letters, exit=exit), move).is_cleared


def test_a_level_that_does_not_say_is_classic_only_if_a_car_is_on_the_exit():
    free, parked = setup(BY_THE_EXIT), setup("......" + BY_THE_EXIT[:6] + "XX...B" + "." * 18)
    del free["keepExitClear"], parked["keepExitClear"]
    assert read_level(free).keep_exit_clear is True
    assert read_level(parked).keep_exit_clear is False
    with pytest.raises(Malformed, match="Car B stands on the exit"):
        read_level(parked | {"keepExitClear": True})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"boardSize": 13}, "4 to 12"),
        ({"boardSize": 5}, "off the board"),
        ({"exit": "top"}, "lane"),
        ({"exit": "left"}, "already stands on the exit"),
        ({"walls": [{"x": 0, "y": 2}]}, "X overlaps a wall"),
        ({"walls": [{"x": 6, "y": 2}]}, "wall"),
        ({"cars": []}, "no red car"),
        ({"cars": "X"}, r"\$\.cars"),
    ],
)
def test_a_bad_level_says_why(change, reason):
    with pytest.raises(Malformed, match=reason):
        read_level(setup(EASY) | change)


@given(st.sampled_from(list(library.cards())), st.randoms(use_true_random=True))
def test_invariants_of_random_play(id, rng):
    state = new_game(library.cards()[id].level)
    cells = sum(car.length for car in state.cars)
    for count in range(1, 12):
        moves = legal_moves(state)
        tried = [slide(car, distance) for car in state.cars for distance in range(-6, 7) if distance]
        assert {move for move in tried if is_move_legal(state, move)} == set(moves)
        if not moves:
            break
        before, state = state, apply_move(state, rng.choice(moves))
        grid = get_occupied_grid(state)
        assert sum(cell is not None for row in grid for cell in row) == cells
        assert not any(grid[wall.y][wall.x] for wall in state.walls)
        assert not state.keep_exit_clear or grid[state.exit_cell[1]][state.exit_cell[0]] in (None, "X")
        assert state.move_count == count
        assert undo(state) == before
