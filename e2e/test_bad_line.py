"""Every kind of action through every kind of bad line. Each ends done once, with the page as the server has it.

An action is a generator in three parts, divided by `yield`: getting ready, the press, and what must then be true.
"""

import json
import re
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from e2e.duels import game_of, start_duel, wait_for_result, wait_for_start
from e2e.falling import begin, expect_phase
from e2e.line import bad_gateway, cut_after, cut_before, hanging, held, slow
from e2e.play import (
    PASSWORD,
    drag_car,
    expect_all_sent,
    expect_board,
    exported,
    fill_in_account,
    own_games,
    pick_and_place,
    post,
    send,
    slide,
    start,
    start_from,
    start_online,
    steer,
)
from e2e.rooms import join as join_room
from e2e.rooms import open_room, start_round, wait_for_game
from tests.samples import EASY, P1_WINS, row_clear, setup, solution
from tests.visitor import record

# What the page, or the given HTML, shows of the server's state. It leaves out what only a fresh move or a script adds.
PICTURE = """(html) => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    const each = (selector, read) => [...page.querySelectorAll(selector)].map(read);
    return [
        each("#board", ({dataset}) => [dataset.revision, dataset.ply, dataset.status, dataset.pulse]),
        each("h1, .offers p, .total, .card h3", (text) => text.textContent),
        each(".car, button.cell, .pencil", (part) => [part.ariaLabel, part.dataset.x, part.dataset.y]),
        each(".field i", (block) => block.className),
    ];
}"""


def slide_a_car(page, _friend):
    start_from(page, "rush-hour", setup(EASY))
    yield
    drag_car(page, "B+2")
    yield
    expect_board(page, revision=1)
    assert exported(page)["moves"] == ["B+2"]


def move_against_the_cpu(page, _friend):
    start(page, "gozigen", opponent="beginner")
    yield
    pick_and_place(page, "L4")
    yield
    expect_board(page, revision=1, ply=2)


def fill_a_row(page, _friend):
    start_from(page, "thud-and-tile", row_clear())
    expect_phase(page, "playing")
    yield
    steer(page, "RRRH")
    yield
    expect_board(page, revision=1)
    expect(page.locator("main:not([data-stage]) .live .ghost")).to_have_count(4)
    assert exported(page)["moves"] == ["RRRH"]


def undo(page, _friend):
    start_from(page, "gozigen", {}, "L4", "S0")
    yield
    page.locator("#undo").click()
    yield
    expect_board(page, ply=1)


def undo_a_finished_game(page, _friend):
    start_from(page, "gozigen", {}, *P1_WINS)
    yield
    page.locator("#undo").dispatch_event("click")
    yield
    expect_board(page, ply=4, status="playing")
    assert own_games(page) == 2


def ask_for_a_hint(page, _friend):
    start_from(page, "gozigen", {}, "L4")
    yield
    page.locator("#hint").click()
    yield
    expect(page.locator("[data-hint]")).to_be_visible()


def restart(page, _friend):
    start_from(page, "gozigen", {}, "L4")
    yield
    page.locator("#restart").click()
    yield
    expect_board(page, ply=0)
    assert own_games(page) == 2


def start_a_game(page, _friend):
    page.goto("/gozigen")
    yield
    page.get_by_role("button", name="NEW GAME").click()
    yield
    expect_board(page, status="playing")
    assert own_games(page) == 1


def delete_a_game(page, _friend):
    post(page, "/gozigen/new")
    page.goto("/games")
    page.get_by_role("button", name="Delete", exact=True).click()
    yield
    page.get_by_role("button", name="Delete for good").click()
    yield
    expect(page.locator(".empty")).to_be_visible()
    expect(page).to_have_url("/games")


def paste_a_record(page, _friend):
    page.goto("/import")
    page.locator("textarea").fill(json.dumps(record("gozigen", {}, "L4")))
    yield
    page.get_by_role("button", name="Import").click()
    yield
    expect_board(page, ply=1)
    assert own_games(page) == 1


def change_name(page, _friend):
    page.goto("/name?next=/profile")
    page.locator("[name=name]").fill("Chika")
    yield
    page.get_by_role("button", name="Save").click()
    yield
    expect(page.locator("h1")).to_contain_text("Chika")


def mute(page, _friend):
    begin(page, mode="step")
    yield
    page.keyboard.press("m")
    yield
    expect_all_sent(page)
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    assert '"sound": false' in page.request.get(page.url).text()


def join(page, friend):
    page.goto(post(friend, "/gozigen/new", opponent="friend"))
    yield
    page.locator("#join").click()
    yield
    expect_board(page, status="playing")


