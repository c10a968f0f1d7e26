"""A change of the site's time zone breaks no streak, and brings no day back."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shortcuts import shorten_the_daily
from tests.visitor import DAY, MINUTE, Clock, text_of
from webapp.contests import daily, days
from webapp.contests.days import Calendar, Period
from webapp.contests.streaks import streak_of

DAILY = "/rush-hour/daily"
HOUR = 60 * MINUTE
UTC, TOKYO, SAMOA, KIRITIMATI = map(ZoneInfo, ("UTC", "Asia/Tokyo", "Pacific/Pago_Pago", "Pacific/Kiritimati"))
START = Clock().now  # noon on 1 March, by UTC

zones = st.sampled_from([UTC, TOKYO, SAMOA, KIRITIMATI, ZoneInfo("Etc/GMT+12"), ZoneInfo("Asia/Kathmandu")])
hours = st.integers(0, 8 * 24).map(lambda hour: START + hour * HOUR)


@st.composite
def calendars(draw):
    changes = sorted(draw(st.lists(hours, max_size=4)))
    return Calendar([Period(draw(zones), until) for until in (*changes, START + 99 * DAY)])


@pytest.fixture(autouse=True)
def _short_dailies(monkeypatch):
    shorten_the_daily(monkeypatch)


def do_the_daily(visitor, **day):
    return visitor.solve(visitor.follow(DAILY, **day))


def streak(visitor):
    return text_of(visitor.get(DAILY), "#streak")


def today(site):
    with site.database.read() as session:
        return days.today(site, session)


@pytest.mark.parametrize("changed_after", [MINUTE, 2 * HOUR, DAY - MINUTE])
def test_mornings_in_tokyo_stay_a_streak_when_the_site_moves_there(site, me, clock, changed_after):
    clock.now -= 13 * HOUR  # 08:00 in Tokyo
    for _ in range(3):
        clock.now += DAY
        do_the_daily(me)
    clock.now += changed_after
    daily.move_to_time_zone(site, TOKYO)
    assert streak(me) == "3 days"
    clock.now += DAY - changed_after
    assert streak(me) == "3 days"
    do_the_daily(me)
    assert streak(me) == "4 days"
    clock.now += 2 * DAY
    assert streak(me) == "0 days"


def test_a_day_that_was_missed_only_by_the_old_zone_is_not_missed(site, me, clock):
    for gap in (11 * HOUR, DAY + 2 * HOUR):  # 08:00 and 10:00 on two days running in Tokyo
        clock.now += gap
        do_the_daily(me)
    assert streak(me) == "1 day"
    daily.move_to_time_zone(site, TOKYO)
    assert streak(me) == "2 days"


def test_a_streak_that_was_broken_in_both_zones_stays_broken(site, me, clock):
    do_the_daily(me)
    clock.now += 2 * DAY + 4 * HOUR
    daily.move_to_time_zone(site, TOKYO)
    assert streak(me) == "0 days"
    do_the_daily(me)
    assert streak(me) == "1 day"


@pytest.mark.parametrize("was_played", [True, False])
def test_an_ended_day_stays_ended_when_the_zone_moves_west(site, me, other, clock, was_played):
    daily.move_to_time_zone(site, TOKYO)
    other.follow(DAILY, day="2027-03-01" if was_played else "2027-02-20")
    clock.now += 4 * HOUR  # 01:00 on 2 March in Tokyo
    daily.move_to_time_zone(site, UTC)
    do_the_daily(me, day="2027-03-01")
    assert me.daily_ranking("rush-hour", day="2027-03-01") == []
    first = do_the_daily(me)
    assert me.page(DAILY).select_one("time[data-local=time]")["datetime"] == "2027-03-03T00:00:00+00:00"
    clock.now += DAY
    do_the_daily(me)
    assert me.daily_ranking("rush-hour", day="2027-03-02") == [first]
    assert me.post(DAILY, day="2027-03-03").status_code == 422


def test_a_site_that_has_had_no_daily_takes_its_new_zones_date(site, clock):
    clock.now += 13 * HOUR
    daily.move_to_time_zone(site, SAMOA)
    assert today(site) == date(2027, 3, 1)


def test_a_streak_crosses_the_date_line_both_ways(site, me, clock):
    daily.move_to_time_zone(site, SAMOA)
    do_the_daily(me)
    clock.now += 22 * HOUR + 30 * MINUTE  # 23:30 on 1 March in Samoa
    daily.move_to_time_zone(site, KIRITIMATI)
    assert today(site) == date(2027, 3, 3)
    clock.now += 20 * HOUR
    do_the_daily(me)
    daily.move_to_time_zone(site, SAMOA)
    clock.now += DAY
    assert (today(site), streak(me)) == (date(2027, 3, 3), "2 days")
    clock.now += DAY
    do_the_daily(me)
    assert streak(me) == "3 days"


@given(calendars(), hours, hours)
def test_days_never_go_back_and_each_moment_lies_in_its_day(calendar, one, another):
    assert calendar.day_at(min(one, another)) <= calendar.day_at(max(one, another))
    day = calendar.day_at(one)
    assert calendar.start_of(day) <= one < calendar.start_of(day + timedelta(1))


@given(calendars(), st.lists(st.integers(0, 23), min_size=9, max_size=9))
def test_a_daily_on_every_day_of_the_last_zone_is_a_streak(calendar, visits):
    midnight = int(datetime(2027, 3, 2, tzinfo=calendar.periods[-1].zone).timestamp() * 1000)
    done = {}
    for number, hour in enumerate(visits):
        now = midnight + number * DAY + hour * HOUR
        if calendar.day_at(now) in done and any(now < until for _zone, until in calendar.periods[:-1]):
            done.clear()  # by a former zone it was still the same day, so this day of the last zone had no daily
        else:
            done.setdefault(calendar.day_at(now), now)
    assert streak_of(done, calendar, now).current == len(done)
