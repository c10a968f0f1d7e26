import pytest

from tests.samples import P1_WINS
from tests.visitor import HTMX, MINUTE, Visitor, soup, text_of
from webapp.live import topics
from webapp.matches import seeks

ASKS_EVERY = 4000  # a page that has no stream


def seek(visitor, clock="3+2", **more):
    return visitor.start("gozigen", opponent="anyone", clock=clock, **more)


def waiting(visitor):
    return {each["value"]: int(each["data-waiting"]) for each in visitor.page("/gozigen").select("[data-waiting]")}


def test_two_who_want_the_same_clock_meet(me, other):
    url = seek(me)
    assert me.board(url)["data-status"] == "waiting"
    assert waiting(other) == {"1+1": 0, "3+2": 1, "10+0": 0, "none": 0}

    assert seek(other) == url
    assert me.board(url)["data-status"] == "playing"
    assert waiting(other)["3+2"] == 0


def test_two_who_want_different_clocks_both_wait(me, other):
    assert seek(me, "1+1") != seek(other, "3+2")


def test_seeking_twice_makes_one_seek_and_never_meets_oneself(me):
    url = seek(me)

    assert seek(me) == url
    assert me.board(url)["data-status"] == "waiting"


def test_a_seek_for_another_clock_ends_the_first(me, other):
    first = seek(me, "1+1")
    seek(me, "3+2")

    assert seek(other, "1+1") != first
    assert me.board(first).select_one("#look-again")


def test_meeting_someone_ends_ones_own_seek(app, me, other):
    abandoned = seek(me, "1+1")
    seek(other, "3+2")
    seek(me, "3+2")

    assert seek(Visitor(app.test_client()), "1+1") != abandoned


def test_nobody_can_choose_to_start(app, me):
    starts = set()
    for _ in range(12):
        url = seek(me, first="me")
        seek(Visitor(app.test_client()))
        starts.add(me.board(url).has_attr("data-playing"))

    assert starts == {True, False}


