"""Each game from the home page to its end, the leaderboard and the replay, on each kind of device."""

import re

import pytest
from playwright.sync_api import expect

from e2e.falling import stop_gravity_but_animate
from e2e.play import DEVICES, cpu_move, expect_board, fits_the_screen, is_over, place, ply, slide, steer
from tests.samples import solution
from tests.thud_games import moves_to_a_score
from webapp.assembly import open_site
from webapp.games.gozigen import coach
from webapp.games.gozigen.rules import Position, apply_move, parse_move
from webapp.settings import Settings

pytestmark = pytest.mark.parametrize("device", DEVICES)


def from_home(visit, device, game):
    page = visit(device)
    page.goto("/")
    page.locator(f".tile.{game} .primary").click()
    return page


def name_it_and_watch_it(page, device):
    expect(page.locator("#result")).to_be_visible()
    assert fits_the_screen(page)
    last = ply(page)
    if device == "phone":
        page.get_by_role("link", name="Choose my name").click()
    page.locator("input[name=name]").fill("<b>やまだ</b>")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name=re.compile("^Rank")).click()
    own = page.locator("[data-rank][aria-current]")
    expect(own.locator(".name")).to_have_text("<b>やまだ</b>")
    own.get_by_role("link", name="Replay").click()
    expect_board(page, ply=0)
    for link, reached in (("forward", 1), ("last", last), ("back", last - 1)):
        page.wait_for_load_state()
        page.locator(f"#{link}").click()
        expect_board(page, ply=reached)
    assert fits_the_screen(page)


def test_rush_hour(visit, device):
    page = from_home(visit, device, "rush-hour")
    first, *rest = solution("gate-001")
    page.wait_for_url("**/g/*")
    slide(page, first, device)
    page.reload()
    for move in rest:
        slide(page, move, device)
    expect(page.locator("#result .stars")).to_have_attribute("aria-label", "3 of 3 stars")
    game = page.url
    name_it_and_watch_it(page, device)
    page.goto(game)
    page.get_by_role("button", name="Next level").click()
    expect(page.locator("h1")).to_have_text("Clear Gate 2")


def test_thud_and_tile(visit, device, running_site):
    page = from_home(visit, device, "thud-and-tile")
    if device == "phone":
        stop_gravity_but_animate(page)  # on a busy machine, a piece lands before all of its taps are made
    page.get_by_role("button", name="Press Enter to Start").click()
    page.wait_for_url("**/g/*")
    expect(page.locator("h1")).to_have_text("Step by step" if device == "no-script" else "Real time")
    _server, database = running_site
    animation = page.locator("main[data-stage]")  # of a full row, during which there is no piece to steer
    for before, move in enumerate(moves_to_a_score(open_site(Settings.read({}), database), page.url)):
        if before == 2:
            page.reload()
            if device != "no-script":
                page.locator("#resume").click()
        if device != "no-script":
            expect(page.locator("main")).to_have_attribute("data-phase", "playing")
        expect(animation).to_have_count(0)
        steer(page, move, device)
        expect_board(page, ply=before + 1)
    # Near the ceiling a piece locks by itself in half a second, so the board may move on, and the pad go, at any time.
    while not is_over(page):
        expect(animation).to_have_count(0)
        before = ply(page)
        steer(page, "H", "desktop" if device == "phone" else device)
        expect(page.locator(f"#board:not([data-ply='{before}'][data-status=playing])")).to_be_attached()
    name_it_and_watch_it(page, device)


def test_gozigen(visit, device):
    page = from_home(visit, device, "gozigen")
    page.wait_for_url("**/g/*")
    position = Position()
    while not is_over(page):
        move = parse_move(coach.hint(position).move)
        place(page, str(move))
        position = apply_move(position, move)
        if position.winner is None:
            position = apply_move(position, parse_move(cpu_move(page)))
        if ply(page) == 2:
            page.reload()
    expect(page.locator("#verdict")).to_have_text("Player 1 Wins — 光が走る！")
    name_it_and_watch_it(page, device)
