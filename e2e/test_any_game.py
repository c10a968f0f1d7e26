import pytest
from playwright.sync_api import expect

from e2e.play import expect_board, exported, load, place, slide, start, steer
from tests.samples import P1_WINS, solution

GAMES = [
    ("rush-hour", {"level": "gate-005"}, slide, solution("gate-005")[0]),
    ("gozigen", {}, place, "L4"),
    ("thud-and-tile", {"mode": "step"}, steer, "LH"),
]


def begin(page, game, options):
    start(page, game, **options)
    if game == "thud-and-tile":
        page.wait_for_selector("[data-phase=playing]")


@pytest.mark.parametrize(("game", "options", "make", "move"), GAMES)
def test_undo_and_redo(page, game, options, make, move):
    begin(page, game, options)
    live_region = page.locator("#say").element_handle()
    make(page, move)
    expect_board(page, ply=1)
    announced = live_region.text_content().strip()
    page.locator("#undo").click()
    if game == "thud-and-tile":
        page.get_by_role("button", name="Undo anyway").click()
    expect_board(page, ply=0)
    expect(page.locator("#undo")).to_be_focused()
    page.keyboard.press("Control+y")
    expect_board(page, ply=1, revision=3)
    assert exported(page)["moves"] == [move]
    assert live_region.evaluate("(region) => region.isConnected && region.textContent.trim()") == announced


def test_a_double_click_plays_once(page):
    start(page, "gozigen")
    page.locator("[data-reserve=P1-L]").click()
    page.locator("#cell-4").dblclick()
    expect_board(page, ply=1)
    place(page, "S0")
    assert exported(page)["moves"] == ["L4", "S0"]


def test_a_second_tab_is_told_that_the_game_moved_on(page, provoked):
    provoked.append("409")
    start(page, "gozigen")
    second = page.context.new_page()
    second.goto(page.url)
    place(page, "L4")
    place(second, "S0")
    expect(second.locator("#say")).to_contain_text("another tab")
    expect(second.locator("#cell-4")).to_have_attribute("aria-label", "B2: Player 1 large · last move")
    assert exported(page)["moves"] == ["L4"]


def test_moves_made_offline_are_sent_once_the_connection_is_back(page, provoked):
    provoked.append("INTERNET_DISCONNECTED")
    start(page, "gozigen")
    page.context.set_offline(True)
    page.locator("[data-reserve=P1-L]").click()
    page.locator("#cell-4").click()
    expect(page.locator("#notice")).to_contain_text("Offline")
    page.context.set_offline(False)
    expect_board(page, ply=1)
    expect(page.locator("#notice")).to_be_empty()
    assert exported(page)["moves"] == ["L4"]


def test_back_after_the_end_shows_the_finished_game(page):
    load(page, "gozigen", {}, *P1_WINS[:-1])
    place(page, P1_WINS[-1])
    page.get_by_role("link", name="My games").click()
    expect(page.locator("h1")).to_have_text("My games")
    page.go_back()
    expect_board(page, status="over")


def test_the_replay_plays_scrubs_and_takes_keys(page):
    load(page, "gozigen", {}, *P1_WINS)
    page.goto(page.url + "/replay")
    for key, reached in (("ArrowRight", 1), ("End", 5), ("ArrowLeft", 4), ("Home", 0)):
        page.keyboard.press(key)
        expect_board(page, ply=reached)
    page.locator("#scrub").fill("3")
    expect(page.locator(".cell > .piece")).to_have_count(3)
    page.keyboard.press("Space")
    expect_board(page, ply=5)
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")


def test_a_game_can_be_deleted_and_the_language_switched(page):
    start(page, "gozigen")
    page.goto("/games")
    page.get_by_role("button", name="Delete", exact=True).click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".empty")).to_be_visible()
    page.get_by_role("button", name="日本語").click()
    expect(page.locator(".empty h2")).to_have_text("まだゲームがありません")


def test_esc_closes_a_question_in_a_game_that_uses_esc(page):
    start(page, "rush-hour", level="gate-003")
    page.locator("#hint").click()
    expect(page.get_by_role("button", name="Show the hint")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Show the hint")).to_be_hidden()


@pytest.mark.parametrize("clipboard", ["undefined", "{writeText: () => Promise.reject(new Error('no'))}"])
def test_copy_works_without_the_clipboard_api(page, clipboard):
    page.add_init_script(f"Object.defineProperty(navigator, 'clipboard', {{value: {clipboard}}})")
    page.goto("/rush-hour/editor")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
