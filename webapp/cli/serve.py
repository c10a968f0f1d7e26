import multiprocessing
import os
import signal
import socket
import threading
from functools import partial

import click
from flask import Flask
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from webapp.cli.database import migrated, plain_errors
from webapp.games.registry import GAMES
from webapp.play import online
from webapp.play.events import MOST_STREAMS
from webapp.play.site import Site
from webapp.settings import Settings
from webapp.store.database import Database
from webapp.web.app import create_app


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 to let other machines in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1), help="Processes that serve pages.")
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database and serve the site."""
    address, port = _free_address(host, port)
    with plain_errors():
        settings = Settings.read()
        settings.secret_key()
        database = migrated(settings)
    server = Server(
        "asobiba",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=MOST_STREAMS + 64,  # each stream has one; they start as they are needed
        backpressure=4096,  # counts idle connections too
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=20,
        log_level=LogLevels.error,
    )
    click.echo(f"Data: {database.url.database if database.is_sqlite else database.url}")
    multiprocessing.set_start_method("spawn")  # forking is unsafe once a thread runs
    threading.Thread(target=_announce, args=(host, port), daemon=True).start()
    server.serve(target_loader=_load_worker, wrap_loader=False)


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


def _load_worker() -> Flask:
    settings = Settings.read()
    site = Site(Database(settings.database_url), GAMES)
    # The server sets its own signal handlers later, but Python also writes each signal to this socket.
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())
    for job in (_stop_with_parent, partial(online.sweep_forever, site), partial(_end_streams, signals, site)):
        threading.Thread(target=job, daemon=True).start()
    return create_app(settings, site)


def _end_streams(signals: socket.socket, site: Site) -> None:
    """A stopping server waits for requests in flight, and a stream would never end by itself."""
    while signals.recv(1)[0] not in (signal.SIGTERM, signal.SIGINT):
        pass
    site.events.close()
    site.searches.close()


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
