"""A pause, the host's controls, and the call to a round, as open pages meet them."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from e2e.falling import expect_phase, falling
from e2e.play import drag_car, expect_all_sent, expect_board, pick_and_place, post, send, slide, steer
from e2e.rooms import confirm, join, open_room, start_round, wait_for_game
from e2e.test_drafts import draw_car, expect_editor
from tests.samples import solution

SHORTEST = solution("gate-001")
# The game's time passes only when the test adds to it.
OWN_TIME = "window.now = 0; performance.now = () => window.now"
PASS = "(time) => { window.now += time; return new Promise(requestAnimationFrame); }"
HOLD_MOVES = """() => {
    const real = fetch, gate = new Promise((open) => (window.openGate = open));
    window.fetch = async (url, options) => (url.endsWith("/moves") && await gate, real(url, options));
}"""
WAKE_LOCKS = """
    window.locks = 0;
    const request = async () => (window.locks++, { release: () => window.locks-- });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def room_of(host):
    return urlsplit(host.url).path


def expect_covered(page):
    expect(page.get_by_text("Eyes on the teacher")).to_be_visible()
    expect_board(page, status="waiting")
    expect(page.locator(".car, .cell, .well")).to_have_count(0)


def expect_uncovered(page):
    expect(page.locator("#cover")).to_have_count(0)
    expect_board(page, status="playing")


def test_a_falling_piece_is_where_it_was_after_a_pause(page, visit):
    player = visit()
    player.add_init_script(OWN_TIME)
    join(player, open_room(page), "Ann")
    start_round(page, "thud-and-tile")
    expect_phase(player, "playing")
    steer(player, "HLL")
    expect_board(player, ply=1)
    player.evaluate(PASS, 900)
    before = falling(player)

    page.locator("#pause-room").click()
    expect_covered(player)
    steer(player, "RH")
    for _ in range(3):
        player.evaluate(PASS, 900)
    page.locator("#resume-room").click()
    expect_uncovered(player)
    assert falling(player) == before

    player.evaluate(PASS, 800)
    assert falling(player) == {(x, y + 1): colour for (x, y), colour in before.items()}
    steer(player, "H")
    expect_board(player, ply=2)


@pytest.mark.parametrize("reloads", [False, True])
def test_moves_that_meet_the_pause_are_sent_again(page, visit, provoked, reloads):
    provoked.append("status of 409")
    player = join(visit(), open_room(page), "Ann")
    start_round(page, "rush-hour", levels="gate-1")
    wait_for_game(player, "Gate 1")
    player.evaluate(HOLD_MOVES)
    for move in SHORTEST[:2]:
        drag_car(player, move)
    post(page, f"{room_of(page)}/pause")
    expect_covered(player)
    with player.expect_response(lambda response: response.status == 409):
        player.evaluate("openGate()")
    if reloads:
        player.reload()
        expect_covered(player)
    post(page, f"{room_of(page)}/resume")
    expect_all_sent(player)
    expect_board(player, ply=2)
    expect(player.locator("#notice")).to_be_empty()
    drag_car(player, SHORTEST[2])
    expect(page.locator("#leaders")).to_contain_text("★ 3")


def test_an_arena_is_covered_on_the_projector_too_and_goes_on(page, visit):
    code = open_room(page)
    ann, ben = join(visit(), code, "Ann"), join(visit(), code, "Ben")
    start_round(page, "gozigen", clock="10+0")
    wait_for_game(ann, "Round 1")
    pick_and_place(ann, "L4")
    expect_board(ben, ply=1)
    page.locator("#pause-room").click()
    expect_covered(ann)
    ben.reload()
    expect_covered(ben)
    expect(page.locator("#round")).to_contain_text("Eyes on the teacher")
    expect(page.locator(".live-boards")).to_have_count(0)
    page.locator("#resume-room").click()
    expect_uncovered(ben)
    pick_and_place(ben, "S0")
    expect_board(ann, ply=2, status="playing")


def test_a_host_who_plays_runs_the_round_from_their_board_and_the_projector_stays_one(page, provoked):
    provoked.append("status of 409")
    code = open_room(page)
    room = post(page, "/join", code=code, name="Teacher")
    projector = page.context.new_page()
    projector.goto(f"{room}?view=projector")
    page.reload()
    start_round(projector, "rush-hour", levels="gate-1")
    wait_for_game(page, "Gate 1")
    with projector.expect_navigation():
        projector.locator("#add-time").click()
    projector.get_by_role("link", name="Players and settings").click()
    projector.get_by_role("link", name="Back to the room").click()
    projector.wait_for_url("**?view=projector")

    page.evaluate(HOLD_MOVES)
    drag_car(page, SHORTEST[0])
    projector.locator("#pause-room").click()
    expect_covered(page)
    with page.expect_response(lambda response: response.status == 409):
        page.evaluate("openGate()")
    page.locator("#resume-room").click()
    expect_board(page, ply=1, status="playing")

    page.locator("#host").click()
    page.locator("#pause-room").click()
    expect_covered(page)
    page.locator("#resume-room").click()
    expect_uncovered(page)
    slide(page, SHORTEST[1])
    page.locator("#host").click()
    page.locator("#end-round").click()
    page.get_by_role("button", name="End it now").click()
    expect(projector.locator(".podium")).to_contain_text("Teacher")
    assert projector.url.endswith("view=projector")


