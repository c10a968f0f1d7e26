"""Every racer has the same time: pages load in the countdown, and a move that came before the bell counts."""

import time

import pytest

from tests.classroom import SECOND
from tests.samples import solution
from tests.visitor import HTMX, MINUTE, soup, text_of
from webapp.matches.site_time import GRACE
from webapp.web.context import RECEIVED

RACES = {"rush-hour": {"levels": "gate-002"}, "thud-and-tile": {}}
OF_A_BOARD = "[data-car], .lot, .terminal, #deal"
*ALL_BUT_LAST, LAST = solution("gate-001")


@pytest.mark.parametrize("game", RACES)
def test_a_page_loads_in_the_countdown_and_gets_its_board_at_the_start(room, ann, game):
    assert room.game_of(ann) is None
    room.order("rounds", game=game, **RACES[game])
    assert ann.page(room.url).select_one("[data-onward]")["data-onward"] == f"{room.url}/play"
    url = room.game_of(ann)
    room.wait(room.time_left() - 1)
    page = ann.page(url)
    waiting = page.select_one("#board")
    assert (waiting["data-status"], waiting["hx-get"]) == ("waiting", f"{url}/start")
    assert page.select_one(f"script[src*='{game}/main.js']")
    assert not page.select(f"{OF_A_BOARD}, [data-onward]")

    room.wait(1)
    started = soup(ann.get(waiting["hx-get"], headers=HTMX))
    assert started.select_one("#time-left[hx-swap-oob] .clock")["data-left"] == str(5 * MINUTE)
    assert ann.page(url).select_one("#room-bar")["data-pulse"] == page.select_one("#room-bar")["data-pulse"]
    assert started.select_one("#board")["data-status"] == "playing"
    assert started.select(OF_A_BOARD)
    assert room.game_of(ann) == url


@pytest.mark.parametrize("game", RACES)
def test_no_address_gives_away_the_level_or_the_pieces_in_the_countdown(app, room, ann, game):
    room.order("rounds", game=game, **RACES[game])
    url = room.game_of(ann)
    of_a_match = [rule for rule in app.url_map.iter_rules() if rule.arguments == {"slug"} and "/g/" in rule.rule]
    replies = [ann.get(path) for path in ("/", "/games", "/my-data.json", room.url)]
    assert {reply.status_code for reply in replies} == {200}
    for rule in of_a_match:
        path = rule.rule.replace("/g/<slug>", url)
        replies.append(ann.get(path) if "GET" in rule.methods else ann.post(path, HTMX, revision=0, ply=0, move="H"))
    replies.append(ann.get(f"{url}/start", headers=HTMX))
    assert len(replies) > 15
    for reply in replies:
        assert reply.status_code < 500
        if reply.request.path != "/":  # whose tiles have pictures of their own
            assert not soup(reply).select(OF_A_BOARD), reply.request.path
        for secret in ("gate-002", "Gate 2", '"cars"', '"pieces"', '"seed"'):
            assert secret not in reply.text, reply.request.path
    assert ann.board(url)["data-status"] == "waiting"


def test_only_its_player_sees_a_waiting_game(room, ann, ben):
    room.order("rounds", game="rush-hour")
    url = room.game_of(ann)
    assert {visitor.get(url).status_code for visitor in (ben, room.host, room.stranger())} == {403}


def test_no_level_can_be_chosen_in_the_countdown(room, ann):
    room.order("rounds", game="rush-hour")
    assert ann.follow(f"{room.url}/play", stage=2) == room.game_of(ann)


def test_an_arena_has_no_game_in_its_countdown(room, ann, ben):
    room.order("rounds", game="gozigen")
    room.wait(room.time_left() - 1, present=[ann, ben])
    assert room.game_of(ann) is None


def test_a_round_can_be_ended_in_its_countdown(room, ann):
    room.order("rounds", game="thud-and-tile")
    url = room.game_of(ann)
    room.order("end")
    assert ann.board(url)["data-status"] == "over"


def test_the_start_waits_while_a_crowd_loads_and_the_race_keeps_its_whole_time(room):
    pupils = room.join_all(*(f"Pupil {number}" for number in range(16)))
    room.order("rounds", game="thud-and-tile", seconds=60)
    room.wait(2_500)
    for half in (pupils[:8], pupils[8:]):
        for pupil in half:
            room.game_of(pupil)
        room.wait(900)
        assert room.phase() == "countdown"
    room.wait(100)
    assert (room.phase(), room.time_left()) == ("playing", MINUTE)


def test_one_late_page_does_not_hold_the_start(room, ann):
    room.order("rounds", game="thud-and-tile")
    room.wait(2_900)
    room.game_of(ann)
    room.wait(100)
    assert room.phase() == "playing"


class WaitingMove:
    """Ann's last move, which reaches the server now and then waits its turn."""

    def __init__(self, room, ann, site, clock, monkeypatch):
        self._ann, self._clock = ann, clock
        self._url = ann.play(room.game_of(ann), *ALL_BUT_LAST)
        self._came_at = clock.now
        monkeypatch.setattr(site, "move_backlog", lambda: 0 if self._came_at is None else clock.now - self._came_at)

    def carry_out(self):
        waited = (self._clock.now - self._came_at) / 1000
        fields = {"csrf_token": self._ann.token, "move": LAST, "revision": len(ALL_BUT_LAST)}
        environ = {RECEIVED: time.monotonic() - waited}
        reply = self._ann.client.post(f"{self._url}/moves", data=fields, headers=HTMX, environ_overrides=environ)
        self._came_at = None
        return reply


@pytest.mark.parametrize("ended_by", ["the bell", "the host"])
def test_a_move_that_came_before_the_end_counts_however_long_it_waits(room, ann, site, clock, monkeypatch, ended_by):
    room.start_race(seconds=5)
    room.wait(4 * SECOND)
    move = WaitingMove(room, ann, site, clock, monkeypatch)
    room.wait(500)
    if ended_by == "the host":
        room.order("end")
    room.wait(10 * SECOND)
    assert room.phase() == "stopping"
    assert move.carry_out().status_code == 200
    room.wait(GRACE)
    assert (room.phase(), room.scores()) == ("lobby", {"Ann": 3})


def test_a_move_that_waits_in_another_worker_has_a_second(room, ann, site, clock, monkeypatch):
    room.start_race(seconds=5)
    room.wait(5 * SECOND - 1)
    move = WaitingMove(room, ann, site, clock, monkeypatch)
    monkeypatch.setattr(site, "move_backlog", lambda: 0)
    room.wait(1)
    room.wait(GRACE - 1)
    assert move.carry_out().status_code == 200
    room.wait(1)
    assert (room.phase(), room.scores()) == ("lobby", {"Ann": 3})


def test_a_move_after_the_bell_is_told_that_time_is_up(room, ann):
    room.start_race(seconds=5)
    url = ann.play(room.game_of(ann), *ALL_BUT_LAST)
    for wait in (5 * SECOND, GRACE):
        room.wait(wait)
        reply = ann.post(f"{url}/moves", HTMX, move=LAST, revision=len(ALL_BUT_LAST))
        assert reply.status_code == 403
        assert "time is already up" in text_of(reply, "#say")
    assert room.scores() == {"Ann": 0}
