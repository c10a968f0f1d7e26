"""An upgrade never costs a site its data, and a database that will not do is refused with the reason."""

import os
import resource
import sqlite3
import subprocess
import sys
from configparser import ConfigParser
from functools import partial
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner
from sqlalchemy import inspect, text

from tests.cli.test_backups import DATABASE, KEY, asobiba, make_site, players, query, restore, settings_of
from tests.server import ASOBIBA
from tests.visitor import DAY, MINUTE
from webapp.assembly import open_site, tidy
from webapp.cli import main
from webapp.cli.serve import usable_workers
from webapp.store import backups
from webapp.store.schema import MigrationFailed, migrate

REVISION = "SELECT version_num FROM alembic_version"
IN_THE_WAY = "CREATE TABLE published_level (id INTEGER)"  # of migration 0007, so that it fails after 0006 has run


@pytest.fixture
def old(tmp_path):
    return make_site(tmp_path / "old", "Ann", revision="0005")


def upgrade(folder):
    return asobiba(folder, "admin", "time-zone")


def saved(folder):
    return sorted(folder.glob("before-upgrade/*"))


def test_a_site_is_backed_up_as_it_was_and_is_told_where(old):
    result = upgrade(old)
    (backup,) = saved(old)
    assert str(backup) in result.stderr
    assert query(backup, REVISION) == ["0005"]
    assert backup.stat().st_mode & 0o777 == 0o600


def test_that_backup_restores_the_players_and_the_key(old, tmp_path):
    upgrade(old)
    restore(tmp_path / "new", *saved(old))
    assert players(tmp_path / "new") == ["Ann"]
    assert (tmp_path / "new" / KEY).read_text() == "Ann's key"


def test_a_site_that_is_new_or_up_to_date_is_not_backed_up(tmp_path):
    assert [upgrade(tmp_path).exit_code for _ in range(2)] == [0, 0]
    assert saved(tmp_path) == []


def test_only_the_last_three_are_kept_and_the_owners_files_are_left(old):
    (old / "before-upgrade" / f"{backups.UNFINISHED}x").mkdir(parents=True)
    for name in ("0001", "0002", "0003", "0004", "mine"):
        (old / "before-upgrade" / f"asobiba-{name}.sqlite").touch()
    upgrade(old)
    assert [path.stem for path in saved(old)] == ["asobiba-0003", "asobiba-0004", "asobiba-0005", "asobiba-mine"]


def test_the_site_deletes_a_backup_after_30_days_but_not_the_owners_files(old, clock):
    assert "30 days" in upgrade(old).stderr
    (backup,) = saved(old)
    mine = backup.with_stem("asobiba-mine")
    mine.touch()
    site, made_at = open_site(settings_of(old)), int(backup.stat().st_mtime * 1000)
    for age, left in ((30 * DAY - MINUTE, [backup, mine]), (30 * DAY + MINUTE, [mine])):
        clock.start_afresh(site, made_at + age)
        tidy(site)
        assert saved(old) == left


def test_a_full_disk_refuses_the_upgrade(old):
    query(old / DATABASE, "PRAGMA wal_checkpoint")
    room = (old / DATABASE).stat().st_size // 2
    server = subprocess.run(
        [ASOBIBA, "serve", "--port", "0"],
        env=os.environ | {"ASOBIBA_INSTANCE": str(old)},
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "Error: The site was not upgraded, because it could not be backed up first" in server.stderr
    assert not is_started_again(server.returncode)
    assert query(old / DATABASE, REVISION) == ["0005"]
    assert saved(old) == []


def serve(folder, **environ):
    environ = os.environ | {"ASOBIBA_INSTANCE": str(folder), **environ}
    return subprocess.run([ASOBIBA, "serve", "--port", "0"], env=environ, capture_output=True, text=True, timeout=60)


def is_started_again(status):
    """Whether systemd, by its manual, would go on restarting the shipped unit after this exit status."""
    unit = ConfigParser(strict=False, interpolation=None)
    unit.read(Path(__file__).parents[2] / "deploy/asobiba.service")
    assert (unit["Service"]["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == ("on-failure", "0")
    return str(status) not in ["0", *unit["Service"]["RestartPreventExitStatus"].split()]


def test_the_service_does_not_repeat_a_failed_upgrade(old):
    query(old / DATABASE, IN_THE_WAY)
    server = serve(old)
    assert "The data is as it was" in server.stderr
    assert not is_started_again(server.returncode)


def test_the_service_keeps_trying_while_postgresql_is_down(tmp_path):
    server = serve(tmp_path, ASOBIBA_DATABASE_URL=f"postgresql:///asobiba?host={tmp_path}")
    assert "The database is unavailable" in server.stderr
    assert is_started_again(server.returncode)


def test_a_failed_migration_undoes_the_ones_before_it_too(empty_database):
    def schema():
        return inspect(empty_database.engine).get_multi_columns()

    migrate(empty_database, "0005")
    with empty_database.write() as session:
        session.execute(text(IN_THE_WAY))
    before = repr(schema())
    with pytest.raises(MigrationFailed):
        migrate(empty_database)
    assert repr(schema()) == before
    with empty_database.read() as session:
        assert session.scalar(text(REVISION)) == "0005"


def test_a_failed_upgrade_says_so_keeps_the_data_and_can_be_tried_again(old):
    query(old / DATABASE, IN_THE_WAY)
    assert "The data is as it was" in upgrade(old).stderr
    assert players(old) == ["Ann"]
    query(old / DATABASE, "DROP TABLE published_level")
    assert upgrade(old).exit_code == 0
    assert len(saved(old)) == 1


def test_an_old_sqlite_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs 3.35 or later" in upgrade(tmp_path).stderr


def test_a_sqlite_file_in_utf_16_is_refused(tmp_path):
    sqlite3.connect(tmp_path / DATABASE).executescript("PRAGMA encoding = 'UTF-16le'; CREATE TABLE t (c)").close()
    assert "encoded as UTF-16le" in upgrade(tmp_path).stderr


def refusal_of(url, folder):
    environ = {"ASOBIBA_INSTANCE": str(folder), "ASOBIBA_DATABASE_URL": url}
    return CliRunner().invoke(main, ["admin", "time-zone"], env=environ, catch_exceptions=False).stderr


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgresql_that_is_not_in_utf_8_is_refused(postgres, tmp_path, encoding):
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE \"{encoding}\" ENCODING '{encoding}' TEMPLATE template0")
    assert f"encoded as {encoding}" in refusal_of(postgres.url.removesuffix("postgres") + encoding, tmp_path)


def test_a_connection_that_is_not_in_utf_8_is_refused(postgres, tmp_path):
    assert "client_encoding is LATIN1" in refusal_of(f"{postgres.url}?client_encoding=latin1", tmp_path)


def test_an_old_postgresql_is_refused(postgres, tmp_path, monkeypatch):
    monkeypatch.setattr(psycopg.ConnectionInfo, "server_version", 110_022)
    assert "PostgreSQL 11, and asobiba needs 12" in refusal_of(postgres.url, tmp_path)


def test_windows_is_told_that_it_gets_one_worker(monkeypatch, capsys):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        workers = usable_workers(4)
    assert workers == 1
    assert "runs with one" in capsys.readouterr().err
