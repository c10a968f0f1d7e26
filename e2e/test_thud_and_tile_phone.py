"""Thud & Tile under two thumbs."""

import math

import pytest
from playwright.sync_api import expect

from e2e.falling import begin, expect_phase, stop_the_clock
from e2e.play import centre, expect_board, start_from, steer
from tests.samples import row_clear

PHONES = [(320, 568), (390, 844), (802, 293), (667, 331)]
IS_REACHABLE = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(params=PHONES, ids=str)
def phone(visit, request):
    width, height = request.param
    page = visit("phone", viewport={"width": width, "height": height})
    stop_the_clock(page)
    return page


def pad(page):
    return [page.locator(f"#input-{input}") for input in "LRDACH"]


def test_start_is_on_the_first_screen(phone):
    phone.goto("/thud-and-tile")
    start = phone.get_by_text("Start", exact=True)
    expect(start).to_be_in_viewport(ratio=1)
    start.tap()
    expect_phase(phone, "playing")


def test_next_is_at_the_top_of_a_large_field_and_restart_is_far_from_the_steering(phone):
    begin(phone)
    well, coming = (phone.locator(part).bounding_box() for part in (".well", ".next"))
    restart = centre(phone.locator("#restart"))

    assert well["height"] > 0.6 * phone.viewport_size["height"]
    assert coming["y"] < well["y"] + well["height"] / 10
    assert min(math.dist(restart, centre(button)) for button in pad(phone)) > 88


def test_an_open_sum_leaves_the_steering_free(phone):
    start_from(phone, "thud-and-tile", row_clear(), "RRRH")
    phone.locator("#show-sum").tap()
    expect(phone.locator("#last-sum")).to_be_visible()

    assert [button.evaluate(IS_REACHABLE) for button in pad(phone)] == [True] * 6


def fill_the_lesson_s_row(page):
    steer(page, "RRRH", "phone")
    expect_board(page, status="over")
    expect(page.locator("main")).to_have_attribute("data-stage", "blink")


def test_the_field_stays_still_through_the_last_animation(phone):
    begin(phone, lesson=3)
    before = phone.locator(".well").bounding_box()
    fill_the_lesson_s_row(phone)

    assert phone.locator(".well").bounding_box() == before


def test_a_late_tap_or_key_is_ignored_however_long_the_last_animation_was(visit):
    page = visit("phone")
    stop_the_clock(page)
    begin(page, lesson=3)
    fill_the_lesson_s_row(page)
    page.clock.run_for(1500)
    onward = page.locator("#result .primary")
    expect(onward).to_be_focused()

    assert not onward.evaluate(IS_REACHABLE)
    page.keyboard.press("Space")
    assert page.locator(".htmx-request").count() == 0
    page.clock.run_for(1500)
    onward.tap()
    expect(page.locator("h1")).to_contain_text("Tutorial 4/5")
