"""Nobody loses on time because of the site."""

from functools import partial

import pytest

from tests.visitor import DAY, HTMX, MINUTE, text_of
from webapp.assembly import tidy
from webapp.jobs import Job
from webapp.matches import sweep
from webapp.matches.site_time import GRACE
from webapp.matches.transactions import end_if_out_of_time
from webapp.players import receipts


@pytest.fixture
def ann(me):
    return me.sign_up("Ann")


@pytest.fixture
def ben(other):
    return other.sign_up("Ben")


@pytest.fixture
def running(ann, ben):
    """A rated game in which Ann's minute has just begun."""
    return ann.invite(ben, "L4", "S0", clock="1+1")


def clocks(visitor, url):
    return [int(clock["data-left"]) for clock in visitor.board(url).select(".players .clock")]


def status(visitor, url):
    return visitor.board(url)["data-status"]


def test_clocks_start_once_both_have_moved_and_then_gain_the_increment(me, other, wait):
    url = me.invite(other, clock="3+2")
    for mover, move in ((me, "L4"), (other, "S0")):
        wait(20_000)
        mover.play(url, move)
    assert clocks(me, url) == [180_000, 180_000]
    wait(10_000)
    me.play(url, "M8")
    wait(5_000)
    assert clocks(me, url) == [172_000, 175_000]


@pytest.mark.parametrize("moves", [(), ("L4",)])
def test_with_no_first_move_in_a_minute_the_game_is_called_off(ann, ben, wait, moves):
    url = ann.invite(ben, *moves, clock="10+0")
    wait(MINUTE - 1)
    assert "the game is called off" in text_of(ann.get(url), "#say")
    wait(1 + GRACE)
    assert text_of(ann.get(url), "#verdict") == "Called off"
    assert ann.get("/my-data.json").json["ratings"] == []
    assert ann.post("/import", record=ann.get(f"{url}/record.json").text).status_code == 303


def test_either_player_may_call_it_off_until_both_have_moved(ann, ben, third):
    url = ann.invite(ben, "L4")
    assert third.act(url, "call-off").status_code == 403
    assert text_of(ann.act(url, "call-off"), "#verdict") == "Called off"
    assert ben.act(ann.invite(ben, "L4", "S0"), "call-off").status_code == 422


def test_a_game_ends_on_time_with_nobody_there(ann, running, wait):
    wait(MINUTE + GRACE - 1)
    assert status(ann, running) == "playing"
    wait(1)
    assert ann.record(running)["ending"] == {"reason": "time", "winner": "P2"}


def test_a_move_that_arrives_after_the_flag_is_too_late(ann, running, wait):
    wait(MINUTE)
    response = ann.post(f"{running}/moves", HTMX, move="M8", revision=2)
    assert response.status_code == 409
    assert "You ran out of time." in text_of(response, "#result")


@pytest.mark.parametrize("held_for", [900, 30_000])
def test_a_move_counts_from_when_it_arrived_even_if_the_sweep_gets_the_lock_first(
    ann, running, site, clock, wait, monkeypatch, held_for
):
    wait(MINUTE - 500)
    once = receipts.once

    def after_waiting_for_the_lock(*arguments):
        clock.now += held_for
        sweep.sweep(site)
        return once(*arguments)

    monkeypatch.setattr(receipts, "once", after_waiting_for_the_lock)
    assert ann.post(f"{running}/moves", HTMX, move="M8", revision=2).status_code == 200


