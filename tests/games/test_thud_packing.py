from itertools import islice

import pytest

from webapp.games.thud_and_tile import packing, rules
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.lessons import LESSONS


@pytest.fixture(scope="module")
def steps():
    """Of games with full rows, Solid rows, erased rows and an empty hand."""
    setups = [rules.Setup(seed="a"), rules.Setup(seed="b", erase_line=True), *(each.setup for each in LESSONS.values())]
    found = []
    for setup in setups:
        state = rules.start(setup)
        for move, _ in islice(play_on(setup, state), 60):
            state, lock = rules.play(setup, state, move)
            found.append((state, lock))
    assert any(lock.erased for _, lock in found)
    return found


def test_what_is_packed_comes_back(steps):
    for state, lock in steps:
        assert packing.unpack_state(packing.pack_state(state)) == state
        assert packing.unpack_lock(packing.pack_lock(lock)) == lock


def test_a_step_takes_few_characters(steps):
    assert sum(len(packing.pack_state(state) + packing.pack_lock(lock)) for state, lock in steps) < 150 * len(steps)
