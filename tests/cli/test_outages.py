"""A real server that cannot take moves for a while gives the time back."""

import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg
from sqlalchemy import text

from tests.server import Client, Server
from webapp.store.database import Database

LEFT = 3  # seconds on the mover's clock when the trouble starts
OUTAGE = LEFT + 2


def nearly_out_of_time(server, database_url):
    host, friend = Client(server.url), Client(server.url)
    game = host.start("gozigen", opponent="friend", clock="1+1")
    friend.post(f"{game}/join", revision=0)
    host.move(game, 0, "L4")
    database = Database(database_url)
    with database.write() as session:
        session.execute(text(f"UPDATE seat SET time_left = {LEFT * 1000} WHERE side = 'P1'"))
    database.engine.dispose()
    friend.move(game, 1, "S0")
    return host, game


def test_a_stopped_server(tmp_path, database_url):
    with Server(tmp_path / "data", ASOBIBA_DATABASE_URL=database_url) as server:
        host, game = nearly_out_of_time(server, database_url)
    time.sleep(OUTAGE)
    with Server(tmp_path / "data", ASOBIBA_DATABASE_URL=database_url) as server:
        host.url = server.url
        assert host.move(game, 2, "M8") == 200


def test_a_lock_that_is_held_from_outside(tmp_path):
    file = tmp_path / "data/asobiba.sqlite"
    with Server(tmp_path / "data") as server, ThreadPoolExecutor(1) as pool:
        host, game = nearly_out_of_time(server, f"sqlite:///{file}")
        with closing(sqlite3.connect(file)) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            time.sleep(1)  # so that the sweep is first in the queue
            move = pool.submit(host.move, game, 2, "M8")
            time.sleep(OUTAGE)
        assert move.result() == 200


def test_a_full_disk(tmp_path):
    with Server(tmp_path / "data") as server:
        host, game = nearly_out_of_time(server, f"sqlite:///{tmp_path}/data/asobiba.sqlite")
        server.limit_file_size(0)
        time.sleep(OUTAGE)
        assert host.open("/healthz").status == 503
        server.limit_file_size(resource.RLIM_INFINITY)
        assert host.move(game, 2, "M8") == 200


@contextmanager
def read_only(postgres):
    def switch(value):
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            connection.execute("SELECT pg_reload_conf()")
        time.sleep(0.2)

    switch("on")
    try:
        yield
    finally:
        switch("off")


def test_a_read_only_postgresql_is_a_503_and_the_sweep_goes_on_afterwards(tmp_path, postgres):
    with Server(tmp_path / "data", ASOBIBA_DATABASE_URL=postgres.emptied()) as server:
        host, game = nearly_out_of_time(server, postgres.url)
        with read_only(postgres):
            assert host.move(game, 2, "M8") == 503
            assert host.open("/healthz").status == 503
            time.sleep(OUTAGE)
        assert host.attribute(game, "data-status") == "playing"
        next(stream := host.listen(game))
        next(stream)
        assert "ran out of time." in host.get(game)
        assert host.get("/healthz") == "ok\n"
