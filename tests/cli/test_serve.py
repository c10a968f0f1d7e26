import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.server import ASOBIBA, Client, OneWorker, Server
from webapp import logs
from webapp.cli.serve import best_workers
from webapp.live import topics
from webapp.settings import Settings
from webapp.store.database import Database

ROOT = Path(__file__).parents[2]


def test_every_answered_move_outlives_kill_9(tmp_path):
    with Server(tmp_path / "data") as server:
        client = Client(server.url)
        game = client.start("thud-and-tile")
        assert [client.move(game, revision, "H") for revision in range(3)] == [200] * 3
    with Server(tmp_path / "data") as server:
        client.url = server.url
        assert client.ply(game) == 3
        assert client.move(game, 3, "H") == 200
    assert (tmp_path / "data/secret_key").stat().st_mode & 0o777 == 0o600


def test_a_taken_port_is_a_clear_error_and_a_killed_server_frees_it(tmp_path):
    with Server(tmp_path / "data") as server:
        port = server.url.rpartition(":")[2]
        environ = os.environ | {"ASOBIBA_INSTANCE": str(tmp_path / "second")}
        second = subprocess.run([ASOBIBA, "serve", "--port", port], env=environ, capture_output=True, text=True)
        assert second.returncode == 1
        assert ("Try another --port" in second.stderr) is True
        server.process.kill()
        with pytest.raises(ConnectionError):
            for _ in range(100):
                socket.create_connection(("127.0.0.1", int(port))).close()
                time.sleep(0.1)
        with Server(tmp_path / "data", "--port", port) as again:
            assert Client(again.url).get("/healthz") == "ok\n"


def test_a_new_site_takes_its_machines_time_zone_and_keeps_it(tmp_path):
    for zone in ("Asia/Tokyo", "Europe/Paris"):
        with OneWorker(tmp_path / "data", TZ=zone) as server:
            assert "00:00 JST" in Client(server.url).get("/rush-hour/daily")


def test_the_wheel_serves_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    (tmp_path / "run.py").write_text(
        "from webapp import cli\nassert 'installed' in cli.__file__\nif __name__ == '__main__': cli.main()\n"
    )
    with Server(
        tmp_path / "data", command=(sys.executable, "run.py"), PYTHONPATH=str(tmp_path / "installed")
    ) as server:
        client = Client(server.url)
        client.post("/language", language="ja")
        assert "手数" in client.get(client.start("rush-hour", level="gate-040"))
        assert client.ply(client.start("gozigen", opponent="intermediate", first="opponent")) == 1


def test_closing_the_terminal_stops_the_site(tmp_path):
    with Server(tmp_path / "data", command=("env", "--default-signal=HUP", ASOBIBA)) as server:
        Client(server.url)
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.process.wait(30) == 0
    assert logs.recent_errors(tmp_path / "data", 1) == []


def test_under_nohup_only_ctrl_c_stops_it(tmp_path):
    with Server(tmp_path / "data", command=("nohup", ASOBIBA)) as server:
        client = Client(server.url)
        os.killpg(server.process.pid, signal.SIGHUP)
        assert client.move(client.start("gozigen"), 0, "L4") == 200
        assert server.process.poll() is None
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) == 0


def test_with_few_open_files_streams_leave_room_for_pages(tmp_path, capfd):
    with OneWorker(tmp_path / "data", command=("prlimit", "--nofile=100:278", ASOBIBA)) as server:
        client = Client(server.url)
        streams = [client.open(f"/events?topic={topics.of_game('abcdefghij')}") for _ in range(101)]
        assert [stream.status for stream in streams] == [200] * 100 + [429]
        assert client.get("/healthz") == "ok\n"
    assert "leaves a worker 100 live pages" in capfd.readouterr().err


def test_a_workers_error_reaches_standard_error_and_the_data_folder(tmp_path, capfd):
    with Server(tmp_path / "data") as server, closing(sqlite3.connect(tmp_path / "data/asobiba.sqlite")) as database:
        client = Client(server.url)
        database.execute("DROP TABLE secret")
        assert client.open("/healthz").status == 503
    (line,) = logs.recent_errors(tmp_path / "data", 5)
    assert "no such table: secret" in line
    assert capfd.readouterr().err.count(line) == 1


def test_the_key_is_made_once_on_a_disk_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    settings = Settings.read({"ASOBIBA_INSTANCE": str(tmp_path)})
    key = settings.secret_key()
    assert len(key) == 64
    assert settings.secret_key() == key


@pytest.mark.parametrize(
    ("url", "cores", "workers"),
    [("sqlite:///site", 1, 1), ("sqlite:///site", 8, 2), ("postgresql:///site", 2, 2), ("postgresql:///site", 64, 4)],
)
def test_the_site_chooses_more_workers_only_where_they_help(monkeypatch, url, cores, workers):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert best_workers(Database(url)) == workers


def test_a_start_discards_the_backup_of_a_download_that_was_killed(tmp_path):
    leftover = tmp_path / "data/.download-abc"
    leftover.mkdir(parents=True)
    (leftover / "backup").touch()
    with OneWorker(tmp_path / "data"):
        assert not leftover.exists()
