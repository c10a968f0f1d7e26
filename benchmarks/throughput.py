"""Moves a second in each game with 30 players flat out, against the bare app. They take turns of two seconds."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.baseline import BARE_APP, bare_moves, baseline
from benchmarks.harness import GAMES, Player, any_game
from tests.postgres import Postgres
from tests.server import Server

PLAYERS, SECONDS, TURNS = 30, 2, 5


def moves_a_second(players, seconds):
    began = time.monotonic()

    def play(moves):
        return next(count for count, _ in enumerate(moves, 1) if time.monotonic() > began + seconds)

    with ThreadPoolExecutor(PLAYERS) as pool:
        return sum(pool.map(play, players)) / (time.monotonic() - began)


def compare(crowds):
    """Each crowd is a list of its players' endless moves."""
    for players in crowds.values():
        moves_a_second(players, 1)  # to warm it up
    turns = [{name: moves_a_second(players, SECONDS) for name, players in crowds.items()} for _ in range(TURNS)]
    rates = {name: sum(turn[name] for turn in turns) / TURNS for name in crowds}
    for name, rate in rates.items():
        click.echo(f"{name}: {rate:.0f} moves a second, {rate / rates['Baseline']:.2f}× the baseline")


@click.command()
@click.argument("baseline_file", default=BARE_APP, type=click.Path(exists=True, path_type=Path))
@click.option("--postgres", type=click.Path(path_type=Path), help="Its programs' folder, to compare servers instead.")
def main(baseline_file, postgres):
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        folder = Path(name)

        def serve(instance, *options, **environ):
            return running.enter_context(Server(folder / instance, *options, **environ)).url

        bare_url = running.enter_context(baseline(baseline_file, folder))
        crowds = {"Baseline": [bare_moves(bare_url) for _ in range(PLAYERS)]}
        if postgres:
            databases = {"SQLite": "", "PostgreSQL": running.enter_context(Postgres(postgres)).emptied()}
            for database, database_url in databases.items():
                for workers in ("1", "2"):
                    url = serve(database + workers, "--workers", workers, ASOBIBA_DATABASE_URL=database_url)
                    crowds[f"{database}, --workers {workers}"] = [any_game(url, number) for number in range(PLAYERS)]
        else:
            url = serve("default")
            crowds |= {game: [moves(Player(url)) for _ in range(PLAYERS)] for game, moves in GAMES.items()}
        compare(crowds)


if __name__ == "__main__":
    main()
