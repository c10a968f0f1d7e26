"""What a real server does before Flask sees a request, and with its streams."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from tests.server import Client, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("front") / "data") as server:
        yield server


def connect(server):
    return HTTPConnection(server.url.removeprefix("http://"), timeout=20)


@pytest.mark.parametrize("encoding", ["utf-8", "shift_jis"])
def test_another_programs_cookie_that_is_not_ascii_does_not_hide_the_player(server, encoding):
    client = Client(server.url)
    game = client.start("gozigen")
    connection = connect(server)
    connection.request("GET", "/games", headers={"Cookie": f"school=山田; {client.cookie}".encode(encoding)})
    response = connection.getresponse()
    assert game in response.read().decode()
    assert response.getheader("Set-Cookie") is None


def test_a_sign_up_that_is_cut_short_is_refused(server):
    client = Client(server.url)
    body = urlencode({"csrf_token": client.token, "name": "Cut", "password": "correct horse battery"})
    headers = {"Cookie": client.cookie, "Content-Type": "application/x-www-form-urlencoded"}
    connection = connect(server)
    connection.request("POST", "/sign-up", body[:-8], headers | {"Content-Length": str(len(body))})
    connection.sock.shutdown(socket.SHUT_WR)
    assert connection.getresponse().status == 400
    assert client.post("/sign-in", name="Cut", password="correct horse")[0] == 403


def test_a_body_that_is_said_to_be_too_large_is_refused_without_being_sent(server):
    connection = connect(server)
    connection.request("POST", "/import", "", {"Content-Length": str(10**10)})
    assert connection.getresponse().status == 413


def test_a_chunked_body_is_read_whole(server):
    client = Client(server.url)
    chunks = [b"csrf_token=", client.token.encode(), b"&opponent=pro"]
    headers = {"Cookie": client.cookie, "Content-Type": "application/x-www-form-urlencoded"}
    connection = connect(server)
    connection.request("POST", "/gozigen/new", iter(chunks), headers)
    assert "vs CPU: Pro" in client.get(connection.getresponse().getheader("Location"))


def test_a_games_stream_catches_up_and_then_tells_of_each_change(server):
    host, friend = Client(server.url), Client(server.url)
    game = host.start("gozigen", opponent="friend")
    stream = friend.listen(game)
    for change in (lambda: None, lambda: friend.post(f"{game}/join", revision=0), lambda: host.move(game, 0, "L4")):
        change()
        pulse = host.attribute(game, "data-pulse")
        assert next(stream) == f"data: {pulse}\n".encode()


def test_a_pages_stream_names_the_topic_that_changed_and_says_that_it_is_alive(server):
    host, friend = Client(server.url), Client(server.url)
    game = host.start("gozigen", opponent="friend")
    topic = host.attribute("/games", "data-topic")
    lines = (
        line.decode().strip() for line in host.open(f"/events?topic={topic}") if line.startswith((b"data: ", b"event"))
    )
    assert next(lines) == f"data: {topic} 0"
    assert next(lines) == "event: alive"
    friend.post(f"{game}/join", revision=0)
    change = next(line for line in lines if line.startswith("data"))
    assert change == f"data: {topic} {host.attribute('/games', 'data-pulse')}"
