"""A solo match's time, counted as its result will count it."""

from typing import NamedTuple

from webapp.matches.match import LONGEST_GAP, Match


class Stopwatch(NamedTuple):
    time: int
    stops_at: int | None  # unless there is another move; None if it never stops
    page_time: int | None = None  # the page's own sum of the gaps, while the page is to add to it
    gap: int | None = None  # since the last change


def stopwatch_of(match: Match) -> Stopwatch:
    row = match.row
    if match.kind.is_timed_from_opening:
        time = (row.updated_at if match.over else match.now) - row.created_at
        return Stopwatch(time, time if match.over else None)
    if not match.under_way:
        return Stopwatch(match.time, match.time)
    stops_at = match.time + LONGEST_GAP if row.revision else match.time
    return Stopwatch(match.time + match.gap, stops_at, row.page_elapsed, match.gap)
