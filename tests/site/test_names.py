"""Names that look alike or cannot be seen, and the accounts that were made before they were told apart."""

import pytest
from sqlalchemy import column, insert, select, table

from tests.visitor import Visitor, text_of
from webapp.games.refusals import Malformed
from webapp.games.registry import GAMES
from webapp.players import names, passwords
from webapp.settings import Settings
from webapp.site import Site
from webapp.store.models import FormerName, Member, Password, Player
from webapp.store.schema import migrate
from webapp.web.app import create_app

INVISIBLE = "\u180b\u180c\u17b4\u3164\u2800\ufffc\U000e0fff"
PILE = "Z" + "\u0301" * 23


def test_a_taken_name_with_an_invisible_character_is_refused(me, other):
    me.sign_up("Taro")
    for character in INVISIBLE:
        response = other.post("/name", name=f"Taro{character}")
        assert "belongs to an account" in text_of(response, ".problem")
    assert other.post("/sign-up", name="Taro\u180b", password="correct horse").status_code == 422


def test_a_taken_name_with_an_invisible_character_is_numbered_in_a_room(room):
    room.join_all("Taro", "Taro\u180b", "Taro\u17b4")
    assert sorted(map(names.key, room.people())) == ["taro", "taro 2", "taro 3"]


def test_an_invisible_character_does_not_part_a_letter_from_its_accent():
    assert names.key("e\u034f\u0301") == names.key("é")


@pytest.mark.parametrize("name", [*INVISIBLE, "\ufffc \u0301"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Malformed, match="visible character"):
        names.checked(name)


@pytest.mark.parametrize("name", [PILE, "Z" + "\u0301\u200d" * 11, "Z" + "\u20dd" * 5, "ก" + "\u0e49" * 9])
def test_a_pile_of_accents_is_refused(name):
    with pytest.raises(Malformed, match="accents"):
        names.checked(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Nguyễn", "ᾆσμα", "น้ำผึ้ง", "लक्ष्म्यै", "བསྒྲུབས", "שִּׁיר", "علی\u200cرضا", "葛\U000e0100城", "1\ufe0f\u20e3"),
        "👩\u200d👩\u200d👧",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_real_scripts_and_emoji_are_kept_as_typed(name):
    assert names.checked(name) == name


# Each account's name, and its key as revision 0010 stored it.
OLD_ACCOUNTS = {
    "Taro\u180b": "taro\u180b",
    "Taro": "taro",
    "Taro\u200d\u180c": "taro\u180c",
    "Jiro\u17b4": "jiro\u17b4",
    "Jiro\u180b": "jiro\u180b",
    "\ufffc": "\ufffc",
    "\ufffc\ufffc": "\ufffc\ufffc",
    PILE: "ź" + "\u0301" * 22,
    "Ann": "ann",
    "Rude\u180c": "rude\u180c",
}
ANNS_FORMER_NAMES = ["rude", "worse\u180b", "taro\u17b4"]


@pytest.fixture
def upgraded(empty_database, tmp_path, monkeypatch):
    """Makes visitors of an upgraded site, on which each account's password is its number."""
    monkeypatch.setattr(passwords, "check_password_hash", str.__eq__)
    migrate(empty_database, "0010")
    with empty_database.write() as session:
        for id, (name, key) in enumerate(OLD_ACCOUNTS.items(), 101):
            player = {"token": str(id), "generated_name": f"Kuma-1{id}", "created_at": 0}
            session.execute(insert(Player).values(id=id, name=name, account_name=key, **player))
            session.execute(insert(Password).values(player_id=id, hash=str(id)))
        session.execute(insert(FormerName), [{"player_id": 109, "account_name": key} for key in ANNS_FORMER_NAMES])
        room = {"id": 1, "slug": "r", "title": "", "created_at": 0, "opened_at": 0, "active_at": 0}
        room |= dict.fromkeys(["locked", "generated_names_only", "top_five_only", "is_class", "shared_tablets"], False)
        seat = {"room_id": 1, "player_id": 101, "generated_name": "", "joined_at": 0, "seen_at": 0, "returned_at": 0}
        seat |= {"name": "Taro\u180b", "name_key": "taro\u180b", "reading": ""}
        seat |= dict.fromkeys(["named_by_host", "removed", "has_left", "on_roster"], False)
        for name, row in (("room", room), ("member", seat)):  # whose models have later columns
            session.execute(insert(table(name, *map(column, row))).values(row))
    migrate(empty_database)
    settings = Settings.read({"ASOBIBA_INSTANCE": str(tmp_path), "ASOBIBA_RATE_LIMITS": "off"})
    app = create_app(settings, Site(empty_database, GAMES))
    return lambda: Visitor(app.test_client())


def test_every_old_account_still_signs_in(upgraded):
    ways_in = [(name, name, id) for id, name in enumerate(OLD_ACCOUNTS, 101)]
    ways_in += [(former, "Ann", 109) for former in ANNS_FORMER_NAMES]
    for typed, name, id in [*ways_in, ("jiro", "Jiro\u17b4", 104), ("worse", "Ann", 109)]:
        visitor = upgraded()
        assert visitor.sign_in(typed, str(id)).status_code == 303, ascii(typed)
        data = visitor.get("/my-data.json").json
        assert (data["name"], data["account"]) == (name, True)


def test_old_names_are_guarded_by_their_new_keys(upgraded, empty_database):
    assert [upgraded().post("/name", name=name).status_code for name in ("Jiro", "Worse")] == [422, 422]
    with empty_database.read() as session:
        assert session.scalar(select(Member.name_key)) == "taro"


def test_an_account_that_was_renamed_before_the_upgrade_cannot_go_back(upgraded):
    ann = upgraded()
    ann.sign_in("Ann", "109")
    assert "owner changed that name" in text_of(ann.post("/name", name="Worse"), ".problem")
