from functools import partial

import pytest

from tests.samples import row_clear
from tests.school import SchoolClass
from webapp.contests import race
from webapp.games.contract import Deal
from webapp.games.thud_and_tile.game import Options, ThudAndTile


@pytest.fixture
def row_to_clear(monkeypatch):
    """In a Thud & Tile race, `RRRH` then scores 480."""

    def stages(options, rng):
        return [Deal(Options(options.mode), ThudAndTile().read_setup(row_clear(pieces=["Imymc"] + ["Ocmyc"] * 5)))]

    monkeypatch.setattr(ThudAndTile.race, "stages", stages)
    race._stages.cache_clear()  # every test's site draws the same seeds
    yield
    race._stages.cache_clear()


@pytest.fixture
def ann(room):
    return room.join("Ann")


@pytest.fixture
def ben(room):
    return room.join("Ben")


@pytest.fixture
def cho(room):
    return room.join("Cho")


@pytest.fixture
def make_class(app, site, clock):
    return partial(SchoolClass, app, site, clock)


@pytest.fixture
def school(make_class):
    return make_class("はなこ", "たろう", "ゆい")
