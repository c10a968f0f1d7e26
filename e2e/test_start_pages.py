"""What a newcomer meets first in each game."""

import pytest
from playwright.sync_api import expect

from e2e.layout.tours import in_language
from e2e.play import COUNT_TONES, expect_board, load, place, slide, start
from tests.samples import P1_WINS, solution

CHOICES_ON_SCREEN = """() => [...document.querySelectorAll("main :is(a, button, input, select, summary)")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().top < innerHeight)
    .map((each) => ({
        text: each.textContent.trim(),
        isPrimary: each.matches(".primary, :has(.primary)"),
        isWhole: each.getBoundingClientRect().bottom <= innerHeight,
    }))"""


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile", "gozigen"])
def test_a_phones_first_screen_has_one_obvious_button_and_at_most_four_other_choices(visit, game, language):
    page = in_language(visit, language)()
    page.goto(f"/{game}")
    for width, height in ((390, 844), (320, 568)):
        page.set_viewport_size({"width": width, "height": height})
        choices = page.evaluate(CHOICES_ON_SCREEN)
        assert [choice["isWhole"] for choice in choices if choice["isPrimary"]] == [True], choices
        assert len(choices) <= 5, choices


def test_on_a_phone_the_tabs_are_in_a_menu_that_needs_no_javascript(visit):
    page = visit("phone", java_script_enabled=False)
    page.goto("/rush-hour")
    expect(page.get_by_role("link", name="How to play")).to_be_hidden()
    page.get_by_role("button", name="More").tap()
    page.get_by_role("link", name="How to play").tap()
    expect(page).to_have_url("/rush-hour/rules")


def test_a_perfect_first_level_leads_to_training(visit):
    page = visit("phone", reduced_motion="reduce")
    page.goto("/rush-hour")
    page.get_by_role("button", name="Play: Clear Gate 1").tap()
    expect_board(page, ply=0)
    page.wait_for_load_state()
    for move in solution("gate-001"):
        slide(page, move, "phone")
    page.locator("#result").get_by_role("button", name="Training").tap()
    expect_board(page, ply=0)
    expect(page.locator("#board")).to_contain_text("Training")


def test_a_slide_makes_a_sound_unless_muted(page):
    first, second, *_rest = solution("gate-001")
    page.add_init_script(COUNT_TONES)
    start(page, "rush-hour", level="gate-001")
    slide(page, first)
    assert page.evaluate("window.tones") == 1
    page.get_by_role("button", name="Mute").click()
    page.reload()
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")
    slide(page, second)
    assert page.evaluate("window.tones") == 0


def test_a_result_has_one_new_game_button(page):
    load(page, "gozigen", {}, *P1_WINS[:-1])
    place(page, P1_WINS[-1])
    expect(page.locator("#another-game")).to_be_visible()
    expect(page.get_by_role("button", name="NEW GAME")).to_have_count(1)
