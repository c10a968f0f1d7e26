"""What the shared pages say about any game."""

from webapp.games.ranking import Unranked
from webapp.matches.match import Ending
from webapp.web.language import gettext as _
from webapp.web.language import later as _later
from webapp.web.language import ngettext


def moves(count: int) -> str:
    return ngettext("%(num)s move", "%(num)s moves", count)


def days(count: int) -> str:
    return ngettext("%(num)s day", "%(num)s days", count)


def stars(count: int) -> str:
    return f"★\N{NO-BREAK SPACE}{count:,}"


def duration(milliseconds: int, *, tenths: bool = False) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}" + (f".{milliseconds // 100 % 10}" if tenths else "")


def rank(place: int | None) -> str:
    return str(place or "1,000+")


_UNRANKED = {
    Unranked.CUSTOM: _later("Not ranked: a level from the editor or a file"),
    Unranked.IMPORTED: _later("Not ranked: imported"),
    Unranked.PRACTICE: _later("Not ranked: practice"),
    Unranked.COPY: _later("Not ranked: a copy of a finished game"),
    Unranked.UNDO: _later("Not ranked: a move was undone"),
    Unranked.RESTARTED: _later("Not ranked: left for a new game"),
    Unranked.HINT: _later("Not ranked: a hint was used"),
    Unranked.HELP_ELSEWHERE: _later("Not ranked: given up for help on this position"),
    Unranked.REVEALED: _later("Not ranked: covered pieces are shown"),
    Unranked.RECORD_OPENED: _later("Not ranked: the record was opened during the game"),
    Unranked.SPOILER: _later("Not ranked: you have seen how this level is solved"),
    Unranked.REPEAT: _later("Not ranked: only the first attempt on the day counts"),
    Unranked.LATE: _later("Not ranked: an earlier day's challenge"),
    Unranked.REMOVED: _later("Not ranked: removed by the site's owner"),
    Unranked.GUEST: _later("Not rated: a guest is playing"),
    Unranked.BOTH_SEATS: _later("Not rated: one player plays both sides"),
    Unranked.TAKEBACK: _later("Not rated: a move was taken back"),
    Unranked.SHORT: _later("Not rated: it ended before both had moved"),
    Unranked.CHALLENGE: _later("Not ranked: a challenge"),
    Unranked.ASSIGNMENT: _later("Not ranked: practice"),
    Unranked.DUEL: _later("Not ranked: a duel"),
    Unranked.RUN: _later("It counts in the run"),
    Unranked.ROOM: _later("It counts in the room, and on no leaderboard"),
}
_ENDINGS = {
    Ending.RESIGNATION: _later("%(loser)s resigned."),
    Ending.TIME: _later("%(loser)s ran out of time."),
    Ending.AGREEMENT: _later("Both players agreed to a draw."),
    Ending.CLAIMED: _later("%(loser)s did not move for three days."),
    Ending.NO_SHOW: _later("%(loser)s did not make a first move in time."),
    Ending.STOPPED: _later("The host ended the round."),
    Ending.CALLED_OFF: _later("Nobody has won or lost."),
}


def unranked(reason: Unranked) -> str:
    return _(_UNRANKED[reason])


def ending(reason: Ending, loser: str) -> str:
    """Says how a game for two ended."""
    return _(_ENDINGS[reason], loser=loser)
