"""Whatever the servers' system clocks do, time on the site goes forwards at the true rate."""

from dataclasses import replace
from random import Random

import pytest

from tests.classroom import Classroom
from tests.visitor import DAY, MINUTE, Visitor, text_of
from webapp.assembly import tidy
from webapp.clock import SteadyClock
from webapp.matches import queries, seeks
from webapp.matches.site_time import GRACE, SiteTime
from webapp.matches.sweep import sweep
from webapp.players.visitor import NOBODY
from webapp.rooms import members
from webapp.rooms.room import reading
from webapp.rooms.running import tick
from webapp.settings import Settings
from webapp.store.models import Seek
from webapp.web.app import create_app

BEAT = 250
HOUR = 60 * MINUTE
DAILY = "/rush-hour/daily"


class Server:
    """One more server of the site, whose system clock is wrong by `error`. The fixture `clock` is the true time."""

    def __init__(self, site, clock, error):
        self.error = error
        self.site = replace(site, clock=SteadyClock(lambda: clock.now + self.error, ticks=clock))


@pytest.fixture
def server(site, clock):
    return lambda error=0: Server(site, clock, error)


@pytest.fixture
def app_of(tmp_path, compiled_templates):
    def app_of(server):
        app = create_app(Settings.read({"ASOBIBA_INSTANCE": str(tmp_path)}), server.site)
        app.testing = True
        app.jinja_env.bytecode_cache = compiled_templates
        return app

    return app_of


