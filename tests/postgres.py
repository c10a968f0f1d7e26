"""A pytest plugin. With `--postgres=DIR`, tests run on a real PostgreSQL as well as on SQLite."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest


class Postgres:
    """A server of its own in a temporary folder."""

    def __init__(self, programs, *, syncs=True):
        self.programs, self.folder = Path(programs), Path(tempfile.mkdtemp())
        self.syncs = syncs
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = self._url_of("postgres")
        self._run("initdb", "--username=asobiba", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c fsync={self.syncs} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def emptied(self):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url

    def create(self, name):
        """Makes another database, and returns its URL."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url_of(name)

    def replace_with_copy_of(self, template):
        with psycopg.connect(self._url_of("template1"), autocommit=True) as connection:
            connection.execute("DROP DATABASE postgres WITH (FORCE)")
            connection.execute(f"CREATE DATABASE postgres TEMPLATE {template}")

    def _url_of(self, database):
        return f"postgresql://asobiba@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


def pytest_addoption(parser):
    parser.addoption("--postgres", metavar="DIR", help="the folder with initdb and pg_ctl")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("postgres"):
        config.hook.pytest_deselected(items=[item for item in items if "postgres" in item.fixturenames])
        items[:] = [item for item in items if "postgres" not in item.fixturenames]


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    # Without syncs a commit still outlives a killed PostgreSQL. Only a crash of the whole machine would lose it.
    with Postgres(pytestconfig.getoption("postgres"), syncs=False) as server:
        yield server
