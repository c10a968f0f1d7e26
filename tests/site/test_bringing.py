"""Signing in and bringing the guest's games."""

import pytest

from tests.samples import P1_WINS
from tests.visitor import MINUTE, text_of
from webapp.matches.site_time import GRACE

LEVEL = "gate-002"
DAILY = "/rush-hour/daily"


@pytest.fixture
def account(me):
    return me.sign_up("Ann")


@pytest.fixture
def guest(other):
    return other


def bring(guest):
    assert guest.sign_in("Ann", merge="on").status_code == 303


def test_the_account_keeps_its_name_and_settings(account, guest):
    account.follow("/thud-and-tile/settings", preset="modern", sound="on", patterns="on")
    ranked = account.clear()
    guest.post("/thud-and-tile/sound", sound="off")
    guest.follow("/hide", hidden="on")
    guest.follow("/name", name="Ben")
    before = account.get("/my-data.json").json["preferences"]
    bring(guest)
    assert account.get("/my-data.json").json["preferences"] == before
    assert account.page("/profile").select_one("h1 .name").string == "Ann"
    assert account.ranking("rush-hour") == [ranked]


def test_the_guests_spoiler_spares_a_finished_result_and_counts_from_then_on(account, guest, clock):
    guest.act(guest.start("rush-hour", level=LEVEL), "hint")
    clock.now += MINUTE
    finished, under_way = account.clear(LEVEL), account.start("rush-hour", level=LEVEL)
    bring(guest)
    assert account.ranking("rush-hour", level=LEVEL) == [finished]
    for url in (under_way, account.start("rush-hour", level=LEVEL)):
        assert "seen how this level is solved" in text_of(account.get(url), ".board-head")


def test_the_accounts_spoiler_counts_against_the_guests_later_clear(account, guest, clock):
    account.act(account.start("rush-hour", level=LEVEL), "hint")
    clock.now += MINUTE
    guest.clear(LEVEL)
    bring(guest)
    assert account.ranking("rush-hour", level=LEVEL) == []


@pytest.mark.parametrize("first", ["account", "guest"])
def test_the_accounts_finished_daily_is_the_one_that_counts(account, guest, clock, first):
    urls = {}
    for name, visitor in sorted({"account": account, "guest": guest}.items(), key=lambda pair: pair[0] != first):
        urls[name] = visitor.follow(DAILY)
        clock.now += 5_000 if name == "account" else 1
        visitor.solve(urls[name])
    bring(guest)
    assert account.daily_ranking("rush-hour") == [urls["account"]]


def test_the_guests_earlier_daily_counts_in_place_of_one_under_way(account, guest, clock):
    guests = guest.solve(guest.follow(DAILY))
    clock.now += MINUTE
    under_way = account.follow(DAILY)
    bring(guest)
    assert "only the first attempt" in text_of(account.get(under_way), ".board-head")
    assert account.daily_ranking("rush-hour") == [guests]
    assert "Streak: 1 day" in text_of(account.get(DAILY))


def test_stars_come_along_even_from_a_deleted_game(account, guest):
    guest.follow(guest.clear(LEVEL) + "/delete")
    bring(guest)
    assert "★ 3" in text_of(account.get("/profile"))


def test_one_player_in_both_seats_is_never_rated_and_never_an_error(account, guest, wait):
    url = account.invite(guest, *P1_WINS, clock="1+1")
    guest.act(url, "offer", kind="rematch")
    offer = account.board(url).select_one("[data-offer=rematch] [name=offer]")["value"]
    bring(guest)
    assert account.act(url, "answer", offer=offer, accept="yes").status_code == 200
    rematch = account.play(account.board(url).select_one("#rematch-link")["href"], "L4", "S0")
    wait(MINUTE + GRACE)
    assert account.board(rematch)["data-status"] == "over"
    assert "one player plays both sides" in text_of(account.get(rematch), ".board-head")
    assert account.get("/my-data.json").json["ratings"] == []