@pytest.fixture
def run(clock):
    def run(milliseconds, *servers):
        """The servers take turns to run their jobs."""
        for turn in range(milliseconds // BEAT):
            clock.now += BEAT
            sweep(servers[turn % len(servers)].site)
            tick(servers[turn % len(servers)].site)

    return run


def visitor(app):
    return Visitor(app.test_client())


def moved_to(app, one):
    """The same browser, whose requests now reach another server."""
    one.client.application = app
    return one


def site_time(site):
    with site.database.read() as session:
        return SiteTime.read(session).settled


def row_of(site, url):
    with site.database.read() as session:
        return queries.find(session, url.rpartition("/")[2])


@pytest.mark.parametrize("difference", [1_500, -1_500, 10 * MINUTE, -DAY])
def test_a_clock_runs_out_on_time_between_two_servers_that_differ(site, server, app_of, run, difference):
    one, two = server(), server(difference)
    app = app_of(one)
    url = visitor(app).invite(visitor(app), "L4", "S0", clock="1+1")
    run(MINUTE, one, two)
    assert row_of(site, url).ending is None
    run(GRACE + 6 * BEAT, one, two)
    assert row_of(site, url).ending == "time"


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("jump", [-10 * MINUTE, 10 * MINUTE, -400 * DAY])
def test_a_countdown_and_a_round_end_on_time_after_a_jump(server, app_of, run, clock, jump, restarted):
    one = server()
    room = Classroom(app_of(one), one.site, clock)
    room.order("rounds", game="rush-hour", seconds=5)
    run(1_000, one)
    one.error = jump
    if restarted:
        one = server(jump)
        moved_to(app_of(one), room.host)
    assert room.time_left() == 2_000
    run(2_000 + BEAT, one)
    assert room.phase() == "playing"
    run(5_000 - 2 * BEAT, one)
    assert room.phase() == "playing"
    run(2 * BEAT, one)
    assert room.phase() != "playing"


@pytest.mark.parametrize("seed", range(8))
def test_site_time_keeps_the_true_rate_among_clocks_that_jump(site, server, me, other, clock, seed):
    rng = Random(seed)
    me.invite(other, "L4", "S0", clock="3+2")

    def some_error():
        return rng.choice([-1, 1]) * rng.choice([0, 1_500, 10 * MINUTE, 9 * HOUR, 400 * DAY])

    servers = [server(some_error()) for _ in range(3)]
    for each in servers * 2:
        sweep(each.site)
    first = last = site_time(site)
    began, upsets = clock.now, 0
    for _ in range(200):
        if rng.random() < 0.04:
            upsets += 1
            if rng.random() < 0.7:
                rng.choice(servers).error = some_error()
            else:
                servers[rng.randrange(3)] = server(some_error())
        for each in rng.sample(servers, 3):
            clock.now += rng.randrange(BEAT // 2)
            sweep(each.site)
            assert site_time(site) >= last
            last = site_time(site)
    assert abs((last - first) - (clock.now - began)) <= (upsets + 1) * 2 * BEAT


def test_a_move_on_a_server_that_has_not_caught_up_costs_nobody_their_clock(server, app_of, run):
    one, two = server(), server()
    app = app_of(one)
    ann, ben = visitor(app), visitor(app)
    url = ann.invite(ben, "L4", "S0", clock="1+1")
    run(1_000, one, two)
    two.error = 10 * MINUTE
    sweep(two.site)
    ann.play(url, "M8")
    assert int(ben.board(url).select(".players .clock")[1]["data-left"]) == MINUTE
    run(5_000, one, two)
    assert ben.board(url)["data-status"] == "playing"


def test_a_round_that_has_ended_stays_ended_on_a_clock_that_is_behind(room, server, app_of):
    ann = room.join("Ann")
    room.start_race(seconds=5)
    url = room.game_of(ann)
    room.wait(6_000)
    assert moved_to(app_of(server(-DAY)), ann).get(f"{url}/record.json").status_code == 200


@pytest.mark.parametrize("jump", [-20_000, -10 * MINUTE, -9 * HOUR])
def test_a_clock_that_is_put_back_does_not_shorten_a_dailys_time(site, server, app_of, run, jump):
    one = server()
    ann = visitor(app_of(one))
    url = ann.follow(DAILY)
    run(10_000, one)
    one.error = jump
    run(17_000, one)
    assert row_of(site, ann.solve(url)).tiebreak == 27_000


@pytest.mark.parametrize("error", [-1_500, -10 * MINUTE, -9 * HOUR])
def test_nor_does_finishing_it_on_a_server_that_is_behind(site, server, app_of, clock, error):
    one, two = server(), server(error)
    ann = visitor(app_of(one))
    tidy(one.site)
    sweep(two.site)
    url = ann.follow(DAILY)
    clock.now += 27_000
    assert row_of(site, moved_to(app_of(two), ann).solve(url)).tiebreak >= 27_000


def test_a_seek_lapses_though_the_clock_is_put_back(server, app_of, run):
    one = server()
    visitor(app_of(one)).start("gozigen", opponent="anyone", clock="3+2")
    one.error = -10 * MINUTE
    for passed, waiting in ((1_000, {"3+2": 1}), (Seek.LAPSES_AFTER, {})):
        run(passed, one)
        with one.site.database.read() as session:
            assert seeks.waiting(one.site, session, one.site.games["gozigen"]) == waiting


def test_an_ended_day_stays_ended_and_the_next_ends_at_the_new_midnight(server, app_of, clock):
    one = server()
    ann = visitor(app_of(one))
    clock.now += 12 * HOUR + MINUTE
    ann.get(DAILY)
    one.error = -10 * MINUTE
    ann.solve(ann.follow(DAILY, day="2027-03-01"))
    assert ann.daily_ranking("rush-hour", day="2027-03-01") == []
    clock.now += DAY  # 23:51 by the system clock
    url = ann.solve(ann.follow(DAILY))
    assert ann.daily_ranking("rush-hour", day="2027-03-02") == [url]
    assert text_of(ann.get(DAILY), "#streak") == "1 day"


def test_a_clock_that_was_a_year_ahead_leaves_no_lead_after_a_restart(server, clock):
    tidy(server(365 * DAY).site)
    restarted = server().site
    for job in (sweep, tidy, sweep, tidy):
        job(restarted)
    assert restarted.now() == clock.now


def test_a_clock_that_is_put_back_and_then_right_leaves_no_lead(server, clock):
    one = server()
    for one.error in (-400 * DAY, 0):
        clock.now += BEAT
        assert one.site.now() == clock.now


def test_nobody_is_still_there_whom_only_a_clock_in_the_future_has_seen(room, me, server):
    room.join("Ann")
    me.start("gozigen", opponent="anyone", clock="3+2")
    restarted = server(-DAY).site
    with reading(restarted, NOBODY, room.url.rpartition("/")[2]) as opened:
        assert [members.is_present(member, opened.now) for member in opened.members()] == [False]
        assert seeks.waiting(restarted, opened.session, restarted.games["gozigen"]) == {}
