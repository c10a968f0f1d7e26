"""The state machine, which puts the actions and the checks together."""

from itertools import count

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests import shortcuts
from tests.site.many_browsers.accounts import Accounts
from tests.site.many_browsers.actions import ACTIONS
from tests.site.many_browsers.browser import Browser
from tests.site.many_browsers.checks import Checks
from tests.site.many_browsers.mishaps import Mishaps
from tests.site.many_browsers.model import NAMES, Model
from tests.site.many_browsers.playing import Playing
from tests.site.many_browsers.situations import reach
from tests.visitor import Clock, Visitor


class ManyBrowsers(Playing, Accounts, Mishaps, Checks, RuleBasedStateMachine):
    def __init__(self, app, site, clock):
        super().__init__()
        shortcuts.empty(site.database)
        self.app, self.clock = app, clock
        self.first_day = clock.now = Clock().now
        self.model = Model(clock)
        self.browsers = [Browser(number, app) for number in range(3)]
        self.onlooker = Visitor(app.test_client())
        self.serial = count()

    @initialize(dice=st.randoms(use_true_random=True))
    def begin(self, dice):
        self.dice = dice
        for browser, name in zip(self.browsers, NAMES[: dice.choice([1, 2, 2])], strict=False):
            self.sign_up_as(browser, name)

    @rule()
    def step(self):
        """By weighted dice. Hypothesis turns most rules off in a run, and so few runs would get to a rated rematch."""
        possible = [each for each in ACTIONS if each.needs(self)]
        (chosen,) = self.dice.choices(possible, [each.weight for each in possible])
        reach(chosen.do.__name__)
        note(f"    {chosen.do.__name__}")
        chosen.do(self)
