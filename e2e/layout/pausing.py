"""A pause, a host who plays too, and the call to a round."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.layout.measuring import Stop
from e2e.layout.rooms import HOSTS_SCREENS, own_game
from e2e.layout.steps import at, long_name, opened
from e2e.play import post, send, stand_aside


def tour(visit):
    host, player = visit(), visit()
    room = post(host, "/rooms/new", title=long_name())
    host.goto(room)
    code = host.locator("[data-code]").get_attribute("data-code")
    for page in (host, player):
        post(page, "/join", code=code, name=long_name())
    post(host, f"{room}/pause")
    yield at(host, room, "the host's screen in a pause", screens=HOSTS_SCREENS)
    yield at(player, room, "a covered lobby")
    yield at(player, "/games", "a pause, outside the room")
    stand_aside(host, player)

    post(host, f"{room}/rounds", game="rush-hour", levels="gate-001 gate-002", seconds=1800)
    yield Stop("a host's own board", own_game(host, room), "#board .lot")
    with opened(host, "host-controls"):
        yield Stop("a host's controls", host)
    yield at(player, "/rush-hour/rules", "called to a round")
    stand_aside(player)
    post(host, f"{room}/pause")
    expect(host.locator("#board[data-status=waiting]")).to_be_attached()
    yield Stop("a host's covered board", host)
    stand_aside(host)
    post(host, f"{room}/end")

    post(host, f"{room}/rounds", game="thud-and-tile", mode="step", seconds=1800)
    game = urlsplit(own_game(player, room).url).path
    while 'data-status="playing"' in player.request.get(game).text():
        send(player, game, "moves", move="H")
    yield at(player, game, "another try")
    yield at(player, room, "another try, from the lobby")

    host.goto(f"{room}/controls")
    seat = host.locator("[id^=member-]").last.get_attribute("id").removeprefix("member-")
    stand_aside(player)
    post(host, f"{room}/members/{seat}", removed="on")
    yield at(player, room, "removed", status=403)
