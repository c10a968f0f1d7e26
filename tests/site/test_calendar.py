from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.visitor import DAY, MINUTE, Clock, text_of
from webapp.contests import daily, days
from webapp.contests.streaks import streak_of
from webapp.games.gozigen.puzzles import DAILY_PUZZLES
from webapp.games.refusals import Malformed
from webapp.games.rush_hour.library import DAILY_LEVELS

DAILY = "/rush-hour/daily"
HOUR = 60 * MINUTE
TOKYO = ZoneInfo("Asia/Tokyo")


def marks(visitor, **query):
    page = visitor.page(f"{DAILY}?day={query['day']}" if query else DAILY)
    return {day.get_text(): day["class"][1] for day in page.select("a.day:not(.not-tried)")}


def figure(visitor, name):
    return text_of(visitor.get(DAILY), f"#{name}")


def test_the_calendar_tells_done_from_tried_and_from_done_later(me, clock):
    me.solve(me.follow(DAILY))
    clock.now += DAY
    me.follow(DAILY)
    clock.now += 2 * DAY
    me.solve(me.follow(DAILY, day="2027-03-03"))
    assert marks(me) == {"1": "done", "2": "tried", "3": "done-late"}
    assert figure(me, "days-done") == "2 days"


def test_a_mark_outlives_its_game(me):
    url = me.solve(me.follow(DAILY, day="2027-02-27"))
    me.follow(f"{url}/delete")
    assert marks(me, day="2027-02-01") == {"27": "done-late"}


def test_the_best_streak_stays_when_the_current_one_breaks(me, clock):
    for gap in (0, 1, 1, 2):
        clock.now += gap * DAY
        me.solve(me.follow(DAILY))
    assert figure(me, "streak") == "1 day"
    assert figure(me, "best-streak") == "3 days"


@given(st.lists(st.booleans(), min_size=1, max_size=20))
def test_streaks_are_runs_of_days(history):
    today = date(2027, 3, 1)
    noon = Clock().now
    done = {today - timedelta(ago): noon - ago * DAY for ago, is_done in enumerate(history) if is_done}
    runs = "".join("x" if is_done else " " for is_done in history)
    streak = streak_of(done, days.Calendar([days.Period(ZoneInfo("UTC"), until=noon + DAY)]), noon)
    assert streak.best == max(map(len, runs.split(" ")))
    assert streak.current == len(runs.removeprefix(" ").split(" ")[0])


def test_an_earlier_day_is_that_days_game_unranked_and_in_no_streak(me, other, clock):
    theirs = other.solve(other.follow(DAILY))
    clock.now += DAY
    mine = me.follow(DAILY, day="2027-03-01")
    assert me.record(mine)["setup"] == other.record(theirs)["setup"]
    me.solve(mine)
    assert "Not ranked: an earlier day" in text_of(me.get(mine))
    assert me.daily_ranking("rush-hour", day="2027-03-01") == [theirs]
    assert figure(me, "streak") == "0 days"


def test_an_earlier_day_does_not_use_up_todays_attempt(me):
    me.follow(DAILY, day="2027-02-28")
    today = me.solve(me.follow(DAILY, day="2027-03-01"))
    assert me.daily_ranking("rush-hour") == [today]


@pytest.mark.parametrize(
    ("day", "cause"),
    [("2027-03-02", "has not come yet"), ("2026-02-28", "more than a year ago"), ("3 March", "is not a day")],
)
def test_a_day_that_cannot_be_played_is_refused(me, day, cause):
    response = me.post(DAILY, day=day)
    assert response.status_code == 422
    assert cause in text_of(response)
    assert me.games() == set()


def test_no_earlier_day_shows_a_problem_of_the_coming_year():
    assert min(DAILY_LEVELS, DAILY_PUZZLES) >= daily.DAYS_BACK + 365


def test_an_attempt_that_was_given_up_is_not_offered_again(me):
    first = me.play(me.follow("/thud-and-tile/daily"), "H")
    me.drop_until_over(me.follow(f"{first}/restart"))
    assert text_of(me.get("/thud-and-tile/daily"), ".the-day form") == "Play again, unranked"
    assert me.follow("/thud-and-tile/daily") != first


def test_home_marks_the_challenges_that_are_done(me):
    me.solve(me.follow(DAILY))
    me.follow("/gozigen/daily")
    cards = {card.h3.get_text(): card.has_attr("data-done") for card in me.page("/").select(".challenge")}
    assert cards == {"Rush Hour": True, "Thud & Tile": False, "Gozigen Gokigenz": False}


def test_a_game_that_was_only_looked_at_is_not_under_continue(me):
    me.follow(me.start("rush-hour") + "/restart")
    me.start("gozigen", opponent="pro", first="opponent")
    begun = me.start("gozigen", "L4")
    assert [link["href"] for link in me.page("/").select(".card h3 a")] == [begun]


def test_the_day_turns_at_midnight_in_the_sites_zone(site, me, clock):
    daily.move_to_time_zone(site, TOKYO)
    clock.now += 3 * HOUR - MINUTE  # 23:59 in Tokyo
    me.solve(me.follow(DAILY))
    clock.now += 2 * MINUTE
    second = me.solve(me.follow(DAILY))
    assert me.daily_ranking("rush-hour", day="2027-03-02") == [second]
    assert figure(me, "streak") == "2 days"
    assert me.page(DAILY).select_one("time[data-local=time]")["datetime"] == "2027-03-03T00:00:00+09:00"


def test_a_day_when_the_clocks_change_still_ends_at_midnight(site):
    daily.move_to_time_zone(site, ZoneInfo("Europe/London"))
    with site.database.read() as session:
        window = days.window_of(session, date(2027, 3, 28))
    assert datetime.fromtimestamp(window.closes_at / 1000, UTC) == datetime(2027, 3, 28, 23, tzinfo=UTC)


def test_moving_west_keeps_today_ranked_until_its_new_end(site, me, other, clock):
    other.follow(DAILY)
    daily.move_to_time_zone(site, ZoneInfo("America/New_York"))
    clock.now += 14 * HOUR  # 02:00 on the next day by UTC
    url = me.solve(me.follow(DAILY))
    assert me.daily_ranking("rush-hour", day="2027-03-01") == [url]


def test_moving_east_ends_the_day_but_not_an_attempt_under_way(site, me, other, clock):
    clock.now += 4 * HOUR  # already the next day in Tokyo
    url = me.follow(DAILY)
    daily.move_to_time_zone(site, TOKYO)
    clock.now += MINUTE
    me.solve(url)
    other.solve(other.follow(DAILY, day="2027-03-01"))
    assert me.daily_ranking("rush-hour", day="2027-03-01") == [url]
    assert figure(me, "streak") == "1 day"


def test_a_day_that_a_move_west_has_put_off_stays_secret(site, me, other, clock):
    daily.move_to_time_zone(site, TOKYO)
    clock.now += 4 * HOUR
    theirs = other.solve(other.follow(DAILY))
    daily.move_to_time_zone(site, ZoneInfo("UTC"))
    assert me.get(theirs).status_code == 403


def test_a_zone_is_read_in_any_case_and_an_unknown_one_is_refused():
    assert days.read_time_zone(" america/new york ").key == "America/New_York"
    with pytest.raises(Malformed, match="not a time zone"):
        days.read_time_zone("../etc/passwd")
