"""Whose seat it is, when several people use one device."""

import pytest

from tests.samples import solution
from tests.school import playing
from tests.visitor import DAY, HTMX, soup, text_of


def join_as(visitor, room, name, who, **fields):
    return visitor.post("/join", code=room.code, name=name, **{"as": who}, **fields)


def test_another_name_at_a_members_device_asks_who_it_is(room, ann):
    response = ann.post("/join", code=room.code, name="Yui")
    assert response.status_code == 409
    assert [choice["value"] for choice in soup(response).select("[name=as]")] == ["same", "new"]
    assert soup(response).select_one("main [name=name]")["value"] == "Yui"
    assert room.people() == ["Ann"]


def test_someone_else_gets_their_own_seat_and_the_member_keeps_theirs(room, ann):
    game = ann.start("gozigen")
    assert join_as(ann, room, "Yui", "new").location == room.url
    assert (room.people(), playing(ann), ann.games()) == (["Ann", "Yui"], "Yui", set())
    ann.follow("/who", player=ann.page("/who").select_one("[data-player]")["data-player"])
    assert (playing(ann), ann.games()) == ("Ann", {game})


def test_the_form_names_a_player_who_has_anything_and_needs_an_answer(room, me):
    assert not me.page("/join").select("[name=as]")
    me.follow("/name", name="Taro")
    form = me.page("/join").select_one("main form")
    assert "Taro" in form.get_text()
    hidden = {field["name"]: field["value"] for field in form.select("[name=asked]")}
    assert me.post("/join", code=room.code, name="Yui", **hidden).status_code == 409
    assert room.people() == []


def test_someone_else_whose_reply_is_lost_gets_one_seat(room, ann):
    before = ann.cookie
    for _ in range(2):
        ann.cookie = before
        assert join_as(ann, room, "Yui", "new", request_id="one-request").location == room.url
    assert (room.people(), playing(ann)) == (["Ann", "Yui"], "Yui")


def test_someone_else_who_is_refused_changes_nothing(room, ann):
    room.order("settings", locked="on")
    assert join_as(ann, room, "Yui", "new").status_code == 403
    assert playing(ann) == "Ann"


def test_a_member_corrects_their_name(room):
    taro = room.join("Tarp")
    join_as(taro, room, "Tarq", "same")
    assert room.people() == ["Tarq"]
    taro.follow(f"{room.url}/name", name="Taro")
    assert room.people() == ["Taro"]


@pytest.mark.parametrize("reason", ["renamed by the host", "locked"])
def test_a_name_is_fixed_by_the_host_or_a_lock_and_the_page_says_so(room, ann, reason):
    room.order("settings", locked="on") if reason == "locked" else room.order(room.member_path("Ann"), name="Ann")
    assert ann.post(f"{room.url}/name", name="Rude").status_code == 403
    assert join_as(ann, room, "Rude", "same").status_code == 403
    assert "Only the host can change your name" in text_of(ann.get(room.url), "#own-seat")


def test_a_name_that_a_room_of_made_up_names_cannot_use_is_not_dropped_in_silence(room):
    room.order("settings", generated_names_only="on")
    assert "made-up name" in text_of(room.join("Taro").get(room.url), ".flash")


def test_a_member_leaves_keeps_their_games_and_can_come_back_to_their_points(room, ann):
    room.start_race()
    game = room.play(ann, *solution("gate-001"))
    assert ann.post(f"{room.url}/leave").status_code == 422
    room.order("end")
    ann.follow(f"{room.url}/leave")
    assert (room.points(), ann.get(room.url).status_code, ann.get(game).status_code) == ({}, 403, 200)
    assert soup(ann.get(room.url, headers=HTMX)).select_one("#room")["data-onward"] == "/"
    room.join("Ann", ann)
    assert room.points() == {"Ann": 1}


def test_leaving_is_no_way_round_a_removal(room, ann):
    room.order(room.member_path("Ann"), removed="on")
    assert ann.post(f"{room.url}/leave").status_code == 403
    assert ann.post("/join", code=room.code, name="Ann").status_code == 403


def test_the_list_of_rooms_has_no_end_and_tells_them_apart(room, ann, clock):
    urls = [room.url]
    for _ in range(24):
        clock.now += DAY
        urls.append(room.host.follow("/rooms/new"))
    rows = room.host.page("/").select(".own-rooms li")
    assert [row.a["href"] for row in rows] == urls[::-1]
    assert len({row.get_text() for row in rows}) == 25
    assert "1 player" in rows[-1].get_text()
    assert len({room.host.get(f"{url}/results.csv").headers["Content-Disposition"] for url in urls}) == 25


def test_the_download_is_named_after_the_room_and_has_headings_in_the_language_asked_for(room):
    room.order("settings", title='2年/"1"組')
    response = room.host.get(f"{room.url}/results.csv?language=ja")
    assert "filename*=UTF-8''2%E5%B9%B4__1_%E7%B5%84.csv" in response.headers["Content-Disposition"]
    assert response.data.decode("utf-8-sig").split() == ["順位,名前,ポイント"]
    assert room.spreadsheet() == [["rank", "name", "points"]]


def test_deleting_a_host_names_the_rooms_that_go_with_them(room, ann, ben, me):
    room.order("settings", title="Chess club")
    room.start_race()
    question = text_of(room.host.get("/profile"), "#erase-cost")
    assert "“Chess club” (2 players, 1 round) is deleted" in question
    me.follow(room.host_link())
    question = text_of(room.host.get("/profile"), "#erase-cost")
    assert "Chess club" not in question
    assert "passes to them" in question


def test_an_account_that_had_left_is_back_in_when_it_brings_a_guests_seat(room, ann, ben):
    ann.sign_up("Account").follow(f"{room.url}/leave")
    ben.sign_in("Account", merge="on")
    assert ben.get(room.url).status_code == 200
