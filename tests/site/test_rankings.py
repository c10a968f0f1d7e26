import pytest

from tests.samples import solution, there_and_back
from tests.thud_games import score_once
from tests.visitor import MINUTE, Visitor, text_of
from webapp.games.gozigen import cpu
from webapp.games.gozigen.rules import parse_move
from webapp.rankings import leaderboards

LEVEL = "gate-002"
SHORT, LONG = solution(LEVEL), there_and_back(LEVEL) + solution(LEVEL)


def clear(visitor, moves, clock=None, gap=0):
    url = visitor.start("rush-hour", level=LEVEL)
    for move in moves:
        if clock:
            clock.now += gap
        visitor.play(url, move)
    return url


def ranking(visitor):
    return visitor.ranking("rush-hour", level=LEVEL)


def test_a_result_is_ranked_at_once_under_a_generated_name(me):
    url = clear(me, SHORT)
    assert ranking(me) == [url]
    assert "Rank 1" in text_of(me.get(url), "#result")
    assert me.page(url).select("#result [name=name]")
    me.follow("/name", name="やまだ")
    assert not me.page(url).select("#result [name=name]")


def test_fewest_moves_then_least_time(app, me, other, clock):
    slow, long = clear(me, SHORT, clock, 2000), clear(other, LONG, clock, 10)
    quick = clear(Visitor(app.test_client()), SHORT, clock, 1000)
    assert ranking(me) == [quick, slow, long]


def test_a_gap_counts_as_a_minute_at_most(me, clock):
    clear(me, SHORT, clock, 90 * MINUTE)
    assert f"{len(SHORT) - 1}:00.0" in text_of(me.get(f"/rush-hour/leaderboard?level={LEVEL}"), "[data-rank]")


def test_a_board_has_each_players_best_and_deleting_it_brings_back_the_next(me):
    long, short, _ = clear(me, LONG), clear(me, SHORT), clear(me, LONG)
    assert ranking(me) == [short]
    me.follow(f"{short}/delete")
    assert ranking(me) == [long]
    assert me.get(short).status_code == 404


def test_undo_is_free_in_rush_hour(me):
    url = me.start("rush-hour", LONG[0], level=LEVEL)
    me.act(url, "undo")
    me.play(url, *SHORT)
    assert ranking(me) == [url]


def test_an_imported_clear_is_not_ranked(me, other):
    exported = me.get(clear(me, SHORT) + "/record.json").text
    assert other.board(other.follow("/import", record=exported))["data-status"] == "over"
    assert len(ranking(me)) == 1


def test_a_player_far_down_still_sees_their_rank(app, me, monkeypatch):
    monkeypatch.setattr(leaderboards, "SHOWN", 1)
    for _ in range(2):
        clear(Visitor(app.test_client()), SHORT)
    clear(me, LONG)

    def ranks():
        return [row["data-rank"] for row in me.page(f"/rush-hour/leaderboard?level={LEVEL}").select("[data-rank]")]

    assert ranks() == ["1", "3"]
    monkeypatch.setattr(leaderboards, "EXACT_RANKS", 2)
    assert ranks() == ["1", "1,000+"]


def test_thud_and_tile_has_a_board_for_each_setting(me):
    url = me.drop_until_over(score_once(me, me.start("thud-and-tile", mode="step", erase_line="on")))
    assert me.ranking("thud-and-tile", mode="step", erase_line="on") == [url]
    assert me.ranking("thud-and-tile", mode="step") == me.ranking("thud-and-tile", erase_line="on") == []


def test_thud_and_tile_is_not_ranked_after_an_undo(me):
    url = me.start("thud-and-tile", "H")
    me.act(url, "undo")
    me.drop_until_over(score_once(me, url))
    assert me.ranking("thud-and-tile") == []


@pytest.mark.parametrize(("moves", "ranked"), [(("L0", "L1", "M2"), True), (("S0", "S1", "M8"), False)])
def test_only_a_win_against_the_cpu_is_ranked(me, monkeypatch, moves, ranked):
    replies = iter(["L3", "L4", "M5"])
    monkeypatch.setattr(cpu, "choose", lambda *_: parse_move(next(replies)))
    url = me.start("gozigen", *moves, opponent="intermediate")
    assert me.board(url)["data-status"] == "over"
    assert me.ranking("gozigen", opponent="intermediate") == [url] * ranked
    assert me.ranking("gozigen", opponent="intermediate", first="opponent") == []
