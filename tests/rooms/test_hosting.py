"""What a host can do to a room, and nobody else."""

import pytest

from tests.samples import solution
from tests.visitor import DAY, HTMX, MINUTE, text_of
from webapp.assembly import tidy

SHORTEST = solution("gate-001")


def room_routes(app, room, **values):
    """Each method and address under the room's, with its endpoint."""
    values |= {
        "room_id": room.url.removeprefix("/r/"),
        "secret": "guess",
        "number": 1,
        "place": 1,
        "player_slug": "host",
    }
    return [
        (method, app.url_map.bind("").build(rule.endpoint, {name: values[name] for name in rule.arguments}, method))
        for rule in app.url_map.iter_rules()
        if "room_id" in rule.arguments
        for method in rule.methods & {"GET", "POST"}
    ]


def ask(visitor, method, path):
    if method == "GET":
        return visitor.get(path)
    return visitor.post(path, game="gozigen", name="Mallory", title="Mine")


def test_a_member_can_use_no_route_of_the_room_but_a_players(app, room, ann):
    routes = room_routes(app, room, member_id=room.member_path("Ann").removeprefix("members/"))
    room.start_race()
    room.order("end")
    room.start("gozigen")
    let_in = {
        f"{method} {path.removeprefix(room.url)}".strip()
        for method, path in routes
        if ask(ann, method, path).status_code != 403
    }
    assert let_in == {
        "GET",
        "GET /bar",
        "GET /here",
        "GET /removed",
        "GET /play",
        "POST /play",
        "GET /assignments",
        "GET /assignments/1",
        "POST /assignments/1/play",
        "POST /practise",
        "POST /name",
        "POST /leave",
        "GET /results",
        "GET /rounds/1",
        "GET /host/guess",  # a button, and nothing of the room
    }
    assert room.phase() == "playing"


@pytest.mark.parametrize("was_a_member", [False, True])
def test_an_outsider_sees_nothing_of_a_room(app, room, ann, me, was_a_member):
    routes = room_routes(app, room, member_id=room.member_path("Ann").removeprefix("members/"))
    if was_a_member:
        room.join("Eve", me)
        room.order(room.member_path("Eve"), removed="on")
    room.start_race()
    room.play(ann, *SHORTEST)
    room.order("end")
    for method, path in routes:
        response = ask(me, method, path)
        assert response.status_code == 403 or path.endswith(("/bar", "/removed", "/host/guess")), path
        assert "Ann" not in text_of(response, "*"), path
    assert ">Ann<" not in me.get(room.url, headers=HTMX).text


def test_a_members_page_does_not_have_the_hosts_link(room, ann):
    assert room.host_link() not in ann.get(room.url).text


def test_someone_who_is_removed_cannot_come_back_until_they_are_let(room, ann, ben):
    place = room.member_path("Ann")
    room.start_race()
    room.play(ann, *SHORTEST)
    game = room.game_of(ann)
    room.order(place, removed="on")
    assert room.ranks() == {}
    assert ann.post("/join", code=room.code, name="Not Ann").status_code == 403
    assert ann.post(f"{game}/moves", move="C-3", revision=0).status_code == 403
    room.order(place, removed="off")
    assert room.scores() == {"Ann": 3}
    assert room.game_of(ann) == game


def test_renaming_keeps_names_unique(room, ann, ben):
    room.order(room.member_path("Ben"), name="ann")
    assert room.people() == ["Ann", "ann 2"]
    assert "ann 2" in text_of(ben.get(room.url))


def test_a_host_cannot_touch_another_rooms_member(room, ann, me):
    own_room = me.follow("/rooms/new")
    assert me.post(f"{own_room}/{room.member_path('Ann')}", removed="on").status_code == 422
    assert room.people() == ["Ann"]


def test_with_the_top_five_only_the_last_is_known_only_to_themselves(room):
    pupils = room.join_all(*(f"Pupil {number}" for number in range(1, 7)))
    room.order("settings", top_five_only="on")
    room.start_race()
    for pupil in pupils:
        room.play(pupil, *SHORTEST)
    assert list(room.ranks()) == [f"Pupil {number}" for number in range(1, 6)]
    room.order("end")
    for viewer, sees_the_last in ((room.host, False), (pupils[0], False), (pupils[5], True)):
        ranked = [name.string for name in viewer.page(room.url).select("[data-rank] .name")]
        assert ("Pupil 6" in ranked) is sees_the_last
    assert room.points()["Pupil 6"] == 1


def test_the_link_for_a_second_device_works_once_and_is_never_projected(room, me, other):
    link = room.host_link()
    assert link not in room.host.get(room.url).text
    assert other.get(link).status_code == 200  # as a chat program's preview does
    assert me.follow(link) == room.url
    assert other.post(link).status_code == 403
    assert me.get(f"{room.url}/controls").status_code == 200
    assert room.host.get(f"{room.url}/controls").status_code == 200


def test_a_new_link_ends_the_one_before(room, me):
    old = room.host_link()
    room.host_link()
    assert me.post(old).status_code == 403


def test_a_host_can_play_too(room):
    room.join("Teacher", room.host)
    room.start_race()
    room.play(room.host, *SHORTEST)
    assert room.scores() == {"Teacher": 3}


def test_a_host_who_does_not_play_is_led_back_to_the_room(room):
    room.start_race()
    assert room.game_of(room.host) is None


def test_a_closed_room_is_reopened_for_the_same_players(room, ann, me):
    room.start_race()
    room.play(ann, *SHORTEST)
    assert room.host.post(f"{room.url}/close").status_code == 422
    room.order("end")
    room.order("close")
    assert me.post("/join", code=room.code).status_code == 404
    assert room.host.post(f"{room.url}/rounds", game="gozigen").status_code == 422
    room.order("reopen")
    assert me.follow("/join", code=room.shown_code(), name="Ben") == room.url
    assert room.points() == {"Ann": 1, "Ben": 0}


def test_a_room_closes_after_an_idle_day_and_its_host_finds_it_again(room, site, clock, me):
    clock.now += DAY - MINUTE
    tidy(site)
    room.join("Ann")
    clock.now += DAY - MINUTE
    tidy(site)
    assert room.phase() == "lobby"
    clock.now += 2 * MINUTE
    tidy(site)
    assert me.post("/join", code=room.code).status_code == 404
    assert room.host.page("/").select(f"a[href='{room.url}']")
    room.order("reopen")
    tidy(site)
    assert room.phase() == "lobby"


def test_deleting_a_room_in_mid_round_takes_its_games_and_no_others(room, ann, ben):
    own_game = ann.start("gozigen")
    room.start("gozigen")
    table = room.table_of(ann, ben)
    room.order("delete")
    room.wait(1_000)
    assert ann.get(room.url).status_code == 404
    assert ann.get(table.url).status_code == 404
    assert ann.games() == {own_game}
    assert ann.post("/join", code=room.code).status_code == 404
