"""A SQLite backup is one file that restores everything, also over a damaged database."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.server import ASOBIBA, Client, OneWorker, Server
from webapp.cli import main
from webapp.cli.database import migrated
from webapp.cli.running import site_running, site_stopped, sqlite_files
from webapp.settings import Settings
from webapp.store.database import Database
from webapp.store.schema import migrate

DATABASE, LOG, KEY = "asobiba.sqlite", "asobiba.sqlite-wal", "secret_key"


def asobiba(folder, *words):
    environ = {"ASOBIBA_INSTANCE": str(folder), "ASOBIBA_DATABASE_URL": None}
    return CliRunner().invoke(main, [str(word) for word in words], env=environ, catch_exceptions=False)


def restore(folder, backup):
    return asobiba(folder, "restore", backup, "--yes")


def settings_of(folder):
    return Settings.read({"ASOBIBA_INSTANCE": str(folder)})


def query(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return [row[0] for row in connection.execute(statement)]


def players(folder):
    return query(folder / DATABASE, "SELECT name FROM player")


def make_site(folder, player, revision="head"):
    """A site as a killed server leaves it: its one player is only in the write-ahead log."""
    live = folder.with_name(f"{folder.name}-live")
    migrate(Database(settings_of(live).database_url), revision)
    (live / KEY).write_text(f"{player}'s key")
    with closing(sqlite3.connect(live / DATABASE, isolation_level=None)) as connection:
        row = {"token": player, "name": player, "named": 1, "hidden": 0, "preferences": "{}", "created_at": 0}
        if revision == "head":
            row["slug"] = player
        connection.execute(f"INSERT INTO player ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        shutil.copytree(live, folder)
    shutil.rmtree(live)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def set_asides(folder):
    return list(folder.glob("before-restore-*"))


@pytest.fixture
def backup(tmp_path):
    """Of Ann's site."""
    file = tmp_path / "backup.sqlite"
    assert asobiba(make_site(tmp_path / "ann", "Ann"), "backup", file).exit_code == 0
    return file


@pytest.fixture
def data(tmp_path):
    """Ben's site, to restore over."""
    return make_site(tmp_path / "ben", "Ben")


