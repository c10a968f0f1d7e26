"""No page of a room asks on a timer, so each is told by its topic of whatever changes on it, and of little else."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.classroom import SECOND
from tests.samples import solution
from tests.visitor import HTMX, MINUTE, soup
from webapp.admin import site_settings
from webapp.assembly import tidy
from webapp.live import topics
from webapp.players.visitor import NOBODY
from webapp.rooms import counting, running

SHORTEST = solution("gate-001")


class Page:
    """An open page with a healthy stream. It fetches its element again only when one of its topics has changed."""

    def __init__(self, site, visitor, url, selector="#room"):
        self._database, self._visitor, self._selector = site.database, visitor, selector
        whole = visitor.page(url)
        assert not whole.select("[hx-trigger*=every]")
        self._shown, self.sent_to = whole.select_one(selector), None
        self.stream = site.streams.open(self._pulses())

    def _pulses(self):
        elements = (self._shown, *self._shown.select("[data-topic]"))
        return {each["data-topic"]: int(each["data-pulse"]) for each in elements if each.get("data-topic")}

    def is_told(self):
        if topics.versions_of(self._database, self._pulses()) == self._pulses():
            return False
        reply = self._visitor.get(self._shown["hx-get"], headers=HTMX)
        self.sent_to = reply.headers.get("HX-Redirect")
        self._shown = soup(reply).select_one(self._selector) or self._shown
        return True

    def texts(self, selector):
        self.is_told()
        return [each.get_text(strip=True) for each in self._shown.select(selector)]


@pytest.fixture
def open_page(site, room):
    return lambda visitor, url=room.url, selector="#room": Page(site, visitor, url, selector)


def race(room, *finishers):
    room.start_race()
    for player in finishers:
        room.play(player, *SHORTEST)
    room.order("end")


def test_the_host_is_told_once_as_a_member_goes_and_once_as_they_come_back(room, ann, open_page):
    lobby, screen = open_page(ann), open_page(room.host)
    room.wait(30 * SECOND)
    assert not screen.is_told()
    lobby.stream.close()
    room.wait(13 * SECOND)
    assert screen.texts(".is-away .name") == ["Ann"]
    room.wait(30 * SECOND)
    assert not screen.is_told()
    open_page(ann)
    room.wait(SECOND)
    assert screen.texts(".is-away .name") == []
    assert not lobby.is_told()


def test_a_host_who_plays_is_shown_to_be_there_by_their_stream(room, open_page):
    screen = open_page(room.join("Teacher", room.host))
    room.wait(30 * SECOND)
    assert screen.texts(".is-away .name") == []


def test_the_host_is_told_of_a_pupil_whose_page_stayed_open_between_hours(school, open_page):
    school.order("settings", shared_tablets="off")
    open_page(school.seat("ゆい"), school.url)
    school.wait(SECOND)
    school.order("close")
    school.wait(SECOND)
    school.wait(1)
    school.order("reopen")
    screen = open_page(school.host, school.url)
    school.wait(3 * SECOND)
    assert screen.texts(".is-yet-to-come .name") == ["はなこ", "たろう"]


def test_the_host_is_told_who_has_not_moved_for_a_minute_until_they_move_or_the_round_ends(room, ann, ben, open_page):
    screen, *_ = map(open_page, (room.host, ann, ben))
    room.start_race()
    room.wait(MINUTE + SECOND)
    assert screen.texts(".stuck .name") == ["Ann", "Ben"]
    room.play(ann, SHORTEST[0])
    assert screen.texts(".stuck .name") == ["Ben"]
    room.order("end")
    room.wait(SECOND)
    room.order("rounds", game="rush-hour")
    assert screen.texts(".stuck .name") == []


def test_a_move_that_changes_no_score_tells_nobody(room, ann, open_page):
    room.start_race()
    room.play(ann, SHORTEST[0])
    screen = open_page(room.host)
    room.play(ann, *SHORTEST[1:-1])
    assert not screen.is_told()
    room.play(ann, SHORTEST[-1])
    assert screen.texts("#leaders .score") == ["★ 3"]


def test_each_move_in_an_arena_reaches_the_projectors_boards(room, ann, ben, open_page):
    room.start("gozigen")
    table = room.table_of(ann, ben)
    table.play("L4", "S0")
    room.wait(10)
    screen = open_page(room.host)
    table.play("L0")
    room.wait(10)
    assert screen.is_told()
    room.wait(SECOND)
    assert not screen.is_told()


def test_a_racer_who_has_finished_is_told_their_place_and_one_who_plays_on_is_not(room, ann, ben, cho, open_page):
    room.start_race(levels="gate-001")
    room.play(ann, *SHORTEST)
    finished, playing = open_page(ann), open_page(ben, room.play(ben, SHORTEST[0]), "#room-bar")
    room.play(cho, *SHORTEST)
    assert finished.texts(".own-place") == ["Place 1 of 3 · ★ 3"]
    assert not playing.is_told()


def test_the_best_five_who_are_overtaken_while_they_think_are_told(room, ann, open_page):
    thinkers = room.join_all(*"ABCDEF")
    room.start_race()
    games = [room.play(each, SHORTEST[0]) for each in thinkers]
    room.wait(2 * SECOND)
    bars = [open_page(each, url, "#room-bar") for each, url in zip(thinkers, games, strict=True)]
    room.play(ann, *SHORTEST)
    assert [bar.texts(".place") for bar in bars] == [["Place 2 of 7 · ★ 0"]] * 5 + [["Place 1 of 6 · ★ 0"]]


def test_a_racers_bar_says_that_time_is_up(room, ann, open_page):
    room.start_race(seconds=1)
    bar = open_page(ann, room.game_of(ann), "#room-bar")
    room.wait(2 * SECOND)
    assert bar.texts(".place, #onward") == ["Time is up", "Next"]


def test_a_member_with_no_points_gets_no_medal(room, ann, ben):
    race(room, ann)
    assert [each.string for each in room.screen().select(".totals .no-medal .name")] == ["Ben"]


def test_a_player_in_an_arena_is_told_when_another_table_changes_their_place(room, open_page):
    ann, ben, cho, dai = room.join_all("Ann", "Ben", "Cho", "Dai")
    room.start("gozigen")
    own, another = room.table_of(ann, ben), room.table_of(cho, dai)
    own.play("L4", "S0")
    room.wait(10)
    bar = open_page(ann, own.url, "#room-bar")
    another.let_win(cho)
    room.wait(10)
    assert bar.texts(".place") == ["Place 2 of 4 · 0 points"]


@pytest.mark.parametrize("page", ["results", "rounds/1"])
def test_a_member_who_reads_results_or_replays_is_called_to_the_next_round(room, ann, open_page, page):
    race(room, ann)
    calls = open_page(ann, f"{room.url}/{page}", "#calls")
    room.start_race()
    assert calls.texts(f"[href='{room.url}/play'] b") == ["Go to the game"]


def test_a_members_page_follows_the_names_in_its_results(room, site, ann, ben, cho, open_page):
    bens_seat = room.member_path("Ben")
    race(room, ann, ben, cho)
    lobby, screen = open_page(ann), open_page(room.host)
    room.join("Dai")
    assert not lobby.is_told()
    room.order(bens_seat, name="Bea")
    assert lobby.texts(".totals .name") == ["Ann", "Bea", "Cho"]
    cho.follow("/erase")
    assert lobby.texts(".totals .name") == ["Ann", "Bea"]
    assert screen.texts(".totals .name") == ["Ann", "Bea", "Dai"]
    site_settings.set_generated_names_only(site, NOBODY, wanted=True)
    assert "Bea" not in lobby.texts(".name") + screen.texts(".name")


@pytest.mark.parametrize("is_host", [False, True])
def test_a_page_leaves_when_its_player_changes_their_password_elsewhere(room, ann, me, open_page, is_host):
    player = (room.host if is_host else ann).sign_up("Account")
    me.sign_in("Account")
    page = open_page(player)
    me.follow("/password", password="correct horse", new="battery staple")
    assert page.is_told()
    assert page.sent_to == "/who"


def test_a_page_leaves_when_its_player_signs_out_in_another_window(ann, open_page):
    lobby = open_page(ann.sign_up("Account"))
    ann.follow("/sign-out")
    assert lobby.is_told()


def test_a_page_of_names_is_told_when_the_hour_ends(school, me, open_page):
    names = open_page(me, f"/join?code={school.code}", "#while-open")
    school.seat("ゆい")
    assert not names.is_told()
    school.order("close")
    assert names.is_told()
    assert names.sent_to == "/who"


def test_a_tablet_and_its_host_are_told_when_it_has_waited_in_vain(school, site, clock, me, open_page):
    me.follow("/join/ask", code=school.code, pupil=school.cards()["ゆい"].id)
    tablet, screen = open_page(me, "/join/ask", "#asking"), open_page(school.host, school.url)
    clock.now += 5 * MINUTE - 1
    tidy(site)
    assert not tablet.is_told()
    clock.now += 1
    tidy(site)
    assert tablet.is_told()
    assert tablet.sent_to == "/join/ask"
    assert screen.texts("#entry-requests") == []


def test_two_workers_count_a_round_once_between_them_and_within_a_second(room, ann, site, clock, monkeypatch):
    room.start_race()
    counted_at = []
    monkeypatch.setattr(counting, "count", lambda *_: counted_at.append(clock.now))
    for worker in [site, replace(site)] * 20:
        clock.now += int(running.EVERY * SECOND / 2)
        running.tick(worker)
    assert {later - earlier for earlier, later in pairwise(counted_at)} == {600}
