"""What others have lately put on the leaderboards.

Only entries are read, so nothing can show of a hidden player, a round, an assignment or a duel.
"""

from dataclasses import dataclass

from sqlalchemy import literal, select

from webapp.players.identity import Identity, identity_of
from webapp.rankings.results import RATING
from webapp.store.database import Session
from webapp.store.models import Best, BestRun, Player

SHOWN = 5
RUN = "run"  # stands for the leaderboards of runs
_ENTRIES_READ = 200  # reading further would make a page's cost grow with the site


@dataclass(frozen=True)
class Doings:
    identity: Identity
    leaderboards: dict[str, str]  # of their latest entry in each game, by its name


def by_others(session: Session, viewer: Player | None, since: int) -> list[Doings]:
    """Lists the players who have made an entry since then, the latest first."""
    games = select(Best.achieved_at, Best.player_id, Best.game_name, Best.leaderboard).where(Best.achieved_at >= since)
    runs = select(BestRun.achieved_at, BestRun.player_id, BestRun.game_name, literal(RUN)).join(Player)
    runs = runs.where(BestRun.achieved_at >= since, ~Player.hidden)
    entries = [
        *session.execute(games.order_by(Best.achieved_at.desc()).limit(_ENTRIES_READ)),
        *session.execute(runs.order_by(BestRun.achieved_at.desc()).limit(_ENTRIES_READ)),
    ]
    found: dict[int, dict[str, str]] = {}
    for _achieved_at, player_id, game_name, leaderboard in sorted(entries, key=lambda entry: -entry[0]):
        is_own = viewer is not None and player_id == viewer.id
        if not is_own and leaderboard != RATING:  # a rating changes with a loss too, and in games between friends
            found.setdefault(player_id, {}).setdefault(game_name, leaderboard)
    ids = list(found)[:SHOWN]
    players = {player.id: player for player in session.scalars(select(Player).where(Player.id.in_(ids)))}
    return [Doings(identity_of(players[id]), found[id]) for id in ids if id in players]
