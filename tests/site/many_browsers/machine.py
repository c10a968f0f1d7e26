"""The state machine, which puts the actions and the checks together."""

from itertools import count
from random import Random

from tests import shortcuts
from tests.site.many_browsers.accounts import Accounts
from tests.site.many_browsers.actions import ACTIONS
from tests.site.many_browsers.browser import Browser
from tests.site.many_browsers.checks import Checks
from tests.site.many_browsers.classes import Classes
from tests.site.many_browsers.mishaps import Mishaps
from tests.site.many_browsers.model import NAMES, Model
from tests.site.many_browsers.playing import Playing
from tests.site.many_browsers.rooms import Rooms
from tests.site.many_browsers.situations import reach
from tests.visitor import Clock, Visitor


class ManyBrowsers(Playing, Accounts, Rooms, Classes, Mishaps, Checks):
    """One run, on an empty site. The seed alone decides its steps, so it always reaches the same situations."""

    def __init__(self, app, site, clock, seed):
        shortcuts.empty(site.database)
        site.rng.seed(seed)
        self.app, self.site, self.clock = app, site, clock
        self.first_day = Clock().now
        clock.start_afresh(site, self.first_day)
        self.model = Model(clock)
        self.browsers = [Browser(number, app) for number in range(3)]
        self.onlooker = Visitor(app.test_client())  # who borrows the others' cookies
        self.stranger = Visitor(app.test_client())
        self.cookies_tried = set()
        self.latest_sender = None
        self.spare_sign_ins = {}  # each one's player, by its cookie
        self.serial = count()
        self.dice = Random(f"dice {seed}")
        self.log = [f"The run with seed {seed}:"]
        # With every action equally at hand, few runs would get as far as a rated rematch or a released pupil.
        self.rare = (Playing,) if seed % 2 else (Rooms, Classes)

    def run(self, steps):
        try:
            for browser, name in zip(self.browsers, NAMES[: self.dice.choice([1, 2, 2])], strict=False):
                self.sign_up_as(browser, name)
            for _ in range(steps):
                self.step()
            self.no_old_cookie_has_come_to_open_someone_else()
        except Exception:
            print(*self.log, sep="\n")
            raise

    def step(self):
        possible = [each for each in ACTIONS if each.needs(self)]
        (chosen,) = self.dice.choices(possible, [self.weight_of(each) for each in possible])
        reach(chosen.do.__name__)
        self.log.append(f"  {chosen.do.__name__}")
        chosen.do(self)
        self.check_everything()
        if self.chance(0.15):
            self.log.append("  and the reply is lost")
            self.lose_the_latest_reply()
            self.check_everything()

    def weight_of(self, action):
        is_rare = any(action.do in vars(group).values() for group in self.rare)
        return action.weight / 5 if is_rare else action.weight