def test_a_backup_of_a_running_site_can_be_restored(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.sqlite"
    with OneWorker(data) as server:
        client = Client(server.url)
        game = client.start("gozigen")
        client.move(game, 0, "L4")
        assert asobiba(data, "backup", backup).exit_code == 0
        client.move(game, 1, "S0")
    assert set(tmp_path.iterdir()) == {data, backup}
    assert restore(data, backup).exit_code == 0
    with OneWorker(data) as server:
        client.url = server.url
        assert client.ply(game) == 1
        assert client.move(game, 1, "M8") == 200


def test_a_guest_keeps_their_games_in_a_new_folder(tmp_path):
    backup = tmp_path / "backup.sqlite"
    with OneWorker(tmp_path / "old") as server:
        client = Client(server.url)
        game = client.start("gozigen")
        asobiba(tmp_path / "old", "backup", backup)
    assert restore(tmp_path / "new", backup).output == "Restored.\n"
    with OneWorker(tmp_path / "new") as server:
        client.url = server.url
        assert game in client.get("/games")
        assert client.move(game, 0, "L4") == 200


def test_a_site_at_the_first_revision_is_backed_up_with_its_key_and_left_alone(tmp_path, data):
    old, backup = make_site(tmp_path / "old", "Ann", revision="0001"), tmp_path / "backup.sqlite"
    asobiba(old, "backup", backup)
    restore(data, backup)
    assert players(data) == ["Ann"]
    assert (data / KEY).read_text() == "Ann's key"
    assert query(old / DATABASE, "SELECT version_num FROM alembic_version") == ["0001"]


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_an_older_backup_has_no_key_and_leaves_the_folders_alone(tmp_path, data, revision):
    backup = make_site(tmp_path / "old", "Ann", revision) / DATABASE
    query(backup, "PRAGMA journal_mode = DELETE")
    assert "holds no key" in restore(data, backup).output
    assert players(data) == ["Ann"]
    assert (data / KEY).read_text() == "Ben's key"


def test_a_backup_does_not_make_up_a_missing_key(tmp_path, data):
    (data / KEY).unlink()
    assert "without a key" in asobiba(data, "backup", tmp_path / "backup.sqlite").output
    assert not (data / KEY).exists()


DAMAGE = {
    "emptied": lambda file: os.truncate(file, 0),
    "halved": lambda file: os.truncate(file, file.stat().st_size // 2),
    "a byte short": lambda file: os.truncate(file, file.stat().st_size - 1),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "zeroed at the end": lambda file: file.write_bytes(file.read_bytes()[:-4096] + bytes(4096)),
    "overwritten": lambda file: file.write_text("not a database" * 99),
}


@pytest.mark.parametrize("stale_log", [True, False])
@pytest.mark.parametrize("damage", [*DAMAGE.values(), Path.unlink], ids=[*DAMAGE, "missing"])
def test_a_damaged_database_is_replaced_and_kept_as_it_was(data, backup, damage, stale_log):
    if not stale_log:
        query(data / DATABASE, "PRAGMA wal_checkpoint")
    damage(data / DATABASE)
    before = contents(data)
    assert restore(data, backup).exit_code == 0
    assert not (data / LOG).exists()
    assert players(data) == ["Ann"]
    assert [contents(folder) for folder in set_asides(data)] == [before]


def test_what_was_set_aside_is_named_and_can_be_restored(data, backup):
    output = restore(data, backup).output
    (set_aside,) = set_asides(data)
    assert str(set_aside) in output
    restore(data, set_aside / DATABASE)
    assert players(data) == ["Ben"]


def test_a_second_restore_keeps_what_the_first_set_aside(data, backup):
    before = contents(data)
    restore(data, backup)
    (first,) = set_asides(data)
    restore(data, backup)
    (second,) = set(set_asides(data)) - {first}
    assert contents(first) == before
    assert not (second / KEY).exists()


def test_every_file_is_private(data, backup):
    restore(data, backup)
    files = [backup, *(path for path in data.rglob("*") if path.is_file())]
    assert {path.stat().st_mode & 0o777 for path in files} == {0o600}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_backup_changes_nothing(data, backup, damage):
    damage(backup)
    before = contents(data)
    result = restore(data, backup)
    assert result.exit_code == 1
    assert "not a whole backup" in result.stderr
    assert contents(data) == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("DELETE FROM alembic_version", "not a whole backup"),
        ("DROP TABLE alembic_version", "holds no site"),
        ("DROP TABLE move", "not a whole backup"),
    ],
)
def test_a_backup_that_this_version_cannot_serve_changes_nothing(data, backup, statement, cause):
    query(backup, statement)
    before = contents(data)
    assert cause in restore(data, backup).stderr
    assert contents(data) == before


@pytest.mark.parametrize("damage", ["emptied", "halved", "zeroed at the end"])
def test_a_damaged_site_does_not_replace_a_good_backup(data, backup, damage):
    query(data / DATABASE, "PRAGMA wal_checkpoint")
    DAMAGE[damage](data / DATABASE)
    before = backup.read_bytes()
    assert "could not be backed up" in asobiba(data, "backup", backup).stderr
    assert backup.read_bytes() == before


@pytest.mark.parametrize("name", [DATABASE, LOG, KEY])
def test_the_sites_own_files_are_no_backup(data, name):
    assert "own files" in asobiba(data, "backup", data / name).stderr
    assert "own files" in restore(data, data / name).stderr


def test_a_wrong_folder_is_a_clear_error(tmp_path, data):
    assert "There is no folder" in asobiba(data, "backup", tmp_path / "no/folder").stderr
    assert "no site" in asobiba(tmp_path / "empty", "backup", tmp_path / "backup.sqlite").stderr


