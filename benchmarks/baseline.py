"""Runs the bare app that moves are compared with, on one thread."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import Player
from tests.server import ASOBIBA

BARE_APP = Path(__file__).with_name("bare_app.py")


@contextmanager
def baseline(file, folder):
    """Yields its address. The file has an `app` that answers POST /move."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--interface", "wsgi", "--blocking-threads", "1", "--backpressure", "256", "--no-log"]
    command = [Path(ASOBIBA).with_name("granian"), *options, "--port", str(port), f"{file.stem}:app"]
    environ = os.environ | {"BARE_DB": str(folder / "bare.db"), "PYTHONDONTWRITEBYTECODE": "1"}
    with subprocess.Popen(command, cwd=file.resolve().parent, env=environ) as process:
        try:
            while not _is_listening(port):
                assert process.poll() is None, "The baseline did not start."
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def bare_moves(url):
    player = Player(url, greet=False)
    while True:
        player.post("/move")
        yield player.seconds
