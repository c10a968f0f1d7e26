"""What the home page says of the other players: today, and this week."""

import pytest
from sqlalchemy import event

from tests.duelling import Friends
from tests.making.test_gallery import plans_of
from tests.samples import P1_WINS, solution
from tests.school import SchoolClass
from tests.teaching.work import LEVEL, do, set_work
from tests.visitor import DAY, Visitor
from webapp.admin import site_settings
from webapp.players.visitor import NOBODY


def words(element):
    return " ".join(element.get_text(" ").split())


def today(visitor):
    rows = visitor.page("/").select("#today li")
    return [(row.bdi.string, *(words(feat) for feat in row.select(".feats span"))) for row in rows]


def week(visitor):
    rows = visitor.page("/").select("#week li")
    return [(row["data-rank"], row.bdi.string, words(row.select_one(".count"))) for row in rows]


def do_daily(visitor, **day):
    return visitor.solve(visitor.follow("/rush-hour/daily", **day))


@pytest.fixture
def named(app):
    def named(name):
        visitor = Visitor(app.test_client())
        visitor.follow("/name", name=name)
        return visitor

    return named


def test_an_empty_site_shows_neither(me):
    me.clear()
    assert not me.page("/").select(".others")


def test_today_has_each_other_players_latest_feat_in_each_game_until_midnight(me, named, clock):
    ann, ben = named("Ann"), named("Ben")
    ann.clear("gate-001")
    clock.now += 1
    ann.clear("gate-002")
    ann.win(ann.start("gozigen", opponent="beginner"))
    clock.now += 1
    game = do_daily(ben)
    assert today(me) == [("Ben", "Did the daily"), ("Ann", "Solved Clear Gate 2", "Won against Beginner")]
    assert [name for name, *_ in today(ann)] == ["Ben"]
    assert game not in me.get("/").text
    clock.now += DAY // 2
    assert today(me) == []


def test_a_hidden_player_is_in_neither_until_they_show_again(me, named):
    ann = named("Ann")
    do_daily(ann)
    ann.follow("/hide", hidden="on")
    assert today(me) == week(me) == week(ann) == []
    ann.follow("/hide", hidden="off")
    assert (today(me), week(me)) == ([("Ann", "Did the daily")], [("1", "Ann", "1")])


def test_a_site_with_made_up_names_shows_no_chosen_one(me, named, site):
    do_daily(named("Ann"))
    site_settings.set_generated_names_only(site, NOBODY, True)
    assert len(today(me)) == len(week(me)) == 1
    assert "Ann" not in words(me.page("/").select_one(".others"))


def test_nothing_of_a_class_shows_and_a_pupil_goes_by_a_made_up_name(me, app, site, clock):
    school = SchoolClass(app, site, clock, "Hanako")
    pupil = school.seat("Hanako")
    do(pupil, set_work(school, LEVEL), LEVEL)
    school.start_race(levels="gate-002")
    school.play(pupil, *solution("gate-002"))
    school.order("end")
    assert today(me) == []
    do_daily(pupil)
    assert len(today(me)) == len(week(me)) == 1
    assert "Hanako" not in me.get("/").text


def test_nothing_of_two_friends_games_shows(me, app, site, clock):
    two = Friends(app, site, clock)
    two.start()
    two.let_clear(two.ann)
    two.ann.sign_up("Ann").invite(two.ben.sign_up("Ben"), *P1_WINS)
    assert today(me) == []


def test_each_daily_of_any_game_is_one_point_from_monday_to_sunday(me, named, clock):
    ann, ben = named("Ann"), named("Ben")
    do_daily(ben)
    do_daily(ben)
    ben.follow("/gozigen/daily")
    clock.now += 6 * DAY
    do_daily(ben, day="2027-03-03")
    do_daily(ann)
    ann.drop_until_over(ann.follow("/thud-and-tile/daily"))
    assert week(me) == [("1", "Ann", "2"), ("2", "Ben", "1")]
    sundays = ben.follow("/rush-hour/daily")
    clock.now += DAY
    assert week(me) == []
    do_daily(ben)
    ben.solve(sundays)
    assert week(me) == [("1", "Ben", "1")]


def test_equals_share_a_place_and_the_viewer_is_always_listed(named, clock, monkeypatch):
    monkeypatch.setattr("webapp.contests.week.SHOWN", 2)
    ann, ben, cat, dan = map(named, ("Ann", "Ben", "Cat", "Dan"))
    for player in (ann, ben, cat, dan):
        do_daily(player)
    clock.now += DAY
    for player in (cat, ben, ann):
        clock.now += 1
        do_daily(player)
    assert week(ann) == [("1", "Cat", "2"), ("1", "Ben", "2"), ("1", "Ann", "2")]
    assert week(dan)[-1] == ("4", "Dan", "1")


def test_a_guests_dailies_join_an_accounts_and_each_counts_once(me, other, third, clock):
    do_daily(me.sign_up("Ann"))
    do_daily(other)
    clock.now += DAY
    do_daily(other)
    other.sign_in("Ann", merge="on")
    assert week(third) == [("1", "Ann", "2")]


def test_both_are_read_in_order_from_indexes(me, other, database, monkeypatch):
    monkeypatch.setattr("webapp.contests.week.SHOWN", 1)
    do_daily(other)
    do_daily(me)
    statements = []

    def note(_connection, _cursor, sql, values, *_):
        if "week_total" in sql or "best.achieved_at >=" in sql:
            statements.append((sql, values))

    event.listen(database.engine, "before_cursor_execute", note)
    me.page("/")
    event.remove(database.engine, "before_cursor_execute", note)
    assert len(statements) == 4
    plans = "\n".join(plans_of(database, statements))
    assert "ix_best_achieved_at" in plans and "ix_week_total_order" in plans
    assert not any(
        slow in plans for slow in ("SCAN best", "SCAN week", "SCAN player", "TEMP B-TREE", "Seq Scan", "Sort")
    )
