import multiprocessing
import os
import socket
import sys
import threading
from contextlib import suppress

import click
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from webapp.cli.database import migrated, plain_errors
from webapp.cli.running import site_running
from webapp.contests import days
from webapp.settings import LISTENING_ON, Settings

_CONNECTIONS = 4096  # in each worker, idle ones included


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 to let other machines in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1), help="Processes that serve pages.")
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database and serve the site."""
    os.umask(0o077)  # the database holds password hashes
    _allow_many_connections()
    address, port = _free_address(host, port)
    os.environ[LISTENING_ON] = address
    with plain_errors():
        settings = Settings.read()
        click.get_current_context().with_resource(site_running(settings))
        settings.secret_key()
        database = migrated(settings)
        with database.write() as session:
            days.adopt_machines_time_zone(session)
    server = Server(
        "webapp.cli.worker:load",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        workers=workers,
        backpressure=_CONNECTIONS - 64,  # leaves files for the database
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=20,
        log_level=LogLevels.error,
    )
    click.echo(f"Data: {database.url.database if database.is_sqlite else database.url}")
    multiprocessing.set_start_method("spawn")  # forking is unsafe once a thread runs
    threading.Thread(target=_announce, args=(host, port), daemon=True).start()
    server.serve()


def _allow_many_connections() -> None:
    """The usual soft limit on open files is below the number of streams that a worker takes."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # the hard limit is lower still
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _CONNECTIONS), hard))


def _free_address(host: str, port: int) -> tuple[str, int]:
    """The server shares its port among workers, so it would not notice another site on the same one."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error}. Try another --port or --host.") from None


def _announce(host: str, port: int) -> None:
    """Prints the address once it answers, so that a script can wait for the line."""
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        try:
            socket.create_connection((shown, port)).close()
        except OSError:
            threading.Event().wait(0.05)
        else:
            click.echo(f"asobiba is at http://{f'[{shown}]' if ':' in shown else shown}:{port}/ (Ctrl+C stops it)")
            return
