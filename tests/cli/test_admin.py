import os
import re
import subprocess

import pytest
from click.testing import CliRunner

from tests.samples import EASY
from tests.server import ASOBIBA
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


def test_removing_a_player_says_who_before_it_asks(me, admin):
    game = me.sign_up("Ann").clear()
    question = r"Ann\t.*\taccount\tGames: 1\nStars: 3. Seats in rooms: 0. Published levels: 0.\nDelete this player"
    assert re.search(question, admin("remove-player", "ann").stdout)
    assert me.get(game).status_code == 200


def test_a_game_that_has_not_ended_keeps_its_ranking(me, admin):
    url = me.start("rush-hour", level="gate-001")
    assert "has not ended" in admin("remove-result", url).stderr
    assert me.solve(url) in me.ranking("rush-hour")


def test_a_command_before_the_first_start_makes_a_private_database(tmp_path):
    environ = os.environ | {"ASOBIBA_INSTANCE": str(tmp_path)}
    subprocess.run([ASOBIBA, "admin", "title", "Class 3"], env=environ, umask=0o022, check=True)
    assert (tmp_path / "asobiba.sqlite").stat().st_mode & 0o077 == 0


def test_a_command_that_deletes_asks_at_a_terminal(tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"n\n")
    environ = os.environ | {"ASOBIBA_INSTANCE": str(tmp_path)}
    done = subprocess.run([ASOBIBA, "admin", "prune"], env=environ, stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert "Aborted" in done.stderr
