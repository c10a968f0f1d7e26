"""Thud & Tile's pages and states."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.falling import begin, expect_phase, stop_gravity
from e2e.layout.measuring import SCREENS, Stop
from e2e.layout.steps import at, offline, opened, with_long_name
from e2e.play import expect_board, post, send, steer
from tests.visitor import record
from webapp.games.thud_and_tile.lessons import LESSONS

TITLE = "/thud-and-tile"
FIELD = "#board .well"
SHEET_SCREENS = tuple(screen for screen in SCREENS if screen.touch)  # on the others a sheet stands open
# The first move fills four rows, for a score of seven digits.
RICH = {"pieces": ["Imycm"], "field": ["mmmmmmmmm."] * 9, "maxChain": {"cyan": 200, "magenta": 200, "yellow": 200}}
FOUR_ROWS = "CRRRRH"
# A hard drop fills a row that is worth nothing, which takes the longest message.
POOR = {"pieces": ["Icmyc"], "field": ["ymy....mym"]}


def tour(visit):
    page, friend = visit(), with_long_name(visit())
    for each in (page, friend):
        stop_gravity(each)
    yield from the_pages(page)
    yield from real_time(page)
    yield from step_by_step(page)
    yield from lessons(page)
    yield from a_ranked_result(page)
    yield from the_daily(page)
    game = yield from a_high_score(friend)
    yield from a_challenge(page, game)
    yield from looking_back(friend, game)


def the_pages(page):
    yield at(page, TITLE, "the title screen")
    for path in ("/lessons", "/rules", "/leaderboard", "/daily", "/settings"):
        yield at(page, TITLE + path)
    own_keys = {"key-L-0": "a", "key-R-0": "d", "key-C-0": "w", "key-H-0": "s"}
    post(page, f"{TITLE}/settings", patterns="on", **own_keys)
    yield at(page, f"{TITLE}/rules", "How to play, with patterns")
    page.goto(f"{TITLE}/settings")
    with opened(page, page.locator(".question").first.get_attribute("id")):
        yield Stop("the settings' question", page)
    post(page, f"{TITLE}/settings", preset="original")


def real_time(page):
    begin(page)
    game = urlsplit(page.url).path
    steer(page, "LLLHRRRH")
    expect_board(page, ply=2)
    yield Stop("real time", page, FIELD)
    with offline(page, lambda: steer(page, "H")):
        expect_phase(page, "offline")
        yield Stop("offline", page, FIELD)
    expect_phase(page, "paused")
    yield Stop("paused", page, FIELD)
    with opened(page, "links"):
        yield Stop("the menu", page)
    with opened(page, "hint-cost"):
        yield Stop("a hint's question", page)
    yield at(page, f"{game}/replay", "a withheld replay", status=403)
    send(page, game, "hint")
    yield at(page, game, "a hint", keep_clear=FIELD)


def step_by_step(page):
    begin(page, mode="step")
    yield Stop("step by step", page, FIELD)
    yield at(page, imported(page, POOR, "H"), "a row worth nothing", keep_clear=FIELD)
    with opened(page, "last-sum"):
        yield Stop("a row's sum", page, screens=SHEET_SCREENS)


def lessons(page):
    game = post(page, f"{TITLE}/new", lesson=1)
    yield at(page, game, "a lesson", keep_clear=FIELD)
    for name, number, moves in (("passed", 3, LESSONS[3].moves), ("failed", 9, ["H", "H"])):
        game = post(page, f"{TITLE}/new", lesson=number)
        for move in moves:
            send(page, game, "moves", move=move)
        yield at(page, game, f"a lesson, {name}", keep_clear=FIELD)
    yield at(page, f"{TITLE}/lessons", "the lessons, with one passed")


def a_ranked_result(page):
    yield result(page, post(page, f"{TITLE}/new", mode="step"), "game over, with no score")
    yield at(page, f"{TITLE}/leaderboard?mode=step", "a leaderboard")
    send(page, post(page, f"{TITLE}/new"), "moves", move="H")
    yield at(page, TITLE, "the title screen, with a saved game")


def the_daily(page):
    yield result(page, post(page, f"{TITLE}/daily"), "the daily's result")
    yield at(page, f"{TITLE}/daily", "the daily, done")


def a_high_score(page):
    game = imported(page, RICH, FOUR_ROWS)
    yield at(page, game, "seven digits", keep_clear=FIELD)
    with opened(page, "last-sum"):
        yield Stop("the sum of four rows", page, screens=SHEET_SCREENS)
    yield result(page, game, "a result of seven digits")
    with opened(page, "figures"):
        yield Stop("a result's figures", page, screens=SHEET_SCREENS)
    return game


def a_challenge(page, rival):
    yield at(page, f"{rival}/challenge", "a challenge")
    game = post(page, f"{rival}/challenge")
    send(page, game, "moves", move="H")
    yield at(page, game, "playing a rival", keep_clear=FIELD)
    yield result(page, game, "a result against a rival")
    yield at(page, f"{rival}/challenge", "a challenge that has been tried")


def looking_back(page, game):
    yield at(page, f"{game}/replay?ply=1", "a replay", keep_clear=FIELD)
    for path, name in (("bot?ply=1", "the bot's game"), ("review", "a review")):
        page.goto(f"{game}/{path}")
        expect(page.locator("#board")).to_be_visible(timeout=60_000)
        yield Stop(name, page, FIELD)
    with opened(page, "links"):
        yield Stop("a review's list", page)


def imported(page, setup, *moves):
    return post(page, "/import", record=json.dumps(record("thud-and-tile", setup, *moves)))


def result(page, game, name):
    """Drops pieces to the end, and waits for the bot's score."""
    while 'data-status="over"' not in page.request.get(game).text():
        send(page, game, "moves", move="H")
    stop = at(page, game, name, keep_clear=FIELD)
    expect(page.locator("#bots-score [hx-get]")).to_have_count(0, timeout=60_000)
    return stop
