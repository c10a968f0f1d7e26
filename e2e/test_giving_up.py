"""The questions that stand between a player and help that costs a ranking."""

import json

import pytest
from playwright.sync_api import expect

from e2e.layout.gozigen import cpu_move
from e2e.play import expect_board, post, send, someones_clear, start

pytestmark = pytest.mark.parametrize("device", ["phone", "no-script"])


@pytest.fixture
def provoked():
    return ["status of 403"]


def start_ranked(page):
    """Returns a ranked game's address and its one move."""
    start(page, "gozigen", opponent="beginner", first="opponent")
    return page.url, cpu_move(page)


def give_up(page, ranked, help_shown):
    expect(page.locator(help_shown)).to_have_count(0)
    assert ranked.endswith(page.locator("#in-the-way").get_attribute("href"))
    page.locator("#give-up").click()
    expect(page.locator(help_shown).first).to_be_attached()
    expect(page.locator("#give-up")).to_have_count(0)
    page.goto(ranked)
    expect(page.locator(".board-head")).to_contain_text("Not ranked")


def test_a_hint_comes_once_the_other_games_ranking_is_given_up(visit, device):
    page = visit(device)
    ranked, move = start_ranked(page)
    game = post(page, "/gozigen/new", opponent="local")
    send(page, game, "moves", move=move)
    page.goto(game)
    page.locator("#hint").click()
    give_up(page, ranked, "#say [data-hint]")


def test_so_does_the_analysis_board(visit, device):
    page = visit(device)
    ranked, move = start_ranked(page)
    page.goto(f"/gozigen/analysis?line={move}")
    give_up(page, ranked, ".results [data-move]")


def test_a_clear_is_imported_once_its_cost_is_accepted(visit, friend, device):
    page = visit(device)
    clear = json.dumps(someones_clear(friend)).encode()
    page.goto("/import")
    page.locator("[type=file]").set_input_files({"name": "clear.json", "mimeType": "application/json", "buffer": clear})
    page.locator("main .primary").click()
    expect(page.locator(".problem")).to_contain_text("not ranked for you")
    expect(page.locator(".problem")).to_be_in_viewport()
    page.locator("#import-anyway").click()
    expect_board(page, status="over")
