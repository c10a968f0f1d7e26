"""A request that comes again with the same id gets the first one's outcome."""

import json

import pytest

from tests.samples import P1_WINS, there_and_back
from tests.visitor import HTMX, record, soup, text_of
from webapp import quota
from webapp.admin import owners, search
from webapp.assembly import tidy
from webapp.players import receipts

PASSWORD = "correct horse"
OUTBOX = {"Asobiba-Outbox": "true"}


def twice(visitor, url, headers=None, *, reply_lost=False, **fields):
    data = {"csrf_token": visitor.token, "request_id": "one-request", **fields}
    cookie = visitor.cookie
    first = visitor.client.post(url, data=data, headers=headers)
    if reply_lost:
        visitor.cookie = cookie
    return first, visitor.client.post(url, data=data, headers=headers)


@pytest.mark.parametrize(
    ("action", "fields", "ply"),
    [("moves", {"move": "S1"}, "2"), ("undo", {}, "0"), ("redo", {}, "2"), ("hint", {}, "1")],
)
def test_a_change_to_a_game_is_made_once(me, action, fields, ply):
    url = me.start("gozigen", "L4", "S0")
    me.act(url, "undo")
    for response in twice(me, f"{url}/{action}", HTMX, revision=3, **fields):
        assert response.status_code == 200
        assert soup(response).find()["data-ply"] == ply
        assert not soup(response).select(".refusal")


def test_a_repeat_is_not_answered_before_the_first_request_is_on_disk(me, site, monkeypatch):
    url, syncs = me.start("gozigen"), []
    monkeypatch.setattr(site.database, "sync", lambda: syncs.append("sync"))
    twice(me, f"{url}/moves", HTMX, revision=0, move="L4")
    assert len(syncs) == 2


def test_join_decline_and_resign_simply_worked(me, other):
    url = me.start("gozigen", opponent="friend")
    assert twice(other, f"{url}/join", HTMX, revision=0)[1].status_code == 200
    me.act(url, "offer", kind="draw")
    offer = other.board(url).select_one("[name=offer]")["value"]
    assert twice(other, f"{url}/answer", HTMX, offer=offer, accept="no")[1].status_code == 200
    assert twice(other, f"{url}/resign", HTMX)[1].status_code == 200


@pytest.mark.parametrize("path", ["/gozigen/new", "/thud-and-tile/daily", "/import", "{game}/restart", "{game}/retry"])
def test_a_game_is_started_once(me, path):
    finished = me.start("gozigen", *P1_WINS)
    text = json.dumps(record("gozigen", {}))
    first, second = twice(me, path.format(game=finished), record=text, ply=1)
    assert second.location == first.location
    assert me.games() == {finished, first.location}


def test_one_pages_id_serves_each_of_its_forms(me):
    urls = {me.follow("/rush-hour/new", level=level, request_id="one-page") for level in ("gate-001", "gate-002")}
    assert len(urls) == 2


def test_someone_elses_id_is_not_a_repeat(me, other):
    urls = {visitor.follow("/gozigen/new", request_id="same-id-by-chance") for visitor in (me, other)}
    assert len(urls) == 2


def test_a_delete_is_not_answered_with_not_found(me):
    _, second = twice(me, me.start("gozigen") + "/delete", next="/games")
    assert second.location == "/games"


def test_a_late_repeat_does_not_take_back_a_later_choice(me):
    me.follow("/name", name="first", request_id="request-1")
    me.follow("/name", name="second", request_id="request-2")
    me.follow("/name", name="first", request_id="request-1")
    assert me.get("/my-data.json").json["name"] == "second"


@pytest.mark.parametrize("reply_lost", [True, False])
@pytest.mark.parametrize(
    ("path", "fields", "signed_in"),
    [
        ("/password", {"password": PASSWORD, "new": "battery staple"}, True),
        ("/sign-out", {}, False),
        ("/erase", {"password": PASSWORD}, False),
    ],
)
def test_a_change_of_who_is_here(me, path, fields, signed_in, reply_lost):
    me.sign_up("Ann").start("gozigen")
    _, second = twice(me, path, reply_lost=reply_lost, **fields)
    assert second.status_code == 303
    assert bool(me.games()) is signed_in


def test_a_room_is_opened_once(me):
    first, second = twice(me, "/rooms/new")
    assert second.location == first.location
    assert len(me.get("/my-data.json").json["rooms"]) == 1


