"""Playing by keyboard and screen reader."""

import pytest
from playwright.sync_api import expect

from e2e.falling import expect_phase
from e2e.play import expect_board, is_over, load, ply, start, steer
from tests.samples import P1_WINS, row_clear, solution


def open_page(page, url, status=200):
    """An error page would pass every check in place of the page that was meant."""
    assert page.goto(url).status == status, url


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def press_on(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def test_rush_hour_by_tab_and_enter_and_what_a_screen_reader_hears(page):
    page.goto("/")
    press_on(page, ".tile.rush-hour .primary")
    page.wait_for_url("**/g/*")
    expect(page.get_by_role("button", name="Car X (red): row 3")).to_be_visible()
    for count, move in enumerate(solution("gate-001"), 1):
        press_on(page, f"[data-car={move[0]}]")
        way = ("left", "right") if "across" in page.locator(":focus").get_attribute("class") else ("up", "down")
        said = f"Car {move[0]}: {way[move[1] == '+']} by {move[2:]}."
        press_on(page, f"[aria-label='{said}']")
        expect_board(page, ply=count)
        expect(page.get_by_role("main").get_by_role("status")).to_contain_text(said)
    expect(page.get_by_role("button", name="Next level")).to_be_focused()


def test_gozigen_by_tab_and_enter_and_what_a_screen_reader_hears(page):
    load(page, "gozigen", {}, *P1_WINS[:-1])
    press_on(page, "[aria-label='Player 1, medium: 2 in reserve']")
    press_on(page, "[aria-label='C1: empty']")
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("placed a medium piece on C1. Player 1 Wins")


def test_thud_and_tile_step_by_step_can_be_heard_to_the_end(page):
    load(page, "thud-and-tile", row_clear())
    expect_phase(page, "playing")
    expect(page.get_by_role("listitem").first).to_contain_text("Row 4: yellow , empty")
    steer(page, "RRR")
    expect(page.locator("#landing")).to_contain_text(
        "I piece, landing on magenta column 7 row 3, yellow column 8 row 3"
    )
    while not is_over(page):
        before = ply(page)
        page.wait_for_selector("main:not([data-stage])")
        press_on(page, "#input-H")
        expect_board(page, ply=before + 1)
        expect(page.locator("#say")).to_contain_text("Piece locked" if before else "+480")
    expect(page.locator("#say")).to_contain_text("TOTAL SCORE 480")


@pytest.mark.parametrize("opener", ["#erase", "#change-face"])
@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_tab_stays_within_an_open_question(page, opener, key):
    start(page, "rush-hour")
    page.goto("/profile")
    page.locator(opener).click()
    reached = set()
    for _ in range(6):
        page.keyboard.press(key)
        reached.add(page.locator(".question:popover-open :focus").evaluate("(stop) => stop.outerHTML"))
    assert len(reached) > 1
