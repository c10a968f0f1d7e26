"""Finding players, and what an owner may do to them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from tests.console.steps import found, log, page_of, shown_name
from tests.making.levels import GALLERY, publish
from tests.site.test_repeats import twice
from tests.site.test_typed_forms import switch_language
from tests.visitor import text_of
from webapp.admin.log import KEPT_FOR
from webapp.assembly import tidy
from webapp.profiles import erasing
from webapp.store.models import Member


def test_a_player_is_found_by_any_name_or_address(owner, me, room):
    game = me.sign_up("Ann Lee").clear()
    room.join("あんちゃん", me)
    url = page_of(owner, "Ann Lee")
    made_up = text_of(owner.get(url), "#made-up-name")
    own_page = "https://games.example" + url.removeprefix("/admin")
    for typed in ("ＡＮＮ", "あんちゃ", made_up, made_up.lower(), own_page, f"https://games.example{game}/replay"):
        assert found(owner, typed) == [url], typed
    assert found(owner, "%") == []


def test_a_renamed_account_signs_in_with_any_name_that_it_had(owner, me, other):
    me.sign_up("rude")
    url = page_of(owner, "rude")
    for name in ("Ann", "Anna"):
        owner.follow(f"{url}/rename", name=name)
    assert shown_name(me) == "Anna"
    assert other.post("/sign-up", name="rude", password="correct horse").status_code == 422
    assert [other.sign_in(name).status_code for name in ("rude", "Ann", "Anna")] == [303, 303, 303]
    assert me.get("/my-data.json").json["formerNames"] == ["ann", "rude"]


def test_a_rename_reaches_the_players_rooms(owner, room):
    room.join("rude")
    owner.follow(f"{page_of(owner, 'rude')}/rename", name="Ann")
    assert room.people() == ["Ann"]


def test_a_refused_name_stays_in_its_form_and_out_of_the_log(owner, me):
    me.follow("/name", name="rude")
    response = owner.post(f"{page_of(owner, 'rude')}/rename", name="TEACHER")
    assert "belongs to an account" in text_of(response, ".problem")
    assert 'value="TEACHER"' in response.text
    assert len(log(owner)) == 1


def test_a_player_cannot_undo_an_owners_hiding(owner, me, other):
    game = me.clear()
    url = page_of(owner, game)
    owner.follow(f"{url}/hide")
    other.sign_up("Ann")
    assert me.post("/hide", hidden="off").status_code == 403
    assert me.sign_in("Ann", merge="on").status_code == 403
    assert "owner has hidden you" in text_of(me.get("/profile"))
    assert me.ranking("rush-hour") == []
    owner.follow(f"{url}/show")
    assert me.ranking("rush-hour") == [game]


def test_a_player_who_hid_first_is_not_shown_by_an_owner(owner, me):
    url = page_of(owner, me.clear())
    me.follow("/hide", hidden="on")
    for act in ("hide", "hide", "show"):
        owner.follow(f"{url}/{act}")
    assert me.ranking("rush-hour") == []
    assert len(log(owner)) == 3


def test_a_reload_does_not_replace_the_new_password(owner, me, other):
    me.sign_up("Ann")
    first, second = twice(owner, f"{page_of(owner, 'Ann')}/password")
    password = text_of(first, "#new-password")
    assert "cannot be shown again" in text_of(owner.get(second.location), ".flash")
    assert other.sign_in("Ann", password).status_code == 303
    assert password not in owner.get("/admin/log").text


def test_a_new_password_is_still_shown_after_a_change_of_language_and_back(owner, me, other):
    me.sign_up("Ann")
    first = owner.post(f"{page_of(owner, 'Ann')}/password")
    password = text_of(first, "#new-password")
    japanese = switch_language(owner, first)
    assert text_of(japanese, "#new-password") == password
    assert text_of(switch_language(owner, japanese), "#new-password") == password
    assert other.sign_in("Ann", password).status_code == 303


def test_a_removal_that_comes_twice_simply_worked_and_is_logged_once(owner, me):
    game = me.sign_up("Ann").clear()
    assert twice(owner, f"{page_of(owner, 'Ann')}/remove", next="/admin/players")[1].location == "/admin/players"
    assert owner.get(game).status_code == 404
    assert log(owner) == [
        ("Removed a player · Ann", "Teacher"),
        ("Made an owner · Teacher", "A command on the site's computer"),
    ]


def test_the_log_is_kept_for_a_year(owner, me, site, clock):
    owner.follow(f"{page_of(owner, me.clear())}/hide")
    assert [each["act"] for each in me.get("/my-data.json").json["actsByOwners"]] == ["hide-player"]
    clock.now += KEPT_FOR + 1
    tidy(site)
    assert me.get("/my-data.json").json["actsByOwners"] == []


@pytest.mark.parametrize("words", [["reset-password"], ["remove-player", "--yes"], ["hide-player"]])
def test_commands_find_the_made_up_name_that_is_shown(owner, me, command, words):
    me.sign_up("Ann")
    owner.follow("/admin/settings/names", generated_names_only="on")
    assert "You sign in as Ann." in text_of(me.get("/profile"), "#sign-in-name")
    assert command(*words, shown_name(me)).exit_code == 0
    assert command("log", "--lines", "9").stdout.splitlines()[0].split("\t")[1:] == ["(command)", words[0], "Ann"]


def test_commands_find_rename_and_show(me, command):
    game = me.sign_up("rude").clear()
    address = command("find-player", "rud").stdout.split()[0]
    for words in (["rename-player", address, "Ann"], ["hide-player", "Ann"], ["show-player", "Ann"]):
        assert command(*words).exit_code == 0
    assert shown_name(me) == "Ann"
    assert me.ranking("rush-hour") == [game]


def test_a_guest_is_found_however_the_name_is_spelt(owner, me):
    me.follow("/name", name="Ｋｅｎ Émile タロウ")
    assert [len(found(owner, typed)) for typed in ("ken", "émile", "たろう", "ﾀﾛｳ", "jiro")] == [1, 1, 1, 1, 0]


def test_a_rename_reaches_a_room_that_has_removed_the_player(owner, room, site):
    room.join("rude")
    with site.database.write() as session:
        session.execute(update(Member).values(removed=True))
    url = page_of(owner, "rude")
    owner.follow(f"{url}/rename", name="Ann")
    assert "rude" not in text_of(owner.get(url), ".facts")
    assert "0 players" in text_of(owner.get("/admin/rooms"))


def test_a_guest_who_signs_up_while_being_removed_is_removed(owner, me, monkeypatch):
    url = page_of(owner, me.clear())
    with ThreadPoolExecutor() as elsewhere:  # since one request cannot run inside another
        monkeypatch.setattr(erasing, "let_others_write", lambda: elsewhere.submit(me.sign_up, "Ann").result())
        assert owner.post(f"{url}/remove").status_code == 303
    assert owner.get(url).status_code == 404


def test_an_online_result_points_to_hiding_and_not_to_deleting(owner, me, other):
    game = me.sign_up("Ann").invite(other.sign_up("Ben"), "L4")
    assert "Hide the player instead" in text_of(owner.get("/admin/players", query_string={"q": game}))


def test_a_result_on_a_withdrawn_level_says_what_it_is(owner, me, other):
    level = publish(me)
    game = other.solve(other.start("rush-hour", level=level))
    me.follow(f"{GALLERY}/{level}/withdraw")
    row = text_of(owner.get("/admin/players", query_string={"q": game.removeprefix("/g/")}), "main")
    assert "Rush Hour · A withdrawn level" in row
    assert " moves · 0:00" in row
