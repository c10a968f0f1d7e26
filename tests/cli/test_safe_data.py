"""A SQLite site's data is safe as it is installed, and a command that fails says why and what to do."""

import os
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.server import ASOBIBA, Client, OneWorker
from tests.visitor import Visitor
from webapp.cli import main
from webapp.store.database import Database
from webapp.store.schema import migrate

DATABASE = "asobiba.sqlite"

# Each process notes when a write begins, and when its commit has returned. The pause stands for a checkpoint, which
# SQLite makes after it has released its own lock.
NOTE_WRITES = """
import os, threading, time
from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect

own = threading.local()

def note(word):
    with open(os.environ["WRITES"], "a") as file:
        file.write(f"{word} {os.getpid()}\\n")

@event.listens_for(Engine, "before_cursor_execute")
def note_beginning(connection, cursor, statement, *_):
    if statement == "BEGIN IMMEDIATE":
        own.is_writing = True
        note("begin")

def noting_end(end):
    def end_and_note(dialect, connection):
        end(dialect, connection)
        if vars(own).pop("is_writing", False):
            time.sleep(0.005)
            note("end")
    return end_and_note

DefaultDialect.do_commit = noting_end(DefaultDialect.do_commit)
DefaultDialect.do_rollback = noting_end(DefaultDialect.do_rollback)
"""


@pytest.fixture
def command(tmp_path):
    def command(*words):
        return CliRunner(env={"ASOBIBA_INSTANCE": str(tmp_path)}).invoke(main, words, catch_exceptions=False)

    return command


@pytest.fixture
def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path / DATABASE}")
    migrate(database)
    yield database
    database.engine.dispose()


def test_two_servers_and_a_command_take_turns_to_write(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NOTE_WRITES)
    data, writes = tmp_path / "data", tmp_path / "writes"
    environ = {"PYTHONPATH": str(tmp_path), "WRITES": str(writes), "ASOBIBA_RATE_LIMITS": "off"}
    with OneWorker(data, **environ) as one, OneWorker(data, **environ) as two, ThreadPoolExecutor() as pool:
        title = [ASOBIBA, "admin", "title", "Ours"]
        naming = pool.submit(subprocess.check_call, title, env={**os.environ, **environ, "ASOBIBA_INSTANCE": str(data)})

        def start_games(server):
            client, games = Client(server.url), []
            while len(games) < 20 or not naming.done():
                games.append(client.start("gozigen"))
            return games

        games = [game for started in pool.map(start_games, (one, two)) for game in started]
        naming.result()
    lines = [line.split() for line in writes.read_text().splitlines()]
    begun, ended = lines[0::2], lines[1::2]
    assert all(begin[0] == "begin" and end == ["end", begin[1]] for begin, end in zip(begun, ended, strict=False))
    assert len({process for _word, process in lines}) == 5  # each server and its worker, and the command
    with closing(sqlite3.connect(data / DATABASE)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert connection.execute("SELECT count(*) FROM game").fetchone() == (len(games),)


def test_a_command_does_not_upgrade_the_database_under_a_running_site(tmp_path, command):
    with OneWorker(tmp_path), closing(sqlite3.connect(tmp_path / DATABASE, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '0008'")
        assert "earlier version of the site is running" in command("admin", "status").stderr
        assert connection.execute("SELECT version_num FROM alembic_version").fetchone() == ("0008",)


def test_a_backup_has_nothing_that_was_deleted_even_where_sqlite_left_it_in_the_file(tmp_path, command, app):
    Visitor(app.test_client()).sign_up("Hanako Yamada")
    with closing(sqlite3.connect(tmp_path / DATABASE, isolation_level=None)) as connection:
        (hashed,) = connection.execute("SELECT hash FROM password").fetchone()
        connection.executescript("PRAGMA secure_delete = OFF; PRAGMA foreign_keys = ON; DELETE FROM player")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert b"Hanako Yamada" in (tmp_path / DATABASE).read_bytes()
    assert command("backup", str(tmp_path / "site.sqlite")).exit_code == 0
    saved = (tmp_path / "site.sqlite").read_bytes()
    assert [secret for secret in ("Hanako Yamada", "hanako yamada", hashed) if secret.encode() in saved] == []


def test_the_site_overwrites_what_it_deletes(database):
    with database.read() as session:
        assert session.connection().exec_driver_sql("PRAGMA secure_delete").scalar() == 1


@pytest.mark.parametrize("words", [("serve", "--port", "0"), ("admin", "status")])
def test_a_damaged_database_is_named_with_the_way_back(tmp_path, command, words):
    (tmp_path / DATABASE).write_bytes(b"not a database" * 100)
    message = command(*words).stderr
    assert "is damaged" in message
    assert "restore FILE" in message


def test_a_backup_into_a_missing_folder_says_so(tmp_path, command, database):
    message = command("backup", str(tmp_path / "usb" / "site.sqlite")).stderr
    assert f"There is no folder {tmp_path / 'usb'}" in message
    assert "Name a file" in command("backup", f"{tmp_path / 'usb'}/").stderr


def test_a_file_that_cannot_be_used_is_named_without_a_number(tmp_path, command):
    (tmp_path / f"{DATABASE}.write.lock").mkdir()
    message = command("admin", "status").stderr
    assert "write.lock cannot be used" in message
    assert "Errno" not in message


def test_a_name_with_a_space_needs_no_quotes_unless_it_would_be_unclear(command, app):
    Visitor(app.test_client()).sign_up("Yamada Sensei")
    assert command("admin", "grant", "Yamada", "Sensei").stdout.startswith("Yamada Sensei is an owner.")
    assert "Put quotes" in command("admin", "rename-player", "Yamada", "Sensei", "Hanako").stderr
    command("admin", "title", "Class", "2B")
    assert "Class 2B" in command("admin", "title").stdout
