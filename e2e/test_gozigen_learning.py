import pytest
from playwright.sync_api import expect

from e2e.play import COUNT_TONES, expect_board, fits_the_screen, place, post, start
from webapp.games.gozigen.lessons import LESSONS

FIGURES_OVER_PIECES = """() => [...document.querySelectorAll(".cell")].filter((cell) => {
    const top = cell.querySelector(".results").getBoundingClientRect().top;
    return [...cell.querySelectorAll(".piece use")].some((piece) => piece.getBoundingClientRect().bottom > top);
}).length"""


def test_a_newcomer_finishes_the_lessons(visit):
    page = visit("phone", reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("button", name="Lesson 1").click()
    for lesson in LESSONS.values():
        expect(page.locator("h1")).to_contain_text(f"Lesson {lesson.number}:")
        page.wait_for_load_state()
        for move in lesson.script[::2]:
            place(page, move)
        expect(page.locator("#verdict")).to_have_text("Well done!")
        page.locator("#result .primary").click()
    page.locator("#game-menu").click()
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("#lessons-done")).to_have_text("Cleared: 8 of 8")


def test_a_failed_puzzle_plays_out_why_and_waits_among_the_missed(page):
    start(page, "gozigen", puzzle="puzzle-004")
    place(page, "S0")
    expect(page.locator("#verdict")).to_have_text("That move loses")
    page.get_by_role("link", name="Watch why").click()
    expect(page.locator(".winning-line.P2")).to_be_attached()
    expect(page.locator("#say")).to_contain_text("It makes three in a row.")
    page.goto("/gozigen/puzzles")
    page.get_by_role("link", name="Missed (1)").click()
    page.locator(".tried").click()
    expect(page.locator("h1")).to_contain_text("Puzzle 4")


@pytest.mark.parametrize("device", ["desktop", "no-script"])
def test_an_analysed_position_is_played_on(visit, device):
    page = visit(device)
    page.goto("/gozigen/analysis?line=L4+S0+M0+L8")
    page.locator("#ply-1").click()
    expect_board(page, ply=1)
    page.locator("#forward").click()
    expect_board(page, ply=2)
    place(page, "L0")
    page.get_by_role("button", name="Play from here").click()
    page.get_by_role("button", name="Advanced").click()
    expect(page.locator("h1")).to_have_text("vs CPU: Advanced")
    page.wait_for_load_state()
    place(page, "L8")
    expect_board(page, ply=2)


def test_the_analysis_boards_link_is_copied_and_its_keys_step(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/gozigen/analysis?line=L4+S0")
    page.keyboard.press("ArrowLeft")
    expect_board(page, ply=1)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.keyboard.press("ArrowRight")
    expect_board(page, ply=2)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 553), (390, 844), (802, 293), (1280, 800)])
def test_the_analysis_boards_advice_and_figures_all_show_and_hide_no_piece(visit, width, height):
    page = visit(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto("/gozigen/analysis?line=S4+M4+L4+S0+M0+L8")
    assert page.evaluate(FIGURES_OVER_PIECES) == 0
    expect(page.locator(".results > :not(:visible)")).to_have_count(0)
    expect(page.locator("#advice")).to_be_in_viewport(ratio=1)
    assert fits_the_screen(page)


def test_a_move_makes_a_sound_unless_muted(page):
    page.add_init_script(COUNT_TONES)
    start(page, "gozigen")
    place(page, "L4")
    page.wait_for_function("() => window.tones === 1")
    page.get_by_role("button", name="Mute").click()
    start(page, "gozigen")
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")
    place(page, "L4")
    page.locator(".placed").evaluate("(piece) => Promise.all(piece.getAnimations().map((each) => each.finished))")
    assert page.evaluate("window.tones") == 0


def test_two_players_are_not_asked_who_starts(page):
    page.goto("/gozigen")
    page.locator("[value=local]").check()
    expect(page.get_by_text("Who starts")).to_be_hidden()
    page.locator("[value=pro]").check()
    expect(page.get_by_text("Who starts")).to_be_visible()


def test_a_deleted_invitation_stops_inviting(page, friend, provoked):
    provoked.append("404")
    game = post(friend, "/gozigen/new", opponent="friend")
    page.goto(game)
    expect(page.get_by_text("This invitation has been deleted")).to_be_hidden()
    post(friend, f"{game}/delete")
    expect(page.get_by_text("This invitation has been deleted")).to_be_visible()
    expect(page.get_by_role("button", name="Join")).to_be_hidden()
