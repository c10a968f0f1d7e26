import pytest

from tests.samples import EASY, setup
from tests.visitor import HTMX, soup, text_of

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
        ({"anchor": 0, "cell": 7}, "two or three cells"),
        ({"tool": "erase", "cell": 12}, "red car stays"),
        ({"tool": "red", "anchor": 4, "cell": 5}, "already stands on the exit"),
        ({"anchor": 11, "cell": 17, "keep": "on"}, "keeps clear"),
    ],
)
def test_a_bad_stroke_says_why_and_keeps_the_level(me, query, cause):
    found = edit(me, EASY, **query)
    assert found["board"] == EASY
    assert (cause in found["say"]) is True


@pytest.mark.parametrize(
    ("board", "verdict"), [(EASY, "Solvable in 2 moves."), (BLANK[:17] + "x" + BLANK[18:], "no solution")]
)
def test_it_says_whether_the_level_can_be_solved(me, board, verdict):
    assert verdict in me.get(f"/rush-hour/verdict?board={board}", headers=HTMX).text
    assert verdict in text_of(me.get(f"/rush-hour/verdict?board={board}"), "#verdict-line")


def test_an_export_always_says_whether_the_exit_is_kept_clear(me):
    assert me.get(f"/rush-hour/level.json?board={EASY}").json == setup(EASY)
    assert me.get(f"/rush-hour/level.json?board={EASY}&keep=on").json["keepExitClear"] is True
