"""A real server drops a client that has stopped reading, and finishes with the others before it stops."""

import os
import select
import signal
import socket
import sys
from http.client import HTTPConnection

import pytest

from tests.server import Server

SIZE = 64 * 2**20  # more than the system's buffers hold

# The workers import this too. Its pages stand in for a large backup and for a slow request.
SITE = f"""
import atexit, multiprocessing.process, os, pathlib, time
from flask import Response
from webapp import cli
from webapp.cli import stopping
from webapp.web import asgi
from webapp.web.pages.home import pages

asgi.LONGEST_STALL = float(os.environ.get("STALL", 600))

@pages.get("/download")
def download():
    atexit.register(pathlib.Path("worker-was-not-killed").touch)
    return Response(bytes(2**18) for _ in range({SIZE} // 2**18))

@pages.get("/slow")
def slow():
    pathlib.Path("begun").write_text("begun")
    time.sleep(asgi._STALL_WHEN_STOPPING + 1)
    return "finished"

if __name__ == "__main__":
    if "AS_ON_WINDOWS" in os.environ:
        multiprocessing.process.BaseProcess.terminate = multiprocessing.process.BaseProcess.kill
        stopping.install = stopping.let_workers_stop_themselves
    cli.main()
"""


@pytest.fixture
def serve(tmp_path):
    (tmp_path / "run.py").write_text(SITE)
    return lambda **environ: Server(tmp_path / "data", command=(sys.executable, "run.py"), **environ)


def ask(server, path):
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    connection.request("GET", path)
    return connection


def is_reset(connection: socket.socket):
    """Waits for it without reading, which would let the download go on."""
    watcher = select.poll()
    watcher.register(connection, select.POLLHUP)
    return bool(watcher.poll(30_000))


def test_an_unread_download_is_dropped_and_other_connections_are_not(serve):
    with serve(STALL="0.5") as server:
        other = ask(server, "/healthz")
        assert other.getresponse().read() == b"ok\n"
        assert is_reset(ask(server, "/download").sock)
        other.request("GET", "/healthz")
        assert other.getresponse().read() == b"ok\n"


def test_stopping_finishes_a_download_that_is_read_and_does_not_wait_for_one_that_is_not(serve, tmp_path):
    with serve() as server:
        unread, read = ask(server, "/download").getresponse(), ask(server, "/download").getresponse()
        server.process.terminate()
        assert len(read.read()) == SIZE
        assert server.process.wait(30) == 0
        unread.close()
    assert (tmp_path / "worker-was-not-killed").exists()


def test_ctrl_c_lets_a_request_finish_where_asking_a_worker_to_stop_would_kill_it(serve, tmp_path):
    os.mkfifo(tmp_path / "begun")
    with serve(AS_ON_WINDOWS="1") as server:
        slow = ask(server, "/slow")
        (tmp_path / "begun").read_text()
        os.killpg(server.process.pid, signal.SIGINT)
        assert slow.getresponse().read() == b"finished"
        assert server.process.wait(30) == 0
