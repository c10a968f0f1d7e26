from itertools import permutations

import msgspec
import pytest

from tests.samples import EASY, level, setup, solution_of
from tests.visitor import HTMX, soup, text_of
from webapp import quota
from webapp.games.rush_hour import editor, library

BLANK = "." * 13 + "XX" + "." * 21


def edit(me, board=BLANK, **query):
    page = soup(me.get("/rush-hour/editor", query_string={"board": board, **query}))
    fields = {field["name"]: field["value"] for field in page.select("#tools [type=hidden]")}
    return fields | {"say": page.select_one("#say").get_text()}


def test_a_car_is_drawn_from_its_two_ends(me):
    assert edit(me, cell=3)["anchor"] == "3"
    assert edit(me, anchor=15, cell=3)["board"] == "...A.....A...XXA" + "." * 20


@pytest.mark.parametrize(
    ("query", "board"),
    [
        ({"tool": "wall", "cell": 0}, "x" + EASY[1:]),
        ({"tool": "erase", "cell": 31}, EASY.replace("C", ".")),
        ({"anchor": 9, "cell": 10}, EASY.replace("B", ".")[:9] + "AA" + EASY.replace("B", ".")[11:]),
        ({"tool": "red", "anchor": 0, "cell": 1}, "XX" + EASY.replace("X", ".")[2:]),
        ({"grab": 15, "cell": 10}, "....B." + "....B." + "XX...." + EASY[18:]),
        ({"tool": "move", "anchor": 30, "cell": 29}, EASY[:24] + "...CCC" + "......"),
        ({"do": "afresh"}, BLANK),
        ({"size": 4}, "...." + "...B" + "XX.B" + "...."),
        ({"side": "left"}, "".join(EASY[start : start + 6][::-1] for start in range(0, 36, 6))),
        ({"side": "bottom"}, "".join(EASY[column::6] for column in range(6))),
    ],
)
def test_each_tool(me, query, board):
    assert edit(me, EASY, **query)["board"] == board


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"grab": 15, "cell": 13}, "no room"),
        ({"tool": "move", "cell": 0}, "no car there"),
        ({"do": "undo", "history": "damaged"}, "nothing to undo"),
        ({"anchor": 0, "cell": 7}, "two or three cells"),
        ({"tool": "erase", "cell": 12}, "red car stays"),
        ({"tool": "red", "anchor": 4, "cell": 5}, "would already be at the exit"),
        ({"anchor": 11, "cell": 17, "keep": "on"}, "for the red car only"),
    ],
)
def test_a_bad_stroke_says_why_and_keeps_the_level(me, query, cause):
    found = edit(me, EASY, **query)
    assert found["board"] == EASY
    assert (cause in found["say"]) is True


def test_a_size_that_the_red_car_does_not_fit_says_what_to_do(me):
    assert "Move it towards the top left" in edit(me, "." * 30 + "XX....", size=4)["say"]


@pytest.mark.parametrize(("first", "second"), list(permutations(editor.EXITS, 2)))
def test_another_exit_turns_the_puzzle_and_leaves_it_the_same(first, second):
    start = library.cards()["walls-001"].level
    turned = editor.with_exit(editor.with_exit(start, first), second)
    assert turned.exit == second
    assert len(solution_of(msgspec.to_builtins(turned))) == library.cards()["walls-001"].moves
    assert editor.with_exit(turned, start.exit) == start


@pytest.mark.parametrize(
    ("board", "verdict"), [(EASY, "Solvable in 2 moves."), (BLANK[:17] + "x" + BLANK[18:], "no solution")]
)
def test_it_says_whether_the_level_can_be_solved(me, board, verdict):
    assert verdict in me.get(f"/rush-hour/verdict?board={board}", headers=HTMX).text
    assert verdict in text_of(me.get(f"/rush-hour/verdict?board={board}"), "#verdict-line")


def press(me, form, **query):
    return edit(me, **{name: value for name, value in form.items() if name != "say"} | query)


def test_each_change_is_undone_and_redone_until_another_is_made(me):
    walled = edit(me, EASY, tool="wall", cell=0)
    smaller = press(me, walled, size=4)
    once = press(me, press(me, smaller, tool="erase"), do="undo")
    assert once["board"] == walled["board"]
    assert press(me, once, do="undo")["board"] == EASY
    assert press(me, once, do="redo")["board"] == smaller["board"]
    assert "nothing to redo" in press(me, press(me, once, side="top"), do="redo")["say"]


@pytest.mark.parametrize("size", [6, 9])
def test_make_it_harder_moves_the_same_cars_to_a_longer_solution(me, size):
    before = "".join(row.ljust(size, ".") for row in ("", "...B", "XX.B", "...B", "...", "CC")).ljust(size**2, ".")
    before = before[: size * 6] + "x" * (size**2 - size * 6)
    after = edit(me, before, do="harder")["board"]
    assert level(after).family == level(before).family
    assert len(solution_of(setup(after))) > len(solution_of(setup(before)))


def test_make_it_harder_is_limited_as_a_search(me, monkeypatch):
    monkeypatch.setitem(quota.ALLOWANCES, "searches", quota.per_minute(0, 1))
    assert me.get("/rush-hour/editor?do=harder").status_code == 429
    assert me.get("/rush-hour/editor").status_code == 200


def test_an_export_always_says_whether_the_exit_is_kept_clear(me):
    assert me.get(f"/rush-hour/level.json?board={EASY}").json == setup(EASY)
    assert me.get(f"/rush-hour/level.json?board={EASY}&keep=on").json["keepExitClear"] is True
