"""Two requests at once. A test runs many times, with one request stopped at each point where the other can cut in."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import count

import pytest
from sqlalchemy import event, text

from tests import shortcuts
from tests.duelling import Friends
from tests.samples import P1_WINS, solution
from tests.shortcuts import DAILY, DAILY_LEVEL
from tests.visitor import Visitor
from webapp.rankings.glicko import Glicko, rated

LEVEL = "gate-001"
PASSWORD = "correct horse"
PATIENCE = 30  # seconds

_TAKES_A_LOCK = re.compile(r"^(INSERT|UPDATE|DELETE)|FOR (NO KEY )?UPDATE")


class Races:
    """Iterating gives an empty site for each interleaving, on which a test sets the scene and calls `run` once.

    The leader stops before a write transaction or, on PostgreSQL, before a statement that takes a lock or a commit.
    The other request then goes as far as it can, to its end or to a lock, and after that both go on.
    """

    def __init__(self, app, database, monkeypatch):
        self._app, self._database = app, database
        self._leading_thread = None
        write = database.write

        def write_after_stopping():
            self._pass_a_point()
            return write()

        monkeypatch.setattr(database, "write", write_after_stopping)
        if not database.is_sqlite:  # which has one writer at a time
            event.listen(database.engine, "before_cursor_execute", self._before_statement)
            event.listen(database.engine, "commit", lambda _connection: self._pass_a_point())

    def __iter__(self):
        return self.led_by(0, 1)

    def led_by(self, *leaders):
        """One leader is enough for two requests that are alike."""
        for self._leader in leaders:
            for self._stop_at in count():
                shortcuts.empty(self._database)
                print(f"Request {self._leader} leads, and stops at point {self._stop_at}.")
                yield self
                if not self._stopped.is_set():
                    assert self._stop_at > 0, "the leader never wrote"
                    break  # it ran to its end before the other began

    def browser(self):
        return Visitor(self._app.test_client())

    def tab(self, visitor):
        """It keeps the cookie that the visitor has now, as a request does once it is on its way."""
        tab = self.browser()
        tab.cookie = visitor.cookie
        return tab

    def run(self, *requests):
        """The two replies, in the order of the requests."""
        self._points = count()
        self._stopped, self._go_on = threading.Event(), threading.Event()
        with ThreadPoolExecutor(2) as pool:
            try:
                leader = pool.submit(self._lead, requests[self._leader])
                _wait_for(leader, unless=self._stopped.is_set)
                follower = pool.submit(requests[1 - self._leader])
                _wait_for(follower, unless=self._someone_waits_for_a_lock)
            finally:
                self._go_on.set()
        replies = [future.result() for future in ((follower, leader) if self._leader else (leader, follower))]
        for reply in replies:
            assert reply.status_code < 500
        return replies

    def _lead(self, request):
        self._leading_thread = threading.current_thread()
        try:
            return request()
        finally:
            self._leading_thread = None

    def _before_statement(self, _connection, _cursor, statement, *_):
        if _TAKES_A_LOCK.search(statement):
            self._pass_a_point()

    def _pass_a_point(self):
        if threading.current_thread() is self._leading_thread and next(self._points) == self._stop_at:
            self._stopped.set()
            assert self._go_on.wait(PATIENCE)

    def _someone_waits_for_a_lock(self):
        if self._database.is_sqlite:
            return False
        with self._database.read() as session:
            return session.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")) > 0


def _wait_for(future, unless):
    for _ in range(PATIENCE * 200):
        if wait([future], timeout=0.005).done or unless():
            return
    pytest.fail("A request neither ended nor came to a stop.")


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


@pytest.fixture
def races(app, database, monkeypatch):
    shortcuts.shorten_the_daily(monkeypatch)
    return Races(app, database, monkeypatch)


def form(visitor, url, **fields):
    """Filled in, and sent when it is called."""
    return partial(visitor.client.post, url, data={"csrf_token": visitor.token, **fields})


def sign_in_form(visitor, name):
    return form(visitor, "/sign-in", name=name, password=PASSWORD, merge="on")


def play(url, players, moves):
    """The players take turns, from the start of the game."""
    for ply, move in enumerate(moves):
        players[ply % len(players)].follow(f"{url}/moves", revision=ply, move=move)


def last_move_form(visitor, url, level):
    """Plays all the moves before it."""
    *earlier, last = solution(level)
    play(url, [visitor], earlier)
    return form(visitor, f"{url}/moves", revision=len(earlier), move=last)


def online_game(host, guest, *moves):
    url = host.start("gozigen", opponent="friend")
    guest.follow(f"{url}/join", revision=0)
    play(url, [host, guest], moves)
    return url


def games(visitor):
    return {f"/g/{game['id']}": game for game in visitor.get("/my-data.json").json["games"]}


def ratings(visitor):
    """Oldest first."""
    return [each["rating"] for each in reversed(visitor.get("/my-data.json").json["ratings"])]


def test_a_clear_is_ranked_though_its_guest_signs_in_meanwhile(races):
    for race in races:
        ann, guest = race.browser().sign_up("Ann"), race.browser()
        url = guest.start("rush-hour", level=LEVEL)
        clear = last_move_form(race.tab(guest), url, LEVEL)

        cleared, signed_in = race.run(clear, sign_in_form(guest, "Ann"))

        assert signed_in.status_code == 303
        if cleared.status_code != 303:
            guest.follow(f"{url}/moves", revision=len(solution(LEVEL)) - 1, move=solution(LEVEL)[-1])
        assert list(games(ann)) == [url]
        assert ann.ranking("rush-hour", level=LEVEL) == [url]


def test_a_daily_is_either_finished_or_restarted(races):
    for race in races:
        me = race.browser()
        url = me.follow(DAILY)
        clear = last_move_form(race.tab(me), url, DAILY_LEVEL)

        cleared, restarted = race.run(clear, form(me, f"{url}/restart"))

        assert restarted.status_code == 303
        if cleared.status_code == 303:
            assert me.daily_ranking("rush-hour") == [url]
            assert games(me)[restarted.location]["unranked"] == "repeat"
        else:
            assert cleared.status_code == 409
            assert restarted.location == url
            assert games(me)[url]["moveTimes"] == []
            assert games(me)[url]["unranked"] is None


@pytest.mark.parametrize("leaver", ["asker", "accepter"])
def test_no_rematch_is_left_under_way_against_a_deleted_account(races, leaver):
    for race in races:
        asker, accepter = race.browser().sign_up("Ann"), race.browser().sign_up("Ben")
        url = online_game(asker, accepter)
        asker.follow(f"{url}/resign")
        asker.follow(f"{url}/offer", revision=1, kind="rematch")
        offer = accepter.board(url).select_one("[data-offer=rematch] [name=offer]")["value"]
        leaves, stays = (asker, accepter) if leaver == "asker" else (accepter, asker)

        accepted, erased = race.run(
            form(accepter, f"{url}/answer", offer=offer, accept="yes"),
            form(race.tab(leaves), "/erase", password=PASSWORD),
        )

        assert erased.status_code == 303
        statuses = [game["status"] for game in games(stays).values()]
        assert statuses == (["over", "over"] if accepted.status_code == 303 else ["over"])
        assert games(leaves) == {}


def test_two_games_of_one_pair_that_end_at_once_are_rated_one_after_the_other(races):
    winner, loser = rated(Glicko(), [(Glicko(), 1)]), rated(Glicko(), [(Glicko(), 0)])
    won_then_lost = [winner.rating, rated(winner, [(loser, 0)]).rating]
    lost_then_won = [loser.rating, rated(loser, [(winner, 1)]).rating]
    for race in races:
        ann, ben = race.browser().sign_up("Ann"), race.browser().sign_up("Ben")
        anns, bens = online_game(ann, ben, "L4", "S0"), online_game(ben, ann, "L4", "S0")

        replies = race.run(form(ann, f"{anns}/resign"), form(ben, f"{bens}/resign"))

        assert [reply.status_code for reply in replies] == [303, 303]
        assert sorted([ratings(ann), ratings(ben)]) == [lost_then_won, won_then_lost]


def test_a_seat_is_taken_as_the_host_signs_in(races):
    for race in races:
        ann, host, friend = race.browser().sign_up("Ann"), race.browser(), race.browser()
        url = host.start("gozigen", opponent="friend")

        replies = race.run(form(friend, f"{url}/join", revision=0), sign_in_form(host, "Ann"))

        assert [reply.status_code for reply in replies] == [303, 303]
        assert games(ann)[url]["sides"] == ["P1"]
        assert games(friend)[url]["sides"] == ["P2"]


def test_an_account_that_joins_as_it_is_given_the_invitation_is_never_rated(races):
    for race in races:
        ann, host = race.browser().sign_up("Ann"), race.browser()
        url = host.start("gozigen", opponent="friend")

        joined, signed_in = race.run(form(ann, f"{url}/join", revision=0), sign_in_form(host, "Ann"))

        assert signed_in.status_code == 303
        if joined.status_code == 303:
            play(url, [ann], P1_WINS)
            assert games(ann)[url]["sides"] == ["P1", "P2"]
            assert ratings(ann) == []
        else:
            assert joined.status_code == 403
            assert games(ann)[url]["status"] == "waiting"


def test_a_guest_who_joins_as_they_sign_in_has_the_seat_or_leaves_it_free(races):
    for race in races:
        ann, host, guest = race.browser().sign_up("Ann"), race.browser(), race.browser()
        url = host.start("gozigen", opponent="friend")
        guest.start("rush-hour", level=LEVEL)

        joined, signed_in = race.run(form(race.tab(guest), f"{url}/join", revision=0), sign_in_form(guest, "Ann"))

        assert signed_in.status_code == 303
        guest.follow("/sign-out")
        if joined.status_code == 303:
            assert url in games(ann) | games(guest)
        else:
            assert games(host)[url]["status"] == "waiting"


@pytest.mark.parametrize("leaver", ["host", "friend"])
def test_a_join_leaves_no_game_under_way_against_a_deleted_account(races, leaver):
    for race in races:
        host, friend = race.browser().sign_up("Ann"), race.browser().sign_up("Ben")
        url = host.start("gozigen", opponent="friend")
        leaves, stays = (host, friend) if leaver == "host" else (friend, host)

        joined, erased = race.run(
            form(friend, f"{url}/join", revision=0), form(race.tab(leaves), "/erase", password=PASSWORD)
        )

        assert erased.status_code == 303
        statuses = [game["status"] for game in games(stays).values()]
        if joined.status_code == 303:
            assert statuses == ["over"]
        else:
            assert statuses == ([] if leaver == "host" else ["waiting"])
        assert games(leaves) == {}


def send_twice(race, tabs, url, **fields):
    """Both must succeed, and lead to the same page, which is returned."""
    first, second = race.run(*(form(tab, url, request_id="sent-twice", **fields) for tab in tabs))
    assert first.status_code == 303
    assert second.status_code == 303
    assert first.location == second.location
    return first.location


def test_a_sign_up_sent_twice_signs_in_whichever_reply_is_kept(races):
    for race in races.led_by(0):
        me = race.browser()
        url = me.start("rush-hour", level=LEVEL)
        tabs = [me, race.tab(me)]

        send_twice(race, tabs, "/sign-up", name="Ann", password=PASSWORD)

        for tab in tabs:
            data = tab.get("/my-data.json").json
            assert data["account"]
            assert len(data["signedInAt"]) == 1
            assert list(games(tab)) == [url]


def test_a_new_guests_first_game_sent_twice_is_one_game(races):
    for race in races.led_by(0):
        me = race.browser()
        me.page("/rush-hour")

        url = send_twice(race, [me, race.tab(me)], "/rush-hour/new", level=LEVEL)

        assert list(games(me)) == [url]


def test_an_undo_on_a_finished_game_sent_twice_makes_one_copy(races):
    for race in races.led_by(0):
        me = race.browser()
        url = me.start("rush-hour", level=LEVEL)
        play(url, [me], solution(LEVEL))

        copy = send_twice(race, [me, race.tab(me)], f"{url}/undo", revision=len(solution(LEVEL)))

        assert {url: game["status"] for url, game in games(me).items()} == {url: "over", copy: "playing"}


def test_a_move_sent_twice_is_played_once_and_the_cpu_replies_once(races):
    for race in races.led_by(0):
        me = race.browser()
        url = me.start("gozigen", opponent="beginner")

        send_twice(race, [me, race.tab(me)], f"{url}/moves", revision=0, move="L4")

        assert me.board(url)["data-ply"] == "2"


def test_two_who_seek_at_once_meet_each_other(races):
    for race in races.led_by(0):
        seeks = [form(race.browser(), "/gozigen/new", opponent="anyone", clock="3+2") for _ in range(2)]

        first, second = race.run(*seeks)

        assert first.status_code == 303
        assert first.location == second.location


def test_of_two_who_meet_one_seek_at_once_the_other_waits(races):
    for race in races.led_by(0):
        url = race.browser().start("gozigen", opponent="anyone", clock="3+2")
        seeks = [form(race.browser(), "/gozigen/new", opponent="anyone", clock="3+2") for _ in range(2)]

        replies = race.run(*seeks)

        assert [reply.status_code for reply in replies] == [303, 303]
        assert [reply.location for reply in replies].count(url) == 1


def test_two_clears_in_the_same_instant_give_one_winner(races, app, site, clock):
    for race in races:
        two = Friends(app, site, clock)
        *moves, last = solution(LEVEL)
        games = dict(zip((two.ann, two.ben), two.start(level=LEVEL), strict=True))
        for visitor, game in games.items():
            visitor.play(game, *moves)
        clears = [partial(each.post, f"{game}/moves", move=last, revision=len(moves)) for each, game in games.items()]
        statuses = [reply.status_code for reply in race.run(*clears)]
        assert (statuses, two.score()) in [([303, 409], ["1-0"]), ([409, 303], ["0-1"])]


def test_two_who_join_a_duel_at_once_get_one_seat(races, app, site, clock):
    for race in races.led_by(0):
        two = Friends(app, site, clock)
        url = two.invite()
        joins = [partial(each.post, f"{url}/join") for each in (two.ben, two.stranger())]
        assert sorted(reply.status_code for reply in race.run(*joins)) == [303, 409]


def test_two_who_ask_for_a_duels_rematch_at_once_get_one(races, app, site, clock):
    for race in races.led_by(0):
        two = Friends(app, site, clock)
        two.start(level=LEVEL)
        two.let_clear(two.ann)
        race.run(*(partial(each.post, f"{two.url}/rematch") for each in (two.ann, two.ben)))
        two.after_the_countdown()
        assert len(two.ann.games()) == len(two.ben.games()) == 2
