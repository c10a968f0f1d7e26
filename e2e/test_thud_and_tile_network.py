"""The browser steers and the server judges: they must agree, on any connection."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from e2e.falling import SLOW, begin, blocks, expect_phase, good_move, next_piece, settled, stop_gravity
from e2e.play import expect_board, exported, load, steer
from webapp.games.records import final_state
from webapp.games.registry import GAMES
from webapp.games.thud_and_tile import rules, steering
from webapp.games.thud_and_tile.field import full_rows, painted, resting
from webapp.games.thud_and_tile.notation import read_setup
from webapp.games.thud_and_tile.pieces import bag

WATCH = """() => {
    window.faults = [];
    (function look() {
        if (document.querySelectorAll(".next .live i").length !== 4) faults.push("NEXT is blank");
        if (document.querySelectorAll(".live .ghost").length !== 4) faults.push("play waits");
        requestAnimationFrame(look);
    })();
}"""
IN_THE_BROWSER = """async (cases) => {
    const rules = await import(document.querySelector("[src$='/main.js']").src.replace("main.js", "steering.js"));
    const tables = JSON.parse(document.getElementById("steering").textContent);
    return JSON.stringify(JSON.parse(cases).map(([field, piece, move]) => {
        if (!rules.spawn(tables, field, piece)) return null;
        const after = rules.locked(tables, field, rules.landing(tables, field, piece, move));
        return [after, rules.fullRows(after)];
    }));
}"""


def random_case(rng):
    """A crowded field with a shaft in it, so that turns kick and rows fill."""
    shaft, width = rng.randrange(2, 6), rng.randrange(1, 5)
    rows = [
        "".join("." if shaft <= x < shaft + width or rng.random() < holes else rng.choice("cmy") for x in range(10))
        for holes in rng.choices([0, 0, 0.3, 0.7, 0.85], k=rng.randrange(4, 21))
    ]
    return resting(rows), rng.choice(bag("", rng.random())), "".join(rng.choices("LRCADD", k=rng.randrange(40))) + "H"


def on_the_server(field, piece, move, kicks):
    if not (falling := steering.spawn(field, piece)):
        return None
    for input in move:
        before, falling = falling, steering.steer(field, falling, input)
        if input in "CA" and before[1:3] != falling[1:3]:
            kicks.add((piece[0] == "I", input, before.turn, falling.x - before.x, falling.y - before.y))
    after = painted(field, falling.blocks)
    return [list(after), list(full_rows(after))]


def test_both_sets_of_rules_agree_on_thousands_of_moves(page):
    rng, kicks = Random(1), set()
    cases = [random_case(rng) for _ in range(15_000)]
    wanted = [on_the_server(*case, kicks) for case in cases]
    assert len(kicks) >= 60  # of the 64 kicks in the two tables
    assert wanted.count(None) > 100 and sum(bool(found and found[1]) for found in wanted) > 100
    begin(page, mode="step")
    assert json.loads(page.evaluate(IN_THE_BROWSER, json.dumps(cases))) == wanted


def test_three_drops_a_second_on_a_slow_line_never_wait(page):
    stop_gravity(page)  # or a tenth piece could lock on the pile before the moves are read
    begin(page)
    page.evaluate(SLOW, 0)
    page.evaluate(WATCH)
    moves = ["LLH", "RRH", "H"] * 3  # which cannot fill a row
    for move in moves:
        steer(page, move)
        page.wait_for_timeout(300)
    expect_board(page, ply=len(moves))
    assert exported(page)["moves"] == moves
    assert page.evaluate("faults") == []


def test_with_the_line_cut_it_pauses_says_so_and_catches_up(page, provoked):
    provoked.append("INTERNET_DISCONNECTED")
    begin(page)
    page.context.set_offline(True)
    steer(page, "LH")
    expect_phase(page, "offline")
    expect(page.locator(".curtain")).to_contain_text("OFFLINE")
    page.context.set_offline(False)
    expect_phase(page, "paused")
    page.keyboard.press("Enter")
    steer(page, "RH")
    expect_board(page, ply=2)
    assert [move.replace("D", "") for move in exported(page)["moves"]] == ["LH", "RH"]


@pytest.mark.long
def test_a_hundred_pieces_through_delays_and_losses_are_stored_as_shown(page):
    data = {"pieces": [piece for n in range(15) for piece in bag("long", n)], "eraseLine": True, "chainBonus": 99}
    load(page, "thud-and-tile", data)
    expect_phase(page, "playing")
    page.evaluate(SLOW, 9)
    setup = read_setup(data)
    state = rules.start(setup)
    for _ in range(100):
        page.wait_for_selector("[data-phase=playing]:not([data-stage]) .live .ghost", state="attached")
        assert next_piece(page) == steering.Falling(state.queue[1], 0).blocks
        move = good_move(state.field, state.queue[0])
        steer(page, move[:-1])
        assert blocks(page, ".live .ghost") == steering.steer(state.field, state.falling, move).blocks
        steer(page, "H")
        state, _ = rules.play(setup, state, move)
    expect_board(page, ply=100)
    page.wait_for_selector("main:not([data-stage])")
    stored = final_state(json.dumps(exported(page)), GAMES)
    assert stored["field"] == settled(page) == state.field
    assert int(page.locator(".total b").text_content()) == stored["totalScore"] == state.score.total > 0
