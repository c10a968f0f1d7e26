"""The servers that a load runs against, and what they spend on it."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from os import sysconf
from pathlib import Path

from benchmarks.simulated.wire import Address
from tests.nginx import Nginx
from tests.postgres import Postgres
from tests.server import Server
from webapp.settings import Settings


@dataclass(frozen=True)
class Hosting:
    """By default this is a plain `asobiba serve`. With PostgreSQL there are two servers, behind nginx."""

    workers: int | None = None  # of each server
    postgres: Path | None = None  # the folder with its programs


class Servers:
    """The database is there from the start, so that it can be filled before any server has to wait for that."""

    def __init__(self, hosting: Hosting, running: ExitStack) -> None:
        self._hosting, self._running = hosting, running
        self._folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        self._environ = {"ASOBIBA_INSTANCE": str(self._folder / "data")}
        self._pids: list[int] = []
        self._pid_files: list[Path] = []
        if hosting.postgres:
            postgres = running.enter_context(Postgres(hosting.postgres))
            self._environ |= {"ASOBIBA_DATABASE_URL": postgres.url, "ASOBIBA_PROXIES": "1"}
            self._pid_files.append(postgres.folder / "data/postmaster.pid")
        self.settings = Settings.read(self._environ)

    def start(self) -> Address:
        if not self._hosting.postgres:
            return Address(self._serve())
        nginx = self._running.enter_context(Nginx(self._folder, self._serve(), self._serve(), processes="auto"))
        self._pid_files.append(nginx.pid_file)
        return Address(f"https://127.0.0.1:{nginx.port}", nginx.tls)

    def processor_time(self) -> float:
        """Returns the seconds that the site's processes have used so far, with PostgreSQL's and nginx's."""
        pids = self._pids + [int(file.read_text().split()[0]) for file in self._pid_files]
        return sum(map(_ticks_of_family, pids)) / sysconf("SC_CLK_TCK")

    def log(self) -> list[str]:
        files = sorted(self.settings.instance.glob("site.log*"), reverse=True)
        return [line for file in files for line in file.read_text().splitlines()]

    def _serve(self) -> str:
        options = ("--workers", str(self._hosting.workers)) if self._hosting.workers else ()
        server = self._running.enter_context(Server(self.settings.instance, *options, **self._environ))
        self._pids.append(server.process.pid)
        return server.url


@contextmanager
def servers_for(hosting: Hosting) -> Iterator[Servers]:
    with ExitStack() as running:
        yield Servers(hosting, running)


def _ticks_of_family(pid: int) -> int:
    """A child that has ended counts in its parent's figures."""
    with suppress(FileNotFoundError, ProcessLookupError):
        after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        own, children = sum(map(int, after_name[11:15])), []
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                children += (thread / "children").read_text().split()
        return own + sum(_ticks_of_family(int(child)) for child in children)
    return 0
