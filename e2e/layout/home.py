"""The home page of a site that others play on, for a newcomer and for one who comes back."""

from e2e.layout.steps import at, long_name
from e2e.play import exported, post, send
from tests.samples import solution, solution_of


def tour(visit):
    other = visit()
    for name in ("Yui", "たろう", long_name()):
        post(other, "/who", player="new", name=name)
        do_the_rush_hour_daily(other)
    game = post(other, "/rush-hour/new", level="gate-001")
    for move in solution("gate-001"):
        send(other, game, "moves", move=move)

    page = visit()
    yield at(page, "/", "/, a newcomer")
    yield at(page, "/rush-hour/daily", "a newcomer's daily")
    do_the_rush_hour_daily(page)
    yield at(page, "/", "/, coming back")


def do_the_rush_hour_daily(page):
    game = post(page, "/rush-hour/daily")
    page.goto(game)
    for move in solution_of(exported(page)["setup"]):
        send(page, game, "moves", move=move)
