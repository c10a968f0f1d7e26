"""Thud & Tile under two thumbs."""

import math

import pytest
from playwright.sync_api import expect

from e2e.falling import begin, expect_phase, stop_the_clock
from e2e.play import centre, expect_board, is_over, ply, post, send, start_from, steer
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


CHOICES = """() => [...document.querySelectorAll("main :is(a, button, input, select, summary)")].filter((control) => {
    const { top, height } = control.getBoundingClientRect();
    return control.checkVisibility() && height > 0 && top < innerHeight;
}).length"""


@pytest.mark.parametrize(("width", "height"), PHONES[:2])
def test_the_first_screen_has_start_and_at_most_four_other_choices(visit, width, height):
    page = visit("phone", viewport={"width": width, "height": height})
    for way_in in ("New here?", "Continue the saved game"):
        page.goto("/thud-and-tile")
        for text in (way_in, "Play a friend", "EraseLine: OFF"):
            expect(page.get_by_text(text)).to_be_in_viewport(ratio=1)
        expect(page.locator("main .primary")).to_have_count(1)
        assert page.evaluate(CHOICES) <= 5
        send(page, post(page, "/thud-and-tile/new"), "moves", move="H")


def test_a_newcomer_goes_from_no_score_to_the_lesson_on_scoring_and_sees_it_ticked(visit):
    page = visit("phone")
    page.goto("/thud-and-tile")
    page.get_by_text("EraseLine: OFF").tap()
    page.get_by_label("Step by step").tap()
    expect(page.locator(".start .primary")).to_have_text("Start Step by step", use_inner_text=True)
    page.get_by_text("Start", exact=True).tap()
    expect_phase(page, "playing")
    expect(page.locator(".panel .on")).to_have_text("ON")
    while not is_over(page):
        before = ply(page)
        steer(page, "H", "phone")
        expect_board(page, ply=before + 1)

    page.get_by_role("button", name="Learn to score").tap()
    expect(page.locator("h1")).to_contain_text("Scoring")
    expect_phase(page, "playing")
    steer(page, "RRRH", "phone")
    expect_board(page, status="over")
    page.goto("/thud-and-tile")
    page.get_by_role("link", name="Lessons 1/10").tap()
    expect(page.get_by_role("button", name="Passed")).to_contain_text("3. Scoring")


def test_pause_and_restart_do_not_touch(phone):
    begin(phone)
    left, right = sorted((phone.locator(id).bounding_box() for id in ("#pause", "#restart")), key=lambda box: box["x"])

    assert right["x"] - (left["x"] + left["width"]) >= 20


def test_esc_closes_the_sum_and_no_key_resumes_under_it(visit):
    page = visit("phone")
    stop_the_clock(page)
    begin(page)
    for key, phase in (("Escape", "paused"), ("p", "playing")):
        page.locator("#show-sum").tap()
        expect(page.locator("#last-sum")).to_be_visible()
        page.keyboard.press(key)
        expect(page.locator("#last-sum")).to_be_hidden()
        expect_phase(page, phase)