def offer_a_draw(page, friend):
    start_online(page, friend, "L4", "S0")
    yield
    page.locator("#draw").click()
    yield
    expect(page.locator("[data-offer=draw]")).to_contain_text("Waiting")


def decline_a_draw(page, friend):
    game = start_online(page, friend, "L4", "S0")
    send(friend, game, "offer", kind="draw")
    yield
    page.get_by_role("button", name="Decline").click()
    yield
    expect(page.get_by_role("button", name="Decline")).to_have_count(0)
    expect_board(page, status="playing")


def resign(page, friend):
    start_online(page, friend, "L4", "S0")
    page.locator("#resign").click()
    yield
    page.get_by_role("button", name="Yes, resign").click()
    yield
    expect(page.locator("#result")).to_contain_text("You resigned.")


def invite_to_a_duel(page, _friend):
    page.goto("/rush-hour")
    yield
    page.get_by_role("button", name="Play a friend").click()
    yield
    expect(page.locator("h1")).to_have_text("Waiting for a friend")
    assert len(page.request.get("/my-data.json").json()["duels"]) == 1


def join_a_duel(page, friend):
    page.goto(post(friend, "/rush-hour/new", opponent="friend"))
    yield
    page.locator("#join").click()
    yield
    wait_for_start(page)
    assert own_games(page) == 1


def ask_for_a_duels_rematch(page, friend):
    duel = start_duel(page, friend)
    send(friend, game_of(friend, duel), "resign")
    wait_for_result(page, "1-0")
    yield
    page.locator("#rematch").click()
    yield
    expect(page.locator("#news")).to_contain_text("Waiting for")


def draw_a_wall(page, _friend):
    page.goto("/rush-hour/editor?tool=wall")
    yield
    page.locator("#pencil-0").click()
    yield
    expect(page.locator(".wall")).to_have_count(1)


def analyse_a_move(page, _friend):
    page.goto("/gozigen/analysis?line=L4")
    yield
    pick_and_place(page, "S0")
    yield
    expect_board(page, ply=2)


def step_through_a_replay(page, _friend):
    game = post(page, "/import", record=json.dumps(record("gozigen", {}, *P1_WINS)))
    page.goto(f"{game}/replay")
    yield
    page.locator("#forward").click()
    yield
    expect_board(page, ply=1)


def sign_out(page, _friend):
    post(page, "/sign-up", name=uuid4().hex[:12], password=PASSWORD)
    page.goto("/profile")
    yield
    page.get_by_role("button", name="Sign out").click()
    yield
    expect(page.get_by_role("button", name="Sign out")).to_have_count(0)
    assert "Sign out" not in page.request.get("/profile").text()


def upload_a_level(page, _friend):
    page.goto("/rush-hour/open")
    page.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": EASY.encode()})
    yield
    page.get_by_role("button", name="Play").click()
    yield
    expect_board(page, status="playing")
    assert own_games(page) == 1


def create_an_account(page, _friend):
    post(page, "/gozigen/new")
    page.goto("/sign-up")
    yield
    fill_in_account(page, uuid4().hex[:12], "Create an account")
    yield
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    assert own_games(page) == 1


def sign_in(page, _friend):
    name = uuid4().hex[:12]
    post(page, "/sign-up", name=name, password=PASSWORD)
    page.context.clear_cookies()
    page.goto("/sign-in")
    yield
    fill_in_account(page, name, "Sign in")
    yield
    expect(page.locator("h1")).to_have_text(name)


STORED = [
    *(slide_a_car, move_against_the_cpu, fill_a_row, undo, undo_a_finished_game, ask_for_a_hint, restart),
    *(start_a_game, delete_a_game, paste_a_record, change_name, mute, sign_out),
    *(join, offer_a_draw, decline_a_draw, resign),
    *(invite_to_a_duel, join_a_duel, ask_for_a_duels_rematch),
    *(draw_a_wall, analyse_a_move, step_through_a_replay),
]
NEVER_STORED = [upload_a_level, create_an_account, sign_in]


@pytest.fixture
def page(visit, line):
    page = visit(base_url=line.url)
    page.clock.install()
    return page


def press_on_a_bad_line(page, friend, line, kind, trouble):
    """As a new player. One browser serves all of an action's troubles, so that it loads the scripts only once."""
    line.mend()
    page.context.clear_cookies()
    action = kind(page, friend)
    next(action)
    line.spoil(trouble)
    next(action)
    line.wait_for_trouble()
    line.spare_new_requests()
    return action


def finish(action, page):
    next(action, None)
    expect_all_sent(page)
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator(".refusal, .problem")).to_have_count(0)
    assert page.evaluate(PICTURE, None) == page.evaluate(PICTURE, page.request.get(page.url).text())


