"""What two friends do in a duel, in a browser."""

import re

from playwright.sync_api import expect

from e2e.play import post, stand_aside

PATIENCE = 30_000  # milliseconds, for a countdown on a busy machine


def wait_for_start(page):
    expect(page.locator("#board[data-status=playing]")).to_be_visible(timeout=PATIENCE)
    page.wait_for_load_state()


def wait_for_result(page, score):
    expect(page.locator(f"#duel [data-score='{score}']")).to_be_visible(timeout=PATIENCE)
    page.wait_for_load_state()


def level_on(page):
    return "classic-{:0>3}".format(re.search(r"\d+", page.locator("#board h1").text_content())[0])


def game_of(visitor, duel):
    return visitor.request.get(f"{duel}/play", max_redirects=0).headers["location"]


def start_duel(page, friend, game="rush-hour", **options):
    """Returns the duel's path, once the page has its board."""
    stand_aside(page)
    duel = post(page, f"/{game}/new", opponent="friend", **options)
    post(friend, f"{duel}/join")
    page.goto(f"{duel}/play")
    wait_for_start(page)
    return duel
