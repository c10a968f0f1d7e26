from collections import Counter

from msgspec.structs import replace

from webapp.games.gozigen import pool as gozigen
from webapp.games.gozigen import puzzles, table
from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.lines import position_after
from webapp.games.rush_hour import library
from webapp.games.rush_hour import pool as rush_hour
from webapp.games.rush_hour.solver import solve_all


def test_rush_hours_levels_have_their_lengths_and_cars_of_their_own():
    levels = [rush_hour.level_of(id) for id in rush_hour.puzzles()]
    lengths = [puzzle.length for puzzle in rush_hour.puzzles().values()]
    assert [len(route) - 1 for route in solve_all(levels, 10**6)] == lengths
    assert len({level.family for level in levels}) == len(levels) >= 2_000
    assert sum(length <= 3 for length in lengths) >= 400
    built_in = {replace(card.level, keep_exit_clear=False).family for card in library.all_cards().values()}
    assert built_in.isdisjoint(level.family for level in levels)


def test_gozigens_puzzles_have_their_lengths_and_positions_of_their_own():
    pool = {puzzle: position_after(puzzle.opening) for puzzle in gozigen.pool().values()}
    assert Counter(puzzle.moves for puzzle in pool) == gozigen.COUNTS
    indexes = set(map(index_of, pool.values()))
    assert len(indexes) == len(pool) >= 2_000
    assert indexes.isdisjoint(index_of(position_after(each.opening)) for each in puzzles.all_puzzles().values())
    for puzzle in sorted(pool, key=lambda puzzle: index_of(pool[puzzle])):  # the order in which the table is stored
        assert table.value(pool[puzzle]) == 2 * puzzle.moves - 1
