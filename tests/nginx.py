"""A real nginx with the settings in `deploy/`, in front of a site's servers."""

import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack
from http.client import HTTPSConnection
from pathlib import Path

from tests.server import Client
from webapp.live import topics

SHIPPED = Path(__file__).parents[1] / "deploy/nginx.conf"
_AT_ONCE = 100  # streams that are being opened
_MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -out site.pem -keyout site.key"
    " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
)


class Nginx:
    """Only the file's addresses, paths and number of processes are changed."""

    def __init__(self, folder, *site_urls, processes):
        self._streams = ExitStack()
        with socket.create_server(("127.0.0.1", 0)) as secure, socket.create_server(("127.0.0.1", 0)) as plain:
            self.port, plain_port = secure.getsockname()[1], plain.getsockname()[1]
        subprocess.run(_MAKE_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "site.pem")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        settings = SHIPPED.read_text()
        for shipped, own in {
            "listen 80": f"listen 127.0.0.1:{plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "server 127.0.0.1:8000;": "".join(f"server {url.removeprefix('http://')};" for url in site_urls),
            "/etc/ssl/games.example.org": f"{folder}/site",
            "/run/nginx.pid": f"{folder}/nginx.pid",
            "/var/log/nginx/error.log": "stderr",
            "worker_processes auto": f"worker_processes {processes}",
            "http {": "http {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
        }.items():
            assert settings.count(shipped) > 0, shipped
            settings = settings.replace(shipped, own)
        self.pid_file = folder / "nginx.pid"
        (folder / "nginx.conf").write_text(settings)
        self._command = [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
        subprocess.run(self._command, check=True)  # which returns once it listens

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._streams.close()
        subprocess.run([*self._command, "-s", "stop"], check=True)

    def ask(self, path, headers=(), sender="127.0.0.1"):
        connection = HTTPSConnection("127.0.0.1", self.port, context=self.tls, timeout=60, source_address=(sender, 0))
        self._streams.callback(connection.close)
        connection.request("GET", path, headers=dict(headers))
        return connection

    def open_streams(self, path, count):
        """Those that were accepted, each past its first event."""
        streams = []
        for opened in range(0, count, _AT_ONCE):
            asked = [self.ask(path) for _ in range(min(_AT_ONCE, count - opened))]
            replies = [connection.getresponse() for connection in asked]
            streams += [reply for reply in replies if reply.status == 200 and _hears_of_a_change(reply)]
        return streams


def streams_told_of_a_move(nginx, site_url, count):
    """Of `count` that watch one game through nginx. They stay open."""
    host, guest = Client(site_url), Client(site_url)
    game = host.start("gozigen", opponent="friend")
    guest.post(f"{game}/join", revision=0)
    streams = nginx.open_streams(f"/events?topic={topics.of_game(game.removeprefix('/g/'))}", count)
    assert host.move(game, 0, "L4") == 200
    return sum(map(_hears_of_a_change, streams))


def _hears_of_a_change(stream):
    """A heartbeat's data is empty, and comes too often for the connection's own timeout to end a wait."""
    return any(stream.readline().removeprefix(b"data:").strip()[-1:].isdigit() for _ in range(300))
