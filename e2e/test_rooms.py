"""Rooms, as a teacher and a class meet them."""

import csv
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from e2e.falling import expect_phase, good_move
from e2e.play import WCAG, expect_all_sent, expect_board, pick_and_place, place, post, send, slide, stand_aside, steer
from e2e.rooms import (
    LONGER_THAN_ANY_TEST,
    clear,
    confirm,
    end_round,
    expect_lines,
    join,
    open_room,
    start_round,
    wait_for_game,
)
from e2e.test_everyone import open_page, press_on
from tests.samples import P1_WINS, solution
from tests.server import Server


class OwnSite:
    """A server that a test may kill."""

    def __init__(self, instance, servers):
        self.instance, self.servers = instance, servers
        self._start(port=0)

    def _start(self, port):
        self.server = self.servers.enter_context(Server(self.instance, "--port", str(port), ASOBIBA_RATE_LIMITS="off"))
        self.url = self.server.url

    def restart(self):
        self.server.kill()
        self._start(urlsplit(self.url).port)


@pytest.fixture
def own_site(tmp_path, provoked):
    provoked.append("net::ERR_")
    with ExitStack() as servers:
        yield OwnSite(tmp_path / "data", servers)


def score_some_points(page):
    """In Thud & Tile, whose pieces a test cannot choose. A full row scores nothing until there has been a chain."""
    while page.locator(".panel .total b").text_content() == "0":
        field = page.locator("#deal").get_attribute("data-field")
        piece = page.locator("#deal").get_attribute("data-hand").split()[0]
        send(page, urlsplit(page.url).path, "moves", move=good_move(tuple(field.split()), piece))
        page.reload()


def win(first, second):
    for count, move in enumerate(P1_WINS):
        mover = (first, second)[count % 2]
        expect_board(mover, ply=count)
        pick_and_place(mover, move)


def downloaded_results(host):
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the results").click()
    return list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


def test_a_class_plays_a_round_of_each_kind_whatever_happens(visit, own_site, provoked):
    provoked.append("status of 403")
    host, ann, ben, dan, taro = (visit(base_url=own_site.url, reduced_motion="reduce") for _ in range(5))
    code = open_room(host)
    for page, name in ((ann, "Ann"), (ben, "Ben"), (dan, "Dan")):
        join(page, code, name)
    expect(host.locator("#people .name")).to_have_text(["Ann", "Ben", "Dan"])

    start_round(host, "rush-hour", levels="gate-1 gate-2")
    for page in (ann, dan):
        wait_for_game(page, "Gate 1")
        clear(page, "gate-001")
        wait_for_game(page, "Gate 2")
    wait_for_game(ben, "Gate 1")
    slide(ben, solution("gate-001")[0])
    expect_all_sent(ben)
    ben.reload()
    expect_board(ben, ply=1)
    own_site.restart()
    clear(ben, "gate-001")
    clear(ann, "gate-002")
    wait_for_game(ben, "Gate 2")
    wait_for_game(join(taro, code, "たろう"), "Gate 1")
    clear(taro, "gate-001")
    expect_lines(host, "#leaders", "1 Ann ★ 6", "2 Dan ★ 3", "3 Ben ★ 3", "4 たろう ★ 3")
    end_round(host)
    expect_lines(host, ".podium", "1 Ann ★ 6", "2 Dan ★ 3", "3 Ben ★ 3")
    expect(taro.locator(".room-results .own-place")).to_have_text("Place 4 of 4 · ★ 3")

    host.get_by_role("link", name="Players and settings").click()
    confirm(host, host.locator("li:has([value=Dan])").get_by_role("button", name="Remove"))
    expect(dan.locator("main")).to_contain_text("The host has removed you from this room.")
    host.get_by_role("link", name="Back to the room").click()
    expect_lines(host, ".podium", "1 Ann ★ 6", "2 Ben ★ 3", "3 たろう ★ 3")

    start_round(host, "thud-and-tile", mode="step")
    for page in (ann, taro, ben):
        wait_for_game(page, "Round 2")
    for page in (ann, taro):
        expect_phase(page, "playing")
        steer(page, "H")
        expect_board(page, ply=1)
    score_some_points(ben)
    end_round(host)
    expect(host.locator(".podium .name")).to_have_text(["Ben", "Ann", "たろう"])
    expect(host.locator(".podium .rank")).to_have_text(["1", "2", "2"])

    for page in (ann, ben, taro):
        expect(page.locator(".room-results")).to_contain_text("Round 2")
    start_round(host, "gozigen", clock="10+0")
    for page in (ann, ben):
        wait_for_game(page, "Round 3")
    expect(host.locator(".live-boards .name")).to_have_text(["Ann", "Ben"])
    win(ann, ben)
    wait_for_game(taro, "Round 3")
    place(taro, "L4")
    end_round(host)
    expect_lines(host, ".podium", "1 Ann 3 points", "2 たろう 1 point", "3 Ben 0 points")
    expect_lines(ben, ".totals", "1 Ann 8 points", "2 Ben 6 points", "3 たろう 4 points")

    titles = ["Round 1: Rush Hour race", "Round 2: Thud & Tile race", "Round 3: Gozigen Gokigenz arena"]
    assert downloaded_results(host) == [
        ["rank", "name", "points", *titles],
        ["1", "Ann", "8", "4", "1", "3"],
        ["2", "Ben", "6", "2", "3", "1"],
        ["3", "たろう", "4", "1", "1", "2"],
    ]


