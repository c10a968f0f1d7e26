import pytest
from click.testing import CliRunner

from tests.samples import EASY
from webapp.cli import main


@pytest.fixture
def admin(database_url, tmp_path):
    def admin(*words):
        environ = {"ASOBIBA_DATABASE_URL": database_url, "ASOBIBA_INSTANCE": str(tmp_path)}
        return CliRunner(env=environ).invoke(main, ["admin", *words], catch_exceptions=False)

    return admin


def test_a_password_can_be_reset(me, other, admin):
    me.sign_up("Ann")
    password = admin("reset-password", "ann").stdout.split()[-1]
    assert other.post("/sign-in", name="Ann", password=password).status_code == 303
    assert me.page("/profile").h1.string == "Profile"
    assert "no account" in admin("reset-password", "Ben").stderr


def test_a_result_can_be_removed_by_its_address(me, admin):
    url = me.clear()
    assert admin("remove-result", f"https://games.example{url}/replay").exit_code == 0
    assert me.ranking("rush-hour") == []
    assert me.get(url).status_code == 200
    assert "no such game" in admin("remove-result", "nope").stderr


def test_one_of_two_guests_with_a_name_can_be_removed(me, other, admin):
    mine, theirs = me.clear(), other.clear()
    for visitor in (me, other):
        visitor.follow("/name", name="rude")
    assert "2 players match" in admin("remove-player", "rude", "--yes").stderr
    assert admin("remove-player", "rude", "--game", theirs, "--yes").exit_code == 0
    assert me.ranking("rush-hour") == [mine]
    assert me.get(theirs).status_code == 404


def test_a_published_level_can_be_removed(me, other, admin):
    url = me.follow("/rush-hour/publish", title="rude", text=EASY)
    assert admin("remove-level", url).exit_code == 0
    assert other.get(url).status_code == 404
    assert "does not exist" in admin("remove-level", "nope").stderr


def test_states_can_be_rebuilt(me, admin):
    me.clear()
    assert admin("rebuild-states").stdout == "Games checked: 1. States mended: 0\n"


def test_the_time_zone_can_be_set_and_shown(me, admin):
    admin("time-zone", "asia/tokyo")
    assert "Asia/Tokyo" in admin("time-zone").stdout
    assert "not a time zone" in admin("time-zone", "Tokio").stderr
    assert "00:00 JST" in me.get("/").text
