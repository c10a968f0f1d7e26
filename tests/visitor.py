"""A visitor with a cookie, who uses the site through its forms."""

import json
import re
from datetime import UTC, datetime

from bs4 import BeautifulSoup

from tests.samples import solution, solution_of
from webapp.clock import SteadyClock
from webapp.games.gozigen.coach import hint
from webapp.games.gozigen.lines import position_after

HTMX = {"HX-Request": "true"}
MINUTE, DAY = 60_000, 86_400_000
# The first leaderboard of a series stands for the rest.
_ONE_OF_VERY_MANY = re.compile("(next|line|day|ply)=|level=[a-z]+-(?!001)")


class Clock:
    def __init__(self):
        self.now = int(datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp() * 1000)

    def __call__(self):
        return self.now

    def start_afresh(self, site, now):
        """Sets the clock, and has the site forget any later time, as if it had been started then."""
        self.now = now
        site.clock = SteadyClock(self, ticks=lambda: 0)


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def text_of(response, selector="body"):
    return " ".join(soup(response).select_one(selector).get_text().split())


def board_says(response, name):
    """Reads one of the board's `data-` attributes, in far less time than parsing the page takes."""
    assert response.status_code == 200, response.text
    return re.search(rf'<section id="board"[^>]*\sdata-{name}="([^"]*)"', response.text)[1]


class Visitor:
    def __init__(self, client):
        self.client = client
        self.get = client.get
        self.cookie_name = client.application.session_interface.get_cookie_name(client.application)
        self._token_is_for = None

    @property
    def token(self):
        """From a page that the browser's present player has been shown."""
        if self._token_is_for != self.cookie or not self.cookie:
            self._token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/import").text)[1]
            self._token_is_for = self.cookie
        return self._token

    @property
    def cookie(self):
        found = self.client.get_cookie(self.cookie_name)
        return found and found.value

    @cookie.setter
    def cookie(self, value):
        self.client.set_cookie(self.cookie_name, value)

    def page(self, url):
        response = self.get(url)
        assert response.status_code == 200
        return soup(response)

    def post(self, url, headers=None, /, **fields):
        return self.client.post(url, data={"csrf_token": self.token, **fields}, headers=headers)

    def follow(self, url, /, **fields):
        """Posts a form that must succeed, and returns where it leads."""
        response = self.post(url, **fields)
        assert response.status_code == 303, text_of(response)
        return response.location

    def start(self, game, *moves, **options):
        return self.play(self.follow(f"/{game}/new", **options), *moves)

    def sign_up(self, name, password="correct horse"):
        self.follow("/sign-up", name=name, password=password)
        return self

    def sign_in(self, name, password="correct horse", **fields):
        return self.post("/sign-in", name=name, password=password, **fields)

    def games(self):
        return {link["href"] for link in self.page("/games").select(".card h3 a")}

    def invite(self, friend, *moves, **options):
        """An online game in which this visitor starts."""
        url = self.start("gozigen", opponent="friend", **options)
        assert friend.act(url, "join").status_code == 200
        for ply, move in enumerate(moves):
            (friend if ply % 2 else self).play(url, move)
        return url

    def load(self, game, setup, *moves, **more):
        return self.follow("/import", record=json.dumps(record(game, setup, *moves) | more))

    def board(self, url):
        return self.page(url).select_one("#board")

    def act(self, url, action, **fields):
        """What htmx would send for a press on the current board."""
        return self._act_on(self.get(url), url, action, **fields)

    def _act_on(self, shown, url, action, /, **fields):
        return self.post(f"{url}/{action}", HTMX, **{"revision": board_says(shown, "revision"), **fields})

    def play(self, url, *moves):
        """Makes each move on the board that the reply to the last one showed, as a browser does."""
        shown = None
        for move in moves:
            shown = self._act_on(shown or self.get(url), url, "moves", move=move)
            assert shown.status_code == 200, shown.text
        return url

    def clear(self, level="gate-001"):
        """A Rush Hour level, by a shortest solution."""
        return self.start("rush-hour", *solution(level), level=level)

    def drop_until_over(self, url):
        shown = self.get(url)
        while board_says(shown, "status") != "over":
            shown = self._act_on(shown, url, "moves", move="H")
        return url

    def ranking(self, game, **query):
        """Each entry's game, best first."""
        rows = soup(self.get(f"/{game}/leaderboard", query_string=query)).select("[data-rank]")
        return [row.select_one("a[href$='/replay']")["href"].removesuffix("/replay") for row in rows]

    def daily_ranking(self, game, **query):
        rows = soup(self.get(f"/{game}/daily", query_string=query)).select("[data-rank] .button")
        return [link["href"].removesuffix("/replay") for link in rows]

    def win(self, url):
        """A Gozigen game against the CPU, by the quickest win."""
        while board_says(self.get(url), "status") != "over":
            played = self.record(url)
            self.play(url, hint(position_after([*played["setup"].get("opening", ()), *played["moves"]])).move)
        return url

    def record(self, url):
        """Even if opening it costs the game's ranking."""
        if self.get(f"{url}/record.json").status_code == 403:
            self.follow(f"{url}/reveal")
        return self.get(f"{url}/record.json").json

    def moves(self, url):
        return self.record(url)["moves"]

    def solve(self, url):
        """A Rush Hour game that is at its start, by a shortest solution."""
        return self.play(url, *solution_of(self.record(url)["setup"]))


def record(game, setup, *moves):
    return {"format": 1, "game": game, "setup": setup, "moves": list(moves)}


def crawl(visitor, within="/"):
    """Every page that links lead to from home, by way of addresses that start as `within` does."""
    queue, pages = ["/"], {}
    for url in queue:
        pages[url] = response = visitor.get(url)
        links = (link["href"].partition("#")[0] for link in soup(response).select("a[href^='/']"))
        links = (link for link in links if link.startswith(within))
        queue += {link for link in links if link not in queue and not _ONE_OF_VERY_MANY.search(link)}
    return pages