def test_a_round_takes_a_member_out_of_the_editor_and_their_drawing_is_kept(page, visit):
    player = join(visit(), open_room(page), "Ann")
    player.goto("/rush-hour/editor")
    draw_car(player)
    expect_editor(player, cars=2)
    expect_all_sent(player)
    start_round(page, "rush-hour", levels="gate-1")
    wait_for_game(player, "Gate 1")
    player.goto("/rush-hour/editor", wait_until="commit")
    expect_editor(player, cars=2)
    player.locator("#calls").get_by_role("link", name="Go to the game").click()
    wait_for_game(player, "Gate 1")


def test_a_members_page_follows_their_removal_and_return_and_the_rooms_end(page, visit, provoked):
    provoked.append("status of 40[34]")
    player = join(visit(), open_room(page), "Ann")
    page.get_by_role("link", name="Players and settings").click()
    confirm(page, page.get_by_role("button", name="Remove"))
    expect(player.locator("main")).to_contain_text("The host has removed you")
    page.get_by_role("button", name="Let back in").click()
    expect(player.locator("main")).to_contain_text("You are in")
    confirm(page, page.locator("#delete-room"))
    expect(player.locator("main")).to_contain_text("has been deleted")


def test_a_wrong_code_gets_the_focus_and_back_from_a_game_skips_the_form(page, visit, provoked):
    provoked.append("status of 404")
    code, player = open_room(page), visit()
    player.goto("/games")
    player.goto("/join")
    player.locator("main [name=code]").fill("000000")
    player.locator("main [name=name]").fill("Ann")
    player.keyboard.press("Enter")
    expect(player.locator(".problem")).to_be_visible()
    expect(player.locator("main [name=code]")).to_be_focused()
    player.locator("main [name=code]").fill(code)
    player.keyboard.press("Enter")
    expect(player.locator("main")).to_contain_text("You are in")
    start_round(page, "rush-hour", levels="gate-1")
    wait_for_game(player, "Gate 1")
    player.go_back()
    player.wait_for_url("**/games")


def test_a_page_asks_to_stay_awake_only_while_it_waits(page, visit):
    player = visit()
    player.add_init_script(WAKE_LOCKS)
    join(player, open_room(page), "Ann")
    player.wait_for_function("() => window.locks === 1")
    start_round(page, "rush-hour", levels="gate-1")
    wait_for_game(player, "Gate 1")
    player.wait_for_function("() => window.locks === 0")


def test_a_page_without_javascript_says_that_it_is_there_and_waits_out_a_pause(page, visit):
    player = join(visit("no-script"), open_room(page), "Ann")
    with player.expect_response("**/here", timeout=60_000) as noted:
        start_round(page, "rush-hour", levels="gate-1")
    assert noted.value.status == 204
    wait_for_game(player, "Gate 1")
    post(page, f"{room_of(page)}/pause")
    player.locator(f"[data-car='{SHORTEST[0][0]}']").click()
    expect_covered(player)
    post(page, f"{room_of(page)}/resume")
    expect_uncovered(player)


def test_a_racer_who_tops_out_tries_again(page, visit):
    player = join(visit(), open_room(page), "Ann")
    start_round(page, "thud-and-tile", mode="step")
    wait_for_game(player, "Round 1")
    first = urlsplit(player.url).path
    while 'data-status="playing"' in player.request.get(first).text():
        send(player, first, "moves", move="H")
    player.reload()
    player.locator("#try-again-form button").click()
    expect_board(player, status="playing", ply=0)
    expect_phase(player, "playing")
    steer(player, "H")
    expect_board(player, ply=1)


def test_a_host_pauses_an_assignment_from_its_grid(page, visit):
    player = join(visit(), open_room(page), "Ann")
    assignment = post(page, f"{room_of(page)}/assignments", tasks="thud-and-tile:lesson-1")
    player.goto(post(player, f"{assignment}/play"))
    expect_phase(player, "playing")
    before = falling(player)
    page.goto(assignment)
    page.locator("#pause-room").click()
    expect(player.get_by_text("Eyes on the teacher")).to_be_visible()
    expect(player.locator("#board")).to_be_hidden()
    steer(player, "LH")
    page.locator("#resume-room").click()
    expect_uncovered(player)
    assert falling(player) == before
