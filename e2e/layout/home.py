"""The home page of a site that others play on, and the way from one daily to the next."""

from e2e.layout.measuring import Stop
from e2e.layout.steps import at, long_name
from e2e.play import exported, is_over, post, send
from tests.samples import solution, solution_of
from webapp.games.gozigen.coach import hint
from webapp.games.gozigen.lines import position_after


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
    page.reload()
    yield Stop("the Rush Hour daily's result", page)
    do_the_gozigen_daily(page)
    yield Stop("the Gozigen daily's result", page)
    do_the_thud_and_tile_daily(page)
    yield Stop("the Thud & Tile daily's result", page)
    yield at(page, "/", "/, coming back")
    page.goto("/games")
    yield at(page, "/#week", "the week's table")


def do_the_rush_hour_daily(page):
    game = post(page, "/rush-hour/daily")
    page.goto(game)
    for move in solution_of(exported(page)["setup"]):
        send(page, game, "moves", move=move)


def do_the_gozigen_daily(page):
    game = post(page, "/gozigen/daily")
    page.goto(game)
    while not is_over(page):
        played = exported(page)
        send(page, game, "moves", move=hint(position_after([*played["setup"]["opening"], *played["moves"]])).move)
        page.reload()


def do_the_thud_and_tile_daily(page):
    game = post(page, "/thud-and-tile/daily")
    page.goto(game)
    while not is_over(page):
        send(page, game, "moves", move="H")
        page.reload()
