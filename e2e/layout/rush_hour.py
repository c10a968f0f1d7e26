"""Rush Hour's pages and states."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.layout.measuring import Stop
from e2e.layout.steps import at, long_name, offline, opened, with_long_name
from e2e.play import drag_car, exported, post, send, start
from tests.making.levels import THREE_MOVES
from tests.samples import EASY, solution, solution_of, there_and_back

LOT = "#board .lot"


def tour(visit):
    page = visit()
    for path in ("", "/rules", "/stars", "/daily", "/open", "/made?order=mine", "/publish"):
        yield at(page, f"/rush-hour{path}")
    yield at(page, f"/rush-hour/editor?board={EASY}", "the editor")
    yield at(page, f"/rush-hour/level?board={EASY}", "a shared level")
    yield at(page, f"/rush-hour/publish?board={EASY}", "publishing")
    yield from a_game(page)
    yield from the_daily(visit())
    yield from a_published_level(with_long_name(visit()))


def a_game(page):
    start(page, "rush-hour", level="gate-003")
    game = urlsplit(page.url).path
    yield Stop("playing", page, LOT)
    with opened(page, "links"):
        yield Stop("the menu", page)
    with opened(page, "hint-cost"):
        yield Stop("before a first hint", page)
    there, back = there_and_back("gate-003")
    with offline(page, lambda: drag_car(page, there)):
        yield Stop("offline", page, LOT)
    for move in (back, *solution("gate-003")):
        send(page, game, "moves", move=move)
    yield at(page, game, "a result", keep_clear=LOT)
    yield at(page, f"{game}/replay?ply=1", "a replay", keep_clear=LOT)
    yield at(page, f"{game}/review", "before a spoiler", status=403)
    post(page, f"{game}/review")
    yield at(page, f"{game}/review?ply=0", "a review", keep_clear=LOT)
    with opened(page, "links"):
        yield Stop("a review's moves", page)

    game = post(page, "/rush-hour/new", level="gate-001")
    for move in solution("gate-001"):
        send(page, game, "moves", move=move)
    yield at(page, game, "a perfect early level", keep_clear=LOT)

    game = post(page, "/rush-hour/new", level="sizes-017")
    send(page, game, "hint")
    yield at(page, game, "a hint on a large board", keep_clear=LOT)
    post(page, f"{game}/solution")
    yield at(page, f"{game}/solution", "a solution", keep_clear=LOT)


def the_daily(page):
    game = post(page, "/rush-hour/daily")
    page.goto(game)
    for move in solution_of(exported(page)["setup"]):
        send(page, game, "moves", move=move)
    yield at(page, game, "the daily's result", keep_clear=LOT)
    yield at(page, "/rush-hour/daily", "the daily, done")


def a_published_level(page):
    level = post(page, "/rush-hour/publish", title=long_name() + "W" * 16, text=THREE_MOVES)
    game = post(page, "/rush-hour/new", level=level.rpartition("/")[2])
    yield at(page, game, "playing a long title", keep_clear=LOT)
    for move in solution_of(exported(page)["setup"]):
        send(page, game, "moves", move=move)
    yield at(page, game, "a long title's result", keep_clear=LOT)
    page.locator("#result a[href*=leaderboard]").click()
    expect(page.locator(".ranking")).to_be_visible()
    yield Stop("a leaderboard", page)
    yield at(page, level, "a published level")
    yield at(page, "/rush-hour/made", "the gallery")
    yield at(page, "/rush-hour/stars", "the ranking by stars")
