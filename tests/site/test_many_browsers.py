"""Several browsers use one site at random, and after each step it must agree with a model of the rules.

The model is plain objects, and all that is known of the site comes over HTTP. A failure prints its seed and the
requests that led to it. `pytest -s` tells how often each situation was reached. EXAMPLES=200 makes a longer run, with
the seeds from 0, and SEEDS="17 19" runs only those.
"""

import os

import pytest

from tests import shortcuts
from tests.site.many_browsers.actions import ACTIONS
from tests.site.many_browsers.machine import ManyBrowsers
from tests.site.many_browsers.situations import IMPORTANT, reached

# Together these reach all that is important. A change to the actions changes every run, and may need other seeds.
USUAL_SEEDS = (2, 9, 19, 27, 32, 41, 42)
ASKED_SEEDS = [*range(int(os.environ.get("EXAMPLES", 0))), *map(int, os.environ.get("SEEDS", "").split())]
STEPS = 50


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


@pytest.mark.long
def test_nobody_loses_anything_unasked_or_acts_without_proof(app, site, clock, monkeypatch):
    shortcuts.shorten_the_daily(monkeypatch)
    reached.clear()
    seeds = ASKED_SEEDS or USUAL_SEEDS
    for seed in seeds:
        ManyBrowsers(app, site, clock, seed).run(STEPS)
    for situation, times in sorted(reached.items()):
        print(f"{times:5} {situation}")
    if set(seeds) >= set(USUAL_SEEDS):
        wanted = [*(action.do.__name__ for action in ACTIONS), *IMPORTANT]
        assert [situation for situation in wanted if not reached[situation]] == []


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [seed for seed in range(25) if seed not in USUAL_SEEDS])
def test_the_same_holds_with_more_seeds(app, site, clock, monkeypatch, seed):
    shortcuts.shorten_the_daily(monkeypatch)
    ManyBrowsers(app, site, clock, seed).run(STEPS)
