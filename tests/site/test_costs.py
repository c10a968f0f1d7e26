"""No cost without a question, and no question without a cost."""

import pytest

from tests.samples import solution, solution_of
from tests.visitor import MINUTE, text_of


def question(visitor, url, button):
    """What the button asks, or None if it just acts."""
    page = visitor.page(url)
    opens = page.select_one(button).get("popovertarget")
    return opens and page.find(id=opens).p.get_text()


def head(visitor, url):
    return text_of(visitor.get(url), ".board-head")


def test_restarting_a_rush_hour_daily_stays_within_the_attempt_and_its_time(me, clock):
    url = me.follow("/rush-hour/daily")
    me.play(url, solution_of(me.record(url)["setup"])[0])
    clock.now += 5 * MINUTE
    assert question(me, url, "#restart") is None
    assert me.follow(f"{url}/restart") == url
    me.solve(url)
    assert me.daily_ranking("rush-hour") == [url]
    assert "5:00.0" in text_of(me.get("/rush-hour/daily"), "[data-rank]")


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile", "gozigen"])
def test_restarting_a_daily_before_the_first_move_costs_nothing(me, game):
    url = me.follow(f"/{game}/daily")
    assert question(me, url, "#restart") is None
    assert me.follow(f"{url}/restart") == url
    assert "Not ranked" not in head(me, url)


@pytest.mark.parametrize("action", ["restart", "undo"])
def test_giving_up_a_daily_asks_first_and_the_post_still_acts(me, action):
    url = me.play(me.follow("/thud-and-tile/daily"), "H")
    assert "your one ranked attempt" in question(me, url, f"#{action}")
    me.act(url, action)
    assert "Not ranked" in head(me, url)
    assert question(me, url, f"#{action}") is None


@pytest.mark.parametrize(
    ("game", "options", "move", "asks"),
    [
        ("thud-and-tile", {}, "H", True),
        ("gozigen", {"opponent": "beginner"}, "L4", True),
        ("gozigen", {}, "L4", False),
        ("rush-hour", {}, solution("gate-001")[0], False),
    ],
)
def test_undo_asks_just_where_it_costs_the_ranking_and_restart_never_does(me, game, options, move, asks):
    url = me.start(game, move, **options)
    assert bool(question(me, url, "#undo")) is asks
    assert question(me, url, "#restart") is None


@pytest.mark.parametrize("rated", [True, False])
def test_both_sides_of_a_takeback_are_told_before_that_it_costs_the_rating(me, other, rated):
    if rated:
        me.sign_up("Ann")
        other.sign_up("Ben")
    url = me.invite(other, "L4", "S0")
    expected = "After a takeback, this game is not rated." if rated else None
    assert question(me, url, "#takeback") == expected
    me.act(url, "offer", kind="takeback")
    assert question(other, url, "[data-offer=takeback] .primary") == expected


def test_deleting_a_game_names_the_rank_that_goes_with_it_and_keeps_the_stars(me):
    url = me.clear()
    assert "your rank 1" in question(me, "/games", "[id^=delete]")
    me.follow(f"{url}/delete")
    assert me.ranking("rush-hour") == []
    assert me.page("/rush-hour").select_one("[value=gate-001] .stars")["aria-label"] == "3 of 3 stars"


def test_deleting_a_solved_puzzle_keeps_its_tick(me):
    url = me.win(me.start("gozigen", puzzle="puzzle-001"))
    assert "rank" not in question(me, "/games", "[id^=delete]")
    me.follow(f"{url}/delete")
    assert [button["value"] for button in me.page("/gozigen/puzzles").select(".solved")] == ["puzzle-001"]


def test_ready_made_keys_ask_only_before_replacing_the_players_own(me):
    assert not me.page("/thud-and-tile/settings").select(".question")
    me.follow("/thud-and-tile/settings", **{"key-L-0": "a", "key-R-0": "d", "key-H-0": "w", "key-C-0": "s"})
    assert me.page("/thud-and-tile/settings").select(".question [name=preset]")


@pytest.mark.parametrize(("clock_setting", "asks"), [("1+1", True), ("none", False)])
def test_signing_out_asks_only_while_a_clock_runs(me, other, clock_setting, asks):
    me.sign_up("Ann").invite(other, "L4", "S0", clock=clock_setting)

    assert bool(question(me, "/profile", "#sign-out")) is asks
