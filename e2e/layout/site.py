"""The pages that belong to no one game, when they are empty and when they are full."""

import json

from e2e.layout.measuring import SCREENS, Stop
from e2e.layout.steps import at, long_name, opened
from e2e.play import PASSWORD, post, send, someones_clear
from tests.samples import P1_WINS, solution
from webapp.games.registry import GAMES
from webapp.players.guests import MOST_GUESTS


def tour(visit):
    page = visit()
    for url in ("/", "/games", "/profile", "/sign-in", "/sign-up", "/name", "/import", "/privacy"):
        yield at(page, url)
    with opened(page, "languages"):
        yield Stop("choosing a language", page, screens=SCREENS[:3])
    yield at(page, "/nowhere", status=404)
    yield at(page, "/players/nobody", status=404)

    page.goto("/import")
    page.locator("textarea").fill("{not a record")
    page.locator("main .primary").click()
    page.wait_for_selector(".problem")
    yield Stop("a refused form", page)

    page.locator("textarea").fill(json.dumps(someones_clear(visit())))
    page.locator("main .primary").click()
    page.wait_for_selector("#import-anyway")
    yield Stop("importing a spoiler", page)

    play_a_little(page)
    yield at(page, "/sign-in", "signing in with games")
    yield at(page, "/sign-up", "signing up with games")
    page.goto("/profile")
    with opened(page, "erase-cost"):
        yield Stop("a question", page)
    with opened(page, "faces"):
        yield Stop("choosing a picture", page)
    yield from who_is_playing(visit())

    friend = visit()
    for player in (page, friend):
        post(player, "/sign-up", name=long_name(), password=PASSWORD)
    play_a_rated_game(page, friend)
    post(page, "/rooms/new", title=long_name())
    send(friend, post(page, "/gozigen/new", opponent="friend", clock="10+0"), "join")
    for url in ("/", "/games", "/profile", "/gozigen/leaderboard?board=rating", "/rush-hour/daily"):
        yield at(page, url, f"{url}, full")
    yield at(page, "/who", "/who, signed in")
    page.goto("/profile")
    yield at(friend, page.locator("main a[href^='/players/']").get_attribute("href"), "a player's page")


def who_is_playing(page):
    yield at(page, "/who", "/who, empty")
    yield at(page, "/who/new")
    for name in ("Yui", "たろう", "Charlotte"):
        post(page, "/who", player="new", name=name)
    yield at(page, "/who", "/who, a family")
    for _ in range(MOST_GUESTS - 3):
        post(page, "/who", player="new", name=long_name())
    yield at(page, "/who", "/who, full")
    page.goto("/who/new")
    page.locator("main .primary").click()
    page.wait_for_selector(".problem")
    yield Stop("/who/new, refused", page)


def play_a_little(page):
    for level in ("gate-001", "gate-002"):
        game = post(page, "/rush-hour/new", level=level)
        for move in solution(level):
            send(page, game, "moves", move=move)
    send(page, post(page, "/thud-and-tile/new", mode="step"), "moves", move="H")
    for name in GAMES:
        post(page, f"/{name}/daily")


def play_a_rated_game(first, second):
    game = post(first, "/gozigen/new", opponent="friend")
    send(second, game, "join")
    for ply, move in enumerate(P1_WINS):
        send((first, second)[ply % 2], game, "moves", move=move)
