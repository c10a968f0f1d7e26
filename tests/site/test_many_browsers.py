"""Several browsers use one site at random, and after each step it must agree with a model of the rules.

The model is plain objects, and all that is known of the site comes over HTTP. A failure prints the requests that led
to it. `pytest -s` tells how often each situation was reached, and EXAMPLES=200 makes a longer run.
"""

import os

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import (
    run_state_machine_as_test,
)

from tests import shortcuts
from tests.site.many_browsers.machine import ManyBrowsers
from tests.site.many_browsers.situations import reached

EXAMPLES = int(os.environ.get("EXAMPLES", 6))
STEPS = 60


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


def test_no_game_vanishes_or_changes_hands_and_leaderboards_agree(app, site, clock, monkeypatch):
    shortcuts.hash_cheaply(monkeypatch)
    shortcuts.shorten_the_daily(monkeypatch)
    reached.clear()
    # Shrinking would take minutes, and leaving out a step changes what the dice give the later ones.
    run = settings(max_examples=EXAMPLES, stateful_step_count=STEPS, phases=[Phase.generate])
    run_state_machine_as_test(seed(1)(lambda: ManyBrowsers(app, site, clock)), settings=run)
    for situation, times in sorted(reached.items()):
        print(f"{times:5} {situation}")
