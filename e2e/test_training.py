"""Training and runs, in each game that has them."""

import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from e2e.play import expect_board
from e2e.puzzles import Puzzles
from tests.training.puzzles import GAMES
from webapp.store.models import SavedGame
from webapp.training.runs import LENGTH


@pytest.fixture
def puzzles(page, running_site):
    return Puzzles(page, running_site[1])


@pytest.mark.parametrize("game", GAMES)
def test_training_through_a_hit_a_miss_and_a_reload(page, puzzles, game):
    page.goto(f"/{game}/train")
    next_puzzle = page.get_by_role("button", name="Next puzzle")
    puzzles.wait_for_new(next_puzzle.click)
    puzzles.solve()
    expect(page.locator("#rating-move")).to_contain_text("(+")

    puzzles.wait_for_new(next_puzzle.click)
    waiting = page.url
    page.reload()
    page.goto(f"/{game}/train")
    puzzles.wait_for_new(next_puzzle.click)
    assert page.url == waiting
    puzzles.miss()
    expect(page.locator("#rating-move")).to_contain_text("(−")
    rating = re.search(r"\d+", page.locator("#rating-move").inner_text())[0]

    page.goto(f"/{game}/train")
    expect(page.locator("[data-rating]")).to_have_attribute("data-rating", rating)
    expect(page.locator(".chart")).to_be_visible()


@pytest.mark.parametrize(("game", "points"), [("rush-hour", "6"), ("gozigen", "2")])
def test_a_run_goes_from_puzzle_to_puzzle_and_ends_by_itself(page, puzzles, running_site, game, points):
    page.goto(f"/{game}/run")
    puzzles.wait_for_new(page.get_by_role("button", name="Start").click)
    puzzles.wait_for_new(puzzles.solve)
    puzzles.wait_for_new(page.locator("#resign").click)
    puzzles.wait_for_new(puzzles.solve)
    expect(page.locator("#run-bar")).to_have_attribute("data-points", points)

    with running_site[1].write() as session:
        session.execute(update(SavedGame).values(deadline=SavedGame.deadline - LENGTH))
    expect(page.locator("h2[data-points]")).to_have_attribute("data-points", points, timeout=15_000)
    expect(page.locator("#bests")).to_contain_text("Your best run!")
    expect(page.locator("#rungs > li")).to_have_count(4)
    page.get_by_role("button", name="Try again").nth(1).click()
    expect_board(page, status="playing", ply=0)
