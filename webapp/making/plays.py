"""Who has played and cleared each published level.

Games in a room do not count, since who played there is for the room alone to know.
"""

from collections.abc import Sequence

from sqlalchemy import select, update

from webapp.matches import published
from webapp.matches.match import Match
from webapp.rankings import results
from webapp.store.database import Session
from webapp.store.models import LevelPlay, Player, PublishedLevel
from webapp.store.sql import add_if_absent


def count_start(match: Match) -> None:
    """A player counts once, so restarting lifts no level in the gallery."""
    if match.player and (level := published.of_match(match)):
        _play_of(match.session, level.id, match.player.id)


def count_clear(match: Match) -> None:
    if not (player := results.scorer(match)) or not (level := published.of_match(match)):
        return
    play = _play_of(match.session, level.id, player.id)
    if play.cleared_at is None:
        match.session.execute(update(PublishedLevel).filter_by(id=level.id).values(clears=PublishedLevel.clears + 1))
    _keep_best(play, match.row.ply, match.now)


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """The guest's levels and plays become the account's."""
    session.execute(update(PublishedLevel).filter_by(maker_id=guest.id).values(maker_id=account.id))
    own = {play.level_id: play for play, _slug in plays_by(session, account.id)}
    for play, _slug in plays_by(session, guest.id):
        if not (kept := own.get(play.level_id)):
            play.player_id = account.id
            continue
        both_cleared = bool(play.cleared_at and kept.cleared_at)
        fewer = {"players": PublishedLevel.players - 1, "clears": PublishedLevel.clears - int(both_cleared)}
        session.execute(update(PublishedLevel).filter_by(id=play.level_id).values(fewer))
        if play.fewest_moves and play.cleared_at:
            _keep_best(kept, play.fewest_moves, play.cleared_at)


def plays_by(session: Session, player_id: int) -> Sequence[tuple[LevelPlay, str]]:
    """Lists a player's plays, each with its level's slug."""
    query = select(LevelPlay, PublishedLevel.slug).join(PublishedLevel).where(LevelPlay.player_id == player_id)
    return session.execute(query.order_by(LevelPlay.level_id)).all()


def _play_of(session: Session, level_id: int, player_id: int) -> LevelPlay:
    """Returns the player's play of the level. A first one is added, and counted."""
    if add_if_absent(session, LevelPlay, level_id=level_id, player_id=player_id):
        session.execute(update(PublishedLevel).filter_by(id=level_id).values(players=PublishedLevel.players + 1))
    return session.get_one(LevelPlay, (level_id, player_id))


def _keep_best(play: LevelPlay, moves: int, moment: int) -> None:
    play.fewest_moves = min(play.fewest_moves or moves, moves)
    play.cleared_at = min(play.cleared_at or moment, moment)
