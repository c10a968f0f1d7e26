"""Who gets into the console."""

import pytest

from tests.console.steps import log, page_of
from tests.samples import EASY
from tests.site.test_bad_input import send
from tests.visitor import Visitor, soup

FIELDS = {"name": "Mallory", "title": "Mine", "zone": "Asia/Tokyo", "password": "correct horse"}


@pytest.fixture
def arguments(owner, me):
    me.sign_up("Ann")
    return {
        "player_slug": page_of(owner, "Ann").rpartition("/")[2],
        "slug": me.clear().removeprefix("/g/"),
        "level_id": me.follow("/rush-hour/publish", title="Mine", text=EASY).rpartition("/")[2],
        "room_id": me.follow("/rooms/new").removeprefix("/r/"),
    }


def routes(app, arguments):
    return [
        (method, app.url_map.bind("").build(rule.endpoint, arguments, method=method, append_unknown=False))
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods & {"GET", "POST"})
        if rule.rule.startswith("/admin")
    ]


@pytest.mark.parametrize("who", ["a guest", "an account", "a former owner"])
def test_every_route_is_shut_to(app, owner, other, command, arguments, who):
    if who != "a guest":
        other.sign_up("Ben")
    if who == "a former owner":
        command("grant", "Ben")
        assert other.get("/admin").status_code == 200
        command("revoke", "Ben")
    before, every_route = log(owner), routes(app, arguments)
    assert len(every_route) >= 21
    for method, path in every_route:
        if method == "GET" and who == "a guest":
            assert other.get(path).location == f"/sign-in?next={path}"
            continue
        # The last two are the ways in which a form is shown again: in another language, and after a refusal.
        for more in ({}, {"typed": path, "language": "ja"}, {"csrf_token": "stale"}):
            response = other.get(path) if method == "GET" else other.post(path, **FIELDS | more)
            assert response.status_code == 403, path
            assert soup(response).select(".console") == []
    assert log(owner) == before


def test_a_form_that_is_too_large_shows_a_stranger_no_console(other):
    response = other.post("/admin/settings/title", title="x" * 1_000_001)
    assert response.status_code == 413
    assert soup(response).select(".console") == []


def test_an_owners_form_needs_its_token(app, owner, arguments):
    posts = [path for method, path in routes(app, arguments) if method == "POST"]
    assert {owner.client.post(path, data=FIELDS).status_code for path in posts} == {400}


def test_odd_input_from_an_owner_breaks_nothing(app, owner, arguments):
    names = ("q", "before", "name", "title", "zone", "password", "play_anyone", "generated_names_only", "next")
    for odd in ("\0", "\ud800", "9" * 30, "%s", "x" * 3000):
        odd_arguments = dict.fromkeys(arguments, odd.replace("\ud800", "٣"))
        for method, path in routes(app, arguments) + routes(app, odd_arguments):
            assert send(owner, method, path, dict.fromkeys(names, odd)).status_code < 500, path


def test_signing_in_leads_on_to_the_console(app, owner):
    laptop = Visitor(app.test_client())
    assert laptop.follow(laptop.get("/admin").location, name="Teacher", password="correct horse") == "/admin"


def test_only_an_owners_profile_has_the_link(owner, me):
    assert len(owner.page("/profile").select("a[href='/admin']")) == 1
    assert me.sign_up("Ann").page("/profile").select("a[href='/admin']") == []


def test_a_guest_cannot_be_made_an_owner(me, command):
    me.follow("/name", name="Ann")
    assert "no account" in command("grant", "Ann").stderr


def test_revoking_someone_who_is_no_owner_says_so(me, command):
    me.sign_up("Ann")
    assert "not an owner" in command("revoke", "Ann").stderr


@pytest.mark.parametrize("act", ["remove", "password"])
@pytest.mark.parametrize("name", ["Teacher", "Head"])
def test_an_owner_cannot_shut_out_an_owner(owner, me, command, name, act):
    me.sign_up("Head")
    command("grant", "Head")
    assert owner.post(f"{page_of(owner, name)}/{act}").status_code == 403
    assert [each.get("/admin").status_code for each in (owner, me)] == [200, 200]


def test_the_rights_go_with_the_account_and_not_with_its_name(owner, me):
    owner.follow("/erase", password="correct horse")
    assert me.sign_up("Teacher").get("/admin").status_code == 403
