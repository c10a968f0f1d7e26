"""Timing, under a controlled clock."""

import pytest
from playwright.sync_api import expect

from e2e.falling import begin, blocks, corner, expect_phase, falling, next_piece, settled, stop_the_clock
from e2e.play import expect_board, exported, load, steer
from tests.samples import GAPPED, row_clear

HIDE_TAB = """Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"))"""


@pytest.fixture
def page(page):
    stop_the_clock(page)
    return page


def landed(page):
    begin(page)
    steer(page, "D" * 20)


def test_a_key_moves_the_piece_before_any_time_has_passed(page):
    begin(page)
    x, y = corner(page)
    page.keyboard.press("ArrowRight")
    assert corner(page) == (x + 1, y)


def test_a_held_key_repeats_after_167_ms_then_every_33(page):
    load(page, "thud-and-tile", {"pieces": ["Icmyc"]})
    expect_phase(page, "playing")
    for held, x in ((166, 1), (167, 2), (199, 2), (200, 3), (232, 3), (233, 4)):
        steer(page, "L" * 6)
        page.keyboard.down("ArrowRight")
        page.keyboard.down("ArrowRight")  # the keyboard's own repeat, which must do nothing
        page.clock.run_for(held)
        page.keyboard.up("ArrowRight")
        page.clock.run_for(20)
        assert corner(page)[0] == x, held


def test_holding_left_and_tapping_right_goes_right_then_resumes_left(page):
    load(page, "thud-and-tile", {"pieces": ["Icmyc"]})
    expect_phase(page, "playing")
    steer(page, "RRR")
    page.keyboard.down("ArrowLeft")
    page.clock.run_for(170)
    page.keyboard.down("ArrowRight")
    page.clock.run_for(100)
    assert corner(page)[0] == 5
    page.keyboard.up("ArrowRight")
    page.clock.run_for(50)
    assert corner(page)[0] == 4


@pytest.mark.parametrize("hertz", [60, 144])
def test_gravity_is_a_row_each_800_ms_at_any_frame_rate(page, hertz):
    page.add_init_script(f"window.requestAnimationFrame = (draw) => setTimeout(draw, 1000 / {hertz})")
    begin(page)
    top = corner(page)[1]
    for elapsed, rows in ((780, 0), (40, 1), (3160, 4), (40, 5)):
        page.clock.run_for(elapsed)
        assert corner(page)[1] == top + rows


def is_locked(page):
    page.clock.run_for(17)
    return corner(page)[1] < 5


def test_a_piece_locks_500_ms_after_it_lands(page):
    landed(page)
    page.clock.run_for(480)
    assert not is_locked(page)
    page.clock.run_for(3)
    assert is_locked(page)
    expect_board(page, ply=1)


def test_a_shift_restarts_the_lock_delay_15_times_at_most(page):
    landed(page)
    for input in "LR" * 7 + "L":
        page.clock.run_for(400)
        steer(page, input)
    page.clock.run_for(400)
    steer(page, "R")
    assert not is_locked(page)
    page.clock.run_for(90)
    assert is_locked(page)


def test_dithering_never_makes_a_move_too_long(page):
    begin(page, mode="step")
    page.evaluate("""() => {
        for (let n = 0; n < 3000; n++)
            for (const type of ["keydown", "keyup"]) {
                const code = ["ArrowLeft", "ArrowDown", "ArrowRight"][n % 3];
                document.body.dispatchEvent(new KeyboardEvent(type, {code, bubbles: true}));
            }
    }""")
    shown = blocks(page, ".live .ghost")
    steer(page, "H")
    expect_board(page, ply=1)
    assert len(exported(page)["moves"][0]) < 20
    assert blocks(page, ".field i") == shown


def test_two_full_rows_with_a_gap_blink_turn_solid_and_sink_at_120_ms_a_step(page):
    load(page, "thud-and-tile", {"pieces": ["Icmyc", "Tcmyc", "Ocmyc"], "field": ["m.........", *GAPPED]})
    expect_phase(page, "playing")
    steer(page, "CRRRRH")
    expect_board(page, ply=1)
    page.clock.run_for(60)
    seen = []
    for _ in range(10):
        rows = [sorted({y for _, y in blocks(page, f".well .{kind}")}) for kind in ("inverted", "solid")]
        seen.append((page.locator("main").get_attribute("data-stage"), *rows))
        page.clock.run_for(120)
    assert seen == [
        *[("blink", [16, 18], []), ("blink", [], [])] * 3,
        ("vanish", [], []),
        ("solid", [], [16, 18]),
        ("thud", [], [17, 19]),
        ("thud", [], [18, 19]),
    ]
    assert settled(page)[17:] == ("m.........", "#" * 10, "#" * 10)


def test_after_a_row_the_piece_shown_as_next_comes_next(page):
    load(page, "thud-and-tile", row_clear(eraseLine=True, chainBonus=1))
    expect_phase(page, "playing")
    shown = next_piece(page)
    steer(page, "RRRH")
    expect_board(page, ply=1)
    stages = set()
    for _ in range(30):
        if stage := page.locator("main").get_attribute("data-stage"):
            stages.add(stage)
            assert next_piece(page) == shown
        page.clock.run_for(60)
    assert stages == {"blink", "vanish", "solid", "sink", "thud", "highlight", "erase"}
    assert falling(page) == {(x + 3, y): colour for (x, y), colour in shown.items()}


def test_the_replay_viewer_shows_the_animation_too(page):
    load(page, "thud-and-tile", row_clear(), "RRRH")
    page.goto(page.url + "/replay", wait_until="networkidle")
    page.locator("#forward").click()
    expect(page.locator(".inverted")).to_have_count(10)
    page.clock.run_for(2000)
    assert settled(page)[18:] == ("y.........", "#" * 10)


@pytest.mark.parametrize("leave", ["dispatchEvent(new Event('blur'))", HIDE_TAB])
def test_leaving_pauses_and_hides_a_ranked_field_and_no_key_sticks(page, leave):
    begin(page)
    page.keyboard.down("ArrowLeft")
    place = corner(page)
    page.evaluate(leave)
    expect_phase(page, "paused")
    expect(page.locator(".well .live")).to_have_css("visibility", "hidden")
    page.clock.run_for(5000)
    page.keyboard.press("Enter")
    page.clock.run_for(500)
    expect_phase(page, "playing")
    assert corner(page) == place
