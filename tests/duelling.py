"""Two friends and their duel, used through the site's forms. The test runs the sweep, by letting time pass."""

import msgspec

from tests.samples import solution_of
from tests.visitor import HTMX, Visitor, board_says, soup
from webapp.duels.meetings import COUNTDOWN
from webapp.matches import playing
from webapp.matches.site_time import OUTAGE
from webapp.matches.sweep import sweep
from webapp.players.visitor import NOBODY


class Friends:
    def __init__(self, app, site, clock, ann=None, ben=None):
        self.app, self.site, self.clock = app, site, clock
        self.ann, self.ben = ann or self.stranger("Ann"), ben or self.stranger("Ben")

    def stranger(self, name=None):
        visitor = Visitor(self.app.test_client())
        if name:
            visitor.follow("/name", name=name)
        return visitor

    def invite(self, game="rush-hour", **fields):
        self.url = self.ann.follow(f"/{game}/new", opponent="friend", **fields)
        return self.url

    def start(self, game="rush-hour", **fields):
        """Returns each one's game, once the countdown is over."""
        self.ben.follow(f"{self.invite(game, **fields)}/join")
        return self.after_the_countdown()

    def rematch(self):
        for each in (self.ann, self.ben):
            each.follow(f"{self.url}/rematch")
        return self.after_the_countdown()

    def after_the_countdown(self):
        self.wait(COUNTDOWN)
        return self.game_of(self.ann), self.game_of(self.ben)

    def wait(self, milliseconds):
        for passed in range(0, milliseconds, OUTAGE):
            self.clock.now += min(OUTAGE, milliseconds - passed)
            sweep(self.site)

    def game_of(self, visitor):
        location = visitor.get(f"{self.url}/play").location
        return None if location == self.url else location

    def setup_of(self, game):
        return playing.look(self.site, NOBODY, game.removeprefix("/g/"), lambda match: match.setup)

    def solution(self, game):
        return solution_of(msgspec.to_builtins(self.setup_of(game).level))

    def let_clear(self, visitor):
        game = self.game_of(visitor)
        return visitor.play(game, *self.solution(game))

    def score(self, visitor=None, url=None):
        return [each["data-score"] for each in (visitor or self.ann).page(url or self.url).select("[data-score]")]


def bar(visitor, game):
    return soup(visitor.get(f"{game}/rival", headers=HTMX)).select_one("#duel-bar")


def status(visitor, game):
    return board_says(visitor.get(game), "status")
