"""Simulated players, each with a fixed skill, on sites where nobody else has trained."""

from bisect import bisect
from random import Random
from statistics import mean

import pytest

from webapp.games.registry import GAMES
from webapp.rankings.glicko import Glicko
from webapp.training import aiming

PLAYERS, SETTLED_AFTER, PUZZLES = 150, 15, 30
MISJUDGED_BY = 100  # the standard deviation of a puzzle's true rating around its first


def results_of(skill, first_ratings, rng):
    untried, player, results = list(first_ratings), Glicko(), []
    for tries in range(PUZZLES):
        aim = aiming.target(player, tries)
        place = bisect(untried, Glicko(aim))
        below, above = untried[place - 1] if place else None, untried[place] if place < len(untried) else None
        puzzle = aiming.choose(aim, below, above, rng)
        del untried[place - (puzzle is below)]
        results.append(rng.random() < aiming.chance(skill, rng.gauss(puzzle.rating, MISJUDGED_BY)))
        player, _puzzle = aiming.after_a_try(player, puzzle, is_success=results[-1])
    return results


@pytest.mark.parametrize("game_name", ["rush-hour", "gozigen"])
@pytest.mark.parametrize("skill", [1000, 1150, 1300, 1500, 1700, 1900, 2100, 2200], ids="rated {}".format)
def test_from_a_child_to_an_expert_each_succeeds_about_seven_times_in_ten(game_name, skill):
    pool, rng = GAMES[game_name].pool, Random(skill)
    first_ratings = sorted(
        Glicko(pool.first_rating(puzzle.length), aiming.PUZZLES_FIRST_DEVIATION) for puzzle in pool.puzzles().values()
    )
    everyones = [results_of(skill, first_ratings, rng) for _ in range(PLAYERS)]
    assert mean(results[0] for results in everyones) >= 0.55
    assert 0.6 <= mean(mean(results[SETTLED_AFTER:]) for results in everyones) <= 0.8
