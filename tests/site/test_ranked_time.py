"""A bad line, which delivers moves in a bunch, never makes a game's time shorter."""

import pytest

from tests.samples import EASY, solution
from tests.visitor import text_of


def shown_time(visitor, url):
    return visitor.board(url).select_one("#stopwatch").string


def test_moves_that_arrive_together_are_ranked_by_the_page_s_time(me):
    url = me.start("rush-hour", level="gate-001")
    first, *between, last = solution("gate-001")
    me.act(url, "moves", move=first, took=9_000)  # the time starts here
    for move in between:
        me.act(url, "moves", move=move, took=0)
    me.act(url, "moves", move=last, took=27_000)

    assert shown_time(me, url) == "0:27"
    assert "0:27.0" in text_of(me.get("/rush-hour/leaderboard?level=gate-001"))


@pytest.mark.parametrize(
    ("passed", "took", "expected"),
    [
        ((0, 0, 0), (1_000, 2_000, 4_000), "0:07"),
        ((5_000, 5_000, 5_000), (1, 1, 1), "0:15"),
        ((9_000, 0, 0), (3_000, 3_000, 3_000), "0:09"),  # the sums are compared, and not each gap
        ((0, 0, 0), (999_999_999, 0, 1_000), "1:01"),
        ((1_000, 1_000, 1_000), ("-5", "soon", ""), "0:03"),
    ],
)
def test_the_time_is_the_greater_sum_over_moves_undos_and_redos(me, clock, passed, took, expected):
    url = me.start("rush-hour", "C+1", text=EASY)
    for action, on_the_server, on_the_page in zip(("undo", "redo", "moves"), passed, took, strict=True):
        clock.now += on_the_server
        me.act(url, action, move="B+2", took=on_the_page)

    assert shown_time(me, url) == expected


def test_a_daily_is_still_timed_from_its_opening(me, clock):
    url = me.follow("/rush-hour/daily")
    clock.now += 90_000
    me.solve(url)

    assert shown_time(me, url) == "1:30"


def test_pieces_that_arrive_together_keep_the_time_that_they_took(me, clock):
    url = me.start("thud-and-tile", "H")
    clock.now += 20_000
    for _ in range(3):
        me.act(url, "moves", move="H", took=2_000)
    me.drop_until_over(url)

    assert "Time0:06" in text_of(me.get(url), ".summary")
