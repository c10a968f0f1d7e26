"""A real `asobiba serve`, for tests and benchmarks."""

import os
import re
import resource
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ASOBIBA = str(Path(sys.executable).with_name("asobiba"))


class Server:
    def __init__(self, instance, *options, command=(ASOBIBA,), **environ):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ASOBIBA_")}
        self.process = subprocess.Popen(
            [*command, "serve", "--port", "0", *options],
            env={**inherited, "ASOBIBA_INSTANCE": str(instance), **environ},
            cwd=Path(instance).parent,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.url = next(found[0] for line in self.process.stdout if (found := re.search(r"http://[\d.:]+", line)))
        threading.Thread(target=sys.stderr.writelines, args=(self.process.stdout,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def limit_file_size(self, size):
        """Stands in for a disk that is full."""
        for worker in Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split():
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def kill(self):
        """`kill -9`, workers and all."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class OneWorker(Server):
    """It starts sooner, for a test that is not about serving."""

    def __init__(self, instance, *options, **keywords):
        super().__init__(instance, "--workers", "1", *options, **keywords)


class Client:
    """A visitor over real HTTP. Its cookie is good for any server of the same site."""

    def __init__(self, url):
        self.url = url
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/import"))[1]

    @property
    def cookie(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    def open(self, path, data=None, headers=()):
        try:
            return self.opener.open(Request(self.url + path, data, dict(headers)), timeout=30)
        except HTTPError as error:
            return error

    def get(self, path):
        with self.open(path) as response:
            assert response.status == 200
            return response.read().decode()

    def post(self, path, **fields):
        """The status, and the path that the reply came from."""
        data = urlencode({"csrf_token": self.token, **fields}).encode()
        with self.open(path, data, {"HX-Request": "true"}) as response:
            response.read()
            return response.status, response.url.removeprefix(self.url)

    def start(self, game, **options):
        return self.post(f"/{game}/new", **options)[1]

    def move(self, game, revision, move):
        return self.post(f"{game}/moves", revision=revision, move=move)[0]

    def listen(self, game):
        """Each event's data, as it comes."""
        stream = self.open(f"{game}/events")
        assert stream.status == 200
        return (line for line in stream if line.startswith(b"data:"))

    def ply(self, game):
        return int(self.attribute(game, "data-ply"))

    def attribute(self, path, name):
        """Its last value on the page."""
        return re.findall(f'{name}="([^"]*)"', self.get(path))[-1]
