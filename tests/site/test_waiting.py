"""What a page says while its search waits in the line."""

import math
from contextlib import closing

import pytest

from tests.gates import Gates
from tests.samples import EASY, solution_of
from tests.thud_games import good_then_careless
from tests.visitor import HTMX, soup, text_of
from webapp.games.rush_hour import game as rush_hour
from webapp.searches import line as module
from webapp.searches.asking import Searches
from webapp.searches.line import Line
from webapp.searches.processes import SearchProcess

# A wall shuts the red car in, and ten cars have a row each.
TOO_LARGE = "XX.B..x....." + "...B........" + "".join(f"{car * 2}.........." for car in "CDEFGHIJKL")


@pytest.fixture
def let_through(site, tmp_path):
    """In both lanes, one search runs and another waits, until this is called."""
    gates = Gates(tmp_path)
    with closing(Line(slow_processes=1, now=lambda: 0)) as line:
        site.searches = Searches(line, hold=0)
        for name in "ab":
            line.join(gates.request(name, name))
            line.join(gates.request(name, name, is_quick=True))

        def let_through():
            site.searches = Searches(line, hold=math.inf)
            gates.open()

        yield let_through


def thud_game(visitor, good=3):
    setup, moves = good_then_careless(good)
    return visitor.load("thud-and-tile", setup, *moves)


def cleared_level(visitor):
    url = visitor.start("rush-hour", text=EASY)
    for move in solution_of(visitor.record(url)["setup"]):
        visitor.play(url, move)
    return url


@pytest.mark.parametrize(
    ("game", "path"),
    [(thud_game, "review"), (thud_game, "bot"), *((cleared_level, each) for each in ("review", "solution", "compare"))],
)
def test_a_page_shows_its_place_and_then_goes_on(me, let_through, game, path):
    url = f"{game(me)}/{path}"
    page = me.page(url)
    poll = page.select_one("#place [hx-get]")["hx-get"]

    assert "You are number 2 in the queue." in page.select_one("#place").get_text()
    assert page.select_one("progress")
    assert page.select_one("noscript [http-equiv=refresh]")
    assert text_of(me.get(poll, headers=HTMX), "p") == "You are number 2 in the queue."

    let_through()
    assert soup(me.get(poll, headers=HTMX)).select_one("[http-equiv=refresh]")
    assert me.page(url).select_one("#board")


def test_a_poll_that_is_refused_loads_the_page_that_says_why(me):
    url = me.start("rush-hour", text=EASY)
    assert soup(me.get(f"{url}/review?waiting=1", headers=HTMX)).select_one("[http-equiv=refresh]")
    assert me.get(f"{url}/review").status_code == 403


def test_two_who_review_one_game_share_a_place_and_the_bots_score_comes_after(me, other, let_through):
    first, second = thud_game(me), thud_game(other, good=4)

    assert "number 2 " in text_of(me.get(f"{first}/bot/score"), "span")
    assert "number 2 " in text_of(me.get(f"{first}/review"), "#place")
    assert "number 2 " in text_of(other.get(f"{first}/review"), "#place")
    assert "number 3 " in text_of(other.get(f"{second}/review"), "#place")
    assert "number 4 " in text_of(me.get(f"{first}/bot/score"), "span")


def test_the_bots_score_asks_again_later_if_the_line_is_full(me, let_through, monkeypatch):
    monkeypatch.setattr(module, "MOST_WAITING", 2)
    assert soup(me.get(f"{thud_game(me)}/bot/score")).span["hx-trigger"] == "load delay:10000ms"


def test_the_editor_says_what_it_waits_for(me, let_through, monkeypatch):
    monkeypatch.setattr(rush_hour, "GLANCE_LIMIT", 0)
    verdict, harder = f"/rush-hour/verdict?board={EASY}", f"/rush-hour/editor?board={EASY}&do=harder"

    assert "Searching this board…" in text_of(me.get(f"/rush-hour/editor?board={EASY}"), "#verdict-line")
    assert text_of(me.get(verdict, headers=HTMX), "[hx-trigger=load]") == "You are number 2 in the queue."
    assert text_of(me.get(verdict), "#verdict-line") == "You are number 2 in the queue."
    assert text_of(me.get(harder), "[data-queued] #say") == "Making it harder… You are number 2 in the queue."
    assert all(me.page(url).select_one("noscript [http-equiv=refresh]") for url in (verdict, harder))

    let_through()
    assert me.get(verdict, headers=HTMX).text.strip() == "Solvable in 2 moves."
    assert not any(me.page(url).select_one("[http-equiv=refresh], [data-queued]") for url in (verdict, harder))


def test_a_board_that_is_too_large_is_searched_once_for_everyone_and_everything(me, other, site, monkeypatch):
    searches, run = [], SearchProcess.run
    monkeypatch.setattr(SearchProcess, "run", lambda process, search: searches.append(search) or run(process, search))
    with closing(Searches(hold=math.inf)) as site.searches:
        for visitor in (me, other):
            assert "too large" in visitor.get(f"/rush-hour/verdict?board={TOO_LARGE}", headers=HTMX).text
        assert "too large" in text_of(me.get(f"/rush-hour/editor?board={TOO_LARGE}&do=harder"), "#say")
        played = me.page(f"/rush-hour/editor?board={TOO_LARGE}").select_one("[name=text]")["value"]
        me.start("rush-hour", text=played)
        assert "too large" in me.post("/rush-hour/publish", board=TOO_LARGE, title="Big").text
    assert len(searches) == 1
