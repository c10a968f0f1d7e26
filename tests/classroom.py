"""A room with its host, used through the site's forms. The test runs the background jobs, by letting time pass."""

import csv
import io
from typing import NamedTuple

from tests.samples import P1_WINS
from tests.visitor import HTMX, Visitor, soup
from webapp.matches.site_time import OUTAGE
from webapp.matches.sweep import sweep
from webapp.rooms import counting
from webapp.rooms.running import tick

SECOND = 1_000
LONGEST_COUNTDOWN = 5 * SECOND
PAGE_ASKS_EVERY = 4 * SECOND
LEVELS = ("gate-001", "gate-002", "gate-004")  # of 3, 4 and 5 moves


class Table(NamedTuple):
    """An arena's game."""

    url: str
    first: Visitor
    second: Visitor

    def play(self, *moves):
        for ply, move in enumerate(moves):
            (self.second if ply % 2 else self.first).play(self.url, move)

    def let_first_win(self):
        self.play(*P1_WINS)

    def let_win(self, winner):
        self.play("L4", "S0")
        (self.second if winner is self.first else self.first).act(self.url, "resign")

    def draw(self):
        self.play("L4", "S0")
        self.first.act(self.url, "offer", kind="draw")
        offer = self.second.board(self.url).select_one("[name=offer]")["value"]
        self.second.act(self.url, "answer", offer=offer, accept="yes")


class Classroom:
    def __init__(self, app, site, clock, host=None):
        self._app, self._site, self._clock = app, site, clock
        self.host = host or self.stranger()
        self.url = self.host.follow("/rooms/new")
        self.code = self.shown_code()
        self.names = {}

    def stranger(self):
        return Visitor(self._app.test_client())

    def join(self, name, visitor=None):
        visitor = visitor or self.stranger()
        assert visitor.follow("/join", code=self.code, name=name) == self.url
        self.names[visitor] = name
        return visitor

    def join_all(self, *names):
        return [self.join(name) for name in names]

    def order(self, action, /, **fields):
        """As the host."""
        return self.host.follow(f"{self.url}/{action}", **fields)

    def member_path(self, name):
        return "members/" + self._people()[name]["id"].removeprefix("person-")

    def host_link(self):
        self.order("host-link")
        field = self.host.page(f"{self.url}/controls").select_one("#second-device [value*='/host/']")
        return field["value"][field["value"].index(self.url) :]

    def wait(self, milliseconds, present=()):
        """Time in service, during which those who are `present` have their page open."""
        for passed in range(0, milliseconds, OUTAGE):
            if passed % PAGE_ASKS_EVERY == 0:
                for visitor in present:
                    visitor.get(self.url, headers=HTMX)
            self._clock.now += min(OUTAGE, milliseconds - passed)
            sweep(self._site)
            tick(self._site)
            counting.count(self._site, self.url.removeprefix("/r/"))  # which the job does less often

    def start(self, game, **fields):
        """And waits for the countdown."""
        self.order("rounds", game=game, **fields)
        countdown = self.time_left()
        assert countdown <= LONGEST_COUNTDOWN
        self.wait(countdown)

    def start_race(self, **fields):
        self.start("rush-hour", **{"levels": " ".join(LEVELS), **fields})

    def game_of(self, visitor):
        """Where the room leads them, or None if that is back to the room."""
        response = visitor.get(f"{self.url}/play")
        assert response.status_code == 303
        return None if response.location == self.url else response.location

    def play(self, visitor, *moves):
        """In their game of a race, a moment after whatever came before."""
        self.wait(10)
        url = visitor.play(self.game_of(visitor), *moves)
        self.wait(10)
        return url

    def table_of(self, one, other):
        """Before its first move."""
        url = self.game_of(one)
        assert url is not None
        assert self.game_of(other) == url
        return Table(url, one, other) if one.board(url).has_attr("data-playing") else Table(url, other, one)

    def screen(self):
        return soup(self.host.get(self.url, headers=HTMX))

    def shown_code(self):
        found = self.screen().select_one("[data-code]")
        return found and found["data-code"]

    def phase(self):
        return self.screen().select_one("[data-phase]")["data-phase"]

    def time_left(self):
        return int(self.screen().select_one("[role=timer]")["data-left"])

    def people(self):
        return list(self._people())

    def _people(self):
        return {row.select_one(".name").string: row for row in self.screen().select("[id^=person-]")}

    def ranks(self):
        """On the projector, in the round under way or else on the last one's podium."""
        return {name: int(row["data-rank"]) for name, row in self._places().items()}

    def scores(self):
        return {name: score_in(row) for name, row in self._places().items()}

    def _places(self):
        rows = self.screen().select("[id^=place-][data-rank], [id^=podium-][data-rank]")
        return {row.select_one(".name").string: row for row in rows}

    def spreadsheet(self):
        text = self.host.get(f"{self.url}/results.csv").data.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text, newline="")))

    def points(self):
        return {name: int(points) for _rank, name, points, *_rounds in self.spreadsheet()[1:]}


def score_in(row):
    return int("".join(filter(str.isdecimal, row.select_one(".score").get_text())))
