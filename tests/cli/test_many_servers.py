"""Real servers that share one database."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from tests.samples import P1_WINS, solution
from tests.server import ASOBIBA, Client, OneWorker, Server


def play_online(host, guest, watchers):
    """A timed game and its rematch. Every stream must hear of every move."""
    game = host.start("gozigen", opponent="friend", clock="3+2")
    assert guest.post(f"{game}/join", revision=0)[0] == 200
    streams = [client.listen(game) for client in (host, guest, *watchers)]
    for ply, move in enumerate([*P1_WINS, None]):
        assert len({next(stream) for stream in streams}) == 1
        if ply == 2:
            streams[-1] = watchers[-1].listen(game)  # as after a dropped connection
            next(streams[-1])
        if move:
            assert (guest if ply % 2 else host).move(game, ply, move) == 200
    for client in (host, guest):
        client.post(f"{game}/offer", kind="rematch", revision=len(P1_WINS))
    again = host.get(game).partition('id="rematch-link"')[2].split('href="')[1].partition('"')[0]
    assert host.move(again, 0, "L4") == 403
    assert guest.move(again, 0, "L4") == 200


def test_two_workers_share_events(tmp_path, database_url):
    with Server(tmp_path / "data", "--workers", "2", ASOBIBA_DATABASE_URL=database_url) as server:
        time.sleep(2)  # for the second worker to start taking connections
        host, guest, *watchers = (Client(server.url) for _ in range(10))
        play_online(host, guest, watchers)


def test_two_servers_start_together_and_share_games_cookies_and_events(tmp_path, postgres):
    url = postgres.emptied()
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(lambda name: Server(tmp_path / name, ASOBIBA_DATABASE_URL=url), "ab")
    with one, two:
        host, guest = Client(one.url), Client(two.url)
        play_online(host, guest, [Client(one.url), Client(two.url)])
        game = host.start("gozigen")
        host.url = two.url
        assert host.move(game, 0, "L4") == 200


def test_the_site_heals_after_the_database_restarts(tmp_path, postgres):
    with Server(tmp_path / "data", ASOBIBA_DATABASE_URL=postgres.emptied()) as server:
        host, guest = Client(server.url), Client(server.url)
        game = host.start("gozigen", opponent="friend")
        guest.post(f"{game}/join", revision=0)
        next(stream := guest.listen(game))
        postgres.stop()
        try:
            page = host.open(game)
            assert page.status == 503
            assert (b"cannot open or save" in page.read()) is True
            assert host.open("/healthz").status == 503
            assert host.move(game, 0, "L4") == 503
        finally:
            postgres.start()
        assert host.move(game, 0, "L4") == 200
        assert next(stream)


def test_a_sqlite_site_is_copied_into_postgresql(tmp_path, postgres):
    with OneWorker(tmp_path / "old") as server:
        client, friend = Client(server.url), Client(server.url)
        client.post("/sign-up", name="やまだ", password="correct horse")
        game = client.start("rush-hour")
        for revision, move in enumerate(solution("gate-001")):
            client.move(game, revision, move)
        client.post(f"{game}/undo", revision=revision + 1)
        client.post("/thud-and-tile/daily")
        play_online(client, friend, [friend])
        before = client.get("/my-data.json")
    command, environ = (
        [ASOBIBA, "copy-database", postgres.emptied()],
        os.environ | {"ASOBIBA_INSTANCE": str(tmp_path / "old")},
    )
    first, second = (subprocess.run(command, env=environ, capture_output=True, text=True) for _ in range(2))
    assert first.returncode == 0, first.stderr
    assert ("game: 5 rows match" in first.stdout) is True, first.stderr
    assert second.returncode == 1
    assert ("already holds a site" in second.stderr) is True
    with OneWorker(tmp_path / "new", ASOBIBA_DATABASE_URL=postgres.url) as server:
        client.url = server.url
        assert client.get("/my-data.json") == before
        assert Client(server.url).start("gozigen").startswith("/g/")


def test_sigterm_does_not_wait_for_open_streams(tmp_path):
    with Server(tmp_path / "data") as server:
        client = Client(server.url)
        client.post(client.start("rush-hour") + "/hint", revision=0)  # so that a search process runs too
        next(stream := client.listen(client.start("gozigen", opponent="friend")))
        server.process.terminate()
        assert server.process.wait(10) == 0
        assert list(stream) == []
