"""The rules in docs/rules.md, as the player sees it."""

import re

import pytest
from playwright.sync_api import expect

from e2e.play import centre, drag, expect_board, exported, load, place, start
from tests.samples import P1_WINS


def test_each_player_has_six_pieces_in_their_own_neon(page):
    start(page, "gozigen")
    for side, colour in (("P1", "rgb(0, 234, 255)"), ("P2", "rgb(74, 255, 0)")):
        for size in "LMS":
            expect(page.locator(f"[data-reserve={side}-{size}] .piece:not(.spent)")).to_have_count(2)
        expect(page.locator(f".piece.{side}").first).to_have_css("color", colour)


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_reserves_are_beside_the_board_on_a_desktop_and_above_and_below_on_a_phone(visit, device):
    page = visit(device)
    start(page, "gozigen")
    (x1, y1), (x, y), (x2, y2) = (centre(page.locator(part)) for part in (".reserve.P1", ".grid", ".reserve.P2"))
    if device == "desktop":
        assert x1 < x < x2 and abs(y1 - y2) < 2
    else:
        assert y2 < y < y1 and abs(x1 - x2) < 2


def test_player_2s_own_reserve_is_at_the_bottom_of_a_small_phone(visit):
    page = visit("phone", viewport={"width": 375, "height": 553})
    start(page, "gozigen", opponent="beginner", first="opponent")
    heights = [centre(page.locator(f".after-reply {part}"))[1] for part in (".reserve.P1", ".grid", ".reserve.P2")]
    assert heights == sorted(set(heights))


def test_the_cpus_reserve_says_that_it_is_not_yours(page):
    start(page, "gozigen", opponent="beginner")
    page.locator("[data-reserve=P2-L]").click()
    expect(page.locator("#say")).to_have_text("That piece is not yours.")


def test_selecting_makes_the_piece_glow_and_lights_the_legal_cells(page):
    load(page, "gozigen", {}, "L4", "S0")
    piece = page.locator("[data-reserve=P1-M] .piece").first
    page.locator("[data-reserve=P1-M]").click()
    expect(piece).to_have_css("filter", re.compile("brightness"))
    assert [cell.get_attribute("id")[-1] for cell in page.locator(".lit").all()] == list("01235678")
    page.keyboard.press("Escape")
    expect(page.locator(".lit")).to_have_count(0)


def test_an_illegal_cell_glows_red_with_a_message(page):
    load(page, "gozigen", {}, "L4")
    page.locator("[data-reserve=P2-L]").click()
    page.locator("#cell-4").click()
    expect(page.locator("#cell-4")).to_have_css("animation-name", "refuse")
    expect(page.locator("#say")).to_have_text("A piece can only cover a smaller one.")
    page.locator("[data-reserve=P1-S]").click()
    expect(page.locator("#say")).to_have_text("That piece is not yours.")
    expect_board(page, ply=1)


def test_covering_hides_a_piece_until_the_cover_has_moved(page):
    load(page, "gozigen", {}, "S4", "M4", "S0")
    place(page, "L4")
    place(page, "M0")
    page.locator("#cell-4").click()
    expect(page.locator("#cell-4 .piece")).to_have_count(1)
    page.locator("#cell-8").click()
    expect(page.locator("#cell-4")).to_have_attribute("aria-label", "B2: Player 2 medium")
    expect(page.locator(".trail")).to_have_css("animation-name", "trail")


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_piece_can_be_dragged(visit, device):
    page = visit(device)
    start(page, "gozigen")
    for ply, (source, cell) in enumerate((("[data-reserve=P1-L]", 4), ("[data-reserve=P2-S]", 0), ("#cell-4", 8)), 1):
        drag(page, centre(page.locator(source)), centre(page.locator(f"#cell-{cell}")), touch=device == "phone")
        expect_board(page, ply=ply)
    assert exported(page)["moves"] == ["L4", "S0", "4-8"]


def test_keys_play(page):
    start(page, "gozigen")
    for ply, keys in enumerate((["l", "5"], ["s", "ArrowUp", "ArrowLeft", "Enter"], ["5", "9"]), 1):
        for key in keys:
            page.keyboard.press(key)
        expect_board(page, ply=ply)
    assert exported(page)["moves"] == ["L4", "S3", "4-8"]


@pytest.mark.parametrize(
    ("moves", "message"),
    [(P1_WINS, "Player 1 Wins — 光が走る！"), (("S8", "L0", "S3", "L1", "M7", "M2"), "Player 2 Wins — 緑の支配！")],
)
def test_light_runs_along_a_winning_line_and_new_game_resets(page, moves, message):
    load(page, "gozigen", {}, *moves[:-1])
    place(page, moves[-1])
    expect(page.locator(".banner")).to_have_text(message)
    expect(page.locator(".winning-line path").last).to_have_css("animation-name", "run")
    page.locator("#result").get_by_role("button", name="NEW GAME（新しいゲーム）").click()
    expect_board(page, ply=0)
    expect(page.locator(".cell .piece, .winning-line")).to_have_count(0)


def test_losing_by_uncovering_a_line_is_explained(page):
    load(page, "gozigen", {}, "S6", "S0", "L0", "S1", "S7", "M2")
    place(page, "0-3")
    expect(page.locator("#result")).to_contain_text("Player 1 lifted a piece and uncovered")


@pytest.mark.parametrize(("opponent", "title", "ply"), [("local", "Two players", 1), ("intermediate", "vs CPU", 2)])
def test_the_mode_can_be_chosen(page, opponent, title, ply):
    page.goto("/gozigen")
    page.locator(f"[name=opponent][value={opponent}]").check()
    page.get_by_role("button", name="NEW GAME").click()
    expect(page.locator("h1")).to_contain_text(title)
    page.wait_for_load_state()
    place(page, "L4")
    expect_board(page, ply=ply)


def test_the_cpu_visibly_thinks_for_half_a_second_to_one_and_a_half(page):
    start(page, "gozigen", opponent="beginner")
    page.evaluate("""() => document.addEventListener("htmx:after:swap", () => {
        const style = (selector) => getComputedStyle(document.querySelector(selector));
        window.seen = {
            banner: document.querySelector(".before-reply .banner").innerText,
            reply: style(".arena.after-reply").opacity,
            delays: [".before-reply", ".arena.after-reply"].map((part) => parseFloat(style(part).animationDelay)),
        };
    })""")
    for move in ("L4", "L{}"):
        free = page.locator("button.cell[aria-label$=empty]").first.get_attribute("id")[-1]
        place(page, move.format(free))
        seen = page.evaluate("seen")
        assert seen["banner"] == "The CPU is thinking…"
        assert seen["reply"] == "0"
        assert 0.5 <= seen["delays"][0] == seen["delays"][1] <= 1.5
        expect(page.locator(".before-reply")).to_have_count(0)
        expect(page.locator(".arena")).to_have_css("opacity", "1")


def test_the_board_takes_clicks_when_its_script_arrives_after_the_cpu_has_thought(page):
    def slowly(route):
        page.wait_for_timeout(1500)
        route.continue_()

    page.route("**/board.js", slowly)
    start(page, "gozigen", opponent="beginner", first="opponent")
    place(page, "L" + page.locator("button.cell[aria-label$=empty]").first.get_attribute("id")[-1])
    expect_board(page, ply=3)
