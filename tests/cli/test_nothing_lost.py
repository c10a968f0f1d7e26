import resource
import socket
import time
from urllib.parse import urlencode

from tests.crashing import crash_repeatedly
from tests.server import Client, Server


def test_kill_9_under_load_loses_and_doubles_nothing(tmp_path, database_url):
    assert crash_repeatedly(tmp_path / "data", database_url, times=3) > 10


def test_a_disk_that_takes_no_more_gives_a_clear_page_and_needs_no_restart(tmp_path):
    with Server(tmp_path / "data") as server:
        client = Client(server.url)
        game = client.start("gozigen")
        server.limit_file_size(0)
        page = client.open(
            f"{game}/moves", urlencode({"csrf_token": client.token, "move": "L4", "revision": 0}).encode()
        )
        assert page.status == 503
        assert (b"cannot open or save" in page.read()) is True
        assert client.ply(game) == 0
        server.limit_file_size(resource.RLIM_INFINITY)
        assert client.move(game, 0, "L4") == 200


def test_sigterm_finishes_a_request_in_flight(tmp_path):
    with Server(tmp_path / "data") as server:
        Client(server.url)
        with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as slow:
            form = b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 3"
            slow.sendall(b"POST /name HTTP/1.1\r\nHost: localhost\r\n" + form + b"\r\n\r\na")
            time.sleep(0.5)
            server.process.terminate()
            time.sleep(1)
            slow.sendall(b"=b")
            assert slow.recv(99).startswith(b"HTTP/1.1 400")
        assert server.process.wait(10) == 0