def test_a_player_with_no_javascript_is_taken_to_the_race_and_sees_the_podium(page, visit):
    player = join(visit("no-script"), open_room(page), "Ann")
    start_round(page, "rush-hour", levels="gate-1 gate-2")
    wait_for_game(player, "Gate 1")
    for move in solution("gate-001"):
        slide(player, move, "no-script")
    player.locator("#onward").click()
    wait_for_game(player, "Gate 2")
    end_round(page)
    player.reload()
    player.get_by_role("link", name="Back to the room").click()
    expect_lines(player, ".podium", "1 Ann ★ 3")


def test_a_second_device_runs_the_room_that_the_projector_shows(page, visit):
    open_room(page)
    page.get_by_role("link", name="Players and settings").click()
    page.locator("#make-host-link").click()
    link = page.get_by_label("The link for another host")
    expect(link).to_be_hidden()
    page.get_by_text("show the link").click()
    phone = visit("phone")
    phone.goto(link.input_value())
    phone.get_by_role("button", name="Open the controls").click()
    page.get_by_role("link", name="Back to the room").click()
    start_round(phone, "gozigen")
    expect(page.locator("#round h2")).to_have_text("Round 1: Gozigen Gokigenz arena")


def test_the_odd_one_out_is_called_back_from_practice(page, visit):
    code = open_room(page)
    ann = join(visit(), code, "Ann")
    start_round(page, "gozigen")
    ann.get_by_role("button", name="Practise against the CPU").click()
    wait_for_game(ann, "vs CPU")
    expect(ann.locator("#room-bar")).to_contain_text("You will be called.")
    join(visit(), code, "Ben")
    wait_for_game(ann, "Round 1")
    expect(ann.locator("#board")).to_contain_text("Ben")


def expect_to_fall(page):
    expect_phase(page, "playing")
    block = page.locator(".well .live i").last
    expect(block).not_to_have_attribute("class", block.get_attribute("class"))


def test_no_player_can_pause_a_thud_and_tile_race(page, visit):
    player = join(visit(), open_room(page), "Ann")
    start_round(page, "thud-and-tile")
    wait_for_game(player, "Round 1")
    expect(player.locator("#pause")).to_have_count(0)
    steer(player, "H")
    expect_board(player, ply=1)
    player.keyboard.press("Escape")
    expect_to_fall(player)
    player.evaluate("dispatchEvent(new Event('blur'))")
    expect_to_fall(player)
    player.reload()
    expect_to_fall(player)


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile"])
def test_the_page_that_loads_in_the_countdown_plays_the_race_and_shows_the_place(page, visit, game):
    join(player := visit("phone"), open_room(page), "Ann")
    room = urlsplit(player.url).path
    stand_aside(player)
    post(page, f"{room}/rounds", game=game, levels="gate-001", mode="step", seconds=LONGER_THAN_ANY_TEST)
    early = player.request.get(f"{room}/play")
    player.route(early.url, lambda route: route.fulfill(response=early), times=1)
    assert 'data-status="waiting"' in player.goto(early.url).text()
    player.keyboard.press("ArrowLeft")  # too early, and harmless

    expect_board(player, status="playing")
    expect(player.locator("#room-bar .clock")).to_contain_text("29:")
    first, second, _last = solution("gate-001") if game == "rush-hour" else "HHH"
    move = slide if game == "rush-hour" else steer
    move(player, first, "phone")
    expect(page.locator("#leaders .name")).to_have_text(["Ann"])
    move(player, second, "phone")
    expect(player.locator("#room-bar #place")).to_contain_text("Place 1 of 1")


def test_a_player_skips_a_level_and_comes_back_by_tab_and_enter(page, visit):
    player = join(visit(), open_room(page), "Ann")
    start_round(page, "rush-hour", levels="gate-1 gate-2")
    wait_for_game(player, "Gate 1")
    slide(player, solution("gate-001")[0])
    press_on(player, "#skip")
    wait_for_game(player, "Gate 2")
    press_on(player, "#levels")
    press_on(player, "#stages [value='1']")
    wait_for_game(player, "Gate 1")
    expect_board(player, ply=1)


def every_room_page(host, player):
    """Yields whichever of the two has just come to one."""
    open_page(player, "/join")
    yield player
    join(player, open_room(host), "W" * 16)
    room = urlsplit(host.url).path
    expect(host.locator("#people .name")).to_be_visible()
    yield from (host, player)
    start_round(host, "rush-hour", levels="gate-1")
    expect(player.locator("#board")).to_be_visible()
    yield player
    clear(player, "gate-001")
    expect(player.locator(".lobby .stages")).to_be_visible()
    yield from (host, player)
    end_round(host)
    expect(player.locator(".podium")).to_be_visible()
    yield from (host, player)
    open_page(host, f"{room}/rounds/1")
    yield host
    post(host, f"{room}/host-link")
    open_page(host, f"{room}/controls")
    host.locator("#second-device summary").click()
    yield host
    open_page(host, host.locator(".copyable input").input_value())
    yield host


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("ja", 320)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways_in_a_room(visit, language, width):
    options = {"locale": language, "viewport": {"width": width, "height": 720}, "reduced_motion": "reduce"}
    faults = []
    for page in every_room_page(visit(**options), visit(**options)):
        page.wait_for_load_state()
        for violation in Axe().run(page, options=WCAG).response["violations"]:
            faults += [(page.url, violation["id"], node["target"]) for node in violation["nodes"][:2]]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((page.url, "scrolls sideways"))
    assert faults == []
