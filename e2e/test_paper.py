"""Choosing levels by their pictures, for a worksheet and for a race."""

import re

import pytest
from playwright.sync_api import expect

from e2e.play import post
from e2e.rooms import join, open_room, wait_for_game
from tests.making.levels import THREE_MOVES
from tests.samples import EASY


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.mark.parametrize("locale", ["en", "ja"])
@pytest.mark.parametrize("query", ["rush-hour/worksheet?levels=sizes-", "gozigen/worksheet?puzzles=puzzle-"])
def test_six_problems_fit_a_sheet_of_either_size(visit, locale, query):
    address, prefix = query.split("=")
    page = visit(locale=locale)
    page.goto(f"/{address}=" + "+".join(f"{prefix}{number}" for number in range(1, 13)))
    assert [pages_in(page.pdf(format=size)) for size in ("A4", "Letter")] == [2, 2]


def test_a_teacher_taps_pictures_from_two_sets_and_gets_the_answers(page, provoked):
    provoked.append("status of 403")
    page.goto("/gozigen/puzzles")
    page.get_by_text("Print a worksheet").click()
    page.locator("[value=puzzle-002]").check()
    page.locator("#set").select_option(index=1)
    page.locator("[value=puzzle-061]").check()
    page.locator("#chosen-next").click()
    expect(page.locator(".paper h3")).to_have_text(["1 Puzzle 2", "2 Puzzle 61"])
    page.locator("#answers").click()
    page.locator("#accept").click()
    expect(page.locator(".solution")).to_have_count(2)


def test_a_level_that_is_published_meanwhile_can_be_tapped_for_a_race(page, visit):
    ann = join(visit(), open_room(page), "Ann")
    post(ann, "/rush-hour/publish", title="First jam", text=EASY)
    page.locator("#choose-levels").click()
    page.get_by_label("First jam").check()
    page.locator("[value=classic-030]").check()
    post(ann, "/rush-hour/publish", title="Second jam", text=THREE_MOVES)
    page.get_by_label("Second jam").check()
    expect(page.get_by_label("First jam")).to_be_checked()
    page.locator("#chosen-next").click()
    expect(page.locator("form.rush-hour output")).to_have_text("3 levels chosen")
    page.locator("form.rush-hour button").click()
    wait_for_game(ann, "First jam")
