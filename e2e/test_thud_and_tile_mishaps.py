"""Nothing that goes wrong around a game, and no stray press, costs the player a piece."""

import pytest
from playwright.sync_api import expect

from e2e.falling import begin, blocks, corner, expect_phase, stop_the_clock
from e2e.line import cut_before, held
from e2e.play import centre, expect_all_sent, expect_board, exported, is_over, ply, post, start_from, steer
from tests.samples import row_clear

BREAKAGES = {
    "no storage": """Object.defineProperty(window, "localStorage", {get() { throw new Error("no"); }})""",
    "full storage": """Storage.prototype.setItem = () => { throw new Error("no"); }""",
    "no audio": "delete window.AudioContext",
    "broken audio": """OscillatorNode.prototype.start = () => { throw new Error("no"); }""",
    "old browser": "delete window.BroadcastChannel; delete crypto.__proto__.randomUUID; delete AbortSignal.timeout",
}


@pytest.fixture
def page(visit, line):
    page = visit(base_url=line.url)
    stop_the_clock(page)
    return page


def expect_gravity(page):
    expect_phase(page, "playing")
    top = corner(page)[1]
    page.clock.run_for(850)
    assert corner(page)[1] == top + 1


def drop_until_over(page, device="desktop"):
    while not is_over(page):
        before = ply(page)
        steer(page, "H", device)
        expect_board(page, ply=before + 1)


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_the_game_runs_without_a_browser_feature(page, breakage):
    page.add_init_script(BREAKAGES[breakage])
    begin(page)
    steer(page, "LCH")
    expect_board(page, ply=1)
    expect_gravity(page)


def test_an_error_in_one_frame_does_not_stop_the_next(page, provoked):
    provoked.append("this once")
    begin(page)
    page.evaluate("""() => {
        const layer = document.querySelector(".well .live");
        layer.replaceChildren = () => { delete layer.replaceChildren; throw new Error("this once"); };
    }""")
    with pytest.raises(Exception, match="this once"):
        page.clock.run_for(850)
    page.clock.run_for(800)
    expect_gravity(page)


def test_pieces_locked_offline_are_shown_and_sent_after_a_reload(page, line):
    begin(page)
    line.spoil(held)
    steer(page, "LLLHRRRH")
    line.spoil(cut_before)
    page.reload()
    expect_phase(page, "paused")
    expect(page.locator(".well .live i:not(.ghost)")).to_have_count(12)
    line.mend()
    page.clock.resume()
    expect_board(page, ply=2)
    assert exported(page)["moves"] == ["LLLH", "RRRH"]


def test_after_a_reload_a_waiting_full_row_holds_the_next_piece_back(page, line):
    start_from(page, "thud-and-tile", row_clear())
    expect_phase(page, "playing")
    line.spoil(held)
    steer(page, "RRRH")
    page.reload()
    expect(page.locator("main")).to_have_attribute("data-stage", "blink")
    assert blocks(page, ".live .ghost") == {}


def test_a_hanging_request_pauses_the_game_until_the_player_resumes(page, line):
    begin(page)
    line.spoil(held)
    steer(page, "H")
    page.clock.run_for(3500)
    expect_phase(page, "offline")
    expect(page.locator("#notice")).to_contain_text("slow to answer")
    place = corner(page)
    line.mend()
    expect_board(page, ply=1)
    page.clock.run_for(5000)
    expect_phase(page, "paused")
    page.keyboard.press("Enter")
    assert corner(page) == place
    expect_gravity(page)


def test_running_out_of_pieces_pauses_the_game_until_the_player_resumes(page, line):
    begin(page)
    line.spoil(held)
    steer(page, "LLLHRRRHH")
    expect_phase(page, "offline")
    line.mend()
    expect_board(page, ply=3)
    expect_phase(page, "paused")


def test_enter_after_undo_resumes(page):
    begin(page)
    steer(page, "HHH")
    expect_board(page, ply=3)
    for reached in (2, 1):  # the first costs the ranking, and asks
        page.locator("#undo").click()
        if reached == 2:
            page.get_by_role("button", name="Undo anyway").click()
        expect_board(page, ply=reached)
        expect_phase(page, "paused")
        page.keyboard.press("Enter")
        expect_phase(page, "playing")
    expect_all_sent(page)
    expect_board(page, ply=1)


def test_a_question_keeps_the_game_paused_and_esc_only_closes_it(page):
    begin(page)
    steer(page, "H")
    expect_board(page, ply=1)
    page.locator("#undo").click()
    page.keyboard.press("p")
    expect_phase(page, "paused")
    page.keyboard.press("Escape")
    expect(page.locator(".question:popover-open")).to_have_count(0)
    expect_phase(page, "paused")
    expect(page.locator("#resume")).to_be_focused()


def test_an_undo_that_is_pressed_before_the_first_reply_still_asks(page, line):
    page.goto(post(page, "/thud-and-tile/daily"))
    expect_phase(page, "playing")
    line.spoil(held)
    steer(page, "H")
    page.locator("#undo").click()
    expect(page.locator(".question:popover-open")).to_be_visible()


def test_a_hard_drop_just_after_a_piece_has_locked_by_itself_is_ignored(page):
    begin(page)
    steer(page, "D" * 20)
    page.clock.run_for(600)
    steer(page, "H")
    expect_all_sent(page)
    expect_board(page, ply=1)
    page.clock.run_for(300)
    steer(page, "H")
    expect_board(page, ply=2)


def test_a_hard_drop_just_after_the_end_does_not_skip_the_result(page):
    post(page, "/thud-and-tile/settings", preset="modern")
    begin(page, lesson=1)
    page.keyboard.press("Space")
    expect(page.locator("#result .primary")).to_be_focused()
    page.keyboard.press("Space")
    assert page.evaluate("document.querySelector('.htmx-request')") is None
    expect(page.locator("#result")).to_be_visible()
    page.clock.run_for(1500)
    with page.expect_navigation():
        page.keyboard.press("Space")


def test_a_tap_on_hard_drop_just_after_the_end_does_not_reach_the_result(visit):
    page = visit("phone")
    stop_the_clock(page)
    begin(page)
    thumb = centre(page.locator("#input-H"))
    drop_until_over(page, "phone")
    expect(page.locator("#result")).to_be_visible()
    reaches_result = "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('#result'))"
    assert not page.evaluate(reaches_result, thumb)
    page.clock.run_for(1500)
    assert page.evaluate(reaches_result, thumb)