@pytest.mark.parametrize("kind", [*STORED, *NEVER_STORED])
def test_an_action_is_done_once(page, friend, line, subtests, kind):
    for trouble in (slow, cut_before, cut_after, hanging, bad_gateway):
        with subtests.test(trouble.__name__):
            action = press_on_a_bad_line(page, friend, line, kind, trouble)
            if trouble is hanging:
                page.clock.fast_forward(5000)
            finish(action, page)


@pytest.mark.parametrize("kind", STORED)
def test_an_action_survives_a_reload(page, friend, line, subtests, kind):
    for trouble in (held, hanging):
        with subtests.test(trouble.__name__):
            action = press_on_a_bad_line(page, friend, line, kind, trouble)
            page.reload(wait_until="commit")
            expect(page.locator("html")).to_have_class(re.compile("scripted"))
            line.mend()
            finish(action, page)


@pytest.mark.parametrize("trouble", [cut_before, held])
def test_a_level_that_is_solved_on_a_dead_line_is_ranked_by_the_time_that_it_took(page, line, trouble):
    start(page, "rush-hour", level="gate-001")
    game = urlsplit(page.url).path
    first, second, *rest = solution("gate-001")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    line.spoil_everything(trouble)
    drag_car(page, first)
    page.clock.fast_forward(20_000)
    drag_car(page, second)
    page.clock.fast_forward(15_000)
    expect(page.locator("#notice")).to_contain_text("Still to send: 2")
    expect(page.locator("#stopwatch")).to_have_text("0:35")

    line.trouble_for_the_rest = None  # for long enough to reload, in the middle of a gap
    page.reload()
    page.clock.fast_forward(10_000)
    page.locator("#undo").click()
    page.clock.fast_forward(4_000)
    page.locator("#redo").click()
    line.mend()
    page.clock.run_for(3_000)
    expect_board(page, revision=4)
    line.spoil_everything(trouble)
    page.clock.fast_forward(40_000)
    for move in rest:
        drag_car(page, move)
    line.mend()
    page.clock.resume()

    expect_board(page, status="over")
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator("#stopwatch")).to_have_text("1:32")
    assert exported(page)["moves"] == solution("gate-001")
    page.goto("/rush-hour/leaderboard?level=gate-001")
    expect(page.locator(f"[data-rank]:has([href='{game}/replay'])")).to_contain_text("1:32.0")


def test_a_page_on_which_everything_hangs_says_so_and_hides_its_clocks(page, friend, line):
    with page.expect_response("**/events?*"):
        game = start_online(page, friend, "L4", "S0", "L8", clock="10+0")
    clocks = page.locator(".players .clock")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    line.spoil_everything(held)
    send(friend, game, "moves", move="S1")
    page.clock.run_for(10_000)
    expect(page.locator("#notice")).to_contain_text("Cut off")
    expect(clocks).to_have_text(["–:––"] * 2)

    line.mend()
    page.clock.resume()
    expect_board(page, ply=4)
    expect(page.locator("#notice")).to_be_empty()
    expect(clocks).to_have_text([re.compile(r"\d:\d\d")] * 2)


def test_a_race_waits_for_the_line_before_it_goes_on_to_the_next_level(page, visit, line):
    host = visit()
    join_room(page, open_room(host), "Ann")
    start_round(host, "rush-hour", levels="gate-1 gate-2")
    wait_for_game(page, "Gate 1")
    *moves, last = solution("gate-001")
    for move in moves:
        slide(page, move)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    drag_car(page, last)
    expect_board(page, status="over")
    page.clock.run_for(100)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # so the room's bar is fetched at once
    expect(page.locator("[data-onward]")).to_be_attached()
    game = page.url
    line.spoil_everything(cut_before)
    page.clock.run_for(5_000)
    page.clock.resume()
    expect(page.locator("#notice")).to_contain_text("Offline")
    assert page.url == game

    line.mend()
    wait_for_game(page, "Gate 2")


def test_a_page_whose_requests_fail_hides_its_clocks_once_it_is_behind(page, friend, provoked):
    provoked.append("net::ERR_")
    with page.expect_response("**/events?*"):
        game = start_online(page, friend, "L4", "S0", "L8", clock="10+0")
    page.context.set_offline(True)
    send(friend, game, "moves", move="S1")
    expect(page.locator("#notice")).to_contain_text("Offline")
    expect(page.locator(".players .clock")).to_have_text(["–:––"] * 2)
    page.context.set_offline(False)
    expect_board(page, ply=4)
