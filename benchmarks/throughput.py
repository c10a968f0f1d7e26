"""Moves a second with 30 players flat out, against the bare app. Each server takes five turns of two seconds."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.baseline import BARE_APP, bare_moves, baseline
from benchmarks.harness import any_game
from tests.postgres import Postgres
from tests.server import Server

PLAYERS, SECONDS, TURNS = 30, 2, 5


def moves_a_second(players, seconds):
    began = time.monotonic()

    def play(moves):
        return next(count for count, _ in enumerate(moves, 1) if time.monotonic() > began + seconds)

    with ThreadPoolExecutor(PLAYERS) as pool:
        return sum(pool.map(play, players)) / (time.monotonic() - began)


def compare(servers):
    """Each server has its players' endless moves."""
    for players in servers.values():
        moves_a_second(players, 1)  # to warm it up
    turns = [{name: moves_a_second(players, SECONDS) for name, players in servers.items()} for _ in range(TURNS)]
    rates = {name: sum(turn[name] for turn in turns) / TURNS for name in servers}
    for name, rate in rates.items():
        click.echo(f"{name}: {rate:.0f} moves a second, {rate / rates['baseline']:.2f}× the baseline")


@click.command()
@click.argument("baseline_file", default=BARE_APP, type=click.Path(exists=True, path_type=Path))
@click.option("--postgres", type=click.Path(path_type=Path), help="Its programs' folder, to try more workers too.")
def main(baseline_file, postgres):
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        folder = Path(name)

        def players_at(instance, *options, **environ):
            server = running.enter_context(Server(folder / instance, *options, **environ))
            return [any_game(server.url, number) for number in range(PLAYERS)]

        bare_url = running.enter_context(baseline(baseline_file, folder))
        servers = {"baseline": [bare_moves(bare_url) for _ in range(PLAYERS)], "default": players_at("default")}
        if postgres:
            database = running.enter_context(Postgres(postgres))
            servers["SQLite, 2 workers"] = players_at("two", "--workers", "2")
            url = database.emptied()
            for workers in ("1", "2"):
                players = players_at(f"postgres-{workers}", "--workers", workers, ASOBIBA_DATABASE_URL=url)
                servers[f"PostgreSQL, {workers} workers"] = players
        compare(servers)


if __name__ == "__main__":
    main()
