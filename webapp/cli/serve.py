import io
import multiprocessing
import os
import socket
import sys
import threading

import click
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from webapp import logs, network
from webapp.admin import backup
from webapp.cli import capacity, elsewhere, stopping, welcome
from webapp.cli.database import keep_new_files_private, migrated, plain_errors
from webapp.cli.running import site_running
from webapp.contests import daily, days
from webapp.live.streams import MOST_STREAMS
from webapp.searches import sharing
from webapp.searches.line import Line
from webapp.settings import COMMAND, LISTENING_ON, Settings
from webapp.store.database import Database

_MOST_WORKERS_ON_SQLITE = 2  # more would mostly wait for its one write lock
_MOST_WORKERS_ON_POSTGRESQL = 4  # whose connections stay within its default limit of 100


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 to let other machines in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--workers", type=click.IntRange(1), help="Processes that serve pages. By default the site chooses.")
def serve(host: str, port: int, workers: int | None) -> None:
    """Migrate the database and serve the site."""
    keep_new_files_private()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a folder's name may be beyond the console
    address, port = _free_address(host, port)
    os.environ[LISTENING_ON] = address
    os.environ[COMMAND] = welcome.command()
    with stopping.for_good_if_upgrade_fails(), plain_errors():
        settings = Settings.read()
        click.get_current_context().with_resource(site_running(settings))
        settings.secret_key()
        backup.discard_leftovers(settings)
        database = migrated(settings)
        elsewhere.note_database(settings)
        with database.write() as session:
            days.adopt_machines_time_zone(session)
            daily.make_secret(session)
    server = Server(
        "webapp.cli.worker:load",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        workers=usable_workers(workers or best_workers(database)),
        backpressure=_connections(),
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=20,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},  # to the site's own log
    )
    if server.workers > 1:
        line = sharing.shared(Line(slow_processes=server.workers))
        os.environ[sharing.LINE_ADDRESS] = click.get_current_context().with_resource(line)
    logs.start(settings.instance)
    stopping.install(server)
    click.echo(f"Data: {_where(database)}")
    multiprocessing.set_start_method("spawn")  # forking is unsafe once a thread runs
    threading.Thread(target=_announce, args=(settings, port), daemon=True).start()
    server.serve()


def best_workers(database: Database) -> int:
    """A process runs only one thread of Python at a time, so it takes a worker for each core to use them all."""
    if sys.platform == "win32":
        return 1
    return min(os.cpu_count() or 1, _MOST_WORKERS_ON_SQLITE if database.is_sqlite else _MOST_WORKERS_ON_POSTGRESQL)


def usable_workers(wanted: int) -> int:
    if wanted > 1 and sys.platform == "win32":
        _warn("Windows cannot share a port among workers, so the site runs with one.")
        return 1
    return wanted


def _connections() -> int:
    allowed = capacity.claim()
    if allowed.streams < MOST_STREAMS:
        _warn(
            f"This system's limit on open files leaves a worker {allowed.streams:,} live pages, not {MOST_STREAMS:,}. "
            f"Any more are updated less often. To hold them all, raise the limit to {capacity.FILES_WANTED}."
        )
    return allowed.connections


def _warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def _where(database: Database) -> str:
    if database.is_sqlite:
        return str(database.url.database)
    return database.url.difference_update_query(["password", "sslpassword"]).render_as_string(hide_password=True)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Tries the port first. The server shares it among workers, and so would not notice another site there."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error}. Try another --port or --host.") from None


def _announce(settings: Settings, port: int) -> None:
    """Prints the address once it answers, so that a script can wait for the line."""
    while True:
        try:
            socket.create_connection((network.address_for_this_computer(settings.listening_on), port)).close()
        except OSError:
            threading.Event().wait(0.05)
        else:
            welcome.show(settings, port)
            return
