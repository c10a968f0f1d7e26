"""What others have lately put on the leaderboards, or solved in training.

No match is read, so nothing can show of a round, an assignment or a duel.
"""

from dataclasses import dataclass

from sqlalchemy import Result, Select, literal, select

from webapp.players.identity import Identity, identity_of
from webapp.rankings.results import RATING
from webapp.store.database import Session
from webapp.store.models import Best, BestRun, Player, TrainingTry

SHOWN = 5
RUN, TRAINING = "run", "training"  # stand where a leaderboard's id would
_ENTRIES_READ = 200  # reading further would make a page's cost grow with the site


@dataclass(frozen=True)
class Doings:
    identity: Identity
    leaderboards: dict[str, str]  # of their latest entry in each game, by its name


def by_others(session: Session, viewer: Player | None, since: int) -> list[Doings]:
    """Lists the players who have made an entry since then, the latest first."""
    games = select(Best.achieved_at, Best.player_id, Best.game_name, Best.leaderboard)
    runs = select(BestRun.achieved_at, BestRun.player_id, BestRun.game_name, literal(RUN))
    puzzles = select(TrainingTry.tried_at, TrainingTry.player_id, TrainingTry.game_name, literal(TRAINING))
    entries = [
        *_latest(session, games, since),
        *_latest(session, runs.join(Player).where(~Player.hidden), since),
        *_latest(session, puzzles.join(Player).where(~Player.hidden, TrainingTry.is_success.is_(True)), since),
    ]
    found: dict[int, dict[str, str]] = {}
    for _achieved_at, player_id, game_name, leaderboard in sorted(entries, key=lambda entry: -entry[0]):
        is_own = viewer is not None and player_id == viewer.id
        if not is_own and leaderboard != RATING:  # a rating changes with a loss too, and in games between friends
            found.setdefault(player_id, {}).setdefault(game_name, leaderboard)
    ids = list(found)[:SHOWN]
    players = {player.id: player for player in session.scalars(select(Player).where(Player.id.in_(ids)))}
    return [Doings(identity_of(players[id]), found[id]) for id in ids if id in players]


def _latest(session: Session, query: Select[int, int, str, str], since: int) -> Result[int, int, str, str]:
    moment = query.selected_columns[0]
    return session.execute(query.where(moment >= since).order_by(moment.desc()).limit(_ENTRIES_READ))