KILLED = 9
# Dies, with no chance to tidy up, just before it renames a file to the name given.
KILLED_RESTORE = f"""
import os, sys
from webapp.cli import main

name, backup = sys.argv[1:]

def die_before_renaming(event, arguments):
    if event == "os.rename" and os.path.basename(arguments[1]) == name:
        os._exit({KILLED})

sys.addaudithook(die_before_renaming)
main(["restore", backup, "--yes"])
"""


def kill_restore(folder, backup, before):
    environ = os.environ | {"ASOBIBA_INSTANCE": str(folder)}
    assert subprocess.run([sys.executable, "-c", KILLED_RESTORE, before, backup], env=environ).returncode == KILLED


@pytest.mark.parametrize(("before", "owner"), [(DATABASE, "Ben"), (KEY, "Ann")])
def test_a_killed_restore_leaves_one_whole_site_with_its_own_key(data, backup, before, owner):
    kill_restore(data, backup, before)
    with site_running(settings_of(data)):
        assert players(data) == [owner]
        assert settings_of(data).secret_key() == f"{owner}'s key"


@pytest.mark.parametrize("before", [DATABASE, KEY])
def test_a_killed_restore_can_be_run_again(data, backup, before):
    kill_restore(data, backup, before)
    assert restore(data, backup).exit_code == 0
    assert players(data) == ["Ann"]
    assert (data / KEY).read_text() == "Ann's key"
    assert list(data.glob("*.restoring*")) == []


def test_a_restore_is_refused_until_the_last_server_has_stopped(data, backup):
    with Server(data, "--workers", "2") as first, OneWorker(data) as second:
        client = Client(first.url)
        game = client.start("gozigen")
        assert "The site is running" in restore(data, backup).stderr
        first.kill()
        assert "The site is running" in restore(data, backup).stderr
        client.url = second.url
        assert client.move(game, 0, "L4") == 200
        assert set_asides(data) == []
    assert restore(data, backup).exit_code == 0


def test_a_restore_is_refused_while_a_site_runs_whose_database_is_gone(data, backup):
    with OneWorker(data):
        (data / DATABASE).unlink()
        assert "The site is running" in restore(data, backup).stderr


def test_a_restore_is_refused_while_another_program_has_the_database_open(data, backup):
    holder = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('SELECT * FROM game'); input('open\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder, data / DATABASE], **pipes) as program:
        program.stdout.readline()
        result = restore(data, backup)
        program.communicate(b"\n")
    assert "Another program" in result.stderr
    assert players(data) == ["Ben"]
    assert (data / KEY).read_text() == "Ben's key"
    assert set_asides(data) == []


def test_a_copy_to_postgresql_is_refused_while_the_site_runs(data, postgres):
    with OneWorker(data):
        result = asobiba(data, "copy-database", postgres.emptied())
    assert result.exit_code == 1
    assert "The site is running" in result.stderr


def test_a_server_does_not_start_during_a_restore(data):
    environ = os.environ | {"ASOBIBA_INSTANCE": str(data)}
    with site_stopped(sqlite_files(settings_of(data))):
        server = subprocess.run([ASOBIBA, "serve", "--port", "0"], env=environ, capture_output=True, timeout=30)
    assert server.returncode == 1
    assert b"being restored" in server.stderr


@pytest.mark.parametrize("name", ["a%20b", "what?", "3年 #1 [a]"])
def test_a_data_folder_can_have_any_name(tmp_path, name):
    folder = make_site(tmp_path / name, "Ann", revision="0005")
    migrated(settings_of(folder))
    assert asobiba(folder, "backup", folder / "copy?.sqlite").exit_code == 0
    query(folder / DATABASE, "DELETE FROM player")
    assert restore(folder, folder / "copy?.sqlite").exit_code == 0
    assert players(folder) == ["Ann"]
    assert list(tmp_path.iterdir()) == [folder]
