"""A room, for its host and for its players."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.layout.measuring import PROJECTOR, SCREENS, Stop
from e2e.layout.steps import at, go, long_name
from e2e.play import post, send, stand_aside
from tests.samples import solution

HOSTS_SCREENS = (PROJECTOR, *SCREENS)
CLASSMATES = 7
MORE_ROOMS = 7


def tour(visit):
    host, player = visit(), visit()
    yield at(player, "/join")
    room = post(host, "/rooms/new", title=long_name())
    yield at(host, room, "an empty room", screens=HOSTS_SCREENS)
    code = host.locator("[data-code]").get_attribute("data-code")
    post(player, "/join", code=code, name=long_name())
    classmates = [visit() for _ in range(CLASSMATES)]
    for number, classmate in enumerate(classmates):
        post(classmate, "/join", code=code, name=f"Kid {number}" if number else long_name())
    yield at(host, room, "a full room", screens=HOSTS_SCREENS)
    yield at(host, f"{room}/controls", "the host's settings")
    yield at(player, room, "waiting for a round")
    player.locator("#own-seat summary").click()
    yield Stop("renaming or leaving", player)
    yield at(player, f"/join?code={code}", "who is joining")
    player.locator("[name=name]").fill("Yui")
    player.locator("main .primary").click()
    player.wait_for_selector(".problem")
    yield Stop("who is joining, unanswered", player)
    post(host, f"{room}/host-link")
    host.goto(f"{room}/controls")
    yield at(classmates[-1], host.locator(".copyable input").input_value(), "becoming a host")
    stand_aside(classmates[-1])

    post(host, f"{room}/rounds", game="rush-hour", levels="gate-001 gate-002 gate-003", seconds=1800)
    yield Stop("a Rush Hour race", own_game(player, room), "#board .lot")
    for racer in classmates[:4]:
        game = urlsplit(racer.request.get(f"{room}/play").url).path
        for move in solution("gate-001"):
            send(racer, game, "moves", move=move)
    send(player, urlsplit(player.url).path, "moves", move=solution("gate-001")[0])
    go(host, room)
    expect(host.locator("#round")).to_contain_text("★ 3")
    yield Stop("the standings", host, screens=HOSTS_SCREENS)
    end_round(host, room)
    yield Stop("the podium", host, screens=HOSTS_SCREENS)
    yield at(player, room, "a player's results")
    yield at(player, f"{room}/results", "all results")
    stand_aside(player)
    yield at(host, f"{room}/rounds/1", "a round's games")

    post(host, f"{room}/rounds", game="thud-and-tile", mode="step", seconds=1800)
    with countdown_held(player, room):
        yield Stop("a race's countdown", player, "#board .countdown")
    yield Stop("a Thud & Tile race", own_game(player, room), "#board .well")
    end_round(host, room)

    post(host, f"{room}/rounds", game="gozigen", clock="10+0", seconds=1800)
    go(classmates[0], room)
    yield Stop("an arena", own_game(player, room), "#board .grid")
    end_round(host, room)

    for number in range(MORE_ROOMS):
        post(host, "/rooms/new", title=f"Club {number}")
    yield at(host, "/", "home, with rooms")
    host.locator(".own-rooms summary").click()
    yield Stop("home, with all rooms", host)


@contextmanager
def countdown_held(player, room):
    """Keeps the page as it was in the countdown, which is shorter than a stop."""
    early = player.request.get(f"{room}/play")

    def answer(route):
        if route.request.is_navigation_request():
            route.fulfill(response=early)
        else:
            route.fulfill(status=204, headers={"Asobiba-Answer": "true"})

    player.route(its_addresses := re.compile(re.escape(early.url)), answer)
    player.goto(early.url)
    yield
    player.unroute(its_addresses)


def own_game(player, room):
    go(player, room)
    expect(player.locator("#board[data-status=playing]")).to_be_visible(timeout=30_000)
    return player


def end_round(host, room):
    post(host, f"{room}/end")
    go(host, room)
    expect(host.locator(".room-results")).to_be_visible()
