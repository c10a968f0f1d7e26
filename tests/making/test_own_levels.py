"""A level of one's own, and what a Rush Hour game shows around its board."""

import json
from unittest.mock import Mock

import pytest

from tests.making.levels import DETOUR, SHORTEST, UNSOLVABLE, start_unmeasured
from tests.samples import EASY, level, setup, solution, there_and_back
from tests.visitor import record, soup, text_of
from webapp.errors import Busy
from webapp.games.records import final_state
from webapp.games.registry import GAMES
from webapp.games.rush_hour import library
from webapp.games.rush_hour.clusters import hardest, hardest_large
from webapp.making import dealing

ROOMY_EIGHT_BY_EIGHT = "BB.CC...DD.EE...FF.GG...XX......HH.II...JJ.KK...LL.............."
NINE_BY_NINE = "XX" + "." * 79


def test_it_shows_its_shortest_length_and_stars(me):
    pasted = me.start("rush-hour", *DETOUR, text=EASY)
    assert me.board(pasted).select_one("#result .stars")["aria-label"] == "1 of 3 stars"
    for url in (pasted, me.follow(f"{pasted}/restart"), me.load("rush-hour", setup(EASY))):
        assert me.board(url).select_one("#shortest").string == "2"


def test_one_that_was_begun_while_the_solver_was_busy_is_measured_on_restart(me, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "shortest", Mock(side_effect=Busy("The solver is busy.")))
        begun = me.start("rush-hour", "C+1", text=EASY)
    assert me.board(begun).select("#shortest") == []
    again = me.follow(f"{begun}/restart")
    assert me.board(again).select_one("#shortest").string == "2"
    assert me.board(me.play(again, *SHORTEST)).select_one("#result .stars")["aria-label"] == "3 of 3 stars"


def test_a_level_with_no_solution_is_refused_at_once(me):
    imported = json.dumps(record("rush-hour", setup(UNSOLVABLE)))
    for response in (me.post("/rush-hour/new", text=UNSOLVABLE), me.post("/import", record=imported)):
        assert response.status_code == 422
        assert text_of(response, ".problem") == "This level has no solution."
        assert soup(response).textarea.get_text().strip() in (UNSOLVABLE, imported)
    assert not me.page("/games").select(".card")


def test_restart_does_not_search_again_where_no_solution_was_found(me, monkeypatch):
    url = me.follow(start_unmeasured(me, UNSOLVABLE) + "/restart")
    monkeypatch.setattr(dealing, "shortest", search := Mock())
    assert me.follow(f"{url}/restart") != url
    search.assert_not_called()


def test_after_a_clear_the_editor_gets_the_level_as_it_started(me):
    link = me.board(me.start("rush-hour", *SHORTEST, text=EASY)).select_one("#result .primary")
    assert me.page(link["href"]).select_one("#tools [name=board]")["value"] == EASY


def test_the_time_runs_from_the_first_move_and_a_long_think_counts_as_a_minute(me, clock):
    url = me.start("rush-hour", text=EASY)
    shown = []
    for wait, moves in ((9_000, ["C+1"]), (5_000, []), (600_000, ["B+2"]), (2_000, ["X+4"]), (9_000, [])):
        clock.now += wait
        shown.append(me.board(me.play(url, *moves)).select_one("#stopwatch").string)
    assert shown == ["0:00", "0:05", "1:00", "1:02", "1:02"]


def test_a_dailys_time_runs_from_opening_it(me, clock):
    url = me.follow("/rush-hour/daily")
    clock.now += 90_000
    assert me.board(url).select_one("#stopwatch").string == "1:30"


@pytest.mark.parametrize(("moves", "expected"), [(["C+1"], 3), (DETOUR, 2)])
def test_the_solutions_export_clears_the_level(me, moves, expected):
    page = me.page(me.start("rush-hour", *moves, text=EASY) + "/solution")
    record = me.get(page.select_one("a[download]")["href"]).json
    assert final_state(json.dumps(record), GAMES)["isCleared"] is True
    assert len(record["moves"]) == expected
    assert "Cleared in" not in page.select_one(".board-head").get_text()


@pytest.mark.parametrize(
    ("text", "moves", "help"),
    [(NINE_BY_NINE, ["X+7"], "review"), (ROOMY_EIGHT_BY_EIGHT, ["X+6"], "review"), (UNSOLVABLE, [], "solution")],
)
def test_help_that_cannot_be_given_is_not_offered_and_has_a_way_back(me, text, moves, help):
    url = me.play(me.follow(start_unmeasured(me, text) + "/restart"), *moves)
    assert me.board(url).select(f"a[href$='/{help}']") == []
    assert soup(me.get(f"{url}/{help}")).select_one("main .primary")["href"] == url


def test_a_tile_continues_its_game_until_the_level_is_cleared(me):
    url = me.start("rush-hour", there_and_back("gate-002")[0], level="gate-002")
    assert [tile["href"] for tile in me.page("/rush-hour").select("a.level")] == [url]
    me.clear("gate-002")
    assert me.page("/rush-hour").select("a.level") == []


def test_a_tile_leads_to_its_leaderboard(me):
    link = me.page("/rush-hour").select_one(".level[value=gate-002] ~ a")
    assert me.page(link["href"]).select_one("main h2").string == "Clear Gate 2"


def test_the_result_says_that_its_best_is_the_ranked_one(me):
    me.start("rush-hour", *there_and_back("gate-001"), *solution("gate-001"))
    url = me.start("rush-hour")
    me.act(url, "hint")
    assert "Your best ranked result: 5 moves" in text_of(me.get(me.play(url, *solution("gate-001"))), "#result")


def test_the_red_car_bears_its_letter(me):
    assert me.board(me.start("rush-hour")).select_one(".car.red [data-letter]")["data-letter"] == "X"


@pytest.mark.parametrize("board", [level(EASY), *(library.cards()[id].level for id in ("gate-010", "walls-001"))])
def test_both_searches_agree_on_the_hardest_length(board):
    assert hardest_large(board, 100_000)[0] == hardest([board], 100_000)[0][0]


def test_play_and_next_level_go_on_with_a_level_that_has_been_begun(me):
    begun = me.start("rush-hour", there_and_back("gate-002")[0], level="gate-002")
    cleared = me.clear("gate-001")
    assert me.page(cleared).select_one("#result .primary")["href"] == begun
    assert [link["href"] for link in me.page("/rush-hour").select("main a.primary")] == [begun]


def test_a_tile_does_not_lead_to_the_unranked_copy_of_a_clear(me):
    assert "HX-Redirect" in me.act(me.clear(), "undo").headers
    assert me.page("/rush-hour").select("a.level") == []


def test_the_solution_of_a_finished_game_does_not_claim_to_start_where_it_ended(me):
    url = me.start("rush-hour", *DETOUR, text=EASY)
    assert "The shortest way: 2 moves" in text_of(me.get(f"{url}/solution"))
