import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from e2e.play import centre, drag, expect_board, load, post, slide, start
from tests.samples import EASY, setup

TO_PUBLISH = EASY.replace("CCC...", "CCC..x")  # not EASY, whose solution other tests on this site open freely
LOOSE = "......" + "...B.." + "XX.B.." + "...B.." + "......" + "CC...."  # two moves, and more at its hardest


def expect_drawing(page, board):
    expect(page.locator("#tools [name=board]")).to_have_value(board)


def expect_verdict(page, moves):
    expect(page.locator("#verdict-line")).to_have_text(f"Solvable in {moves} moves.")


def drag_cell(page, start, end, touch=False):
    page.locator(".lot").scroll_into_view_if_needed()
    drag(page, centre(page.locator(f"#pencil-{start}")), centre(page.locator(f"#pencil-{end}")), touch=touch)


@pytest.mark.parametrize("device", ["desktop", "no-script"])
def test_a_published_level_is_cleared_and_ranked_by_a_second_browser(visit, device):
    maker, friend = visit(device), visit("phone")
    maker.goto(f"/rush-hour/editor?board={TO_PUBLISH}")
    maker.get_by_role("link", name="Publish").click()
    maker.get_by_label("Title").fill(f"Jam on a {device}")
    maker.get_by_role("button", name="Publish").click()
    expect(maker.locator(".qr svg")).to_be_visible()

    post(friend, "/name", name="Ben")
    friend.goto("/rush-hour/made")
    friend.get_by_role("link", name=f"Jam on a {device}").click()
    expect(friend).to_have_url(maker.url)
    friend.get_by_role("button", name="Play").click()
    friend.wait_for_url("**/g/*")
    for move in ("B-1", "X+4"):
        slide(friend, move, "phone")
    expect(friend.locator("#result")).to_contain_text("A shortest solution!")
    friend.get_by_role("link", name="Rank 1").click()
    expect(friend.locator("[data-rank='1']")).to_contain_text("Ben")

    maker.reload()
    expect(maker.locator("#cleared-by")).to_contain_text("Ben")
    maker.locator("#withdraw").click()
    maker.get_by_role("button", name="Withdraw it").click()
    expect(maker.get_by_role("link", name="Publish it again")).to_be_visible()


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_car_is_dragged_and_that_is_undone_and_redone(visit, device):
    page = visit(device)
    moved = "....B." + "....B." + "XX...." + EASY[18:]
    page.goto(f"/rush-hour/editor?board={EASY}")
    drag_cell(page, 15, 10, touch=device == "phone")
    expect_drawing(page, moved)
    page.locator("#undo").click()
    expect_drawing(page, EASY)
    page.reload()
    page.keyboard.press("Control+Shift+Z")
    expect_drawing(page, moved)
    page.keyboard.press("Control+z")
    expect_drawing(page, EASY)


def test_a_car_that_has_no_room_goes_back_and_the_verdict_stays(page):
    page.goto(f"/rush-hour/editor?board={EASY}")
    expect_verdict(page, 2)
    drag_cell(page, 15, 13)
    expect(page.locator("#say")).to_contain_text("no room")
    expect(page.locator("[data-car=B]")).not_to_have_attribute("style", re.compile("."))
    expect_verdict(page, 2)
    page.locator("#pencil-0").click()
    expect(page.locator("#say")).to_contain_text("other end")
    expect_verdict(page, 2)
    page.locator("[name=tool][value=wall]").check()
    expect(page.locator("#say")).to_contain_text("Pick a cell")
    expect_verdict(page, 2)


def test_make_it_harder_can_be_undone(page):
    page.goto(f"/rush-hour/editor?board={LOOSE}")
    expect_verdict(page, 2)
    page.get_by_role("button", name="Make it harder").click()
    expect(page.locator("#verdict-line")).to_have_text(re.compile("Solvable in [3-9] moves"))
    page.get_by_role("button", name="Make it harder").click()
    expect(page.locator("#say")).to_contain_text("already as hard")
    page.locator("#undo").click()
    expect_drawing(page, LOOSE)


def test_the_time_runs_once_a_car_has_moved(page):
    page.clock.install()
    load(page, "rush-hour", setup(EASY))
    page.clock.fast_forward(5_000)
    expect(page.locator("#stopwatch")).to_have_text("0:00")
    slide(page, "C+1")
    page.clock.fast_forward(600_000)
    expect(page.locator("#stopwatch")).to_have_text("1:00")


def test_escape_closes_the_hint_question_and_shift_redoes(page):
    start(page, "rush-hour", level="gate-001")
    page.locator("#hint").click()
    expect(page.locator("#hint-cost")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#hint-cost")).to_be_hidden()
    load(page, "rush-hour", setup(EASY), "C+1")
    page.keyboard.press("Control+z")
    expect_board(page, ply=0)
    page.keyboard.press("Control+Shift+Z")
    expect_board(page, ply=1)


def test_the_makers_pages_are_accessible(page):
    level = post(page, "/rush-hour/publish", title="For everyone", text=LOOSE)
    for url in (level, "/rush-hour/made", "/rush-hour/publish", f"/rush-hour/editor?board={LOOSE}", "/rush-hour"):
        page.goto(url)
        found = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]})
        assert found.violations_count == 0, found.generate_report()
