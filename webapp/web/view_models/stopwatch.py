"""A solo match's time, counted as its result will count it."""

from typing import NamedTuple

from webapp.contests import attempts
from webapp.matches.match import LONGEST_GAP, Match


class Stopwatch(NamedTuple):
    time: int
    stops_at: int | None  # unless there is another move; None if it never stops


def stopwatch_of(match: Match) -> Stopwatch:
    row = match.row
    if attempts.is_attempt(match):  # whose time runs from opening it
        time = (row.updated_at if match.over else match.now) - row.created_at
        return Stopwatch(time, time if match.over else None)
    if not (match.under_way and row.revision):
        return Stopwatch(row.elapsed, row.elapsed)
    return Stopwatch(row.elapsed + max(0, min(match.now - row.updated_at, LONGEST_GAP)), row.elapsed + LONGEST_GAP)
