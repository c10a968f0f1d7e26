"""A player's standing in a game's daily challenge. Days are UTC."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count

from webapp.games.contract import AnyGame
from webapp.site import Site
from webapp.store import games, players
from webapp.store import marks as mark_store
from webapp.store.database import Session


@dataclass(frozen=True)
class Standing:
    game: AnyGame
    day: date
    attempted: bool = False
    under_way: bool = False
    result_id: str | None = None  # the first game of it that the player finished
    streak: int = 0

    @property
    def next_opens(self) -> datetime:
        return datetime.combine(self.day + timedelta(1), time(), UTC)


def daily_board(day: date) -> str:
    return f"daily/{day}"


def standing(site: Site, visitor: str, game: AnyGame) -> Standing:
    day = site.today()
    with site.database.read() as session:
        if not (player := players.find(session, visitor)):
            return Standing(game, day)
        attempted = mark_store.has_mark(session, player.id, game.name, "attempt", str(day))
        rows = games.of_player(session, player.id, name=game.name, challenge=day) if attempted else ()
        return Standing(
            game,
            day,
            attempted,
            under_way=any(row.status == "playing" for row in rows),
            result_id=next((row.slug for row in reversed(rows) if row.score is not None), None),
            streak=streak(session, player.id, game.name, day),
        )


def streak(session: Session, player_id: int, name: str, today: date) -> int:
    """Days completed in a row. Today does not break it while there is still time."""
    completed = mark_store.marked(session, player_id, name, "completed")
    last = today if str(today) in completed else today - timedelta(1)
    return next(days for days in count() if str(last - timedelta(days)) not in completed)
