"""Who is at a browser."""

import pytest

from tests.visitor import HTMX, Visitor, soup, text_of
from webapp.settings import Settings
from webapp.store.database import Database
from webapp.store.schema import migrate
from webapp.web.app import create_app

PASSWORD = "correct horse"


def test_signing_in_asks_about_the_guests_games_and_the_default_is_no(me):
    me.start("gozigen")
    me.start("gozigen")
    form = me.page("/sign-in").select_one("main form")
    assert "has 2 games. Is that you?" in form.get_text()
    assert form.select_one("[name=merge][checked]")["value"] == "off"


def test_with_no_games_there_is_nothing_to_ask(me):
    assert not me.page("/sign-in").select("[name=merge]")


def test_a_guest_is_set_aside_by_a_sign_in_and_is_back_afterwards(me):
    anns = me.sign_up("Ann").clear()
    me.follow("/sign-out")
    guests = me.start("rush-hour")
    me.act(guests, "hint")
    me.follow("/hide", hidden="on")

    me.sign_in("Ann")
    assert me.games() == {anns}
    assert me.ranking("rush-hour") == [anns]
    me.follow("/sign-out")
    assert me.games() == {guests}


def test_after_a_change_of_password_each_other_device_is_a_new_guest_and_is_told_why(me, other, third):
    me.sign_up("Ann").start("gozigen")
    other.sign_in("Ann")
    third.sign_in("Ann")
    me.follow("/password", password=PASSWORD, new="battery staple")
    for device in (other, third):
        assert "password was changed" in text_of(device.get("/"), ".flash")
        assert not device.page("/").select(".flash")
    url = other.start("gozigen")
    assert third.games() == set()
    assert third.post(f"{url}/delete").status_code == 403


@pytest.mark.parametrize("ending", ["/sign-out", "/password"])
def test_a_cookie_that_is_put_back_is_no_longer_signed_in(me, ending):
    me.sign_up("Ann").start("gozigen")
    copied = me.cookie
    me.follow(ending, password=PASSWORD, new="battery staple")
    me.cookie = copied
    assert me.games() == set()


def test_signing_out_ends_only_that_sign_in(me, other):
    url = me.sign_up("Ann").start("gozigen")
    other.sign_in("Ann")
    me.follow("/sign-out")
    assert other.games() == {url}


@pytest.mark.parametrize("action", ["/erase", "/hide", "/password", "/name", "/sign-out", "/gozigen/new"])
def test_a_form_that_was_shown_to_someone_else_changes_nothing(me, action):
    anns_token = me.sign_up("Ann").token
    me.follow("/sign-out")
    me.clear()
    before = me.get("/my-data.json").json
    fields = {"password": "anything", "new": "battery staple", "hidden": "on", "name": "Ann's choice"}
    response = me.post(action, csrf_token=anns_token, **fields)
    assert response.status_code == 400
    assert "You have been signed out" in text_of(response)
    assert me.get("/my-data.json").json == before


def test_a_form_works_again_once_its_player_is_back(me):
    anns_token = me.sign_up("Ann").token
    me.follow("/sign-out")
    me.sign_in("Ann")
    assert me.post("/gozigen/new", csrf_token=anns_token).status_code == 303


@pytest.mark.parametrize(
    ("action", "fields", "status"),
    [("/sign-up", {"name": "Ben"}, 200), ("/sign-in", {"merge": "on"}, 200), ("/sign-in", {}, 400)],
)
def test_an_open_game_goes_on_if_its_player_signs_up_or_brings_it(me, other, action, fields, status):
    other.sign_up("Ann")
    url = me.start("gozigen")
    open_page = me.token
    me.follow(action, **{"name": "Ann", "password": PASSWORD, **fields})
    assert me.post(f"{url}/moves", HTMX, move="L4", revision=0, csrf_token=open_page).status_code == status


@pytest.mark.parametrize("first_reply", ["lost", "received"])
def test_create_an_account_tapped_twice_signs_in_with_the_games(me, first_reply):
    url = me.start("gozigen")
    cookie, token = me.cookie, me.token
    me.sign_up("Ann")
    if first_reply == "lost":
        me.cookie = cookie
    assert (
        me.client.post("/sign-up", data={"csrf_token": token, "name": "Ann", "password": PASSWORD}).status_code == 303
    )
    assert me.games() == {url}


def test_a_copy_of_the_guests_cookie_needs_the_password_to_repeat_the_sign_up(me, other):
    me.start("gozigen")
    other.cookie = me.cookie
    me.sign_up("Ann")
    assert other.post("/sign-up", name="Ann", password="a wrong guess").status_code == 403


def test_wrong_passwords_do_not_shut_a_device_that_has_been_used_before(me, other, third):
    me.sign_up("Ann").follow("/sign-out")
    for _ in range(5):
        other.sign_in("Ann", "a wrong guess")
    assert me.sign_in("Ann").status_code == 303
    assert third.sign_in("Ann").status_code == 429


def test_guessing_is_slowed_on_such_a_device_too(me):
    me.sign_up("Ann").follow("/sign-out")
    statuses = [me.sign_in("Ann", "a wrong guess").status_code for _ in range(6)]
    assert statuses == [403] * 5 + [429]


@pytest.mark.parametrize("path", ["/name", "/gozigen/new", "/language", "/nowhere"])
def test_another_sites_form_gets_no_cookie_to_replace_the_real_one(app, path):
    response = app.test_client().post(path, data={"name": "x"})
    assert response.status_code in (400, 404)
    assert "Set-Cookie" not in response.headers


def test_a_second_site_on_the_same_host_leaves_the_cookie_alone(me, tmp_path):
    url = me.start("gozigen")
    settings = Settings.read({"ASOBIBA_INSTANCE": str(tmp_path / "second")})
    migrate(Database(settings.database_url))
    second = Visitor(create_app(settings).test_client())
    second.client._cookies = me.client._cookies  # one browser
    second.start("gozigen")
    assert me.games() == {url}


def test_a_page_does_not_write_the_cookie_back_as_it_was(me):
    me.start("gozigen")
    assert "Set-Cookie" not in me.get("/games").headers


def test_a_name_is_not_put_back_by_the_browser(me):
    assert soup(me.get("/sign-in")).select_one("main [name=name]")["autocomplete"] == "off"


def test_a_guest_whose_sign_up_got_no_reply_is_told_where_their_games_are(me, other):
    me.start("gozigen")
    cookie = me.cookie
    me.sign_up("Ann")
    me.cookie = cookie

    assert "Your games are in your account" in me.get("/games").text
    assert "Your games are in your account" not in other.get("/games").text
