import json
from contextlib import closing

import pytest

from tests.gates import Gates
from tests.making.levels import UNSOLVABLE, start_unmeasured
from tests.samples import EASY, solution, there_and_back
from tests.visitor import soup, text_of
from webapp.games.rush_hour import library
from webapp.games.rush_hour.letters import write_letters
from webapp.searches.asking import Searches
from webapp.searches.line import Line

LEVEL = "gate-010"


def test_following_hints_clears_the_level_in_as_many_moves_as_they_said(me):
    url = me.start("rush-hour", there_and_back(LEVEL)[0], level=LEVEL)
    said = []
    while me.board(url)["data-status"] != "over":
        hint = soup(me.act(url, "hint")).select_one("[data-hint]")
        assert me.board(url).select_one("[data-hint]") == hint
        said.append(int(hint.get_text().split(". ")[1].split()[0]))
        assert not soup(me.act(url, "moves", move=hint["data-hint"])).select("[data-hint]")
    assert said == list(range(len(said), 0, -1))


def test_after_a_hint_no_clear_of_the_level_is_ranked(me):
    url = me.start("rush-hour", level=LEVEL)
    assert "not be ranked" in me.board(url).select_one("#hint-cost").get_text()
    me.act(url, "hint")
    me.follow(me.play(url, *solution(LEVEL)) + "/delete")
    me.start("rush-hour", *solution(LEVEL), level=LEVEL)
    assert me.ranking("rush-hour", level=LEVEL) == []


def test_a_hint_on_a_pasted_copy_spoils_the_library_level(me):
    card = library.cards()["classic-020"]
    url = me.start("rush-hour", text=write_letters(card.level).replace("B", "Z"))
    assert me.board(url).select("#hint-cost") and not soup(me.act(url, "hint")).select("#hint-cost")
    me.start("rush-hour", *solution(card.id), level=card.id)
    assert me.ranking("rush-hour", level=card.id) == []


def test_a_refused_hint_costs_nothing(me, other):
    url = me.start("rush-hour", level=LEVEL)
    assert other.act(url, "hint").status_code == 403
    assert me.act(url, "hint", revision=9).status_code == 409
    me.play(url, *solution(LEVEL))
    assert me.ranking("rush-hour", level=LEVEL) == [url]


def test_a_level_with_no_solution_says_so(me):
    response = me.act(start_unmeasured(me, UNSOLVABLE), "hint")
    assert response.status_code == 422
    assert text_of(response, "#say") == "This level has no solution."


@pytest.mark.parametrize("page", ["solution", "review"])
def test_a_solution_or_review_opens_by_a_post_that_says_what_it_costs(me, page):
    url = me.start("rush-hour", *there_and_back(LEVEL), *solution(LEVEL), level=LEVEL)
    veil = me.get(f"{url}/{page}")
    assert veil.status_code == 403
    assert ("will not be ranked" in veil.text) is True
    assert me.board(me.follow(soup(veil).select_one("main form")["action"]))["data-ply"] == "0"
    me.start("rush-hour", *solution(LEVEL), level=LEVEL)
    assert me.ranking("rush-hour", level=LEVEL) == [url]


def test_the_solution_starts_where_the_player_stands(me):
    url = me.start("rush-hour", "B+2", text=EASY)
    assert me.board(f"{url}/solution")["data-last-ply"] == "1"
    assert me.moves(url) == ["B+2"]


def test_a_review_waits_for_the_end(me):
    assert me.get(me.start("rush-hour", "B+2", text=EASY) + "/review").status_code == 403


def test_a_search_holds_up_no_move_and_no_hint_for_a_library_level(me, site, tmp_path):
    with closing(Line(slow_processes=1)) as line:
        site.searches = Searches(line)
        line.join(Gates(tmp_path).request("someone", "endless"))
        me.start("rush-hour", *solution(LEVEL), level=LEVEL)
        assert me.act(me.start("rush-hour", level=LEVEL), "hint").status_code == 200


def test_a_hint_for_a_level_that_is_too_large_says_so(me):
    huge = "XX.B..x....." + "...B........" + "".join(f"{c}{c}.{c.lower()}{c.lower()}......." for c in "CDEFGHIJKL")
    assert "limit of 600,000 positions" in me.act(me.start("rush-hour", text=huge), "hint").text


def test_a_bad_paste_is_kept_and_a_file_with_several_levels_offers_each(me):
    response = me.post("/rush-hour/new", text="<b>\nXX..")
    assert response.status_code == 422
    assert soup(response).textarea.get_text() == "\n<b>\nXX.."
    url = me.start("rush-hour", text=f"{EASY}\n{'XX' + '.' * 23}", number="2")
    assert json.loads(me.get(f"{url}/record.json").text)["setup"]["boardSize"] == 5


def test_the_picker_stays_light(me):
    for grade in library.GRADES:
        assert (
            len(me.get(f"/rush-hour?series=classic&grade={grade}", headers={"Accept-Encoding": "gzip"}).data) < 15_000
        )