def test_the_opponent_cannot_call_the_flag_on_a_move_that_is_on_its_way(ann, ben, running, wait):
    wait(MINUTE + GRACE // 2)
    ben.act(running, "offer", kind="draw")
    assert status(ann, running) == "playing"


@pytest.mark.parametrize("first_back", ["the sweep", "a move"])
def test_an_outage_is_given_back(ann, running, clock, wait, first_back):
    wait(MINUTE - 500)
    clock.now += DAY
    if first_back == "the sweep":
        wait(0)
    assert clocks(ann, running) == [500, MINUTE]
    ann.play(running, "M8")
    wait(2_000)
    assert clocks(ann, running) == [1_500, MINUTE - 2_000]


def test_the_downtime_that_streams_tell_of_grows_only_with_an_outage(site, running, clock, wait):
    wait(1_000)
    before = site.downtime
    wait(20_000)
    assert site.downtime == before
    clock.now += 5_000
    wait(0)
    assert site.downtime == before + 5_000
    wait(2_000)
    assert site.downtime == before + 5_000


def test_the_clock_goes_on_after_a_takeback(me, other, wait):
    url = me.invite(other, "L4", "S0", "M8", clock="1+1")
    me.act(url, "offer", kind="takeback")
    other.act(url, "answer", offer=other.board(url).select_one("[name=offer]")["value"], accept="yes")
    wait(MINUTE + 1_000 + GRACE)
    assert me.record(url)["ending"] == {"reason": "time", "winner": "P2"}


def run_once_a_day(site, clock, days):
    tidy(site)
    for _ in range(days):
        clock.now += DAY
        tidy(site)


def test_with_no_clock_a_win_can_be_claimed_after_three_days(ann, ben, site, clock):
    url = ann.invite(ben, "L4", "S0", "M8")
    run_once_a_day(site, clock, days=2)
    clock.now += DAY - 1
    assert not ann.board(url).select("#claim")
    assert ann.act(url, "claim").status_code == 422
    clock.now += 1
    assert ann.board(url).select("#claim")
    assert ben.act(url, "claim").status_code == 422
    assert "1742 (+242)" in text_of(ann.act(url, "claim"), ".players .P1")


@pytest.mark.parametrize("stop", [DAY + 1, 14 * DAY])
def test_a_stop_of_more_than_a_day_starts_the_three_days_afresh(ann, ben, site, clock, stop):
    url = ann.invite(ben, "L4", "S0", "M8")
    run_once_a_day(site, clock, days=2)
    clock.now += stop
    assert ann.act(url, "claim").status_code == 422  # before the first heartbeat
    run_once_a_day(site, clock, days=2)
    clock.now += DAY - 1
    assert not ann.board(url).select("#claim")
    assert ann.act(url, "claim").status_code == 422
    clock.now += 1
    assert ann.act(url, "claim").status_code == 200


def test_a_clock_that_was_a_year_ahead_does_not_put_off_a_claim(ann, ben, site, clock):
    url = ann.invite(ben, "L4", "S0", "M8")
    today = clock.now
    clock.now += 365 * DAY
    tidy(site)
    clock.start_afresh(site, today)
    run_once_a_day(site, clock, days=3)
    assert ann.act(url, "claim").status_code == 200


def test_a_game_with_a_clock_cannot_be_claimed_after_an_outage(ben, running, clock):
    clock.now += 4 * DAY
    assert ben.act(running, "claim").status_code == 422


def test_one_game_that_cannot_be_ended_holds_up_no_other_and_shows_in_healthz(
    ann, ben, running, site, clock, wait, monkeypatch, caplog
):
    second = ann.invite(ben, "L4", "S0", clock="1+1")
    wait(MINUTE)
    clock.now += GRACE
    site.jobs = [job := Job("sweep", partial(sweep.sweep, site), every=0)]

    def end_all_but_the_first(site, visitor, slug):
        if slug in running:
            raise ValueError("a broken game")
        end_if_out_of_time(site, visitor, slug)

    with monkeypatch.context() as patched:
        patched.setattr(sweep, "end_if_out_of_time", end_all_but_the_first)
        job.run_once()
    assert status(ann, second) == "over"
    assert "a broken game" in caplog.text
    assert ann.get("/healthz").status_code == 503
    job.run_once()
    assert status(ann, running) == "over"
    assert ann.get("/healthz").status_code == 200
