"""Several people on one device."""

import pytest

from tests.school import playing
from tests.visitor import text_of
from webapp.players import guests, names


def listed(visitor):
    return {
        each.select_one(".name").string: each["data-player"] for each in visitor.page("/who").select("[data-player]")
    }


def made_up_name(visitor):
    return visitor.get("/my-data.json").json["generatedName"]


def test_a_new_player_loses_nobody_and_each_comes_back_to_their_own(me):
    me.follow("/name", name="Aki")
    akis = me.clear()
    me.follow("/who", player="new", name="Jiro", face="kaeru")
    assert (playing(me), me.games()) == ("Jiro", set())
    jiros = me.start("gozigen")
    for name, game in (("Aki", akis), ("Jiro", jiros)):
        me.follow("/who", player=listed(me)[name])
        assert (playing(me), me.games()) == (name, {game})


def test_a_guest_of_another_browser_cannot_be_chosen(me, other):
    other.follow("/name", name="Aki")
    assert me.post("/who", player=listed(other)["Aki"]).status_code == 403
    assert listed(me) == {}


def test_an_account_is_never_on_the_list_and_changing_player_signs_it_out(me):
    me.follow("/name", name="Aki")
    tag = listed(me)["Aki"]
    me.sign_up("Aki")
    signed_in = me.cookie
    me.follow("/who", player="new")
    assert listed(me) == {}
    assert me.post("/who", player=tag).status_code == 403
    me.cookie = signed_in
    assert playing(me) == "Guest"


def test_a_guest_who_has_nothing_stored_drops_off_the_list(me):
    for _ in range(3):
        me.follow("/who", player="new")
    assert listed(me) == {}


def test_a_guest_who_deletes_themselves_takes_nobody_else_along(me):
    me.follow("/name", name="Aki")
    me.follow("/who", player="new", name="Jiro")
    me.follow("/erase")
    assert list(listed(me)) == ["Aki"]


def test_a_full_list_refuses_a_new_player_and_says_how_to_make_room(me, room):
    for number in range(guests.MOST_GUESTS):
        me.follow("/who", player="new", name=f"Child {number}")
    for path, fields in (("/who", {"player": "new"}), ("/sign-out", {}), ("/join", {"code": room.code, "as": "new"})):
        response = me.post(path, **fields)
        assert response.status_code == 422
        assert "To make room" in text_of(response)
    assert len(listed(me)) == 30
    me.follow("/erase")
    me.follow("/who", player="new", name="One more")


@pytest.mark.parametrize("first_reply", ["lost", "received"])
@pytest.mark.parametrize("was_signed_in", [False, True])
def test_new_player_sent_twice_makes_one(me, first_reply, was_signed_in):
    me.sign_up("Aki") if was_signed_in else me.follow("/name", name="Aki")
    form = {"csrf_token": me.token, "request_id": "one-request", "player": "new", "name": "Jiro"}
    before = me.cookie
    me.client.post("/who", data=form)
    if first_reply == "lost":
        me.cookie = before
    assert me.client.post("/who", data=form).status_code == 303
    assert playing(me) == "Jiro"
    assert len(me.page("/who").select("[data-player]")) == (1 if was_signed_in else 2)


def test_a_slow_reply_that_puts_back_an_old_cookie_drops_nobody(me):
    me.follow("/name", name="Aki")
    old = me.cookie
    me.follow("/who", player="new", name="Jiro")
    me.cookie = old
    assert list(listed(me)) == ["Aki", "Jiro"]


def test_signing_out_asks_who_is_playing(me, other):
    other.sign_up("Teacher")
    me.follow("/name", name="Aki")
    me.sign_in("Teacher")
    assert me.follow("/sign-out") == "/who"
    assert me.page("/who").select_one("[data-player][aria-current] .name").string == "Aki"


def test_a_guest_is_known_at_their_device_by_their_name_in_a_room(room, me):
    room.join("Taro", me)
    assert (playing(me), list(listed(me))) == ("Taro", ["Taro"])


def test_sign_up_asks_about_the_guests_things_and_can_leave_them(me):
    me.follow("/name", name="Aki")
    game = me.clear()
    question = me.page("/sign-up").select_one("main fieldset")
    assert "Aki has 1 game and 3 stars" in " ".join(question.get_text().split())
    assert question.select_one("[checked]")["value"] == "on"
    me.follow("/sign-up", name="Jiro", password="correct horse", keep="off")
    assert (playing(me), me.games()) == ("Jiro", set())
    me.follow("/who", player=listed(me)["Aki"])
    assert me.games() == {game}


def test_a_host_who_never_played_is_asked_about_the_room_and_keeps_it(room, other):
    other.sign_up("Teacher")
    assert "1 hosted room" in text_of(room.host.get("/sign-in"), "legend")
    room.host.sign_in("Teacher")
    room.host.follow("/who", player="new")
    (host,) = listed(room.host).values()
    room.host.follow("/who", player=host)
    assert room.phase() == "lobby"


def test_a_player_changes_their_picture(me):
    me.follow("/face", face="rakko")
    assert me.page("/").select_one("#who use")["href"].endswith("#rakko")
    assert me.post("/face", face="dragon").status_code == 422


@pytest.mark.parametrize("environ", [{"ASOBIBA_NAMES": "generated"}])
def test_a_made_up_name_stays_after_signing_up_and_signs_in(me, other):
    me.clear()
    name = playing(me)
    me.sign_up("Taro")
    assert (playing(me), made_up_name(me)) == (name, name)
    assert other.sign_in(name.lower()).status_code == 303
    assert other.games() == me.games()


def test_nobody_can_take_another_players_made_up_name(me, other):
    me.clear()
    assert other.post("/name", name=made_up_name(me).upper()).status_code == 422
    me.sign_up(made_up_name(me))


def test_a_deleted_players_made_up_name_does_not_pass_to_the_next(me, other):
    name = made_up_name(me.sign_up("Ann"))
    me.follow("/erase", password="correct horse")
    assert made_up_name(other.sign_up("Ben")) != name


def test_a_made_up_name_that_is_in_use_is_not_drawn_again(me, other, monkeypatch):
    monkeypatch.setattr(names, "generated", lambda _rng, digits: "Neko-" + "1" * digits)
    assert [made_up_name(me.sign_up("Ann")), made_up_name(other.sign_up("Ben"))] == ["Neko-1111", "Neko-11111"]


def test_the_home_screen_icon_opens_in_the_browser_and_so_has_its_cookies(me):
    assert me.get("/manifest.webmanifest").json["display"] == "browser"


def test_a_deletion_that_is_sent_again_spares_what_was_played_since(me):
    me.start("gozigen")
    form, before = {"csrf_token": me.token, "request_id": "one-request"}, me.cookie
    me.client.post("/erase", data=form)
    me.cookie = before
    later = me.start("gozigen")
    assert me.client.post("/erase", data=form).location == "/who"
    me.follow("/who", player=next(iter(listed(me).values())))
    assert me.games() == {later}