def test_a_room_is_joined_once(room, me):
    assert twice(me, "/join", code=room.code, name="Ann")[1].location == room.url
    assert room.people() == ["Ann"]


def test_a_round_is_started_lengthened_and_ended_once(room):
    assert twice(room.host, f"{room.url}/rounds", game="gozigen", seconds=10)[1].location == room.url
    room.wait(room.time_left())
    assert twice(room.host, f"{room.url}/more-time")[1].location == room.url
    assert room.time_left() == 70_000
    room.order("end", request_id="the-first-end")
    room.start_race()
    room.order("end", request_id="the-first-end")
    assert room.phase() == "playing"


def test_a_late_repeat_does_not_remove_someone_who_was_let_back(room):
    room.join("Ann")
    place = room.member_path("Ann")
    room.order(place, removed="on", request_id="request-1")
    room.order(place, removed="off", request_id="request-2")
    room.order(place, removed="on", request_id="request-1")
    assert room.people() == ["Ann"]


def test_a_repeat_of_using_a_host_link_or_of_deleting_a_room_simply_worked(room, me):
    assert twice(me, room.host_link())[1].location == room.url
    assert twice(me, f"{room.url}/delete")[1].location == "/"


def test_a_refused_request_leaves_no_receipt(me):
    url = me.start("gozigen")
    assert [reply.status_code for reply in twice(me, f"{url}/moves", HTMX, move="4-8", revision=0)] == [422, 422]


def test_receipts_are_discarded_in_the_end(me, site, clock):
    first = me.follow("/gozigen/new", request_id="long-ago")
    clock.now += receipts.KEPT_FOR
    tidy(site)
    assert me.follow("/gozigen/new", request_id="long-ago") == first
    clock.now += 1
    tidy(site)
    assert me.follow("/gozigen/new", request_id="long-ago") != first


def test_the_outbox_is_told_where_to_go_and_that_the_site_itself_answered(me):
    response = me.post("/gozigen/new", OUTBOX)
    assert response.status_code == 204
    assert me.games() == {response.headers["HX-Redirect"]}
    assert response.headers["Asobiba-Answer"] == "true"


def test_undo_on_a_finished_game_makes_one_copy_even_without_an_id(me):
    url = me.start("gozigen", *P1_WINS)
    copies = {me.follow(f"{url}/undo", revision=len(P1_WINS)) for _ in range(3)}
    assert len(copies) == 1


def test_copies_and_imports_are_limited_by_how_much_they_store(me, other, monkeypatch):
    long_game = me.record(me.start("rush-hour")) | {"moves": there_and_back("gate-001") * 200}
    long_game["ending"] = {"reason": "resignation"}
    monkeypatch.setitem(quota.ALLOWANCES, "stored bytes", quota.per_hour(55_000, 200_000_000))
    url = other.follow("/import", record=json.dumps(long_game))
    replies = [other.post(f"{url}/retry", ply=ply) for ply in range(3)]
    assert [reply.status_code for reply in replies] == [303, 429, 429]
    assert "saved a lot of games" in text_of(replies[-1])
    assert other.post("/import", record=json.dumps(long_game)).status_code == 429
    assert other.post("/gozigen/new").status_code == 303


def test_every_post_but_a_single_move_has_a_rate_limit(app, site, me, monkeypatch):
    me.sign_up("Ann")
    (account,) = search.players_meant(site, "Ann")
    owners.grant(site, account.slug)
    values = {"slug": me.start("gozigen")[3:], "game": "gozigen", "page": "review"}
    values |= {"room_id": me.follow("/rooms/new")[3:], "member_id": 1, "secret": "guess", "level_id": "bcdfghj"}
    values |= {"player_slug": account.slug, "number": 1, "duel_id": "guess"}
    token = me.token
    for name in ("new games", "imports", "searches", "sign-ins", "settings", "offers"):
        monkeypatch.setitem(quota.ALLOWANCES, name, quota.per_minute(0, 1))
    unlimited = set()
    for rule in (rule for rule in app.url_map.iter_rules() if "POST" in rule.methods):
        path = app.url_map.bind("").build(rule.endpoint, {name: values[name] for name in rule.arguments}, method="POST")
        if me.client.post(path, data={"csrf_token": token}).status_code != 429:
            unlimited.add(rule.rule)
    store_nothing = {"/language", "/gozigen/analysis"}
    assert unlimited == {"/g/<slug>/moves", "/g/<slug>/undo", "/g/<slug>/redo"} | store_nothing
