"""A member of an open room is called to its rounds from any page, and is not shown as away there."""

import pytest

from tests.classroom import SECOND
from tests.samples import solution
from tests.visitor import HTMX, soup
from webapp.live import presence


def refreshed(visitor, calls):
    return soup(visitor.get(calls["hx-get"], headers=HTMX)).select_one("#calls")


def calls_on(visitor, path="/"):
    return soup(visitor.get(path)).select_one("#calls")


def leads_to(calls):
    return [each["data-onward"] for each in calls.select("[data-onward]")]


def links(calls):
    return [link["href"] for link in calls.select("a")]


def away(room):
    return [each.string for each in room.screen().select(".is-away .name, .away .name")]


@pytest.mark.parametrize("game", ["rush-hour", "gozigen"])
@pytest.mark.parametrize("path", ["/", "/games", "/rush-hour/editor", "/no-such-page"])
def test_an_open_page_is_taken_to_a_round_that_starts(room, ann, path, game):
    calls = calls_on(ann, path)
    assert links(calls) == []
    room.order("rounds", game=game)
    told = refreshed(ann, calls)
    assert int(told.select_one("[data-topic]")["data-pulse"]) > int(calls.select_one("[data-topic]")["data-pulse"])
    assert leads_to(told) == links(told) == [f"{room.url}/play"]


def test_a_page_that_is_opened_during_a_round_has_only_the_link(room, ann):
    room.start_race()
    assert (links(calls_on(ann)), leads_to(calls_on(ann))) == ([f"{room.url}/play"], [])
    room.game_of(ann)
    assert leads_to(refreshed(ann, calls_on(ann))) == []


def test_someone_who_has_cleared_every_level_is_not_called(room, ann):
    room.start_race(levels="gate-001")
    room.play(ann, *solution("gate-001"))
    assert links(calls_on(ann)) == []


def test_an_arenas_game_calls_once_and_takes_the_page_to_it(room, ann, ben):
    calls = calls_on(ann)
    room.start("gozigen")
    told = refreshed(ann, calls)
    assert (links(told), leads_to(told)) == ([room.game_of(ann)], [f"{room.url}/play"])


def test_nobody_is_taken_from_a_game_whose_clock_runs_nor_a_host_from_anywhere(room, ann, other):
    room.join("Teacher", room.host)
    pages = {ann: calls_on(ann, ann.invite(other, "L4", "S0", clock="3+2")), room.host: calls_on(room.host)}
    room.start_race()
    for visitor, calls in pages.items():
        told = refreshed(visitor, calls)
        assert (links(told), leads_to(told)) == ([f"{room.url}/play"], [])


def test_only_the_pages_of_an_open_rooms_members_listen(room, ann, ben, me):
    def listens(visitor):
        return bool(visitor.page("/").select("[data-topic]"))

    room.order(room.member_path("Ben"), removed="on")
    assert [listens(each) for each in (ann, ben, me)] == [True, False, False]
    room.order("close")
    assert not listens(ann)


def test_a_page_that_follows_the_room_itself_does_not_follow_it_twice(room, ann):
    room.start_race()
    for url in (room.url, room.game_of(ann)):
        calls = calls_on(ann, url)
        assert not calls.select("[data-topic]") + refreshed(ann, calls).select("[data-topic]")


def test_a_pupils_page_is_told_when_the_class_opens_and_then_follows_it(school):
    school.order("settings", shared_tablets="off")
    pupil = school.seat("ゆい")
    school.order("close")
    calls = calls_on(pupil)
    assert not calls.select("[data-topic]")
    school.order("reopen")
    told = refreshed(pupil, calls)
    assert int(told["data-pulse"]) > int(calls["data-pulse"])
    assert told.select("[data-topic]")


def test_a_member_on_another_page_is_not_away(room, site, ann, ben):
    follower = calls_on(ann, "/rush-hour/editor").select_one("[data-topic]")
    site.streams.open({follower["data-topic"]: int(follower["data-pulse"])})
    room.wait(20 * SECOND)
    assert away(room) == ["Ben"]


def test_a_racer_without_javascript_may_think_for_minutes_before_they_are_away(room, ann, ben):
    room.start_race()
    picture = ann.page(room.game_of(ann)).select_one("noscript img")
    assert ann.get(picture["src"]).status_code == 204
    room.wait(presence.KEPT_FOR)
    assert away(room) == ["Ben"]
    room.wait(15 * SECOND)
    assert away(room) == ["Ann", "Ben"]


def test_a_removed_members_page_goes_back_to_the_room_when_they_are_let(room, ann):
    seat = room.member_path("Ann")
    room.order(seat, removed="on")
    refusal = ann.get(room.url)
    assert refusal.status_code == 403
    follower = soup(refusal).select_one("#while-removed")["hx-get"]
    assert "HX-Redirect" not in ann.get(follower, headers=HTMX).headers
    room.order(seat, removed="off")
    assert ann.get(follower, headers=HTMX).headers["HX-Redirect"] == room.url


def test_a_deleted_rooms_pages_are_sent_to_the_page_that_says_so(room, ann):
    room.order("delete")
    for url in (room.url, f"{room.url}/bar", f"{room.url}/removed"):
        assert ann.get(url, headers=HTMX).headers["HX-Redirect"] == room.url
    assert ann.get(room.url).status_code == 404


def test_renaming_a_member_leads_back_to_their_line(room, ann):
    path, _, anchor = room.order(room.member_path("Ann"), name="Anna").partition("#")
    assert room.host.page(path).select_one(f"#{anchor} [name=name]")["value"] == "Anna"


@pytest.mark.parametrize(
    ("code", "name", "field"), [("000000", "", "code"), ("12", "", "code"), (None, "x" * 41, "name")]
)
def test_the_focus_is_on_the_field_that_was_wrong(room, me, code, name, field):
    page = soup(me.post("/join", code=code or room.code, name=name))
    assert [each["name"] for each in page.select("main [autofocus]")] == [field]
