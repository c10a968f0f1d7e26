"""Clocks for online games. A running clock is just a stored deadline, so it outlives any server."""

from collections.abc import Mapping

from webapp.games.reading import read_choice
from webapp.store.models import SavedGame, Seat

CLOCKS = ("none", "1+1", "3+2", "10+0")  # minutes, and seconds added for each move


def read_clock(options: Mapping[str, str]) -> str:
    return read_choice(options, "clock", CLOCKS)


def initial(options: Mapping[str, str]) -> int | None:
    minutes, timed, _ = options.get("clock", "").partition("+")
    return int(minutes) * 60_000 if timed else None


def start(row: SavedGame, seat: Seat, now: int) -> None:
    if seat.time_left is not None and row.status == "playing":
        row.deadline = now + seat.time_left


def stop(row: SavedGame, seat: Seat, now: int) -> None:
    if row.deadline is not None:
        seat.time_left, row.deadline = max(0, row.deadline - now), None


def add_increment(row: SavedGame, seat: Seat) -> None:
    if seat.time_left is not None:
        seat.time_left += int(row.options["clock"].partition("+")[2]) * 1000
