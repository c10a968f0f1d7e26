import re

import pytest
from sqlalchemy import select

from tests.samples import COVERED, P1_WINS, solution
from tests.visitor import soup
from webapp.store.models import SavedGame

LEVEL = "gate-002"


def without_noise(html):
    return re.sub(r'(/g/|besides=|(csrf_token|request_id)" value=")[\w.-]+', "", html)


@pytest.mark.parametrize("path", ["", "?draft=4"])
def test_the_page_is_the_same_whatever_is_covered(me, other, path):
    # The same reserves and tops, but another piece under each.
    one = me.start("gozigen", "S4", "L4", "M0", "L0", "M8")
    two = me.start("gozigen", "M4", "L4", "S0", "L0", "M8")
    for viewer in (me, other):
        assert without_noise(viewer.get(one + path).text) == without_noise(viewer.get(two + path).text)


@pytest.mark.parametrize("path", ["/replay", "/record.json"])
def test_the_moves_stay_shut_while_a_piece_is_covered(me, other, path):
    url = me.start("gozigen", *COVERED)
    assert me.get(url + path).status_code == other.get(url + path).status_code == 403
    assert soup(me.get(url + path)).select("main form") and not soup(other.get(url + path)).select("main form")
    assert me.follow(f"{url}/reveal", next=url + path) == url + path
    assert me.get(url + path).status_code == 200
    assert "Not ranked" in me.board(url).get_text()


def test_the_moves_open_when_the_game_ends(me, other):
    url = me.start("gozigen", "S8", "L8", *P1_WINS)
    assert other.page(f"{url}/replay?ply=2").select(".covered .piece.P1.S")


def test_the_seed_never_leaves_the_server(me, database):
    url = me.start("thud-and-tile")
    with database.read() as session:
        seed = re.search('"seed":"([0-9a-f]{32})"', session.scalar(select(SavedGame.setup)))[1]
    replies = [me.act(url, "moves", move="H"), me.post(f"{url}/reveal")]
    replies += [me.get(url + path) for path in ("", "/replay", "/record.json")]
    assert not any(seed in reply.text + str(reply.headers) for reply in replies)
    assert len(replies[-1].json["setup"]["pieces"]) == 3  # played, falling and NEXT


def test_a_watcher_is_not_told_the_pieces_in_hand(me, other):
    assert not other.board(me.start("thud-and-tile")).select("#deal")


@pytest.mark.parametrize("path", ["", "/replay", "/record.json"])
def test_another_players_rush_hour_game_is_a_spoiler(me, other, path):
    theirs = other.start("rush-hour", *solution(LEVEL), level=LEVEL)
    response = me.get(theirs + path)
    assert response.status_code == 403
    assert soup(response).select("[data-car]") == []
    me.follow(f"{theirs}/reveal")
    assert me.get(theirs + path).status_code == 200


def test_a_refused_move_does_not_show_a_spoiler(me, other):
    theirs = other.start("rush-hour", solution(LEVEL)[0], level=LEVEL)
    response = me.post(f"{theirs}/moves", move="X+1", revision=1)
    assert response.status_code == 403
    assert soup(response).select("[data-car]") == []


def test_a_spoiler_unranks_later_clears_but_not_earlier_ones(me, other):
    theirs = other.start("rush-hour", solution(LEVEL)[0], level=LEVEL)
    earlier = me.start("rush-hour", *solution(LEVEL), level=LEVEL)
    under_way = me.start("rush-hour", level=LEVEL)
    me.follow(f"{theirs}/reveal")
    me.play(under_way, *solution(LEVEL))
    me.start("rush-hour", *solution(LEVEL), level=LEVEL)
    assert me.ranking("rush-hour", level=LEVEL) == [earlier]
    me.follow(f"{earlier}/delete")
    assert me.ranking("rush-hour", level=LEVEL) == []
    assert me.page("/rush-hour").select_one(f"[value={LEVEL}] .stars")["aria-label"] == "3 of 3 stars"


def test_a_piece_that_the_cpu_covers_is_not_named_afterwards(me, clock):
    url = me.start("gozigen", "S4", opponent="advanced")  # which likes to cover
    clock.now += 2000
    board = me.board(url)
    assert board.select(".cell .P1") == []
    assert ("Player 1" in board.select_one("#say").get_text()) is False