def wait_while_tending(site, clock, milliseconds):
    for _ in range(milliseconds // (seeks.EVERY * 1000)):
        clock.now += seeks.EVERY * 1000
        seeks.tend(site)


def test_a_seek_stands_while_its_page_asks(me, other, site, clock):
    url = seek(me)
    for _ in range(10):
        me.get(url, headers=HTMX)
        wait_while_tending(site, clock, ASKS_EVERY)

    assert seek(other) == url


def test_a_seek_stands_while_its_stream_is_open(me, other, site, clock):
    url = seek(me)
    site.streams.open({topics.of_game(url.removeprefix("/g/")): 0})
    wait_while_tending(site, clock, 20_000)

    assert seek(other) == url


def test_a_seeks_page_is_told_when_another_comes_and_when_its_own_lapses(me, other, site, clock):
    def pulse_after(milliseconds):
        wait_while_tending(site, clock, milliseconds)
        return topics.versions_of(site.database, [topic])[topic]

    topic = topics.of_game(seek(me).removeprefix("/g/"))
    stream = site.streams.open({topic: 0})
    alone = pulse_after(1000)
    assert pulse_after(20_000) == alone
    site.streams.open({topics.of_game(seek(other, "1+1").removeprefix("/g/")): 0})
    with_another = pulse_after(1000)
    stream.close()
    assert alone < with_another < pulse_after(10_000)


def test_a_seek_lapses_nine_seconds_after_its_page_last_asked(me, other, site, clock):
    url = seek(me)
    clock.now += 4000
    me.get(url, headers=HTMX)
    wait_while_tending(site, clock, 8000)
    assert waiting(other)["3+2"] == 1
    wait_while_tending(site, clock, 1000)
    assert waiting(other)["3+2"] == 0


@pytest.mark.parametrize("elsewhere", ["/", "/gozigen", "/calls"])
def test_a_seek_ends_when_its_page_goes(me, other, site, clock, elsewhere):
    url = seek(me)
    for _ in range(5):
        clock.now += 2000
        me.page(elsewhere)
        other.page(url)
        seeks.tend(site)

    assert "The search has stopped" in text_of(me.get(url))
    assert waiting(other)["3+2"] == 0
    assert seek(other) != url


def test_a_seek_that_has_lapsed_is_discarded_and_a_game_that_began_is_not(me, other, site, clock):
    began = seek(me, "none")
    seek(other, "none")
    lapsed = seek(me)
    clock.now += 11 * MINUTE
    seeks.tend(site)

    assert me.get(lapsed).status_code == 404
    assert me.games() == {began}


def test_stopping_ends_a_seek_at_once(me, other):
    url = seek(me)
    me.follow(f"{url}/delete")

    assert seek(other) != url


def test_a_player_who_practises_meanwhile_is_still_met_and_is_called(me, other, site, clock):
    url = seek(me)
    practice = me.start("gozigen", opponent="beginner")
    calls = me.page(practice).select_one("#calls")
    calls_url = calls["hx-get"]
    site.streams.open({each["data-topic"]: 0 for each in (calls, *calls.select("[data-topic]"))})
    wait_while_tending(site, clock, 40_000)

    assert seek(other) == url
    assert [link["href"] for link in me.page(calls_url).select("a")] == [url]


@pytest.mark.parametrize("environ", [{"ASOBIBA_PLAY_ANYONE": "off"}])
def test_an_owner_can_turn_it_off(me):
    assert waiting(me) == {}
    assert me.post("/gozigen/new", opponent="anyone", clock="3+2").status_code == 403


def test_an_invitation_and_its_game_show_both_ratings_and_that_they_are_at_stake(app, me, other):
    me.sign_up("Ann").invite(other.sign_up("Ben"), *P1_WINS)
    url = me.start("gozigen", opponent="friend")

    assert text_of(me.get(url), "#terms") == "Rated, if your opponent has an account too. Your rating is 1742."
    assert text_of(other.get(url), "#terms") == "Rated. Their rating is 1742, and yours is 1258."
    assert "only if you sign in" in text_of(Visitor(app.test_client()).get(url), "#terms")

    other.act(url, "join")
    assert text_of(other.get(url), ".board-head") == "Online game Rated game Ann P1 1742 Ben you P2 1258"


def test_a_game_with_a_guest_says_that_it_is_not_rated(me, other):
    url = me.sign_up("Ann").invite(other)

    assert "Rated game" not in text_of(me.get(url), ".board-head")
    assert "guest" in text_of(me.get(url), ".board-head .quiet")


def test_a_search_that_has_ended_is_no_game_to_continue(me, other, clock):
    began = seek(me, "none")
    seek(other, "none")
    seek(me, "1+1")
    standing = seek(me, "3+2")
    assert me.games() == {began, standing}

    clock.now += 10_000
    assert me.games() == {began}
    assert not me.page("/").select(f"a[href='{standing}']")


@pytest.mark.parametrize("page", ["review", "replay"])
def test_a_search_goes_on_while_the_practice_game_is_looked_over(me, other, site, clock, page):
    url = seek(me)
    practice = me.win(me.start("gozigen", opponent="beginner"))
    calls = me.page(f"{practice}/{page}").select_one("#calls")
    for _ in range(10):
        assert "Looking for an opponent" in calls.text
        wait_while_tending(site, clock, ASKS_EVERY)
        calls = me.page(calls["hx-get"]).select_one("#calls")

    assert seek(other) == url


def test_any_other_page_says_that_the_search_stops(me):
    url = seek(me)

    assert "The search stops" in me.page("/gozigen/analysis").select_one(f"#calls [href='{url}']").text
    assert not me.page(url).select("#calls a")


def test_the_waiting_page_shows_no_side_since_the_pairing_draws_them(me, other):
    url = seek(me)
    assert not me.board(url).select(".players .P1, .players .P2")
    assert "P1" not in text_of(me.get(url), ".players")
    seek(other)
    assert "P1" in text_of(me.get(url), ".players")


def test_stopping_just_after_being_paired_says_that_an_opponent_was_found(me, other):
    url = seek(me)
    stop = me.board(url).select_one("#stop-looking-form")["action"]
    seek(other)
    refusal = me.post(stop)
    assert "An opponent has just been found." in refusal.text
    assert soup(refusal).select_one("#in-the-way")["href"] == url


def test_a_guests_invitation_is_rated_if_they_sign_up_in_time_and_says_so(me, other):
    url = me.start("gozigen", opponent="friend")
    assert "unless both players have an account" in text_of(me.get(url), "#terms")
    assert text_of(me.sign_up("Ann").get(url), "#terms").startswith("Rated, if")
    assert "Not rated" not in text_of(me.get(url))
    assert "Rated game" in text_of(other.sign_up("Ben").act(url, "join"), ".board-head")


def test_a_declined_rematch_speaks_of_no_next_move(me, other):
    url = me.invite(other, *P1_WINS)
    me.act(url, "offer", kind="rematch")
    other.act(url, "answer", offer=other.board(url).select_one("[name=offer]")["value"], accept="no")
    assert text_of(me.get(url), "[data-offer=rematch]") == "Your opponent does not want a rematch."
