"""A player is told on any page when an online game needs them."""

import pytest

from tests.samples import P1_WINS


def calls(visitor, path="/rush-hour/rules"):
    return visitor.page(path).select_one("#calls")


def called_to(visitor, path="/rush-hour/rules"):
    return [link["href"] for link in calls(visitor, path).select("a")]


def test_with_nothing_to_wait_for_a_page_does_not_listen(me, other):
    me.start("gozigen")
    me.invite(other, *P1_WINS)
    assert not calls(me).has_attr("data-topic")


@pytest.mark.parametrize("first", ["me", "opponent"])
def test_an_invitation_that_is_taken_calls_its_sender(me, other, first):
    url = me.start("gozigen", opponent="friend", first=first)
    waiting = calls(me)
    assert called_to(me) == []
    other.act(url, "join")
    assert called_to(me, waiting["hx-get"]) == [url]
    assert calls(me)["data-topic"] == waiting["data-topic"]
    assert int(calls(me)["data-pulse"]) > int(waiting["data-pulse"])


def test_a_rematch_that_is_taken_calls_its_asker_away_from_the_review(me, other):
    url = me.invite(other, *P1_WINS)
    me.act(url, "offer", kind="rematch")
    assert calls(me, f"{url}/review").has_attr("data-topic")
    other.act(url, "offer", kind="rematch")
    assert called_to(me, f"{url}/review") == [me.board(url).select_one("#rematch-link")["href"]]


def test_a_running_clock_calls_and_a_game_with_no_clock_does_not(me, other):
    me.invite(other, "L4", "S0")
    timed = me.invite(other, "L4", "S0", clock="3+2")
    assert called_to(me) == [timed]
    assert called_to(other) == []


def test_a_games_own_page_does_not_call_to_it(me, other):
    url = me.invite(other)
    assert called_to(me, url) == []
