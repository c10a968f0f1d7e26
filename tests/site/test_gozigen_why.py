import pytest

from tests.samples import COVERED, P1_WINS
from tests.visitor import text_of


def why(url, ply):
    return f"/gozigen/why{url.removeprefix('/g')}/{ply}"


def test_a_hint_says_why_and_can_be_played_out(me):
    url = me.start("gozigen", "L4", "L0", "S8", "L1")
    said = text_of(me.act(url, "hint"), "[data-hint]")
    assert "It stops Player 2 from winning on C1. It makes two threats at once: C2, A3." in said
    assert me.page(me.board(url).select_one("#why")["href"] + "?ply=3").select(".winning-line.P1")


def test_nothing_is_played_out_without_a_hint_of_ones_own(me, other):
    url = me.start("gozigen", "L4", "S0")
    assert me.get(why(url, 2)).status_code == 403
    me.act(url, "hint")
    assert me.get(why(url, 1)).status_code == 403
    assert other.get(why(url, 2)).status_code == 403


def test_a_hint_shows_no_covered_piece_and_playing_it_out_asks_first(me):
    url = me.start("gozigen", *COVERED)
    me.act(url, "hint")
    assert me.board(url).select(".covered") == []
    asked = text_of(me.get(why(url, 2)), "main")
    assert "covered pieces are shown for the rest of this game" in asked
    assert "ranking" not in asked
    me.follow(f"{url}/reveal")
    assert me.page(why(url, 2)).select(".covered")


def test_a_review_says_whose_move_each_is_and_why(me):
    url = me.start("gozigen", *P1_WINS)
    assert [side.get_text() for side in me.page(f"{url}/review").select(".remarks .side")] == ["P1", "P2"] * 2 + ["P1"]
    said = text_of(me.get(f"{url}/review?ply=3"), "#say")
    assert "Player 2 plays next: S→B2 (loses sooner). It does not stop Player 1, who wins with" in said


def test_a_position_of_ones_own_online_game_is_not_played_out(me, other):
    me.invite(other, *P1_WINS[:2])
    assert me.get(why(me.start("gozigen", *P1_WINS), 2)).status_code == 403


@pytest.mark.parametrize("ply", [5, 10**30])
def test_a_move_that_was_never_made_is_refused(me, ply):
    assert me.get(why(me.start("gozigen", *P1_WINS), ply)).status_code == 422


def test_another_game_has_no_such_page(me):
    assert me.get(why(me.clear(), 0)).status_code == 422


def test_the_last_move_stays_marked(me, clock):
    url = me.start("gozigen", "L4", "S0", "4-8")
    clock.now += 60_000
    marks = {cell["id"]: cell["data-last-move"] for cell in me.board(url).select("[data-last-move]")}
    assert marks == {"cell-4": "from", "cell-8": "to"}
