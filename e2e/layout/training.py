"""Training and runs."""

import re

from e2e.layout.measuring import Stop
from e2e.layout.steps import at, with_long_name
from e2e.play import post, send, stand_aside
from tests.samples import solution_of
from webapp.games.rush_hour.level import read_level
from webapp.games.rush_hour.rules import apply_move, is_cleared, legal_moves, new_game
from webapp.training.runs import MOST_RUNGS


def tour(visit):
    page = with_long_name(visit())
    yield at(page, "/gozigen/train", "before any training")
    yield from rush_hour(page)
    yield from too_many_moves(page)
    yield from gozigen(page)
    yield from runs(page)


def rush_hour(page):
    game = post(page, "/rush-hour/train")
    yield at(page, game, "a Rush Hour puzzle")
    send(page, game, "hint")
    for move in solution_of(page.request.get(f"{game}/record.json").json()["setup"]):
        send(page, game, "moves", move=move)
    yield at(page, game, "solved with help")
    yield at(page, post(page, f"{game}/restart"), "a second try")


def too_many_moves(page):
    game = post(page, "/rush-hour/train")
    setup = page.request.get(f"{game}/record.json").json()["setup"]
    start = new_game(read_level(setup))
    wasted = next(move for move in legal_moves(start) if not is_cleared(apply_move(start, move)))
    while 'id="moves-left">0<' not in page.request.get(game).text():
        send(page, game, "moves", move=str(wasted))
        send(page, game, "undo")
    yield at(page, game, "no moves left")
    for move in solution_of(setup):
        send(page, game, "moves", move=move)
    yield at(page, game, "too many moves")


def gozigen(page):
    game = post(page, "/gozigen/train")
    yield at(page, game, "a Gozigen puzzle")
    send(page, game, "hint")
    right = re.search('data-hint="([^"]+)"', page.request.get(game).text())[1]
    send(page, game, "moves", move=right)
    yield at(page, game, "Gozigen with help")
    send(page, game := post(page, "/gozigen/train"), "resign")
    yield at(page, game, "given up")
    yield at(page, "/gozigen/train", "a rating and its themes")


def runs(page):
    yield at(page, f"{post(page, '/gozigen/run')}/play", "a Gozigen run")
    run = post(page, "/rush-hour/run")
    yield at(page, f"{run}/play", "a Rush Hour run")
    with page.expect_navigation():
        page.locator(".car.red").click()
        page.locator(".stop").last.click()
    yield Stop("a run's second puzzle", page)
    stand_aside(page)
    for _ in range(MOST_RUNGS - 1):
        post(page, page.request.get(f"{run}/play", max_redirects=0).headers["location"] + "/resign")
    yield at(page, run, "a run's end")
    yield at(page, "/rush-hour/run", "the best runs")
