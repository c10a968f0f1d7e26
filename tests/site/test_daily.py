from tests.visitor import DAY, MINUTE, text_of
from webapp.contests import daily
from webapp.games.rush_hour import library

DAILY = "/rush-hour/daily"


def test_it_is_the_same_for_everyone_and_changes_at_midnight(me, other, clock):
    def setup(visitor):
        return visitor.get(visitor.follow(DAILY) + "/record.json").json["setup"]

    today = setup(me)
    assert setup(other) == today
    clock.now += DAY // 2
    assert setup(me) != today


def test_only_the_first_attempt_is_ranked_even_if_it_is_deleted(me, clock):
    first = me.follow(DAILY)
    assert me.follow(DAILY) == first
    me.solve(first)
    me.solve(me.follow(DAILY))
    assert me.daily_ranking("rush-hour") == [first]
    me.follow(f"{first}/delete")
    me.solve(me.follow(DAILY))
    assert me.daily_ranking("rush-hour") == []


def test_it_counts_for_the_day_that_it_started(me, clock):
    clock.now += DAY // 2 - MINUTE
    url = me.follow(DAILY)
    assert me.page(DAILY).select_one("time[data-local=time]")["datetime"] == "2027-03-02T00:00:00+00:00"
    clock.now += 2 * MINUTE
    me.solve(url)
    assert me.daily_ranking("rush-hour", day="2027-03-01") == [url]
    assert me.daily_ranking("rush-hour") == []
    assert text_of(me.get(DAILY), "#streak") == "1 day"


def test_others_games_open_once_it_has_been_played_or_the_day_is_over(app, me, other, clock):
    theirs = other.solve(other.follow(DAILY))
    stranger = app.test_client()
    assert me.get(theirs).status_code == me.post(f"{theirs}/reveal").status_code == 403
    mine = me.follow(DAILY)
    assert me.get(f"{theirs}/replay").status_code == stranger.get(f"{theirs}/record.json").status_code == 403
    clock.now += DAY
    assert me.get(theirs).status_code == 403
    assert stranger.get(theirs).status_code == 200
    clock.now -= DAY
    me.solve(mine)
    assert me.get(f"{theirs}/replay").status_code == 200


def test_a_streak_grows_and_breaks_and_the_result_can_be_copied(me, clock):
    for gap, day, streak in ((0, "01", "1 day"), (1, "02", "2 days"), (2, "04", "1 day")):
        clock.now += gap * DAY
        url = me.solve(me.follow(DAILY))
        text = me.page(url).select_one(".copyable textarea").get_text()
        assert text.splitlines()[0] == f"Rush Hour 2027-03-{day} · Streak: {streak}"
        assert "★★★" in text and url not in text


def test_tomorrows_board_is_not_there_yet(me):
    assert me.get(f"{DAILY}?day=2027-03-02").status_code == 404


def test_a_day_that_was_only_opened_does_not_mend_a_streak_much_later(me, clock):
    url = me.follow(DAILY)
    clock.now += 5 * DAY
    assert "you can still finish" in text_of(me.get(f"{DAILY}?day=2027-03-01"), ".the-day")
    me.solve(url)
    assert text_of(me.get(DAILY), "#best-streak") == "0 days"


def test_a_day_keeps_its_level_when_the_pool_changes(me, other, monkeypatch):
    setup = me.record(me.follow(DAILY))["setup"]
    cards = library.daily_cards()
    monkeypatch.setattr(library, "daily_cards", lambda: [*cards, *cards[:100]])
    assert other.record(other.follow(DAILY))["setup"] == setup


def test_a_result_has_the_streak_and_leads_through_the_dailies_that_are_left(me):
    def way_on(url):
        (button,) = me.board(url).select("#result .primary")
        return button.get_text(), button["href"]

    thud = me.drop_until_over(me.follow("/thud-and-tile/daily"))
    assert text_of(me.get(thud), "#result #streak") == "Streak: 1 day"
    assert way_on(thud) == ("Next daily", "/gozigen/daily")
    assert way_on(me.win(me.follow("/gozigen/daily"))) == way_on(thud) == ("Next daily", DAILY)
    assert way_on(me.solve(me.follow(DAILY))) == ("This week", "/#week")


def test_an_earlier_days_result_has_its_own_link_and_not_todays_streak(me, clock):
    url = me.solve(me.follow(DAILY))
    clock.now += DAY
    me.solve(me.follow(DAILY))
    for page in (me.page(url), me.page(f"{DAILY}?day=2027-03-01")):
        heading, _result, link = page.select_one(".copyable textarea").get_text().splitlines()
        assert heading == "Rush Hour 2027-03-01"
        assert link.endswith(f"{DAILY}?day=2027-03-01")
    assert not me.board(url).select("#streak")


def test_a_dailys_card_has_its_date_once(me):
    me.follow(DAILY)
    assert text_of(me.get("/games"), ".card").count("Mar 1, 2027") == 1


def test_a_newcomer_is_told_the_grade_before_anyone_has_entered(me, database, clock):
    with database.write() as session:
        daily.make_secret(session)
    told = text_of(me.get(DAILY), "#grade")
    assert told in text_of(me.get("/"), ".challenge.rush-hour")
    assert me.page(DAILY).select(".the-day [action='/rush-hour/train']")
    assert me.page("/").select(".challenge [action='/rush-hour/train']")
    url = me.solve(me.follow(DAILY))
    assert f" · {len(me.moves(url))} moves" in told
    clock.now += DAY
    assert not me.page(DAILY).select("#grade")
